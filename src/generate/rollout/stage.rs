//! What a specification asks of every rollout, and where rollouts start.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::Canvas;
use super::cues::{Brief, EdgeCase, Pattern};
use super::plan::Plan;
use super::plane::{Bounds, Point};
use super::terrain::Terrain;
use crate::blocks::flaws::FlawSet;
use crate::blocks::worlds::Aim;
use crate::blocks::{Bag, Direction, Layout, Sensor};
use crate::generate::catalog::Thing;
use crate::generate::spec::{MAX_MOVES, MOST_GRIDS, SIDES, Spec};
use crate::generate::{Phase, Random, Ranking};

/// The share of the first grid's length, in percent, that each grid aims at, so that they differ.
const LENGTH_OF_GRID: [usize; MOST_GRIDS] = [100, 65, 35, 80];
/// Between them, the grids of a job show the first and the last place both ways.
const PATTERN_OF_GRID: [Pattern; MOST_GRIDS] = [Pattern::Any, Pattern::NotTheEnds, Pattern::BothEnds, Pattern::Any];
/// A corridor and the walls beside it take about this many cells for each move.
const CELLS_PER_MOVE: usize = 3;
/// On a grid with fewer, a loop that walks has nothing to show.
const FEWEST_MOVES_OF_A_WALK: usize = 2;

/// How the walk on one grid begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub at: Point,
    pub facing: Direction,
    /// The room for the route.
    pub rows: i8,
    pub cols: i8,
    /// The free cells past the end of an open corridor.
    pub cells_beyond: i8,
    pub tolerated: FlawSet,
    pub fewest_moves: u16,
    pub ideal_moves: u16,
    pub most_moves: u16,
    /// Whether by the end of this grid every block must have run as often as a proof needs, and some work been done.
    pub completes_the_task: bool,
    pub bag: Bag,
    pub brief: Brief,
}

pub type Starts = arrayvec::ArrayVec<Start, MOST_GRIDS>;

/// One batch of rollouts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pass {
    /// For each prospect.
    pub rollouts: usize,
    /// The length of route to aim at.
    pub ideal_moves: usize,
    /// Flaws that every rollout may have.
    pub tolerated: FlawSet,
    /// Flaws that each rollout may have by the toss of a coin.
    pub tried: FlawSet,
}

pub struct Stage {
    pub aim: Aim,
    pub ranking: Ranking,
    pub phase: Phase,
    pub things: Vec<Thing>,
    pub has_one_turn: bool,
    pub layout: Layout,
    /// With the layout on it, and nothing else.
    pub(super) blank: Canvas,
    /// Whether each grid is only as large as its route.
    pub crops: bool,
    pub side: usize,
    /// The grid's place on the canvas, where a layout pins it.
    pub anchor: Option<Bounds>,
    pub goal: Option<Point>,
    /// The cells that the layout fixes and that must be cleared.
    pub fixed_piles: i16,
    pub moves: RangeInclusive<usize>,
    ideal_moves: RangeInclusive<usize>,
    places: Vec<Point>,
    /// Whether the avatar starts facing east on every grid.
    is_upright: bool,
}

impl Stage {
    pub fn new(spec: &Spec, phase: Phase) -> Self {
        let side = phase.side.max((CELLS_PER_MOVE * spec.taste.moves.start()).isqrt() + 1).min(*SIDES.end());
        let layout = spec.layout.clone().unwrap_or_else(|| Layout::open(side, side));
        let (board, teaches) = (&layout.board, spec.ranking == Ranking::Teaching);
        let last = Point { row: board.rows() as i8 - 1, col: board.cols() as i8 - 1 };
        let anchor = spec.has_layout().then_some(Bounds { first: Point::default(), last });
        let places = match layout.avatar {
            Some(avatar) => vec![Point::of(avatar.cell)],
            None if anchor.is_some() => layout.places_for_avatar().map(Point::of).collect(),
            None => vec![Point::default()],
        };
        // A maze has no up and down, and fills its grid.
        let is_scenery = teaches && spec.aim != Aim::Goal;
        let tests_facing = spec.toolbox.conditions.iter().any(|test| matches!(test.sensor, Sensor::Facing(_)));
        let can_differ_upright = (spec.sketch.has_tests() && spec.sketch.program.has_loop())
            || spec.grid_count() == spec.sketch.fewest_grids();
        let most_moves = if teaches && phase.keeps_level { spec.taste.most_moves } else { *spec.moves.end() };
        Self {
            aim: spec.aim,
            ranking: spec.ranking,
            phase,
            things: spec.domain.rules().things().collect(),
            has_one_turn: spec.toolbox.has_one_turn(),
            crops: spec.layout.is_none() && (is_scenery || spec.taste.is_bare),
            side: board.longer_side(),
            anchor,
            goal: layout.goal.map(Point::of),
            fixed_piles: anchor.map_or(0, |_| board.cells().filter(|&cell| board.amount(cell) != 0).count() as i16),
            moves: *spec.moves.start()..=most_moves,
            ideal_moves: spec.taste.moves.clone(),
            places,
            is_upright: phase.is_for_jobs || (is_scenery && anchor.is_none() && !tests_facing && can_differ_upright),
            blank: Canvas::new(&layout),
            layout,
        }
    }

    /// Whether a grid may come twice or show next to nothing, since the request seems to leave no others.
    pub fn takes_poor_grids(&self) -> bool {
        self.ranking == Ranking::Score || self.phase == Phase::LAST
    }

    /// Whether every start leads to the same walks, turned or shifted.
    pub fn starts_are_alike(&self) -> bool {
        let board = &self.layout.board;
        self.layout.avatar.is_some() || (self.anchor.is_none() && (self.is_upright || board.rows() == board.cols()))
    }

    /// With no flaw allowed.
    pub fn draw_pass(&self, rollouts: usize, random: &mut Random) -> Pass {
        Pass { rollouts, ideal_moves: random.random_range(self.ideal_moves.clone()), ..Pass::default() }
    }

    pub fn draw_starts(&self, pass: Pass, plan: &Plan, case: Option<EdgeCase>, random: &mut Random) -> Starts {
        let tolerated = pass.tolerated.iter().chain(pass.tried.iter().filter(|_| random.random())).collect();
        let (facing, has_bag) = (Direction::ALL[random.random_range(0..4)], plan.solution.tests(Sensor::Bag));
        let to_be_seen = if plan.roams && !self.takes_poor_grids() { FEWEST_MOVES_OF_A_WALK } else { 0 };
        let (fewest_moves, most_moves) = match case {
            Some(_) => (0, MAX_MOVES),
            None => (to_be_seen.clamp(*self.moves.start(), *self.moves.end()), *self.moves.end()),
        };
        // Not every scene can have its feature at an end, so a few rollouts do without the patterns.
        let patterns = if random.random_ratio(1, 8) { Default::default() } else { PATTERN_OF_GRID };
        let start = |grid: usize| {
            let brief = case.map_or(Brief::Shown { grid, of: plan.grids, pattern: patterns[grid] }, Brief::Hidden);
            let ideal_moves = (pass.ideal_moves * LENGTH_OF_GRID[grid]).div_ceil(100).max(*self.moves.start());
            // A bag that a job tests holds as much as its walk is long.
            let [least, most] = plan.cues.first().map_or([1, 2 + ideal_moves / 2], |(_, cue)| brief.rounds(cue));
            Start {
                at: self.places.choose(random).copied().unwrap_or_default(),
                facing: match self.layout.avatar {
                    Some(avatar) => avatar.facing,
                    None if self.is_upright => Direction::East,
                    // Each grid faces another way, so that even a solution with no test gets grids that differ.
                    None => facing.turned([0, 2, 1, 3][grid]),
                },
                rows: self.layout.board.rows() as i8,
                cols: self.layout.board.cols() as i8,
                cells_beyond: if plan.terrain == Terrain::OpenCorridor { random.random_range(1..=3) } else { 0 },
                tolerated,
                fewest_moves: fewest_moves as u16,
                ideal_moves: ideal_moves as u16,
                most_moves: most_moves as u16,
                completes_the_task: case.is_none() && grid + 1 == plan.grids,
                bag: has_bag.then(|| random.random_range(least..=most) as u32),
                brief,
            }
        };
        (0..if case.is_some() { 1 } else { plan.grids }).map(start).collect()
    }
}
