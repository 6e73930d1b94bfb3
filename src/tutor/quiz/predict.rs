//! A program, and four ways in which its run might end.
//!
//! The program is the solution with a bug, so that it quotes no solution, and "it works" is not always the answer.
//! Each wrong ending is the one that a student would expect who misreads a block.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::QuizMaker;
use super::choices::{Choice, Options, WRONG_CHOICES, draw};
use crate::blocks::edits::Edit;
use crate::blocks::{Domain, Grid, Outcome, Pose, Program};
use crate::messages::{Language, Message};
use crate::tutor::bugs::{slips, small_edits};
use crate::tutor::places::Places;
use crate::tutor::trace::Trace;
use crate::tutor::words::{at_cell, avatar, bare, direction, heading};

/// The actions of a run that is worth following, and not too long to follow.
const GOOD_LENGTH: RangeInclusive<usize> = 3..=30;
const LENGTH_OF_AN_EXAMPLE: usize = 6;
/// Only the first grids are looked at.
const MOST_GRIDS: usize = 4;

pub struct Predict {
    pub program: Program,
    /// The index of the grid that it runs on.
    pub grid: usize,
    pub choices: Vec<Choice<Message>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ending {
    crashes: bool,
    solves: bool,
    pose: Pose,
    /// All that lies on the cells, holes included.
    things: usize,
}

/// An ending, and the misreading that would lead to it.
struct Forecast {
    ending: Ending,
    misreading: Option<Edit>,
}

impl QuizMaker<'_> {
    pub fn predict(mut self) -> Option<Predict> {
        let bugs = self.shuffled_bugs();
        let runs = bugs.iter().cartesian_product(self.task.grids.iter().take(MOST_GRIDS).enumerate());
        let runs = runs.take_while(|_| self.budget.poll().is_ok()).filter_map(|(bug, (index, grid))| {
            let trace = Trace::on_grid(&bug.program, grid)?;
            let is_off_aim = self.aim.is_some_and(|aim| aim != bug.misconception);
            let is_dull = !GOOD_LENGTH.contains(&trace.steps.len());
            let loses_construct = bug.program.constructs() < self.solution.constructs();
            Some(((is_off_aim, is_dull, loses_construct), &bug.program, index, Ending::of(&trace)?))
        });
        let runs = runs.sorted_by_key(|(drawbacks, ..)| *drawbacks);
        runs.into_iter().find_map(|(_, program, grid, ending)| self.ask(program, grid, ending))
    }

    /// A prediction of the solution itself, to show a concept at work to a student who has not yet met it.
    pub fn worked_example(mut self) -> Option<Predict> {
        let grids = self.task.grids.iter().take(MOST_GRIDS).enumerate();
        let runs = grids.filter_map(|(index, grid)| Some((index, Trace::on_grid(self.solution, grid)?)));
        let runs = runs.sorted_by_key(|(_, trace)| trace.steps.len().abs_diff(LENGTH_OF_AN_EXAMPLE));
        runs.into_iter().find_map(|(grid, trace)| self.ask(self.solution, grid, Ending::at_end_of(&trace)))
    }

    fn ask(&mut self, program: &Program, grid: usize, ending: Ending) -> Option<Predict> {
        let mut wrong = self.forecasts(program, grid, ending, slips(self.task, program));
        if wrong.len() < WRONG_CHOICES {
            let others = self.forecasts(program, grid, ending, small_edits(self.task, program));
            wrong = wrong.into_iter().chain(others).unique_by(|forecast| forecast.ending).take(WRONG_CHOICES).collect();
        }
        wrong.get(..WRONG_CHOICES)?;
        let options =
            [Options { question: (), right: Forecast { ending, misreading: None }, wrong, keeps_first: false }];
        let words = |forecast: &Forecast| forecast.ending.words(self.task.domain, &self.task.grids[grid]);
        let drawn = draw(&options, |forecast| Language::default().say(&words(forecast)).len(), &mut self.random)?;
        let choices = drawn.choices.into_iter().map(|(forecast, is_right)| {
            let why =
                forecast.misreading.as_ref().map_or(Message::new("quiz-predicted"), |edit| supposing(program, edit));
            Choice { value: words(forecast), is_right, why }
        });
        Some(Predict { program: program.clone(), grid, choices: choices.collect() })
    }

    /// The distinct wrong endings that these misreadings lead to.
    fn forecasts(
        &mut self,
        program: &Program,
        grid: usize,
        right: Ending,
        mut misreadings: Vec<Edit>,
    ) -> Vec<Forecast> {
        misreadings.shuffle(&mut self.random);
        let forecasts = misreadings.into_iter().take_while(|_| self.budget.poll().is_ok()).filter_map(|edit| {
            let ending = Ending::of(&Trace::on_grid(&edit.applied_to(program), &self.task.grids[grid])?)?;
            // No choice says whether it solves the grid.
            (ending != Ending { solves: false, ..right }).then_some(Forecast { ending, misreading: Some(edit) })
        });
        forecasts.unique_by(|forecast| forecast.ending).collect()
    }
}

impl Ending {
    /// A run that solves its grid has none here, since it would never be the answer. Nor has an endless one.
    fn of(trace: &Trace) -> Option<Self> {
        matches!(trace.outcome, Outcome::Crashed { .. } | Outcome::WrongResult).then(|| Self::at_end_of(trace))
    }

    fn at_end_of(trace: &Trace) -> Self {
        let board = &trace.last_world.board;
        Self {
            crashes: matches!(trace.outcome, Outcome::Crashed { .. }),
            solves: trace.outcome == Outcome::Solved,
            pose: trace.last_world.avatar,
            things: board.cells().map(|cell| usize::from(board.amount(cell).unsigned_abs())).sum(),
        }
    }

    fn words(self, domain: Domain, grid: &Grid) -> Message {
        let (id, outcome) = match (self.crashes, self.solves) {
            (true, _) => ("quiz-crashes", "crashed"),
            (_, true) => ("quiz-stops", "solved"),
            _ => ("quiz-stops", "wrong_result"),
        };
        let Pose { cell, facing } = self.pose;
        let mut words = at_cell(Message::new(id), cell).with("outcome", outcome).with("avatar", avatar(domain));
        words = words.with("facing", facing.name()).with("facing_word", direction(facing));
        if grid.goal().is_none() || self.things > 0 || !grid.start.board.is_cleared() {
            words = words
                .framed(Message::new("quiz-with-things").with("amount", self.things).with("domain", domain.name()));
        }
        words.framed(Message::new("run-on-only-grid"))
    }
}

pub(super) fn supposing(program: &Program, misreading: &Edit) -> Message {
    let attempt = program.clone().into();
    let places = Places::new(&attempt, &heading);
    let message = match *misreading {
        Edit::Add { at, ref leaf } => {
            return places.with_new(Message::new("quiz-if-added"), leaf).with("gap", places.gap_phrase(at));
        }
        Edit::Remove { .. } => Message::new("quiz-if-removed"),
        Edit::Replace { ref leaf, .. } => places.with_new(Message::new("quiz-if-changed"), leaf),
        Edit::ChangeHead { head, .. } => places.with_new(Message::new("quiz-if-changed"), &bare(head)),
        Edit::Move { at, to } => Message::new("quiz-if-moved").with("gap", places.destination(at, to)),
        Edit::SwapBranches { .. } => Message::new("quiz-if-swapped"),
        Edit::Unwrap { .. } => Message::new("quiz-if-unwrapped"),
        Edit::Wrap { .. } => unreachable!("no small edit puts in a construct"),
    };
    let block = places.block_at(misreading.at()).expect("the edit is for this program");
    places.about(places.naming(message, block), block)
}
