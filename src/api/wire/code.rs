use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::api::{Error, ErrorCode, Result};
use crate::blocks::program::{MAX_BLOCKS, MAX_NESTING};
use crate::blocks::{Block, Domain, Head, InputError, Program, Statement};

/// A program: its text, its `ast`, or the whole `solution` of a reply.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(examples("Repeat(3) { move }"))]
pub enum Code {
    Text(String),
    Ast(Vec<Node>),
    Solution(Solution),
}

/// One block. A missing `condition` or `count` is a hole.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The name of the block.
    #[serde(rename = "type")]
    pub block: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(no_recursion)]
    pub body: Option<Vec<Node>>,
    #[serde(rename = "else", skip_serializing_if = "Option::is_none")]
    #[schema(no_recursion)]
    pub otherwise: Option<Vec<Node>>,
}

/// A program with its measures. A reply gives every field; a request needs only `code` or `ast`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    pub code: Option<String>,
    pub ast: Option<Vec<Node>>,
    pub blocks: Option<usize>,
    pub constructs: Option<usize>,
    pub depth: Option<usize>,
}

impl From<&Program> for Solution {
    fn from(program: &Program) -> Self {
        Self {
            code: Some(program.to_string()),
            ast: Some(nodes_of(&program.0)),
            blocks: Some(program.blocks()),
            constructs: Some(program.constructs()),
            depth: Some(program.depth()),
        }
    }
}

impl Code {
    /// Reads the request's `field`. The program may have holes and empty bodies.
    pub fn read(&self, domain: Domain, field: &str) -> Result<Program> {
        let located = |error| Error::input(ErrorCode::InvalidCode, field, error);
        let solution = match self {
            Self::Text(text) => return Program::parse(text, domain).map_err(located),
            Self::Ast(nodes) => return read_ast(nodes, domain).map_err(located),
            Self::Solution(solution) => solution,
        };
        let from_text = solution.code.as_ref().map(|text| Program::parse(text, domain).map_err(|e| e.within("code")));
        let from_ast = solution.ast.as_ref().map(|nodes| read_ast(nodes, domain).map_err(|e| e.within("ast")));
        match (from_text.transpose().map_err(located)?, from_ast.transpose().map_err(located)?) {
            (Some(from_text), Some(from_ast)) if from_text != from_ast => {
                let detail = "`code` and `ast` are different programs; send only one of them";
                Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field(field))
            }
            (Some(program), _) | (_, Some(program)) => Ok(program),
            (None, None) => {
                Err(Error::new(ErrorCode::MissingField, "a solution needs `code` or `ast`; add one").in_field(field))
            }
        }
    }
}

/// By hand, because serde's `untagged` would lose the path to a wrong field.
impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(CodeVisitor)
    }
}

struct CodeVisitor;

impl<'de> Visitor<'de> for CodeVisitor {
    type Value = Code;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a program's text, its `ast`, or a reply's `solution`")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Code, E> {
        Ok(Code::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, nodes: A) -> std::result::Result<Code, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(nodes)).map(Code::Ast)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> std::result::Result<Code, A::Error> {
        Solution::deserialize(MapAccessDeserializer::new(fields)).map(Code::Solution)
    }
}

fn nodes_of(body: &[Statement]) -> Vec<Node> {
    let node_of = |statement: &Statement| {
        let block = statement.block().map_or("A", Block::name).to_owned();
        let Some(construct) = statement.as_construct() else { return Node { block, ..Node::default() } };
        let (condition, count) = match construct.head {
            Head::Repeat(count) => (None, count),
            Head::RepeatUntil => (Some("goal".to_owned()), None),
            head => (head.condition().map(|condition| condition.to_string()), None),
        };
        let mut bodies = construct.bodies().map(|body| nodes_of(body));
        Node { block, condition, count, body: bodies.next(), otherwise: bodies.next() }
    };
    body.iter().map(node_of).collect()
}

type Read<T> = std::result::Result<T, InputError>;

fn read_ast(nodes: &[Node], domain: Domain) -> Read<Program> {
    AstReader { domain, blocks: 0 }.body(nodes, 0).map(Program)
}

struct AstReader {
    domain: Domain,
    blocks: usize,
}

impl AstReader {
    fn body(&mut self, nodes: &[Node], nesting: usize) -> Read<Vec<Statement>> {
        let read = |(index, node)| self.statement(node, nesting).map_err(|error| error.within(&format!("[{index}]")));
        nodes.iter().enumerate().map(read).collect()
    }

    fn statement(&mut self, node: &Node, nesting: usize) -> Read<Statement> {
        self.blocks += 1;
        if self.blocks > MAX_BLOCKS {
            return Err(InputError::new(format!("a program may have at most {MAX_BLOCKS} blocks")));
        }
        let is_hole = node.block.eq_ignore_ascii_case("A");
        let block = (!is_hole).then(|| self.domain.block(&node.block)).transpose().map_err(|e| e.within("type"))?;
        let body = node.body.as_deref().unwrap_or_default();
        let otherwise = node.otherwise.as_deref().unwrap_or_default();
        let head = block.and_then(Head::open);
        for (part, is_given, is_taken) in [
            ("count", node.count.is_some(), block == Some(Block::Repeat)),
            ("condition", node.condition.is_some(), head.is_some() && block != Some(Block::Repeat)),
            ("body", !body.is_empty(), head.is_some()),
            ("else", !otherwise.is_empty(), block.is_some_and(Block::is_conditional)),
        ] {
            if is_given && !is_taken {
                return Err(InputError::at(part, format!("{} takes no `{part}`; leave it out", node.block.trim())));
            }
        }
        let head = match (block, head) {
            (Some(Block::Action(action)), _) => return Ok(Statement::Action(action)),
            (_, None) => return Ok(Statement::AnyActions),
            (_, Some(Head::If(_))) if !otherwise.is_empty() => Head::IfElse(None),
            (_, Some(head)) => head,
        };
        if nesting >= MAX_NESTING {
            return Err(InputError::new(format!("constructs may be nested at most {MAX_NESTING} deep")));
        }
        Ok(Statement::construct(
            self.filled(head, node).map_err(|error| error.within("condition"))?,
            self.body(body, nesting + 1).map_err(|error| error.within("body"))?,
            self.body(otherwise, nesting + 1).map_err(|error| error.within("else"))?,
        ))
    }

    fn filled(&self, head: Head, node: &Node) -> Read<Head> {
        match (head, node.condition.as_deref().map(str::trim)) {
            (Head::Repeat(_), _) => Ok(Head::Repeat(node.count)),
            (_, None | Some("" | "?" | "B" | "b")) => Ok(head),
            (Head::RepeatUntil, Some(name)) if name.eq_ignore_ascii_case("goal") => Ok(head),
            (Head::RepeatUntil, Some(_)) => Err(InputError::new("the condition of RepeatUntil is always `goal`")),
            (_, Some(name)) => Ok(head.with_condition(self.domain.condition(name)?)),
        }
    }
}
