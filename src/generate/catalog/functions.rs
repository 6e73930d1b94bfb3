//! The functions of a job. A solution is first written out in full, and then each function is cut out of it.

use itertools::{Itertools, chain};

use super::job::filled;
use crate::blocks::program::statements_in;
use crate::blocks::{Block, Given, Head, Name, Program, Statement};

/// A shorter function saves nothing, unless it tests or loops.
const SHORTEST_FUNCTION: usize = 3;

#[derive(Clone, Debug)]
pub struct Function {
    /// Its message `function-NAME` has the name that a student sees.
    pub name: Name,
    /// What it stands for. A count may be open, and a `While` also stands for a `Repeat`.
    pub code: Vec<Statement>,
    /// If not, the student writes it.
    pub is_given: bool,
}

impl Function {
    /// One to be written, unless the code is too short for a function.
    pub fn worth_naming(name: &str, code: Vec<Statement>) -> Option<Self> {
        let is_worth_it = statements_in(&code).count() >= SHORTEST_FUNCTION || code[0].as_construct().is_some();
        is_worth_it.then_some(Self { name: Name::new(name).ok()?, code, is_given: false })
    }

    pub fn given(&self) -> Self {
        Self { is_given: true, ..self.clone() }
    }
}

/// The ways to have a chore and the parts of a scene as functions. The student writes at most one of them.
pub fn choices(chore: Option<Function>, parts: &[Function]) -> Vec<Vec<Function>> {
    let given_but = |written: usize| {
        parts.iter().enumerate().map(move |(index, part)| if index == written { part.clone() } else { part.given() })
    };
    let of_parts = (0..=parts.len()).map(|written| given_but(written).collect_vec()).collect_vec();
    let with_chore = chore.iter().flat_map(|chore| {
        let alone = [vec![chore.clone()], vec![chore.given()]];
        let beside_parts = of_parts.iter().filter(|_| !parts.is_empty());
        chain(alone, beside_parts.map(|parts| chain([chore.given()], parts.clone()).collect()))
    });
    chain!([Vec::new()], of_parts.iter().filter(|_| !parts.is_empty()).cloned(), with_chore).collect()
}

/// The program with calls in place of the functions' code, and the functions that are given. A later function may call
/// an earlier one. `None` if the stretches that a function would stand for differ in a count.
pub fn cut(program: Program, functions: &[Function]) -> Option<(Program, Vec<Given>)> {
    let (mut main, mut definitions, mut given) = (program.0, Vec::new(), Vec::new());
    let mut codes = functions.iter().map(|function| function.code.clone()).collect_vec();
    for (index, Function { name, is_given, .. }) in functions.iter().enumerate() {
        let (code, later) = codes[index..].split_first_mut()?;
        let mut stretches = Vec::new();
        replace(&mut main, code, &Statement::Call(*name), &mut stretches);
        later.iter_mut().for_each(|other| replace(other, code, &Statement::Call(*name), &mut Vec::new()));
        let body = stretches.iter().all_equal().then(|| stretches.pop().unwrap_or(code.clone()))?;
        if *is_given {
            // An outline has no counts yet, and is never run.
            let mut counted = |head: Head| if head.is_hole() { Head::Repeat(Some(2)) } else { head };
            let body = Program(filled(&body, &Statement::AnyActions, &[], &mut counted)).with_given(&given);
            given.push(Given::new(*name, body.0).ok()?);
        } else {
            definitions.push(Statement::construct(Head::Define(*name), body, Vec::new()));
        }
    }
    Some((Program([definitions, main].concat()).with_given(&given), given))
}

/// Puts a call in place of each stretch that is like the code, and keeps the stretches.
fn replace(body: &mut Vec<Statement>, code: &[Statement], call: &Statement, stretches: &mut Vec<Vec<Statement>>) {
    let mut at = 0;
    while at < body.len() {
        if body.get(at..at + code.len()).is_some_and(|stretch| is_like(stretch, code)) {
            stretches.push(body.splice(at..at + code.len(), [call.clone()]).collect());
        } else if let Statement::Construct(construct) = &mut body[at] {
            construct.bodies_mut().for_each(|inner| replace(inner, code, call, stretches));
        }
        at += 1;
    }
}

fn is_like(stretch: &[Statement], code: &[Statement]) -> bool {
    let is_alike = |(own, wanted): (&Statement, &Statement)| match (own.as_construct(), wanted.as_construct()) {
        (Some(own), Some(wanted)) => {
            let may_be_counted = wanted.head.is_hole() || wanted.head.block() == Block::While;
            (own.head == wanted.head || (may_be_counted && own.head.block() == Block::Repeat))
                && is_like(&own.body, &wanted.body)
                && is_like(&own.otherwise, &wanted.otherwise)
        }
        _ => own == wanted,
    };
    stretch.len() == code.len() && stretch.iter().zip(code).all(is_alike)
}
