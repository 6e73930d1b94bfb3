//! Simpler turtle tasks: what a part of the solution draws, or else a smaller figure of the generator's own.

use itertools::Itertools;
use rand::RngExt;

use super::teacher::Lesson;
use crate::blocks::edits::Edit;
use crate::blocks::turtle::Figure;
use crate::blocks::{Amount, Block, Construct, Head, Pen, Program, Statement, Task};
use crate::budget::Stop;
use crate::generate::figures::{Brief, Design, Fixed, search};
use crate::generate::{Exercise, Level, Wishes, Workshop};
use crate::tutor::{Misconception, brings_out, passes};

/// About 30 ms, for one part.
const WORK_PER_TRY: u64 = 2_000_000;
const MOST_PARTS: usize = 24;
const LARGEST_PART: usize = 12;
/// From corner to corner. The turtle would hide much of a smaller figure.
const LEAST_SIZE: f64 = 60.0;

/// The measures of a solution, in the order in which they count.
fn size(program: &Program) -> (usize, usize, usize) {
    (program.constructs(), program.depth(), program.blocks())
}

pub struct FigureTeacher<'a> {
    task: &'a Task,
    solution: &'a Program,
    shop: Workshop<'a>,
}

impl<'a> FigureTeacher<'a> {
    pub fn new(task: &'a Task, solution: &'a Program, shop: Workshop<'a>) -> Self {
        Self { task, solution, shop }
    }

    /// The smallest task on which the mistake can be made again, or failing that the next one down.
    pub fn practise(&mut self, attempt: &Program, mistake: Misconception) -> Result<Option<Lesson>, Stop> {
        let mut lessons = self.lessons(MOST_PARTS)?;
        lessons.retain(|lesson| !passes(&lesson.exercise.task, attempt));
        let fits = |lesson: &Lesson| brings_out(mistake, &lesson.exercise.solution);
        let fitting = lessons.iter().rposition(fits).unwrap_or(0);
        Ok(lessons.into_iter().nth(fitting))
    }

    pub fn step_down(&mut self) -> Result<Option<Lesson>, Stop> {
        Ok(self.lessons(1)?.pop())
    }

    /// At most `steps` lessons, evenly spread, the simplest first.
    pub fn progression(&mut self, steps: usize) -> Result<Vec<Lesson>, Stop> {
        let all = self.lessons(MOST_PARTS)?;
        let kept = Vec::from_iter((0..steps).map(|step| step * all.len().saturating_sub(1) / (steps - 1).max(1)));
        Ok(all.into_iter().enumerate().rev().filter(|(index, _)| kept.contains(index)).map(|(_, own)| own).collect())
    }

    /// Each is simpler than the one before it.
    fn lessons(&mut self, most: usize) -> Result<Vec<Lesson>, Stop> {
        let heading = self.task.figure.as_ref().map_or(0.0, |figure| figure.start.heading);
        let parts = parts(self.solution).into_iter().map(|solution| {
            let given = if solution.given_calls().next().is_some() { &self.task.toolbox.given[..] } else { &[] };
            (size(&solution), Brief::Fixed(Fixed { solution, heading, given: given.to_vec(), wording: None }))
        });
        let (mut above, mut lessons) = (size(self.solution), Vec::new());
        for (own, brief) in parts {
            if own < above && lessons.len() < most {
                lessons.extend(self.lesson(&brief)?);
                above = lessons.last().map_or(above, |lesson: &Lesson| size(&lesson.exercise.solution));
            }
        }
        let is_simpler =
            |design: &&Design| size(&design.outline) < above && design.outline.given_calls().next().is_none();
        let designs = Design::all().iter().filter(is_simpler).max_set_by_key(|design| size(&design.outline));
        if lessons.is_empty() && !designs.is_empty() {
            lessons.extend(self.lesson(&Brief::Designs(designs, None))?);
        }
        Ok(lessons)
    }

    fn lesson(&mut self, brief: &Brief) -> Result<Option<Lesson>, Stop> {
        let Workshop { guide, random, budget, .. } = &mut self.shop;
        let (wishes, seed) = (Wishes { level: Level::Easy, ..Wishes::default() }, random.random());
        let suits = |made: &Exercise, _: &mut _| {
            let is_worth_drawing = |figure: &Figure| figure.lines().len() > 1 && figure.bounds().length() >= LEAST_SIZE;
            if made.task.figure.as_deref().is_some_and(is_worth_drawing) { Ok(()) } else { Err(String::new()) }
        };
        let made =
            budget.capped(WORK_PER_TRY, |part| search(brief, &wishes, &suits, Workshop::new(seed, *guide, part)));
        budget.poll()?;
        Ok(made.result.ok().map(|exercise| {
            let blocks = || exercise.solution.statements().filter_map(Statement::block);
            let turn = blocks().find(|block| matches!(block, Block::Draw(pen) if pen.is_turn()));
            let construct = exercise.solution.each_construct().next().map(|own| own.head.block());
            let focus = construct.or(turn).unwrap_or(Block::Draw(Pen::Forward));
            Lesson { exercise, focus, code_rollouts: made.code_rollouts, puzzle_rollouts: 0 }
        }))
    }
}

/// The larger first.
fn parts(solution: &Program) -> Vec<Program> {
    let mut all = vec![solution.clone()];
    for next in 0..4 * MOST_PARTS {
        let Some(whole) = all.get(next) else { break };
        let found = Vec::from_iter(smaller(whole).into_iter().map(trimmed).unique());
        let is_new = |part: &Program| !part.0.is_empty() && !part.has_holes() && !all.contains(part);
        all.extend(found.into_iter().filter(is_new).collect_vec());
    }
    all.retain(|part| part.blocks() <= LARGEST_PART && part.check_functions().is_ok());
    all.into_iter().sorted_by_key(|part| std::cmp::Reverse(size(part))).take(MOST_PARTS).collect()
}

/// Without its last statement; one of its constructs or their bodies alone; and a construct's first rounds written out.
fn smaller(program: &Program) -> Vec<Program> {
    let mut found = vec![Program(program.0[..program.0.len() - 1].to_vec())];
    for site in program.sites().into_iter().filter(|site| site.parent.is_none()) {
        let Some(Construct { head, body, .. }) = site.statement.as_construct() else { continue };
        let round = |number: u32| {
            Program(body.clone()).with_leaves(&|leaf| match (leaf, *head) {
                (&Statement::Draw(pen, Amount::Variable(used)), Head::For(own, Some(counter))) if used == own => {
                    let last = counter.rounds() - 1;
                    vec![Statement::Draw(pen, Amount::Number(counter.value(last - number.min(last))))]
                }
                _ => vec![leaf.clone()],
            })
        };
        found.extend([Program(vec![site.statement.clone()]), round(0)]);
        if head.block().is_loop() && body.iter().all(|own| own.as_construct().is_none()) {
            found.extend([2, 3].map(|rounds| Program((0..rounds).rev().flat_map(|number| round(number).0).collect())));
        }
        if head.block() == Block::Repeat && program.0.len() > 1 {
            found.push(Edit::Unwrap { at: site.place }.applied_to(program));
        }
    }
    found
}

/// Without the turns and jumps after its last line.
fn trimmed(mut program: Program) -> Program {
    while program.0.pop_if(|last| matches!(last, Statement::Draw(pen, _) if !pen.draws())).is_some() {}
    program
}
