//! The turtle's plain interpreter: what a program draws, and whether that is the figure.

use itertools::Itertools;

use super::figure::Figure;
use super::ink::{Ink, TOLERANCE};
use super::plane::{Line, Turtle};
use crate::blocks::bytecode::{Bytecode, Cursor, Instruction, MAX_STEPS, Test};
use crate::blocks::vocabulary::Pen;
use crate::budget::meter::charge;

/// One action of a run. `block` is a pre-order index.
#[derive(Clone, Copy, Debug)]
pub struct Movement {
    pub block: usize,
    pub pen: Pen,
    pub amount: f64,
    pub before: Turtle,
    pub after: Turtle,
}

impl Movement {
    /// A move of no length leaves no mark.
    pub fn stroke(&self) -> Option<Line> {
        (self.pen.draws() && self.amount != 0.0).then_some(Line { from: self.before.at, to: self.after.at })
    }
}

/// The record of a run.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub movements: Vec<Movement>,
    /// For each block, how often it ran, or for a construct, how often its body started.
    pub starts: Vec<u16>,
    /// The block at which the run passed the step limit.
    pub endless_at: Option<usize>,
}

/// Why a drawing is not the figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    Endless {
        block: usize,
    },
    /// The first movement that draws off the figure, and the share of its way at which it does.
    Stray {
        movement: usize,
        share: f64,
    },
    /// A line of the figure, from the point at which the drawing first misses it.
    Missing(Line),
}

impl Bytecode {
    pub fn draw(&self, start: Turtle) -> Drawing {
        let mut drawing = Drawing { movements: Vec::new(), starts: vec![0; self.blocks()], endless_at: None };
        let (mut cursor, mut callers, mut turtle) = (Cursor::default(), Vec::new(), start);
        loop {
            charge(3);
            let block = match cursor.next(self) {
                Instruction::Draw { pen, number, block } => {
                    cursor.acted();
                    drawing.starts[block] += 1;
                    let (amount, before) = (number.value(), turtle);
                    turtle = turtle.after(pen, amount);
                    drawing.movements.push(Movement { block, pen, amount, before, after: turtle });
                    block
                }
                Instruction::Branch { test: Test::RoundsLeft(slot), block } => {
                    let taken = cursor.rounds_left(slot) > 0;
                    drawing.starts[block] += u16::from(taken);
                    cursor.branch(self, taken);
                    block
                }
                Instruction::Call { block, definition } => {
                    for ran in [block, definition] {
                        drawing.starts[ran] = drawing.starts[ran].saturating_add(1);
                    }
                    callers.push(cursor);
                    cursor.call(self);
                    block
                }
                Instruction::Return => {
                    cursor.resume(callers.pop().expect("only a call enters a function"));
                    continue;
                }
                Instruction::End => return drawing,
                Instruction::Act { .. } | Instruction::Branch { .. } => unreachable!("a turtle has no such block"),
            };
            // Calls are no steps, so only their depth ends a function that does nothing but call itself.
            if cursor.steps() > MAX_STEPS || callers.len() > MAX_STEPS.into() {
                return Drawing { endless_at: Some(block), ..drawing };
            }
        }
    }
}

impl Drawing {
    pub fn strokes(&self) -> impl Iterator<Item = Line> {
        self.movements.iter().filter_map(Movement::stroke)
    }

    /// The share of the blocks that ran.
    pub fn coverage(&self) -> f64 {
        let ran = self.starts.iter().filter(|&&starts| starts > 0).count();
        if self.starts.is_empty() { 1.0 } else { ran as f64 / self.starts.len() as f64 }
    }

    /// `None` if it is the figure.
    pub fn mismatch(&self, figure: &Figure) -> Option<Mismatch> {
        if let Some(block) = self.endless_at {
            return Some(Mismatch::Endless { block });
        }
        // A loop may go over one stroke thousands of times.
        let strokes = self.movements.iter().enumerate().filter_map(|(index, own)| Some((index, own.stroke()?)));
        let strokes = strokes.unique_by(|(_, line)| line.numbers().map(|number| (number * 1e7).round() as i64));
        let mut drawn = Vec::new();
        for (movement, line) in strokes {
            if let Some(share) = figure.ink().leaves_at(line) {
                return Some(Mismatch::Stray { movement, share });
            }
            drawn.push(line);
        }
        let drawn = Ink::new(drawn, TOLERANCE);
        let missed = |&line: &Line| Some(Line { from: line.at(drawn.leaves_at(line)?), ..line });
        // The one nearest to where the turtle stopped is most likely the next to draw.
        let end = self.movements.last().map_or(figure.start, |last| last.after).at;
        let distance = |line: &Line| (line.from - end).length().min((line.to - end).length());
        let nearest = figure.lines().iter().filter_map(missed).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let reversed = Line { from: nearest.to, to: nearest.from };
        Some(Mismatch::Missing(Line { to: reversed.at(drawn.leaves_at(reversed).unwrap_or(0.0)), ..nearest }))
    }
}
