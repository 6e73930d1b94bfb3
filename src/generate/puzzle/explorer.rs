//! Plays rollouts for a set of solutions, in the manner of each engine, and keeps each one's best finds.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::episode::{Episode, Find, Status};
use super::features::PUZZLE_FEATURES;
use super::mcts::Tree;
use super::solution::Solution;
use super::stage::{Leeway, Stage};
use crate::budget::{Budget, Stop};
use crate::generate::Random;
use crate::generate::guide::Guide;
use crate::generate::schedule::Phase;
use crate::generate::spec::{Engine, Spec};

/// Rollouts that advance together on a CPU. The cost of a row stops falling at about this many.
const LANES: usize = 32;

/// Short routes are few, so the model's odds are softened, or else every seed would get its same favourites.
const DECISIVENESS: f32 = 0.75;

/// A solution, and what its rollouts have found so far.
pub struct Prospect {
    pub solution: Solution,
    /// Best first.
    pub finds: ArrayVec<Find, 4>,
    /// More rollouts would only repeat earlier ones.
    pub exhausted: bool,
    tree: Tree,
}

impl Prospect {
    pub fn new(solution: Solution) -> Self {
        Self { solution, finds: ArrayVec::new(), exhausted: false, tree: Tree::default() }
    }

    fn note(&mut self, episode: &Episode, starts_vary: bool) {
        self.exhausted |= !starts_vary && !episode.script().has_choices();
        let Some(find) = episode.find() else { return };
        let rank = |find: &Find| (std::cmp::Reverse(find.flaws.count()), find.worth);
        let place = self.finds.partition_point(|other| rank(other) >= rank(&find));
        let repeats = |other: &Find| !starts_vary && other.script.same_choices(&find.script);
        if place < self.finds.capacity() && !self.finds.iter().any(repeats) {
            self.finds.truncate(self.finds.capacity() - 1);
            self.finds.insert(place, find);
        }
    }
}

/// Hears what guided rollouts do. The trainer listens here.
pub trait Listener {
    fn chose(&mut self, _lane: usize, _features: &[f32], _verdict: [f32; 2], _finds: bool) {}
    fn finished(&mut self, _lane: usize, _prospect: usize, _episode: &Episode) {}
}

impl Listener for () {}

/// Rollouts to play: this many for each prospect.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub rollouts: usize,
    /// Whether to play them all, even for a prospect that is exhausted.
    pub exact: bool,
    pub leeway: Leeway,
}

pub struct Explorer {
    pub stage: Stage,
    /// Rollouts begun so far.
    pub played: u64,
    engine: Engine,
    lanes: Vec<Episode>,
    features: Vec<f32>,
}

impl Explorer {
    pub fn new(spec: &Spec, phase: Phase) -> Self {
        Self { stage: Stage::new(spec, phase), played: 0, engine: spec.engine, lanes: Vec::new(), features: Vec::new() }
    }

    pub fn move_to(&mut self, spec: &Spec, phase: Phase) {
        *self = Self { played: self.played, ..Self::new(spec, phase) };
    }

    pub fn explore(
        &mut self,
        prospects: &mut [Prospect],
        effort: Effort,
        guide: &mut dyn Guide,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.engine == Engine::Neural {
            return self.explore_guided(prospects, effort, guide, &mut (), random, budget);
        }
        prospects.iter_mut().try_for_each(|prospect| self.explore_unguided(prospect, effort, random, budget))
    }

    pub fn explore_unguided(
        &mut self,
        prospect: &mut Prospect,
        effort: Effort,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let starts_vary = self.starts_vary(effort);
        self.add_lanes(1, random);
        let (stage, episode) = (&self.stage, &mut self.lanes[0]);
        for _ in 0..effort.rollouts {
            if prospect.exhausted && !effort.exact {
                break;
            }
            let solution = &prospect.solution;
            let starts = stage.draw_starts(effort.leeway, solution.has_open_loop, random);
            if self.engine == Engine::Mcts {
                prospect.tree.play(starts, starts_vary, episode, solution, stage, random);
                prospect.exhausted |= !starts_vary && prospect.tree.is_exhausted();
            } else {
                episode.restart(starts, solution, stage);
                episode.finish_at_random(solution, stage, random);
            }
            self.played += 1;
            prospect.note(episode, starts_vary);
            budget.spend(episode.take_work())?;
        }
        Ok(())
    }

    /// Advances many rollouts together, with one call of the puzzle model for each choice that they all face.
    pub fn explore_guided(
        &mut self,
        prospects: &mut [Prospect],
        effort: Effort,
        guide: &mut dyn Guide,
        listener: &mut impl Listener,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let starts_vary = self.starts_vary(effort);
        let count = prospects.len();
        let mut waiting = (0..count * effort.rollouts).map(|rollout| rollout % count);
        let width = LANES * guide.batch_factor();
        // The prospect of each live lane. Lanes keep their places, so that a listener can follow them.
        let mut owners: Vec<Option<usize>> = Vec::with_capacity(width);
        loop {
            self.features.clear();
            for lane in 0..width {
                if lane == owners.len() {
                    if waiting.len() == 0 {
                        break;
                    }
                    self.add_lanes(lane + 1, random);
                    self.lanes[lane].watch();
                    owners.push(None);
                }
                let (stage, episode) = (&self.stage, &mut self.lanes[lane]);
                while owners[lane].is_none() || !matches!(episode.status(), Status::Choosing { .. }) {
                    if let Some(owner) = owners[lane].take() {
                        prospects[owner].note(episode, starts_vary);
                        listener.finished(lane, owner, episode);
                        budget.spend(episode.take_work())?;
                    }
                    let Some(owner) = waiting.find(|&owner| effort.exact || !prospects[owner].exhausted) else { break };
                    let solution = &prospects[owner].solution;
                    episode.restart(stage.draw_starts(effort.leeway, solution.has_open_loop, random), solution, stage);
                    owners[lane] = Some(owner);
                    self.played += 1;
                }
                if let Some(owner) = owners[lane] {
                    episode.encode(&prospects[owner].solution, stage, &mut self.features);
                }
            }
            if self.features.is_empty() {
                return Ok(());
            }
            let verdicts = guide.judge(self.stage.aim, &self.features);
            budget.spend(500 + 100 * verdicts.len() as u64)?;
            let live = owners.iter().enumerate().filter_map(|(lane, owner)| Some((lane, (*owner)?)));
            for (((lane, owner), &verdict), features) in
                live.zip(verdicts).zip(self.features.chunks_exact(PUZZLE_FEATURES))
            {
                let verdict = [verdict[0] * if self.stage.teaches { DECISIVENESS } else { 1.0 }, verdict[1]];
                let finds = random.random::<f32>() * (1.0 + (-verdict[0]).exp()) < 1.0;
                listener.chose(lane, features, verdict, finds);
                self.lanes[lane].choose(finds, &prospects[owner].solution, &self.stage);
            }
        }
    }

    fn starts_vary(&self, effort: Effort) -> bool {
        effort.leeway.tried.count() > 0 || !self.stage.starts_are_alike()
    }

    fn add_lanes(&mut self, count: usize, random: &mut Random) {
        while self.lanes.len() < count {
            let fresh = || Episode::new(&self.stage, random);
            self.lanes.push(self.lanes.first().cloned().unwrap_or_else(fresh));
        }
    }
}
