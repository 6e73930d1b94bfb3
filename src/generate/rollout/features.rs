//! What the puzzle model sees. All of it is centred on and turned with the avatar, so it serves any grid.

use super::canvas::{Canvas, FREE, VISITED, WALL};
use super::episode::Episode;
use super::plan::Plan;
use super::stage::Stage;
use super::terrain::Terrain;
use super::walk::{Question, Walk};
use crate::blocks::{Action, Direction, Head, Program, Statement};
use crate::generate::encoding::Encoder;
use crate::generate::ranking::Ranking;
use crate::generate::sketch::Token;

/// The width of the puzzle model's input. It starts with the window.
pub const PUZZLE_FEATURES: usize = 288;
pub const WINDOW_SIDE: usize = 9;
const LONGEST_RAY: i8 = 10;
const SUMMARY_CONSTRUCTS: usize = 4;
const SUMMARY_GAPS: usize = 9;
pub const SUMMARY_FEATURES: usize = SUMMARY_CONSTRUCTS * 11 + SUMMARY_GAPS * 5;

/// Where one answer to a test leads, by the next test.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub walk: Walk,
    pub next: Option<Question>,
    /// How far the route could then run straight: to the left, ahead and to the right.
    pub rays: [i8; 3],
}

impl Outlook {
    #[inline]
    pub fn new(walk: Walk, next: Option<Question>, canvas: &Canvas, terrain: Terrain) -> Self {
        let sides = [walk.facing.left(), walk.facing, walk.facing.right()];
        Self { rays: sides.map(|side| ray(&walk, side, canvas, terrain.is_narrow())), walk, next }
    }
}

impl Episode {
    /// Appends the model's input for the pending question of an episode that looks ahead.
    pub fn encode(&self, plan: &Plan, stage: &Stage, features: &mut Vec<f32>) {
        let (Some(Question { condition, block, .. }), Some(outlooks)) = (self.question, &self.outlooks) else {
            return;
        };
        let mut out = Encoder::new(features, PUZZLE_FEATURES);
        let (walk, grids, teaches) = (&self.walk, self.starts.len(), stage.ranking == Ranking::Teaching);
        encode_window(&mut out, walk, &self.canvas);
        out.values(&plan.summary);
        out.one_hot(plan.construct_blocks.iter().position(|&other| other == block), SUMMARY_CONSTRUCTS);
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
        out.at_least(walk.branches.short_of(plan.needed) as usize, 1..=4);
        out.flag(walk.has_worked());
        out.flag(teaches);
        out.flag(stage.anchor.is_some());
        out.value((grids - 1 - self.grids.len()) as f32);
        out.value((self.grids.len() as f32 + self.worth_sum) / 2.0 / grids as f32);
        out.value(1.0 / grids as f32);
        let moves = f32::from(walk.counters.moves);
        out.value(((*stage.moves.start() as f32 - moves) / 16.0).clamp(0.0, 2.0));
        out.value((1.0 - (f32::from(walk.start.most_moves) - moves) / 16.0).max(0.0));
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
        outlooks.iter().for_each(|outlook| encode_outlook(&mut out, walk, outlook, plan, stage));
        if teaches {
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

fn encode_outlook(out: &mut Encoder, before: &Walk, outlook: &Outlook, plan: &Plan, stage: &Stage) {
    let after = &outlook.walk;
    out.flag(outlook.next.is_none());
    out.value(after.ending.map_or(0.0, |ending| ending.worth));
    out.value(
        (after.worth(plan, stage) - before.worth(plan, stage))
            * if stage.ranking == Ranking::Teaching { 4.0 } else { 16.0 },
    );
    out.value(f32::from(after.counters.moves - before.counters.moves).min(12.0) / 4.0);
    out.value(f32::from(after.counters.turns - before.counters.turns).min(6.0) / 2.0);
    out.value(f32::from(before.at.along(before.facing, after.at)) / 4.0);
    out.value(f32::from(before.at.along(before.facing.right(), after.at)) / 4.0);
    out.one_hot(Some(after.facing.quarters_from(before.facing)), 4);
    out.value((before.branches.short_of(plan.needed) - after.branches.short_of(plan.needed)).min(3) as f32);
    out.one_hot(outlook.next.map(|next| Token::sensor_role(next.condition.sensor)), 4);
    for length in outlook.rays {
        out.value(f32::from(length) / 6.0);
        out.at_least(length as usize, [1, 2, 4]);
    }
}

fn ray(walk: &Walk, direction: Direction, canvas: &Canvas, is_narrow: bool) -> i8 {
    let longest = walk.reach().margin(walk.at, direction).min(LONGEST_RAY);
    let is_clear = |&count: &i8| {
        let point = walk.at.step(direction, count);
        let borders_route =
            || [0, 1, 3].iter().any(|&quarters| canvas.has(point.step(direction.turned(quarters), 1), VISITED));
        !(canvas.has(point, WALL | VISITED) || (is_narrow && borders_route()))
    };
    // Nothing is decided further than one cell outside the bounds.
    let near = longest.min(walk.bounds.margin(walk.at, direction) + 1);
    (1..near + 1).find(|count| !is_clear(count)).map_or(longest, |blocked| blocked - 1)
}

/// Describes a program: its first constructs, and what the actions between them do.
pub(super) fn summary(program: &Program) -> [f32; SUMMARY_FEATURES] {
    fn gaps<'a>(body: &'a [Statement], all: &mut Vec<&'a [Statement]>) {
        let mut constructs = body.iter().filter_map(Statement::as_construct);
        for gap in body.split(|statement| statement.as_construct().is_some()) {
            all.push(gap);
            constructs.next().into_iter().flat_map(|construct| construct.bodies()).for_each(|inner| gaps(inner, all));
        }
    }
    let mut features = Vec::new();
    let mut out = Encoder::new(&mut features, SUMMARY_FEATURES);
    let mut constructs = program.each_construct();
    for _ in 0..SUMMARY_CONSTRUCTS {
        let construct = constructs.next();
        let head = construct.map(|construct| construct.head);
        let condition = head.and_then(Head::condition);
        out.construct(head.map(Head::block));
        out.one_hot(condition.map(|condition| Token::sensor_role(condition.sensor)), Token::SENSOR_ROLES);
        out.flag(condition.is_some_and(|condition| condition.negated));
        out.value(if let Some(Head::Repeat(Some(count))) = head { count as f32 / 8.0 } else { 0.0 });
        out.flag(construct.is_some_and(|construct| construct.body.iter().any(|inner| inner.as_construct().is_some())));
    }
    let mut all = Vec::new();
    gaps(&program.0, &mut all);
    for gap in all.iter().take(SUMMARY_GAPS) {
        let actions = || gap.iter().filter_map(Statement::as_action);
        for wanted in Action::STEERING.map(Token::action_role) {
            out.value(actions().filter(|&action| Token::action_role(action) == wanted).count() as f32 / 2.0);
        }
        out.flag(actions().next().is_some_and(Action::is_turn));
        out.flag(actions().any(Action::is_work));
    }
    std::array::from_fn(|index| features[index])
}
