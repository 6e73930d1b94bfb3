//! Writes the Python program.

use super::{BLOCKS_COMMENT, COMMANDS, CONDITIONS_COMMENT, LIMIT_COMMENT, TESTS};
use crate::blocks::{Action, Block, Head, Program, Statement, Toolbox};
use crate::formats::error::{Result, unheld};
use crate::formats::listed;

/// CPython compiles no more loops than this inside one another.
const MAX_LOOP_NESTING: usize = 20;

/// With no code, the program is a starter for the student.
pub fn write(toolbox: &Toolbox, code: Option<&Program>, world: &str) -> Result<String> {
    let mut text = format!("{BLOCKS_COMMENT} {}\n", listed(&toolbox.blocks));
    text += &format!("{CONDITIONS_COMMENT} {}\n", listed(&toolbox.conditions));
    text.extend(toolbox.max_blocks.map(|limit| format!("{LIMIT_COMMENT} {limit}\n")));
    text += "from stanfordkarel import *\n\n\ndef main():\n";
    write_body(code.map_or(&[], |code| &code.0), 1, 0, &mut text)?;
    let right = Block::Action(Action::TurnRight);
    if toolbox.has(right) || code.is_some_and(|code| code.statements().any(|each| each.block() == Some(right))) {
        text += "\n\ndef turn_right():\n    turn_left()\n    turn_left()\n    turn_left()\n";
    }
    Ok(text + &format!("\n\nif __name__ == \"__main__\":\n    run_karel_program(\"{world}\")\n"))
}

fn write_body(body: &[Statement], indent: usize, loops: usize, text: &mut String) -> Result<()> {
    let pad = "    ".repeat(indent);
    if body.is_empty() {
        *text += &format!("{pad}pass\n");
    }
    for statement in body {
        text.extend(statement.as_action().map(|action| format!("{pad}{}()\n", COMMANDS[action.old_index() as usize])));
        let Some(construct) = statement.as_construct() else { continue };
        let block = construct.head.block();
        let loops = loops + usize::from(block.is_loop());
        if loops > MAX_LOOP_NESTING {
            let detail = format!("Python cannot nest a `{block}` inside {MAX_LOOP_NESTING} other loops");
            return Err(unheld(detail).in_field("code"));
        }
        let header = match construct.head {
            Head::Repeat(Some(count)) => format!("for _ in range({count})"),
            Head::While(Some(test)) => format!("while {}()", TESTS[test.index()]),
            Head::If(Some(test)) | Head::IfElse(Some(test)) => format!("if {}()", TESTS[test.index()]),
            _ => return Err(unheld(format!("Stanford Karel cannot hold this `{block}`")).in_field("code")),
        };
        for (header, body) in [header.as_str(), "else"].into_iter().zip(construct.bodies()) {
            *text += &format!("{pad}{header}:\n");
            write_body(body, indent + 1, loops, text)?;
        }
    }
    Ok(())
}
