//! What a specification asks of every rollout, and where rollouts start.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::blocks::flaws::FlawSet;
use crate::blocks::worlds::Aim;
use crate::blocks::{Direction, Layout, Sensor};
use crate::generate::Random;
use crate::generate::catalog::Thing;
use crate::generate::certifier::Carving;
use crate::generate::plane::{Bounds, Point};
use crate::generate::schedule::{Phase, Schedule};
use crate::generate::spec::{MOST_GRIDS, SIDES, Spec};

/// The share of the first grid's length, in percent, that each grid aims at, so that they differ.
const LENGTH_OF_GRID: [usize; MOST_GRIDS] = [100, 65, 35, 80];
/// The paper's mode stops finding more on a pile at one digit.
const LARGEST_TESTED_PILE: i16 = 9;
/// A corridor and the walls beside it take about this many cells for each move.
const CELLS_PER_MOVE: usize = 3;

/// How the walk on one grid begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub at: Point,
    pub facing: Direction,
    /// The room for the route.
    pub rows: i8,
    pub cols: i8,
    pub tolerated: FlawSet,
    pub ideal_moves: u16,
    /// Tests stop finding more on a pile of this size.
    pub largest_pile: i16,
}

pub type Starts = [Start; MOST_GRIDS];

/// What a round of the search lets its rollouts do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leeway {
    /// Rows and columns that an open loop leaves unused, for variety and for decoys.
    pub margin: i8,
    /// The length of route to aim at.
    pub ideal_moves: usize,
    /// Flaws that every rollout may have.
    pub tolerated: FlawSet,
    /// Flaws that each rollout may have by the toss of a coin.
    pub tried: FlawSet,
}

pub struct Stage {
    pub aim: Aim,
    pub things: Vec<Thing>,
    pub has_one_turn: bool,
    pub layout: Layout,
    /// Whether each grid is only as large as its route.
    pub crops: bool,
    pub side: usize,
    pub grid_count: usize,
    /// Whether a grid may come twice or show next to nothing, since the request seems to leave no others.
    pub takes_poor_grids: bool,
    pub min_moves: usize,
    pub max_moves: usize,
    /// Whether routes are ranked for teaching and must bear a proof, or by the paper's score.
    pub teaches: bool,
    /// The grid's place on the canvas, where a layout pins it.
    pub anchor: Option<Bounds>,
    pub goal: Option<Point>,
    /// The cells that the layout fixes and that must be cleared.
    pub fixed_piles: i16,
    places: Vec<Point>,
    widest_margin: i8,
    ideal_moves: RangeInclusive<usize>,
    side_paths: usize,
    /// Whether the avatar starts facing east on every grid.
    is_upright: bool,
}

impl Stage {
    pub fn new(spec: &Spec, phase: Phase) -> Self {
        let side = phase.side.max((CELLS_PER_MOVE * spec.taste.moves.start()).isqrt() + 1).min(*SIDES.end());
        let layout = spec.layout.clone().unwrap_or_else(|| Layout::open(side, side));
        let (board, rules, teaches) = (&layout.board, spec.domain.rules(), !spec.allow_shortcuts);
        let side = board.longer_side();
        let last = Point { row: board.rows() as i8 - 1, col: board.cols() as i8 - 1 };
        let anchor = spec.has_layout().then_some(Bounds { first: Point::default(), last });
        let places = match layout.avatar {
            Some(avatar) => vec![Point::of(avatar.cell)],
            None if anchor.is_some() => layout.places_for_avatar().map(Point::of).collect(),
            None => vec![Point::default()],
        };
        let is_maze = spec.aim == Aim::Goal;
        let tests_facing =
            spec.toolbox.conditions.iter().any(|condition| matches!(condition.sensor, Sensor::Facing(_)));
        let can_differ_upright =
            (spec.sketch.has_tests() && spec.sketch.has_loop()) || spec.grid_count == spec.sketch.fewest_grids();
        Self {
            aim: spec.aim,
            things: rules.things().collect(),
            has_one_turn: spec.toolbox.has_one_turn(),
            crops: spec.layout.is_none() && teaches && !is_maze,
            side,
            grid_count: spec.grid_count,
            takes_poor_grids: !teaches || phase == Schedule::last_phase(),
            min_moves: *spec.moves.start(),
            max_moves: if teaches && phase.keeps_level { spec.taste.most_moves } else { *spec.moves.end() },
            teaches,
            anchor,
            goal: layout.goal.map(Point::of),
            fixed_piles: board.cells().filter(|&cell| board.amount(cell) != 0).count() as i16,
            places,
            // The paper's mode wants the best score alone, and so all the room.
            widest_margin: if teaches { (side / 4) as i8 } else { 0 },
            ideal_moves: spec.taste.moves.clone(),
            side_paths: if is_maze { spec.taste.level.pick([1, 2, 3]) } else { 0 },
            is_upright: teaches && !is_maze && !tests_facing && can_differ_upright,
            layout,
        }
    }

    /// Any route to a goal keeps the habits of mazes.
    #[inline]
    pub fn is_maze(&self) -> bool {
        self.aim == Aim::Goal
    }

    pub fn carving(&self) -> Carving<'_> {
        Carving { layout: &self.layout.board, side_paths: self.side_paths }
    }

    /// A route this long has had every chance to rank well.
    pub fn ample_moves(&self, start: Start) -> usize {
        if self.teaches { usize::from(start.ideal_moves) + 3 } else { (4 * self.side).max(self.min_moves + self.side) }
    }

    /// Whether every start leads to the same walks, turned or shifted.
    pub fn starts_are_alike(&self) -> bool {
        let board = &self.layout.board;
        self.layout.avatar.is_some() || (self.anchor.is_none() && (self.is_upright || board.rows() == board.cols()))
    }

    /// With no flaw allowed.
    pub fn draw_leeway(&self, random: &mut Random) -> Leeway {
        let margin = random.random_range(0..=self.widest_margin);
        Leeway { margin, ideal_moves: random.random_range(self.ideal_moves.clone()), ..Leeway::default() }
    }

    pub fn draw_starts(&self, leeway: Leeway, has_open_loop: bool, random: &mut Random) -> Starts {
        let board = &self.layout.board;
        let margin = if has_open_loop && self.anchor.is_none() { leeway.margin } else { 0 };
        let room = |side: usize| (side as i8 - margin).max(side.min(5) as i8);
        let tolerated = leeway.tolerated.iter().chain(leeway.tried.iter().filter(|_| random.random())).collect();
        let facing = Direction::ALL[random.random_range(0..4)];
        std::array::from_fn(|grid| {
            let ideal_moves = (leeway.ideal_moves * LENGTH_OF_GRID[grid]).div_ceil(100).max(self.min_moves);
            Start {
                at: self.places.choose(random).copied().unwrap_or_default(),
                facing: match self.layout.avatar {
                    Some(avatar) => avatar.facing,
                    None if self.is_upright && self.anchor.is_none() => Direction::East,
                    // Each grid faces another way, so that even a solution with no test gets grids that differ.
                    None => facing.turned([0, 2, 1, 3][grid]),
                },
                rows: room(board.rows()),
                cols: room(board.cols()),
                tolerated,
                ideal_moves: ideal_moves as u16,
                largest_pile: if self.teaches { 2 + ideal_moves as i16 / 2 } else { LARGEST_TESTED_PILE },
            }
        })
    }
}
