//! The smallest changes to a program. Each is undone by another, and none adds or drops more than one block.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain, iproduct};

use super::number::Amount;
use super::program::{COUNTS, Construct, Head, Program, Statement, statements_in};
use super::toolbox::{Menus, Toolbox};
use super::vocabulary::Block;
use crate::budget::meter::charge;

/// A long program has tens of thousands of edits.
const WORK_TO_COPY_A_BLOCK: u64 = 4;

/// A statement, or the gap before it. `body` counts as [`Program::bodies`] does, so 0 is the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub body: usize,
    pub index: usize,
}

/// A leaf is a statement that holds no other: an action, a call or the hole `A`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Add {
        at: Place,
        leaf: Statement,
    },
    Remove {
        at: Place,
    },
    Replace {
        at: Place,
        leaf: Statement,
    },
    /// `to` is where the leaf stands afterwards.
    Move {
        at: Place,
        to: Place,
    },
    /// A new `Else` takes in the next `adopts` statements. An old one's statements come to follow the construct.
    ChangeHead {
        at: Place,
        head: Head,
        adopts: usize,
    },
    SwapBranches {
        at: Place,
    },
    /// The next `body` statements become the body, and the `otherwise` after those the second branch.
    Wrap {
        at: Place,
        head: Head,
        body: usize,
        otherwise: usize,
    },
    /// All that the construct holds takes its place.
    Unwrap {
        at: Place,
    },
}

impl Edit {
    pub fn at(&self) -> Place {
        let (Self::Add { at, .. }
        | Self::Remove { at }
        | Self::Replace { at, .. }
        | Self::Move { at, .. }
        | Self::ChangeHead { at, .. }
        | Self::SwapBranches { at }
        | Self::Wrap { at, .. }
        | Self::Unwrap { at }) = self;
        *at
    }

    /// Changes the program, and gives the edit that changes it back.
    ///
    /// # Panics
    /// If the edit was made for another program.
    pub fn apply(self, program: &mut Program) -> Self {
        let at = self.at();
        let statements = program.body_mut(at.body);
        match self {
            Self::Add { leaf, .. } => {
                statements.insert(at.index, leaf);
                Self::Remove { at }
            }
            Self::Remove { .. } => Self::Add { at, leaf: statements.remove(at.index) },
            Self::Replace { leaf, .. } => {
                Self::Replace { at, leaf: std::mem::replace(&mut statements[at.index], leaf) }
            }
            Self::Move { to, .. } => {
                let leaf = statements.remove(at.index);
                program.body_mut(to.body).insert(to.index, leaf);
                Self::Move { at: to, to: at }
            }
            Self::ChangeHead { head, adopts, .. } => {
                let next = at.index + 1;
                let adopted: Vec<Statement> = statements.drain(next..next + adopts).collect();
                let construct = construct_mut(&mut statements[at.index]);
                let old = std::mem::replace(&mut construct.head, head);
                let freed = match (old, head) {
                    (Head::IfElse(_), Head::IfElse(_)) => Vec::new(),
                    _ => std::mem::replace(&mut construct.otherwise, adopted),
                };
                let undo = Self::ChangeHead { at, head: old, adopts: freed.len() };
                statements.splice(next..next, freed);
                undo
            }
            Self::SwapBranches { .. } => {
                let construct = construct_mut(&mut statements[at.index]);
                std::mem::swap(&mut construct.body, &mut construct.otherwise);
                self
            }
            Self::Wrap { head, body, otherwise, .. } => {
                let mut take = |count: usize| statements.drain(at.index..at.index + count).collect();
                let construct = Statement::construct(head, take(body), take(otherwise));
                statements.insert(at.index, construct);
                Self::Unwrap { at }
            }
            Self::Unwrap { .. } => {
                let mut statement = statements.remove(at.index);
                let Construct { head, body, otherwise } = construct_mut(&mut statement);
                let undo = Self::Wrap { at, head: *head, body: body.len(), otherwise: otherwise.len() };
                statements.splice(at.index..at.index, body.drain(..).chain(otherwise.drain(..)));
                undo
            }
        }
    }

    pub fn applied_to(&self, program: &Program) -> Program {
        charge(WORK_TO_COPY_A_BLOCK * program.statements().count() as u64);
        let mut edited = program.clone();
        self.clone().apply(&mut edited);
        edited
    }
}

fn construct_mut(statement: &mut Statement) -> &mut Construct {
    let Statement::Construct(construct) = statement else { panic!("the edit is for a construct") };
    construct
}

/// A statement with its surroundings.
#[derive(Clone, Copy, Debug)]
pub struct Site<'a> {
    pub statement: &'a Statement,
    pub place: Place,
    /// The pre-order index of the construct that holds it.
    pub parent: Option<usize>,
    /// The number of its own first body, if it is a construct.
    pub first_body: usize,
    /// The pre-order index just past all that it holds.
    pub end: usize,
}

impl Program {
    /// Every statement, in the order of [`Program::statements`].
    pub fn sites(&self) -> Vec<Site<'_>> {
        fn visit<'a>(
            statements: &'a [Statement],
            body: usize,
            parent: Option<usize>,
            bodies: &mut usize,
            sites: &mut Vec<Site<'a>>,
        ) {
            for (index, statement) in statements.iter().enumerate() {
                let (own, first_body) = (sites.len(), *bodies);
                sites.push(Site { statement, place: Place { body, index }, parent, first_body, end: 0 });
                if let Statement::Construct(construct) = statement {
                    *bodies += construct.bodies().count();
                    for (number, inner) in (first_body..).zip(construct.bodies()) {
                        visit(inner, number, Some(own), bodies, sites);
                    }
                }
                sites[own].end = sites.len();
            }
        }
        let mut sites = Vec::new();
        visit(&self.0, 0, None, &mut 1, &mut sites);
        sites
    }

    /// # Panics
    /// If [`Program::bodies`] has none of this number.
    pub fn body_mut(&mut self, number: usize) -> &mut Vec<Statement> {
        fn find<'a>(statements: &'a mut [Statement], to_skip: &mut usize) -> Option<&'a mut Vec<Statement>> {
            statements.iter_mut().find_map(|statement| {
                let Statement::Construct(construct) = statement else { return None };
                let Some(left) = to_skip.checked_sub(construct.bodies().count()) else {
                    return construct.bodies_mut().nth(*to_skip);
                };
                *to_skip = left;
                construct.bodies_mut().find_map(|body| find(body, to_skip))
            })
        }
        match number.checked_sub(1) {
            None => &mut self.0,
            Some(mut to_skip) => find(&mut self.0, &mut to_skip).expect("the program has this body"),
        }
    }
}

/// What edits may put into a program. It can call the program's functions and the given ones, and never defines one.
#[derive(Clone, Debug)]
pub struct Palette {
    pub leaves: Vec<Statement>,
    pub heads: Vec<Head>,
}

impl Palette {
    pub fn new(toolbox: &Toolbox, program: &Program, counts: RangeInclusive<u32>) -> Self {
        let calls = program.definitions().filter(|_| toolbox.has(Block::Call)).map(|(name, _)| Statement::Call(name));
        let calls = calls.chain(toolbox.given.iter().cloned().map(Statement::Given));
        let counts = counts.take_while(|&count| toolbox.max_repeat.is_none_or(|most| count <= most));
        let tests = [Head::While, Head::If, Head::IfElse];
        let tested = iproduct!(tests, &toolbox.conditions).map(|(head, &condition)| head(Some(condition)));
        let menus = match toolbox.pens().next().is_some() || toolbox.has(Block::For) {
            true => toolbox.menus.clone().or(Menus::of(program)),
            false => Menus::default(),
        };
        let variables = Vec::from_iter(program.variables().unique());
        let counter = variables.first().copied().unwrap_or_default();
        let counters = menus.counters.iter().flatten().map(|&values| Head::For(counter, Some(values)));
        let counts = counts.map(|count| Head::Repeat(Some(count))).chain(variables.iter().copied().map(Head::RepeatBy));
        let heads = chain!([Head::RepeatUntil], tested, counts, counters);
        let draws = toolbox.pens().flat_map(|pen| {
            let numbers = menus.for_pen(pen).into_iter().flatten().copied().map(Amount::Number);
            let counted = variables.iter().copied().filter(move |_| !pen.is_turn()).map(Amount::Variable);
            numbers.chain(counted).map(move |amount| Statement::Draw(pen, amount))
        });
        let is_offered = |head: &Head| {
            toolbox.has(head.block()) && head.condition().is_none_or(|tested| toolbox.takes(head.block(), tested))
        };
        Self {
            leaves: toolbox.actions().map(Statement::Action).chain(draws).chain(calls).collect(),
            heads: heads.filter(is_offered).collect(),
        }
    }

    /// The edits that leave the program with at most `most` statements.
    ///
    /// Where equal leaves stand side by side, it makes no difference which comes or goes, and only the last does.
    pub fn edits<'a>(&'a self, program: &'a Program, most: usize) -> impl Iterator<Item = Edit> + 'a {
        let size = program.statements().count();
        let same_size = (size <= most).then(|| chain!(self.changes(program), moves(program)));
        let growing = (size < most).then(|| chain!(self.additions(program), self.wraps(program)));
        let shrinking = (size <= most.saturating_add(1)).then(|| removals(program));
        chain!(same_size.into_iter().flatten(), shrinking.into_iter().flatten(), growing.into_iter().flatten())
    }

    fn changes<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Edit> + 'a {
        tails(program).flat_map(move |(at, tail)| match tail.first() {
            None => Vec::new(),
            Some(Statement::Construct(construct)) => self.changes_of(construct, at, movable(&tail[1..])),
            Some(old) => {
                let others = self.leaves.iter().filter(|&leaf| leaf != old);
                others.map(|leaf| Edit::Replace { at, leaf: leaf.clone() }).collect()
            }
        })
    }

    fn changes_of(&self, construct: &Construct, at: Place, followers: usize) -> Vec<Edit> {
        let old = construct.head;
        let takes_condition = |head: Head| matches!(head, Head::While(_) | Head::If(_) | Head::IfElse(_));
        let is_one_change = |&&head: &&Head| match head.block() == old.block() {
            true => head != old,
            false if takes_condition(head) && takes_condition(old) => head.condition() == old.condition(),
            false => old.block() != Block::Define && !is_counted(construct),
        };
        let heads = self.heads.iter().filter(is_one_change).flat_map(|&head| {
            let gains_else = head.block() == Block::IfElse && old.block() != Block::IfElse;
            (0..=if gains_else { followers } else { 0 }).map(move |adopts| Edit::ChangeHead { at, head, adopts })
        });
        let can_swap = old.block() == Block::IfElse && construct.body != construct.otherwise;
        can_swap.then_some(Edit::SwapBranches { at }).into_iter().chain(heads).collect()
    }

    fn additions<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Edit> + 'a {
        tails(program).flat_map(|(at, tail)| {
            let leaves = self.leaves.iter().filter(move |&leaf| tail.first() != Some(leaf));
            leaves.map(move |leaf| Edit::Add { at, leaf: leaf.clone() })
        })
    }

    fn wraps<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Edit> + 'a {
        let spans = tails(program).flat_map(|(at, tail)| (1..=movable(tail)).map(move |length| (at, length)));
        spans.flat_map(|(at, length)| {
            self.heads.iter().flat_map(move |&head| {
                let most_otherwise = if head.block() == Block::IfElse { length } else { 0 };
                (0..=most_otherwise).map(move |otherwise| Edit::Wrap { at, head, body: length - otherwise, otherwise })
            })
        })
    }
}

/// Every gap, with the statements that follow it in its body.
fn tails(program: &Program) -> impl Iterator<Item = (Place, &[Statement])> {
    program.bodies().enumerate().flat_map(|(body, statements)| {
        (0..=statements.len()).map(move |index| (Place { body, index }, &statements[index..]))
    })
}

/// How many of these statements could go into a construct. A definition must stay at the top level.
fn movable(statements: &[Statement]) -> usize {
    statements.iter().take_while(|statement| statement.block() != Some(Block::Define)).count()
}

/// Whether it is a `For` whose counter is in use.
fn is_counted(Construct { head, body, .. }: &Construct) -> bool {
    head.variable().is_some_and(|own| statements_in(body).any(|statement| statement.variable() == Some(own)))
}

/// The leaves that are not followed by their like.
fn leaves(program: &Program) -> impl Iterator<Item = (Place, &Statement)> {
    tails(program).filter_map(|(at, tail)| {
        let leaf = tail.first().filter(|&first| first.as_construct().is_none() && tail.get(1) != Some(first))?;
        Some((at, leaf))
    })
}

fn removals(program: &Program) -> impl Iterator<Item = Edit> + '_ {
    let unwraps = tails(program).filter_map(|(at, tail)| match tail.first()?.as_construct()?.head {
        _ if tail[0].as_construct().is_some_and(is_counted) => None,
        Head::Define(name) if program.statements().any(|other| *other == Statement::Call(name)) => None,
        _ => Some(Edit::Unwrap { at }),
    });
    leaves(program).map(|(at, _)| Edit::Remove { at }).chain(unwraps)
}

fn moves(program: &Program) -> impl Iterator<Item = Edit> + '_ {
    leaves(program).flat_map(|(at, leaf)| {
        let gaps = tails(program).filter(move |(_, tail)| tail.first() != Some(leaf));
        gaps.filter_map(move |(gap, _)| {
            let closes_up = gap.body == at.body && gap.index > at.index;
            let to = Place { index: gap.index - usize::from(closes_up), ..gap };
            (to != at).then_some(Edit::Move { at, to })
        })
    })
}

/// The programs that one edit makes of this one, and that the toolbox admits. A few may come twice.
pub fn neighbours(program: &Program, toolbox: &Toolbox) -> Vec<Program> {
    let palette = Palette::new(toolbox, program, COUNTS);
    let edits = palette.edits(program, toolbox.max_blocks.unwrap_or(usize::MAX));
    edits.map(|edit| edit.applied_to(program)).filter(|edited| toolbox.admits(edited)).collect()
}
