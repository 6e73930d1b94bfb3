//! The plain enumeration of programs, and the four claims as their definitions read. Nothing here uses the prover.

use std::collections::HashMap;

use itertools::iproduct;
use tasksmith::blocks::bytecode::Test;
use tasksmith::blocks::{Block, Bytecode, GoalRule, Head, Observer, Program, Statement, Task, Toolbox, World};
use tasksmith::prove::Objective;

use crate::random::function_name;

/// The enumeration tries counts up to this where the toolbox has no `max_repeat`.
pub const MOST_ROUNDS: u32 = 6;

type Body = Vec<Statement>;

/// Every program of the toolbox's blocks with at most one function, for as many sizes as stay within `most` programs.
/// Bodies are empty too where the toolbox allows it, counts start at 0, and any loop can be anywhere. Gives the largest size too.
pub fn all_programs(toolbox: &Toolbox, most: usize) -> (Vec<Program>, usize) {
    let given = toolbox.given.iter().cloned().map(Statement::Given);
    let actions: Vec<Statement> = toolbox.actions().map(Statement::Action).chain(given).collect();
    let plain = all_bodies(toolbox, &actions, most);
    let mut programs: Vec<Program> = plain.iter().flatten().cloned().map(Program).collect();
    let limit = plain.len() - 1;
    if toolbox.has(Block::Define) {
        let calling = all_bodies(toolbox, &[&actions[..], &[Statement::Call(function_name(0))]].concat(), most);
        let limit = limit.min(calling.len());
        programs.retain(|program| program.blocks() <= limit);
        for (inner, outer) in iproduct!(0..limit, 0..limit).filter(|(inner, outer)| inner + outer < limit) {
            for (body, main) in iproduct!(&plain[inner], &calling[outer]) {
                let definition = Statement::construct(Head::Define(function_name(0)), body.clone(), vec![]);
                let places = (0..=main.len()).filter(|&at| at == 0 || main[at - 1].as_construct().is_some());
                programs.extend(
                    places.map(|at| Program([&main[..at], std::slice::from_ref(&definition), &main[at..]].concat())),
                );
            }
        }
        return (programs, limit);
    }
    (programs, limit)
}

/// By size.
fn all_bodies(toolbox: &Toolbox, leaves: &[Statement], most: usize) -> Vec<Vec<Body>> {
    let heads_of = |&block: &Block| match Head::open(block) {
        None | Some(Head::Define(_)) => Vec::new(),
        Some(Head::Repeat(_)) => {
            (0..=toolbox.max_repeat.unwrap_or(MOST_ROUNDS)).map(|count| Head::Repeat(Some(count))).collect()
        }
        Some(Head::RepeatUntil) => vec![Head::RepeatUntil],
        Some(head) => {
            let conditions = toolbox.conditions.iter().filter(|&&condition| toolbox.takes(block, condition));
            conditions.map(|&condition| head.with_condition(condition)).collect()
        }
    };
    let heads: Vec<Head> = toolbox.blocks.iter().flat_map(heads_of).collect();
    let (mut bodies, mut statements): (Vec<Vec<Body>>, Vec<Vec<Statement>>) = (vec![vec![vec![]]], vec![vec![]]);
    for size in 1..=9 {
        let mut new = if size == 1 { leaves.to_vec() } else { Vec::new() };
        for &head in &heads {
            for first in if head.block() == Block::IfElse { 0..size } else { size - 1..size } {
                let has_empty_body = first == 0 || (head.block() == Block::IfElse && first == size - 1);
                if has_empty_body && !toolbox.empty_bodies {
                    continue;
                }
                let pairs = iproduct!(&bodies[first], &bodies[size - 1 - first]).take(most.saturating_sub(new.len()));
                new.extend(pairs.map(|(body, otherwise)| Statement::construct(head, body.clone(), otherwise.clone())));
            }
        }
        statements.push(new);
        if (1..=size).map(|last| bodies[size - last].len() * statements[last].len()).sum::<usize>() >= most {
            break;
        }
        let splits = (1..=size).flat_map(|last| iproduct!(&bodies[size - last], &statements[last]));
        bodies.push(splits.map(|(start, last)| [&start[..], std::slice::from_ref(last)].concat()).collect());
    }
    bodies
}

/// A program that `/run` grades as solved and within limits.
pub struct Graded {
    pub program: Program,
    pub ends_solved: bool,
    pub structure: String,
    pub blocks: usize,
    constructs: usize,
    depth: usize,
    kinds: Vec<Block>,
    calls_given: bool,
    idles: bool,
}

impl Graded {
    pub fn new(program: &Program, code: &Bytecode, task: &Task, rule: GoalRule) -> Option<Self> {
        (code.solves(task, rule) && task.toolbox.admits(program)).then(|| Self::regardless(program, code, task, rule))
    }

    pub fn regardless(program: &Program, code: &Bytecode, task: &Task, rule: GoalRule) -> Self {
        let mut starts = Starts::default();
        for grid in &task.grids {
            code.run(grid, rule, &mut starts);
        }
        Self {
            program: program.clone(),
            ends_solved: code.solves(task, GoalRule::End),
            structure: program.short_form(),
            blocks: program.blocks(),
            constructs: program.constructs(),
            depth: program.depth(),
            kinds: program.each_construct().map(|construct| construct.head.block()).collect(),
            calls_given: program.given_calls().count() > 0,
            idles: starts.finds_idle_body(&program.0, &mut 0, false),
        }
    }

    /// The claims about a solution that this rival disproves.
    pub fn offences(&self, solution: &Self) -> impl Iterator<Item = Objective> + use<> {
        let is_alike = self.structure == solution.structure;
        let uses = |kind| self.kinds.contains(&kind) || (kind == Block::If && self.kinds.contains(&Block::IfElse));
        let fails = [
            self.constructs < solution.constructs || self.depth < solution.depth,
            is_alike && self.idles,
            !solution.kinds.iter().copied().all(uses) || (solution.calls_given && !self.calls_given),
            is_alike && self.blocks < solution.blocks,
        ];
        Objective::ALL.into_iter().zip(fails).filter_map(|(claim, fails)| fails.then_some(claim))
    }
}

#[derive(Default)]
struct Starts(HashMap<(usize, bool), usize>);

impl Starts {
    fn finds_idle_body(&self, body: &[Statement], block: &mut usize, in_loop: bool) -> bool {
        body.iter().any(|statement| {
            let own = std::mem::replace(block, *block + 1);
            statement.as_construct().is_some_and(|construct| {
                let in_loop = in_loop || construct.head.block().is_loop();
                construct.bodies().zip([true, false]).any(|(inner, is_first)| {
                    let starts = self.0.get(&(own, is_first)).copied().unwrap_or(0);
                    let never_starts = inner.is_empty() && construct.head.block().is_conditional();
                    never_starts || starts <= usize::from(in_loop) || self.finds_idle_body(inner, block, in_loop)
                })
            })
        })
    }
}

impl Observer for Starts {
    fn branched(&mut self, block: usize, _: Test, taken: bool, _: &World) {
        *self.0.entry((block, taken)).or_default() += 1;
    }

    fn called(&mut self, _: usize, definition: usize) {
        *self.0.entry((definition, true)).or_default() += 1;
    }
}
