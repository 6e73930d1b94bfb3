//! The least tightening of a task's limits under which it is proved.
//!
//! Tighter limits only take rivals away. So the search starts from the tightest that the solution keeps to, whose proof
//! is also the quickest, and lifts as many as it can. It has an answer whenever it is stopped.

use itertools::{Itertools, chain, iproduct};

use super::proof::{Proof, prove, prove_or_refute};
use crate::blocks::program::COUNTS;
use crate::blocks::{Block, Condition, Program, Setup, Task, Toolbox};
use crate::budget::Budget;

/// The parts of all the work that go to a first try at the task as it is, and to the search for limits.
const SHARE_OF_QUICK_PROOF: u64 = 40;
const SHARE_OF_TIGHTENING: u64 = 3;
/// One proof in that search may take this part of the work that is left, so that a hopeless one leaves room for others.
const SHARE_OF_ONE_PROOF: u64 = 4;

#[derive(Clone, Copy)]
enum Limit {
    Barred(Block, Condition),
    Uses(Block, usize),
    Count(u32),
    Size(usize),
    NoEmptyBodies,
}

impl Limit {
    fn impose(self, toolbox: &mut Toolbox) {
        match self {
            Self::Barred(block, condition) => {
                let taken = toolbox.block_conditions.entry(block).or_insert_with(|| toolbox.conditions.clone());
                taken.retain(|&other| other != condition);
            }
            Self::Uses(block, most) => {
                toolbox.block_limits.entry(block).and_modify(|limit| *limit = most.min(*limit)).or_insert(most);
            }
            Self::Count(most) => toolbox.max_repeat = Some(toolbox.max_repeat.map_or(most, |limit| limit.min(most))),
            Self::Size(most) => toolbox.max_blocks = toolbox.max_blocks.map(|limit| limit.min(most)),
            Self::NoEmptyBodies => toolbox.empty_bodies = false,
        }
    }
}

/// The limits that fit the solution, with those first that give most of it away.
fn limits_for(solution: &Program, toolbox: &Toolbox) -> Vec<Limit> {
    let heads = || solution.each_construct().map(|construct| construct.head);
    let testers = heads().map(|head| head.block()).filter(|block| block.takes_condition()).unique().collect_vec();
    let is_unused = |&(block, condition): &(Block, Condition)| {
        !heads().any(|head| head.block() == block && head.condition() == Some(condition))
    };
    let pairs = iproduct!(testers, toolbox.conditions.iter().copied()).filter(is_unused);
    let blocks = toolbox.blocks.iter().copied();
    let blocks = blocks.sorted_by_key(|&block| (block.as_action().is_none(), solution.uses(block) > 0));
    let largest_count = heads().filter_map(|head| head.count()).max();
    let usual_count = toolbox.has(Block::Repeat).then(|| largest_count.unwrap_or(0).max(*COUNTS.end()));
    chain!(
        pairs.map(|(block, condition)| Limit::Barred(block, condition)),
        largest_count.map(Limit::Count),
        blocks.map(|block| Limit::Uses(block, solution.uses(block))),
        (solution.blocks().max(1)..toolbox.limit_for(solution)).map(Limit::Size),
        usual_count.map(Limit::Count),
        [Limit::NoEmptyBodies],
    )
    .collect()
}

/// Proves or refutes a task. Unless it is proved, also gives the task with tighter limits under which it is, if any
/// were found. None of those can be lifted without the proof failing or taking too long.
///
/// `work` is about what the budget will last for. The tightening comes before a long proof, which could use it all up.
pub fn prove_or_tighten(task: &Task, solution: &Program, work: u64, budget: &mut Budget) -> (Proof, Option<Task>) {
    let (quick_work, spent_before) = (work / SHARE_OF_QUICK_PROOF, budget.spent());
    let quick = budget.capped(quick_work, |budget| prove(task, solution, budget));
    if quick == Proof::Proved {
        return (quick, None);
    }
    let was_cut_short = budget.spent() - spent_before >= quick_work;
    let tighter = tighten(task, solution, work / SHARE_OF_TIGHTENING, budget);
    let longer = was_cut_short.then(|| prove(task, solution, budget));
    let proof = longer.filter(|longer| progress(longer) >= progress(&quick)).unwrap_or(quick);
    let tighter = tighter.filter(|_| proof != Proof::Proved);
    (proof, tighter)
}

/// Orders the proofs of one task by how far they got. The deadline may stop the later one sooner.
fn progress(proof: &Proof) -> (bool, usize, usize) {
    let checked_blocks = if let Proof::Partial { checked_blocks, .. } = proof { Some(*checked_blocks) } else { None };
    (checked_blocks.is_none(), proof.claims().iter().count(), checked_blocks.unwrap_or(0))
}

fn tighten(task: &Task, solution: &Program, work: u64, budget: &mut Budget) -> Option<Task> {
    let limits = limits_for(solution, &task.toolbox);
    let mut search = Loosening {
        loosest: &task.toolbox,
        task: task.clone().into_setup(),
        solution,
        rivals: Vec::new(),
        work_ends: budget.spent() + work,
        budget,
    };
    if !search.toolbox_with(&limits).admits(solution) || !search.is_proved(&limits) {
        return None;
    }
    let needed = search.needed(&limits, &[]);
    let toolbox = search.toolbox_with(&needed);
    task.changed(|setup| setup.toolbox = toolbox).ok()
}

struct Loosening<'a> {
    loosest: &'a Toolbox,
    /// With the toolbox that was tried last.
    task: Setup,
    solution: &'a Program,
    /// Those met so far. Each offends under any limits that it keeps to.
    rivals: Vec<Program>,
    work_ends: u64,
    budget: &'a mut Budget,
}

impl Loosening<'_> {
    /// Those of these limits that must stay, given that the task is proved with them and the others.
    fn needed(&mut self, limits: &[Limit], others: &[Limit]) -> Vec<Limit> {
        if self.is_proved(others) {
            return Vec::new();
        }
        if limits.len() <= 1 {
            return limits.to_vec();
        }
        let (harsh, gentle) = limits.split_at(limits.len() / 2);
        let harsh = self.needed(harsh, &[gentle, others].concat());
        let gentle = self.needed(gentle, &[&harsh, others].concat());
        [harsh, gentle].concat()
    }

    fn toolbox_with(&self, limits: &[Limit]) -> Toolbox {
        let mut toolbox = self.loosest.clone();
        limits.iter().for_each(|limit| limit.impose(&mut toolbox));
        toolbox
    }

    fn is_proved(&mut self, limits: &[Limit]) -> bool {
        self.task.toolbox = self.toolbox_with(limits);
        let is_as_it_was = self.task.toolbox == *self.loosest;
        if is_as_it_was || self.rivals.iter().any(|rival| self.task.toolbox.admits(rival)) {
            return false;
        }
        let work = self.work_ends.saturating_sub(self.budget.spent()) / SHARE_OF_ONE_PROOF;
        match self.budget.capped(work, |budget| prove_or_refute(&self.task, self.solution, budget)) {
            Proof::Proved => return true,
            Proof::Refuted { rival, .. } => self.rivals.push(rival),
            Proof::Partial { .. } => {}
        }
        false
    }
}
