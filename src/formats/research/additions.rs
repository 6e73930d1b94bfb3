//! Our own keys in a task, for what the format has no place for. The research code ignores them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::program::{condition_name, read_condition};
use crate::blocks::{Condition, MustMatch, Program, Setup, Task, Toolbox};
use crate::formats::error::{Result, invalid};
use crate::formats::graded::{graded_parts, read_graded_parts};

const CONDITIONS: &str = "conditions_allowed";
const MAX_REPEAT: &str = "max_repeat";
const BLOCK_LIMITS: &str = "block_limits";
const BLOCK_CONDITIONS: &str = "block_conditions";
const EMPTY_BODIES: &str = "empty_bodies";
const MUST_MATCH: &str = "must_match";
const STATEMENT: &str = "statement";
const STARTER: &str = "starter";

pub fn write(task: &Task, written: &mut Value, notes: &mut Vec<String>) {
    let Toolbox { conditions, max_repeat, block_limits, block_conditions, empty_bodies, .. } = &task.toolbox;
    let is_default = *conditions == Toolbox::full(task.domain).conditions;
    let limits = block_limits.iter().map(|(block, &limit)| (block.name(), limit));
    let names = |conditions: &[Condition]| Value::from_iter(conditions.iter().copied().map(condition_name));
    let pairs = block_conditions.iter().map(|(block, conditions)| (block.name(), names(conditions)));
    let graded = task.must_match().filter(|&graded| graded != MustMatch::ALL);
    let rules = [
        (CONDITIONS, (!is_default).then(|| names(conditions)), "allows any condition"),
        (MAX_REPEAT, max_repeat.map(Value::from), "allows any count"),
        (BLOCK_LIMITS, (!block_limits.is_empty()).then(|| limits.collect()), "allows any number of each block"),
        (BLOCK_CONDITIONS, (!block_conditions.is_empty()).then(|| pairs.collect()), "allows any test in any construct"),
        (EMPTY_BODIES, (!empty_bodies).then_some(false.into()), "allows an empty loop or branch"),
        (MUST_MATCH, graded.map(|graded| json!(Vec::from_iter(graded_parts(graded)))), "grades all of the end grid"),
    ];
    for (key, value, effect) in rules {
        if let Some(value) = value {
            written[key] = value;
            notes.push(format!("The research code will ignore `{key}`, and {effect}."));
        }
    }
    for (key, text) in [(STATEMENT, task.statement.clone()), (STARTER, task.starter.as_ref().map(Program::to_string))] {
        text.into_iter().for_each(|text| written[key] = text.into());
    }
}

fn added<T: DeserializeOwned>(task: &Value, key: &str, shape: &str) -> Result<Option<T>> {
    Option::deserialize(&task[key]).map_err(|_| invalid(format!("`{key}` must be {shape}")))
}

pub fn must_match(task: &Value) -> Result<MustMatch> {
    added::<Vec<String>>(task, MUST_MATCH, "a list of names")?.map_or(Ok(MustMatch::ALL), read_graded_parts)
}

pub fn read(task: &Value, setup: &mut Setup) -> Result<()> {
    let (domain, toolbox) = (setup.domain, &mut setup.toolbox);
    let conditions = |names: &[Value]| {
        let conditions = names.iter().map(|name| read_condition(name, domain));
        conditions.process_results(|conditions| conditions.sorted().dedup().collect())
    };
    if let Some(names) = task[CONDITIONS].as_array() {
        toolbox.conditions = conditions(names)?;
    }
    let pairs = added::<BTreeMap<String, Vec<Value>>>(task, BLOCK_CONDITIONS, "an object of lists")?;
    for (name, names) in pairs.unwrap_or_default() {
        toolbox.block_conditions.insert(domain.block(&name)?, conditions(&names)?);
    }
    toolbox.empty_bodies = added(task, EMPTY_BODIES, "true or false")?.unwrap_or(true);
    toolbox.max_repeat = added(task, MAX_REPEAT, "a count")?;
    for (name, limit) in
        added::<BTreeMap<String, usize>>(task, BLOCK_LIMITS, "an object of counts")?.unwrap_or_default()
    {
        toolbox.block_limits.insert(domain.block(&name)?, limit);
    }
    setup.statement = added(task, STATEMENT, "text")?;
    let starter = added::<String>(task, STARTER, "a program's text")?.map(|text| Program::parse(&text, domain));
    setup.starter = starter.transpose().map_err(|error| error.within(STARTER))?;
    Ok(())
}
