//! Plays rollouts for a set of solutions, and keeps each one's best finds.

use std::rc::Rc;

use arrayvec::ArrayVec;

use super::cues::EdgeCase;
use super::episode::{Episode, Find};
use super::plan::Plan;
use super::policy::Policy;
use super::stage::{Pass, Stage};
use super::tree::Tree;
use super::walk::Question;
use crate::budget::Stop;
use crate::generate::Workshop;

/// A solution, and what its rollouts have found so far.
pub struct Prospect {
    pub plan: Rc<Plan>,
    /// Where it is one hidden grid that is wanted, in place of the task's own.
    pub edge_case: Option<EdgeCase>,
    /// Best first.
    pub finds: ArrayVec<Find, 4>,
    pub(crate) tree: Tree,
}

impl Prospect {
    pub fn new(plan: impl Into<Rc<Plan>>) -> Self {
        Self { plan: plan.into(), edge_case: None, finds: ArrayVec::new(), tree: Tree::default() }
    }

    fn note(&mut self, find: Find) {
        let rank = |find: &Find| (std::cmp::Reverse(find.flaws.count()), find.worth);
        let place = self.finds.partition_point(|other| rank(other) >= rank(&find));
        if place < self.finds.capacity() && self.finds.iter().all(|other| other.grids != find.grids) {
            self.finds.truncate(self.finds.capacity() - 1);
            self.finds.insert(place, find);
        }
    }
}

/// A rollout that is under way.
pub struct Lane {
    pub(super) episode: Box<Episode>,
    pub prospect: usize,
    /// How many rollouts the search had begun before this one.
    pub number: u64,
    /// The policy's answer.
    pub finds: bool,
}

impl Lane {
    pub fn question(&self) -> Question {
        self.episode.question.expect("a policy gets only the lanes that wait for it")
    }
}

impl Stage {
    /// Advances as many rollouts together as the policy takes at once.
    pub fn explore(
        &self,
        prospects: &mut [Prospect],
        pass: Pass,
        policy: &mut dyn Policy,
        shop: &mut Workshop,
    ) -> Result<(), Stop> {
        let (count, width, mut lanes) = (prospects.len(), policy.lanes(shop), Vec::new());
        let mut waiting = (0..count * pass.rollouts).map(|rollout| rollout % count);
        while waiting.len() + lanes.len() > 0 {
            for index in waiting.by_ref().take(width - lanes.len()) {
                let prospect = &mut prospects[index];
                let fresh = self.draw_starts(pass, &prospect.plan, prospect.edge_case, &mut shop.random);
                let starts = policy.begin(prospect, fresh, pass.tried.count() > 0 || !self.starts_are_alike());
                let episode = Box::new(Episode::new(starts, width > 1, &prospect.plan, self));
                lanes.push(Lane { episode, prospect: index, number: shop.puzzle_rollouts, finds: false });
                shop.puzzle_rollouts += 1;
            }
            for mut lane in lanes.extract_if(.., |lane| lane.episode.question.is_none()) {
                let (prospect, find) = (&mut prospects[lane.prospect], lane.episode.take_find());
                policy.end(&lane, find.as_ref(), prospect);
                find.into_iter().for_each(|find| prospect.note(find));
                shop.budget.spend(lane.episode.work)?;
            }
            // Free lanes are filled first, since a wider call costs less for each.
            if lanes.len() == width || (waiting.len() == 0 && !lanes.is_empty()) {
                policy.answer(&mut lanes, prospects, self, shop);
                lanes.iter_mut().for_each(|lane| lane.episode.answer(lane.finds, &prospects[lane.prospect].plan, self));
            }
        }
        Ok(())
    }
}
