//! A sketch as a flat list of slots, which the sampler fills from left to right.
//!
//! Every body is written as runs of actions ("gaps") around its constructs, and each gap ends with [`Token::Close`].

use std::iter::zip;

use itertools::Itertools;

use crate::blocks::program::COUNTS;
use crate::blocks::{Action, Block, Condition, Head, InputError, Name, Program, Sensor, Statement};

/// One choice in the writing of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Action(Action),
    Call(Name),
    Close,
    Condition(Condition),
    Count(u32),
}

/// The models see what a word does, not its name, so one pair serves several worlds and a new word changes no width.
impl Token {
    /// A move, a left turn, a right turn, taking a thing, and putting one.
    pub const ACTION_ROLES: usize = 5;
    /// No maze takes anything, so there this role is free for a call.
    const TAKING: usize = 3;
    /// A path ahead, to the left or to the right, and anything else.
    pub const SENSOR_ROLES: usize = 4;
    const FIRST_CONDITION: usize = Self::ACTION_ROLES + 1;
    const FIRST_COUNT: usize = Self::FIRST_CONDITION + 2 * Self::SENSOR_ROLES;
    pub const ROLES: usize = Self::FIRST_COUNT + (*COUNTS.end() - *COUNTS.start() + 1) as usize;

    pub fn role(self) -> usize {
        match self {
            Self::Action(action) => Self::action_role(action),
            Self::Call(_) => Self::TAKING,
            Self::Close => Self::ACTION_ROLES,
            Self::Condition(condition) => Self::FIRST_CONDITION + Self::condition_role(condition),
            Self::Count(count) => Self::FIRST_COUNT + (count - COUNTS.start()) as usize,
        }
    }

    pub fn action_role(action: Action) -> usize {
        match action {
            Action::Move | Action::MoveBackward | Action::MoveTowards(_) => 0,
            Action::TurnLeft | Action::TurnAround => 1,
            Action::TurnRight => 2,
            Action::Work(work) => Self::TAKING + usize::from(work.change > 0 && work.is_bounded),
        }
    }

    pub fn sensor_role(sensor: Sensor) -> usize {
        Sensor::PATHS.iter().position(|&path| path == sensor).unwrap_or(Sensor::PATHS.len())
    }

    pub fn condition_role(condition: Condition) -> usize {
        // A marker in the bag calls for putting, as a cell with none does.
        2 * Self::sensor_role(condition.sensor) + usize::from(condition.negated != (condition.sensor == Sensor::Bag))
    }

    /// The token of a statement that holds no other.
    pub fn of_leaf(statement: &Statement) -> Option<Self> {
        match statement {
            Statement::Action(action) => Some(Self::Action(*action)),
            Statement::Call(name) => Some(Self::Call(*name)),
            _ => None,
        }
    }

    fn leaf(self) -> Option<Statement> {
        match self {
            Self::Action(action) => Some(Statement::Action(action)),
            Self::Call(name) => Some(Statement::Call(name)),
            _ => None,
        }
    }
}

/// A function is worth having when it is called from this many places.
pub const FEWEST_CALLS: usize = 2;
/// What a sketch's function is called if it gives no name, until the student's language is known.
pub const DEFAULT_NAME: &str = "unnamed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Fixed(Token),
    /// `required` where the body would otherwise be empty.
    Actions {
        required: bool,
    },
    Condition,
    Count,
}

/// Where a slot is in the structure.
#[derive(Clone, Copy, Debug, Default)]
pub struct SlotContext {
    /// The number of gaps before it.
    pub gap: usize,
    pub inside: Option<Block>,
    pub in_else: bool,
    pub nesting: usize,
    pub after: Option<Block>,
    pub before: Option<Block>,
    pub in_function: bool,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    /// With every `A` written out.
    pub program: Program,
    pub(super) slots: Vec<(Slot, SlotContext)>,
    /// Each construct's kind and place, in pre-order.
    pub(super) outline: Vec<(Block, SlotContext)>,
    pub fewest_blocks: usize,
    /// Whether it names an action, a condition or a count.
    pub fixes_details: bool,
}

impl Sketch {
    pub fn new(mut program: Program) -> Result<Self, InputError> {
        let fixes_details = program.statements().any(|statement| match statement {
            Statement::Construct(construct) => token_of(construct.head).is_some(),
            other => Token::of_leaf(other).is_some(),
        });
        if program.statements().all(|statement| statement.as_construct().is_some()) {
            program.0 = with_open_gaps(&program.0);
        }
        if program.uses(Block::Define) > 1 {
            return Err(InputError::new("a sketch may ask for one function; take the others out"));
        }
        if program.recurses() {
            return Err(InputError::new("its function calls itself, which is never within limits"));
        }
        if let Some(index) = program.0.iter().position(|statement| statement.block() == Some(Block::Define)) {
            // The definition goes first, and the holes that stood around it become one.
            program.0[..=index].rotate_right(1);
            program.0.dedup_by(|next, last| *next == Statement::AnyActions && next == last);
        }
        if let Some(fault) = program.malformation() {
            let mend = if program.bodies().any(Vec::is_empty) { ", so put an A there" } else { "" };
            return Err(InputError::new(format!("{fault}; a solution must be well-formed{mend}")));
        }
        let fewest_blocks = program.blocks();
        let mut sketch =
            Self { program: Program::default(), slots: vec![], outline: vec![], fewest_blocks, fixes_details };
        sketch.lay_out(&program.0, SlotContext::default());
        sketch.program = program;
        Ok(sketch)
    }

    fn lay_out(&mut self, body: &[Statement], mut place: SlotContext) {
        let required = body.iter().all(|statement| *statement == Statement::AnyActions);
        self.fewest_blocks += usize::from(required);
        let mut constructs = body.iter().filter_map(Statement::as_construct);
        for gap in body.split(|statement| statement.as_construct().is_some()) {
            let construct = constructs.next();
            place.gap = self.slots.iter().filter(|(slot, _)| *slot == Slot::Fixed(Token::Close)).count();
            place.before = construct.map(|construct| construct.head.block());
            for statement in gap {
                let slot = Token::of_leaf(statement).map_or(Slot::Actions { required }, Slot::Fixed);
                if *statement != Statement::AnyActions || self.slots.last().is_none_or(|(last, _)| *last != slot) {
                    self.slots.push((slot, place));
                }
            }
            self.slots.push((Slot::Fixed(Token::Close), place));
            let Some(construct) = construct else { break };
            let block = construct.head.block();
            self.outline.push((block, place));
            let open = if block == Block::Repeat { Slot::Count } else { Slot::Condition };
            if takes_token(construct.head) {
                self.slots.push((token_of(construct.head).map_or(open, Slot::Fixed), place));
            }
            for (branch, inner) in construct.bodies().enumerate() {
                let nesting = place.nesting + 1;
                let (inside, in_function) = (Some(block), place.in_function || block == Block::Define);
                self.lay_out(
                    inner,
                    SlotContext { inside, in_else: branch == 1, nesting, in_function, ..SlotContext::default() },
                );
            }
            place.after = Some(block);
        }
    }

    pub fn has_action_holes(&self) -> bool {
        self.slots.iter().any(|(slot, _)| matches!(slot, Slot::Actions { .. }))
    }

    pub fn is_fixed(&self) -> bool {
        self.slots.iter().all(|(slot, _)| matches!(slot, Slot::Fixed(_)))
    }

    pub fn has_tests(&self) -> bool {
        self.outline.iter().any(|(block, _)| block.takes_condition())
    }

    pub fn has_function(&self) -> bool {
        self.function().is_some()
    }

    /// The name under which its function is called.
    pub fn function(&self) -> Option<Name> {
        self.program.definitions().next().map(|(name, _)| named(name))
    }

    /// Whether the program is one way of filling the holes. A hole of its own fits anything.
    pub fn admits(&self, program: &Program) -> bool {
        Self::fits(&self.program.0, &program.0)
    }

    /// The same for a sketch that is taken as it is written.
    pub fn fits(pattern: &[Statement], body: &[Statement]) -> bool {
        let is_construct = |statement: &Statement| statement.as_construct().is_some();
        let mut gaps = pattern.split(is_construct).zip_longest(body.split(is_construct));
        let mut constructs =
            zip(pattern.iter().filter_map(Statement::as_construct), body.iter().filter_map(Statement::as_construct));
        gaps.all(|gaps| gaps.both().is_some_and(|(wanted, own)| gap_fits(wanted, own)))
            && constructs.all(|(wanted, own)| {
                wanted.head.block() == own.head.block()
                    && (wanted.head.is_hole() || own.head.is_hole() || wanted.head == own.head)
                    && Self::fits(&wanted.body, &own.body)
                    && Self::fits(&wanted.otherwise, &own.otherwise)
            })
    }

    /// Outside loops a test runs once a grid, so each way through nested conditionals takes a grid of its own.
    pub fn fewest_grids(&self) -> usize {
        fn grids(body: &[Statement]) -> usize {
            let conditionals =
                body.iter().filter_map(Statement::as_construct).filter(|c| c.head.block().is_conditional());
            conditionals.map(|construct| grids(&construct.body) + grids(&construct.otherwise)).max().unwrap_or(1)
        }
        grids(&self.program.0)
    }
}

/// The program that a complete list of tokens spells, with the structure of `template`.
pub fn spell(template: &Program, tokens: &[Token]) -> Program {
    Program(spell_body(&template.0, &mut tokens.iter().copied()))
}

/// What stands between two `A`s may as well come as early as it can.
fn gap_fits(pattern: &[Statement], gap: &[Statement]) -> bool {
    let parts: Vec<&[Statement]> = pattern.split(|statement| *statement == Statement::AnyActions).collect();
    let [first, middle @ .., last] = &parts[..] else { return pattern == gap };
    let inner = gap.strip_prefix(*first).and_then(|rest| rest.strip_suffix(*last));
    let after = |rest: &'_ [Statement], part: &[Statement]| {
        (0..=rest.len()).find(|&at| rest[at..].starts_with(part)).map(|at| at + part.len())
    };
    inner.and_then(|inner| middle.iter().try_fold(inner, |rest, part| Some(&rest[after(rest, part)?..]))).is_some()
}

fn named(name: Name) -> Name {
    if name == Name::default() { Name::new(DEFAULT_NAME).expect("it is a plain word") } else { name }
}

fn takes_token(head: Head) -> bool {
    !matches!(head, Head::RepeatUntil | Head::Define(_))
}

pub fn token_of(head: Head) -> Option<Token> {
    if let Head::Repeat(count) = head { count.map(Token::Count) } else { head.condition().map(Token::Condition) }
}

fn spell_body(template: &[Statement], tokens: &mut impl Iterator<Item = Token>) -> Vec<Statement> {
    let mut body = Vec::new();
    let mut constructs = template.iter().filter_map(Statement::as_construct);
    loop {
        body.extend(tokens.map_while(Token::leaf));
        let Some(construct) = constructs.next() else { return body };
        let head = match (construct.head, takes_token(construct.head).then(|| tokens.next()).flatten()) {
            (_, Some(Token::Count(count))) => Head::Repeat(Some(count)),
            (head, Some(Token::Condition(condition))) => head.with_condition(condition),
            (Head::Define(name), _) => Head::Define(named(name)),
            (head, _) => head,
        };
        let mut bodies = construct.bodies().map(|inner| spell_body(inner, tokens));
        body.push(Statement::construct(head, bodies.next().unwrap_or_default(), bodies.next().unwrap_or_default()));
    }
}

/// Puts an `A` wherever one is legal.
fn with_open_gaps(body: &[Statement]) -> Vec<Statement> {
    let mut opened = vec![Statement::AnyActions];
    for construct in body.iter().filter_map(Statement::as_construct) {
        let mut construct = construct.clone();
        construct.bodies_mut().for_each(|inner| *inner = with_open_gaps(inner));
        let is_last = construct.head == Head::RepeatUntil;
        opened.push(Statement::Construct(construct));
        opened.extend((!is_last).then_some(Statement::AnyActions));
    }
    opened
}
