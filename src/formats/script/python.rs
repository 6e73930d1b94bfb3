//! Reads Python's syntax tree.

use itertools::Itertools;

use super::outline::{Form, HOLE, Outline, Reader, SourceStatement};
use crate::blocks::error::quoted;
use crate::blocks::program::MAX_NESTING;
use crate::formats::error::{Result, invalid};
use crate::source::{Node, children};

pub fn outline(reader: Reader) -> Result<Outline> {
    let mut outline = Outline::default();
    for node in children(reader.0.root()) {
        match node.kind() {
            "import_statement" | "import_from_statement" | "future_import_statement" => {
                outline.imports.push(reader.text(node));
            }
            "function_definition" => {
                reader.check_header(node)?;
                outline.functions.push(reader.function(node, block(reader, node, "body")?)?);
            }
            "if_statement" if reader.text(reader.part(node, "condition")?).contains("__name__") => {
                check_guard(reader, reader.part(node, "condition")?)?;
                let inside = children(reader.part(node, "consequence")?);
                if inside.iter().all(|&line| launches(reader, line)) {
                    outline.launch.push(reader.text(node));
                } else {
                    outline.loose.extend(block(reader, node, "consequence")?);
                }
            }
            _ if launches(reader, node) => outline.launch.push(reader.text(node)),
            _ => outline.loose.extend(statement(reader, node)?),
        }
    }
    Ok(outline)
}

/// Under any other test of `__name__`, Python would not start the program.
pub fn check_guard(reader: Reader, test: Node) -> Result<()> {
    let written = reader.text(test);
    let plain = written.replace(['(', ')'], "").replace('\'', "\"");
    let sides = plain.split("==").map(str::trim).sorted();
    if sides.eq(["\"__main__\"", "__name__"]) {
        return Ok(());
    }
    let detail = format!("{} does not start the program; write `if __name__ == \"__main__\":`", quoted(written));
    Err(reader.blame(test, invalid(detail)))
}

/// Whether a statement only opens Stanford's window, which then calls `main`.
fn launches<'a>(reader: Reader<'a>, node: Node<'a>) -> bool {
    let call = node.named_child(0).and_then(|expression| reader.called(expression));
    let names_world = |arguments: &[Node]| match *arguments {
        [world] => world.child_by_field_name("value").unwrap_or(world).kind() == "string",
        _ => arguments.is_empty(),
    };
    node.kind() == "expression_statement"
        && call.is_some_and(|(name, arguments)| name == "run_karel_program" && names_world(&arguments))
}

fn block<'a>(reader: Reader<'a>, parent: Node<'a>, field: &str) -> Result<Vec<SourceStatement<'a>>> {
    children(reader.part(parent, field)?).into_iter().filter_map(|node| statement(reader, node).transpose()).collect()
}

fn statement<'a>(reader: Reader<'a>, node: Node<'a>) -> Result<Option<SourceStatement<'a>>> {
    let alternatives = Vec::from_iter(node.children_by_field_name("alternative", &mut node.walk()));
    let form = match (node.kind(), &children(node)[..]) {
        ("pass_statement", _) => return Ok(None),
        ("expression_statement", &[text]) if is_remark(text) => return Ok(None),
        ("expression_statement", &[expression]) => return reader.command(expression).map(Some),
        ("if_statement", _) => return conditional(reader, node, &alternatives).map(Some),
        ("for_statement" | "while_statement", _) if !alternatives.is_empty() => {
            return Err(reader.refuse(alternatives[0], "an `else` after a loop", "check its indentation"));
        }
        ("for_statement", _) => Form::For(count(reader, node)?, block(reader, node, "body")?),
        ("while_statement", _) => {
            Form::While(reader.test(reader.part(node, "condition")?)?, block(reader, node, "body")?)
        }
        _ => return Err(reader.refuse_kind(node)),
    };
    Ok(Some(SourceStatement { node, form }))
}

/// A docstring or `...`, but not an f-string, which runs what is in it.
pub fn is_remark(node: Node) -> bool {
    matches!(node.kind(), "string" | "ellipsis") && children(node).iter().all(|part| part.kind() != "interpolation")
}

/// Each `elif` is a conditional inside the `else` of the one before it.
fn conditional<'a>(reader: Reader<'a>, node: Node<'a>, alternatives: &[Node<'a>]) -> Result<SourceStatement<'a>> {
    if alternatives.len() > MAX_NESTING {
        return Err(reader.refuse(node, "so many `elif`s", "use fewer"));
    }
    let (test, body) = (reader.test(reader.part(node, "condition")?)?, block(reader, node, "consequence")?);
    let otherwise = match alternatives.split_first() {
        Some((&next, rest)) if next.kind() == "elif_clause" => Some(vec![conditional(reader, next, rest)?]),
        Some((&last, _)) => Some(block(reader, last, "body")?),
        None => None,
    };
    Ok(SourceStatement { node, form: Form::If(test, body, otherwise) })
}

fn count<'a>(reader: Reader<'a>, header: Node<'a>) -> Result<Option<u32>> {
    let refusal = || reader.refuse(header, "this kind of `for`", "write `for i in range(N):` with a number");
    let range = reader.part(header, "right")?;
    let Some(("range", arguments)) = reader.called(range) else { return Err(refusal()) };
    if reader.part(header, "left")?.kind() != "identifier" || reader.text(header).starts_with("async") {
        return Err(refusal());
    }
    if matches!(arguments[..], [only] if reader.text(only) == HOLE) {
        return Ok(None);
    }
    let (first, end, step) = match arguments.into_iter().map(|node| reader.number(node)).collect::<Result<Vec<_>>>()?[..]
    {
        [end] => (0, end, 1),
        [first, end] => (first, end, 1),
        [first, end, step] => (first, end, step),
        _ => return Err(refusal()),
    };
    reader.rounds(range, first, end, step).map(Some)
}
