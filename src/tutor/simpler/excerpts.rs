//! The programs that are parts of a solution.

use itertools::Itertools;

use super::original::Original;
use crate::blocks::edits::{Edit, Site};
use crate::blocks::{Action, Head, Program, Statement};
use crate::generate::catalog::filled;
use crate::tutor::trace::Trace;
use crate::tutor::words::is_definition;

/// The most statements of the top level, and the most actions of a run, that are taken side by side.
const LONGEST_RANGE: usize = 8;
const LONGEST_FRAGMENT: usize = 5;
/// Ranges and fragments start among the first so many statements or actions.
const MOST_STARTS: usize = 40;
const MOST_REDUCTIONS: usize = 400;
/// A pattern repeats at least three times, and a conditional in the loop needs the larger ones.
const SMALL_COUNTS: [u32; 3] = [3, 4, 6];

/// The solution itself is among them.
pub fn parts(Original { task, solution, .. }: &Original) -> Vec<Program> {
    let (definitions, main): (Vec<Statement>, Vec<Statement>) = solution.0.iter().cloned().partition(is_definition);
    let with_definitions = ranges(&main, LONGEST_RANGE).map(|range| Program([&definitions[..], &range.0].concat()));
    let mut parts: Vec<Program> = [solution.clone()].into_iter().chain(with_definitions).unique().collect();
    let mut next = 0;
    while next < parts.len() && parts.len() < MOST_REDUCTIONS {
        let fresh = reductions(&parts[next]).into_iter().filter(|reduced| !parts.contains(reduced)).collect_vec();
        parts.extend(fresh);
        next += 1;
    }
    let with_given = parts.iter().filter_map(|part| part.with_its_functions_given(&task.toolbox.given)).collect_vec();
    [parts, with_given].concat()
}

/// Stretches of the solution's run.
pub fn fragments(original: &Original) -> Vec<Program> {
    let run = Trace::on_grid(&original.solution, &original.task.grids[0]);
    let actions: Vec<Statement> = run.iter().flat_map(Trace::actions).map(Statement::Action).collect();
    // Where the solution has no moves in a row, a student who miscounts them needs a stretch that it lacks.
    let stretched = [&actions[..actions.len().min(1)], &actions].concat();
    let is_route = original.is_maze() && original.solution.constructs() == 0;
    let all = ranges(&actions, LONGEST_FRAGMENT).chain(ranges(&stretched, LONGEST_FRAGMENT).filter(|_| is_route));
    all.flat_map(|fragment| [without_last_turns(&fragment), fragment]).collect()
}

fn ranges(statements: &[Statement], longest: usize) -> impl Iterator<Item = Program> + '_ {
    let windows = (1..=longest).flat_map(|length| statements.windows(length).take(MOST_STARTS));
    windows.map(|range| Program(range.to_vec()))
}

/// Once the walk is over, a turn is spare unless the facing is graded.
fn without_last_turns(program: &Program) -> Program {
    let walk = program.0.iter().rposition(|own| own.as_action().is_none_or(Action::is_move)).map_or(0, |last| last + 1);
    let rest = program.0[walk..].iter().filter(|own| own.as_action().is_some_and(Action::is_work));
    Program(program.0[..walk].iter().chain(rest).cloned().collect())
}

/// The last turns go, a construct goes or gives way to one of its bodies, a count shrinks, or a function is spelled out.
fn reductions(program: &Program) -> Vec<Program> {
    let mut reduced = vec![without_last_turns(program)];
    for Site { statement, place: at, .. } in program.sites() {
        let Some(construct) = statement.as_construct() else { continue };
        let replaced = |by: &[Statement]| {
            let mut replaced = program.clone();
            replaced.body_mut(at.body).splice(at.index..=at.index, by.iter().cloned());
            replaced
        };
        if let Head::Define(name) = construct.head {
            reduced.push(Program(filled(&replaced(&[]).0, &Statement::Call(name), &construct.body, &mut |head| head)));
            continue;
        }
        reduced.extend(construct.bodies().map(|body| replaced(body)).chain([replaced(&[])]));
        let counts = SMALL_COUNTS.into_iter().filter(|&fewer| construct.head.count() > Some(fewer));
        reduced.extend(
            counts.map(|fewer| Edit::ChangeHead { at, head: Head::Repeat(Some(fewer)), adopts: 0 }.applied_to(program)),
        );
    }
    // Spelling out nested functions could otherwise double a program again and again.
    reduced.retain(|reduced| reduced.blocks() <= program.blocks().max(2 * LONGEST_RANGE));
    reduced
}
