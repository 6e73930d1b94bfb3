//! Simpler exercises for a student who is stuck: each has one stage less than the one before.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Exercise, Obstacle, Sketch, Spec, generate, statement};
use crate::budget::{Budget, Stop};
use crate::lists::library::Library;
use crate::lists::mutate::cuts;
use crate::lists::op::Op;
use crate::lists::program::Expr;
use crate::lists::prove::Proof;
use crate::lists::task::Task;
use crate::lists::types::type_of;

pub struct SimplerExercise {
    pub exercise: Exercise,
    /// The operation that it practises.
    pub focus: Op,
}

/// An exercise one step below `solution`, which keeps an operation that the student's `attempt` lacks.
pub fn simpler(
    task: &Task,
    solution: &Expr,
    attempt: Option<&Expr>,
    seed: u64,
    budget: &mut Budget,
) -> Result<Option<SimplerExercise>, Stop> {
    for Peeled { program, focus } in peel(task, solution, attempt) {
        let mut sketch = Sketch::fixed(&program, task.names(), &task.input_types());
        // Without its stage, what is left may have a lighter spelling, which then takes its place.
        loop {
            match generate(&Spec::of(sketch), Library::empty(), &mut Xoshiro256PlusPlus::seed_from_u64(seed), budget) {
                Ok(exercise)
                    if exercise.solution.operations().any(|op| op == focus)
                        && !matches!(exercise.proof, Proof::Lighter(_)) =>
                {
                    return Ok(Some(SimplerExercise { exercise, focus }));
                }
                Err(Obstacle::Stopped(stop)) => return Err(stop),
                Err(Obstacle::Redundant { solution, rival })
                    if rival.operations().any(|op| op == focus) && rival.inputs() != 0 =>
                {
                    sketch = Sketch::fixed(&rival, &solution.names, &solution.inputs);
                }
                _ => break,
            }
        }
    }
    Ok(None)
}

/// Up to `steps` exercises that lead up to `solution`, the simplest first.
pub fn progression(
    task: &Task,
    solution: &Expr,
    steps: usize,
    seed: u64,
    budget: &mut Budget,
) -> Result<Vec<SimplerExercise>, Stop> {
    let mut lessons: Vec<SimplerExercise> = Vec::new();
    while lessons.len() < steps {
        let (task, solution) =
            lessons.first().map_or((task, solution), |above| (&above.exercise.task, &above.exercise.solution));
        match simpler(task, solution, None, seed, budget) {
            Ok(Some(lesson)) => lessons.insert(0, lesson),
            Err(stop) if lessons.is_empty() => return Err(stop),
            Ok(None) | Err(_) => break,
        }
    }
    Ok(lessons)
}

struct Peeled {
    program: Expr,
    focus: Op,
}

/// The lighter programs that one cut leaves, best first.
///
/// Best is one that keeps an operation which the attempt lacks, then one that can be said in words, then one that lost
/// a whole stage rather than part of a lambda, then the one that keeps the most.
fn peel(task: &Task, solution: &Expr, attempt: Option<&Expr>) -> Vec<Peeled> {
    let inputs = &task.input_types();
    // The outermost stage can go whatever it leaves behind, and counting is filtering with one more step.
    let operands = solution.args().iter().skip(solution.op().map_or(0, |op| usize::from(op.binds() > 0)));
    let kept = matches!(solution.op(), Some(Op::Count | Op::All | Op::Any))
        .then(|| Expr::Call(Op::Filter, solution.args().to_vec()));
    let mut programs: Vec<Expr> = operands.cloned().chain(kept).chain(cuts(solution, inputs)).collect();
    programs.retain(|program| program.inputs() != 0 && !has_idle_lambda(program));

    let is_missing =
        |op: &Op| attempt.is_some_and(|attempt| attempt.operations().all(|used| used.lenient() != op.lenient()));
    let stages = |program: &Expr| program.operations().filter(|op| !op.is_scalar()).count();
    let with_focus = |program: Expr| {
        let focus = program.operations().min_by_key(|op| (!is_missing(op), op.binds() == 0))?;
        Some(Peeled { program, focus })
    };
    let mut peeled: Vec<Peeled> = programs.into_iter().filter_map(with_focus).collect();
    peeled.sort_by_cached_key(|Peeled { program, focus }| {
        let needs_code = !statement(program, task.names(), inputs).is_in_words;
        let changes_type = type_of(program, inputs) != type_of(solution, inputs);
        (
            !is_missing(focus),
            needs_code,
            stages(program) == stages(solution),
            std::cmp::Reverse(program.weight()),
            changes_type,
        )
    });
    peeled.dedup_by(|a, b| a.program == b.program);
    peeled
}

/// A cut inside a lambda may leave it without an operation, or without one of its variables.
fn has_idle_lambda(program: &Expr) -> bool {
    program.nodes().any(|node| {
        node.op().filter(|op| op.binds() > 0).is_some_and(|op| {
            let (body, own) = (&node.args()[0], (1 << op.binds()) - 1);
            body.op().is_none() || body.vars() & own != own
        })
    })
}
