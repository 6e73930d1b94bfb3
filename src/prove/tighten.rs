//! The least tightening of a task's limits under which it is proved.
//!
//! Tighter limits only take rivals away. So the search starts from the tightest that the solution keeps to, whose proof
//! is also the quickest, and lifts as many as it can. It has an answer whenever it is stopped.

use itertools::{Itertools, chain, iproduct};

use super::proof::{Inquiry, Proof, Prover, prove, prove_or_refute};
use super::rules::Pruning;
use crate::blocks::program::COUNTS;
use crate::blocks::{Block, Condition, Head, Menus, Program, Setup, Task, Toolbox};
use crate::budget::Budget;

/// The parts of all the work that go to a first try at the task as it is, and to the search for limits.
const SHARE_OF_FIRST_TRY: u64 = 8;
const SHARE_OF_TIGHTENING: u64 = 4;
/// One proof in that search may take this part of the work that is left, so that a hopeless one leaves room for others.
const SHARE_OF_ONE_PROOF: u64 = 3;

#[derive(Clone, Copy)]
enum Restriction {
    Barred(Block, Condition),
    Uses(Block, usize),
    Count(u32),
    Size(usize),
    NoEmptyBodies,
}

impl Restriction {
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
fn limits_for(solution: &Program, toolbox: &Toolbox) -> Vec<Restriction> {
    let heads = || solution.each_construct().map(|construct| construct.head);
    let testers = heads().map(|head| head.block()).filter(|block| block.takes_condition()).unique().collect_vec();
    let is_unused = |&(block, condition): &(Block, Condition)| {
        !heads().any(|head| head.block() == block && head.condition() == Some(condition))
    };
    let pairs = iproduct!(testers, toolbox.conditions.iter().copied()).filter(is_unused);
    let blocks = toolbox.blocks.iter().copied();
    let blocks = blocks.sorted_by_key(|&block| (Head::open(block).is_some(), solution.uses(block) > 0));
    let largest_count = heads().filter_map(|head| head.count()).max();
    let usual_count = toolbox.has(Block::Repeat).then(|| largest_count.unwrap_or(0).max(*COUNTS.end()));
    chain!(
        pairs.map(|(block, condition)| Restriction::Barred(block, condition)),
        largest_count.map(Restriction::Count),
        blocks.map(|block| Restriction::Uses(block, solution.uses(block))),
        (solution.blocks().max(1)..toolbox.limit_for(solution)).map(Restriction::Size),
        usual_count.map(Restriction::Count),
        [Restriction::NoEmptyBodies],
    )
    .collect()
}

/// Proves or refutes a task. Unless it is proved, also gives the task with tighter limits under which it is, if any
/// were found. None of those can be lifted without the proof failing or taking too long.
///
/// The budget is likely to last for about so many `units`. A long proof is put aside for the tightening, as it could use
/// them all.
pub fn prove_or_tighten(task: &Task, solution: &Program, units: u64, budget: &mut Budget) -> (Proof, Option<Task>) {
    if task.figure.is_some() {
        let proof = budget.capped(units - units / SHARE_OF_TIGHTENING, |budget| prove(task, solution, budget));
        let tighter = (proof != Proof::Proved).then(|| tighten(task, solution, units / SHARE_OF_TIGHTENING, budget));
        return (proof, tighter.flatten());
    }
    let pruning = Pruning::all();
    let Ok(mut inquiry) = Inquiry::new(Prover::USUAL, &pruning, task, solution, budget) else {
        return (Proof::UNCHECKED, None);
    };
    budget.capped(units / SHARE_OF_FIRST_TRY, |budget| inquiry.pursue(budget));
    if inquiry.verdict() == Proof::Proved {
        return (Proof::Proved, None);
    }
    let tighter = tighten(task, solution, units / SHARE_OF_TIGHTENING, budget);
    inquiry.pursue(budget);
    let proof = inquiry.verdict();
    let tighter = tighter.filter(|_| proof != Proof::Proved);
    (proof, tighter)
}

fn tighten(task: &Task, solution: &Program, units: u64, budget: &mut Budget) -> Option<Task> {
    let limits = limits_for(solution, &task.toolbox);
    let mut search = Loosening {
        loosest: &task.toolbox,
        task: task.clone().into_setup(),
        solution,
        rivals: Vec::new(),
        last_unit: budget.spent() + units,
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
    last_unit: u64,
    budget: &'a mut Budget,
}

impl Loosening<'_> {
    /// Those of these limits that must stay, given that the task is proved with them and the others.
    fn needed(&mut self, limits: &[Restriction], others: &[Restriction]) -> Vec<Restriction> {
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

    fn toolbox_with(&self, limits: &[Restriction]) -> Toolbox {
        let mut toolbox = self.loosest.clone();
        // No proof covers every number, so a figure that lists none gets the solution's.
        if self.task.figure.is_some() {
            let own = Menus::of(self.solution);
            toolbox.menus =
                toolbox.menus.or(Menus { counters: own.counters.filter(|_| self.loosest.has(Block::For)), ..own });
        }
        limits.iter().for_each(|limit| limit.impose(&mut toolbox));
        toolbox
    }

    fn is_proved(&mut self, limits: &[Restriction]) -> bool {
        self.task.toolbox = self.toolbox_with(limits);
        let is_as_it_was = self.task.toolbox == *self.loosest;
        if is_as_it_was || self.rivals.iter().any(|rival| self.task.toolbox.admits(rival)) {
            return false;
        }
        let units = self.last_unit.saturating_sub(self.budget.spent()) / SHARE_OF_ONE_PROOF;
        match self.budget.capped(units, |budget| prove_or_refute(&self.task, self.solution, budget)) {
            Proof::Proved => return true,
            Proof::Refuted { rival, .. } => self.rivals.push(rival),
            Proof::Partial { .. } => {}
        }
        false
    }
}
