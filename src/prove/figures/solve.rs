//! The smallest program that draws a figure.

use itertools::iproduct;

use super::numbers::{guessed, tidied, with_menus};
use super::{Filler, Halt, Quest, Skeleton, Tally, sweep};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::turtle::{Figure, Line, TOLERANCE};
use crate::blocks::{Amount, Bytecode, GoalRule, Number, Pen, Program, Setup, Statement};
use crate::budget::{Budget, Stop};
use crate::prove::Solved;

pub fn solve(task: &Setup, figure: &Figure, budget: &mut Budget) -> Solved {
    let is_covered = task.toolbox.lists_its_numbers();
    let toolbox = if is_covered { task.toolbox.clone() } else { with_menus(&task.toolbox, guessed(figure)) };
    let spelt_out = tour(figure).and_then(|program| task.accept(program, &mut Budget::unlimited()).ok()?);
    let limit = spelt_out.as_ref().map_or(toolbox.max_blocks.unwrap_or(MAX_BLOCKS), |program| program.blocks() - 1);
    let mut filler = Filler::new(figure, &toolbox);
    match (1..=limit).try_for_each(|size| sweep(&mut filler, task, size, budget)) {
        Err(Halt::Found(program)) => Solved { program: Some(program), exhaustive: is_covered },
        ending => Solved { program: spelt_out, exhaustive: is_covered && ending.is_ok() },
    }
}

/// Any program that passes will do.
impl Quest for Setup {
    fn is_past(&self, _: &Tally) -> bool {
        false
    }

    fn wants(&self, _: &Tally, _: &Skeleton, _: usize) -> bool {
        true
    }

    fn accept(&self, program: Program, budget: &mut Budget) -> Result<Option<Program>, Stop> {
        let solves = || Bytecode::compile(&program).is_some_and(|code| code.solves(self, GoalRule::End));
        Ok((self.toolbox.admits(&program) && budget.pay_for(solves)?).then_some(program))
    }

    fn needs_single_calls(&self) -> bool {
        false
    }
}

/// Draws one line after another, the nearest first, whatever the toolbox.
fn tour(figure: &Figure) -> Option<Program> {
    if figure.lines().len() > MAX_BLOCKS / 2 {
        return None;
    }
    let (mut left, mut turtle, mut statements) = (figure.lines().to_vec(), figure.start, Vec::new());
    while !left.is_empty() {
        let ways = iproduct!(0..left.len(), [false, true]).map(|(index, is_reversed)| match left[index] {
            line if is_reversed => (index, Line { from: line.to, to: line.from }),
            line => (index, line),
        });
        let turn_to = |heading: f64, from: f64| (heading - from + 180.0).rem_euclid(360.0) - 180.0;
        let effort = |(_, way): &(usize, Line)| {
            ((way.from - turtle.at).length().round() as i64, turn_to(way.span().heading(), turtle.heading).abs() as i64)
        };
        let (index, way) = ways.min_by_key(effort)?;
        left.swap_remove(index);
        for (pen, target) in [(Pen::Jump, way.from), (Pen::Forward, way.to)] {
            let span = target - turtle.at;
            if pen == Pen::Jump && span.length() < TOLERANCE / 4.0 {
                continue;
            }
            let turn = turn_to(span.heading(), turtle.heading);
            let blocks =
                [(if turn < 0.0 { Pen::Left } else { Pen::Right }, tidied(turn.abs())), (pen, tidied(span.length()))];
            for (pen, number) in blocks.into_iter().filter(|(_, number)| *number != Number::default()) {
                turtle = turtle.after(pen, number.value());
                statements.push(Statement::Draw(pen, Amount::Number(number)));
            }
        }
    }
    Some(Program(statements)).filter(|program| (1..=MAX_BLOCKS).contains(&program.blocks()))
}
