//! Writes codes that walk from a fixed start to a fixed goal, or clear the cells that a layout has filled.
//!
//! A code with no test has one route, and hardly any drawn blind does that. So this goes through the sketch's
//! codes in order, runs each as it is written, and drops a beginning as soon as its route crashes or meets itself.

use std::ops::RangeInclusive;

use super::draft::{Choice, Draft};
use crate::blocks::program::COUNTS;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Cell, Grid, Pile, Program, Target, World};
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
    /// The layout with every undecided cell free, and the world as the run has left it.
    grid: Grid,
    world: World,
    /// Each cell that the run has worked on, with what it had before.
    worked: Vec<(Cell, Pile)>,
    route: Vec<Cell>,
    /// All that has run so far.
    actions: Vec<Action>,
    tokens: Vec<Token>,
    loops: Vec<OpenLoop>,
    found: Vec<Program>,
    budget: &'a mut Budget,
}

/// The smallest codes that `work` finds. None unless the layout fixes the start and the aim, and the sketch has no test.
pub fn trace(spec: &Spec, work: u64, budget: &mut Budget) -> Result<Vec<Program>, Stop> {
    let Some(grid) = fixed_grid(spec).filter(|_| !spec.sketch.has_tests() && !spec.sketch.has_function()) else {
        return Ok(Vec::new());
    };
    let found = budget.capped(work, |budget| {
        let (world, route) = (grid.start.clone(), vec![grid.start.avatar.cell]);
        let (worked, actions, tokens, loops, found) = Default::default();
        let mut tracer =
            Tracer { spec: spec.clone(), grid, world, worked, route, actions, tokens, loops, found, budget };
        let _ = spec.blocks.clone().try_for_each(|size| {
            tracer.spec.blocks = size..=size;
            tracer.go_on(&Draft::default())
        });
        tracer.found
    });
    budget.poll().map(|()| found)
}

fn fixed_grid(spec: &Spec) -> Option<Grid> {
    let layout = spec.layout.as_ref()?;
    let mut start = World::new(layout.board.clone(), layout.avatar?);
    layout.board.cells().filter(|&cell| layout.board.is_unknown(cell)).for_each(|cell| start.board.set_free(cell));
    let must_clear = spec.aim != Aim::End && start.board.things() > 0;
    Some(Grid { start, target: layout.goal.map(Target::Goal).or(must_clear.then_some(Target::Cleared))? })
}

impl Tracer<'_> {
    fn go_on(&mut self, draft: &Draft) -> Result<(), Stop> {
        self.budget.spend(10)?;
        if draft.is_complete(&self.spec) {
            if self.grid.is_solved_by(&self.world) {
                self.found.push(spell(self.spec.sketch.program(), &self.tokens));
            }
            return if self.found.len() < MOST_CODES { Ok(()) } else { Err(Stop::WorkLimit) };
        }
        let choices = draft.choices(&self.spec);
        // A count is settled when its loop closes, one round after another.
        let is_count = matches!(choices.first().map(|choice| choice.token), Some(Token::Count(_)));
        for &choice in choices.iter().take(if is_count { 1 } else { choices.len() }) {
            let (avatar, cells, worked, actions, tokens) =
                (self.world.avatar, self.route.len(), self.worked.len(), self.actions.len(), self.tokens.len());
            self.tokens.push(choice.token);
            self.follow(draft, choice, choices.len() > 1)?;
            self.world.avatar = avatar;
            self.route.truncate(cells);
            self.worked.drain(worked..).rev().for_each(|(cell, pile)| self.world.board.set_pile(cell, pile));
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
        let only_turns = self.actions[body.clone()].iter().all(|action| action.is_turn());
        for rounds in 2..=*closed.counts.end() {
            if only_turns || !body.clone().all(|index| self.act(self.actions[index])) {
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
        if let Some(work) = action.work() {
            let pile = self.world.board.pile(from);
            self.worked.push((from, pile));
            return pile.amount * work.change < 0 && self.world.act(action).is_ok();
        }
        if action.is_turn() {
            return self.world.act(action).is_ok();
        }
        // No cell but the start is entered twice, so no other may be left undone.
        let may_leave =
            self.grid.goal().map_or(self.world.board.amount(from) == 0 || self.route.len() == 1, |goal| goal != from);
        let has_moved = may_leave && self.world.act(action).is_ok();
        let (to, earlier) = (self.world.avatar.cell, &self.route[..self.route.len() - 1]);
        let is_apart = has_moved
            && match self.grid.goal() {
                Some(_) => earlier.iter().all(|&cell| cell != to && cell.direction_to(to).is_none()),
                // A ring ends where it began.
                None => !earlier.iter().skip(1).any(|&cell| cell == to),
            };
        self.route.push(to);
        is_apart
    }
}
