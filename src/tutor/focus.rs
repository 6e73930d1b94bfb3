//! Picks the one block that an attempt shows its author to lack.

use super::original::Original;
use crate::blocks::{Action, Block, Bytecode, Construct, GoalRule, Grid, Head, Observer, Outcome};
use crate::blocks::{Program, Statement, Task, World};

/// The block of the solution to practise. `None` where the solution has no block at all.
pub fn diagnose(original: &Original, attempt: &Program) -> Option<Block> {
    let (wanted, written) = (placed_constructs(&original.solution), placed_constructs(attempt));
    let pairs = pair_up(&wanted, written);
    let lacking = pairs.iter().filter(|(_, written)| written.is_none()).map(|(wanted, _)| wanted.block());
    // A conditional is of little use until there is a loop to put it in.
    if let Some(block) = lacking.min_by_key(|block| !block.is_loop()) {
        return Some(block);
    }
    let pairs: Vec<(&Placed, Placed)> =
        pairs.into_iter().filter_map(|(wanted, written)| Some((wanted, written?))).collect();
    if let Some((wanted, _)) = pairs.iter().find(|(_, written)| written.is_unfinished()) {
        return Some(wanted.block());
    }
    let slip = first_slip(&original.task, &original.solution, attempt);
    let is_near_slip = |wanted: &Placed| slip.is_some_and(|slip| wanted.blocks.contains(&slip.block));
    let wrong = pairs.iter().filter(|(wanted, written)| !wanted.agrees_with(written)).map(|(wanted, _)| *wanted);
    if let Some(wanted) = wrong.min_by_key(|wanted| !is_near_slip(wanted)) {
        return Some(wanted.block());
    }
    let Some(slip) = slip else {
        return wanted.last().map(Placed::block).or_else(|| original.solution.0.last()?.block());
    };
    let is_reversed = slip.done.is_some() && slip.done == slip.wanted.opposite();
    Some(match pairs.iter().rfind(|(wanted, _)| is_near_slip(wanted)) {
        // In a body of another length, the opposite action may be there by chance.
        Some((wanted, written)) if !is_reversed || wanted.blocks.len() != written.blocks.len() => wanted.block(),
        _ => Block::Action(slip.wanted),
    })
}

/// A construct with its place in its program.
struct Placed<'a> {
    construct: &'a Construct,
    /// The pre-order indices of itself and all that it holds.
    blocks: std::ops::Range<usize>,
    nesting: usize,
}

impl Placed<'_> {
    fn block(&self) -> Block {
        self.construct.head.block()
    }

    fn is_unfinished(&self) -> bool {
        let has_gap = |body: &Vec<Statement>| body.is_empty() || body.contains(&Statement::AnyActions);
        self.construct.head.is_hole() || self.construct.bodies().any(has_gap)
    }

    /// An `IfElse` may have its branches the other way round.
    fn agrees_with(&self, written: &Self) -> bool {
        let same_head = match (self.construct.head, written.construct.head) {
            (Head::IfElse(Some(wanted)) | Head::If(Some(wanted)), Head::IfElse(Some(written))) => {
                wanted.sensor == written.sensor
            }
            (wanted, written) => wanted == written,
        };
        same_head && self.nesting == written.nesting
    }
}

fn placed_constructs(program: &Program) -> Vec<Placed<'_>> {
    fn visit<'a>(body: &'a [Statement], nesting: usize, next: &mut usize, all: &mut Vec<Placed<'a>>) {
        for statement in body {
            *next += 1;
            let Some(construct) = statement.as_construct() else { continue };
            let place = all.len();
            all.push(Placed { construct, blocks: *next - 1..*next, nesting });
            construct.bodies().for_each(|inner| visit(inner, nesting + 1, next, all));
            all[place].blocks.end = *next;
        }
    }
    let mut all = Vec::new();
    visit(&program.0, 0, &mut 0, &mut all);
    all
}

/// Gives each construct of the solution its counterpart in the attempt. A spare `IfElse` can stand for an `If`.
fn pair_up<'a, 'b>(
    wanted: &'a [Placed<'a>],
    mut written: Vec<Placed<'b>>,
) -> Vec<(&'a Placed<'a>, Option<Placed<'b>>)> {
    let mut take = |block: Block, head: Head| {
        let of_kind = written.iter().enumerate().filter(|(_, written)| written.block() == block);
        let (index, _) = of_kind.min_by_key(|(_, written)| written.construct.head != head)?;
        Some(written.remove(index))
    };
    let mut pairs: Vec<_> = wanted.iter().map(|wanted| (wanted, take(wanted.block(), wanted.construct.head))).collect();
    for (wanted, written) in
        pairs.iter_mut().filter(|(wanted, written)| wanted.block() == Block::If && written.is_none())
    {
        *written = take(Block::IfElse, wanted.construct.head);
    }
    pairs
}

/// Where the run of an attempt first parts from that of the solution.
#[derive(Clone, Copy)]
struct Slip {
    /// The solution's block there, and its action.
    block: usize,
    wanted: Action,
    /// `None` where the attempt crashed or stopped.
    done: Option<Action>,
}

/// Looks at the first grid that the attempt fails. An attempt that goes on too long slips at the last action.
fn first_slip(task: &Task, solution: &Program, attempt: &Program) -> Option<Slip> {
    let (solution, attempt) = (Bytecode::compile(solution)?, Bytecode::compile(attempt)?);
    let grid = task.grids.iter().find(|grid| attempt.run(grid, GoalRule::End, &mut ()) != Outcome::Solved)?;
    let (wanted, done) = (Deeds::of(&solution, grid), Deeds::of(&attempt, grid));
    let agreed = wanted.iter().zip(&done).take_while(|(wanted, done)| wanted.1 == done.1).count();
    let &(block, action) = wanted.get(agreed).or(wanted.last())?;
    Some(Slip { block, wanted: action, done: done.get(agreed).map(|deed| deed.1).filter(|_| agreed < wanted.len()) })
}

/// The actions of a run, each with its block.
struct Deeds(Vec<(usize, Action)>);

impl Deeds {
    fn of(code: &Bytecode, grid: &Grid) -> Vec<(usize, Action)> {
        let mut deeds = Self(Vec::new());
        code.run(grid, GoalRule::End, &mut deeds);
        deeds.0
    }
}

impl Observer for Deeds {
    fn acted(&mut self, block: usize, action: Action, _: &World) {
        self.0.push((block, action));
    }
}
