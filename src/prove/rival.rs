//! Judges single programs against a solution, with the plain interpreter alone.

use super::heads::{self, Heads};
use super::proof::Objective;
use crate::blocks::bytecode::Test;
use crate::blocks::{Block, Bytecode, GoalRule, Head, Observer, Outcome, Program, Setup, Statement, World};

/// A program with all that is needed to try it on many tasks.
#[derive(Clone, Debug)]
pub struct Rival {
    program: Program,
    /// `None` for a program with holes, which solves nothing.
    code: Option<Bytecode>,
    blocks: usize,
    constructs: usize,
    depth: usize,
    structure: String,
    kinds: Vec<Block>,
    conditions: Heads,
    /// Well-formed, but for empty branches of an `IfElse`.
    is_legal: bool,
    /// For each block, how often `trace` wants each of its bodies to start.
    wanted_starts: Vec<[u8; 2]>,
}

impl Rival {
    pub fn new(program: Program) -> Self {
        let mut kinds: Vec<Block> = program.statements().filter_map(Statement::block).collect();
        let blocks = kinds.len();
        kinds.sort_unstable();
        kinds.dedup();
        let conditions = program.each_construct().filter_map(|construct| construct.head.condition());
        let mut wanted_starts = Vec::with_capacity(blocks);
        list_wanted_starts(&program.0, false, &mut wanted_starts);
        let mut filled = program.clone();
        fill_empty_branches(&mut filled.0);
        Self {
            code: Bytecode::compile(&program),
            blocks,
            constructs: program.constructs(),
            depth: program.depth(),
            structure: program.short_form(),
            kinds,
            conditions: conditions.fold(0, |all, condition| all | heads::condition(condition)),
            is_legal: filled.malformation().is_none(),
            wanted_starts,
            program,
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// `None` for a program with holes.
    pub fn code(&self) -> Option<&Bytecode> {
        self.code.as_ref()
    }

    /// The objective, if any, that this program shows the solution to fail. The solution may be tried against itself,
    /// and then need not keep to the toolbox.
    pub fn offends(&self, task: &Setup, solution: &Self) -> Option<Objective> {
        let is_simpler = self.constructs < solution.constructs || self.depth < solution.depth;
        let matters = is_simpler || (self.constructs > 0 && self.structure == solution.structure);
        if !matters || !(self.is_open_to_students(task, solution) || self.program == solution.program) {
            return None;
        }
        let code = self.code.as_ref()?;
        if is_simpler {
            return code.solves(task, GoalRule::Touch).then_some(Objective::Concepts);
        }
        let mut starts = Starts([[0; 2]; 256]);
        let solves = task.grids.iter().all(|grid| code.run(grid, GoalRule::Touch, &mut starts) == Outcome::Solved);
        let mut bodies = starts.0.as_flattened().iter().zip(self.wanted_starts.as_flattened());
        (solves && bodies.any(|(starts, wanted)| starts < wanted)).then_some(Objective::Trace)
    }

    fn is_open_to_students(&self, task: &Setup, solution: &Self) -> bool {
        let toolbox = &task.toolbox;
        self.is_legal
            && self.blocks <= toolbox.max_blocks.unwrap_or(solution.blocks)
            && self.kinds.iter().all(|&block| toolbox.has(block))
            && self.conditions & !heads::conditions_of(toolbox) == 0
    }
}

/// For each block, how often its test went each way.
struct Starts([[u8; 2]; 256]);

impl Observer for Starts {
    fn branched(&mut self, block: usize, _: Test, taken: bool, _: &World) {
        let starts = &mut self.0[block][usize::from(!taken)];
        *starts = starts.saturating_add(1);
    }
}

fn list_wanted_starts(body: &[Statement], in_loop: bool, wanted: &mut Vec<[u8; 2]>) {
    for statement in body {
        let Statement::Construct(construct) = statement else {
            wanted.push([0; 2]);
            continue;
        };
        let block = construct.head.block();
        let in_loop = in_loop || block.is_loop();
        let starts = if in_loop { 2 } else { 1 };
        wanted.push([starts, if block == Block::IfElse { starts } else { 0 }]);
        construct.bodies().for_each(|body| list_wanted_starts(body, in_loop, wanted));
    }
}

fn fill_empty_branches(body: &mut [Statement]) {
    for statement in body {
        let Statement::Construct(construct) = statement else { continue };
        let may_be_empty = matches!(construct.head, Head::IfElse(_));
        for inner in construct.bodies_mut() {
            if may_be_empty && inner.is_empty() {
                inner.push(Statement::AnyActions);
            }
            fill_empty_branches(inner);
        }
    }
}
