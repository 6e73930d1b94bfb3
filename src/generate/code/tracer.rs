//! Writes codes that walk from a fixed start to a fixed goal.
//!
//! A code with no test has one route, and hardly any drawn blind ends on the goal. So this goes through the sketch's
//! codes in order, runs each as it is written, and drops a beginning as soon as its route crashes or touches itself.

use std::ops::RangeInclusive;

use super::draft::{Choice, Draft};
use crate::blocks::program::COUNTS;
use crate::blocks::{Action, Block, Cell, Program, World};
use crate::budget::{Budget, Stop};
use crate::generate::sketch::{Token, spell};
use crate::generate::spec::Spec;

/// More than a search would try.
const MOST_CODES: usize = 600;
/// No route of a generated grid takes more rounds of a `RepeatUntil`.
const MOST_ROUNDS: u32 = 32;

/// A loop whose body is being written.
#[derive(Clone)]
struct OpenLoop {
    first_action: usize,
    counts: RangeInclusive<u32>,
    /// Where its count stands among the tokens, if it has one.
    count_token: Option<usize>,
}

struct Tracer<'a> {
    spec: Spec,
    goal: Cell,
    /// The layout with every undecided cell free.
    world: World,
    route: Vec<Cell>,
    /// All that has run so far.
    actions: Vec<Action>,
    tokens: Vec<Token>,
    loops: Vec<OpenLoop>,
    found: Vec<Program>,
    budget: &'a mut Budget,
}

/// The smallest codes that `work` finds. None unless the layout has both ends, and the sketch no test.
pub fn trace(spec: &Spec, work: u64, budget: &mut Budget) -> Result<Vec<Program>, Stop> {
    let layout = spec.layout.as_ref().filter(|_| !spec.sketch.has_tests() && !spec.sketch.has_function());
    let Some((layout, (avatar, goal))) = layout.and_then(|layout| Some((layout, layout.avatar.zip(layout.goal)?)))
    else {
        return Ok(Vec::new());
    };
    let mut world = World::new(layout.board.clone(), avatar);
    layout.board.cells().filter(|&cell| layout.board.is_unknown(cell)).for_each(|cell| world.board.set_free(cell));
    let found = budget.capped(work, |budget| {
        let (route, actions, tokens, loops, found) = (vec![avatar.cell], vec![], vec![], vec![], vec![]);
        let mut tracer = Tracer { spec: spec.clone(), goal, world, route, actions, tokens, loops, found, budget };
        let _ = spec.blocks.clone().try_for_each(|size| {
            tracer.spec.blocks = size..=size;
            tracer.go_on(&Draft::default())
        });
        tracer.found
    });
    budget.poll().map(|()| found)
}

impl Tracer<'_> {
    fn go_on(&mut self, draft: &Draft) -> Result<(), Stop> {
        self.budget.spend(10)?;
        if draft.is_complete(&self.spec) {
            if self.world.avatar.cell == self.goal {
                self.found.push(spell(self.spec.sketch.program(), &self.tokens));
            }
            return if self.found.len() < MOST_CODES { Ok(()) } else { Err(Stop::WorkLimit) };
        }
        let choices = draft.choices(&self.spec);
        // A count is settled when its loop closes, one round after another.
        let is_count = matches!(choices.first().map(|choice| choice.token), Some(Token::Count(_)));
        for &choice in choices.iter().take(if is_count { 1 } else { choices.len() }) {
            let (avatar, cells, actions, tokens) =
                (self.world.avatar, self.route.len(), self.actions.len(), self.tokens.len());
            self.tokens.push(choice.token);
            self.follow(draft, choice, choices.len() > 1)?;
            self.world.avatar = avatar;
            self.route.truncate(cells);
            self.actions.truncate(actions);
            self.tokens.truncate(tokens);
        }
        Ok(())
    }

    fn follow(&mut self, draft: &Draft, choice: Choice, is_hole: bool) -> Result<(), Stop> {
        let place = draft.place(&self.spec);
        let is_allowed = if let Token::Action(action) = choice.token { self.act(action) } else { true };
        if !is_allowed {
            return Ok(());
        }
        let mut next = draft.clone();
        next.take(choice);
        let first_action = self.actions.len();
        match (choice.token, place.before) {
            (Token::Count(count), _) => {
                let counts = if is_hole { COUNTS } else { count..=count };
                self.open(OpenLoop { first_action, counts, count_token: Some(self.tokens.len() - 1) }, &next)
            }
            (Token::Close, Some(Block::RepeatUntil)) => {
                self.open(OpenLoop { first_action, counts: *COUNTS.start()..=MOST_ROUNDS, count_token: None }, &next)
            }
            (Token::Close, None) if place.inside.is_some() => self.close(&next),
            _ => self.go_on(&next),
        }
    }

    fn open(&mut self, opened: OpenLoop, next: &Draft) -> Result<(), Stop> {
        self.loops.push(opened);
        self.go_on(next)?;
        self.loops.pop();
        Ok(())
    }

    /// The body has run once. Goes on after each further round that the loop may have.
    fn close(&mut self, next: &Draft) -> Result<(), Stop> {
        let closed = self.loops.pop().expect("a body is inside its loop");
        let body = closed.first_action..self.actions.len();
        let has_moved = self.actions[body.clone()].iter().any(|action| action.is_move());
        for rounds in 2..=*closed.counts.end() {
            if !has_moved || !body.clone().all(|index| self.act(self.actions[index])) {
                break;
            }
            if closed.counts.contains(&rounds) {
                closed.count_token.inspect(|&index| self.tokens[index] = Token::Count(rounds));
                self.go_on(next)?;
            }
        }
        self.loops.push(closed);
        Ok(())
    }

    /// Says whether the route is still one that a flawless maze could have.
    fn act(&mut self, action: Action) -> bool {
        let from = self.world.avatar.cell;
        self.actions.push(action);
        if !action.is_move() {
            return action.is_turn() && self.world.act(action).is_ok();
        }
        let has_moved = from != self.goal && self.world.act(action).is_ok();
        let (to, earlier) = (self.world.avatar.cell, &self.route[..self.route.len() - 1]);
        let is_apart = has_moved && earlier.iter().all(|&cell| cell != to && cell.direction_to(to).is_none());
        self.route.push(to);
        is_apart
    }
}
