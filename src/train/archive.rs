//! The data set: for each lesson, the codes that have given good tasks, and how well they did.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::curriculum::{Lesson, lessons};
use crate::blocks::{Condition, Domain, Program};
use crate::generate::{Ranking, Spec};

/// A code is drawn `e` times as often as one whose tasks have this much less merit. Lower gives less variety.
const MERIT_SCALE: f64 = 0.03;
/// The paper's mode goes by the score, so a solution's size and habits count for this much less.
const WEIGHT_OF_COST_IN_PAPERS_MODE: f64 = 0.1;
/// A trial that takes this much work (about 3 ms) halves a code's worth.
const TOLERABLE_WORK: f64 = 300_000.0;
const KEPT_PER_SIZE: usize = 160;
/// A sketch may fix any conditions, so each choice of them keeps its best few codes too.
pub const KEPT_PER_CONDITIONS: usize = 4;

/// Sums over the trials of one code.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Tally {
    pub trials: f64,
    /// 1 for a proved task, and a little for a valid one.
    pub successes: f64,
    /// Of its routes, weighted by success.
    pub worth: f64,
    pub work: f64,
}

impl Tally {
    pub fn add(&mut self, other: Self, share: f64) {
        self.trials += share * other.trials;
        self.successes += share * other.successes;
        self.worth += share * other.worth;
        self.work += share * other.work;
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub program: Program,
    pub blocks: usize,
    pub tally: Tally,
    pub conditions: Vec<Condition>,
    /// What its size and habits cost it, and the part of that which is its habits.
    pub cost: f64,
    cost_of_habits: f64,
}

impl Record {
    pub fn new(program: Program, tally: Tally, spec: &Spec) -> Self {
        let (blocks, weight) =
            (program.blocks(), if spec.ranking == Ranking::Score { WEIGHT_OF_COST_IN_PAPERS_MODE } else { 1.0 });
        let cost = weight * spec.taste.cost(&program);
        let cost_of_habits = cost - weight * spec.taste.size_cost(blocks);
        Self { blocks, conditions: conditions_of(&program), cost, cost_of_habits, program, tally }
    }

    /// The part of [`Record::log_worth`] that variety may be bought with: route and size, but no bad habit.
    pub fn log_polish(&self) -> f64 {
        (self.mean_merit() + self.cost_of_habits) / MERIT_SCALE
    }

    pub fn mean_merit(&self) -> f64 {
        self.tally.worth / self.tally.successes - self.cost
    }

    /// Whether it gives a proved task often enough to be worth drawing.
    pub fn is_dependable(&self) -> bool {
        self.tally.successes > 0.3 * self.tally.trials
    }

    /// The logarithm of how often the code model should draw this code.
    pub fn log_worth(&self) -> f64 {
        self.log_worth_with(0.0)
    }

    /// The same, had it been tried with success this many more times.
    pub fn log_worth_with(&self, lucky_trials: f64) -> f64 {
        let Tally { trials, successes, work, .. } = self.tally;
        let reliability = (successes + lucky_trials) / (trials + lucky_trials + 1.0);
        self.mean_merit() / MERIT_SCALE + 2.0 * reliability.ln() - (work / trials / TOLERABLE_WORK).ln_1p()
    }
}

pub fn conditions_of(program: &Program) -> Vec<Condition> {
    program.conditions().collect()
}

#[derive(Clone, Debug)]
pub struct Pool {
    pub lesson: Lesson,
    pub records: Vec<Record>,
}

impl Pool {
    /// Sorts by worth, and keeps the best codes of each size, so that requests with any bounds are served.
    pub fn prune(&mut self) {
        self.records.retain(|record| record.tally.successes > 0.0);
        self.records.sort_by_cached_key(|record| (-1000.0 * record.log_worth()) as i64);
        let (mut of_size, mut of_conditions) = (FxHashMap::default(), FxHashMap::default());
        let most = (KEPT_PER_SIZE as f64 * self.lesson.weight.clamp(0.2, 1.0)) as usize;
        self.records.retain(|record| {
            let count = |count: &mut usize| *count += 1;
            let rank_in_size = *of_size.entry(record.blocks).and_modify(count).or_default();
            let rank = *of_conditions.entry(record.conditions.clone()).and_modify(count).or_default();
            rank_in_size < most || rank < KEPT_PER_CONDITIONS
        });
    }

    /// Weights for drawing the records, flattened by a temperature above 1.
    pub fn weights(&self, temperature: f64) -> impl Iterator<Item = f64> {
        let best = self.records.first().map_or(0.0, |record| record.log_worth());
        self.records.iter().map(move |record| ((record.log_worth() - best) / temperature).exp())
    }
}

#[derive(Deserialize, Serialize)]
struct Line {
    code: String,
    setting: usize,
    tally: Tally,
}

/// One pool for each lesson of the domain. They are empty if the file does not exist yet.
pub fn read(path: &Path, domain: Domain) -> Result<Vec<Pool>> {
    let mut pools: Vec<Pool> = lessons(domain).into_iter().map(|lesson| Pool { lesson, records: Vec::new() }).collect();
    if !path.exists() {
        return Ok(pools);
    }
    let key = |pool: &Pool| (pool.lesson.structure.clone(), pool.lesson.setting);
    let places: FxHashMap<_, usize> = pools.iter().map(key).zip(0..).collect();
    let specs: Vec<Option<Spec>> = pools.iter().map(|pool| pool.lesson.spec(pool.lesson.wishes())).collect();
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    for line in serde_json::Deserializer::from_str(&text).into_iter::<Line>() {
        let line = line.with_context(|| format!("{} is not an archive of codes", path.display()))?;
        let program = Program::parse(&line.code, domain)?;
        if let Some(&place) = places.get(&(program.structure(), line.setting))
            && let Some(spec) = &specs[place]
        {
            pools[place].records.push(Record::new(program, line.tally, spec));
        }
    }
    Ok(pools)
}

pub fn write(path: &Path, pools: &[Pool]) -> Result<()> {
    let mut text = Vec::new();
    for Pool { lesson, records } in pools {
        for record in records {
            let line = Line { code: record.program.one_line(), setting: lesson.setting, tally: record.tally };
            serde_json::to_writer(&mut text, &line)?;
            writeln!(text)?;
        }
    }
    // An interrupted run must not lose the earlier rounds.
    let partial = path.with_extension("partial");
    std::fs::write(&partial, text)
        .and_then(|()| std::fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
