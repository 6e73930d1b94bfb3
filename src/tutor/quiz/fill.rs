//! The solution with one blank, and four things to put there.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::QuizMaker;
use super::choices::{Choice, Options, WRONG_CHOICES, draw};
use crate::blocks::edits::{Edit, Palette, Place};
use crate::blocks::{Block, GoalRule, Head, Program, Statement};
use crate::messages::Message;
use crate::tutor::figures;
use crate::tutor::misconception::{Misconception, name_mistake};
use crate::tutor::nearby::palette;
use crate::tutor::passing::reaches_the_goal;
use crate::tutor::questions::question_about;
use crate::tutor::repair::Repair;
use crate::tutor::verdict::verdict;
use crate::tutor::words::{avatar, bare, heading};

const BLANK: &str = "___";
/// The most actions in a blank.
const LONGEST_RUN: usize = 3;
/// The question is drawn from so many blanks, unless more must be looked at to find the student's mistake.
const BLANKS_DRAWN: usize = 5;
const MOST_BLANKS: usize = 40;
/// So many wrong fillings of a blank are given a name.
const FILLINGS_NAMED: usize = 12;

pub struct Fill {
    pub code: String,
    pub choices: Vec<Choice<String>>,
}

#[derive(Clone, Copy)]
enum Blank {
    /// The first line of a construct, such as `Repeat(3)`.
    Head {
        at: Place,
        head: Head,
    },
    Run {
        at: Place,
        length: usize,
    },
}

/// A blank filled in.
struct Filling {
    text: String,
    program: Program,
    misconception: Misconception,
}

impl QuizMaker<'_> {
    pub fn fill(mut self) -> Option<Fill> {
        let mut blanks = self.blanks();
        if blanks.iter().any(|&blank| self.hides_focus(blank)) {
            blanks.retain(|&blank| self.hides_focus(blank));
        }
        blanks.shuffle(&mut self.random);
        let palette = palette(self.task, self.solution);
        let mut all = Vec::new();
        for blank in blanks.into_iter().take(MOST_BLANKS) {
            all.extend(self.options(blank, &palette));
            if all.len() >= BLANKS_DRAWN && (self.aim.is_none() || all.iter().any(|options| options.keeps_first)) {
                break;
            }
        }
        if all.iter().any(|options| options.keeps_first) {
            all.retain(|options| options.keeps_first);
        }
        let drawn = draw(&all, |filling| filling.text.len(), &mut self.random)?;
        let choices = drawn.choices.into_iter().map(|(filling, is_right)| {
            let why = if is_right { Message::new("quiz-right") } else { self.why_not(filling) };
            Choice { value: filling.text.clone(), is_right, why }
        });
        Some(Fill { code: self.blanked(*drawn.question), choices: choices.collect() })
    }

    fn blanks(&self) -> Vec<Blank> {
        let mut blanks = Vec::new();
        for (body, statements) in self.solution.bodies().enumerate() {
            for (index, statement) in statements.iter().enumerate() {
                let at = Place { body, index };
                let leaves = statements[index..].iter().take_while(|statement| statement.as_construct().is_none());
                blanks.extend((1..=leaves.take(LONGEST_RUN).count()).map(|length| Blank::Run { at, length }));
                let head = statement.as_construct().map(|construct| construct.head);
                blanks.extend(head.filter(|head| head.block() != Block::Define).map(|head| Blank::Head { at, head }));
            }
        }
        blanks
    }

    fn hides_focus(&self, blank: Blank) -> bool {
        let (at, length) = match blank {
            Blank::Head { at, .. } => (at, 1),
            Blank::Run { at, length } => (at, length),
        };
        let body = self.solution.bodies().nth(at.body).expect("the blank is in the solution");
        match self.focus {
            Some(Block::Define) => self.solution.definitions().any(|(_, own)| std::ptr::eq(own, &body[..])),
            _ => body[at.index..][..length].iter().any(|statement| self.is_in_focus(statement)),
        }
    }

    fn options(&mut self, blank: Blank, palette: &Palette) -> Option<Options<Blank, Filling>> {
        self.budget.poll().ok()?;
        let mut fillings = match blank {
            Blank::Head { at, head } => self.head_fillings(at, head, palette),
            Blank::Run { at, length } => self.run_fillings(at, length, palette),
        };
        let right = fillings.remove(0);
        // The mirror image, or the first other head, stays in front.
        fillings.get_mut(1..)?.shuffle(&mut self.random);
        // A choice that is over the limit can be ruled out by counting.
        let is_fair = |filling: &Filling| self.task.toolbox.admits(&filling.program);
        fillings.sort_by_cached_key(|filling| !is_fair(filling));
        let failing = fillings
            .into_iter()
            .filter(|filling| !filling.program.has_holes())
            .filter(|filling| !reaches_the_goal(self.task, &filling.program));
        let named = failing.take(FILLINGS_NAMED).map(|filling| {
            let repair = Repair::towards(self.solution, &filling.program);
            Filling { misconception: name_mistake(self.task, &filling.program, &repair), ..filling }
        });
        let is_good = |filling: &Filling| filling.misconception != Misconception::Other && is_fair(filling);
        let mut fillings: Vec<Filling> = named.collect();
        fillings.sort_by_cached_key(|filling| (Some(filling.misconception) != self.aim, !is_good(filling)));
        fillings.truncate(fillings.iter().filter(|filling| is_good(filling)).count().max(WRONG_CHOICES + 1));
        let keeps_first = Some(fillings.get(..WRONG_CHOICES)?[0].misconception) == self.aim;
        Some(Options { question: blank, right, wrong: fillings, keeps_first })
    }

    /// The right one first. Of the counts, only those near the right one.
    fn head_fillings(&self, at: Place, right: Head, palette: &Palette) -> Vec<Filling> {
        let has_else = |head: Head| head.block() == Block::IfElse;
        let is_near = |count: u32| right.count().unwrap_or(0).abs_diff(count) as usize <= WRONG_CHOICES;
        let others = palette
            .heads
            .iter()
            .copied()
            .filter(|&head| has_else(head) == has_else(right) && head.count().is_none_or(is_near));
        let filled = |head| {
            Filling::new(heading(&bare(head)), Edit::ChangeHead { at, head, adopts: 0 }.applied_to(self.solution))
        };
        [right].into_iter().chain(others).unique().map(filled).collect()
    }

    /// The right one first. Some are one edit from its mirror image, or it would be the one that all the others resemble.
    fn run_fillings(&self, at: Place, length: usize, palette: &Palette) -> Vec<Filling> {
        let right = Program(self.solution.clone().body_mut(at.body)[at.index..][..length].to_vec());
        let mirrored = right.mirrored();
        let leaves = Palette { heads: Vec::new(), ..palette.clone() };
        let edited = [&right, &mirrored]
            .into_iter()
            .flat_map(|run| leaves.edits(run, length + 1).map(|edit| edit.applied_to(run)));
        let is_offered = |run: &Program| !run.0.is_empty() && run.0.iter().all(|leaf| leaves.leaves.contains(leaf));
        let runs = [right.clone(), mirrored.clone()].into_iter().chain(edited).unique().filter(is_offered);
        runs.map(|run| Filling::new(run.one_line(), self.spliced(at, length, run.0))).collect()
    }

    fn spliced(&self, at: Place, length: usize, run: Vec<Statement>) -> Program {
        let mut program = self.solution.clone();
        program.body_mut(at.body).splice(at.index..at.index + length, run);
        program
    }

    /// The solution has no hole, so the hole that stands in for the blank is the only one in the text.
    fn blanked(&self, blank: Blank) -> String {
        let (program, hole) = match blank {
            Blank::Run { at, length } => (self.spliced(at, length, vec![Statement::AnyActions]), Statement::AnyActions),
            Blank::Head { at, head } => {
                let head = if head.block() == Block::IfElse { Head::IfElse(None) } else { Head::If(None) };
                (Edit::ChangeHead { at, head, adopts: 0 }.applied_to(self.solution), bare(head))
            }
        };
        let (text, hole) = (program.to_string(), heading(&hole));
        let words = text.split_inclusive(char::is_whitespace);
        words.map(|word| if word.trim_end() == hole { word.replace(&hole, BLANK) } else { word.to_owned() }).collect()
    }

    fn why_not(&self, filling: &Filling) -> Message {
        let question = question_about(filling.misconception).with("avatar", avatar(self.task.domain));
        let question = if self.task.figure.is_some() { figures::reworded(question) } else { question };
        verdict(self.task, &filling.program.clone().into(), GoalRule::End)
            .framed(Message::new("quiz-think").with("question", question))
    }
}

impl Filling {
    fn new(text: String, program: Program) -> Self {
        Self { text, program, misconception: Misconception::Other }
    }
}
