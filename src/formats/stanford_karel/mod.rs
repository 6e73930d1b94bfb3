//! Stanford Karel: a start world and an end world for each grid, and a Python program.

mod python_in;
mod python_out;
mod world;

use std::collections::BTreeMap;

use super::error::{Result, invalid, unheld};
use super::reading::{Source, fill_once};
use super::{Export, File, Import, require_domain};
use crate::blocks::error::quoted;
use crate::blocks::{
    Action, Bytecode, Domain, GoalRule, Grid, Observer, Outcome, Program, Target, Task, Toolbox, World,
};
use world::WorldFile;

/// The functions behind `Action::ALL`. Stanford's Karel lacks `turn_right`, which programs define.
const COMMANDS: [&str; 5] = ["move", "turn_left", "turn_right", "pick_beeper", "put_beeper"];
/// The functions behind `Condition::ALL`.
const TESTS: [&str; 8] = [
    "front_is_clear",
    "front_is_blocked",
    "left_is_clear",
    "left_is_blocked",
    "right_is_clear",
    "right_is_blocked",
    "beepers_present",
    "no_beepers_present",
];
/// The comments that carry the toolbox, for which the platform has no place.
const BLOCKS_COMMENT: &str = "# Allowed blocks:";
const CONDITIONS_COMMENT: &str = "# Allowed conditions:";
const LIMIT_COMMENT: &str = "# Block limit:";

pub fn export(task: &Task, code: Option<&Program>) -> Result<Export> {
    let reason = "Stanford Karel has no goal cell and no `RepeatUntil`; export a maze as blockly-games or code-org";
    require_domain(task, Domain::Karel, reason)?;
    let mut files = Vec::new();
    for (index, grid) in task.grids.iter().enumerate() {
        let name = if task.grids.len() == 1 { "task".to_owned() } else { format!("task{}", index + 1) };
        files.push(File::new(format!("{name}.w"), world::write(&grid.start)));
        files.extend(grid.end().map(|end| File::new(format!("{name}_end.w"), world::write(end))));
    }
    files.push(File::new("task.py", python_out::write(&task.toolbox, code, &files[0].name)?));
    let note = "Stanford Karel enforces no toolbox or block limit; task.py states them in comments.";
    Ok(Export { files, notes: vec![note.to_owned()] })
}

type Named<'a> = (Source<'a>, WorldFile);

pub fn import(sources: &[Source]) -> Result<Import> {
    let mut script = None;
    let mut pairs: BTreeMap<String, [Option<Named>; 2]> = BTreeMap::new();
    for &source in sources {
        let name = source.base_name();
        let stem = name.trim_end_matches(".txt").trim_end_matches(".w");
        source.read(|text| {
            if stem.ends_with(".py") {
                return fill_once(&mut script, python_in::read(text)?, "program");
            }
            let start = stem.strip_suffix("_end");
            let pair = pairs.entry(start.unwrap_or(stem).to_owned()).or_default();
            fill_once(&mut pair[usize::from(start.is_some())], (source, WorldFile::read(text)?), "world of this name")
        })?;
    }
    if pairs.is_empty() {
        return Err(invalid("no file holds a world, and a task needs one; add NAME.w and NAME_end.w"));
    }
    let (toolbox, code, mut notes) = match script {
        Some(script) => (script.toolbox, Some(script.code).filter(|code| !code.0.is_empty()), script.notes),
        None => (Toolbox::full(Domain::Karel), None, Vec::new()),
    };
    let grids = pairs.into_iter().map(|(stem, pair)| read_grid(&stem, pair, code.as_ref(), &mut notes));
    let task = Task::new(Domain::Karel, grids.collect::<Result<_>>()?, toolbox)?;
    Ok(Import { task: Some(task), code, spec: None, notes })
}

fn read_grid(stem: &str, pair: [Option<Named>; 2], code: Option<&Program>, notes: &mut Vec<String>) -> Result<Grid> {
    let (start_name, end_name) = (quoted(&format!("{stem}.w")), quoted(&format!("{stem}_end.w")));
    let [Some((source, file)), end] = pair else {
        return Err(invalid(format!("{end_name} is an end world; add its start world {start_name}")));
    };
    let start = source.read(|_| file.to_world())?;
    if file.has_sealed_area(&start.board) {
        notes.push(format!("Corners of {start_name} that Karel can never reach became wall cells."));
    }
    let end = match (end, code) {
        (Some((source, end)), _) => source.read(|_| end.to_world())?,
        (None, Some(code)) => {
            notes.push(format!("There is no {end_name}, so the end state is the one that the program reaches."));
            let failed = || invalid(format!("the program crashes or never ends here; mend it, or add {end_name}"));
            source.read(|_| final_world(&start, code).ok_or_else(failed))?
        }
        (None, None) => {
            let detail = format!("a Karel task needs an end state; add {end_name}, or a .py program that reaches it");
            return Err(source.blame(invalid(detail)));
        }
    };
    let grid = Grid::new(start, Target::End(end, crate::blocks::MustMatch::ALL))
        .map_err(|error| invalid(format!("{end_name} does not fit {start_name}: {}", error.detail)))?;
    if let Some(bag) = file.bag {
        let laid: i64 = grid.start.board.cells().map(|cell| i64::from(grid.wanted_change(cell))).sum();
        if laid > i64::from(bag) {
            let detail = format!("the end has {laid} more beepers, but the bag holds {bag}; add `BeeperBag: INFINITY`");
            return Err(source.blame(unheld(detail)));
        }
        notes.push(format!("The bag in {start_name} holds {bag}; in Tasksmith it never runs out."));
    }
    Ok(grid)
}

fn final_world(start: &World, code: &Program) -> Option<World> {
    struct Follower(World);
    impl Observer for Follower {
        fn acted(&mut self, _block: usize, _action: Action, world: &World) {
            self.0.clone_from(world);
        }
    }
    let mut follower = Follower(start.clone());
    let grid = Grid { start: start.clone(), target: Target::End(start.clone(), crate::blocks::MustMatch::ALL) };
    let outcome = Bytecode::compile(code)?.run(&grid, GoalRule::End, &mut follower);
    matches!(outcome, Outcome::Solved | Outcome::WrongResult).then_some(follower.0)
}
