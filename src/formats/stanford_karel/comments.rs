//! The platform has no place for a toolbox or a statement, so the program's comments carry them.

use itertools::Itertools;

use crate::blocks::error::quoted;
use crate::blocks::given::definitions;
use crate::blocks::{Block, Domain, Given, InputError, MustMatch, Program, Task, Toolbox};
use crate::formats::error::{Result, invalid};
use crate::formats::graded::{graded_parts, read_graded_parts};

const BLOCKS: &str = "# Allowed blocks:";
const CONDITIONS: &str = "# Allowed conditions:";
const LIMIT: &str = "# Block limit:";
const COUNT: &str = "# Largest repeat count:";
const USES: &str = "# Most uses:";
const PAIRS: &str = "# Conditions by block:";
const EMPTY: &str = "# Empty bodies:";
const GIVEN: &str = "# Given:";
const GRADED: &str = "# Must match:";
const STATEMENT: &str = "# Statement:";
pub const STARTER: &str = "# Starter code:";

pub fn write(task: &Task) -> Vec<String> {
    let Toolbox {
        blocks, conditions, max_blocks, max_repeat, block_limits, block_conditions, empty_bodies, given, ..
    } = &task.toolbox;
    let uses = block_limits.iter().map(|(block, limit)| format!("{block} {limit}")).join(", ");
    let pairs = block_conditions.iter().map(|(block, own)| format!("{block} {}", own.iter().join(" "))).join(", ");
    let settings = [
        (BLOCKS, Some(blocks.iter().join(", "))),
        (CONDITIONS, Some(conditions.iter().join(", "))),
        (LIMIT, max_blocks.map(|limit| limit.to_string())),
        (COUNT, max_repeat.map(|count| count.to_string())),
        (USES, Some(uses).filter(|uses| !uses.is_empty())),
        (PAIRS, Some(pairs).filter(|pairs| !pairs.is_empty())),
        (EMPTY, (!empty_bodies).then(|| "no".to_owned())),
        (GIVEN, (!given.is_empty()).then(|| definitions(given).one_line())),
        (
            GRADED,
            task.must_match().filter(|&graded| graded != MustMatch::ALL).map(|graded| graded_parts(graded).join(", ")),
        ),
    ];
    // The statement comes after two other lines, where Python no longer looks for a `coding:` comment.
    let statement = task.statement.iter().flat_map(|statement| statement.lines());
    let statement = statement.map(|line| (STATEMENT, Some(line.replace(char::is_control, " "))));
    let lines = settings.into_iter().chain(statement).filter_map(|(label, text)| Some(format!("{label} {}", text?)));
    lines.map(|line| line.trim_end().to_owned()).collect()
}

/// All that a student can write in Stanford Karel. `turnRight` is what each of them defines first.
pub fn whole_toolbox() -> Toolbox {
    Toolbox::new(Domain::Karel.default_blocks().chain([Block::Define]), Domain::Karel.known_conditions(), None)
}

#[derive(Clone, Copy)]
pub struct Comments<'a>(pub &'a str);

impl<'a> Comments<'a> {
    fn all(self, label: &str) -> impl Iterator<Item = &'a str> {
        let lines = self.0.lines().filter_map(move |line| line.trim().split_at_checked(label.len()));
        lines.filter(move |(start, _)| start.eq_ignore_ascii_case(label)).map(|(_, rest)| rest.trim())
    }

    fn list(self, label: &str) -> Option<impl Iterator<Item = &'a str>> {
        self.all(label).next().map(|list| list.split(',').map(str::trim).filter(|item| !item.is_empty()))
    }

    pub fn names_toolbox(self) -> bool {
        self.list(BLOCKS).is_some()
    }

    pub fn is_starter(self) -> bool {
        self.all(STARTER).next().is_some()
    }

    pub fn statement(self) -> Option<String> {
        Some(self.all(STATEMENT).join("\n")).filter(|statement| !statement.is_empty())
    }

    /// The platform's own, as far as no comment says otherwise.
    pub fn toolbox(self) -> Result<Toolbox> {
        let default = whole_toolbox();
        let (blocks, conditions) = (self.names(BLOCKS, Domain::block)?, self.names(CONDITIONS, Domain::condition)?);
        let max_blocks = self.all(LIMIT).next().map(count).transpose()?;
        let mut toolbox =
            Toolbox::new(blocks.unwrap_or(default.blocks), conditions.unwrap_or(default.conditions), max_blocks);
        toolbox.max_repeat = self.all(COUNT).next().map(count).transpose()?;
        for item in self.list(USES).into_iter().flatten() {
            let (block, limit) = item.split_once(' ').unwrap_or((item, ""));
            toolbox.block_limits.insert(Domain::Karel.block(block)?, count(limit.trim())?);
        }
        for item in self.list(PAIRS).into_iter().flatten() {
            let (block, names) = item.split_once(' ').unwrap_or((item, ""));
            let conditions = names.split_whitespace().map(|name| Domain::Karel.condition(name));
            let conditions = conditions.process_results(|conditions| conditions.sorted().dedup().collect())?;
            toolbox.block_conditions.insert(Domain::Karel.block(block)?, conditions);
        }
        toolbox.given = Given::all_in(&Program::parse(&self.all(GIVEN).join(" "), Domain::Karel)?)?;
        toolbox.empty_bodies = match self.all(EMPTY).next().map(str::to_lowercase).as_deref() {
            None | Some("yes") => true,
            Some("no") => false,
            Some(_) => return Err(invalid(format!("`{EMPTY}` must be followed by yes or no"))),
        };
        Ok(toolbox)
    }

    fn names<T>(
        self,
        label: &str,
        find: fn(Domain, &str) -> std::result::Result<T, InputError>,
    ) -> Result<Option<Vec<T>>> {
        Ok(self.list(label).map(|names| names.map(|name| find(Domain::Karel, name)).try_collect()).transpose()?)
    }

    pub fn must_match(self) -> Result<MustMatch> {
        self.list(GRADED).map_or(Ok(MustMatch::ALL), read_graded_parts)
    }
}

fn count<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| invalid(format!("{} in the comments is not a whole number", quoted(text))))
}
