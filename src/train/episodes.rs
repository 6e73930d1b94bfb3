//! Experience for the puzzle model: its own rollouts on good codes, and the reward that each earned.

use std::path::Path;

use anyhow::{Context, Result};
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};

use super::archive::Pool;
use super::curriculum::is_held_out;
use super::parallel::in_parallel;
use super::tensors::{self, Table};
use crate::blocks::{Cell, Direction, Domain, Layout, Pose};
use crate::budget::{Budget, Stop};
use crate::generate::certifier::{Certifier, Licence};
use crate::generate::puzzle::drafter::Drafter;
use crate::generate::puzzle::episode::{Episode, Find};
use crate::generate::puzzle::explorer::{Effort, Explorer, Listener, Prospect};
use crate::generate::puzzle::solution::Solution;
use crate::generate::puzzle::stage::Leeway;
use crate::generate::schedule::PHASES;
use crate::generate::spec::{SIDES, USUAL_SIDE};
use crate::generate::{Guide, PUZZLE_FEATURES, Random, Spec, Wishes};
use crate::models::ModelSettings;

const CODES_PER_GROUP: usize = 8;
const ROLLOUTS_PER_CODE: usize = 4;
/// A proof that lasts this long without finding a rival nearly always ends well.
const LICENCE: Licence = Licence { proof_work: 30_000, may_withdraw_blocks: false, accepts_partial: true };
const REWARD_KEPT_WHEN_REFUTED: f32 = 0.4;
/// The λ of generalised advantage estimation.
const TRACE_DECAY: f32 = 0.93;

struct Choice {
    finds: bool,
    logit: f32,
    value: f32,
}

#[derive(Default)]
struct Rollout {
    features: Vec<f32>,
    choices: Vec<Choice>,
    prospect: usize,
    find: Option<Find>,
    reward: f32,
}

#[derive(Default)]
struct Recorder {
    live: Vec<Rollout>,
    finished: Vec<Rollout>,
}

impl Listener for Recorder {
    fn chose(&mut self, lane: usize, features: &[f32], [logit, value]: [f32; 2], finds: bool) {
        self.live.resize_with(self.live.len().max(lane + 1), Rollout::default);
        self.live[lane].features.extend_from_slice(features);
        self.live[lane].choices.push(Choice { finds, logit, value });
    }

    fn finished(&mut self, lane: usize, prospect: usize, episode: &Episode) {
        if let Some(rollout) = self.live.get_mut(lane).map(std::mem::take).filter(|rollout| !rollout.choices.is_empty())
        {
            self.finished.push(Rollout { prospect, find: episode.find(), ..rollout });
        }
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
        let mut random = Random::seed_from_u64(seed << 20 | group);
        play_group(&pools[random.sample(&weights)], with_proofs, guide, &mut random).unwrap_or_default()
    })?;
    let rollouts: Vec<Rollout> = rollouts.into_iter().flatten().collect();
    let mut labels = Vec::new();
    for rollout in &rollouts {
        let mut target = rollout.reward;
        let backwards = rollout.choices.iter().rev().map(|choice| {
            let label = [f32::from(choice.finds), choice.logit, target, target - choice.value];
            target += (1.0 - TRACE_DECAY) * (choice.value - target);
            label
        });
        labels.extend(backwards.collect::<Vec<_>>().into_iter().rev().flatten());
    }
    let features = rollouts.iter().map(|rollout| &rollout.features[..]).collect::<Vec<_>>().concat();
    // A label is the choice, its logit when made, the value's target and the advantage.
    tensors::write(
        path,
        &[Table::Floats("features", &features, PUZZLE_FEATURES), Table::Floats("labels", &labels, 4)],
    )?;
    Ok(rollouts.iter().map(|rollout| rollout.reward).sum::<f32>() / rollouts.len() as f32)
}

fn play_group(pool: &Pool, with_proofs: bool, guide: &mut dyn Guide, random: &mut Random) -> Option<Vec<Rollout>> {
    let spec = pool.lesson.spec(draw_wishes(pool, random))?;
    // A fixed sketch can be any code, so some groups draw from the whole pool.
    let temperature = if random.random_bool(0.25) { 20.0 } else { 2.5 };
    let weights = WeightedIndex::new(pool.weights(temperature)).ok()?;
    let mut draw = || {
        let program = Some(&pool.records[random.sample(&weights)].program).filter(|program| !is_held_out(program))?;
        Solution::new(if random.random() { program.mirrored() } else { program.clone() }, &spec)
    };
    let mut prospects: Vec<Prospect> = (0..CODES_PER_GROUP).filter_map(|_| draw()).map(Prospect::new).collect();
    let (mut explorer, mut recorder) = (Explorer::new(&spec, PHASES[0]), Recorder::default());
    let (mut drafter, mut certifier) = (Drafter::default(), Certifier::default());
    let strides = prospects.iter().flat_map(|prospect| prospect.solution.flaws.iter());
    let leeway =
        Leeway { tolerated: spec.forced_flaws().iter().chain(strides).collect(), ..explorer.stage.draw_leeway(random) };
    let effort = Effort { rollouts: ROLLOUTS_PER_CODE, exact: false, leeway };
    let budget = &mut Budget::unlimited();
    explorer.explore_guided(&mut prospects, effort, guide, &mut recorder, random, budget).ok()?;
    for rollout in &mut recorder.finished {
        let Some(find) = &rollout.find else { continue };
        let solution = &prospects[rollout.prospect].solution;
        let mut reward = |spec: &Spec| -> Result<f32, Stop> {
            let Ok(draft) = drafter.draft(find, solution, spec, &explorer.stage, random, budget)? else {
                return Ok(0.0);
            };
            // A valid task has coverage 1, so its quality is all that varies in its score.
            if spec.allow_shortcuts {
                return Ok(draft.assessment.quality as f32);
            }
            let holds = !with_proofs
                || certifier.certify(draft, Some(explorer.stage.carving()), LICENCE, random, budget)?.is_ok();
            Ok(find.worth.max(0.0) * if holds { 1.0 } else { REWARD_KEPT_WHEN_REFUTED })
        };
        rollout.reward = reward(&spec).ok()?;
    }
    Some(recorder.finished)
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
