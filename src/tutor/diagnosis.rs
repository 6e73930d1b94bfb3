//! What is wrong with an attempt: its repair, the name of its mistake, and the step that a teacher would ask for first.

use std::cmp::Reverse;

use super::headway::{GRIDS_WATCHED, Headway};
use super::misconception::Misconception::{self, MisplacedBlock, NeverCalled, PlainActions, SameBranches, WrittenOut};
use super::misconception::{Evidence, name_mistake};
use super::passing::{Oddness, passes};
use super::progress::{Progress, Yardstick};
use super::repair::{Repair, repair};
use super::solution::{NoSolution, Solutions};
use super::steps::{Link, Offer, Step};
use super::words::empty_bodies;
use crate::blocks::edits::Edit;
use crate::blocks::{Block, Bytecode, Program, Task};
use crate::budget::Budget;

pub struct Diagnosis {
    pub misconception: Misconception,
    pub repair: Repair,
    /// The first step of the repair.
    pub step: Step,
    /// The attempt after it.
    pub next: Program,
    /// What that step is about. An attempt may have more mistakes than the one that it is named for.
    pub topic: Misconception,
}

/// For an attempt that does not pass.
pub fn diagnose(
    task: &Task,
    attempt: &Program,
    solutions: &mut Solutions,
    budget: &mut Budget,
) -> Result<Diagnosis, NoSolution> {
    let repair = repair(task, attempt, solutions, budget)?;
    let (evidence, named) = (Evidence::new(task, attempt, &repair.target), name_mistake(task, attempt, &repair));
    let Offer { step, next, left, .. } = first_step(task, attempt, &repair, named);
    let topic = if evidence.goes_with(named, &step) { named } else { evidence.behind_step(&step) };
    // The names of several edits come from rules, which see no further than a step that mends them all.
    let is_whole_story = left == 0 && matches!(topic, MisplacedBlock | WrittenOut);
    let mut misconception = if is_whole_story { topic } else { named };
    // The nearest program that passes may only stumble onto the goal, which says nothing of what the student meant.
    let oddness = Oddness::of(task, &repair.target, None);
    if solutions.given() != Some(&repair.target) && oddness.stumbles {
        let mirror_image = Some(attempt.mirrored()).filter(|image| passes(task, image));
        let meant = mirror_image.or_else(|| solutions.quick(task, budget).cloned());
        if let Some(meant) = meant.filter(|meant| Oddness::of(task, meant, None).actions_run < oddness.actions_run) {
            misconception = name_mistake(task, attempt, &Repair::towards(&meant, attempt));
        }
    }
    Ok(Diagnosis { misconception, repair, step, next, topic })
}

/// Of two steps, the one with the lesser rank comes first. The first field matters most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_barred: bool,
    discards: bool,
    is_half_done: bool,
    /// A program with a blank, an empty body or a function that is never called is not yet what the student meant.
    loose_ends: usize,
    /// It takes off a construct only to put it back, or takes off a loop, which the student may well need.
    rebuilds: bool,
    leaves_more: bool,
    /// A route that is written out is folded before anything in it is mended, since most of it goes.
    leaves_written_out: bool,
    leaves_ungrouped: bool,
    progress: Reverse<Progress>,
    /// The loops that are never entered.
    dead_loops: usize,
    sets_back: bool,
    only_unwraps: bool,
    is_two_things: bool,
    moves_nothing: bool,
    is_off_topic: bool,
    left: usize,
    blocks: usize,
}

fn first_step(task: &Task, attempt: &Program, repair: &Repair, named: Misconception) -> Offer {
    let mut offers = repair.offers(task, attempt);
    if offers.len() == 1 {
        return offers.remove(0);
    }
    let evidence = Evidence::new(task, attempt, &repair.target);
    let yardstick = Yardstick::new(task, attempt, &repair.target);
    let (so_far, dead) = (yardstick.measure(attempt), dead_loops(task, attempt));
    let is_a_route = attempt.constructs() == 0 || attempt.blocks() > task.toolbox.limit_for(attempt);
    let loops = |program: &Program| program.constructs() - program.conditionals();
    let rank = |&Offer { ref step, ref next, left, is_barred, discards, is_half_done }: &Offer| {
        let (folds, is_on_topic) =
            (matches!(evidence.behind_step(step), PlainActions | WrittenOut), evidence.goes_with(named, step));
        let (progress, moves) = (yardstick.measure(next), folds || matches!(step, Step::Carry { .. }));
        let holes = next.statements().filter(|own| own.is_hole()).count();
        let ignores_loose_end = matches!(named, NeverCalled | SameBranches) && !is_on_topic;
        Rank {
            is_barred,
            discards,
            is_half_done,
            loose_ends: holes + empty_bodies(next).min(empty_bodies(attempt)) + usize::from(ignores_loose_end),
            rebuilds: match step {
                Step::Both(Edit::Unwrap { .. }, _, Link::Whole) => true,
                Step::Both(Edit::Unwrap { .. }, ..) | Step::Edit(Edit::Unwrap { .. }) => loops(next) < loops(attempt),
                _ => false,
            },
            leaves_more: left > 0,
            leaves_written_out: is_a_route
                && (!folds || matches!(step, Step::Absorb { .. }))
                && !(attempt.0.is_empty() && next.has_loop()),
            dead_loops: dead_loops(task, next).min(dead),
            leaves_ungrouped: !step.regroups(),
            progress: Reverse(progress.at_least(so_far)),
            sets_back: progress.deeds < so_far.deeds && !folds,
            only_unwraps: matches!(step, Step::Edit(Edit::Unwrap { .. })),
            is_two_things: matches!(step, Step::Both(..)),
            moves_nothing: !moves,
            is_off_topic: !is_on_topic,
            left,
            blocks: next.blocks(),
        }
    };
    offers.into_iter().min_by_key(rank).expect("a repair has a step")
}

/// The loops that the run gets to, and enters on no grid.
fn dead_loops(task: &Task, program: &Program) -> usize {
    let Some(code) = Bytecode::compile(program) else { return 0 };
    let runs: Vec<_> = task.grids.iter().take(GRIDS_WATCHED).map(|grid| Headway::of(&code, grid).0).collect();
    let starts = |block: usize| runs.iter().any(|run| run.started[block]);
    let sites = program.sites().into_iter().enumerate();
    let loops =
        sites.filter(|(block, site)| site.statement.block().is_some_and(Block::is_loop) && site.end > block + 1);
    loops.filter(|(block, _)| starts(*block) && !starts(block + 1)).count()
}
