//! What one hint asks for: an edit, or several that a teacher would say in one breath.
//!
//! Nothing in this folder runs a program or knows a grid, so it serves every world.

mod carries;
mod folds;
mod offers;
mod pairs;
mod wording;

pub use carries::holders;
pub use offers::{Offer, loses_construct, offers};
pub use wording::{Spot, instruction, spot};

use crate::blocks::edits::{Edit, Place};
use crate::blocks::{Head, Program, Statement};

/// Neighbouring statements of one body. With none, it is the gap at `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub at: Place,
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Edit(Edit),
    /// An edit that makes a construct, with a first leaf for each body that would be empty.
    Filled {
        edit: Edit,
        leaves: [Option<Statement>; 2],
    },
    /// Leaves take the place of a span. Either may be empty.
    Splice {
        span: Span,
        leaves: Vec<Statement>,
    },
    /// `to` is a gap of the program as it is before the step.
    Carry {
        span: Span,
        to: Place,
    },
    /// What stands beside every call of a function goes into it, once.
    Absorb {
        copies: Vec<Span>,
        to: Place,
    },
    /// A loop around one `round` takes the place of the whole span.
    Fold {
        span: Span,
        round: Vec<Statement>,
        head: Head,
        /// A conditional is still to come in the round.
        lacks_test: bool,
    },
    /// A call takes the place of each copy. A new function gets its definition at the gap that goes with its head.
    Extract {
        copies: Vec<Span>,
        call: Statement,
        defines: Option<(Head, Place)>,
    },
    /// Two things, of which neither could be asked for alone.
    Both(Edit, Box<Step>, Link),
}

/// What the first half of a step has to do with the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It makes room under the limit on blocks.
    Room,
    /// It frees a kind of construct of which the task allows no more.
    Kind,
    /// Two constructs have each other's kind.
    Exchange,
    /// They are one change, such as taking a construct off and putting it around other blocks.
    Whole,
}

impl Span {
    pub fn new(body: usize, indices: std::ops::Range<usize>) -> Self {
        Self { at: Place { body, index: indices.start }, length: indices.len() }
    }

    pub fn gap(at: Place) -> Self {
        Self { at, length: 0 }
    }

    pub fn end(self) -> usize {
        self.at.index + self.length
    }

    pub fn of(self, program: &Program) -> &[Statement] {
        &body_of(program, self.at)[self.at.index..self.end()]
    }
}

pub fn body_of(program: &Program, place: Place) -> &[Statement] {
    program.bodies().nth(place.body).expect("the place is in the program")
}

impl Step {
    pub fn applied_to(&self, program: &Program) -> Program {
        let own = |span: &Span| span.of(program).to_vec();
        match self {
            Self::Edit(edit) => edit.applied_to(program),
            Self::Filled { edit, leaves } => {
                let (mut next, at) = (edit.applied_to(program), edit.at());
                if let Statement::Construct(construct) = &mut next.body_mut(at.body)[at.index] {
                    construct.bodies_mut().zip(leaves).for_each(|(body, leaf)| body.extend(leaf.clone()));
                }
                next
            }
            Self::Splice { span, leaves } => spliced(program, vec![(*span, leaves.clone())]),
            Self::Carry { span, to } => spliced(program, vec![(*span, Vec::new()), (Span::gap(*to), own(span))]),
            Self::Absorb { copies, to } => {
                let removals = copies.iter().map(|&copy| (copy, Vec::new()));
                spliced(program, removals.chain([(Span::gap(*to), own(&copies[0]))]).collect())
            }
            Self::Fold { span, round, head, .. } => {
                spliced(program, vec![(*span, vec![Statement::construct(*head, round.clone(), Vec::new())])])
            }
            Self::Extract { copies, call, defines } => {
                let definition = defines
                    .map(|(head, at)| (Span::gap(at), vec![Statement::construct(head, own(&copies[0]), Vec::new())]));
                spliced(program, copies.iter().map(|&copy| (copy, vec![call.clone()])).chain(definition).collect())
            }
            Self::Both(first, second, _) => second.applied_to(&first.applied_to(program)),
        }
    }

    /// The edit that it comes down to, where it is no more than one edit with its trimmings.
    pub fn edit(&self) -> Option<Edit> {
        match self {
            Self::Edit(edit) | Self::Filled { edit, .. } => Some(edit.clone()),
            Self::Splice { span, leaves } if span.length == 0 => {
                Some(Edit::Add { at: span.at, leaf: leaves[0].clone() })
            }
            _ => None,
        }
    }

    /// Where the leaves that it moves or adds stand afterwards.
    fn landing(&self, program: &Program) -> Option<Span> {
        match *self {
            Self::Edit(Edit::Move { to: at, .. } | Edit::Add { at, .. }) => Some(Span { at, length: 1 }),
            Self::Carry { span, to } if span.of(program).iter().all(|own| own.as_construct().is_none()) => {
                let passed = if to.body == span.at.body && to.index > span.at.index { span.length } else { 0 };
                Some(Span { at: Place { index: to.index - passed, ..to }, ..span })
            }
            _ => None,
        }
    }

    /// Whether it makes nested loops out of one long one.
    pub fn regroups(&self) -> bool {
        matches!(self, Self::Both(Edit::ChangeHead { head: Head::Repeat(_), .. }, _, Link::Whole))
    }
}

/// Whether what is written is the round again and again. The last may be cut short.
pub fn repeats(written: &[Statement], round: &[Statement]) -> bool {
    written.iter().zip(round.iter().cycle()).all(|(one, other)| one == other)
}

/// The program with other statements in place of each span.
fn spliced(program: &Program, mut splices: Vec<(Span, Vec<Statement>)>) -> Program {
    // A splice can change only the numbers of later bodies, and the indices behind it.
    splices.sort_by_key(|(span, _)| (span.at.body, span.at.index, span.length));
    let mut program = program.clone();
    for (span, statements) in splices.into_iter().rev() {
        program.body_mut(span.at.body).splice(span.at.index..span.end(), statements);
    }
    program
}
