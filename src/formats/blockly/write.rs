//! Programs and toolboxes as Blockly's XML and JSON.

use serde_json::{Value, json};

use super::{INPUTS, Platform, TESTS, TURNS};
use crate::blocks::{Block, Condition, Head, Program, Statement, Toolbox};
use crate::formats::error::{Result, unheld};

/// A block as Blockly sees it. Every text in it is one of our own names or a number, so none needs escaping.
pub struct Piece {
    kind: &'static str,
    field: Option<(&'static str, Value)>,
    bodies: Vec<Vec<Piece>>,
}

/// The count that a `Repeat` has when it is taken from the toolbox.
const FIRST_COUNT: u32 = 5;

impl Platform {
    pub fn stack(&self, program: &Program) -> Result<Vec<Piece>> {
        self.pieces(&program.0).map_err(|error| error.in_field("code"))
    }

    fn pieces(&self, body: &[Statement]) -> Result<Vec<Piece>> {
        if body.iter().rev().skip(1).any(|statement| statement.block() == Some(Block::RepeatUntil)) {
            return Err(unheld(format!("in {} no block can follow `RepeatUntil`; make it the last", self.name)));
        }
        let blocks = body.iter().filter_map(|statement| Some((statement.block()?, statement.as_construct())));
        blocks
            .map(|(block, construct)| {
                let mut piece = self.piece(block, construct.map(|construct| construct.head))?;
                for body in construct.iter().flat_map(|construct| construct.bodies()) {
                    piece.bodies.push(self.pieces(body)?);
                }
                Ok(piece)
            })
            .collect()
    }

    fn piece(&self, block: Block, head: Option<Head>) -> Result<Piece> {
        let (kind, _) =
            self.types().find(|&(_, known)| known == block).ok_or_else(|| self.lacks(block.name(), "block"))?;
        let field = match (block, head) {
            (Block::Action(action), _) if action.is_turn() => Some(("DIR", action.name().into())),
            (_, Some(Head::Repeat(Some(count)))) => Some(("TIMES", count.into())),
            (Block::Repeat, _) => Some(("TIMES", FIRST_COUNT.into())),
            (Block::If | Block::IfElse, _) => {
                Some(("DIR", self.test(head.and_then(Head::condition).unwrap_or(TESTS[0].1))?.into()))
            }
            _ => None,
        };
        Ok(Piece { kind, field, bodies: Vec::new() })
    }

    fn test(&self, condition: Condition) -> Result<&'static str> {
        let found = TESTS.iter().find(|(_, known)| *known == condition);
        found.map(|(name, _)| *name).ok_or_else(|| self.lacks(&condition.to_string(), "condition"))
    }

    /// The toolbox's blocks. A dropdown cannot be narrowed, and a wider toolbox could admit a rival.
    pub fn toolbox_xml(&self, toolbox: &Toolbox, indent: usize) -> Result<String> {
        let always = |name: &str, field: &str| {
            unheld(format!("the dropdown in {} always offers `{name}`; add it to {field}", self.name))
                .in_field(format!("task.{field}"))
        };
        if let Some((name, _)) = TURNS.iter().find(|(_, turn)| !toolbox.has(Block::Action(*turn)))
            && toolbox.has_one_turn()
        {
            return Err(always(name, "allowed_blocks"));
        }
        if toolbox.blocks.iter().any(|block| block.is_conditional()) {
            for &condition in &toolbox.conditions {
                self.test(condition).map_err(|error| error.in_field("task.allowed_conditions"))?;
            }
            if let Some((_, missing)) = TESTS.iter().find(|(_, test)| !toolbox.conditions.contains(test)) {
                return Err(always(&missing.to_string(), "allowed_conditions"));
            }
        }
        let entry = |&block| {
            let piece = self.piece(block, None).map_err(|mut error| {
                error.detail = format!("{} has no `{block}` block; list allowed_blocks without it", self.name);
                error.in_field("task.allowed_blocks")
            })?;
            Ok(self.xml(&[piece], indent))
        };
        toolbox.blocks.iter().map(entry).collect()
    }

    /// A stack as lines of XML. Blockly nests each block in the one before it.
    pub fn xml(&self, stack: &[Piece], indent: usize) -> String {
        let mut lines = String::new();
        self.write_xml(stack, indent, &mut lines);
        lines
    }

    fn write_xml(&self, stack: &[Piece], indent: usize, lines: &mut String) {
        let Some((piece, rest)) = stack.split_first() else { return };
        let (pad, tag) = ("  ".repeat(indent), self.field_tag);
        *lines += &format!("{pad}<block type=\"{}\">\n", piece.kind);
        if let Some((name, value)) = &piece.field {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            *lines += &format!("{pad}  <{tag} name=\"{name}\">{value}</{tag}>\n");
        }
        for (name, body) in piece.inputs() {
            *lines += &format!("{pad}  <statement name=\"{name}\">\n");
            self.write_xml(body, indent + 2, lines);
            *lines += &format!("{pad}  </statement>\n");
        }
        if !rest.is_empty() {
            *lines += &format!("{pad}  <next>\n");
            self.write_xml(rest, indent + 2, lines);
            *lines += &format!("{pad}  </next>\n");
        }
        *lines += &format!("{pad}</block>\n");
    }
}

impl Piece {
    fn inputs(&self) -> impl Iterator<Item = (&'static str, &Vec<Piece>)> {
        INPUTS.into_iter().zip(&self.bodies).filter(|(_, body)| !body.is_empty())
    }
}

pub fn stack_json(stack: &[Piece]) -> Option<Value> {
    let (piece, rest) = stack.split_first()?;
    let mut block = json!({"type": piece.kind});
    if let Some((name, value)) = &piece.field {
        block["fields"][name] = value.clone();
    }
    for (name, body) in piece.inputs() {
        block["inputs"][name]["block"] = stack_json(body).into();
    }
    if let Some(next) = stack_json(rest) {
        block["next"]["block"] = next;
    }
    Some(block)
}
