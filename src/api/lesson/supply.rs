//! One task after another for a concept. An idea comes back only when no other is found.

use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use crate::api::synthesize::{ConceptJson, Effort, Order, SynthesizeRequest};
use crate::api::wire::DomainJson;
use crate::api::{Context, Result};
use crate::blocks::Program;
use crate::generate::menu::Menu;
use crate::generate::{Level, Random, Synthesis};

/// Of a task with a wanted solution. Only a maze or a walk without a loop can turn out otherwise.
const MOST_DRAWS: usize = 8;

/// Says whether a solution will do.
pub type Wanted<'a> = &'a dyn Fn(&Program) -> bool;

/// What a task must differ in from those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Novelty {
    Idea,
    /// Its idea must be new only among the tasks since ideas began to come back.
    Route,
    Nothing,
}

/// Each is tried when the one before finds nothing.
const STAGES: [(Novelty, Effort); 5] = [
    (Novelty::Idea, Effort::QUICK),
    (Novelty::Idea, Effort::THOROUGH),
    (Novelty::Route, Effort::QUICK),
    (Novelty::Route, Effort::QUICK),
    (Novelty::Nothing, Effort::THOROUGH),
];
/// Once an idea has come back, the search goes on from here.
const FIRST_STAGE_OF_REPEATS: usize = 2;

pub struct Supply {
    order: Order,
    /// The recipes that have not failed at this stage.
    menu: Menu,
    stage: usize,
    /// Those of this round. A round ends when an idea comes back.
    ideas: FxHashSet<u64>,
    fingerprints: FxHashSet<u64>,
    random: Random,
}

impl Supply {
    pub fn new(concept: ConceptJson, domain: Option<DomainJson>, seed: u64) -> Result<Self> {
        let order = SynthesizeRequest::for_concept(concept, domain).read()?;
        let menu = order.menu.clone().expect("a request for a concept has one");
        let (ideas, fingerprints) = Default::default();
        Ok(Self { order, menu, stage: 0, ideas, fingerprints, random: Random::seed_from_u64(seed) })
    }

    /// Notes a task that the student has had, or is to have.
    pub fn follow(&mut self, idea: Option<u64>, fingerprint: Option<u64>) {
        if idea.is_some_and(|idea| self.ideas.contains(&idea)) {
            self.begin_round(FIRST_STAGE_OF_REPEATS);
        }
        // The next round may end as the last one did.
        self.stage = self.stage.min(FIRST_STAGE_OF_REPEATS);
        self.ideas.extend(idea);
        self.fingerprints.extend(fingerprint);
    }

    /// Its solution is as wanted, if such a task is quickly found that is as new as any other. Gives its seed too.
    pub fn next(&mut self, level: Level, wanted: Option<Wanted>, context: &mut Context) -> (Synthesis, u64) {
        let found = wanted.and_then(|is_wanted| self.next_where(is_wanted, level, context));
        found.unwrap_or_else(|| self.next_of_any(level, context))
    }

    fn next_of_any(&mut self, level: Level, context: &mut Context) -> (Synthesis, u64) {
        loop {
            self.prepare(level);
            let (seed, effort) = (draw_seed(&mut self.random), STAGES[self.stage].1);
            let made = (self.order.make_from(&mut self.menu, effort, seed, context), seed);
            if made.0.result.is_ok() || context.budget.poll().is_err() || self.stage + 1 == STAGES.len() {
                return made;
            }
            match STAGES[self.stage + 1] {
                (Novelty::Idea, _) => self.enter(self.stage + 1),
                _ => self.begin_round(self.stage + 1),
            }
        }
    }

    fn next_where(&mut self, is_wanted: Wanted, level: Level, context: &mut Context) -> Option<(Synthesis, u64)> {
        self.prepare(level);
        self.menu.narrowed(is_wanted, |menu| {
            for _ in 0..MOST_DRAWS {
                let seed = draw_seed(&mut self.random);
                let made = self.order.make_from(menu, Effort::QUICK, seed, context);
                if is_wanted(&made.result.as_ref().ok()?.solution) {
                    return Some((made, seed));
                }
            }
            None
        })
    }

    /// Sets the wishes for one more task.
    fn prepare(&mut self, level: Level) {
        let wishes = &mut self.order.spec.wishes;
        wishes.level = level;
        wishes.exclusions.marks = match STAGES[self.stage].0 {
            Novelty::Nothing => FxHashSet::default(),
            Novelty::Idea | Novelty::Route => &self.ideas | &self.fingerprints,
        };
    }

    fn begin_round(&mut self, stage: usize) {
        self.ideas.clear();
        self.enter(stage);
    }

    fn enter(&mut self, stage: usize) {
        self.stage = stage;
        self.menu.refill(self.order.menu.as_ref().expect("a request for a concept has one"));
    }
}

/// Small enough for JavaScript.
fn draw_seed(random: &mut Random) -> u64 {
    random.random::<u64>() >> 11
}
