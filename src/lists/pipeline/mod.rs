//! Searches pipelines: an input, up to three small higher-order stages, and perhaps a closing reduction.
//!
//! They weigh up to 30, far beyond the enumerator. Lists are extended in order of how likely their pipeline is,
//! and the last stage before a list output is looked up instead of searched.

mod last_stage;
mod stage;

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::last_stage::LastStage;
use self::stage::{Bench, Catalogue};
use super::interpret::run;
use super::op::{Op, Type};
use super::program::Expr;
use super::task::Example;
use crate::budget::{Budget, Stop};

const MAX_BYTES: usize = 24 << 20;
/// A way to order a list between two stages.
struct Order {
    ops: &'static [Op],
    chance: f32,
}

/// Likeliest first.
const ORDERS: [Order; 4] = [
    Order { ops: &[], chance: 0.55 },
    Order { ops: &[Op::Reverse], chance: 0.2 },
    Order { ops: &[Op::Sort], chance: 0.2 },
    Order { ops: &[Op::Sort, Op::Reverse], chance: 0.05 },
];
/// The least chance that the first round tries, and by how much each further round lowers it.
const FIRST_THRESHOLD: f32 = 0.01;
const THRESHOLD_STEP: f32 = 1.6;
/// A pipeline mostly starts from the first list, and zips the others in.
const FROM_LATER_LIST: f32 = 0.3;
/// A state, with its bounds and its place in the index.
const STATE_BYTES: usize = 120;
const REDUCTIONS: [Op; 5] = [Op::Sum, Op::Maximum, Op::Minimum, Op::Last, Op::Head];

/// A list that some pipeline makes, in every example.
struct State {
    origin: Origin,
    order: usize,
    /// How many more stages may be run forwards from it.
    stages_left: u8,
    chance: f32,
    /// Its lists are in `items`, between the `bounds` from this one on.
    first_bound: usize,
    /// The next stage to try on it, and the next whose result to store.
    tried: usize,
    stored: usize,
}

#[derive(Clone, Copy)]
enum Origin {
    /// One of the `given` programs.
    Given(usize),
    Stage {
        state: usize,
        stage: usize,
    },
}

pub struct Pipelines {
    catalogue: Catalogue,
    /// The first is the example that candidates are tried on.
    benches: Vec<Bench>,
    /// `None` if the output is an integer.
    last_stage: Option<LastStage>,
    given: Vec<Expr>,
    states: Vec<State>,
    items: Vec<i64>,
    bounds: Vec<u32>,
    by_hash: FxHashMap<u64, usize>,
    /// This round takes every step at least this likely, starting at `next_state`.
    threshold: f32,
    next_state: usize,
    buffers: [Vec<i64>; 3],
    candidates: Vec<usize>,
}

impl Pipelines {
    /// `None` if the task has no list to start from, or has a boolean output.
    pub fn new(examples: &[Example], constants: &[i64]) -> Option<Self> {
        let lists: Vec<u8> =
            (0..).zip(&examples[0].inputs).filter(|(_, input)| input.kind() == Type::List).map(|(at, _)| at).collect();
        let output = examples[0].output.kind();
        if lists.is_empty() || output == Type::Bool {
            return None;
        }
        let mut examples = examples.to_vec();
        examples.sort_by_cached_key(|example| (std::cmp::Reverse(selectivity(example)), example.size()));
        let (catalogue, benches) = Catalogue::new(&examples, constants);
        let mut search = Self {
            last_stage: (output == Type::List).then(|| LastStage::new(&catalogue.stages, &benches[0])),
            catalogue,
            benches,
            given: Vec::new(),
            states: Vec::new(),
            items: Vec::new(),
            bounds: vec![0],
            by_hash: FxHashMap::default(),
            threshold: FIRST_THRESHOLD,
            next_state: 0,
            buffers: Default::default(),
            candidates: Vec::new(),
        };
        for (rank, input) in lists.into_iter().enumerate() {
            search.adopt(Expr::Input(input), if rank == 0 { 1.0 } else { FROM_LATER_LIST });
        }
        Some(search)
    }

    /// Makes a list program the start of further pipelines, or likelier if it is one already.
    pub fn adopt(&mut self, program: Expr, chance: f32) {
        let stages = program.nodes().filter_map(Expr::op).filter(|op| op.binds() > 0).count();
        let stages_left = if self.last_stage.is_some() { 2u8 } else { 3 }.saturating_sub(stages as u8).max(1);
        let list = |bench: &Bench| run(&program, &bench.example.inputs).ok().map(|list| list.items().to_vec());
        if let Some(lists) = self.benches.iter().map(list).collect() {
            let states = self.states.len();
            self.store(Origin::Given(self.given.len()), stages_left, chance, lists);
            self.given.extend((self.states.len() > states).then_some(program));
        }
    }

    /// Goes on to the next program that fits, or to the end of all pipelines.
    pub fn next_fit(&mut self, budget: &mut Budget) -> Result<Option<Expr>, Stop> {
        loop {
            while self.next_state < self.states.len() {
                if let Some(program) = self.extend(self.next_state, budget)? {
                    return Ok(Some(program));
                }
                self.next_state += 1;
            }
            if self.threshold < f32::MIN_POSITIVE
                || self.states.iter().all(|state| state.tried == self.catalogue.stages.len())
            {
                return Ok(None);
            }
            (self.threshold, self.next_state) = (self.threshold / THRESHOLD_STEP, 0);
        }
    }

    fn extend(&mut self, state: usize, budget: &mut Budget) -> Result<Option<Expr>, Stop> {
        let State { chance, stages_left, .. } = self.states[state];
        let due = |search: &Self, stage: usize, then: f32| {
            search.catalogue.stages.get(stage).is_some_and(|stage| chance * stage.chance * then >= search.threshold)
        };
        budget.spend(1)?;
        // A result is worth storing only once its likeliest extension is due.
        while stages_left > 1
            && due(self, self.states[state].stored, ORDERS[0].chance * self.catalogue.stages[0].chance)
        {
            budget.spend(20 + 3 * self.benches.iter().map(|bench| bench.example.size() as u64).sum::<u64>())?;
            let stage = self.states[state].stored;
            self.states[state].stored += 1;
            let lists = (0..self.benches.len())
                .map(|example| self.run(state, stage, example).map(|()| self.buffers[0].clone()));
            if let Some(lists) = lists.collect() {
                let chance = chance * self.catalogue.stages[stage].chance;
                self.store(Origin::Stage { state, stage }, stages_left - 1, chance, lists);
            }
        }
        while due(self, self.states[state].tried, 1.0) {
            let extra = self.last_stage.as_mut().map_or(0, |last| 2 + std::mem::take(&mut last.work));
            budget.spend(2 + self.list(state, 0).len() as u64 / 2 + extra)?;
            let stage = self.states[state].tried;
            self.states[state].tried += 1;
            if self.run(state, stage, 0).is_some() {
                let found =
                    if self.last_stage.is_some() { self.finish(state, stage) } else { self.reduce(state, stage) };
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    fn list(&self, state: usize, example: usize) -> std::ops::Range<usize> {
        let bound = self.states[state].first_bound + example;
        self.bounds[bound] as usize..self.bounds[bound + 1] as usize
    }

    /// Runs a stage into the first buffer.
    #[inline]
    fn run(&mut self, state: usize, stage: usize, example: usize) -> Option<()> {
        let items = &self.items[self.list(state, example)];
        self.buffers[0].clear();
        self.benches[example].run(&self.catalogue.stages[stage], items, &mut self.buffers[0])
    }

    fn store(&mut self, origin: Origin, stages_left: u8, chance: f32, lists: Vec<Vec<i64>>) {
        // No stage makes a list longer.
        let too_short = |(list, bench): (&Vec<i64>, &Bench)| list.len() < bench.example.output.items().len();
        if (self.last_stage.is_some() && lists.iter().zip(&self.benches).any(too_short))
            || self.items.len() * size_of::<i64>() + self.states.len() * STATE_BYTES > MAX_BYTES
        {
            return;
        }
        for (order, Order { ops, chance: share }) in ORDERS.into_iter().enumerate() {
            let mut lists = lists.clone();
            lists.iter_mut().for_each(|list| reorder(ops, list));
            let index = *self.by_hash.entry(FxBuildHasher.hash_one(&lists)).or_insert(self.states.len());
            if let Some(known) = self.states.get_mut(index).filter(|known| known.stages_left >= stages_left) {
                known.chance += chance * share;
                continue;
            }
            let first_bound = self.bounds.len() - 1;
            self.states.push(State {
                origin,
                order,
                stages_left,
                chance: chance * share,
                first_bound,
                tried: 0,
                stored: 0,
            });
            for list in lists {
                self.items.extend(list);
                self.bounds.push(self.items.len() as u32);
            }
        }
    }

    /// Looks for an order and a last stage that take the first buffer to the output.
    fn finish(&mut self, state: usize, stage: usize) -> Option<Expr> {
        let [made, ordered, _] = &mut self.buffers;
        if made.len() < self.benches[0].example.output.items().len() {
            return None;
        }
        ordered.clone_from(made);
        for (order, step) in [None, Some(Op::Reverse), Some(Op::Sort), Some(Op::Reverse)].into_iter().enumerate() {
            reorder(step.as_slice(), &mut self.buffers[1]);
            self.candidates.clear();
            let last_stage = self.last_stage.as_mut()?;
            last_stage.candidates(&self.catalogue.stages, &mut self.benches[0], &self.buffers[1], &mut self.candidates);
            if let Some(last) = self.confirm(state, stage, order) {
                let before = ordered_program(order, self.program(Origin::Stage { state, stage }));
                return Some(self.catalogue.program(&self.catalogue.stages[last], before));
            }
        }
        None
    }

    /// The likeliest candidate for the last stage that is right in every example.
    #[inline]
    fn confirm(&mut self, state: usize, stage: usize, order: usize) -> Option<usize> {
        for example in (1..self.benches.len()).chain([0]) {
            if self.candidates.is_empty() {
                return None;
            }
            self.run(state, stage, example)?;
            let ([items, _, made], bench) = (&mut self.buffers, &mut self.benches[example]);
            reorder(ORDERS[order].ops, items);
            self.last_stage.as_mut()?.work += (2 + self.candidates.len() as u64) * (1 + items.len() as u64 / 3);
            self.candidates.retain(|&last| {
                made.clear();
                bench.run(&self.catalogue.stages[last], items, made).is_some() && made == bench.example.output.items()
            });
        }
        self.candidates.iter().copied().min()
    }

    /// Looks for a reduction that takes the first buffer to the output.
    fn reduce(&mut self, state: usize, stage: usize) -> Option<Expr> {
        let counts = self.catalogue.stages[stage].op == Op::Filter;
        let mut alive = (1u8 << (REDUCTIONS.len() + usize::from(counts))) - 1;
        for example in 0..self.benches.len() {
            if example > 0 {
                self.run(state, stage, example)?;
            }
            let (items, wanted) = (&self.buffers[0], self.benches[example].example.output.items()[0]);
            let mut right = u8::from(items.len() as i64 == wanted) << REDUCTIONS.len();
            right |= u8::from(Op::Sum.reduce(0, items) == Some(wanted));
            if items.contains(&wanted) {
                right |= (1..REDUCTIONS.len())
                    .map(|at| u8::from(REDUCTIONS[at].reduce(0, items) == Some(wanted)) << at)
                    .sum::<u8>();
            }
            alive = Some(alive & right).filter(|&alive| alive != 0)?;
        }
        let list = self.program(Origin::Stage { state, stage });
        Some(match REDUCTIONS.get(alive.trailing_zeros() as usize) {
            Some(&op) => Expr::call(op, [list]),
            None => Expr::Call(Op::Count, list.args().to_vec()),
        })
    }

    fn program(&self, origin: Origin) -> Expr {
        match origin {
            Origin::Given(index) => self.given[index].clone(),
            Origin::Stage { state, stage } => {
                let State { origin, order, .. } = self.states[state];
                self.catalogue.program(&self.catalogue.stages[stage], ordered_program(order, self.program(origin)))
            }
        }
    }
}

/// How many wrong pipelines an example would reject, roughly. Many give small or repeated numbers, so each new number
/// counts for more the further it is from zero. Past a point all examples do equally well, and the shortest is best.
fn selectivity(example: &Example) -> i64 {
    const ITEMS_READ: usize = 6;
    const LARGE: i64 = 4;
    let enough = if example.output.kind() == Type::Int { 2 * LARGE } else { 26 };
    example
        .output
        .items()
        .iter()
        .take(ITEMS_READ)
        .unique()
        .map(|item| LARGE + item.abs().min(LARGE))
        .sum::<i64>()
        .min(enough)
}

#[inline]
fn reorder(ops: &[Op], items: &mut [i64]) {
    for op in ops {
        if *op == Op::Sort { items.sort_unstable() } else { items.reverse() }
    }
}

fn ordered_program(order: usize, list: Expr) -> Expr {
    ORDERS[order].ops.iter().fold(list, |list, &op| Expr::call(op, [list]))
}
