//! What the puzzle model sees. All of it is centred on and turned with the avatar, so it serves any grid.

use super::canvas::{Canvas, FREE, VISITED, WALL};
use super::episode::{Episode, Status};
use super::outlook::Outlook;
use super::solution::Solution;
use super::stage::Stage;
use super::summary::SUMMARY_CONSTRUCTS;
use super::walk::{Pause, Walk};
use crate::blocks::Direction;
use crate::generate::encoding::Encoder;
use crate::generate::sketch::Token;

/// The width of the puzzle model's input. It starts with the window.
pub const PUZZLE_FEATURES: usize = 288;
pub const WINDOW_SIDE: usize = 9;

impl Episode {
    /// Appends the model's input for the pending choice of an episode that is watched.
    pub fn encode(&self, solution: &Solution, stage: &Stage, features: &mut Vec<f32>) {
        let (Status::Choosing { condition, block }, Some(outlooks)) = (self.status(), &self.outlooks) else { return };
        let mut out = Encoder::new(features, PUZZLE_FEATURES);
        let walk = &self.walk;
        encode_window(&mut out, walk, &self.canvas);
        out.values(&solution.summary);
        out.one_hot(solution.construct_blocks.iter().position(|&other| other == block), SUMMARY_CONSTRUCTS);
        out.one_hot(Some(Token::sensor_role(condition.sensor)), 4);
        for slot in 0..3 {
            let rounds = walk.cursor.rounds_left(slot);
            out.value(f32::from(rounds) / 8.0);
            out.at_least(rounds.into(), [1, 2]);
        }
        let side = stage.side as f32;
        out.value(side / 16.0);
        out.value(8.0 / side);
        walk.counters.shares(stage.side).into_iter().for_each(|share| out.value(share as f32));
        out.value(walk.ending.map_or(0.0, |ending| ending.worth));
        out.at_least(walk.branches.short_of(solution.needed) as usize, 1..=4);
        out.flag(walk.has_worked());
        out.flag(stage.teaches);
        out.flag(stage.anchor.is_some());
        out.value((stage.grid_count - 1 - self.grid) as f32);
        out.value((self.grid as f32 + self.worth_sum) / 2.0 / stage.grid_count as f32);
        out.value(1.0 / stage.grid_count as f32);
        let moves = f32::from(walk.counters.moves);
        out.value(((stage.min_moves as f32 - moves) / 16.0).clamp(0.0, 2.0));
        out.value((1.0 - (stage.max_moves as f32 - moves) / 16.0).max(0.0));
        out.flag(stage.goal.is_some());
        for direction in [walk.facing, walk.facing.right()] {
            out.value(stage.goal.map_or(0.0, |goal| f32::from(walk.at.along(direction, goal)) / 8.0));
            out.value(f32::from(walk.at.along(direction, walk.start.at)) / side);
        }
        for direction in [0, 1, 2, 3].map(|quarters| walk.facing.turned(quarters)) {
            let room = f32::from(walk.reach().margin(walk.at, direction));
            out.value(room / side);
            out.value(room.min(6.0) / 4.0);
            out.value(f32::from(walk.bounds.margin(walk.at, direction)) / side);
        }
        out.at_least(self.canvas.run_length(walk.at, walk.facing.turned(2), VISITED) as usize, 1..=4);
        outlooks.iter().for_each(|outlook| encode_outlook(&mut out, walk, outlook, solution, stage));
        if stage.teaches {
            let ideal = f32::from(walk.start.ideal_moves);
            out.value(((ideal - moves) / 6.0).clamp(-2.0, 3.0));
            out.value(ideal / 12.0);
            out.values(&walk.silhouette.features());
        }
    }
}

/// 1 for the route, a half for another free cell, -1 for a wall or past the edge, 0 for undecided.
fn encode_window(out: &mut Encoder, walk: &Walk, canvas: &Canvas) {
    const RADIUS: i8 = WINDOW_SIDE as i8 / 2;
    const SHADES: [f32; 8] = [0.0, 0.5, -1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
    let reach = walk.reach();
    let (ahead, right) = (walk.facing, walk.facing.right());
    let span = |direction: Direction| -reach.margin(walk.at, direction.turned(2))..=reach.margin(walk.at, direction);
    let (rows, cols) = (span(ahead), span(right));
    let mut window = [-1.0; WINDOW_SIDE * WINDOW_SIDE];
    for forward in (-RADIUS).max(*rows.start())..=RADIUS.min(*rows.end()) {
        let middle = walk.at.step(ahead, forward);
        let row = &mut window[(RADIUS - forward) as usize * WINDOW_SIDE..][..WINDOW_SIDE];
        for across in (-RADIUS).max(*cols.start())..RADIUS.min(*cols.end()) + 1 {
            row[(RADIUS + across) as usize] =
                SHADES[usize::from(canvas.flags(middle.step(right, across)) & (FREE | WALL | VISITED))];
        }
    }
    out.values(&window);
}

fn encode_outlook(out: &mut Encoder, before: &Walk, outlook: &Outlook, solution: &Solution, stage: &Stage) {
    let (after, pause) = (&outlook.walk, outlook.pause);
    out.flag(pause == Pause::Over);
    out.value(after.ending.map_or(0.0, |ending| ending.worth));
    out.value((after.worth(solution, stage) - before.worth(solution, stage)) * if stage.teaches { 4.0 } else { 16.0 });
    out.value(f32::from(after.counters.moves - before.counters.moves).min(12.0) / 4.0);
    out.value(f32::from(after.counters.turns - before.counters.turns).min(6.0) / 2.0);
    out.value(f32::from(before.at.along(before.facing, after.at)) / 4.0);
    out.value(f32::from(before.at.along(before.facing.right(), after.at)) / 4.0);
    out.one_hot(Some(after.facing.quarters_from(before.facing)), 4);
    out.value((before.branches.short_of(solution.needed) - after.branches.short_of(solution.needed)).min(3) as f32);
    let next_sensor =
        if let Pause::Undecided { condition, .. } = pause { Some(Token::sensor_role(condition.sensor)) } else { None };
    out.one_hot(next_sensor, 4);
    for length in outlook.rays {
        out.value(f32::from(length) / 6.0);
        out.at_least(length as usize, [1, 2, 4]);
    }
}
