//! A grid: the world at the start, and what solves it.

use super::board::Board;
use super::error::InputError;
use super::geometry::{Cell, Direction, Pose};
use super::things::{Bag, Crash};
use super::vocabulary::{Action, Condition, Sensor};

/// A board with the avatar on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub avatar: Pose,
    pub bag: Bag,
    /// Last, so that it is compared last.
    pub board: Board,
}

impl World {
    /// With an endless bag.
    pub fn new(board: Board, avatar: Pose) -> Self {
        Self { board, avatar, bag: None }
    }

    #[inline]
    pub fn holds(&self, condition: Condition) -> bool {
        let Pose { cell, facing } = self.avatar;
        let sensed = match condition.sensor {
            Sensor::Look(look) => look.sees(self.board.pile(cell)),
            Sensor::Facing(direction) => facing == direction,
            Sensor::Bag => self.bag != Some(0),
            path => path.side(facing).and_then(|side| self.board.step(cell, side)).is_some(),
        };
        sensed != condition.negated
    }

    /// Does the action, or leaves the world as it is.
    #[inline]
    pub fn act(&mut self, action: Action) -> Result<(), Crash> {
        let Pose { mut cell, facing } = self.avatar;
        if let Some(work) = action.work() {
            let (pile, bag) = work.apply(self.board.pile(cell), self.bag)?;
            self.board.set_pile(cell, pile);
            self.bag = bag;
        }
        let motion = action.motion(facing);
        if let Some(direction) = motion.step {
            cell = self.board.step(cell, direction).ok_or(Crash::Wall)?;
        }
        self.avatar = Pose { cell, facing: motion.facing };
        Ok(())
    }
}

/// What of an end grid is graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MustMatch {
    pub markers: bool,
    pub position: bool,
    pub facing: bool,
}

impl MustMatch {
    pub const ALL: Self = Self { markers: true, position: true, facing: true };
}

impl Default for MustMatch {
    fn default() -> Self {
        Self::ALL
    }
}

/// What solves a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The goal, which is never the start cell.
    Goal(Cell),
    /// The world at the end, with the same walls as at the start. Its bag is not graded.
    End(World, MustMatch),
    /// Nothing is left on any cell.
    Cleared,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub start: World,
    pub target: Target,
}

impl Grid {
    /// Checks that the start and the target belong together, and gives an end the start's thin walls.
    pub fn new(start: World, target: Target) -> Result<Self, InputError> {
        let board = &start.board;
        let is_free = |cell| board.contains(cell) && board.is_free(cell);
        if !is_free(start.avatar.cell) {
            return Err(InputError::at("start", "the avatar must stand on a free cell"));
        }
        let target = match target {
            Target::Goal(goal) if !is_free(goal) || goal == start.avatar.cell => {
                return Err(InputError::at("start", "the goal must be a free cell other than the avatar's"));
            }
            Target::End(end, must_match) => {
                if (end.board.rows(), end.board.cols()) != (board.rows(), board.cols()) {
                    let detail = format!("the end grid must be {}×{} like the start", board.rows(), board.cols());
                    return Err(InputError::at("end", detail));
                }
                if !is_free(end.avatar.cell) {
                    return Err(InputError::at("end", "the avatar must end on a cell that is free at the start"));
                }
                if let Some(cell) = board.cells().find(|&cell| board.is_free(cell) != end.board.is_free(cell)) {
                    let place = format!("row {}, column {}", cell.row(), cell.col());
                    return Err(InputError::at("end", format!("{place}: walls must be the same as at the start")));
                }
                let mut walled = World::new(board.clone(), end.avatar);
                board.free_cells().for_each(|cell| walled.board.set_pile(cell, end.board.pile(cell)));
                Target::End(walled, must_match)
            }
            other => other,
        };
        Ok(Self { start, target })
    }

    /// The board at the start, and at the end where there is one.
    pub fn boards_mut(&mut self) -> impl Iterator<Item = &mut Board> {
        let end = if let Target::End(end, _) = &mut self.target { Some(&mut end.board) } else { None };
        std::iter::once(&mut self.start.board).chain(end)
    }

    pub fn goal(&self) -> Option<Cell> {
        if let Target::Goal(goal) = self.target { Some(goal) } else { None }
    }

    pub fn end(&self) -> Option<&World> {
        if let Target::End(end, _) = &self.target { Some(end) } else { None }
    }

    pub fn must_match(&self) -> Option<MustMatch> {
        if let Target::End(_, must_match) = self.target { Some(must_match) } else { None }
    }

    /// Where the avatar must end, if that is graded.
    pub fn wanted_cell(&self) -> Option<Cell> {
        match &self.target {
            Target::Goal(goal) => Some(*goal),
            Target::End(end, must_match) => must_match.position.then_some(end.avatar.cell),
            Target::Cleared => None,
        }
    }

    pub fn wanted_facing(&self) -> Option<Direction> {
        self.end()
            .filter(|_| self.must_match().is_some_and(|must_match| must_match.facing))
            .map(|end| end.avatar.facing)
    }

    /// What must be left on a cell. If one cell is graded, all are.
    #[inline]
    pub fn wanted_amount(&self, cell: Cell) -> Option<i16> {
        match &self.target {
            Target::Goal(_) => None,
            Target::End(end, must_match) => must_match.markers.then(|| end.board.amount(cell)),
            Target::Cleared => Some(0),
        }
    }

    /// What a cell must gain.
    pub fn wanted_change(&self, cell: Cell) -> i16 {
        self.wanted_amount(cell).map_or(0, |wanted| wanted - self.start.board.amount(cell))
    }

    /// Whether any cell must change.
    pub fn has_work(&self) -> bool {
        !self.has_wanted_amounts(&self.start.board)
    }

    fn has_wanted_amounts(&self, board: &Board) -> bool {
        match &self.target {
            Target::Goal(_) => true,
            Target::End(end, must_match) => !must_match.markers || end.board == *board,
            Target::Cleared => board.is_cleared(),
        }
    }

    /// Whether a run that ends in this world has solved the grid.
    pub fn is_solved_by(&self, world: &World) -> bool {
        self.wanted_cell().is_none_or(|cell| cell == world.avatar.cell)
            && self.wanted_facing().is_none_or(|facing| facing == world.avatar.facing)
            && self.has_wanted_amounts(&world.board)
    }
}
