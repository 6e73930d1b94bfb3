//! Students' Python and JavaScript, and the `ast`.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tasksmith::api::Error;
use tasksmith::api::wire::{Code, Solution, TaskJson, Written};
use tasksmith::blocks::{Domain, Program};

use crate::{assert_refused, karel, maze, with};

fn read_for(task: Value, code: Value) -> Result<Written, Error> {
    let task = serde_json::from_value::<TaskJson>(task).unwrap().read().unwrap();
    serde_json::from_value::<Code>(code).unwrap().read_for(&task, "code")
}

fn read(language: &str, text: &str) -> Result<Written, Error> {
    read_for(karel(), json!({language: text}))
}

const PYTHON: &str = r#""""Tidy up: it's a # test."""
from stanfordkarel import *

def main() -> None:
	'''Go.'''
	while not front_is_blocked():  # don't crash
		move(); tidy(
		)
	turn_right()

def tidy():
	if (beepers_present()): pick_beeper()
	elif left_is_clear() == False:
		pass
	else:
		put_beeper()

def turn_right():
	for i in range(3):
		turn_left()

if __name__ == '__main__':
	run_karel_program()
"#;

const JAVASCRIPT: &str = "/* Tidy up */
function start() {
    while (!frontIsBlocked()) { move(); tidy() }
    turnRight();
}
function tidy() {
    if (ballsPresent()) takeBall();
    else if (leftIsBlocked()) {
    } else {
        putBall(); // here
    }
}
";

const BLOCKS: &str = "Define tidy { If(markerPresent) { pickMarker } Else { If(no-pathLeft) { } Else { putMarker } } } \
                      While(pathAhead) { move tidy } turnRight";

#[test]
fn a_students_text_becomes_blocks_with_their_lines_however_it_was_saved() {
    for (language, text, lines) in
        [("python", PYTHON, [11, 12, 12, 13, 16, 6, 7, 7, 9]), ("javascript", JAVASCRIPT, [6, 7, 7, 8, 10, 3, 3, 3, 4])]
    {
        for saved in [
            text.to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            text.replace(' ', "\u{a0}"),
        ] {
            let written = read(language, &saved).unwrap();
            assert_eq!(written.program.one_line(), BLOCKS);
            assert_eq!(Vec::from_iter((0..).map_while(|index| written.line(index))), lines);
        }
    }
}

#[test]
fn each_form_of_loop_and_entry_means_what_it_does_on_its_platform() {
    for (language, text, blocks) in [
        ("python", "for i in range(2, 9, 3):\n  put_ball()", "Repeat(3) { putMarker }"),
        (
            "python",
            "for i in range(3, 0, -1): move()\nfor i in range(-1): move()",
            "Repeat(3) { move } Repeat(0) { move }",
        ),
        ("python", "def main():\n  move()\nif __name__ == '__main__':\n  main()", "move"),
        ("python", "def main():\n  move()\n  main()", "Define main { move main } main"),
        ("python", "def a():\n  move()\ndef a():\n  turn_left()\na()", "Define a_ { turnLeft } a_"),
        ("python", "def turn_right():\n  turn_left()\nturn_right()", "Define turn_right { turnLeft } turn_right"),
        ("python", "def color():\n  move()\nif ('__main__' == __name__):\n  color()", "Define color { move } color"),
        ("javascript", "function paint() { move(); }\npaint();", "Define paint { move } paint"),
        ("python", "for i in \\\n range(\n2,\n):\n  move()", "Repeat(2) { move }"),
        ("python", "if ___:\n  ___\nfor i in range(___):\n  pass", "If(B) { A } Repeat(X) { }"),
        ("javascript", "turnLeft();\nfunction start() { move(); }", "Define start { move } turnLeft start"),
        ("javascript", "for (var i = 1; i <= 4; i += 1) move();", "Repeat(4) { move }"),
        (
            "javascript",
            "for (let i = 5; i > 0; i = i - 2) { for (let i = 0; i < 2; ++i) {} }",
            "Repeat(3) { Repeat(2) { } }",
        ),
        (
            "javascript",
            "function main() { if (notFacingNorth()) turnAround(); }\nmain();",
            "If(no-facingNorth) { turnAround }",
        ),
    ] {
        assert_eq!(read(language, text).unwrap().program.one_line(), blocks, "{text}");
    }
    let written = read_for(maze(), json!({"python": "while not at_goal():\n  move()"})).unwrap();
    assert_eq!(written.program.one_line(), "RepeatUntil(goal) { move }");
}

#[test]
fn an_own_turn_right_is_a_function_where_the_toolbox_has_no_such_block() {
    let task = with(karel(), "allowed_blocks", json!(["move", "turnLeft", "Define"]));
    let text = "function turnRight() {\n    turnLeft();\n    turnLeft();\n    turnLeft();\n}\n\nturnRight();\n";
    let written = read_for(task, json!({"javascript": text})).unwrap();
    assert_eq!(written.program.one_line(), "Define turnRight_ { turnLeft turnLeft turnLeft } turnRight_");
    assert_eq!(written.rewrite(&written.program), text);
}

#[test]
fn a_students_function_never_hides_a_word_that_a_written_one_needs() {
    for (own, action, becomes) in [("turn_left", "turn_right", "turn_left_"), ("move", "turn_right", "move")] {
        let text = format!("from stanfordkarel import *\ndef {own}():\n  put_beeper()\n{own}()\n{action}()");
        let written = read("python", &text).unwrap();
        let rewritten = written.rewrite(&written.program);
        assert!(rewritten.contains(&format!("def {becomes}():\n    put_beeper()")), "{rewritten}");
        let again = read("python", &rewritten).unwrap().program;
        assert_eq!(again.actions().collect::<Vec<_>>(), written.program.actions().collect::<Vec<_>>(), "{rewritten}");
    }
}

#[test]
fn an_action_may_be_spelt_out_with_either_form_of_its_test() {
    let task = with(karel(), "allowed_blocks", json!(["moveWest"]));
    for test in ["not_facing_west()", "not facing_west()"] {
        let text = format!("def move_west():\n  while {test}:\n    turn_left()\n  move()\nmove_west()");
        assert_eq!(read_for(task.clone(), json!({"python": text})).unwrap().program.one_line(), "moveWest");
    }
}

#[test]
fn a_rewritten_program_reads_back_the_same() {
    let text =
        "Define hop { Repeat(2) { Repeat(X) { move } } A } If(B) { hop } Else { While(no-markerInBag) { } turnRight }";
    let program = Program::parse(text, Domain::Karel).unwrap();
    for (language, text) in [("python", PYTHON), ("python", "take_ball()"), ("javascript", JAVASCRIPT)] {
        let rewritten = read(language, text).unwrap().rewrite(&program);
        assert_eq!(read(language, &rewritten).unwrap().program, program, "{rewritten}");
    }
}

#[test]
fn damaged_text_is_refused_with_a_place_or_survives_rewriting() {
    let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
    let mut read_back = 0;
    for (language, text) in [("python", PYTHON), ("javascript", JAVASCRIPT)].repeat(1000) {
        let (mut text, start) = (text.to_owned(), rng.random_range(0..text.len()));
        let end = text.len().min(start + rng.random_range(0..6));
        text.replace_range(start..end, ["", "é", "9", "\n", ":", "\"", "(", "}", " ", "___"].choose(rng).unwrap());
        match read(language, &text) {
            Err(error) => assert!(error.position.is_some(), "{error}"),
            Ok(written) => {
                let again = read(language, &written.rewrite(&written.program)).unwrap().program;
                assert_eq!(
                    (again.blocks(), again.structure()),
                    (written.program.blocks(), written.program.structure()),
                    "{text}"
                );
                read_back += 1;
            }
        }
    }
    assert!(read_back > 200, "{read_back}");
}

#[test]
fn what_blocks_cannot_hold_is_refused_by_name_and_line() {
    for (language, text, words) in [
        ("python", "move()\nsteps = 3", "line 2, column 1: blocks cannot hold a variable, as in `steps = 3`"),
        ("python", "paint_corner(RED)", "painting"),
        ("python", "if front_is_clear() and beepers_present():\n  move()", "an operator"),
        ("python", "while front_is_clear:\n  move()", "add `()`"),
        ("python", "f'{move()}'", "this code"),
        ("python", "async for i in range(2):\n  move()", "this kind of `for`"),
        ("python", "def main() -> Nothing:\n  move()", "a function with a result"),
        ("python", "def main():\n  move()\nrun_karel_program(world)", "a call with arguments"),
        ("python", "while True:\n  move()", "a fixed condition"),
        ("python", "for i in range(n):\n  move()", "not a plain number"),
        ("python", "def go(n):\n  move()", "parameters"),
        ("python", "def go():\n  return", "line 2, column 3: blocks cannot hold a jump"),
        ("python", &"move()\n".repeat(251), "line 251, column 1: a program may have at most 250 blocks"),
        ("javascript", "move();\nvar steps = 3;", "line 2, column 1: blocks cannot hold a variable"),
        ("javascript", "paint(Color.red);", "painting"),
        ("javascript", "for (var i = 0; i < 2; i++) for (var i = 0; i < 3; i++) move();", "share a counter"),
        ("javascript", "for (let i = 0; i < 2; i--) move();", "this kind of `for`"),
    ] {
        assert_refused(
            read(language, text).map(|_| Value::Null),
            "not_representable",
            &format!("code.{language}"),
            words,
        );
    }
}

#[test]
fn faulty_text_gets_its_line() {
    for (language, text, line, words) in [
        ("python", "def main():\n    move()\n  move()", 3, "indentation"),
        ("python", "def main():\n    move()\n        move()", 3, "indentation"),
        ("python", "move()\nif front_is_clear():\nmove()", 2, "an indented block must follow"),
        ("python", "def main():\n    move()\n    while front_is_clear()\n        move()\n", 3, "not valid Python"),
        ("python", "def main():\n    move()\n    move(\n", 3, "not valid Python"),
        ("python", "def main():\n    go()\nmain()\ndef go():\n    move()", 4, "`go` is called before it is defined"),
        ("python", "move()\nmove(,)", 2, "remove this `,`"),
        ("javascript", "move();\nmove(,);", 2, "remove this `,`"),
        (
            "python",
            "def main():\n  move()\nif __name__ == \"main\":\n  main()",
            3,
            "`__name__ == \"main\"` does not start",
        ),
        ("python", "def main():\n  move()\nif __name__ != '__main__':\n  run_karel_program()", 3, "does not start"),
        ("python", "for i in range(03):\n  move()", 1, "`03` must not begin with 0"),
        ("javascript", "for (let i = 0; i < 010; i++) move();", 1, "`010` must not begin with 0"),
        ("python", "def pass():\n  move()", 1, "not valid Python"),
        ("python", "for i in\n  range(3):\n  move()", 2, "join this to the line above"),
        ("python", "def main():\n    if front_is_clear():\n\tmove()", 3, "indentation"),
        ("python", "def tidy_up():\n  move()\ntidyup()", 3, "`tidyup` is not defined; call one of tidy_up, move"),
        ("python", "move()  # \u{200b}\n\u{200b}move()", 2, "invisible character"),
        ("python", "def main():\n  move()\nrun_karel_program('\na')", 3, "closing quote"),
        ("python", "move()\nmove()\\\n", 2, "remove the `\\`"),
        ("javascript", "for (let i = 0\n i < 2; i++) move();", 1, "lacks a `;`"),
        ("python", "move()\nMove()", 2, "`Move` is not defined"),
        (
            "javascript",
            "function start() {\n  move();\n  if (frontIsClear() {\n move();\n }\n}",
            3,
            "not valid JavaScript",
        ),
        ("javascript", "move();\nif (wallAhead()) {}", 2, "`wallAhead` is not a test"),
        ("javascript", &format!("{}{}", "{".repeat(500), "}".repeat(500)), 1, "nested too deeply"),
    ] {
        let error = read(language, text).unwrap_err();
        assert_eq!(error.position.map(|(line, _)| line), Some(line), "{error}");
        assert_refused(Err(error), "invalid_code", &format!("code.{language}"), words);
    }
    assert_refused(
        read_for(maze(), json!({"javascript": ""})).map(|_| Value::Null),
        "invalid_field",
        "code.javascript",
        "only Karel",
    );
}

#[test]
fn the_longest_program_is_read_with_its_comments_and_costlier_text_is_refused() {
    let loops =
        "    # Walk on, and leave a beeper on the way.\n    for i in range(2):\n        move()  # año\n".repeat(125);
    let disabled = "    # put_beeper() and some more words\n".repeat(100);
    assert_eq!(read("python", &format!("def main():\n{loops}{disabled}")).unwrap().program.blocks(), 250);
    let loops = "for (let i = 0; i < 2; i++) {\n    // Walk on.\n    move();\n}\n".repeat(125);
    assert_eq!(read("javascript", &loops).unwrap().program.blocks(), 250);
    for (language, text, words) in [
        ("python", format!("def f():\n  a()\n{}b()", "  #\n".repeat(8000)), "too long to read"),
        ("python", "(a,".repeat(10_000), "Python"),
        ("javascript", "/[".repeat(16_000), "JavaScript"),
        ("javascript", " ".repeat(40_000), "longer than 32768 bytes"),
    ] {
        assert_refused(read(language, &text).map(|_| Value::Null), "invalid_code", &format!("code.{language}"), words);
    }
}

#[test]
fn a_misspelt_call_in_blocks_gets_the_students_own_names() {
    let misspelt = read_for(karel(), json!("Define tidy_up { move } tidyup")).map(|_| Value::Null);
    assert_refused(misspelt, "invalid_code", "code", "or call tidy_up");
}

#[test]
fn an_ast_holds_functions_and_is_cut_short_when_too_large() {
    let program = Program::parse(BLOCKS, Domain::Karel).unwrap();
    let solution = json!(Solution::from(&program));
    assert_eq!(solution["ast"][1]["body"][1], json!({"type": "Call", "name": "tidy"}));
    assert_eq!(read_for(karel(), solution).unwrap().program, program);
    let refused = |ast| read_for(karel(), ast).map(|_| Value::Null);
    assert_refused(refused(json!([{"type": "Call", "name": "go"}])), "invalid_code", "code", "not defined");

    let huge = json!(vec![json!({"type": "move"}); 80_000]);
    assert_eq!(json!(serde_json::from_value::<Code>(huge.clone()).unwrap()).as_array().unwrap().len(), 251);
    assert_refused(refused(huge), "invalid_code", "code[250]", "at most 250 blocks");
}
