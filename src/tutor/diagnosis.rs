//! What is wrong with an attempt: its repair, the name of its mistake, and the step that a teacher would ask for first.

use std::cmp::Reverse;

use super::figures;
use super::headway::Headway;
use super::misconception::Misconception::{self, MisplacedBlock, NeverCalled, PlainActions, SameBranches, WrittenOut};
use super::misconception::{Evidence, name_mistake};
use super::passing::{Oddness, passes};
use super::repair::{Repair, repair};
use super::solution::{NoSolution, Solutions};
use super::steps::{Link, Offer, Step};
use super::trace::Trace;
use super::words::empty_bodies;
use crate::blocks::edits::Edit;
use crate::blocks::{Block, Bytecode, Program, Task};
use crate::budget::Budget;

/// So many grids tell how far a step takes the run.
const GRIDS_WATCHED: usize = 3;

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
    empties: bool,
    /// A program with a blank, an empty body or a function that is never called is not yet what the student meant.
    loose_ends: usize,
    /// It takes off a construct that it must then put back.
    rebuilds: bool,
    leaves_more: bool,
    /// A route that is written out is folded before anything in it is mended, since most of it goes.
    leaves_written_out: bool,
    /// The actions for which the run then agrees with the target's, so that the first thing to go wrong is mended first.
    agreement: Reverse<usize>,
    /// It leaves as many loops that are never entered.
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
    let grids = task.grids.iter().take(GRIDS_WATCHED);
    let wanted: Vec<_> = grids.filter_map(|grid| Some((grid, Trace::on_grid(&repair.target, grid)?))).collect();
    let agreement = |program: &Program| -> usize {
        let on_figure = task.figure.iter().map(|figure| figures::agreement(figure, program, &repair.target));
        let on_grids =
            wanted.iter().filter_map(|(grid, wanted)| Some(Trace::on_grid(program, grid)?.agreement(wanted)));
        on_grids.chain(on_figure).sum()
    };
    let (agreed, dead) = (agreement(attempt), dead_loops(task, attempt));
    let is_a_route = attempt.constructs() == 0 || attempt.blocks() > task.toolbox.limit_for(attempt);
    let rank = |&Offer { ref step, ref next, left, is_barred, discards, empties }: &Offer| {
        let (folds, is_on_topic) =
            (matches!(evidence.behind_step(step), PlainActions | WrittenOut), evidence.goes_with(named, step));
        let (agrees, moves) = (agreement(next), folds || matches!(step, Step::Carry { .. }));
        let holes = next.statements().filter(|own| own.is_hole()).count();
        let ignores_loose_end = matches!(named, NeverCalled | SameBranches) && !is_on_topic;
        Rank {
            is_barred,
            discards,
            empties,
            loose_ends: holes + empty_bodies(next).min(empty_bodies(attempt)) + usize::from(ignores_loose_end),
            rebuilds: matches!(step, Step::Both(Edit::Unwrap { .. }, _, Link::Whole)),
            leaves_more: left > 0,
            leaves_written_out: is_a_route
                && (!folds || matches!(step, Step::Absorb { .. }))
                && !(attempt.0.is_empty() && next.has_loop()),
            dead_loops: dead_loops(task, next).min(dead),
            agreement: Reverse(agrees.max(agreed)),
            sets_back: agrees < agreed && !moves,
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
