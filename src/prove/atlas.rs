//! All that never changes about a task's grids, as flat tables.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::alphabet::{Actions, Alphabet, Kinds, MAX_ACTIONS, STEP, TURN};
use super::heads::{Tests, UNTIL, ones};
use crate::blocks::{Bag, Cell, Direction, GoalRule, Grid, Pose, Sensor};
use crate::budget::meter;

/// What the tables of one free cell cost to make, its pile's included.
const UNITS_PER_CELL: u64 = 12;

/// A grid, a cell and a direction: four times the cell's place in the tables, plus the direction.
pub type Spot = u32;

/// The distance from a spot that has no way to the target.
pub const UNREACHABLE: u8 = u8::MAX;

/// Where the run on one grid stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Avatar {
    pub spot: Spot,
    pub bag: Bag,
}

impl Avatar {
    #[inline]
    pub fn cell(self) -> usize {
        self.spot as usize / 4
    }

    #[inline]
    pub fn facing(self) -> usize {
        self.spot as usize % 4
    }
}

#[derive(Clone, Copy)]
pub struct View {
    /// The tests that hold, but for those on amounts, and as if the bag held something.
    pub holding: Tests,
    /// The actions that meet no wall.
    pub open: Actions,
    /// No more than the fewest moves and turns to the target, and 0 only there.
    pub distance: u8,
    /// What it takes to get there.
    pub needs: Kinds,
}

pub struct Atlas {
    pub views: Vec<View>,
    /// What each action adds to a spot, by the direction faced.
    pub shifts: [[Spot; 4]; MAX_ACTIONS],
    /// Random numbers, one for each cell. A state's signature is a sum of their multiples.
    pub weights: Vec<u128>,
    pub starts: Vec<Avatar>,
    /// For each grid, the place of the cell that ends the run when a move reaches it, or else of no cell.
    pub finishes: Vec<u32>,
    /// Whether a move that reaches a goal ends the run.
    pub ends_at_touch: bool,
    width: usize,
    /// For each grid, the place of its first cell.
    origins: Vec<usize>,
}

impl Atlas {
    pub fn new(grids: &[Grid], alphabet: &Alphabet, rule: GoalRule) -> Self {
        let width = grids.iter().map(|grid| grid.start.board.cols()).max().unwrap_or(0);
        let mut cells = 0;
        let add = |grid: &Grid| {
            cells += width * grid.start.board.rows();
            cells - width * grid.start.board.rows()
        };
        let origins = grids.iter().map(add).collect();
        let mut shifts = [[0; 4]; MAX_ACTIONS];
        for (action, shifts) in alphabet.actions.iter().zip(&mut shifts) {
            *shifts = Direction::ALL.map(|facing| {
                let motion = action.motion(facing);
                let (down, across) = motion.step.map_or((0, 0), Direction::offset);
                (4 * (down * width as isize + across) + motion.facing as isize - facing as isize) as Spot
            });
        }
        let wall = View { holding: 0, open: 0, distance: UNREACHABLE, needs: STEP | TURN };
        let ends_at_touch = rule != GoalRule::End;
        let (views, weights) = (vec![wall; 4 * cells], vec![0; cells]);
        let mut atlas =
            Self { views, shifts, weights, starts: Vec::new(), finishes: Vec::new(), ends_at_touch, width, origins };
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(0);
        let by_exits: [_; 16] = std::array::from_fn(|exits| Direction::ALL.map(|facing| view(alphabet, exits, facing)));
        for (index, grid) in grids.iter().enumerate() {
            let mut ends = Vec::with_capacity(256);
            for cell in grid.start.board.free_cells() {
                let (board, place) = (&grid.start.board, atlas.place(index, cell));
                let exits = Direction::ALL.map(|side| usize::from(board.step(cell, side).is_some()) << side as usize);
                let seen = alphabet.holding(|sensor| match sensor {
                    Sensor::Look(look) => Some(look.sees(board.pile(cell))),
                    _ => None,
                });
                let lasting = seen & !alphabet.on_amounts | if grid.goal() == Some(cell) { 0 } else { UNTIL };
                let is_wanted = grid.wanted_cell().is_none_or(|wanted| wanted == cell);
                for (facing, view) in Direction::ALL.into_iter().zip(by_exits[exits.iter().sum::<usize>()]) {
                    let (spot, needs) = (4 * place + facing as usize, if is_wanted { TURN } else { STEP | TURN });
                    atlas.views[spot] = View { holding: view.holding | lasting, needs, ..view };
                    if is_wanted && grid.wanted_facing().is_none_or(|wanted| wanted == facing) {
                        ends.push(spot as Spot);
                    }
                }
                atlas.weights[place] = generator.random();
            }
            atlas.measure_from(ends, alphabet);
            meter::charge(UNITS_PER_CELL * grid.start.board.free_cells().count() as u64);
            let Pose { cell, facing } = grid.start.avatar;
            let spot = (4 * atlas.place(index, cell) + facing as usize) as Spot;
            atlas.starts.push(Avatar { spot, bag: grid.start.bag });
            let finish = grid.goal().filter(|_| ends_at_touch);
            atlas.finishes.push(finish.map_or(u32::MAX, |goal| atlas.place(index, goal) as u32));
        }
        atlas
    }

    /// Where a grid's cell is in the tables.
    pub fn place(&self, grid: usize, cell: Cell) -> usize {
        self.origins[grid] + cell.row() * self.width + cell.col()
    }

    /// The spots of the first grid that have a way to its target.
    pub fn first_spots(&self) -> impl Iterator<Item = Spot> {
        let cells = self.origins.get(1).copied().unwrap_or(self.weights.len());
        (0..4 * cells as Spot).filter(|&spot| self.views[spot as usize].distance != UNREACHABLE)
    }

    pub fn ends_at_touch_of(&self, grid: usize) -> bool {
        self.finishes[grid] != u32::MAX
    }

    /// Where the motion from one spot to another leads from this one, if nothing is in the way.
    pub fn carried(&self, spot: Spot, [from, to]: [Spot; 2]) -> Option<Spot> {
        let width = self.width as i32;
        let [(row, col), start, end] = [spot, from, to].map(|spot| (spot as i32 / 4 / width, spot as i32 / 4 % width));
        let (quarters, offset) = (spot.wrapping_sub(from) % 4, (end.0 - start.0, end.1 - start.1));
        let (down, across) = (0..quarters).fold(offset, |(down, across), _| (across, -down));
        let (row, col) = (row + down, col + across);
        (row >= 0 && (0..width).contains(&col)).then(|| 4 * (row * width + col) as Spot + (to + quarters) % 4)
    }

    #[inline]
    pub fn view(&self, avatar: Avatar) -> View {
        self.views[avatar.spot as usize]
    }

    /// Where a move or a turn leads, unless into a wall.
    #[inline]
    pub fn after(&self, spot: Spot, action: usize) -> Option<Spot> {
        let is_open = self.views[spot as usize].open >> action & 1 == 1;
        is_open.then(|| spot.wrapping_add(self.shifts[action][spot as usize % 4]))
    }

    /// Searches backwards from the spots that solve a grid: first by steps alone, and then by turns too.
    fn measure_from(&mut self, ends: Vec<Spot>, alphabet: &Alphabet) {
        let mut lined_up = ends.clone();
        for &end in &ends {
            (self.views[end as usize].distance, self.views[end as usize].needs) = (0, 0);
        }
        self.spread(&mut lined_up, alphabet.steps, |view, _| {
            let needs = view.needs;
            view.needs &= !TURN;
            needs & TURN != 0
        });
        self.spread(&mut { ends }, alphabet.steps | alphabet.turns, |view, distance| {
            let is_new = view.distance == UNREACHABLE;
            view.distance = view.distance.min(distance.min(UNREACHABLE - 2) + 1);
            is_new
        });
    }

    /// Shows `reach` each spot from which an action leads to one in the queue, with that one's distance.
    fn spread(&mut self, queue: &mut Vec<Spot>, actions: Actions, reach: impl Fn(&mut View, u8) -> bool) {
        let mut arrivals: [Vec<(Spot, Actions)>; 4] = Default::default();
        for (action, facing) in itertools::iproduct!(ones(actions).collect::<Vec<_>>(), 0..4) {
            let shift = self.shifts[action][facing];
            arrivals[shift.wrapping_add(facing as Spot) as usize % 4].push((shift, 1 << action));
        }
        let mut done = 0;
        while let Some(&spot) = queue.get(done) {
            done += 1;
            let distance = self.views[spot as usize].distance;
            for &(shift, action) in &arrivals[spot as usize % 4] {
                let before = spot.wrapping_sub(shift);
                if self
                    .views
                    .get_mut(before as usize)
                    .is_some_and(|view| view.open & action != 0 && reach(view, distance))
                {
                    queue.push(before);
                }
            }
        }
    }
}

/// What follows from the direction faced and the sides, as bits, through which the cell can be left.
fn view(alphabet: &Alphabet, exits: usize, facing: Direction) -> View {
    let is_exit = |side: Direction| exits >> side as usize & 1 == 1;
    let holding = alphabet.holding(|sensor| match sensor {
        Sensor::Look(_) => None,
        Sensor::Facing(direction) => Some(direction == facing),
        Sensor::Bag => Some(true),
        path => path.side(facing).map(is_exit),
    });
    let actions = alphabet.actions.iter().enumerate();
    let open = actions.map(|(number, action)| Actions::from(action.motion(facing).step.is_none_or(is_exit)) << number);
    View { holding, open: open.sum(), distance: UNREACHABLE, needs: 0 }
}
