//! The model answer of a task: the one that came with the request, or else one that is searched for.

use super::idioms::idiom;
use super::nearby::Nearby;
use super::passing::{Oddness, passes, solves};
use crate::blocks::{Block, Program, Task, Toolbox};
use crate::budget::Budget;
use crate::prove::{Proof, prove, solve};

/// The work of each try: about 3 ms, 40 ms, 0.2 s and 1 s. The first finds most course levels' solutions.
const WORK_BY_TRY: [u64; 4] = [300_000, 4_000_000, 20_000_000, 100_000_000];
const QUICK_TRIES: usize = 2;
/// About 10 ms, for each step from the smallest solution to a plainer one.
const PLAINER_WORK: u64 = 1_000_000;
const MOST_PLAINER_STEPS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSolution {
    /// The search ruled out every program.
    Exists,
    FoundInTime,
}

/// Searches only when it is asked, and only as far as it must.
#[derive(Default)]
pub struct Solutions {
    best: Option<Program>,
    is_given: bool,
    tries: usize,
    is_settled: bool,
}

impl Solutions {
    /// `None` if the given solution does not solve the task.
    ///
    /// Some published levels are over their own limits. Unless a program within them is soon found, they are widened.
    pub fn new(task: &mut Task, given: Option<Program>, budget: &mut Budget) -> Option<Self> {
        let mut solutions = Self::default();
        let Some(given) = given else { return Some(solutions) };
        if !solves(task, &given) {
            return None;
        }
        if !task.toolbox.admits(&given) {
            // No widening admits recursion, or an empty body that the task forbids.
            let wider = widened(&task.toolbox, &given);
            if !wider.admits(&given) || solutions.quick(task, budget).is_some() {
                return Some(solutions);
            }
            *task = task.changed(|setup| setup.toolbox = wider).ok()?;
        }
        Some(Self { best: Some(given), is_given: true, is_settled: true, ..solutions })
    }

    pub fn given(&self) -> Option<&Program> {
        self.best.as_ref().filter(|_| self.is_given)
    }

    /// The model answer, if it is easy to find.
    pub fn quick(&mut self, task: &Task, budget: &mut Budget) -> Option<&Program> {
        // A search starts from the actions spelled out, so these may only mean that it was cut short.
        let has_construct = |solutions: &Self| solutions.best.as_ref().is_some_and(|best| best.constructs() > 0);
        self.search_while(|solutions| solutions.tries < QUICK_TRIES && !has_construct(solutions), task, budget).ok()
    }

    /// The program that the task is most likely meant to teach.
    pub fn model(&mut self, task: &Task, budget: &mut Budget) -> Result<&Program, NoSolution> {
        self.quick(task, budget);
        self.search_while(|solutions| solutions.best.is_none(), task, budget)
    }

    fn search_while(
        &mut self,
        goes_on: impl Fn(&Self) -> bool,
        task: &Task,
        budget: &mut Budget,
    ) -> Result<&Program, NoSolution> {
        while let Some(&work) = WORK_BY_TRY.get(self.tries).filter(|_| !self.is_settled && goes_on(self)) {
            // Each try prepares its search on every grid, before it first spends anything.
            if budget.poll().is_err() {
                break;
            }
            let idiom =
                (self.tries == 0).then(|| budget.capped(WORK_BY_TRY[1], |budget| idiom(task, budget))).flatten();
            if idiom.as_ref().is_some_and(|idiom| task.toolbox.max_blocks == Some(idiom.blocks())) {
                (self.best, self.is_settled) = (idiom, true);
                break;
            }
            let solved = budget.capped(work, |budget| solve(task, budget));
            let found = solved.program.map(|smallest| match idiom {
                Some(_) => smallest,
                None => made_plain(task, smallest, budget),
            });
            let candidates = [idiom, found, self.best.take()].into_iter().flatten();
            self.best = candidates.min_by_key(|program| {
                let oddness = Oddness::of(task, program, None);
                (oddness.stumbles, oddness.has_empty_body, program.blocks())
            });
            (self.tries, self.is_settled) = (self.tries + 1, solved.exhaustive);
        }
        self.best.as_ref().ok_or(if self.is_settled { NoSolution::Exists } else { NoSolution::FoundInTime })
    }
}

/// The smallest program may nest its way to a size that the task's limit does not ask for, or loop where a test would do.
fn made_plain(task: &Task, smallest: Program, budget: &mut Budget) -> Program {
    let plainer = |program: &Program| {
        budget.capped(PLAINER_WORK, |budget| {
            with_fewer_constructs(task, program, budget).or_else(|| less_odd(task, program, budget))
        })
    };
    std::iter::successors(Some(smallest), plainer).take(MOST_PLAINER_STEPS).last().expect("the smallest is the first")
}

fn with_fewer_constructs(task: &Task, program: &Program, budget: &mut Budget) -> Option<Program> {
    let has_room = task.toolbox.max_blocks > Some(program.blocks()) && program.constructs() > 1;
    let proof = has_room.then(|| budget.capped(PLAINER_WORK / 2, |budget| prove(task, program, budget)));
    let Some(Proof::Refuted { rival, .. }) = proof else { return None };
    let is_plainer = (rival.constructs(), rival.depth()) < (program.constructs(), program.depth());
    (is_plainer && passes(task, &rival)).then_some(rival)
}

fn less_odd(task: &Task, program: &Program, budget: &mut Budget) -> Option<Program> {
    let finds = (program.constructs() > 0).then(|| Nearby::new(task, program).at_depth(program, 1, budget).0)?;
    let oddness = |program: &Program| Oddness::of(task, program, None);
    let no_larger = finds.into_iter().map(|find| find.target).filter(|target| target.blocks() <= program.blocks());
    no_larger.min_by_key(oddness).filter(|best| oddness(best) < oddness(program))
}

fn widened(toolbox: &Toolbox, program: &Program) -> Toolbox {
    let heads = || program.each_construct().map(|construct| construct.head);
    let used = program.actions().map(Block::Action).chain(heads().map(|head| head.block()));
    let conditions = toolbox.conditions.iter().copied().chain(heads().filter_map(|head| head.condition()));
    Toolbox {
        max_repeat: toolbox.max_repeat.map(|most| heads().filter_map(|head| head.count()).fold(most, u32::max)),
        block_limits: toolbox
            .block_limits
            .iter()
            .map(|(&block, &most)| (block, most.max(program.uses(block))))
            .collect(),
        block_conditions: (toolbox.block_conditions.iter())
            .map(|(&block, own)| {
                let used = heads().filter(|head| head.block() == block).filter_map(|head| head.condition());
                (block, own.iter().copied().chain(used).collect())
            })
            .collect(),
        empty_bodies: toolbox.empty_bodies,
        ..Toolbox::new(
            toolbox.blocks.iter().copied().chain(used),
            conditions,
            toolbox.max_blocks.map(|most| most.max(program.blocks())),
        )
    }
}
