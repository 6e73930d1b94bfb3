use tasksmith::blocks::fingerprint::fingerprint;
use tasksmith::blocks::flaws::flaws;
use tasksmith::blocks::validity::{Invalid, is_wasteful};
use tasksmith::blocks::{Action, Block, Domain, Flaw, Layout, Program, Toolbox};

use crate::{assessed, task};

#[test]
fn quality_follows_the_formula() {
    // n = 6: 7 moves, 1 turn, runs of 6 and 3 cells.
    let assessment = assessed(&task(">...../#####./#####*"), "Repeat(5) { move } turnRight move move");
    let quality = 3.0 / 16.0 * (7.0 / 12.0 + 1.0 / 6.0 + 2.0 / 3.0 + 1.0 / 2.0) + 0.25;
    assert!((assessment.quality - quality).abs() < 1e-12);
    assert!((assessment.score - (1.0 + quality) / 2.0).abs() < 1e-12);
}

#[test]
fn karel_without_marker_changes_is_also_scored_on_its_shortcut() {
    let assessment = assessed(&task("> . . . => . . . >"), "While(pathAhead) { move }");
    assert_eq!(assessment.shortcut_quality, Some(assessment.quality));
    assert!((assessment.score - (1.0 + 2.0 * assessment.quality) / 3.0).abs() < 1e-12);
}

#[test]
fn each_validity_condition_gives_a_score_of_zero() {
    for (grids, code, invalid) in [
        (">.*", "move", Invalid::Unsolved),
        (">...*", "Repeat(4) { move If(pathLeft) { turnLeft } }", Invalid::DeadBlock),
        (">.*", "Repeat(2) { move }", Invalid::Shortcut),
        (">.*", "move move turnLeft", Invalid::RemovableBlock),
        (">...*", "Repeat(4) { If(pathAhead) { move } }", Invalid::RemovableBlock),
        ("*/^", "turnLeft turnRight move", Invalid::WastefulCode),
    ] {
        let assessment = assessed(&task(grids), code);
        assert_eq!((assessment.invalid, assessment.score), (Some(invalid), 0.0), "{code}");
    }
    let limited = task(">.*").changed(|setup| setup.toolbox.max_blocks = Some(1)).unwrap();
    assert_eq!(assessed(&limited, "move move").invalid, Some(Invalid::OutsideToolbox));
}

#[test]
fn wasteful_code_depends_on_the_turns_in_the_toolbox() {
    let both = Toolbox::full(Domain::Karel);
    let mut one = both.clone();
    one.blocks.retain(|&block| block != Block::Action(Action::TurnRight));
    for (code, with_both, with_one) in [
        ("turnLeft turnLeft move", false, false),
        ("turnLeft turnLeft turnLeft", true, false),
        ("turnLeft turnLeft turnLeft turnLeft", true, true),
        ("Repeat(3) { turnLeft }", true, false),
        ("Repeat(2) { turnLeft }", true, true),
        ("putMarker turnLeft pickMarker", true, true),
        ("putMarker move pickMarker", false, false),
        ("If(pathAhead) { move } Else { move }", true, true),
    ] {
        let program = Program::parse(code, Domain::Karel).unwrap();
        assert_eq!((is_wasteful(&program, &both), is_wasteful(&program, &one)), (with_both, with_one), "{code}");
    }
}

#[test]
fn each_flaw_is_found() {
    for (grid, code, expected) in [
        (">.*", "move move", &[][..]),
        ("*>.", "move turnLeft turnLeft move move", &[Flaw::Crossing, Flaw::Detour]),
        (">*/..", "move", &[Flaw::OpenArea]),
        (">*/.#", "If(no-pathRight) { turnLeft } move", &[Flaw::IgnoredTest]),
        (">*/#.", "move If(pathRight) { turnRight }", &[]),
        (">*#.", "move", &[Flaw::Clutter]),
        ("> . => . >", "move", &[Flaw::NoMarkers]),
        (">*", "turnLeft If(no-pathAhead) { turnRight } move", &[Flaw::WastedTurn]),
        ("*/>", "turnRight turnRight If(no-pathAhead) { turnRight } move", &[Flaw::WastedTurn]),
        ("*>", "turnLeft turnLeft move", &[]),
        (">.*", "RepeatUntil(goal) { move If(pathAhead) { move } }", &[Flaw::Stride]),
        (">.*", "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft move } }", &[]),
    ] {
        let task = task(grid);
        assert_eq!(
            flaws(&task, &Program::parse(code, task.domain).unwrap(), &assessed(&task, code).routes, None),
            expected,
            "{grid}"
        );
    }
}

#[test]
fn what_the_layout_fixes_is_no_flaw() {
    let task = task(">*#./..##");
    let routes = assessed(&task, "move").routes;
    let with_layout = |rows: [&str; 2]| {
        flaws(&task, &Program::default(), &routes, Some(&Layout::parse(&rows, Domain::Maze).unwrap().board))
    };
    assert_eq!(with_layout(["..#.", "..?#"]), []);
    assert_eq!(with_layout(["..?.", "..??"]), [Flaw::Clutter]);
    assert_eq!(with_layout(["..??", ".???"]), [Flaw::OpenArea, Flaw::Clutter]);
}

#[test]
fn a_fingerprint_ignores_all_but_the_route_and_its_markers() {
    let of = |grid, code| {
        let task = task(grid);
        fingerprint(&task, &assessed(&task, code).routes)
    };
    let bend = of(">../##*", "move move turnRight move");
    assert_eq!(bend, of("####/#.*#/..##/#^##", "move move turnRight move"));
    assert_eq!(bend, of("##*/^..", "turnRight move move turnLeft move"));
    assert_ne!(bend, of(">./#./#*", "move turnRight move move"));
    assert_ne!(of("> . => 1 >", "putMarker move"), of("> . => . >1", "move putMarker"));
}
