//! Finishes a program that is right as far as it goes, by putting pieces behind it: actions, calls and short loops.
//!
//! The prover stops at about ten blocks. This gets much further where functions do most of the work.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use itertools::{Itertools, chain, iproduct};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::headway::Headway;
use super::nearby::palette;
use super::passing::passes;
use super::words::is_definition;
use crate::blocks::edits::Palette;
use crate::blocks::{
    Action, Block, Bytecode, GoalRule, Head, Name, Outcome, Pile, Program, Sensor, Statement, Task, World,
};
use crate::budget::Budget;

/// Of the programs of one size, so many are taken further: those that have done the most work.
const BEAM: usize = 48;
/// The most blocks that are added.
const LONGEST_ENDING: usize = 24;
/// The most pieces in the loop of a new function, and how many such functions are tried.
const LONGEST_ROUTINE: usize = 4;
const MOST_ROUTINES: usize = 12;
/// The work of copying and hashing a world.
const WORK_PER_WORLD: u64 = 60;

/// The world on each grid after some pieces.
#[derive(Clone)]
struct Stage {
    worlds: Vec<World>,
    work: i32,
    pieces: Vec<usize>,
}

impl Stage {
    fn at_start(task: &Task) -> Self {
        Self { worlds: task.grids.iter().map(|grid| grid.start.clone()).collect(), work: 0, pieces: Vec::new() }
    }

    /// `None` if the code crashes, never ends or spoils a cell, or if the budget is spent.
    fn after(&self, code: &Bytecode, task: &Task, budget: &mut Budget) -> Option<Self> {
        let (mut worlds, mut work) = (Vec::new(), self.work);
        for (world, grid) in self.worlds.iter().zip(&task.grids) {
            let (mut world, mut run) = (world.clone(), Headway::on(grid));
            budget.spend(WORK_PER_WORLD).ok()?;
            let outcome = budget.pay_for(|| code.run_in(&mut world, grid, GoalRule::End, &mut run)).ok()?;
            if run.when_spoilt.is_some() || !matches!(outcome, Outcome::Solved | Outcome::WrongResult) {
                return None;
            }
            work += run.work;
            worlds.push(world);
        }
        Some(Self { worlds, work, pieces: self.pieces.clone() })
    }
}

/// The program with as few more blocks at its end as were found to make it pass.
pub fn finished(task: &Task, start: &Program, budget: &mut Budget) -> Option<Program> {
    let room = task.toolbox.max_blocks.map_or(Some(LONGEST_ENDING), |most| most.checked_sub(start.blocks()))?;
    let first = Stage::at_start(task).after(&Bytecode::compile(start)?, task, budget)?;
    let pieces =
        pieces(task, start).into_iter().filter_map(|piece| Some((beside(start, &piece)?, piece))).collect_vec();
    let written = |stage: &Stage| {
        Program(start.0.iter().chain(stage.pieces.iter().map(|&piece| &pieces[piece].1)).cloned().collect())
    };
    let (mut by_size, mut seen) = (vec![Vec::new(); room.min(LONGEST_ENDING) + 1], FxHashSet::default());
    by_size[0].push(first);
    for size in 0..by_size.len() {
        let mut stages: Vec<Stage> = std::mem::take(&mut by_size[size]);
        stages.sort_by_key(|stage| Reverse(stage.work));
        let is_admitted = |stage: &Stage| task.toolbox.block_limits.is_empty() || task.toolbox.admits(&written(stage));
        let is_new = |stage: &Stage| seen.insert(FxBuildHasher.hash_one(&stage.worlds));
        for stage in stages.into_iter().filter(is_admitted).filter(is_new).take(BEAM) {
            if task.grids.iter().zip(&stage.worlds).all(|(grid, world)| grid.is_solved_by(world)) {
                return Some(written(&stage)).filter(|program| passes(task, program));
            }
            for (index, (code, piece)) in pieces.iter().enumerate() {
                let Some(later) = by_size.get_mut(size + 1 + usize::from(piece.as_construct().is_some())) else {
                    continue;
                };
                if let Some(mut next) = stage.after(code, task, budget) {
                    next.pieces.push(index);
                    later.push(next);
                }
            }
            budget.poll().ok()?;
        }
    }
    None
}

/// The same with one more function: a short loop that gets much work done from the start.
pub fn finished_with_new_function(task: &Task, definitions: &Program, budget: &mut Budget) -> Option<Program> {
    let is_free = |name: &Name| definitions.definitions().all(|(taken, _)| taken != *name);
    let name = (1..).filter_map(|number| Name::new(&format!("part{number}")).ok()).find(is_free)?;
    let (Palette { leaves, heads }, start) = (palette(task, definitions), Stage::at_start(task));
    // Where the task comes with functions, they do the work.
    let has_calls = leaves.iter().any(|leaf| leaf.as_action().is_none());
    let is_part = |action| Action::STEERING.contains(&action) || !has_calls && is_wanted(action, task);
    let plain = leaves.iter().filter(|leaf| leaf.as_action().is_none_or(is_part));
    let guarded = iproduct!(&heads, plain.clone()).filter(|(head, leaf)| guards(**head, leaf));
    let parts = plain.cloned().chain(guarded.map(|(&head, work)| around(head, vec![work.clone()]))).collect_vec();
    let bodies =
        (2..=LONGEST_ROUTINE).flat_map(|length| itertools::repeat_n(parts.clone(), length).multi_cartesian_product());
    let loops = heads.iter().filter(|head| head.block().is_loop()).copied().collect_vec();
    let mut routines = Vec::new();
    let mut run = |piece: &Statement| start.after(&beside(definitions, piece)?, task, budget);
    for body in bodies {
        if run(&around(Head::Repeat(Some(1)), body.clone())).is_some() {
            let ends = loops.iter().map(|&head| around(head, body.clone())).filter_map(|own| Some((run(&own)?, own)));
            routines.extend(ends.filter(|(end, _)| end.work > 0).map(|(end, own)| (end, Program(vec![own]))));
        }
    }
    routines.sort_by_cached_key(|(end, routine)| Reverse(end.work as usize * 100 / (routine.blocks() + 1)));
    let best = routines.into_iter().unique_by(|(end, _)| FxBuildHasher.hash_one(&end.worlds)).take(MOST_ROUTINES);
    best.into_iter().find_map(|(_, routine)| {
        let defined = Program(chain!(definitions.0.clone(), [around(Head::Define(name), routine.0)]).collect());
        finished(task, &defined, budget)
    })
}

/// Each leaf, and each loop around one that is no turn.
fn pieces(task: &Task, start: &Program) -> Vec<Statement> {
    let Palette { mut leaves, heads } = palette(task, start);
    leaves.retain(|leaf| leaf.as_action().is_none_or(|action| !action.is_work() || is_wanted(action, task)));
    let loops = heads.into_iter().filter(|head| head.block().is_loop() && head.count() != Some(2));
    let repeated = leaves.iter().filter(|leaf| !leaf.as_action().is_some_and(Action::is_turn));
    let makes_sense = |(head, leaf): &(Head, &Statement)| match (head.condition(), leaf.as_action()) {
        (Some(_), Some(action)) if action.is_work() => guards(*head, leaf),
        (Some(condition), Some(action)) => {
            action == Action::Move && (condition.negated || condition.sensor == Sensor::Ahead)
        }
        _ => true,
    };
    let loops = iproduct!(loops, repeated)
        .filter(makes_sense)
        .map(|(head, leaf)| around(head, vec![leaf.clone()]))
        .collect_vec();
    // A function that is there is meant to be used.
    leaves.into_iter().sorted_by_key(|leaf| leaf.as_action().is_some()).chain(loops).collect()
}

/// The piece, with the program's functions to call.
fn beside(program: &Program, piece: &Statement) -> Option<Bytecode> {
    Bytecode::compile(&Program(program.0.iter().filter(|own| is_definition(own)).chain([piece]).cloned().collect()))
}

fn around(head: Head, body: Vec<Statement>) -> Statement {
    Statement::construct(head, body, Vec::new())
}

/// Whether it is an `If` or a `While` that looks for what the leaf takes away.
fn guards(head: Head, leaf: &Statement) -> bool {
    let (Some(condition), Some(work)) = (head.condition(), leaf.as_action().and_then(Action::work)) else {
        return false;
    };
    let sees =
        matches!(condition.sensor, Sensor::Look(look) if look.sees(Pile { kind: work.kind, amount: -work.change }));
    sees && !condition.negated && head.block() != Block::IfElse
}

/// Whether it is work that some cell calls for.
fn is_wanted(action: Action, task: &Task) -> bool {
    action.work().is_some_and(|work| {
        task.grids.iter().any(|grid| {
            let board = &grid.start.board;
            board
                .cells()
                .any(|cell| (board.pile(cell).kind, grid.wanted_change(cell).signum()) == (work.kind, work.change))
        })
    })
}
