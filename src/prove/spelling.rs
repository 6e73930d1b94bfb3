//! The runs of turns that the search writes.

use arrayvec::ArrayVec;

use super::alphabet::{Actions, MAX_ACTIONS};
use super::heads::ones;
use super::rules::{Pruning, Rule};
use crate::blocks::{Action, Direction};

/// An automaton. A state stands for the turns since the last other block, and 0 for none.
#[derive(Default)]
pub struct Spelling {
    pub turns_after: [Actions; 4],
    pub next: [[u8; MAX_ACTIONS]; 4],
}

impl Spelling {
    pub fn new(actions: &[Action], turns: Actions, are_limited: bool, pruning: &Pruning) -> Self {
        // A run of turns does nothing but change the direction, so a shortest run to that direction can replace it.
        // Where a turn has a limit, the replacement might pass that.
        if !are_limited && pruning.applies(Rule::ShortestTurns) {
            Self::shortest(actions, turns)
        } else {
            Self::up_to_three(turns)
        }
    }

    /// Among any four turns, some neighbours cancel out and can be cut. The state is the number of turns.
    fn up_to_three(turns: Actions) -> Self {
        Self { turns_after: [turns, turns, turns, 0], next: [1, 2, 3, 0].map(|length| [length; MAX_ACTIONS]) }
    }

    /// The state is the way that the turns leave an avatar that faced north.
    fn shortest(actions: &[Action], turns: Actions) -> Self {
        let mut spelling = Self::default();
        let mut reached = ArrayVec::<Direction, 4>::from_iter([Direction::North]);
        let mut done = 0;
        while let Some(&facing) = reached.get(done) {
            done += 1;
            for turn in ones(turns) {
                let after = actions[turn].motion(facing).facing;
                if !reached.contains(&after) {
                    reached.push(after);
                    spelling.turns_after[facing as usize] |= 1 << turn;
                    spelling.next[facing as usize][turn] = after as u8;
                }
            }
        }
        spelling
    }
}
