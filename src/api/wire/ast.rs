//! A program as a tree of JSON objects.

use std::fmt;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::Schema;
use utoipa::{PartialSchema, ToSchema};

use super::figure::{Decimal, read_counter};
use super::names::one_of;
use crate::blocks::program::{MAX_BLOCKS, MAX_NESTING};
use crate::blocks::{Amount, Block, Counter, Domain, Given, Head, InputError, Name, Program, Statement, Variable};

const HOLE: &str = "A";
const GOAL: &str = "goal";

/// Blocks, one after another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Ast(Vec<Node>);

/// One block. A missing `condition`, `count`, `value` or `counter` is a hole.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Node {
    #[serde(rename = "type")]
    block: NodeType,
    /// The function of a `Define` or a `Call`.
    name: Option<String>,
    condition: Option<NodeCondition>,
    count: Option<u32>,
    /// The length or the angle of a turtle's action.
    value: Option<Decimal>,
    /// The name of a `For`'s counter, `i` if left out. Elsewhere, that counter in place of `value` or `count`.
    variable: Option<String>,
    /// A `For`'s `[from, to, step]`.
    #[schema(min_items = 3, max_items = 3)]
    counter: Option<[Decimal; 3]>,
    #[schema(no_recursion)]
    body: Option<Ast>,
    #[serde(rename = "else")]
    #[schema(no_recursion)]
    otherwise: Option<Ast>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
struct NodeType(String);

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct NodeCondition(String);

impl PartialSchema for NodeType {
    fn schema() -> RefOr<Schema> {
        let blocks = Domain::EVERY.into_iter().flat_map(Domain::known_blocks).chain([Block::Call]);
        one_of(blocks.map(Block::name).chain([HOLE]))
    }
}

impl PartialSchema for NodeCondition {
    fn schema() -> RefOr<Schema> {
        let conditions = Domain::ALL.into_iter().flat_map(Domain::known_conditions);
        one_of(conditions.map(|condition| condition.to_string()).chain([GOAL.to_owned()]))
    }
}

impl ToSchema for NodeType {}
impl ToSchema for NodeCondition {}

impl Ast {
    pub fn new(body: &[Statement]) -> Self {
        Self(body.iter().map(Node::new).collect())
    }

    pub fn read(&self, domain: Domain, given: &[Given]) -> Read<Program> {
        let program = Program(AstReader { domain, blocks: 0 }.body(self, 0)?).with_given(given);
        program.check_functions()?;
        program.check_variables().map(|()| program)
    }
}

impl Node {
    fn new(statement: &Statement) -> Self {
        let mut node =
            Self { block: NodeType(statement.block().map_or(HOLE, Block::name).to_owned()), ..Self::default() };
        node.name = statement.callee().map(|name| name.to_string());
        if let Statement::Draw(_, Amount::Number(number)) = statement {
            node.value = Some((*number).into());
        }
        node.variable = statement.variable().map(|variable| variable.to_string());
        let Some(construct) = statement.as_construct() else { return node };
        match construct.head {
            Head::Repeat(count) => node.count = count,
            Head::For(variable, counter) => {
                node.variable = Some(variable.to_string());
                node.counter = counter.map(Counter::numbers).map(|numbers| numbers.map(Decimal::from));
            }
            Head::RepeatUntil => node.condition = Some(NodeCondition(GOAL.to_owned())),
            Head::Define(name) => node.name = (!construct.head.is_hole()).then(|| name.to_string()),
            head => node.condition = head.condition().map(|condition| NodeCondition(condition.to_string())),
        }
        let mut bodies = construct.bodies().map(|body| Ast::new(body));
        Self { body: bodies.next(), otherwise: bodies.next(), ..node }
    }

    fn size(&self) -> usize {
        1 + self.body.iter().chain(&self.otherwise).flat_map(|ast| &ast.0).map(Self::size).sum::<usize>()
    }
}

/// Keeps just enough of a tree that is too large for [`Ast::read`] to refuse it.
impl<'de> Deserialize<'de> for Ast {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(AstVisitor)
    }
}

struct AstVisitor;

impl<'de> Visitor<'de> for AstVisitor {
    type Value = Ast;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of blocks")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Ast, A::Error> {
        let (mut nodes, mut size) = (Vec::new(), 0);
        while size <= MAX_BLOCKS {
            let Some(node) = list.next_element::<Node>()? else { return Ok(Ast(nodes)) };
            size += node.size();
            nodes.push(node);
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Ast(nodes))
    }
}

type Read<T> = Result<T, InputError>;

struct AstReader {
    domain: Domain,
    blocks: usize,
}

impl AstReader {
    fn body(&mut self, nodes: &Ast, nesting: usize) -> Read<Vec<Statement>> {
        let read = |(index, node)| self.statement(node, nesting).map_err(|error| error.within(&format!("[{index}]")));
        nodes.0.iter().enumerate().map(read).collect()
    }

    fn statement(&mut self, node: &Node, nesting: usize) -> Read<Statement> {
        self.blocks += 1;
        if self.blocks > MAX_BLOCKS {
            return Err(InputError::new(format!("a program may have at most {MAX_BLOCKS} blocks")));
        }
        let kind = node.block.0.trim();
        let block = match kind {
            _ if kind.eq_ignore_ascii_case(HOLE) => None,
            _ if kind.eq_ignore_ascii_case(Block::Call.name()) => Some(Block::Call),
            _ => Some(self.domain.block(kind).map_err(|error| error.within("type"))?),
        };
        let empty = Ast::default();
        let (body, otherwise) = (node.body.as_ref().unwrap_or(&empty), node.otherwise.as_ref().unwrap_or(&empty));
        let head = block.and_then(Head::open);
        let draws = matches!(block, Some(Block::Draw(_)));
        let takes_variable = matches!(block, Some(Block::Draw(_) | Block::Repeat | Block::For));
        for (part, is_given, is_taken) in [
            ("value", node.value.is_some(), draws),
            ("variable", node.variable.is_some(), takes_variable && node.value.is_none() && node.count.is_none()),
            ("counter", node.counter.is_some(), block == Some(Block::For)),
            ("count", node.count.is_some(), block == Some(Block::Repeat)),
            (
                "condition",
                node.condition.is_some(),
                head.is_some() && !matches!(block, Some(Block::Repeat | Block::Define | Block::For)),
            ),
            ("name", node.name.is_some(), matches!(block, Some(Block::Define | Block::Call))),
            ("body", !body.0.is_empty(), head.is_some()),
            ("else", !otherwise.0.is_empty(), block.is_some_and(Block::is_conditional)),
        ] {
            if is_given && !is_taken {
                return Err(InputError::at(part, format!("{kind} takes no `{part}`; leave it out")));
            }
        }
        let name = node.name.as_deref().map(|name| Name::new(name.trim())).transpose().map_err(|e| e.within("name"))?;
        let variable = node.variable.as_deref().map(|name| Variable::new(name.trim())).transpose();
        let variable = variable.map_err(|error| error.within("variable"))?;
        let head = match (block, head) {
            (Some(Block::Draw(pen)), _) => {
                let number = node.value.map(Decimal::read).transpose().map_err(|error| error.within("value"))?;
                let amount = number.map(Amount::Number).or(variable.map(Amount::Variable));
                return Ok(Statement::Draw(pen, amount.unwrap_or(Amount::Hole)));
            }
            (Some(Block::For), _) => {
                let counter = node.counter.map(read_counter).transpose().map_err(|error| error.within("counter"))?;
                Head::For(variable.unwrap_or_default(), counter)
            }
            (Some(Block::Repeat), _) => variable.map_or(Head::Repeat(node.count), Head::RepeatBy),
            (Some(Block::Call), _) => {
                return name
                    .map(Statement::Call)
                    .ok_or_else(|| InputError::at("name", "a Call needs its function's `name`"));
            }
            (Some(Block::Define), _) => Head::Define(name.unwrap_or_default()),
            (Some(Block::Action(action)), _) => return Ok(Statement::Action(action)),
            (_, None) => return Ok(Statement::AnyActions),
            (_, Some(Head::If(_))) if !otherwise.0.is_empty() => Head::IfElse(None),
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
        match (head, node.condition.as_ref().map(|name| name.0.trim())) {
            (_, None | Some("" | "?" | "B" | "b")) => Ok(head),
            (Head::RepeatUntil, Some(name)) if name.eq_ignore_ascii_case(GOAL) => Ok(head),
            (Head::RepeatUntil, Some(_)) => Err(InputError::new("the condition of RepeatUntil is always `goal`")),
            (_, Some(name)) => Ok(head.with_condition(self.domain.condition(name)?)),
        }
    }
}
