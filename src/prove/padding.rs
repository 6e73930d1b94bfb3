//! Bodies that do nothing, for toolboxes that forbid empty ones.
//!
//! The search leaves out code that has no effect, such as `turnLeft turnRight` or an `If` whose test never holds, since
//! the program does as well without it. A body that this leaves empty goes with its construct, except for a branch of an
//! `IfElse`. Where that may not be empty, a rival has to keep some of its idle code as *padding*:
//!
//! ```text
//! If(pathLeft) { turnLeft } Else { turnLeft turnRight }
//! ```
//!
//! Cut idle code for as long as some is left. What remains is a few actions that cancel out, or a construct that never
//! enters its body of one block. It may stand alone inside further conditionals, or in a function, which the search
//! writes as it does any other. So the search lets such a body stay empty for the price of two blocks, the least that
//! any padding takes. Once a program is finished, each padding is tried in each empty body.

use itertools::{Itertools, iproduct};

use super::alphabet::Alphabet;
use super::heads::ones;
use crate::blocks::Action::{TurnAround, TurnLeft, TurnRight};
use crate::blocks::{Action, Block, Head, Program, Statement};

pub const FEWEST_BLOCKS: u8 = 2;

/// The runs of turns that cancel out, and have no part that does.
const FULL_CIRCLES: [&[Action]; 6] = [
    &[TurnLeft, TurnRight],
    &[TurnAround; 2],
    &[TurnLeft, TurnLeft, TurnAround],
    &[TurnRight, TurnRight, TurnAround],
    &[TurnLeft; 4],
    &[TurnRight; 4],
];

/// The program with a padding in each empty body, in every way. If it needs none, just the program.
pub fn completions(program: Program, alphabet: &Alphabet) -> impl Iterator<Item = Program> + use<> {
    let is_empty = |body: &&Vec<Statement>| alphabet.needs_padding && body.is_empty();
    let choices = program.bodies().skip(1).filter(is_empty).map(|_| paddings(&program, alphabet)).collect_vec();
    choices.into_iter().multi_cartesian_product().map(move |chosen| {
        let mut padded = program.clone();
        fill(&mut padded.0, &mut chosen.into_iter());
        padded
    })
}

fn fill(body: &mut [Statement], paddings: &mut impl Iterator<Item = Vec<Statement>>) {
    for statement in body {
        let Statement::Construct(construct) = statement else { continue };
        for inner in construct.bodies_mut() {
            if inner.is_empty() {
                *inner = paddings.next().unwrap_or_default();
            } else {
                fill(inner, paddings);
            }
        }
    }
}

/// Whether one really does nothing where it stands, and keeps to the limits, is for the judge to say.
fn paddings(program: &Program, alphabet: &Alphabet) -> Vec<Vec<Statement>> {
    let actions = || alphabet.actions.iter().copied();
    let circles = FULL_CIRCLES.into_iter().filter(|turns| turns.iter().all(|turn| alphabet.actions.contains(turn)));
    let undone = iproduct!(actions(), actions()).filter(|(work, other)| work.is_work() && other.undoes(*work));
    let cancelling = circles.map(<[Action]>::to_vec).chain(undone.map(|(work, other)| vec![work, other]));

    let testing = |block| ones(alphabet.tests(block)).map(|test| alphabet.first_condition(1 << test));
    let heads = [Head::Repeat(Some(0)), Head::RepeatUntil].into_iter();
    let heads = heads.chain(testing(Block::If).map(Head::If)).chain(testing(Block::While).map(Head::While));
    let calls = program.definitions().map(|(name, _)| Statement::Call(name));
    let calls = calls.chain(alphabet.given.iter().cloned().map(Statement::Given));
    let contents = match alphabet.free_action() {
        Some(action) => vec![Statement::Action(action)],
        None => actions().map(Statement::Action).chain(calls).collect(),
    };
    let never_entered = iproduct!(heads.filter(|head| alphabet.has(head.block())), contents)
        .map(|(head, content)| vec![Statement::construct(head, vec![content], Vec::new())]);

    cancelling.map(|run| run.into_iter().map(Statement::Action).collect()).chain(never_entered).collect()
}
