use rand::{RngExt, SeedableRng};
use tasksmith::blocks::shortcut::shortest_sequence;
use tasksmith::blocks::{
    Action, Bytecode, Crash, Domain, GoalRule, Observer, Outcome, Program, Statement, Task, World,
};
use tasksmith::budget::Budget;
use tasksmith::generate::Random;

use crate::task;

fn outcome(grid: &str, code: &str, rule: GoalRule) -> Outcome {
    let task = task(grid);
    Bytecode::compile(&Program::parse(code, task.domain).unwrap()).unwrap().run(&task.grids[0], rule, &mut ())
}

#[test]
fn the_two_goal_rules_differ_past_the_goal() {
    let crash = Outcome::Crashed { block: 1, crash: Crash::Wall };
    for code in ["Repeat(4) { move }", "RepeatUntil(goal) { move move }"] {
        assert_eq!(outcome(">..*", code, GoalRule::Touch), Outcome::Solved);
    }
    assert_eq!(outcome(">..*", "Repeat(4) { move }", GoalRule::End), crash);
    assert_eq!(outcome(">*.", "move move", GoalRule::End), Outcome::WrongResult);
}

#[test]
fn markers_crash_at_both_ends() {
    let crash = |crash| Outcome::Crashed { block: 0, crash };
    assert_eq!(outcome("> . => > .", "pickMarker", GoalRule::End), crash(Crash::Empty));
    assert_eq!(outcome(">99 . => > .", "putMarker", GoalRule::End), crash(Crash::Full));
    assert_eq!(outcome(">98 . => >99 .", "putMarker", GoalRule::End), Outcome::Solved);
}

#[test]
fn a_run_may_take_ten_thousand_steps_and_no_more() {
    assert_eq!(outcome(">*", "Repeat(9999) { } move", GoalRule::End), Outcome::Solved);
    assert_eq!(outcome(">*", "Repeat(10000) { } move", GoalRule::Touch), Outcome::Endless { block: 1 });
    assert_eq!(outcome(">*", "Repeat(4000000000) { } move", GoalRule::End), Outcome::Endless { block: 0 });
}

#[test]
fn a_repeated_pose_is_endless_only_when_nothing_else_changes() {
    assert!(matches!(outcome(">*", "RepeatUntil(goal) { turnLeft }", GoalRule::End), Outcome::Endless { .. }));
    assert_eq!(outcome(">90 . => > .", "While(markerPresent) { pickMarker }", GoalRule::End), Outcome::Solved);
    assert_eq!(outcome(">*", "Repeat(10) { Repeat(8) { turnLeft } } move", GoalRule::End), Outcome::Solved);
}

#[test]
fn work_that_cancels_out_is_endless_long_before_the_step_limit() {
    struct Actions(usize);
    impl Observer for Actions {
        fn acted(&mut self, _: usize, _: Action, _: &World) {
            self.0 += 1;
        }
    }
    let (task, mut actions) = (task("> . => > ."), Actions(0));
    let code = Program::parse("While(pathAhead) { putMarker pickMarker }", task.domain).unwrap();
    let ending = Bytecode::compile(&code).unwrap().run(&task.grids[0], GoalRule::End, &mut actions);
    assert!(matches!(ending, Outcome::Endless { .. }) && actions.0 < 50, "{ending:?} after {}", actions.0);

    // As much is put down as is picked up, but on another cell.
    let carry = "While(markerPresent) { pickMarker move putMarker turnLeft turnLeft move turnLeft turnLeft }";
    assert_eq!(outcome(">40 . => > 40", carry, GoalRule::End), Outcome::Solved);
}

/// The length of the shortest solving sequence, by trying them all.
fn shortest_by_enumeration(task: &Task, limit: u32) -> Option<usize> {
    let actions = Vec::from_iter(task.domain.default_actions());
    let solves = |length: u32, number: usize| {
        let action = |place| Statement::Action(actions[number / actions.len().pow(place) % actions.len()]);
        Bytecode::compile(&Program((0..length).map(action).collect())).unwrap().solves(task, GoalRule::Touch)
    };
    (0..=limit).find(|&length| (0..actions.len().pow(length)).any(|number| solves(length, number))).map(|n| n as usize)
}

fn random_grid(domain: Domain, walk_seed: u64, random: &mut Random) -> String {
    let mut cells: Vec<String> = (0..9).map(|_| if random.random_bool(0.15) { "#" } else { "." }.to_owned()).collect();
    let rows = |cells: &[String]| cells.chunks(3).map(|row| row.join(" ")).collect::<Vec<_>>().join("/");
    cells[4] = ["^", ">", "v", "<"][random.random_range(0..4)].to_owned();
    if domain == Domain::Maze {
        cells[(5 + random.random_range(0..8)) % 9] = "*".to_owned();
        return rows(&cells);
    }
    // Grids that share a seed mostly share a solution.
    let walk = &mut Random::seed_from_u64(walk_seed);
    let start = rows(&cells).replace('.', "1");
    let mut grid = task(&format!("{start} => {start}")).grids[0].clone();
    for _ in 0..7 {
        grid.start.act(domain.default_actions().nth(walk.random_range(0..5)).unwrap()).ok();
    }
    format!("{start} => {}", grid.start_rows(domain).join("/"))
}

#[test]
fn the_shortest_sequence_agrees_with_enumeration() {
    let random = &mut Random::seed_from_u64(1);
    let mut solved = 0;
    for case in 0..300 {
        let (domain, limit) = [(Domain::Maze, 7), (Domain::Karel, 5)][case as usize % 2];
        let grids: Vec<String> = (0..random.random_range(1..=2)).map(|_| random_grid(domain, case, random)).collect();
        let task = task(&grids.join("|"));
        let found = shortest_sequence(
            &task.grids,
            &Vec::from_iter(domain.default_actions()),
            limit as usize,
            &mut Budget::unlimited(),
        )
        .unwrap();
        assert_eq!(found.as_ref().map(Vec::len), shortest_by_enumeration(&task, limit), "{grids:?}");
        if let Some(sequence) = found {
            let program = Program(sequence.into_iter().map(Statement::Action).collect());
            assert!(Bytecode::compile(&program).unwrap().solves(&task, GoalRule::Touch), "{grids:?}");
            solved += 1;
        }
    }
    assert!((100..290).contains(&solved), "{solved}");
}
