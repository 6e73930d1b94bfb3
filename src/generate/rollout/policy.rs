//! Who decides what the tests of a rollout find: the puzzle network, dice, or a tree search.

use rand::RngExt;

use super::episode::Find;
use super::prospect::{Lane, Prospect};
use super::stage::{Stage, Starts};
use super::tree::TreeSearch;
use crate::generate::{Random, Workshop};

/// Rollouts that advance together on a CPU. The cost of a row stops falling at about this many.
const LANES: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// NeurTaskSyn: both models guide the search.
    #[default]
    Neural,
    /// BaseTaskSyn.
    Random,
    /// Random codes, and a tree search over each one's puzzles.
    Mcts,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Neural, Self::Random, Self::Mcts];

    pub fn name(self) -> &'static str {
        ["neural", "random", "mcts"][self as usize]
    }

    pub fn policy(self) -> Box<dyn Policy> {
        match self {
            Self::Neural => Box::new(Network::default()),
            Self::Random => Box::new(Dice),
            Self::Mcts => Box::new(TreeSearch::default()),
        }
    }
}

pub trait Policy {
    /// How many rollouts it decides for at once. With more than one, it gets to see where each answer leads.
    fn lanes(&self, _: &Workshop) -> usize {
        1
    }

    /// Where a rollout starts, given a fresh draw. `starts_vary` says whether another draw could lead elsewhere.
    fn begin(&mut self, _prospect: &mut Prospect, fresh: Starts, _starts_vary: bool) -> Starts {
        fresh
    }

    /// Sets `finds` on each lane, as the answer to the question that it waits on.
    fn answer(&mut self, lanes: &mut [Lane], prospects: &mut [Prospect], stage: &Stage, shop: &mut Workshop);

    /// Hears that a lane's rollout is over.
    fn end(&mut self, _lane: &Lane, _find: Option<&Find>, _prospect: &mut Prospect) {}
}

pub struct Dice;

impl Dice {
    pub(super) fn toss(lane: &Lane, prospect: &Prospect, random: &mut Random) -> bool {
        let question = lane.question();
        // With no job to go by: a test that holds keeps a loop going, which scores better.
        let holds = if lane.episode.walk.cursor.is_at_loop(&prospect.plan.script) { 0.85 } else { 0.5 };
        random.random::<f32>() < question.odds.unwrap_or(if question.condition.negated { 1.0 - holds } else { holds })
    }
}

impl Policy for Dice {
    fn answer(&mut self, lanes: &mut [Lane], prospects: &mut [Prospect], _: &Stage, shop: &mut Workshop) {
        lanes.iter_mut().for_each(|lane| lane.finds = Self::toss(lane, &prospects[lane.prospect], &mut shop.random));
    }
}

/// One call of the puzzle model answers all lanes. In a job it shifts the job's own odds, so a new scene needs no training.
#[derive(Default)]
pub struct Network {
    /// For each lane of the latest answer, the model's input.
    pub features: Vec<f32>,
    /// And the logit that its answer was drawn from, with the reward that the model expects.
    pub verdicts: Vec<[f32; 2]>,
}

impl Policy for Network {
    fn lanes(&self, shop: &Workshop) -> usize {
        LANES * shop.guide.batch_factor()
    }

    fn answer(&mut self, lanes: &mut [Lane], prospects: &mut [Prospect], stage: &Stage, shop: &mut Workshop) {
        self.features.clear();
        lanes.iter().for_each(|lane| lane.episode.encode(&prospects[lane.prospect].plan, stage, &mut self.features));
        self.verdicts.clear();
        self.verdicts.extend(shop.guide.judge(stage.aim, &self.features));
        for (lane, [logit, _]) in lanes.iter_mut().zip(&mut self.verdicts) {
            *logit = *logit * stage.ranking.decisiveness() + lane.question().prior_logit();
            lane.finds = shop.random.random::<f32>() * (1.0 + (-*logit).exp()) < 1.0;
        }
        lanes[0].episode.work += 500 + 100 * lanes.len() as u64;
    }
}
