//! One request for a turtle task: draw a design and its numbers, give it a toolbox, and prove it.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::brief::{Brief, Fixed, admits, is_built_from};
use super::design::{Design, Sketched, centred};
use super::menus::tempting;
use crate::blocks::idea::idea;
use crate::blocks::program::COUNTS;
use crate::blocks::{Block, Bytecode, Given, GoalRule, Pen, Program, Setup, Statement, Toolbox};
use crate::budget::{Budget, Stop};
use crate::generate::search::Suits;
use crate::generate::{Exercise, Random, Rejection, Synthesis, Wishes, Workshop};
use crate::prove::{Proof, prove_or_refute};

/// Most numbers make a figure of the wrong size, which is soon seen.
const DRAWS_PER_DESIGN: usize = 60;
const MOST_PROOFS: usize = 24;
const TOOLBOXES_PER_SOLUTION: usize = 4;
const UNITS_PER_DRAW: u64 = 3000;
/// A proof that takes more than this is tried again with a limit on each kind of block.
const WORK_WITHOUT_LIMITS: u64 = 400_000;
const MOST_BLOCKS_WITHOUT_LIMITS: usize = 7;
const WORK_WITH_LIMITS: u64 = 1_500_000;
/// Its counts then end just past the solution's, or past this.
const FEWEST_COUNTS: u32 = 3;
/// How much less likely a design is if it does not suit the level.
const ODDS_OFF_LEVEL: f64 = 0.001;

pub fn search(brief: &Brief, wishes: &Wishes, suits: Suits, shop: Workshop) -> Synthesis {
    let mut search = Search { wishes, suits, random: shop.random, budget: shop.budget, draws: 0, last_rejection: None };
    let made = match brief {
        Brief::Designs(designs, sketch) => search.among(designs, sketch.as_ref()),
        Brief::Fixed(fixed) => search.for_fixed(fixed),
    };
    let stop = made.as_ref().err().copied();
    let why = match search.last_rejection {
        _ if stop.is_some() => "none was proved in time; set a later deadline_ms".to_owned(),
        Some(Rejection::Refuted(rival)) => format!("`{}` draws the figure too, and breaks its proof", rival.one_line()),
        Some(Rejection::Invalid(invalid)) => invalid.to_string(),
        Some(Rejection::Unsuited(reason)) => reason,
        Some(Rejection::Unproved) => "its proof takes too long; ask for fewer blocks".to_owned(),
        _ => "no new figure is left; shorten exclude, or loosen the sketch".to_owned(),
    };
    let result = made.ok().flatten().ok_or_else(|| format!("No task was found: {why}."));
    Synthesis { result, code_rollouts: search.draws, puzzle_rollouts: 0, stop }
}

struct Search<'a> {
    wishes: &'a Wishes,
    suits: Suits<'a>,
    random: Random,
    budget: &'a mut Budget,
    draws: u64,
    last_rejection: Option<Rejection>,
}

impl Search<'_> {
    fn among(&mut self, designs: &[&Design], sketch: Option<&Program>) -> Result<Option<Exercise>, Stop> {
        let (wishes, mut proofs) = (self.wishes, 0);
        let marks = &wishes.exclusions.marks;
        let designs = designs.iter().filter(|design| marks.is_empty() || !marks.contains(&idea(&design.outline)));
        let weighed = designs.map(|design| (design, if design.suits(wishes.level) { 1.0 } else { ODDS_OFF_LEVEL }));
        let mut left = weighed.collect_vec();
        while let Ok(&(design, _)) = left.choose_weighted(&mut self.random, |(_, weight)| *weight) {
            left.retain(|(other, _)| !std::ptr::eq(*other, design));
            for _ in 0..DRAWS_PER_DESIGN {
                self.budget.spend(UNITS_PER_DRAW)?;
                self.draws += 1;
                let sketched =
                    design.sketch(wishes.level, &mut self.random).filter(|Sketched { solution, figure, .. }| {
                        !marks.contains(&figure.fingerprint())
                            && sketch.is_none_or(|sketch| admits(sketch, solution))
                            && is_built_from(solution, wishes.allowed_blocks.as_deref())
                    });
                let Some(sketched) = sketched else { continue };
                proofs += 1;
                match self.finish(sketched)? {
                    None if proofs < MOST_PROOFS && self.last_rejection == Some(Rejection::Unproved) => break,
                    None if proofs < MOST_PROOFS => {}
                    made => return Ok(made),
                }
            }
        }
        Ok(None)
    }

    fn for_fixed(&mut self, Fixed { solution, heading, given, wording }: &Fixed) -> Result<Option<Exercise>, Stop> {
        let Some(figure) = centred(solution, *heading) else {
            let reason = "the sketch must draw something that fits the canvas of 400 by 400".to_owned();
            self.last_rejection = Some(Rejection::Unsuited(reason));
            return Ok(None);
        };
        let sketched = Sketched { solution: solution.clone(), figure, given: given.clone(), wording: wording.clone() };
        // A rival may owe itself to one of the wrong numbers, and each toolbox draws those anew.
        for _ in 0..TOOLBOXES_PER_SOLUTION {
            let made = self.finish(sketched.clone())?;
            if made.is_some() || !matches!(self.last_rejection, Some(Rejection::Refuted(_))) {
                return Ok(made);
            }
        }
        Ok(None)
    }

    fn finish(&mut self, sketched: Sketched) -> Result<Option<Exercise>, Stop> {
        Ok(self.certify(sketched)?.map_err(|rejection| self.last_rejection = Some(rejection)).ok())
    }

    fn certify(&mut self, sketched: Sketched) -> Result<Result<Exercise, Rejection>, Stop> {
        let Sketched { solution, figure, given, wording } = sketched;
        let (code, exclusions) = (Bytecode::compile(&solution).expect("it has no holes"), &self.wishes.exclusions);
        let task = Setup::to_draw(figure, toolbox(&solution, given, self.wishes, &mut self.random));
        let exercise = Exercise::examine(task, &solution, None, None, self.budget)?;
        let mut exercise = match exercise.and_then(|exercise| exclusions.sift(exercise)) {
            Ok(_) if exclusions.answers.iter().any(|(task, _)| code.solves(task, GoalRule::End)) => {
                return Ok(Err(Rejection::Excluded));
            }
            Ok(exercise) => Exercise { wording, ..exercise },
            rejected => return Ok(rejected),
        };
        if solution.blocks() <= MOST_BLOCKS_WITHOUT_LIMITS || solution.constructs() == 0 {
            exercise.proof = self.prove(&exercise, WORK_WITHOUT_LIMITS)?;
        }
        if matches!(exercise.proof, Proof::Partial { .. }) {
            let blocks =
                exercise.task.toolbox.blocks.iter().filter(|block| !matches!(block, Block::Draw(pen) if pen.is_turn()));
            let limits = blocks.map(|&block| (block, solution.uses(block).max(1))).collect();
            let counts = solution.each_construct().filter_map(|construct| construct.head.count());
            let most = exercise.task.toolbox.max_repeat.map(|most| most.min(counts.fold(FEWEST_COUNTS, u32::max) + 1));
            exercise.task = exercise
                .task
                .changed(|own| (own.toolbox.block_limits, own.toolbox.max_repeat) = (limits, most))
                .expect("they are its blocks");
            exercise.proof = self.prove(&exercise, WORK_WITH_LIMITS)?;
        }
        Ok(match exercise.proof.clone() {
            Proof::Proved => (self.suits)(&exercise, self.budget).map(|()| exercise).map_err(Rejection::Unsuited),
            Proof::Refuted { rival, .. } => Err(Rejection::Refuted(rival)),
            Proof::Partial { .. } => Err(Rejection::Unproved),
        })
    }

    fn prove(&mut self, Exercise { task, solution, .. }: &Exercise, work: u64) -> Result<Proof, Stop> {
        let proof = self.budget.capped(work, |budget| prove_or_refute(task, solution, budget));
        self.budget.poll().map(|()| proof)
    }
}

/// Unless the request lists its blocks: those of the solution, both turns, and a `Repeat` beside a `For`.
fn toolbox(solution: &Program, given: Vec<Given>, wishes: &Wishes, random: &mut Random) -> Toolbox {
    let own = solution.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
    let usual = [Pen::Forward, Pen::Left, Pen::Right].map(Block::Draw).into_iter().chain(own);
    let usual = usual.chain((solution.uses(Block::For) > 0).then_some(Block::Repeat));
    let blocks = wishes.allowed_blocks.clone().unwrap_or_else(|| usual.collect());
    let toolbox = Toolbox::new(blocks, [], Some(solution.blocks()));
    let counts = solution.each_construct().filter_map(|construct| construct.head.count());
    let mut menus = tempting(solution, random);
    if toolbox.has(Block::For) {
        menus.counters.get_or_insert_default();
    }
    Toolbox {
        max_repeat: toolbox.has(Block::Repeat).then(|| counts.fold(*COUNTS.end(), u32::max)),
        empty_bodies: false,
        // A second `For` could stand in for the `Repeat`.
        block_limits: (solution.uses(Block::Repeat) > 0 && toolbox.has(Block::For))
            .then(|| (Block::For, solution.uses(Block::For)))
            .into_iter()
            .collect(),
        given,
        menus,
        ..toolbox
    }
}
