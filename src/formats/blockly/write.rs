//! Toolboxes and workspaces from tasks and programs.

use itertools::Itertools;

use super::kinds::{BOUNDED_REPEATS, CALL, DEFINITION, FOR_LOOPS, FREE_REPEATS, PLUGGED_REPEAT, UNCHOSEN};
use super::numbers::{COUNTER_INPUTS, VALUE};
use super::palette::{Kind, Meaning, Palette, Platform, Setting};
use super::piece::{Field, Piece, Stack};
use super::read::{COUNT, FUNCTION_BODY, INPUTS};
use crate::blocks::program::COUNTS;
use crate::blocks::{Amount, Block, Counter, Head, Name, Number, Pen, Program, Statement, Toolbox, Variable};
use crate::formats::error::{Result, unheld};

/// The count that a `Repeat` has when it is taken from the toolbox.
const FIRST_COUNT: u32 = 5;
const FIRST_NUMBER: Number = Number::whole(90);
const FIRST_COUNTER: [i32; 3] = [1, 10, 1];
/// A longer dropdown is of no use to a child.
const MOST_COUNTS: u32 = 100;

/// A type of block, with those of its settings that the task allows.
struct Entry<'a> {
    kind: &'a Kind,
    settings: Vec<&'a Setting>,
}

/// A task's toolbox in a platform's blocks. It never offers more than the task does, unless a note says so.
pub struct Menu<'a> {
    palette: &'a Palette,
    toolbox: &'a Toolbox,
    entries: Vec<Entry<'a>>,
}

impl<'a> Menu<'a> {
    pub fn new(
        palette: &'a Palette,
        toolbox: &'a Toolbox,
        solution: Option<&Program>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut menu = Self { palette, toolbox, entries: Vec::new() };
        let mut lacking = Vec::new();
        for &block in toolbox.blocks.iter().filter(|&&block| block != Block::Define || !palette.has_functions()) {
            let (found, missing) =
                menu.wanted(block)?.into_iter().partition::<Vec<_>, _>(|&own| palette.find(own).is_some());
            // The game's dropdowns are fixed, so a task fits it or does not.
            if let Some(&first) = missing.first().filter(|_| found.is_empty() || palette.platform != Platform::CodeOrg)
            {
                return Err(palette.lacks(first).in_field("task.allowed_conditions"));
            }
            lacking.extend(missing);
            for (kind, setting) in found.into_iter().filter_map(|meaning| palette.find(meaning)) {
                match menu.entries.iter_mut().find(|entry| entry.kind.name == kind.name) {
                    Some(entry) => entry.settings.push(setting),
                    None => menu.entries.push(Entry { kind, settings: vec![setting] }),
                }
            }
        }
        if palette.platform != Platform::CodeOrg {
            menu.refuse_narrowed_dropdowns()?;
        }
        if !lacking.is_empty() {
            let lacking = lacking.iter().join(", ");
            notes.push(format!("Code.org has no block for {lacking}. The level leaves them out."));
        }
        solution.into_iter().for_each(|solution| menu.keep_limits(solution, notes));
        // Only an empty branch can be of use to a student.
        if toolbox.has(Block::IfElse) && toolbox.empty_bodies != palette.runs_empty_bodies() {
            let can = if toolbox.empty_bodies { "cannot" } else { "can" };
            notes.push(format!("In {} a student {can} leave a branch empty, unlike in the task.", palette.platform));
        }
        if menu.entries.iter().any(|entry| entry.kind.compares()) {
            notes
                .push("On Code.org a student can compare nectar or honey with any number, not only with 0.".to_owned());
        }
        if toolbox.has(Block::Repeat) && toolbox.max_repeat.is_some() && menu.counts().is_none() {
            notes.push("No dropdown suits `max_repeat`, so a student can repeat any number of times.".to_owned());
        }
        Ok(menu)
    }

    /// The block with each condition that it may take.
    fn wanted(&self, block: Block) -> Result<Vec<Meaning>> {
        if !self.palette.blocks().contains(&block) {
            let detail = format!("{} has no `{block}` block; list allowed_blocks without it", self.palette.platform);
            return Err(unheld(detail).in_field("task.allowed_blocks"));
        }
        Ok(Meaning::all_of(self.toolbox, block))
    }

    /// A limit counts each type of block apart, so a limited construct keeps only the types that the solution has.
    fn keep_limits(&mut self, solution: &Program, notes: &mut Vec<String>) {
        let heads = solution.each_construct().map(|construct| construct.head);
        let used = Vec::from_iter(heads.map(|head| Meaning { block: head.block(), condition: head.condition() }));
        let is_spare = |entry: &mut Entry| {
            let block = entry.settings[0].meaning.block;
            self.toolbox.block_limits.contains_key(&block)
                && solution.uses(block) > 0
                && block.takes_condition()
                && entry.settings.iter().all(|setting| !used.contains(&setting.meaning))
        };
        let spare = self.entries.extract_if(.., is_spare).flat_map(|entry| entry.settings);
        let spare = spare.map(|setting| setting.meaning).join(", ");
        if !spare.is_empty() {
            notes.push(format!("The level leaves out {spare}, or a student could pass the limit on that block."));
        }
    }

    /// A wider toolbox could admit a rival.
    fn refuse_narrowed_dropdowns(&self) -> Result<()> {
        let mut settings =
            self.entries.iter().flat_map(|entry| entry.kind.settings.iter().map(move |own| (entry, own.meaning)));
        let Some((_, extra)) = settings.find(|(entry, own)| entry.settings.iter().all(|kept| kept.meaning != *own))
        else {
            return Ok(());
        };
        let (name, field) = match extra.condition {
            Some(condition) => (condition.to_string(), "allowed_conditions"),
            None => (extra.block.to_string(), "allowed_blocks"),
        };
        let detail = format!("the dropdown in {} always offers `{name}`; add it to {field}", self.palette.platform);
        Err(unheld(detail).in_field(format!("task.{field}")))
    }

    /// The `config` of a `Repeat`'s dropdown.
    fn counts(&self) -> Option<String> {
        let largest = self.toolbox.max_repeat.filter(|&largest| largest <= MOST_COUNTS)?;
        Some(if largest > *COUNTS.start() { format!("{}-{largest}", COUNTS.start()) } else { largest.to_string() })
    }

    /// One block for each action and for each type of construct, with its limit.
    pub fn pieces(&self, code: Option<&Program>, notes: &mut Vec<String>) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for entry in &self.entries {
            let limit = self.limit(entry, code, notes);
            for meaning in entry.settings.iter().map(|setting| setting.meaning).unique_by(|meaning| meaning.block) {
                let count = self.toolbox.max_repeat.map_or(FIRST_COUNT, |largest| largest.min(FIRST_COUNT));
                let (menus, variable) =
                    (&self.toolbox.menus, code.and_then(|own| own.variables().next()).unwrap_or_default());
                let counted = self.toolbox.has(Block::For).then_some(Amount::Variable(variable));
                let offered = match meaning.block {
                    Block::For => match &menus.counters {
                        Some(counters) => counters.iter().map(|&own| self.counting(variable, Some(own))).collect(),
                        None => vec![self.counting(variable, Counter::new(FIRST_COUNTER.map(Number::whole)).ok())],
                    },
                    Block::Draw(pen) => {
                        let first = menus.for_pen(pen).map_or(Some(&FIRST_NUMBER), <[Number]>::first);
                        let amounts =
                            first.copied().map(Amount::Number).into_iter().chain(counted.filter(|_| !pen.is_turn()));
                        amounts.map(|amount| self.drawing(pen, amount)).try_collect()?
                    }
                    block => {
                        let counted = counted.filter(|_| block == Block::Repeat);
                        let counted =
                            counted.map(|amount| Piece::new(PLUGGED_REPEAT).with_plugged(COUNT, amount, true));
                        [self.piece(meaning, Some(count))?].into_iter().chain(counted).collect_vec()
                    }
                };
                pieces.extend(offered.into_iter().map(|piece| Piece { limit, ..piece }));
            }
        }
        for (&block, limit) in self.toolbox.block_limits.iter().filter(|(block, _)| self.toolbox.has(**block)) {
            let holds = |entry: &&Entry| entry.settings.iter().any(|setting| setting.meaning.block == block);
            if let types @ 2.. = self.entries.iter().filter(holds).count() {
                notes
                    .push(format!("`{block}` is {types} types of block there, and a student can use {limit} of each."));
            }
        }
        Ok(pieces)
    }

    /// The platforms limit a type, whatever its dropdown says.
    fn limit(&self, entry: &Entry, code: Option<&Program>, notes: &mut Vec<String>) -> Option<usize> {
        let blocks = Vec::from_iter(entry.settings.iter().map(|setting| setting.meaning.block).unique());
        let limits = Vec::from_iter(blocks.iter().filter_map(|block| self.toolbox.block_limits.get(block).copied()));
        if blocks.len() == 1 || limits.is_empty() {
            return limits.first().copied();
        }
        let uses: usize = blocks.iter().map(|&block| code.map_or(0, |code| code.uses(block))).sum();
        let limit = match limits.iter().all_equal_value() {
            _ if limits.len() < blocks.len() => None,
            Ok(&each) if uses <= each => Some(each),
            _ => Some(limits.iter().fold(0, |sum: usize, &limit| sum.saturating_add(limit))),
        };
        let (blocks, number) =
            (blocks.iter().join(" and "), limit.map_or("any number".to_owned(), |limit| limit.to_string()));
        notes.push(format!("{blocks} are one block there, of which a student can use {number} in all."));
        limit
    }

    fn piece(&self, meaning: Meaning, count: Option<u32>) -> Result<Piece> {
        let (kind, setting) = self.palette.find(meaning).ok_or_else(|| self.palette.lacks(meaning))?;
        if meaning.block == Block::Repeat {
            let config = self.counts();
            let kind = if config.is_some() { BOUNDED_REPEATS[0] } else { FREE_REPEATS[0] };
            let field =
                Field { config, ..Field::new(COUNT, count.map_or(UNCHOSEN.to_owned(), |count| count.to_string())) };
            return Ok(Piece { fields: vec![field], ..Piece::new(kind) });
        }
        let entry = self.entries.iter().find(|entry| entry.kind.name == kind.name);
        let allowed = Vec::from_iter(entry.into_iter().flat_map(|entry| &entry.settings).copied().chain([setting]));
        let field = |(index, &(name, value)): (usize, &(&str, &str))| {
            let options = Vec::from_iter(allowed.iter().map(|setting| setting.fields[index].1).unique());
            let is_narrowed = self.palette.platform == Platform::CodeOrg
                && match index {
                    0 => options.len() < kind.options,
                    1 => true,
                    _ => false,
                };
            Field { config: is_narrowed.then(|| options.join(",")), ..Field::new(name, value) }
        };
        Ok(Piece { fields: setting.fields.iter().enumerate().map(field).collect(), ..Piece::new(&kind.name) })
    }

    /// Where the task lists its numbers, they are the dropdown, and a counter cannot be pulled out to make room for others.
    fn drawing(&self, pen: Pen, amount: Amount) -> Result<Piece> {
        let mut piece = self.piece(Meaning { block: Block::Draw(pen), condition: None }, None)?;
        let menu = self.toolbox.menus.for_pen(pen);
        if let Amount::Variable(_) = amount {
            piece.kind = piece.kind.replace("_by_constant", "");
            return Ok(piece.with_plugged(VALUE, amount, menu.is_some()));
        }
        let value = if amount == Amount::Hole { UNCHOSEN.to_owned() } else { amount.to_string() };
        piece.kind.extend(menu.map(|_| "_dropdown"));
        piece.fields.push(Field { config: menu.map(|menu| menu.iter().join(",")), ..Field::new(VALUE, value) });
        Ok(piece)
    }

    fn counting(&self, variable: Variable, counter: Option<Counter>) -> Piece {
        let piece = Piece { fields: vec![Field::new("VAR", variable)], ..Piece::new(FOR_LOOPS[0]) };
        let numbers = COUNTER_INPUTS.into_iter().zip(counter.into_iter().flat_map(Counter::numbers));
        let is_fixed = self.toolbox.menus.counters.is_some();
        numbers.fold(piece, |piece, (name, number)| piece.with_plugged(name, Amount::Number(number), is_fixed))
    }

    /// The main stack, then each function.
    pub fn stacks(&self, program: &Program) -> Result<Vec<Stack>> {
        let is_definition = |statement: &&Statement| statement.block() == Some(Block::Define);
        let main = Vec::from_iter(program.0.iter().filter(|statement| !is_definition(statement)).cloned());
        let definitions = program.0.iter().filter(is_definition).map(|one| self.stack(std::slice::from_ref(one)));
        std::iter::once(self.stack(&main)).chain(definitions).collect()
    }

    /// The hole `A` is left empty.
    pub fn stack(&self, body: &[Statement]) -> Result<Stack> {
        let mut blocks = body.iter().filter_map(Statement::block);
        if blocks.any(|block| block == Block::RepeatUntil) && blocks.next().is_some() {
            let platform = self.palette.platform;
            return Err(unheld(format!("in {platform} no block can follow `RepeatUntil`; make it the last")));
        }
        body.iter().filter_map(|statement| Some(self.statement(statement, statement.block()?))).collect()
    }

    fn statement(&self, statement: &Statement, block: Block) -> Result<Piece> {
        let spaced = |name: &Name| name.as_str().replace('_', " ").trim().to_owned();
        let plain = Meaning { block, condition: None };
        if let Statement::Draw(pen, amount) = *statement {
            return self.drawing(pen, amount);
        }
        let Some(construct) = statement.as_construct() else {
            return match statement.callee() {
                Some(name) if self.palette.has_functions() => {
                    Ok(Piece { callee: Some(spaced(&name)), ..Piece::new(CALL) })
                }
                _ => self.piece(plain, None),
            };
        };
        let (mut piece, inputs) = match construct.head {
            Head::Define(name) if self.palette.has_functions() => (
                Piece { fields: vec![Field::new("NAME", spaced(&name))], ..Piece::new(DEFINITION) },
                &[FUNCTION_BODY][..],
            ),
            Head::For(variable, counter) if self.palette.has_functions() => {
                (self.counting(variable, counter), &INPUTS[..])
            }
            Head::RepeatBy(variable) if self.palette.has_functions() => {
                (Piece::new(PLUGGED_REPEAT).with_plugged(COUNT, Amount::Variable(variable), true), &INPUTS[..])
            }
            Head::While(None) | Head::If(None) | Head::IfElse(None) => (self.unchosen(block)?, &INPUTS[..]),
            head => (self.piece(Meaning { block, condition: head.condition() }, head.count())?, &INPUTS[..]),
        };
        for (input, body) in inputs.iter().zip(construct.bodies()) {
            piece.inputs.push(((*input).to_owned(), self.stack(body)?));
        }
        Ok(piece)
    }

    /// A construct whose condition is a hole. Only Code.org can show that.
    fn unchosen(&self, block: Block) -> Result<Piece> {
        let allowed = self.entries.iter().flat_map(|entry| &entry.settings).copied();
        let mut settings = allowed.chain(self.palette.kinds.iter().flat_map(|kind| &kind.settings));
        let first = settings.find(|setting| setting.meaning.block == block).map(|setting| setting.meaning);
        let mut piece = self.piece(first.unwrap_or(Meaning { block, condition: None }), None)?;
        if let Some(field) = piece.fields.first_mut().filter(|_| self.palette.platform == Platform::CodeOrg) {
            field.value = UNCHOSEN.to_owned();
        }
        Ok(piece)
    }
}
