//! The steps that bring an attempt nearer to a target, and which of them a student can be asked to take.

use itertools::{Itertools, iproduct};

use super::carries::carries;
use super::folds::folds;
use super::{Link, Span, Step};
use crate::blocks::edits::{Edit, Place};
use crate::blocks::{Action, Block, Program, Statement, Toolbox};
use crate::tutor::align::{distance, first_edits, is_readable};
use crate::tutor::words::empty_bodies;

/// The pairs of blocks that may be compared for one kind of step, which takes about 20 ms.
const MOST_PAIRS: usize = 200_000;

pub struct Offer {
    pub step: Step,
    /// The attempt after it.
    pub next: Program,
    /// The edits that are left from there.
    pub left: usize,
    /// It takes away the last construct of a kind that the target has, or adds a block that the limits forbid.
    pub is_barred: bool,
    /// It throws away a block that would have to be put back.
    pub discards: bool,
    /// It leaves a body empty where the task refuses those, or puts a leaf where it needs a test around it.
    pub is_half_done: bool,
}

/// An attempt, and where it is to go.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub toolbox: &'a Toolbox,
    pub attempt: &'a Program,
    pub target: &'a Program,
}

/// Each leaves fewer edits than are `needed`. The `known` edits are on the way.
pub fn offers(toolbox: &Toolbox, attempt: &Program, target: &Program, known: &[Edit], needed: usize) -> Vec<Offer> {
    let way = Way { toolbox, attempt, target };
    let mut known = known.iter().map(|edit| way.offer_leaving(Step::Edit(edit.clone()), |_| needed - 1)).peekable();
    if let Some(last) = known.next_if(|known| known.left == 0) {
        return vec![last];
    }
    let (whole, edits) = (distance(attempt, target), first_edits(attempt, target).collect_vec());
    let mut offers = way.edits(&edits, whole);
    offers.extend(way.unbarring(&offers, whole));
    offers.extend(way.runs(&edits, whole));
    offers.extend(way.measured(way.new_heads(&edits)).filter(|offer| offer.left + 2 <= whole));
    // A block that only changes its turn, by more than one place, must be spared both its removal and its addition.
    let gain = |step: &Step| match step {
        Step::Carry { span, to } if span.at.body == to.body && to.index != span.end() + 1 => 2,
        _ => 1,
    };
    offers.extend(way.measured(carries(way, &edits)).filter(|offer| offer.left + gain(&offer.step) <= whole));
    offers.extend(folds(way, &edits));
    offers.retain(|offer| offer.left < needed && is_readable(&offer.next));
    offers.extend(known);
    offers.extend(way.changing_first(&offers));
    let wrapped = offers.iter_mut().filter_map(|offer| way.wrapping(offer)).collect_vec();
    offers.extend(wrapped);
    offers
}

impl Way<'_> {
    /// Aligns as many of the steps as the work allows.
    pub fn measured(self, steps: impl IntoIterator<Item = Step>) -> impl Iterator<Item = Offer> {
        let most = MOST_PAIRS / ((self.attempt.blocks() + 1) * (self.target.blocks() + 1));
        steps.into_iter().take(most).map(move |step| self.offer_leaving(step, |next| distance(next, self.target)))
    }

    pub fn offer_leaving(self, step: Step, left: impl FnOnce(&Program) -> usize) -> Offer {
        let next = step.applied_to(self.attempt);
        let is_barred = loses_construct(self.attempt, &next, self.target) || self.lacks_room(&next);
        let is_half_done = !self.toolbox.empty_bodies && empty_bodies(&next) > empty_bodies(self.attempt);
        let discards = match &step {
            Step::Both(first @ Edit::Remove { .. }, ..) => self.discards(&first.applied_to(self.attempt)),
            // What only some places need comes back with its test.
            Step::Fold { lacks_test: true, .. } => false,
            _ => self.discards(&next),
        };
        Offer { step, left: left(&next), next, is_barred, discards, is_half_done }
    }

    fn discards(self, next: &Program) -> bool {
        let count = |program: &Program, leaf| program.statements().filter(|&own| own == leaf).count();
        let mut leaves = self.target.statements().filter(|own| own.as_construct().is_none());
        // Two turns that are each other's mirror image are replaced one at a time.
        let shrinks = next.statements().count() < self.attempt.statements().count();
        let is_worth_keeping =
            |leaf: &Statement| shrinks || leaf.callee().is_some() || leaf.as_action().is_some_and(Action::is_work);
        leaves.any(|leaf| {
            is_worth_keeping(leaf) && count(next, leaf) < count(self.attempt, leaf).min(count(self.target, leaf))
        })
    }

    pub fn lacks_room(self, next: &Program) -> bool {
        let outgrows = |count: &dyn Fn(&Program) -> usize, limit: usize| count(next) > count(self.attempt).max(limit);
        self.toolbox.max_blocks.is_some_and(|limit| outgrows(&Program::blocks, limit))
            || self.toolbox.block_limits.iter().any(|(&block, &limit)| outgrows(&|program| program.uses(block), limit))
    }

    /// Each edit alone, and with something to put in the bodies that it would leave empty.
    pub fn edits(self, edits: &[Edit], whole: usize) -> Vec<Offer> {
        let alone = edits.iter().dedup().map(|edit| self.offer_leaving(Step::Edit(edit.clone()), |_| whole - 1));
        let mut offers = alone.collect_vec();
        let filled = offers.iter().filter(|offer| offer.is_half_done).filter_map(|offer| self.filled(offer));
        offers.extend(self.measured(filled).filter(|offer| offer.left + 1 < whole).collect_vec());
        offers
    }

    fn filled(self, Offer { step, next, .. }: &Offer) -> Option<Step> {
        let edit = step.edit().filter(|edit| matches!(edit, Edit::Wrap { .. } | Edit::ChangeHead { .. }))?;
        let site = next.sites().into_iter().find(|site| site.place == edit.at())?;
        let mut leaves = [None, None];
        for (branch, body) in site.statement.as_construct()?.bodies().enumerate() {
            leaves[branch] = first_edits(next, self.target).find_map(|edit| match edit {
                Edit::Add { at, leaf } if body.is_empty() && at.body == site.first_body + branch => Some(leaf),
                _ => None,
            });
        }
        Some(Step::Filled { edit, leaves })
    }

    /// Neighbours that are all to go, and a leaf that is missing several times in a row.
    fn runs(self, edits: &[Edit], whole: usize) -> Vec<Offer> {
        let sites = self.attempt.sites();
        let is_dropped = |at: Place| edits.contains(&Edit::Remove { at }) || edits.contains(&Edit::Unwrap { at });
        let goes = |at: Place| {
            let block = sites.iter().position(|site| site.place == at).expect("a statement stands there");
            sites[block..sites[block].end].iter().all(|site| is_dropped(site.place))
        };
        let mut steps = Vec::new();
        for (body, statements) in self.attempt.bodies().enumerate() {
            let fates = (0..statements.len()).map(|index| (goes(Place { body, index }), index));
            for (length, (_, index)) in fates.dedup_by_with_count(|a, b| a.0 == b.0).filter(|(_, (goes, _))| *goes) {
                steps.push(Step::Splice { span: Span::new(body, index..index + length), leaves: Vec::new() });
            }
        }
        steps.extend(edits.iter().dedup_with_count().filter_map(|(count, edit)| match edit {
            Edit::Add { at, leaf } if leaf.callee().is_none() => {
                Some(Step::Splice { span: Span::gap(*at), leaves: vec![leaf.clone(); count] })
            }
            _ => None,
        }));
        let size = |program: &Program| program.statements().count();
        let left = |next: &Program| whole.saturating_sub(size(next).abs_diff(size(self.attempt)));
        steps.into_iter().map(|step| self.offer_leaving(step, left)).filter(|offer| offer.left + 1 < whole).collect()
    }

    /// Two changes to one construct, of which either alone would make no sense.
    fn new_heads(self, edits: &[Edit]) -> Vec<Step> {
        let changed = edits.iter().filter(|edit| matches!(edit, Edit::ChangeHead { .. })).map(Edit::at);
        let heads = self.target.each_construct().map(|own| own.head).filter(|head| head.condition().is_some()).unique();
        let steps = iproduct!(changed, heads.collect_vec()).map(|(at, head)| {
            let (change, swap) = (Edit::ChangeHead { at, head, adopts: 0 }, Edit::SwapBranches { at });
            let swaps = head.block() == Block::IfElse && edits.contains(&swap);
            if swaps { Step::Both(change, Step::Edit(swap).into(), Link::Whole) } else { Step::Edit(change) }
        });
        steps.collect()
    }
}

/// Whether a kind of construct that the first and the last program have is gone from the second.
pub fn loses_construct(attempt: &Program, next: &Program, needed: &Program) -> bool {
    let mut kinds = attempt.statements().filter(|own| own.as_construct().is_some()).filter_map(Statement::block);
    kinds.any(|kind: Block| next.uses(kind) == 0 && needed.uses(kind) > 0)
}
