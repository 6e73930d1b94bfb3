//! Programs that courses teach. One that passes is a better model answer than the smallest program, which is often a
//! trick, and it is found at once.

use std::cmp::Reverse;

use itertools::{Itertools, chain, iproduct};

use super::assembly;
use super::passing::{Oddness, passes, solves};
use crate::blocks::edits::Edit;
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::shortcut::shortest_sequence;
use crate::blocks::{Action, Block, Bytecode, Condition, GoalRule, Head, Outcome, Program, Sensor, Statement, Task};
use crate::budget::{Budget, Stop};
use crate::generate::catalog::{Catalog, Form, Job, filled};

/// The most actions that lead a maze's avatar to where its rule takes over.
const LONGEST_LEAD_IN: usize = 4;
/// The work of writing one idiom.
const WORK_PER_IDIOM: u64 = 30;

/// One of just the task's size if it passes, or else the smallest that does. In a maze it must also go straight to the goal.
pub fn idiom(task: &Task, budget: &mut Budget) -> Option<Program> {
    let is_maze = task.grids[0].goal().is_some();
    let candidates = if is_maze { steering_programs(task, budget) } else { job_programs(task) };
    let finished = candidates.into_iter().map_while(|program| {
        budget.spend(WORK_PER_IDIOM).and_then(|()| budget.pay_for(|| finished(task, program))).ok()
    });
    let misses_limit = |program: &Program| task.toolbox.max_blocks != Some(program.blocks());
    let by_size = finished.flatten().sorted_by_cached_key(|program| {
        (misses_limit(program), program.blocks(), program.constructs(), program.depth())
    });
    let mut in_time = by_size.take_while(|_| matches!(budget.poll(), Ok(()) | Err(Stop::WorkLimit)));
    in_time.find(|program| passes(task, program) && !(is_maze && Oddness::of(task, program, None).stumbles))
}

/// The smallest job that does what the task asks, whatever the task's limits.
pub fn job_that_solves(task: &Task, may_call: bool) -> Option<&'static Job> {
    let with_given = if may_call { Catalog::in_use().jobs_with_given(task.domain) } else { &[] };
    let open = Catalog::in_use().jobs(task.domain).iter().chain(with_given).filter(|job| job.form == Form::Open);
    let solving = open.filter(|job| with_each_count(&job.outline).iter().any(|program| solves(task, program)));
    solving.min_by_key(|job| job.outline.written_out().blocks())
}

/// A job's function, called wherever it fits. It may take in the work and the moves that stand beside every call.
pub fn job_with_function(task: &Task, budget: &mut Budget) -> Option<Program> {
    let limit = task.toolbox.max_blocks?;
    let jobs =
        Catalog::in_use().jobs(task.domain).iter().filter(|job| !job.form.has_loops() && job.has_written_function());
    let does_the_task = |job: &&Job| {
        let in_full = filled(&job.walk.program.0, &Statement::AnyActions, &job.work.0, &mut |head| head);
        with_each_count(&Program(in_full)).iter().any(|program| solves(task, program))
    };
    let with_and_without_work = |job: &Job| {
        let alone = Program(job.outline.0[..1].to_vec());
        let mut with_work = alone.clone();
        with_work.body_mut(1).splice(..0, job.work.0.clone());
        let lacks_work = !alone.actions().any(Action::is_work);
        chain(lacks_work.then_some(with_work), [alone])
    };
    let definitions = jobs.filter(does_the_task).flat_map(with_and_without_work).unique();
    let functions = definitions.flat_map(|own| with_each_count(&own)).filter(|own| task.toolbox.admits(own));
    let padded = iproduct!(functions, 0..=LONGEST_LEAD_IN, 0..=LONGEST_LEAD_IN).map(|(mut function, before, after)| {
        let (body, moves) = (function.body_mut(1), |count| plain(&vec![Action::Move; count]));
        *body = [moves(before), body.clone(), moves(after)].concat();
        function
    });
    let mut fitting =
        padded.filter(|function| function.blocks() + 2 <= limit).sorted_by_key(|own| Reverse(own.blocks()));
    fitting.find_map(|function| assembly::finished(task, &function, budget).filter(|own| own.uses(Block::Call) > 1))
}

/// The program with the turns that are wanted at its end, if it then solves the first grid.
fn finished(task: &Task, mut program: Program) -> Option<Program> {
    let grid = &task.grids[0];
    let mut world = grid.start.clone();
    let outcome = Bytecode::compile(&program)?.run_in(&mut world, grid, GoalRule::End, &mut ());
    let wanted = grid.wanted_facing().unwrap_or(world.avatar.facing);
    let turns: [&[Action]; 4] = [&[], &[Action::TurnRight], &[Action::TurnLeft; 2], &[Action::TurnLeft]];
    program.0.extend(plain(turns[wanted.quarters_from(world.avatar.facing)]));
    world.avatar.facing = wanted;
    (matches!(outcome, Outcome::Solved | Outcome::WrongResult) && grid.is_solved_by(&world)).then_some(program)
}

/// Each job's solution with each count. Where the start cell needs work, also with that work in front.
fn job_programs(task: &Task) -> Vec<Program> {
    let is_offered =
        |outline: &&Program| outline.statements().filter_map(Statement::block).all(|block| task.toolbox.has(block));
    let looping = Catalog::in_use().jobs(task.domain).iter().filter(|job| job.form.has_loops());
    // A walk that counts its steps may fit the grids that are shown by chance, so it comes last.
    let looping = looping.sorted_by_key(|job| job.form != Form::Open);
    let mut programs: Vec<Program> =
        looping.map(|job| &job.outline).filter(is_offered).flat_map(with_each_count).collect();
    if task.grids[0].wanted_change(task.grids[0].start.avatar.cell) != 0 {
        let led_in = |program: &Program| {
            let work = program.actions().find(|action| action.is_work())?;
            Some(Program([&plain(&[work]), &program.0[..]].concat()))
        };
        programs.extend(programs.iter().filter_map(led_in).collect::<Vec<_>>());
    }
    programs
}

/// Nothing where there are several counts to find, which is for the search.
fn with_each_count(outline: &Program) -> Vec<Program> {
    let sites = outline.sites();
    let open = sites.iter().filter(|site| site.statement.as_construct().is_some_and(|own| own.head.is_hole()));
    match open.at_most_one() {
        Ok(None) => vec![outline.clone()],
        Ok(Some(site)) => {
            let counted = |count| Edit::ChangeHead { at: site.place, head: Head::Repeat(Some(count)), adopts: 0 };
            COUNTS.map(|count| counted(count).applied_to(outline)).collect()
        }
        Err(_) => Vec::new(),
    }
}

/// "Turn when you can" and "turn when you must", to one side or to both, after the first few actions of the way.
fn steering_programs(task: &Task, budget: &mut Budget) -> Vec<Program> {
    let test = |sensor| Some(Condition::of(sensor));
    let when = |sensor, body: &[Action]| Statement::construct(Head::If(test(sensor)), plain(body), Vec::new());
    let either = |sensor, body: &[Action], otherwise| {
        Statement::construct(Head::IfElse(test(sensor)), plain(body), vec![otherwise])
    };
    let step = Statement::Action(Action::Move);
    let rounds = [
        vec![step.clone(), when(Sensor::Left, &[Action::TurnLeft])],
        vec![step.clone(), when(Sensor::Left, &[Action::TurnLeft]), when(Sensor::Right, &[Action::TurnRight])],
        vec![either(Sensor::Ahead, &[Action::Move], Statement::Action(Action::TurnLeft))],
        vec![either(Sensor::Left, &[Action::TurnLeft, Action::Move], step)],
        vec![either(
            Sensor::Ahead,
            &[Action::Move],
            either(Sensor::Left, &[Action::TurnLeft], Statement::Action(Action::TurnRight)),
        )],
    ];
    let loops = rounds.map(|round| Program(vec![Statement::construct(Head::RepeatUntil, round, Vec::new())]));
    let rules =
        loops.iter().flat_map(|rule| [rule.clone(), rule.mirrored()]).filter(|_| task.toolbox.has(Block::RepeatUntil));
    let way =
        shortest_sequence(&task.grids[..1], &Action::STEERING, MAX_BLOCKS, budget).ok().flatten().unwrap_or_default();
    let lead_ins = (0..=way.len().min(LONGEST_LEAD_IN)).map(|length| plain(&way[..length]));
    iproduct!(rules, lead_ins).map(|(rule, lead_in)| Program([lead_in, rule.0].concat())).collect()
}

fn plain(actions: &[Action]) -> Vec<Statement> {
    actions.iter().copied().map(Statement::Action).collect()
}
