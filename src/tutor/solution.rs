//! The model answer of a task: the one that came with the request, or else one that is searched for.

use itertools::Itertools;

use super::assembly::{finished, finished_with_new_function};
use super::idioms::{idiom, job_with_function};
use super::nearby::Nearby;
use super::passing::{Oddness, passes, solves};
use super::words::is_definition;
use crate::blocks::{Block, Program, Statement, Task, Toolbox};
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
    /// The search has done all that it ever does.
    Found,
}

/// Searches only when it is asked, and only as far as it must.
#[derive(Default)]
pub struct Solutions {
    best: Option<Program>,
    is_given: bool,
    /// It was given, or it is a program that courses teach and has just the task's size.
    is_meant: bool,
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
        Some(Self { best: Some(given), is_given: true, is_meant: true, is_settled: true, ..solutions })
    }

    pub fn given(&self) -> Option<&Program> {
        self.best.as_ref().filter(|_| self.is_given)
    }

    /// The model answer as far as the search has come.
    pub fn known(&self) -> Option<&Program> {
        self.best.as_ref()
    }

    /// Whether the model answer is the one that the task was made for.
    pub fn is_meant(&self) -> bool {
        self.is_meant
    }

    /// The model answer, if the first try finds it.
    pub fn at_once(&mut self, task: &Task, budget: &mut Budget) -> Option<&Program> {
        self.search_while(|solutions| solutions.tries == 0, task, budget).ok()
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
            // Idioms and the assembly of parts are for grids.
            if task.figure.is_some() {
                let solved = budget.capped(work, |budget| solve(task, budget));
                self.is_meant =
                    solved.program.as_ref().is_some_and(|own| task.toolbox.max_blocks == Some(own.blocks()));
                let has_construct = solved.program.as_ref().is_some_and(|own| own.constructs() > 0);
                (self.best, self.tries, self.is_settled) =
                    (solved.program, self.tries + 1, solved.exhaustive || has_construct);
                continue;
            }
            let idiom =
                (self.tries == 0).then(|| budget.capped(WORK_BY_TRY[1], |budget| idiom(task, budget))).flatten();
            self.is_meant = idiom.as_ref().is_some_and(|idiom| task.toolbox.max_blocks == Some(idiom.blocks()));
            let assembled = || {
                budget.capped(WORK_BY_TRY[(self.tries + 1).min(QUICK_TRIES + 1)], |budget| {
                    assembled(task, self.tries, budget)
                })
            };
            if let Some(model) = idiom.clone().filter(|_| self.is_meant).or_else(assembled) {
                (self.best, self.is_settled) = (Some(model), true);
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
        self.best.as_ref().ok_or(match (self.is_settled, budget.poll()) {
            (true, _) => NoSolution::Exists,
            (false, Ok(())) => NoSolution::Found,
            (false, Err(_)) => NoSolution::FoundInTime,
        })
    }
}

/// The first try goes on from the functions that the student starts with. The first slow one adds a function.
fn assembled(task: &Task, tries: usize, budget: &mut Budget) -> Option<Program> {
    let starter = task.starter.clone().unwrap_or_default();
    let definitions = Program(starter.0.iter().filter(|own| is_definition(own)).cloned().collect());
    match tries {
        0 if !definitions.0.is_empty() && !definitions.has_holes() => {
            [&starter, &definitions].into_iter().dedup().find_map(|start| finished(task, start, budget))
        }
        0 if task.toolbox.has(Block::Define) => job_with_function(task, budget),
        QUICK_TRIES if task.toolbox.has(Block::Define) => [definitions, Program::default()]
            .iter()
            .dedup()
            .find_map(|own| finished_with_new_function(task, own, budget)),
        _ => None,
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
    let used = program.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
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
        menus: toolbox.menus.clone().with_those_of(program),
        ..Toolbox::new(
            toolbox.blocks.iter().copied().chain(used),
            conditions,
            toolbox.max_blocks.map(|most| most.max(program.blocks())),
        )
    }
}
