//! Reads JavaScript's syntax tree.

use super::outline::{Form, HOLE, Outline, Reader, SourceStatement};
use crate::formats::error::Result;
use crate::source::{Node, children};

pub fn outline(reader: Reader) -> Result<Outline> {
    let mut outline = Outline::default();
    for node in children(reader.0.root()) {
        if node.kind() == "function_declaration" {
            reader.check_header(node)?;
            outline.functions.push(reader.function(node, steps(reader, reader.part(node, "body")?, &[])?)?);
        } else {
            outline.loose.extend(steps(reader, node, &[])?);
        }
    }
    Ok(outline)
}

/// The steps of one statement, which may be a block. `counters` are the `var`s of the loops around it.
fn steps<'a>(reader: Reader<'a>, node: Node<'a>, counters: &[&'a str]) -> Result<Vec<SourceStatement<'a>>> {
    let inside = |field| steps(reader, reader.part(node, field)?, counters);
    let test = || reader.test(reader.part(node, "condition")?);
    let form = match (node.kind(), &children(node)[..]) {
        ("empty_statement", _) => return Ok(Vec::new()),
        ("statement_block" | "else_clause", statements) => {
            let each = statements.iter().map(|&statement| steps(reader, statement, counters));
            return Ok(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
        }
        ("expression_statement", &[text]) if text.kind() == "string" => return Ok(Vec::new()),
        ("expression_statement", &[expression]) => return Ok(vec![reader.command(expression)?]),
        ("while_statement", _) => Form::While(test()?, inside("body")?),
        ("if_statement", _) => {
            let (test, body) = (test()?, inside("consequence")?);
            Form::If(test, body, node.child_by_field_name("alternative").map(|_| inside("alternative")).transpose()?)
        }
        ("for_statement", _) => counted_loop(reader, node, counters)?,
        _ => return Err(reader.refuse_kind(node)),
    };
    Ok(vec![SourceStatement { node, form }])
}

fn counted_loop<'a>(reader: Reader<'a>, node: Node<'a>, counters: &[&'a str]) -> Result<Form<'a>> {
    let refusal = || reader.refuse(node, "this kind of `for`", "write `for (let i = 0; i < N; i++)` with a number");
    let part = |parent: Node<'a>, field| parent.child_by_field_name(field).ok_or_else(refusal);
    let (declaration, bound) = (part(node, "initializer")?, part(node, "condition")?);
    let (declarator, is_var) = match (reader.text(declaration).split_whitespace().next(), &children(declaration)[..]) {
        (Some(keyword @ ("let" | "var")), &[declarator]) => (declarator, keyword == "var"),
        _ => return Err(refusal()),
    };
    let counter = reader.text(part(declarator, "name")?);
    // One `var` serves a whole function, so the inner loop would move the outer one on.
    if is_var && counters.contains(&counter) {
        return Err(reader.refuse(node, "two loops that share a counter", "give the inner one another name"));
    }
    let update = String::from_iter(reader.text(part(node, "increment")?).split_whitespace());
    let step = step(&update, counter).ok_or_else(refusal)?;
    if reader.text(part(bound, "left")?) != counter {
        return Err(refusal());
    }
    let past_bound = match (reader.text(part(bound, "operator")?), step > 0) {
        ("<", true) | (">", false) => 0,
        ("<=", true) | (">=", false) => step.signum(),
        _ => return Err(refusal()),
    };
    let (first, end) = (reader.number(part(declarator, "value")?)?, part(bound, "right")?);
    let count = match reader.text(end) {
        HOLE => None,
        _ => Some(reader.rounds(node, first, reader.number(end)? + past_bound, step)?),
    };
    let counters = [counters, &[counter][..usize::from(is_var)]].concat();
    Ok(Form::For(count, steps(reader, part(node, "body")?, &counters)?))
}

/// What `i++`, `--i`, `i+=2` or `i=i+2` adds.
fn step(update: &str, counter: &str) -> Option<i64> {
    let change = update.strip_prefix(counter).or_else(|| update.strip_suffix(counter))?;
    let signed = match change {
        "++" => "1".to_owned(),
        "--" => "-1".to_owned(),
        _ if change.starts_with("+=") || change.starts_with("-=") => change.replacen('=', "", 1),
        _ => change.strip_prefix('=')?.strip_prefix(counter).filter(|rest| rest.starts_with(['+', '-']))?.to_owned(),
    };
    signed.parse::<i32>().ok().map(i64::from)
}
