//! Experience for the puzzle model: its own rollouts on good codes, and the reward that each earned.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::archive::Pool;
use super::curriculum::is_held_out;
use super::parallel::in_parallel;
use super::tensors::{self, Table};
use crate::blocks::{Cell, Direction, Domain, Layout, Pose};
use crate::budget::Budget;
use crate::generate::propose::JobPicker;
use crate::generate::repair::{Certifier, ProofTerms, draft};
use crate::generate::rollout::{Find, Lane, Network, Pass, Plan, Policy, Prospect, Stage};
use crate::generate::spec::{SIDES, USUAL_SIDE};
use crate::generate::{PUZZLE_FEATURES, Phase, Random, Ranking, Wishes, Workshop};
use crate::models::ModelSettings;

const CODES_PER_GROUP: usize = 8;
const ROLLOUTS_PER_CODE: usize = 4;
/// A proof that lasts this long without finding a rival nearly always ends well.
const TERMS: ProofTerms = ProofTerms { work: 30_000, may_withdraw_blocks: false, accepts_partial: true };
/// Of the groups for a request that has jobs, the share that plays those.
const SHARE_OF_JOBS: f64 = 0.5;
const REWARD_KEPT_WHEN_REFUTED: f32 = 0.4;
/// The λ of generalised advantage estimation.
const TRACE_DECAY: f32 = 0.93;

struct Answer {
    finds: bool,
    logit: f32,
    /// The part of the logit that is the job's own odds.
    prior: f32,
    value: f32,
}

#[derive(Default)]
struct Rollout {
    features: Vec<f32>,
    answers: Vec<Answer>,
    prospect: usize,
    find: Option<Find>,
    reward: f32,
}

/// The network as a policy, with a record of all that it sees and says.
#[derive(Default)]
struct Recorder {
    network: Network,
    /// By their numbers.
    rollouts: BTreeMap<u64, Rollout>,
}

impl Policy for Recorder {
    fn lanes(&self, shop: &Workshop) -> usize {
        self.network.lanes(shop)
    }

    fn answer(&mut self, lanes: &mut [Lane], prospects: &mut [Prospect], stage: &Stage, shop: &mut Workshop) {
        self.network.answer(lanes, prospects, stage, shop);
        let seen = self.network.features.chunks_exact(PUZZLE_FEATURES);
        for (lane, features, &[logit, value]) in itertools::izip!(&*lanes, seen, &self.network.verdicts) {
            let rollout = self.rollouts.entry(lane.number).or_default();
            rollout.features.extend_from_slice(features);
            rollout.answers.push(Answer { finds: lane.finds, logit, prior: lane.question().prior_logit(), value });
        }
    }

    fn end(&mut self, lane: &Lane, find: Option<&Find>, _: &mut Prospect) {
        self.rollouts.entry(lane.number).and_modify(|own| (own.prospect, own.find) = (lane.prospect, find.cloned()));
    }
}

/// Plays about `count` rollouts, and writes their choices. `with_proofs` lowers the reward of a task that is refuted.
/// Gives the mean reward.
pub fn write_experience(
    pools: &[Pool],
    count: usize,
    with_proofs: bool,
    seed: u64,
    settings: &ModelSettings,
    path: &Path,
) -> Result<f32> {
    let has_choices = |pool: &Pool| pool.records.first().is_some_and(|record| record.program.has_conditions());
    let weights = pools.iter().map(|pool| if has_choices(pool) { pool.lesson.weight } else { 0.0 });
    let weights = WeightedIndex::new(weights).context("the archive has no code with a test; collect codes first")?;
    let groups = (0..count.div_ceil(CODES_PER_GROUP * ROLLOUTS_PER_CODE) as u64).collect();
    let rollouts = in_parallel(groups, settings, |group, guide| {
        let budget = &mut Budget::unlimited();
        let shop = &mut Workshop::new(seed << 20 | group, guide, budget);
        play_group(&pools[shop.random.sample(&weights)], with_proofs, shop).unwrap_or_default()
    })?;
    let rollouts: Vec<Rollout> = rollouts.into_iter().flatten().collect();
    let mut labels = Vec::new();
    for rollout in &rollouts {
        let mut target = rollout.reward;
        let backwards = rollout.answers.iter().rev().map(|choice| {
            let label = [f32::from(choice.finds), choice.logit, target, target - choice.value, choice.prior];
            target += (1.0 - TRACE_DECAY) * (choice.value - target);
            label
        });
        labels.extend(backwards.collect::<Vec<_>>().into_iter().rev().flatten());
    }
    let features = rollouts.iter().map(|rollout| &rollout.features[..]).collect::<Vec<_>>().concat();
    // A label is the choice, its logit when made, the value's target, the advantage, and the job's part of the logit.
    tensors::write(
        path,
        &[Table::Floats("features", &features, PUZZLE_FEATURES), Table::Floats("labels", &labels, 5)],
    )?;
    Ok(rollouts.iter().map(|rollout| rollout.reward).sum::<f32>() / rollouts.len() as f32)
}

fn play_group(pool: &Pool, with_proofs: bool, shop: &mut Workshop) -> Option<Vec<Rollout>> {
    let random = &mut shop.random;
    let spec = pool.lesson.spec(draw_wishes(pool, random))?;
    // A fixed sketch can be any code, so some groups draw from the whole pool.
    let temperature = if random.random_bool(0.25) { 20.0 } else { 2.5 };
    let weights = WeightedIndex::new(pool.weights(temperature)).ok()?;
    let mut draw = || {
        let program = Some(&pool.records[random.sample(&weights)].program).filter(|program| !is_held_out(program))?;
        Plan::new(if random.random() { program.mirrored() } else { program.clone() }, &spec)
    };
    let mut plans: Vec<Plan> = (0..CODES_PER_GROUP).filter_map(|_| draw()).collect();
    let phase = if !spec.jobs.is_empty() && random.random_bool(SHARE_OF_JOBS) { Phase::JOBS } else { Phase::FIRST };
    if phase.is_for_jobs {
        let mut jobs = JobPicker::new(&spec);
        plans = (0..CODES_PER_GROUP).filter_map(|_| jobs.propose(shop).ok()?).collect();
    }
    let tolerated = spec.unavoidable_flaws().iter().chain(plans.iter().flat_map(|plan| plan.flaws.iter())).collect();
    let mut prospects: Vec<Prospect> = plans.into_iter().map(Prospect::new).collect();
    let (stage, mut certifier) = (Stage::new(&spec, phase), Certifier::default());
    let mut recorder = Recorder::default();
    let pass = Pass { tolerated, ..stage.draw_pass(ROLLOUTS_PER_CODE, &mut shop.random) };
    stage.explore(&mut prospects, pass, &mut recorder, shop).ok()?;
    for rollout in recorder.rollouts.values_mut() {
        let (plan, Some(find)) = (&prospects[rollout.prospect].plan, rollout.find.take()) else { continue };
        let worth = find.worth;
        let Ok(draft) = draft(find, plan, &spec, &stage, shop).ok()? else {
            continue;
        };
        // A valid task has coverage 1, so its quality is all that varies in its score.
        rollout.reward = match spec.ranking {
            Ranking::Score => draft.assessment.quality as f32,
            Ranking::Teaching => {
                let holds = !with_proofs || certifier.certify(draft, plan, &stage, TERMS, shop).ok()?.is_ok();
                worth.max(0.0) * if holds { 1.0 } else { REWARD_KEPT_WHEN_REFUTED }
            }
        };
    }
    Some(recorder.rollouts.into_values().collect())
}

/// Mostly the lesson as it is, and sometimes with the other things that a request may ask.
fn draw_wishes(pool: &Pool, random: &mut Random) -> Wishes {
    let mut wishes = pool.lesson.wishes();
    let (rows, cols) = (wishes.rows.unwrap_or(USUAL_SIDE), wishes.cols.unwrap_or(USUAL_SIDE));
    let mut near =
        |side: usize| Some((side + random.random_range(0..8)).saturating_sub(3).clamp(*SIDES.start(), *SIDES.end()));
    let nearby = (near(rows), near(cols));
    match random.random_range(0..20) {
        0..3 => (wishes.rows, wishes.cols) = nearby,
        3 | 4 => wishes.layout = Some(draw_layout(pool.lesson.domain, rows, cols, random)),
        5 => wishes.max_moves = Some(random.random_range(6..=3 * cols)),
        6 => wishes.min_moves = Some(random.random_range(1..=(4 * cols).min(rows * cols / 3))),
        _ => {}
    }
    wishes
}

fn draw_layout(domain: Domain, rows: usize, cols: usize, random: &mut Random) -> Layout {
    let mut layout = Layout::open(rows, cols);
    let density = random.random_range(0.0..0.12);
    for cell in layout.board.cells().filter(|_| random.random_bool(density)) {
        layout.board.set_wall(cell);
    }
    let [avatar, goal] = [(); 2].map(|()| Cell::new(random.random_range(0..rows), random.random_range(0..cols)));
    if random.random() {
        layout.avatar = Some(Pose { cell: avatar, facing: Direction::ALL[random.random_range(0..4)] });
        layout.board.set_free(avatar);
    }
    if domain == Domain::Maze && goal != avatar && random.random() {
        layout.goal = Some(goal);
        layout.board.set_free(goal);
    }
    layout
}
