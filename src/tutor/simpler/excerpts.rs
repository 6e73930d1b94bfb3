//! The programs that are parts of a solution.

use itertools::Itertools;

use super::original::Original;
use crate::blocks::edits::{Edit, Site};
use crate::blocks::program::actions_in;
use crate::blocks::{Action, Block, Head, Program, Statement};
use crate::generate::catalog::filled;
use crate::tutor::trace::Trace;
use crate::tutor::words::is_definition;

/// The most statements of the top level, and the most actions of a run, that are taken side by side.
const LONGEST_RANGE: usize = 8;
const LONGEST_FRAGMENT: usize = 5;
/// Ranges and fragments start among the first so many statements or actions.
const MOST_STARTS: usize = 40;
const MOST_REDUCTIONS: usize = 400;
/// A conditional in the loop needs the larger ones.
const SMALL_COUNTS: [u32; 4] = [2, 3, 4, 6];

pub struct Excerpt {
    pub program: Program,
    /// Whether it is a few actions from the middle of a round, which may show only a part of a stair or a hurdle.
    pub is_fragment: bool,
}

impl Excerpt {
    /// What makes it less of a task of its own, the worst first.
    pub fn drawbacks(&self, ideal_actions: usize) -> impl Ord + use<> {
        let program = &self.program;
        let ends_with_turn = program.0.last().and_then(Statement::as_action).is_some_and(Action::is_turn);
        let rounds: u64 = program.each_construct().filter_map(|construct| construct.head.count()).map(u64::from).sum();
        let only_walks = program.each_construct().any(|construct| !actions_in(&construct.body).any(Action::is_work));
        (self.is_fragment, ends_with_turn, only_walks, program.actions().count().abs_diff(ideal_actions), rounds)
    }
}

/// The solution itself is among them.
pub fn excerpts(original: &Original) -> Vec<Excerpt> {
    let solution = &original.solution;
    let (definitions, main): (Vec<Statement>, Vec<Statement>) = solution.0.iter().cloned().partition(is_definition);
    let with_definitions = ranges(&main, LONGEST_RANGE).map(|range| Program([&definitions[..], &range.0].concat()));
    let mut whole: Vec<Program> = [solution.clone()].into_iter().chain(with_definitions).unique().collect();
    let mut next = 0;
    while next < whole.len() && whole.len() < MOST_REDUCTIONS {
        let fresh: Vec<Program> =
            reductions(&whole[next]).into_iter().filter(|reduced| !whole.contains(reduced)).collect();
        whole.extend(fresh);
        next += 1;
    }
    let run = Trace::on_grid(solution, &original.task.grids[0]);
    let actions: Vec<Statement> = run.iter().flat_map(Trace::actions).map(Statement::Action).collect();
    // Where the solution has no moves in a row, a student who miscounts them needs a stretch that it lacks.
    let stretched = [&actions[..actions.len().min(1)], &actions].concat();
    let stretched = ranges(&stretched, LONGEST_FRAGMENT).filter(|_| original.is_maze() && solution.constructs() == 0);
    let fragments = ranges(&actions, LONGEST_FRAGMENT)
        .chain(stretched)
        .map(|program| Excerpt { program, is_fragment: !original.is_maze() });
    let all = whole.into_iter().map(|program| Excerpt { program, is_fragment: false }).chain(fragments);
    let is_sound = |Excerpt { program, .. }: &Excerpt| {
        // A conditional outside a loop is tested once on each grid.
        let lacks_grids = original.task.grids.len() == 1 && outer_conditionals(program) > 0;
        !lacks_grids
            && program.malformation().is_none()
            && program.actions().any(|action| action.is_move())
            && original.task.toolbox.admits(program)
    };
    all.filter(is_sound).unique_by(|excerpt| excerpt.program.clone()).collect()
}

pub fn outer_conditionals(program: &Program) -> usize {
    program.0.iter().filter(|statement| statement.block().is_some_and(Block::is_conditional)).count()
}

fn ranges(statements: &[Statement], longest: usize) -> impl Iterator<Item = Program> + '_ {
    let windows = (1..=longest).flat_map(|length| statements.windows(length).take(MOST_STARTS));
    windows.map(|range| Program(range.to_vec()))
}

/// The last turns go, a construct goes or gives way to one of its bodies, a count shrinks, or a function is spelled out.
fn reductions(program: &Program) -> Vec<Program> {
    // Once the walk is over, a turn is spare unless the facing is graded.
    let walk = program.0.iter().rposition(|own| own.as_action().is_none_or(Action::is_move)).map_or(0, |last| last + 1);
    let rest = program.0[walk..].iter().filter(|own| own.as_action().is_some_and(Action::is_work));
    let mut reduced = vec![Program(program.0[..walk].iter().chain(rest).cloned().collect())];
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
