//! Programs and toolboxes from Blockly's XML and JSON.

use roxmltree::Node;
use serde_json::Value;

use super::{INPUTS, Platform, TESTS, TURNS};
use crate::blocks::error::quoted;
use crate::blocks::{Action, Block, Head, Program, Statement};
use crate::formats::error::{FormatError, Result, invalid, unheld};
use crate::formats::listed;
use crate::formats::reading::Tally;

/// Code.org's start block.
pub const WHEN_RUN: &str = "when_run";

/// A block in either of Blockly's forms.
pub trait Saved: Copy {
    fn kind(&self) -> &str;
    fn is_disabled(self) -> bool;
    fn fields(self) -> Vec<(String, String)>;
    /// Each input's name and first block.
    fn inputs(self) -> Result<Vec<(String, Option<Self>)>>;
    fn next(self) -> Result<Option<Self>>;

    fn locate(self, error: FormatError) -> FormatError {
        error
    }
}

/// The blocks directly inside an XML element.
pub fn blocks_in<'a, 'b>(parent: Node<'a, 'b>) -> Result<Vec<Node<'a, 'b>>> {
    let children = parent.children().filter(|node| node.is_element() && !node.has_tag_name("variables"));
    children
        .map(|node| match node.tag_name().name() {
            "block" => Ok(node),
            other => Err(node.locate(invalid(format!("expected `block`, found the element {}", quoted(other))))),
        })
        .collect()
}

fn only_block<'a, 'b>(parent: Node<'a, 'b>) -> Result<Option<Node<'a, 'b>>> {
    only_stack(&blocks_in(parent)?)
}

fn only_stack<S: Saved>(stacks: &[S]) -> Result<Option<S>> {
    match stacks {
        [_, second, ..] => Err(second.locate(unheld(format!(
            "{} begins a second stack of blocks; join the stacks into one program",
            quoted(second.kind())
        )))),
        _ => Ok(stacks.first().copied()),
    }
}

impl Saved for Node<'_, '_> {
    fn kind(&self) -> &str {
        self.attribute("type").unwrap_or_default()
    }

    fn is_disabled(self) -> bool {
        self.attribute("disabled") == Some("true") || self.has_attribute("disabled-reasons")
    }

    fn fields(self) -> Vec<(String, String)> {
        let fields = self.children().filter(|node| matches!(node.tag_name().name(), "field" | "title"));
        fields.map(|node| (name_of(node), node.text().unwrap_or_default().to_owned())).collect()
    }

    fn inputs(self) -> Result<Vec<(String, Option<Self>)>> {
        let mut inputs = Vec::new();
        for node in self.children().filter(Node::is_element) {
            match node.tag_name().name() {
                "statement" | "value" => inputs.push((name_of(node), only_block(node)?)),
                "field" | "title" | "next" | "comment" | "data" | "mutation" => {}
                other => return Err(invalid(format!("the element {} does not belong in a block", quoted(other)))),
            }
        }
        Ok(inputs)
    }

    fn next(self) -> Result<Option<Self>> {
        let mut followers = Vec::new();
        for next in self.children().filter(|node| node.has_tag_name("next")) {
            followers.extend(blocks_in(next)?);
        }
        only_stack(&followers)
    }

    fn locate(self, error: FormatError) -> FormatError {
        if error.detail.starts_with("line ") {
            return error;
        }
        let place = self.document().text_pos_at(self.range().start);
        error.at(format!("line {}, column {}", place.row, place.col))
    }
}

fn name_of(node: Node) -> String {
    node.attribute("name").unwrap_or_default().to_owned()
}

impl Saved for &Value {
    fn kind(&self) -> &str {
        self["type"].as_str().unwrap_or_default()
    }

    fn is_disabled(self) -> bool {
        self["enabled"] == false || self["disabledReasons"].get(0).is_some()
    }

    fn fields(self) -> Vec<(String, String)> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self["fields"].as_object().into_iter().flatten().map(|(name, value)| (name.clone(), text(value))).collect()
    }

    fn inputs(self) -> Result<Vec<(String, Option<Self>)>> {
        let inputs = self["inputs"].as_object().into_iter().flatten();
        inputs.map(|(name, input)| Ok((name.clone(), connected(input)?))).collect()
    }

    fn next(self) -> Result<Option<Self>> {
        connected(&self["next"])
    }
}

fn connected(connection: &Value) -> Result<Option<&Value>> {
    match connection.get("block") {
        None if connection.is_null() || connection.as_object().is_some_and(|keys| keys.is_empty()) => Ok(None),
        None => Err(invalid(r#"`next` and each input must be {"block": …}"#)),
        block => Ok(block),
    }
}

impl Platform {
    /// Reads a workspace from the first block of each stack. Blockly passes over disabled blocks, and so does this.
    pub fn program<S: Saved>(&self, stacks: &[S]) -> Result<Program> {
        let first = match only_stack(stacks)? {
            Some(start) if start.kind() == WHEN_RUN => start.next()?,
            first => first,
        };
        Ok(Program(self.body(first, 0, &mut Tally::default())?))
    }

    fn body<S: Saved>(&self, mut next: Option<S>, nesting: usize, tally: &mut Tally) -> Result<Vec<Statement>> {
        let mut body = Vec::new();
        while let Some(saved) = next {
            if !saved.is_disabled() {
                body.push(self.statement(saved, nesting, tally).map_err(|error| saved.locate(error))?);
            }
            next = saved.next()?;
        }
        Ok(body)
    }

    fn statement<S: Saved>(&self, saved: S, nesting: usize, tally: &mut Tally) -> Result<Statement> {
        let block = self.block(saved)?;
        let head = Head::open(block);
        tally.count(nesting, head.is_some())?;
        let stray = |what, name: &str| invalid(format!("{} has no {what} {}", quoted(saved.kind()), quoted(name)));

        let mut bodies = [Vec::new(), Vec::new()];
        let inputs = &INPUTS[..usize::from(head.is_some()) + usize::from(block == Block::IfElse)];
        for (name, first) in saved.inputs()? {
            let index = inputs.iter().position(|known| known.eq_ignore_ascii_case(&name));
            bodies[index.ok_or_else(|| stray("input", &name))?].extend(self.body(first, nesting + 1, tally)?);
        }

        let mut value = None;
        for (name, text) in saved.fields() {
            if !name.eq_ignore_ascii_case(if block == Block::Repeat { "TIMES" } else { "DIR" }) {
                return Err(stray("field", &name));
            }
            value = Some(text.trim().to_owned());
        }
        let head = match (block, head) {
            (Block::Action(Action::Move), _) => return Ok(Statement::Action(Action::Move)),
            (_, None) => return Ok(Statement::Action(choice(value, &TURNS)?)),
            (Block::Repeat, _) => Head::Repeat(count(value)?),
            (Block::RepeatUntil, Some(head)) => head,
            (_, Some(head)) => head.with_condition(choice(value, &TESTS)?),
        };
        let [body, otherwise] = bodies;
        Ok(Statement::construct(head, body, otherwise))
    }

    fn block(&self, saved: impl Saved) -> Result<Block> {
        let found = self.types().find(|(kind, _)| kind.eq_ignore_ascii_case(saved.kind()));
        found.map(|(_, block)| block).ok_or_else(|| {
            let mut known: Vec<&str> = self.types().map(|(kind, _)| kind).collect();
            known.dedup();
            unheld(format!(
                "a {} maze cannot hold the block {}; use {}",
                self.name,
                quoted(saved.kind()),
                listed(known)
            ))
        })
    }

    /// The blocks that a toolbox offers, in or out of categories. An entry offers its whole dropdown.
    pub fn toolbox(&self, xml: Node) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        for node in xml.descendants().filter(|node| node.is_element() && *node != xml) {
            let refuse = |detail: String| Err(node.locate(unheld(detail)));
            if let Some(custom) = node.attribute("custom") {
                return refuse(format!("a maze cannot hold the {} category; remove it", quoted(custom)));
            }
            if node.has_attribute("limit") {
                return refuse(format!("a task cannot limit the uses of {}; remove `limit`", quoted(node.kind())));
            }
            if node.has_attribute("type") && node.kind() != WHEN_RUN {
                match self.block(node).map_err(|error| node.locate(error))? {
                    Block::Action(turn) if turn.is_turn() => blocks.extend(TURNS.map(|(_, turn)| Block::Action(turn))),
                    block => blocks.push(block),
                }
            }
        }
        Ok(blocks)
    }
}

/// Reads a dropdown. Blockly would turn an unknown value into the first option, which hides a mistake.
fn choice<T: Copy>(value: Option<String>, options: &[(&str, T)]) -> Result<T> {
    let Some(value) = value else { return Ok(options[0].1) };
    let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&value));
    found.map(|(_, option)| *option).ok_or_else(|| {
        let known = listed(options.iter().map(|(name, _)| name));
        unheld(format!("a maze cannot hold the option {}; use one of {known}", quoted(&value)))
    })
}

/// Code.org writes a count that is still to be chosen as `???`.
fn count(value: Option<String>) -> Result<Option<u32>> {
    let parse = |text: String| text.parse().map_err(|_| invalid(format!("{} is not a count", quoted(&text))));
    value.filter(|text| text != "???").map(parse).transpose()
}
