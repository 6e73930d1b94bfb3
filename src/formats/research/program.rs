//! `program_json`, and the research code's names for blocks and conditions.

use itertools::Itertools;
use serde_json::{Value, json};

use super::NAME;
use crate::blocks::error::quoted;
use crate::blocks::worlds::karel::MARKER_PRESENT;
use crate::blocks::{Block, Condition, Domain, Head, Program, Sensor, Statement, Toolbox};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::reading::{Tally, number, shown};

/// Each sensor's name, and its negation's.
const CONDITIONS: [(Sensor, [&str; 2]); 4] = [
    (Sensor::Ahead, ["frontIsClear", "notFrontIsClear"]),
    (Sensor::Left, ["leftIsClear", "notLeftIsClear"]),
    (Sensor::Right, ["rightIsClear", "notRightIsClear"]),
    (MARKER_PRESENT, ["markersPresent", "noMarkersPresent"]),
];
const AT_GOAL: &str = "boolGoal";

/// Our name, but with a small first letter.
pub fn block_name(block: Block) -> String {
    let (first, rest) = block.name().split_at(1);
    first.to_lowercase() + rest
}

pub fn condition_name(condition: Condition) -> Option<&'static str> {
    let (_, names) = CONDITIONS.iter().find(|(sensor, _)| *sensor == condition.sensor)?;
    Some(names[usize::from(condition.negated)])
}

/// Every block of the research code, in either domain.
pub fn known_blocks() -> impl Iterator<Item = Block> {
    Domain::Karel.default_blocks().chain([Block::RepeatUntil])
}

pub fn read_block(name: &str) -> Result<Block> {
    known_blocks().find(|block| block.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        unheld(format!("{} is not a block; use one of {}", quoted(name), known_blocks().map(block_name).join(", ")))
    })
}

/// Refuses what the research code has no name for.
pub fn check(used: &Toolbox, blocks_field: &str, conditions_field: &str) -> Result<()> {
    let lacks = |name: String, field| {
        Err(unheld(format!("{NAME} has no `{name}`; do without it, or use another format")).in_field(field))
    };
    if let Some(block) = used.blocks.iter().find(|block| !known_blocks().contains(block)) {
        return lacks(block.to_string(), blocks_field);
    }
    let unnamed = used.conditions.iter().find(|&&condition| condition_name(condition).is_none());
    unnamed.map_or(Ok(()), |condition| lacks(condition.to_string(), conditions_field))
}

pub fn read_condition(name: &Value, domain: Domain) -> Result<Condition> {
    let known = || domain.known_conditions().filter_map(|condition| Some((condition, condition_name(condition)?)));
    let text = name.as_str().unwrap_or_default().trim();
    known().find(|(_, own)| own.eq_ignore_ascii_case(text)).map(|(condition, _)| condition).ok_or_else(|| {
        let known = known().map(|(_, own)| own).join(", ");
        unheld(format!("a {} task cannot test {} here; use one of {known}", domain.name(), shown(name)))
    })
}

fn body_keys(block: Block) -> &'static [&'static str] {
    if block == Block::IfElse { &["ifBody", "elseBody"] } else { &["body"] }
}

pub fn write(program: &Program) -> Value {
    json!({"type": "run", "body": write_body(&program.0)})
}

fn write_body(body: &[Statement]) -> Value {
    let node = |statement: &Statement| {
        let block = statement.block()?;
        let mut node = json!({"type": block_name(block)});
        if let Some(construct) = statement.as_construct() {
            match construct.head {
                Head::Repeat(count) => node["times"] = count.into(),
                head => node["condition"] = head.condition().and_then(condition_name).unwrap_or(AT_GOAL).into(),
            }
            for (key, body) in body_keys(block).iter().zip(construct.bodies()) {
                node[key] = write_body(body);
            }
        }
        Some(node)
    };
    body.iter().filter_map(node).collect()
}

pub fn read(program: &Value, domain: Domain) -> Result<Program> {
    let is_run = program["type"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("run"));
    if !is_run {
        return Err(invalid(r#"a program begins {"type": "run", "body": […]}"#));
    }
    Ok(Program(read_body(program, "body", domain, 0, &mut Tally::default())?))
}

fn read_body(parent: &Value, key: &str, domain: Domain, nesting: usize, tally: &mut Tally) -> Result<Vec<Statement>> {
    let nodes = parent[key].as_array();
    let nodes = nodes.ok_or_else(|| invalid(format!("{} needs the list `{key}`", shown(&parent["type"]))))?;
    nodes.iter().map(|node| read_node(node, domain, nesting, tally)).collect()
}

fn read_node(node: &Value, domain: Domain, nesting: usize, tally: &mut Tally) -> Result<Statement> {
    let name = node["type"].as_str().ok_or_else(|| invalid(format!("{} has no `type`", shown(node))))?;
    let block = domain.block(read_block(name)?.name()).map_err(|error| unheld(error.detail))?;
    tally.count(nesting, Head::open(block).is_some())?;
    let (times, test) = (&node["times"], &node["condition"]);
    let head = match block {
        Block::Action(action) => return Ok(Statement::Action(action)),
        Block::Define | Block::Call | Block::For | Block::Draw(_) => unreachable!("`read_block` knows none of these"),
        Block::Repeat => {
            let count = number(times).and_then(|count| count.try_into().ok());
            Head::Repeat(Some(count.ok_or_else(|| invalid(format!("`times` is {}, not a count", shown(times))))?))
        }
        Block::RepeatUntil if test.as_str().is_some_and(|test| test.eq_ignore_ascii_case(AT_GOAL)) => Head::RepeatUntil,
        Block::RepeatUntil => {
            return Err(unheld(format!("`repeatUntil` can test {AT_GOAL} only, not {}", shown(test))));
        }
        Block::While => Head::While(Some(read_condition(test, domain)?)),
        Block::If => Head::If(Some(read_condition(test, domain)?)),
        Block::IfElse => Head::IfElse(Some(read_condition(test, domain)?)),
    };
    let mut bodies = [Vec::new(), Vec::new()];
    for (body, key) in bodies.iter_mut().zip(body_keys(block)) {
        *body = read_body(node, key, domain, nesting + 1, tally)?;
    }
    let [body, otherwise] = bodies;
    Ok(Statement::construct(head, body, otherwise))
}
