//! Judges single programs against a solution, with the toolbox's own check and the plain interpreter alone.

use super::claims::{Claims, Objective, is_use_of, starts_wanted};
use crate::blocks::bytecode::Test;
use crate::blocks::{Block, Bytecode, Construct, GoalRule, Observer, Outcome, Program, Setup, Statement, World};
use crate::budget::{Budget, Stop};

/// A program with all that is needed to try it on many tasks.
#[derive(Clone, Debug)]
pub struct Rival {
    program: Program,
    code: Option<Bytecode>,
    constructs: usize,
    depth: usize,
    structure: Program,
    kinds: Vec<Block>,
    wanted_starts: Vec<[u8; 2]>,
}

impl Rival {
    pub fn new(program: Program) -> Self {
        let mut kinds: Vec<Block> = program.each_construct().map(|construct| construct.head.block()).collect();
        let constructs = kinds.len();
        kinds.extend(program.given_calls().map(|_| Block::Call));
        kinds.sort_unstable();
        kinds.dedup();
        let mut wanted_starts = Vec::new();
        list_wanted_starts(&program.0, false, &mut wanted_starts);
        let (code, depth, structure) = (Bytecode::compile(&program), program.depth(), program.structure());
        Self { program, code, constructs, depth, structure, kinds, wanted_starts }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// `None` for a program with holes, which solves nothing.
    pub fn code(&self) -> Option<&Bytecode> {
        self.code.as_ref()
    }

    /// The kinds of construct that it has, and `Call` if it calls a given function.
    pub fn kinds(&self) -> &[Block] {
        &self.kinds
    }

    /// For each block, how often `trace` wants each of its bodies to start.
    pub fn wanted_starts(&self) -> &[[u8; 2]] {
        &self.wanted_starts
    }

    /// The first claim, if any, that this program shows the solution to fail.
    pub fn offends(&self, task: &Setup, solution: &Self) -> Option<Objective> {
        self.offends_under(GoalRule::Touch, task, solution)
    }

    /// The same, where a rival need only pass under this rule.
    pub fn offends_under(&self, rule: GoalRule, task: &Setup, solution: &Self) -> Option<Objective> {
        self.offences(rule, task, solution, &mut Budget::unlimited()).ok()?.iter().next()
    }

    /// The claims that this program shows the solution to fail. The solution may be tried against itself, and then
    /// need not keep to the toolbox.
    pub(super) fn offences(
        &self,
        rule: GoalRule,
        task: &Setup,
        solution: &Self,
        budget: &mut Budget,
    ) -> Result<Claims, Stop> {
        let is_simpler = self.constructs < solution.constructs || self.depth < solution.depth;
        let is_alike = !is_simpler && self.structure == solution.structure;
        let lacks_kind = solution.kinds.iter().any(|&kind| !self.kinds.iter().any(|&own| is_use_of(own, kind)));
        let mut starts = Starts([[0; 2]; 256]);
        if !(is_simpler || is_alike || lacks_kind) || !self.count_starts(rule, task, &mut starts, budget)? {
            return Ok(Claims::NONE);
        }
        let mut bodies = starts.0.as_flattened().iter().zip(self.wanted_starts.as_flattened());
        let idles = is_alike && (bodies.any(|(starts, wanted)| starts < wanted) || self.has_empty_branch());
        let offences = Claims::those(|claim| match claim {
            Objective::Concepts => is_simpler,
            Objective::Trace => idles,
            Objective::Needs => lacks_kind,
            Objective::Tight => is_alike && self.blocks() < solution.blocks(),
        });
        let is_within_limits =
            || self.blocks() <= task.toolbox.limit_for(&solution.program) && task.toolbox.admits(&self.program);
        let counts = offences != Claims::NONE && (self.program == solution.program || is_within_limits());
        Ok(if counts { offences } else { Claims::NONE })
    }

    pub(super) fn solves(&self, rule: GoalRule, task: &Setup, budget: &mut Budget) -> Result<bool, Stop> {
        self.run(rule, task, &mut (), budget)
    }

    /// Says whether it solves the task.
    fn count_starts(
        &self,
        rule: GoalRule,
        task: &Setup,
        starts: &mut Starts,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Some((figure, code)) = task.figure.as_ref().zip(self.code.as_ref()) else {
            return self.run(rule, task, starts, budget);
        };
        budget.pay_for(|| {
            let drawing = code.draw(figure.start);
            for (own, &counted) in starts.0.iter_mut().zip(&drawing.starts) {
                own[0] = counted.try_into().unwrap_or(u8::MAX);
            }
            drawing.mismatch(figure).is_none()
        })
    }

    /// Runs on one grid after another, and says whether all were solved.
    fn run(&self, rule: GoalRule, task: &Setup, starts: &mut impl Observer, budget: &mut Budget) -> Result<bool, Stop> {
        let Some(code) = &self.code else { return Ok(false) };
        for grid in &task.grids {
            if budget.pay_for(|| code.run(grid, rule, starts))? != Outcome::Solved {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A branch with no block in it never starts.
    fn has_empty_branch(&self) -> bool {
        let conditionals = self.program.each_construct().filter(|construct| construct.head.block().is_conditional());
        conditionals.flat_map(Construct::bodies).any(Vec::is_empty)
    }

    fn blocks(&self) -> usize {
        self.wanted_starts.len()
    }
}

/// For each block, how often each of its bodies started.
struct Starts([[u8; 2]; 256]);

impl Starts {
    fn count(&mut self, block: usize, body: usize) {
        self.0[block][body] = self.0[block][body].saturating_add(1);
    }
}

impl Observer for Starts {
    fn branched(&mut self, block: usize, _: Test, taken: bool, _: &World) {
        self.count(block, usize::from(!taken));
    }

    fn called(&mut self, _: usize, definition: usize) {
        self.count(definition, 0);
    }
}

fn list_wanted_starts(body: &[Statement], in_loop: bool, wanted: &mut Vec<[u8; 2]>) {
    for statement in body {
        let Statement::Construct(construct) = statement else {
            wanted.push([0; 2]);
            continue;
        };
        let block = construct.head.block();
        let starts = starts_wanted(block, in_loop);
        wanted.push([starts, if block == Block::IfElse { starts } else { 0 }]);
        construct.bodies().for_each(|body| list_wanted_starts(body, in_loop || block.is_loop(), wanted));
    }
}
