//! What a specification asks of every rollout, and where rollouts start.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::{Bounds, Point};
use crate::blocks::flaws::FlawSet;
const MAX_GRIDS: usize = 4;
use crate::blocks::{Direction, Domain, Layout};
use crate::generate::Random;
use crate::generate::spec::Spec;

/// How the walk on one grid begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub at: Point,
    pub facing: Direction,
    /// The room for the route.
    pub rows: i8,
    pub cols: i8,
    pub tolerated: FlawSet,
}

pub type Starts = [Start; MAX_GRIDS];

/// What a round of the search lets its rollouts do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leeway {
    /// Rows and columns that an open loop leaves unused, for variety and for decoys.
    pub margin: i8,
    /// Flaws that every rollout may have.
    pub tolerated: FlawSet,
    /// Whether each rollout may also have some others, drawn at random.
    pub tries_flaws: bool,
}

pub struct Stage {
    pub domain: Domain,
    pub layout: Layout,
    pub side: usize,
    pub grid_count: usize,
    pub min_moves: usize,
    pub max_moves: usize,
    /// A route this long has had every chance to score.
    pub ample_moves: usize,
    pub for_proof: bool,
    /// The grid's place on the canvas, where a layout pins it.
    pub anchor: Option<Bounds>,
    pub goal: Option<Point>,
    places: Vec<Point>,
    widest_margin: i8,
}

impl Stage {
    pub fn new(spec: &Spec) -> Self {
        let layout = spec.layout.clone();
        let side = layout.board.longer_side();
        let last = Point { row: layout.board.rows() as i8 - 1, col: layout.board.cols() as i8 - 1 };
        let anchor = (!layout.fixes_nothing()).then_some(Bounds { first: Point::default(), last });
        let places = match layout.avatar {
            Some(avatar) => vec![Point::of(avatar.cell)],
            None if anchor.is_some() => layout.places_for_avatar().map(Point::of).collect(),
            None => vec![Point::default()],
        };
        // The paper's mode wants the best score alone, and so all the room. A route that can bend scores well in less.
        let widest_margin =
            if spec.allow_shortcuts { 0 } else { side / if spec.sketch.has_conditional() { 3 } else { 5 } };
        Self {
            widest_margin: widest_margin as i8,
            domain: spec.domain,
            side,
            grid_count: spec.grid_count,
            min_moves: *spec.moves.start(),
            max_moves: *spec.moves.end(),
            ample_moves: (4 * side).max(spec.moves.start() + side),
            for_proof: !spec.allow_shortcuts,
            anchor,
            goal: layout.goal.map(Point::of),
            places,
            layout,
        }
    }

    /// Whether every start leads to the same walks, turned or shifted.
    pub fn starts_are_alike(&self) -> bool {
        let board = &self.layout.board;
        self.layout.avatar.is_some() || (self.anchor.is_none() && board.rows() == board.cols())
    }

    pub fn draw_margin(&self, random: &mut Random) -> i8 {
        random.random_range(0..=self.widest_margin)
    }

    pub fn draw_starts(&self, leeway: Leeway, has_open_loop: bool, random: &mut Random) -> Starts {
        let board = &self.layout.board;
        let margin = if has_open_loop && self.anchor.is_none() { leeway.margin } else { 0 };
        let room = |side: usize| (side as i8 - margin).max(side.min(5) as i8);
        let tolerated = if leeway.tries_flaws {
            let drawn = |flaw: &_| leeway.tolerated.contains(*flaw) || random.random();
            crate::blocks::Flaw::ALL.into_iter().filter(drawn).collect()
        } else {
            leeway.tolerated
        };
        let facing = Direction::ALL[random.random_range(0..4)];
        // Each grid faces another way, so that even a solution with no test gets grids that differ.
        std::array::from_fn(|grid| Start {
            at: self.places.choose(random).copied().unwrap_or_default(),
            facing: self.layout.avatar.map_or(facing.turned([0, 2, 1, 3][grid]), |avatar| avatar.facing),
            rows: room(board.rows()),
            cols: room(board.cols()),
            tolerated,
        })
    }
}
