//! Reads the worlds and the program.

use std::collections::BTreeMap;

use super::HIDDEN;
use super::comments::{Comments, whole_toolbox};
use super::world::WorldFile;
use crate::blocks::error::quoted;
use crate::blocks::{Bytecode, Domain, GoalRule, Grid, MustMatch, Outcome, Program, Setup, Target, Toolbox, World};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::files::{Import, check_cell_count};
use crate::formats::reading::{Upload, fill_once, in_natural_order, is_done_at_start, widened};
use crate::formats::script::Script;
use crate::source::Syntax;

/// A Python file with what its comments say.
struct Python {
    program: Program,
    toolbox: Toolbox,
    must_match: MustMatch,
    statement: Option<String>,
}

impl Python {
    fn read(text: &str) -> Result<Self> {
        let comments = Comments(text);
        let toolbox = comments.toolbox()?;
        let Script { program, frame, .. } = Script::read(Syntax::Python, text, Domain::Karel, &toolbox)?;
        if frame.entry.is_none() && program.0.len() == program.definitions().count() {
            return Err(invalid("the program has no `def main():`"));
        }
        let toolbox = if comments.names_toolbox() { toolbox } else { widened(toolbox, &program) };
        Ok(Self { program, toolbox, must_match: comments.must_match()?, statement: comments.statement() })
    }
}

/// `NAME.w` and `NAME_end.w`.
#[derive(Default)]
struct Pair<'a> {
    start: Option<(Upload<'a>, WorldFile)>,
    end: Option<(Upload<'a>, WorldFile)>,
}

pub fn import(uploads: &[Upload]) -> Result<Import> {
    let (mut solution, mut starter, mut cells) = (None, None, 0);
    let mut pairs: BTreeMap<_, Pair> = BTreeMap::new();
    let mut import = Import::default();
    for &upload in uploads {
        let name = upload.plain_name();
        let stem = name.trim_end_matches(".w");
        upload.read(|text| {
            if stem.ends_with(".py") {
                let slot = if Comments(text).is_starter() { &mut starter } else { &mut solution };
                return fill_once(slot, Python::read(text)?, "program");
            }
            let file = WorldFile::read(text)?;
            cells += file.cells();
            check_cell_count(cells / 2)?;
            import.notes.extend(file.notes.iter().map(|note| format!("{}: {note}.", quoted(upload.base_name()))));
            let start = stem.strip_suffix("_end");
            let pair = pairs.entry(in_natural_order(start.unwrap_or(stem))).or_default();
            fill_once(
                if start.is_some() { &mut pair.end } else { &mut pair.start },
                (upload, file),
                "world of this name",
            )
        })?;
    }
    if pairs.is_empty() {
        return Err(invalid("no file holds a world, and a task needs one; add NAME.w and NAME_end.w"));
    }
    import.code = solution.as_ref().map(|python| python.program.clone()).filter(|code| !code.0.is_empty());
    if import.code.is_none() && pairs.values().all(|pair| pair.start.is_none() || pair.end.is_none()) {
        let files = pairs.into_values().filter_map(|pair| pair.start.or(pair.end));
        import.worlds = files.map(|(_, file)| file.to_world(None, &mut import.notes)).collect();
        import.notes.push(
            "There is no task, since no end world or program says what Karel is to do; `grids` has each world."
                .to_owned(),
        );
        return Ok(import);
    }

    let settings = solution.as_ref().or(starter.as_ref());
    let must_match = settings.map_or(MustMatch::ALL, |python| python.must_match);
    let is_hidden = |(stem, ..): &(String, usize, String)| stem == HIDDEN;
    let has_visible = !pairs.keys().all(is_hidden);
    let paints = pairs
        .values()
        .any(|pair| matches!(pair, Pair { start: Some(start), end: Some(end) } if start.1.colours != end.1.colours));
    let mut grids = Vec::new();
    for (name, pair) in pairs {
        let grid = read_grid(pair, import.code.as_ref(), must_match, &mut import.notes)?;
        if has_visible && is_hidden(&name) { &mut import.hidden_grids } else { &mut grids }.push(grid);
    }
    if paints && is_done_at_start(&grids) {
        return Err(unheld("the start and the end differ only in `Color`, and a task has no colours"));
    }
    let toolbox = settings.map_or_else(whole_toolbox, |python| python.toolbox.clone());
    let statement = settings.and_then(|python| python.statement.clone());
    let starter = starter.map(|python| python.program);
    import.task = Some(Setup { statement, starter, ..Setup::new(Domain::Karel, grids, toolbox) }.check()?);
    Ok(import)
}

fn read_grid(pair: Pair, code: Option<&Program>, must_match: MustMatch, notes: &mut Vec<String>) -> Result<Grid> {
    let (upload, file) = match (pair.start, &pair.end) {
        (Some(start), _) => start,
        (None, end) => {
            let error = invalid("this is an end world; add its start world, which has the same name without `_end`");
            return Err(end.iter().fold(error, |error, (upload, _)| upload.blame(error)));
        }
    };
    let start = file.to_world(pair.end.as_ref().map(|(_, end)| end), notes);
    let stem = upload.base_name().split('.').next().unwrap_or_default();
    let end_name = quoted(&format!("{stem}_end.w"));
    let end = match (&pair.end, code) {
        (Some((upload, end)), _) => upload.read(|_| end.as_end_of(&start))?,
        (None, Some(code)) => {
            notes.push(format!("There is no {end_name}, so the end state is the one that the program reaches."));
            let failed = || invalid(format!("the program crashes or never ends here; mend it, or add {end_name}"));
            upload.read(|_| final_world(&start, code).ok_or_else(failed))?
        }
        (None, None) => {
            let detail = format!("a Karel task needs an end state; add {end_name}, or a .py program that reaches it");
            return Err(upload.blame(invalid(detail)));
        }
    };
    Ok(Grid::new(start, Target::End(end, must_match))?)
}

fn final_world(start: &World, code: &Program) -> Option<World> {
    let mut world = start.clone();
    let grid = Grid { start: start.clone(), target: Target::Cleared };
    let outcome = Bytecode::compile(code)?.run_in(&mut world, &grid, GoalRule::End, &mut ());
    matches!(outcome, Outcome::Solved | Outcome::WrongResult).then_some(world)
}
