//! A task's grids as flat tables, with markers that can be changed and taken back.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::heads::{self, Heads};
const MAX_MARKERS: u8 = 99;
const MAX_GRIDS: usize = 4;
use crate::blocks::{Action, Cell, Condition, Direction, Grid, Pose, Sensor};

/// A grid, a cell and a direction: four times the cell's place in the tables, plus the direction.
pub type Spot = u32;

/// Kinds of action, as bits. Either turn can stand in for the other, so they are one kind.
pub type Kinds = u8;

pub const fn kind(action: Action) -> Kinds {
    [1, 2, 2, 4, 8][action.old_index() as usize]
}

/// By table, as the portable instruction set has no count of bits.
#[inline]
pub fn count(kinds: Kinds) -> u8 {
    [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4][usize::from(kinds % 16)]
}

const PATH_AHEAD: u8 = 1;
const MARKER_PRESENT: Heads = 1 << 6;
const NO_MARKER_PRESENT: Heads = 1 << 7;

/// A marker adds its cell's weight to the signature. Two different boards share one with a chance below 2^-120.
static WEIGHTS: LazyLock<Vec<u128>> = LazyLock::new(|| {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(0);
    (0..MAX_GRIDS * Cell::COUNT).map(|_| generator.random()).collect()
});

/// Where the run on one grid stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Avatar {
    pub spot: Spot,
    /// The markers still to be picked up, and to be put down.
    pub surplus: u32,
    pub shortfall: u32,
}

/// What is known of the markers on all grids without looking at them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub signature: u128,
    /// Counts the changes that a test could ever notice: picks, and puts on an empty cell.
    pub upsets: u32,
}

#[derive(Clone, Copy, Default)]
struct Pile {
    markers: u8,
    wanted: u8,
}

pub struct Field {
    /// For each spot, the path conditions that hold.
    paths: Vec<u8>,
    /// For each spot, the fewest moves and turns to the target, up to a cap.
    distances: Vec<u8>,
    /// For each spot, whether moves alone lead to the target.
    lined_up: Vec<bool>,
    piles: Vec<Pile>,
    weights: &'static [u128],
    /// Each changed cell with the markers that it had.
    trail: Vec<(u16, u8)>,
    strides: [Spot; 4],
    pub starts: Vec<Avatar>,
    /// For each grid, the cell of the goal or of the end pose.
    pub targets: [u32; MAX_GRIDS],
}

impl Field {
    /// Distances are exact up to `limit`.
    pub fn new(grids: &[Grid], limit: usize) -> Self {
        let cells = grids.len() * Cell::COUNT;
        let origin = Cell::new(0, 0);
        let stride = |direction| (4 * origin.towards(direction).index()).wrapping_sub(4 * origin.index()) as Spot;
        let mut field = Self {
            paths: vec![0; 4 * cells],
            distances: vec![limit.min(254) as u8 + 1; 4 * cells],
            lined_up: vec![false; 4 * cells],
            piles: vec![Pile::default(); cells],
            weights: &WEIGHTS,
            trail: Vec::with_capacity(256),
            strides: Direction::ALL.map(stride),
            starts: Vec::with_capacity(grids.len()),
            targets: [0; MAX_GRIDS],
        };
        grids.iter().for_each(|grid| field.add(grid));
        field
    }

    fn add(&mut self, grid: &Grid) {
        let index = self.starts.len();
        let spot = |pose: Pose| (4 * (index * Cell::COUNT + pose.cell.index()) + pose.facing as usize) as Spot;
        let board = &grid.start.board;
        let mut start = Avatar { spot: spot(grid.start.avatar), ..Avatar::default() };
        for cell in board.cells().filter(|&cell| board.is_free(cell)) {
            let free = cell.neighbours().map(|neighbour| board.is_free(neighbour));
            for facing in Direction::ALL {
                let sides = [(Sensor::Ahead, facing), (Sensor::Left, facing.left()), (Sensor::Right, facing.right())];
                let holding = sides.map(|(sensor, side)| Condition { sensor, negated: !free[side as usize] });
                self.paths[spot(Pose { cell, facing }) as usize] =
                    holding.map(heads::condition).iter().sum::<u32>() as u8;
            }
            let pile =
                Pile { markers: board.markers(cell), wanted: grid.end().map_or(0, |end| end.board.markers(cell)) };
            start.surplus += u32::from(pile.markers.saturating_sub(pile.wanted));
            start.shortfall += u32::from(pile.wanted.saturating_sub(pile.markers));
            self.piles[index * Cell::COUNT + cell.index()] = pile;
        }
        self.starts.push(start);
        let mut ends = Vec::with_capacity(256);
        ends.extend(grid.end().map(|end| spot(end.avatar)));
        ends.extend(grid.goal().iter().flat_map(|&cell| Direction::ALL.map(|facing| spot(Pose { cell, facing }))));
        self.targets[index] = ends[0] / 4;
        self.measure_from(ends);
    }

    /// Searches backwards from the spots that solve a grid.
    fn measure_from(&mut self, mut queue: Vec<Spot>) {
        for &end in &queue {
            self.distances[end as usize] = 0;
            let mut next = Some(end);
            while let Some(spot) = next {
                self.lined_up[spot as usize] = true;
                next = self.behind(spot);
            }
        }
        let mut done = 0;
        while let Some(&spot) = queue.get(done) {
            done += 1;
            let distance = self.distances[spot as usize] + 1;
            for before in [turned(spot, 1), turned(spot, 3)].into_iter().chain(self.behind(spot)) {
                if distance < self.distances[before as usize] {
                    self.distances[before as usize] = distance;
                    queue.push(before);
                }
            }
        }
    }

    fn behind(&self, spot: Spot) -> Option<Spot> {
        self.ahead(turned(spot, 2)).map(|back| turned(back, 2))
    }

    /// Where a move leads, unless into a wall.
    #[inline]
    pub fn ahead(&self, spot: Spot) -> Option<Spot> {
        (self.paths[spot as usize] & PATH_AHEAD != 0).then(|| spot.wrapping_add(self.strides[spot as usize % 4]))
    }

    /// The conditions that hold.
    #[inline]
    pub fn holding(&self, spot: Spot) -> Heads {
        let marker = if self.piles[spot as usize / 4].markers > 0 { MARKER_PRESENT } else { NO_MARKER_PRESENT };
        Heads::from(self.paths[spot as usize]) | marker
    }

    /// Whether the action is sure to crash.
    #[inline]
    pub fn blocks(&self, action: Action, spot: Spot) -> bool {
        match action {
            Action::Move => self.ahead(spot).is_none(),
            Action::PickMarker => self.piles[spot as usize / 4].markers == 0,
            _ => false,
        }
    }

    /// Picks up a marker, and says whether there was one.
    #[inline]
    pub fn pick(&mut self, avatar: &mut Avatar, tally: &mut Tally) -> bool {
        let cell = avatar.spot as usize / 4;
        let pile = self.piles[cell];
        if pile.markers == 0 {
            return false;
        }
        let useful = pile.markers > pile.wanted;
        avatar.surplus -= u32::from(useful);
        avatar.shortfall += u32::from(!useful);
        tally.signature = tally.signature.wrapping_sub(self.weights[cell]);
        tally.upsets += 1;
        self.trail.push((cell as u16, pile.markers));
        self.piles[cell].markers -= 1;
        true
    }

    /// Puts down a marker, and says whether there was room.
    #[inline]
    pub fn put(&mut self, avatar: &mut Avatar, tally: &mut Tally) -> bool {
        let cell = avatar.spot as usize / 4;
        let pile = self.piles[cell];
        if pile.markers == MAX_MARKERS {
            return false;
        }
        let useful = pile.markers < pile.wanted;
        avatar.shortfall -= u32::from(useful);
        avatar.surplus += u32::from(!useful);
        tally.signature = tally.signature.wrapping_add(self.weights[cell]);
        tally.upsets += u32::from(pile.markers == 0);
        self.trail.push((cell as u16, pile.markers));
        self.piles[cell].markers += 1;
        true
    }

    #[inline]
    pub fn changes(&self) -> usize {
        self.trail.len()
    }

    /// Takes back all but the first `changes` marker actions.
    #[inline]
    pub fn take_back(&mut self, changes: usize) {
        while self.trail.len() > changes
            && let Some((cell, markers)) = self.trail.pop()
        {
            self.piles[usize::from(cell)].markers = markers;
        }
    }

    /// The markers under the avatar, less those wanted there.
    #[inline]
    pub fn excess(&self, spot: Spot) -> i32 {
        let pile = self.piles[spot as usize / 4];
        i32::from(pile.markers) - i32::from(pile.wanted)
    }

    /// A lower bound on the actions that must still run. It is 0 only on a solved grid.
    #[inline]
    pub fn fewest_actions(&self, avatar: Avatar) -> u32 {
        u32::from(self.distances[avatar.spot as usize]) + avatar.surplus + avatar.shortfall
    }

    /// The kinds of action that must still run.
    #[inline]
    pub fn needs(&self, grid: usize, avatar: Avatar) -> Kinds {
        let work_elsewhere = avatar.surplus + avatar.shortfall > self.excess(avatar.spot).unsigned_abs();
        let must_move = work_elsewhere || avatar.spot / 4 != self.targets[grid];
        let needed = |action, needed: bool| kind(action) * u8::from(needed);
        needed(Action::Move, must_move)
            | needed(Action::TurnLeft, !self.lined_up[avatar.spot as usize])
            | avatar.marker_needs()
    }
}

impl Avatar {
    #[inline]
    pub fn marker_needs(self) -> Kinds {
        (kind(Action::PickMarker) * u8::from(self.surplus > 0))
            | (kind(Action::PutMarker) * u8::from(self.shortfall > 0))
    }
}

/// The spot after this many quarter turns to the right.
#[inline]
pub fn turned(spot: Spot, quarters: u32) -> Spot {
    spot & !3 | (spot + quarters) & 3
}
