//! What the model answer says about other programs that pass: which are as good, and which teach the wrong thing.

use std::collections::HashSet;

use itertools::chain;

use super::nearby::palette;
use super::passing::{Oddness, passes};
use super::steps::loses_construct;
use super::trace::Trace;
use super::words::is_definition;
use crate::blocks::edits::{Edit, Site};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{Block, Head, Program, Statement, Task};
use crate::budget::Budget;

/// An odd program is the target only where it saves more edits than this.
const SURCHARGE: usize = 3;
/// The most ways to write the model answer, and the work of finding them: about 3 ms.
const MOST_SPELLINGS: usize = 24;
const WORK_FOR_SPELLINGS: u64 = 300_000;
const WORK_PER_BLOCK: u64 = 8;

pub struct Model {
    pub program: Program,
    oddness: Oddness,
    /// It is the one that the task was made for, and not just one that passes.
    is_meant: bool,
}

impl Model {
    pub fn new(task: &Task, program: &Program, is_meant: bool) -> Self {
        Self { oddness: Oddness::of(task, program, None), program: program.clone(), is_meant }
    }

    pub fn fills_the_limit(&self, task: &Task) -> bool {
        task.toolbox.max_blocks == Some(self.program.blocks())
    }

    /// Itself first. With these as targets, no hint changes a choice that is as good as the model's.
    pub fn ways_to_write(&self, task: &Task, attempt: &Program, budget: &mut Budget) -> Vec<Program> {
        let trace = task.grids.first().and_then(|grid| Trace::on_grid(&self.program, grid));
        let spelled_out = trace.map(|trace| Program(trace.actions().map(Statement::Action).collect()));
        let in_function =
            attempt.definitions().next().filter(|_| !self.program.0.iter().any(is_definition)).map(|(name, _)| {
                let definition = Statement::construct(Head::Define(name), self.program.0.clone(), Vec::new());
                Program(vec![definition, Statement::Call(name)])
            });
        let others = chain!(spelled_out, in_function).filter(|other| passes(task, other));
        budget.capped(WORK_FOR_SPELLINGS, |budget| self.spellings(task, budget)).into_iter().chain(others).collect()
    }

    /// The programs that small changes lead to, each of which passes and is no odder.
    fn spellings(&self, task: &Task, budget: &mut Budget) -> Vec<Program> {
        let (palette, size) = (palette(task, &self.program), self.program.blocks());
        let (mut found, mut tried) = (vec![self.program.clone()], HashSet::from([self.program.clone()]));
        for next in 0..MOST_SPELLINGS {
            let Some(program) = found.get(next).cloned() else { break };
            for other in chain!(
                rewordings(&program, &palette.heads),
                palette.edits(&program, size).map(|edit| edit.applied_to(&program))
            ) {
                let is_as_good =
                    || passes(task, &other) && tried.insert(other.clone()) && !self.is_plainer_than(task, &other);
                match budget.spend(WORK_PER_BLOCK * size as u64).and_then(|()| budget.pay_for(is_as_good)) {
                    Ok(true) if found.len() < MOST_SPELLINGS => found.push(other),
                    Ok(false) => {}
                    _ => return found,
                }
            }
        }
        found
    }

    fn is_plainer_than(&self, task: &Task, program: &Program) -> bool {
        let (own, other) = (self.oddness, Oddness::of(task, program, None));
        std::iter::zip(faults(other), faults(own)).any(|(other, own)| other && !own)
            || self.fills_the_limit(task)
                && (other.moves > own.moves || self.is_meant && self.ends_elsewhere(task, program))
    }

    /// A program that stops at other places on some of several grids follows another rule, and fits these by chance.
    fn ends_elsewhere(&self, task: &Task, program: &Program) -> bool {
        let end = |program, grid| Trace::on_grid(program, grid).map(|trace| trace.last_world.avatar.cell);
        task.grids.len() > 1 && task.grids.iter().any(|grid| end(program, grid) != end(&self.program, grid))
    }
}

/// Changes of several edits that may leave the meaning as it is: an `IfElse` that asks the opposite, turning round the
/// other way, and two neighbours in the other order.
fn rewordings(program: &Program, heads: &[Head]) -> Vec<Program> {
    let mut reworded = Vec::new();
    for Site { statement, place: at, .. } in program.sites() {
        if statement.block() == Some(Block::IfElse) {
            let swapped = Edit::SwapBranches { at }.applied_to(program);
            let tests = heads.iter().filter(|head| head.block() == Block::IfElse);
            reworded.extend(tests.map(|&head| Edit::ChangeHead { at, head, adopts: 0 }.applied_to(&swapped)));
        }
        let mut other = program.clone();
        match other.body_mut(at.body).get_mut(at.index..at.index + 2) {
            Some([Statement::Action(one), Statement::Action(two)]) => (*one, *two) = (one.mirrored(), two.mirrored()),
            Some(pair) if !pair.iter().any(is_definition) => pair.reverse(),
            _ => continue,
        }
        reworded.push(other);
    }
    reworded
}

/// What a target costs beside its edits.
pub fn surcharge(task: &Task, attempt: &Program, target: &Program, model: Option<&Model>) -> usize {
    let Some(model) = model else { return 0 };
    let loses = loses_construct(attempt, target, &model.program);
    if loses && model.is_meant {
        return MAX_BLOCKS;
    }
    let known = [attempt, &model.program];
    // A maze has more than one good rule, so a model answer that was searched for says nothing about tests.
    let is_foreign = (model.is_meant || model.fills_the_limit(task)) && has_new_structure(target, &known)
        || model.is_meant && has_new_test(target, &known);
    SURCHARGE * usize::from(loses || is_foreign || model.is_plainer_than(task, target))
}

/// Whether only the model answer can tell if the target is a good one.
pub fn is_doubtful(task: &Task, attempt: &Program, target: &Program) -> bool {
    task.grids.len() > 1 && task.toolbox.max_blocks.is_some()
        || loses_construct(attempt, target, attempt)
        || has_new_structure(target, &[attempt])
        || has_new_test(target, &[attempt])
        || faults(Oddness::of(task, target, None)).contains(&true)
}

fn faults(oddness: Oddness) -> [bool; 4] {
    [oddness.idle_blocks > 0, oddness.stumbles, oddness.has_empty_body, oddness.ignores_test]
}

/// Whether the target is deeper than the others, or has a kind of construct that none of them has.
fn has_new_structure(target: &Program, others: &[&Program]) -> bool {
    let is_new = |kind: Block| others.iter().all(|other| other.uses(kind) == 0);
    others.iter().all(|other| other.depth() < target.depth())
        || target.each_construct().any(|own| is_new(own.head.block()))
}

fn has_new_test(target: &Program, others: &[&Program]) -> bool {
    target.conditions().any(|condition| others.iter().all(|other| !other.tests(condition.sensor)))
}
