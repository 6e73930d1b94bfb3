//! Programs as trees. Sketches and unfinished attempts are programs with holes.

use std::fmt;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::given::Given;
use super::name::Name;
use super::number::{Amount, Counter, Variable};
use super::vocabulary::{Action, Block, Condition, Pen, Sensor};

/// The most blocks in any program that is read.
pub const MAX_BLOCKS: usize = 250;
/// The most constructs inside one another in any program that is read.
pub const MAX_NESTING: usize = 24;
/// The `Repeat` counts of a well-formed program.
pub const COUNTS: RangeInclusive<u32> = 2..=10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program(pub Vec<Statement>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Statement {
    Action(Action),
    /// An action of the turtle.
    Draw(Pen, Amount),
    /// The hole `A`.
    AnyActions,
    Call(Name),
    /// A call of one of the task's functions.
    Given(Given),
    Construct(Construct),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Construct {
    pub head: Head,
    pub body: Vec<Statement>,
    /// Empty unless the head is `IfElse`.
    pub otherwise: Vec<Statement>,
}

/// A construct without its bodies. `None` is a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Repeat(Option<u32>),
    /// A `Repeat` whose count is the counter of a `For` around it.
    RepeatBy(Variable),
    For(Variable, Option<Counter>),
    RepeatUntil,
    While(Option<Condition>),
    If(Option<Condition>),
    IfElse(Option<Condition>),
    /// Only at the top level. An empty name is a hole.
    Define(Name),
}

impl Head {
    /// The head of a construct with its count or condition left open, or `None` for an action or a call.
    pub fn open(block: Block) -> Option<Self> {
        match block {
            Block::Action(_) | Block::Draw(_) | Block::Call => None,
            Block::For => Some(Self::For(Variable::default(), None)),
            Block::Define => Some(Self::Define(Name::default())),
            Block::Repeat => Some(Self::Repeat(None)),
            Block::RepeatUntil => Some(Self::RepeatUntil),
            Block::While => Some(Self::While(None)),
            Block::If => Some(Self::If(None)),
            Block::IfElse => Some(Self::IfElse(None)),
        }
    }

    pub fn block(self) -> Block {
        match self {
            Self::Repeat(_) | Self::RepeatBy(_) => Block::Repeat,
            Self::For(..) => Block::For,
            Self::RepeatUntil => Block::RepeatUntil,
            Self::While(_) => Block::While,
            Self::If(_) => Block::If,
            Self::IfElse(_) => Block::IfElse,
            Self::Define(_) => Block::Define,
        }
    }

    pub fn condition(self) -> Option<Condition> {
        match self {
            Self::While(condition) | Self::If(condition) | Self::IfElse(condition) => condition,
            _ => None,
        }
    }

    pub fn count(self) -> Option<u32> {
        if let Self::Repeat(count) = self { count } else { None }
    }

    /// The counter of a `For`.
    pub fn variable(self) -> Option<Variable> {
        if let Self::For(variable, _) = self { Some(variable) } else { None }
    }

    /// Sets the condition, where the head takes one.
    pub fn with_condition(mut self, condition: Condition) -> Self {
        if let Self::While(slot) | Self::If(slot) | Self::IfElse(slot) = &mut self {
            *slot = Some(condition);
        }
        self
    }

    pub fn is_hole(self) -> bool {
        match self {
            Self::For(_, counter) => counter.is_none(),
            _ => self != Self::RepeatUntil && Self::open(self.block()) == Some(self),
        }
    }
}

impl Construct {
    /// The body, and for an `IfElse` its second branch.
    pub fn bodies(&self) -> impl Iterator<Item = &Vec<Statement>> {
        [&self.body, &self.otherwise].into_iter().take(self.body_count())
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Vec<Statement>> {
        let count = self.body_count();
        [&mut self.body, &mut self.otherwise].into_iter().take(count)
    }

    fn body_count(&self) -> usize {
        if self.head.block() == Block::IfElse { 2 } else { 1 }
    }
}

impl Statement {
    pub fn construct(head: Head, body: Vec<Statement>, otherwise: Vec<Statement>) -> Self {
        Self::Construct(Construct { head, body, otherwise })
    }

    pub fn block(&self) -> Option<Block> {
        match self {
            Self::Action(action) => Some(Block::Action(*action)),
            Self::Draw(pen, _) => Some(Block::Draw(*pen)),
            Self::AnyActions => None,
            Self::Call(_) | Self::Given(_) => Some(Block::Call),
            Self::Construct(construct) => Some(construct.head.block()),
        }
    }

    /// Whether it is `A`, or lacks its number, condition or name.
    pub fn is_hole(&self) -> bool {
        match self {
            Self::AnyActions | Self::Draw(_, Amount::Hole) => true,
            other => other.as_construct().is_some_and(|construct| construct.head.is_hole()),
        }
    }

    /// The function that it calls, whether the program's own or a given one.
    pub fn callee(&self) -> Option<Name> {
        match self {
            Self::Call(name) => Some(*name),
            Self::Given(given) => Some(given.name()),
            _ => None,
        }
    }

    pub fn as_action(&self) -> Option<Action> {
        if let Self::Action(action) = self { Some(*action) } else { None }
    }

    pub fn as_construct(&self) -> Option<&Construct> {
        if let Self::Construct(construct) = self { Some(construct) } else { None }
    }
}

pub fn actions_in(body: &[Statement]) -> impl Iterator<Item = Action> {
    statements_in(body).filter_map(Statement::as_action)
}

/// Every statement of a body, in pre-order.
pub fn statements_in(body: &[Statement]) -> impl Iterator<Item = &Statement> {
    let (mut current, mut pending) = (body.iter(), SmallVec::<[_; 4]>::new());
    std::iter::from_fn(move || {
        loop {
            let Some(statement) = current.next() else {
                current = pending.pop()?;
                continue;
            };
            if let Statement::Construct(construct) = statement {
                let outer = std::mem::replace(&mut current, construct.body.iter());
                pending.extend([outer, construct.otherwise.iter()].into_iter().filter(|rest| rest.len() > 0));
            }
            return Some(statement);
        }
    })
}

impl Program {
    /// Every statement in pre-order. In a program without `A`, the position is the block's index.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        statements_in(&self.0)
    }

    /// Every action in pre-order.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        actions_in(&self.0)
    }

    /// How often a kind of block is used.
    pub fn uses(&self, block: Block) -> usize {
        self.statements().filter(|statement| statement.block() == Some(block)).count()
    }

    /// Every construct in pre-order.
    pub fn each_construct(&self) -> impl Iterator<Item = &Construct> {
        self.statements().filter_map(Statement::as_construct)
    }

    /// The top level, then every body and branch.
    pub fn bodies(&self) -> impl Iterator<Item = &Vec<Statement>> {
        std::iter::once(&self.0).chain(self.each_construct().flat_map(Construct::bodies))
    }

    pub fn blocks(&self) -> usize {
        self.statements().filter_map(Statement::block).count()
    }

    pub fn constructs(&self) -> usize {
        self.each_construct().count()
    }

    pub fn conditionals(&self) -> usize {
        self.each_construct().filter(|construct| construct.head.block().is_conditional()).count()
    }

    pub fn depth(&self) -> usize {
        fn depth(body: &[Statement]) -> usize {
            let inner = body.iter().filter_map(Statement::as_construct).flat_map(Construct::bodies);
            1 + inner.map(|body| depth(body)).max().unwrap_or(0)
        }
        depth(&self.0)
    }

    pub fn has_holes(&self) -> bool {
        let counts = || self.statements().any(|statement| statement.variable().is_some());
        self.statements().any(Statement::is_hole) || (counts() && self.stray_counter().is_some())
    }

    /// Says what keeps the program from being well-formed, if anything does. Holes are no fault here.
    pub fn malformation(&self) -> Option<String> {
        let last = self.0.last().and_then(Statement::as_construct);
        self.each_construct().find_map(|construct| match construct.head {
            Head::Repeat(Some(count)) if !COUNTS.contains(&count) => {
                Some(format!("Repeat({count}) needs a count from {} to {}", COUNTS.start(), COUNTS.end()))
            }
            Head::RepeatUntil if !last.is_some_and(|last| std::ptr::eq(last, construct)) => {
                Some("RepeatUntil(goal) can only be the last top-level statement".to_owned())
            }
            head => construct.bodies().any(Vec::is_empty).then(|| format!("{} has an empty body", head.block())),
        })
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.each_construct().filter_map(|construct| construct.head.condition())
    }

    pub fn has_loop(&self) -> bool {
        self.each_construct().any(|construct| construct.head.block().is_loop())
    }

    pub fn has_conditions(&self) -> bool {
        self.conditions().next().is_some()
    }

    pub fn tests(&self, sensor: Sensor) -> bool {
        self.conditions().any(|condition| condition.sensor == sensor)
    }

    /// The same with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        fn mirror(body: &[Statement]) -> Vec<Statement> {
            let mirror_one = |statement: &Statement| match statement {
                Statement::Action(action) => Statement::Action(action.mirrored()),
                Statement::Draw(pen, amount) => Statement::Draw(pen.mirrored(), *amount),
                Statement::Construct(Construct { head, body, otherwise }) => {
                    let head = head.condition().map_or(*head, |condition| head.with_condition(condition.mirrored()));
                    Statement::construct(head, mirror(body), mirror(otherwise))
                }
                other => other.clone(),
            };
            body.iter().map(mirror_one).collect()
        }
        Self(mirror(&self.0))
    }

    /// The constructs alone, without conditions or counts.
    pub fn structure(&self) -> Program {
        fn strip(body: &[Statement]) -> Vec<Statement> {
            let constructs = body.iter().filter_map(Statement::as_construct);
            constructs
                .filter_map(|construct| {
                    let head = Head::open(construct.head.block())?;
                    Some(Statement::construct(head, strip(&construct.body), strip(&construct.otherwise)))
                })
                .collect()
        }
        Program(strip(&self.0))
    }

    /// The structure as in `Repeat;While{If}`.
    pub fn short_form(&self) -> String {
        fn form(body: &[Statement]) -> String {
            let parts = body.iter().filter_map(Statement::as_construct).map(|construct| {
                match (construct.head.block(), form(&construct.body), form(&construct.otherwise)) {
                    (block, body, otherwise) if !otherwise.is_empty() => {
                        format!("{block}{{{body}}}Else{{{otherwise}}}")
                    }
                    (block, body, _) if !body.is_empty() => format!("{block}{{{body}}}"),
                    (block, ..) => block.to_string(),
                }
            });
            parts.collect::<Vec<_>>().join(";")
        }
        form(&self.0)
    }

    /// The program's text on one line.
    pub fn one_line(&self) -> String {
        self.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(|statement| statement_text(statement, "")).collect();
        f.write_str(&lines.join("\n"))
    }
}

fn statement_text(statement: &Statement, indent: &str) -> String {
    let construct = match statement {
        Statement::Action(action) => return action.name().to_owned(),
        Statement::Draw(pen, amount) => return format!("{}({amount})", pen.name()),
        Statement::AnyActions => return "A".to_owned(),
        Statement::Call(name) => return name.to_string(),
        Statement::Given(given) => return given.name().to_string(),
        Statement::Construct(construct) => construct,
    };
    let condition = construct.head.condition().map_or("B".to_owned(), |condition| condition.to_string());
    let body = body_text(&construct.body, indent);
    match construct.head {
        Head::Repeat(Some(count)) => format!("Repeat({count}) {body}"),
        Head::Repeat(None) => format!("Repeat(X) {body}"),
        Head::RepeatBy(variable) => format!("Repeat({variable}) {body}"),
        Head::For(variable, Some(counter)) => format!("For({variable}, {counter}) {body}"),
        Head::For(variable, None) => format!("For({variable}, X) {body}"),
        Head::RepeatUntil => format!("RepeatUntil(goal) {body}"),
        Head::Define(_) if construct.head.is_hole() => format!("Define {body}"),
        Head::Define(name) => format!("Define {name} {body}"),
        Head::While(_) => format!("While({condition}) {body}"),
        Head::If(_) => format!("If({condition}) {body}"),
        Head::IfElse(_) => format!("If({condition}) {body} Else {}", body_text(&construct.otherwise, indent)),
    }
}

/// A body of plain actions stays on its construct's line.
fn body_text(body: &[Statement], indent: &str) -> String {
    let inner = format!("{indent}  ");
    let flat = body.iter().all(|statement| statement.as_construct().is_none());
    let (before_each, before_end) =
        if flat { (" ".to_owned(), " ".to_owned()) } else { (format!("\n{inner}"), format!("\n{indent}")) };
    let statements: String =
        body.iter().map(|statement| before_each.clone() + &statement_text(statement, &inner)).collect();
    format!("{{{statements}{before_end}}}")
}
