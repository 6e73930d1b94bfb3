//! The one search. It grows a program only where its run arrives, so one crash discards every program that begins so.

use super::claims::is_use_of;
use super::cover::Cover;
use super::draft::Draft;
use super::field::{Field, UNREACHABLE};
use super::filter::{Bounds, Filter, Structure};
use super::folding;
use super::grower::{DeadEnds, Grower, Halt, Judge, Supply, Workshop, offers};
use super::heads::{COUNTED, ones};
use super::homing::Homing;
use super::palette::{CONSTRUCTS, Palette, Spared};
use super::piles::Piles;
use super::rounds::Rounds;
use super::slots::Slots;
use super::sweep::Sweep;
use crate::blocks::{Block, GoalRule, Program, Setup};
use crate::budget::{Budget, Stop};

/// Below this work for one size, a [`Cover`] costs more than it saves.
const LARGE_WORK: u64 = 30_000;
/// A turn lasts for this much work, and this many times the forecast.
const SHORTEST_TURN: u64 = 1_000_000;
const OVERRUN: u64 = 8;
const MOST_COVERED_GRIDS: usize = 3;

/// A task, ready to be searched with any number of filters.
pub struct Searcher {
    shop: Workshop,
    /// Once a search has grown large enough to want it.
    homing: Option<Homing>,
}

impl Searcher {
    pub fn new(task: &Setup, rule: GoalRule, size_limit: usize) -> Self {
        let palette = Palette::new(task, rule, size_limit);
        let field = Field::new(&task.grids, &palette, rule);
        let piles = Piles::new(task, &palette, &field);
        let (covers, draft, stands, narrowings) = Default::default();
        Self {
            shop: Workshop { palette, field, piles, rounds: Rounds::new(), covers, draft, stands, narrowings },
            homing: None,
        }
    }

    /// Like [`Self::deepen`], but puts off a size that costs far more than forecast, so that other sweeps get their turn.
    pub fn take_turn(
        &mut self,
        sweep: &mut Sweep,
        judge: &Judge,
        budget: &mut Budget,
    ) -> Result<Option<Program>, Stop> {
        let (allowance, spent_before) = (SHORTEST_TURN + OVERRUN * sweep.forecast, budget.spent());
        match budget.capped(allowance, |budget| self.deepen(sweep, judge, budget)) {
            Err(Stop::WorkLimit) if budget.spent() - spent_before >= allowance => {
                sweep.forecast = allowance;
                budget.poll().map(|()| None)
            }
            outcome => outcome,
        }
    }

    pub fn unused_by(&self, program: &Program) -> Spared {
        self.shop.palette.unused_by(program)
    }

    /// Whether the toolbox allows counts beyond [`Bounds::USUAL_ROUNDS`].
    pub fn has_unusual_counts(&self) -> bool {
        let palette = &self.shop.palette;
        palette.has(Block::Repeat) && palette.most_rounds > Bounds::USUAL_ROUNDS
    }

    /// Searches the sweep's next size for a program that the judge accepts. A sweep that finds one, or is stopped, is over.
    pub fn deepen(&mut self, sweep: &mut Sweep, judge: &Judge, budget: &mut Budget) -> Result<Option<Program>, Stop> {
        let Draft { nodes, statements, functions } = &mut self.shop.draft;
        nodes.clear();
        statements.clear();
        functions.clear();
        let is_large = sweep.forecast > LARGE_WORK && self.shop.piles.listed(0).len() > 0;
        // A cover knows only loops that end between rounds.
        if is_large && self.shop.covers.is_empty() && !self.shop.palette.checks_each_move {
            let grids = 0..self.shop.field.starts.len().min(MOST_COVERED_GRIDS);
            self.shop.covers.extend(grids.map(|grid| Cover::new(grid, &self.shop.piles)));
        }
        let homes = sweep.forecast > LARGE_WORK && self.prepare_homing(sweep, budget)?;
        let folds = !sweep.has_doubts && folding::is_possible(&self.shop.palette, &sweep.filter);
        let spent_before = budget.spent();
        let mut uses_left = self.shop.palette.uses;
        ones(sweep.spared.works).for_each(|work| uses_left[work] = 0);
        let lacking = ones(self.shop.palette.works).filter(|&work| uses_left[work] == 0).map(|work| 1 << work).sum();
        let mut grower = Grower {
            offers: offers(&self.shop.palette, &sweep.filter),
            homing: self.homing.as_mut().filter(|_| homes),
            uses_left,
            tests: !sweep.spared.tests,
            shop: &mut self.shop,
            budget,
            filter: &sweep.filter,
            dead_ends: &mut sweep.dead_ends,
            judge,
            size: sweep.size,
            supply: Supply { left: sweep.size as u8, lacking, ..Supply::default() },
            is_large,
            folds,
            has_doubts: false,
            consulted: 0,
            rejections: 0,
            found: None,
        };
        match grower.start() {
            Ok(()) if grower.has_doubts => {
                (sweep.has_doubts, sweep.dead_ends) = (true, DeadEnds::default());
                return self.deepen(sweep, judge, budget);
            }
            Ok(()) => {}
            Err(Halt::Found) => return Ok(grower.found),
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
        sweep.advance(budget.spent() - spent_before);
        Ok(None)
    }

    /// Builds the [`Homing`] if this sweep's next size is likely to pay for it. Says whether the sweep can use it.
    fn prepare_homing(&mut self, sweep: &Sweep, budget: &mut Budget) -> Result<bool, Stop> {
        let Workshop { palette, field, .. } = &self.shop;
        let tests_nothing = match &sweep.filter {
            Filter::Shaped(structure) => structure.shapes.iter().all(|shape| shape.block == Block::Repeat),
            filter => offers(palette, filter).iter().all(|offer| offer.tests == COUNTED),
        };
        if tests_nothing
            && self.homing.is_none()
            && let Some(work) = Homing::work(field, palette).filter(|&work| work < sweep.forecast)
        {
            budget.spend(work)?;
            self.homing = Some(Homing::new(field, palette));
        }
        Ok(tests_nothing)
    }

    /// Whether the toolbox has every kind of action that the grids need, and a way to each target.
    pub fn has_needed_actions(&self) -> bool {
        let Workshop { palette, field, piles, .. } = &self.shop;
        let offered = palette.kinds.iter().fold(0, |all, kind| all | kind);
        field.starts.iter().enumerate().all(|(grid, &avatar)| {
            let needs = piles.survey(grid, avatar, &Slots::default(), field).needs;
            needs & !offered == 0 && field.view(avatar).distance != UNREACHABLE
        })
    }

    /// Whether the toolbox has the constructs for a structure.
    pub fn can_build(&self, structure: &Structure) -> bool {
        let uses = |block: Block| structure.shapes.iter().filter(|shape| shape.block == block).count();
        structure
            .shapes
            .iter()
            .all(|shape| uses(shape.block) <= self.shop.palette.uses[Palette::number(shape.block)].into())
    }

    /// The most constructs that the toolbox allows in a program with no use of this kind.
    pub fn most_constructs_without(&self, kind: Block) -> usize {
        let others = CONSTRUCTS.into_iter().filter(|&block| !is_use_of(block, kind));
        others.map(|block| usize::from(self.shop.palette.uses[Palette::number(block)])).sum()
    }
}
