//! What pictures, descriptions and levels say of a task. The sentences are in messages/*/pictures.ftl.

use super::graded::graded_parts;
use crate::blocks::{Block, Condition, Domain, Grid, MustMatch, Number, Task};
use crate::messages::{Language, Message};

/// What a task with no statement asks.
pub fn aim(domain: Domain, has_goal: bool) -> Message {
    Message::new("picture-aim").with("world", if has_goal { "goal" } else { domain.name() })
}

pub fn statement(task: &Task, language: Language) -> String {
    task.statement
        .clone()
        .unwrap_or_else(|| language.say(&aim(task.domain, task.grids.first().and_then(Grid::goal).is_some())))
}

pub fn block(block: Block) -> Message {
    Message::new("picture-block").with("name", block.name())
}

pub fn condition(condition: Condition) -> Message {
    Message::new("picture-condition").with("name", condition.to_string())
}

pub fn avatar(task: &Task) -> Message {
    Message::new("picture-avatar").with("world", task.domain.name())
}

/// All that is graded besides the grids themselves.
pub fn rules(task: &Task) -> Vec<Message> {
    let toolbox = &task.toolbox;
    let grids = (task.grids.len() > 1).then(|| Message::new("picture-all-grids").with("count", task.grids.len()));
    let graded = task.must_match().filter(|&graded| graded != MustMatch::ALL);
    let graded =
        graded.map(|graded| Message::new("picture-graded").with("parts", itertools::join(graded_parts(graded), "-")));
    let size = toolbox.max_blocks.map(|limit| Message::new("picture-most-blocks").with("count", limit));
    let count = toolbox.max_repeat.filter(|_| toolbox.has(Block::Repeat));
    let count = count.map(|limit| Message::new("picture-most-rounds").with("count", i64::from(limit)));
    let uses = (toolbox.block_limits.iter())
        .map(|(&limited, &limit)| Message::new("picture-most-uses").with("block", block(limited)).with("count", limit));
    // Only an empty branch can be of use to a student.
    let bodies = (!toolbox.empty_bodies && toolbox.has(Block::IfElse)).then(|| Message::new("picture-no-empty"));
    let menu = |id, items: Option<Vec<String>>| {
        Some(Message::new(id).with("list", items.filter(|own| !own.is_empty())?.join(", ")))
    };
    let numbers = |menu: &Option<Vec<Number>>| Some(menu.as_ref()?.iter().map(Number::to_string).collect());
    let lengths = menu("picture-lengths", numbers(&toolbox.menus.lengths));
    let angles = menu("picture-angles", numbers(&toolbox.menus.angles));
    let counters =
        toolbox.menus.counters.as_ref().map(|own| own.iter().map(|counter| format!("({counter})")).collect());
    [grids, graded, size, count, bodies, lengths, angles, menu("picture-counters", counters)]
        .into_iter()
        .flatten()
        .chain(uses)
        .collect()
}
