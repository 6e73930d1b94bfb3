//! The one search. It looks for a program that a filter admits and a judge accepts, by rising size.
//!
//! It grows a program only where its run arrives, so one crash discards every program that begins so. It never writes
//! what plainly has no effect: code that no grid runs, a count of 0 or 1, an empty loop, or a conditional with no block
//! in it. A body, or nothing, can take the place of such a construct. See [`super::padding`] for the one exception.
//!
//! The judge runs each program that is found on the plain interpreter. So the search may overlook a crash or a limit,
//! but must never assume one.

use super::alphabet::{Alphabet, CONSTRUCTS, Spared};
use super::atlas::{Atlas, UNREACHABLE};
use super::claims::is_use_of;
use super::cover::Cover;
use super::filter::{Bounds, Structure};
use super::folding;
use super::given::GivenCode;
use super::grower::{self, Finding, Judge, Tables, Unfinished};
use super::homing::Homing;
use super::menu::Menu;
use super::piles::Piles;
use super::rounds::Rounds;
use super::rules::{Pruning, Rule};
use super::slots::Slots;
use super::sweep::Sweep;
use crate::blocks::{Block, GoalRule, Program, Setup};
use crate::budget::{Budget, Stop};

/// For a size that costs less, a [`Cover`] or a [`Homing`] costs more than it saves.
const LARGE_COST: u64 = 30_000;
/// A turn lasts for so many units, and this many times the forecast.
const SHORTEST_TURN: u64 = 1_000_000;
const OVERRUN: u64 = 8;
const MOST_COVERED_GRIDS: usize = 3;

/// A task, ready to be searched with any number of filters.
pub struct Searcher<'a> {
    alphabet: Alphabet,
    atlas: Atlas,
    given: GivenCode,
    piles: Piles,
    rounds: Rounds,
    /// These two are built once a search has grown large enough to want them.
    covers: Vec<Cover>,
    homing: Option<Homing>,
    pub pruning: &'a Pruning,
}

impl<'a> Searcher<'a> {
    pub fn new(task: &Setup, goal_rule: GoalRule, size_limit: usize, pruning: &'a Pruning) -> Self {
        let alphabet = Alphabet::new(task, goal_rule, size_limit, pruning);
        let atlas = Atlas::new(&task.grids, &alphabet, goal_rule);
        let piles = Piles::new(task, &alphabet, &atlas);
        let given = GivenCode::new(&alphabet);
        Self { alphabet, atlas, given, piles, rounds: Rounds::new(), covers: Vec::new(), homing: None, pruning }
    }

    /// Like [`Self::deepen`], but puts off a size that costs far more than forecast, so that other sweeps get their turn.
    pub fn take_turn(
        &mut self,
        sweep: &mut Sweep,
        judge: &Judge,
        budget: &mut Budget,
    ) -> Result<Option<Program>, Unfinished> {
        let (allowance, spent_before) = (SHORTEST_TURN + OVERRUN * sweep.forecast, budget.spent());
        match budget.capped(allowance, |budget| self.deepen(sweep, judge, budget)) {
            Err(Unfinished::Stopped(Stop::WorkLimit)) if budget.spent() - spent_before >= allowance => {
                sweep.forecast = allowance;
                Ok(budget.poll().map(|()| None)?)
            }
            outcome => outcome,
        }
    }

    /// Searches the sweep's next size for a program that the judge accepts. A sweep that is stopped stays at its size.
    pub fn deepen(
        &mut self,
        sweep: &mut Sweep,
        judge: &Judge,
        budget: &mut Budget,
    ) -> Result<Option<Program>, Unfinished> {
        let folds = !sweep.has_stopped_folding
            && folding::is_possible(&self.alphabet, &sweep.filter)
            && self.pruning.applies(Rule::Folding);
        let menu = Menu::new(&self.alphabet, &sweep.filter, sweep.size, sweep.spared, folds);
        let is_large = sweep.forecast > LARGE_COST;
        let homes = is_large && menu.has_only_repeats();
        if is_large {
            self.build_covers();
        }
        if homes {
            self.build_homing(sweep.forecast, budget)?;
        }
        let tables = Tables {
            alphabet: &self.alphabet,
            atlas: &self.atlas,
            given: &self.given,
            piles: &mut self.piles,
            rounds: &mut self.rounds,
            covers: if is_large { &mut self.covers } else { &mut [] },
            homing: self.homing.as_mut().filter(|_| homes),
            pruning: self.pruning,
        };
        let spent_before = budget.spent();
        match grower::search(tables, menu, &mut sweep.dead_ends, judge, budget)? {
            Finding::Program(program) => Ok(Some(program)),
            Finding::Nothing => {
                sweep.advance(budget.spent() - spent_before);
                Ok(None)
            }
            Finding::DoubtfulFolding => {
                sweep.stop_folding();
                self.deepen(sweep, judge, budget)
            }
        }
    }

    fn build_covers(&mut self) {
        // A cover knows only loops that end between two rounds.
        if self.covers.is_empty() && self.piles.listed(0).len() > 0 && !self.alphabet.checks_each_move {
            let grids = 0..self.atlas.starts.len().min(MOST_COVERED_GRIDS);
            self.covers.extend(grids.map(|grid| Cover::new(grid, &self.piles)));
        }
    }

    /// Unless that would cost more than the search that it is for.
    fn build_homing(&mut self, forecast: u64, budget: &mut Budget) -> Result<(), Stop> {
        if self.homing.is_none()
            && let Some(cost) = Homing::cost(&self.atlas, &self.alphabet).filter(|&cost| cost < forecast)
        {
            budget.spend(cost)?;
            self.homing = Some(Homing::new(&self.atlas, &self.alphabet));
        }
        Ok(())
    }

    pub fn unused_by(&self, program: &Program) -> Spared {
        self.alphabet.unused_by(program)
    }

    /// Whether the toolbox allows counts beyond [`Bounds::USUAL_ROUNDS`].
    pub fn has_unusual_counts(&self) -> bool {
        self.alphabet.has(Block::Repeat) && self.alphabet.most_rounds > Bounds::USUAL_ROUNDS
    }

    /// Whether the toolbox has every kind of action that the grids need, and a way to each target.
    pub fn has_needed_actions(&self) -> bool {
        let offered = self.alphabet.kinds.iter().fold(0, |all, kind| all | kind);
        self.atlas.starts.iter().enumerate().all(|(grid, &avatar)| {
            let needs = self.piles.survey(grid, avatar, &Slots::default(), &self.atlas).needs;
            needs & !offered == 0 && self.atlas.view(avatar).distance != UNREACHABLE
        })
    }

    /// Whether the toolbox has the constructs for a structure.
    pub fn can_build(&self, structure: &Structure) -> bool {
        let uses = |block: Block| structure.shapes.iter().filter(|shape| shape.block == block).count();
        structure.shapes.iter().all(|shape| uses(shape.block) <= self.most_uses(shape.block))
    }

    /// The most constructs that the toolbox allows in a program with no use of this kind.
    pub fn most_constructs_without(&self, kind: Block) -> usize {
        CONSTRUCTS.into_iter().filter(|&block| !is_use_of(block, kind)).map(|block| self.most_uses(block)).sum()
    }

    fn most_uses(&self, construct: Block) -> usize {
        self.alphabet.uses[Alphabet::number(construct)].into()
    }
}
