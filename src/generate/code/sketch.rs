//! A sketch as a flat list of slots, which the sampler fills from left to right.
//!
//! Every body is written as runs of actions ("gaps") around its constructs, and each gap ends with [`Token::Close`].

use crate::blocks::{Action, Block, Condition, Head, InputError, Program, Statement, program::COUNTS};

/// One choice in the writing of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Action(Action),
    Close,
    Condition(Condition),
    Count(u32),
}

impl Token {
    const FIRST_CONDITION: usize = Action::ALL.len() + 1;
    const FIRST_COUNT: usize = Self::FIRST_CONDITION + Condition::ALL.len();
    pub const KINDS: usize = Self::FIRST_COUNT + (*COUNTS.end() - *COUNTS.start() + 1) as usize;

    pub fn index(self) -> usize {
        match self {
            Self::Action(action) => action.old_index() as usize,
            Self::Close => Action::ALL.len(),
            Self::Condition(condition) => Self::FIRST_CONDITION + condition.index(),
            Self::Count(count) => Self::FIRST_COUNT + (count - COUNTS.start()) as usize,
        }
    }
}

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
pub struct Place {
    /// The number of gaps before it.
    pub gap: usize,
    pub inside: Option<Block>,
    pub in_else: bool,
    pub nesting: usize,
    pub after: Option<Block>,
    pub before: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    program: Program,
    pub(super) slots: Vec<(Slot, Place)>,
    /// Each construct's kind and place, in pre-order.
    pub(super) outline: Vec<(Block, Place)>,
    fewest_blocks: usize,
    fixes_details: bool,
}

impl Sketch {
    pub fn new(mut program: Program) -> Result<Self, InputError> {
        let fixes_details = program.statements().any(|statement| match statement {
            Statement::Construct(construct) => !construct.head.is_hole() && construct.head != Head::RepeatUntil,
            other => other.as_action().is_some(),
        });
        if program.statements().all(|statement| statement.as_construct().is_some()) {
            program.0 = with_open_gaps(&program.0);
        }
        if let Some(fault) = program.malformation() {
            return Err(InputError::new(format!("{fault}; a solution must be well-formed")));
        }
        let fewest_blocks = program.blocks();
        let mut sketch =
            Self { program: Program::default(), slots: vec![], outline: vec![], fewest_blocks, fixes_details };
        sketch.lay_out(&program.0, Place::default());
        sketch.program = program;
        Ok(sketch)
    }

    fn lay_out(&mut self, body: &[Statement], mut place: Place) {
        let required = body.iter().all(|statement| *statement == Statement::AnyActions);
        self.fewest_blocks += usize::from(required);
        let mut constructs = body.iter().filter_map(Statement::as_construct);
        for gap in body.split(|statement| statement.as_construct().is_some()) {
            let construct = constructs.next();
            place.gap = self.slots.iter().filter(|(slot, _)| *slot == Slot::Fixed(Token::Close)).count();
            place.before = construct.map(|construct| construct.head.block());
            for statement in gap {
                let slot = statement
                    .as_action()
                    .map_or(Slot::Actions { required }, |action| Slot::Fixed(Token::Action(action)));
                if statement.as_action().is_some() || self.slots.last().is_none_or(|(last, _)| *last != slot) {
                    self.slots.push((slot, place));
                }
            }
            self.slots.push((Slot::Fixed(Token::Close), place));
            let Some(construct) = construct else { break };
            let block = construct.head.block();
            self.outline.push((block, place));
            let open = if block == Block::Repeat { Slot::Count } else { Slot::Condition };
            if block != Block::RepeatUntil {
                self.slots.push((token_of(construct.head).map_or(open, Slot::Fixed), place));
            }
            for (branch, inner) in construct.bodies().enumerate() {
                let nesting = place.nesting + 1;
                self.lay_out(inner, Place { inside: Some(block), in_else: branch == 1, nesting, ..Place::default() });
            }
            place.after = Some(block);
        }
    }

    /// The sketch with every `A` written out.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The shortest way to write it.
    pub fn text(&self) -> String {
        let is_open = !self.fixes_details && self.program.0 == with_open_gaps(&self.program.0);
        if is_open { self.program.short_form() } else { self.program.one_line() }
    }

    pub fn fewest_blocks(&self) -> usize {
        self.fewest_blocks
    }

    pub fn has_action_holes(&self) -> bool {
        self.slots.iter().any(|(slot, _)| matches!(slot, Slot::Actions { .. }))
    }

    pub fn is_fixed(&self) -> bool {
        self.slots.iter().all(|(slot, _)| matches!(slot, Slot::Fixed(_)))
    }

    pub fn has_tests(&self) -> bool {
        self.outline.iter().any(|(block, _)| !matches!(block, Block::Repeat | Block::RepeatUntil))
    }

    pub fn has_conditional(&self) -> bool {
        self.outline.iter().any(|(block, _)| block.is_conditional())
    }

    /// Whether the sketch names an action, a condition or a count.
    pub fn fixes_details(&self) -> bool {
        self.fixes_details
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

/// The tokens that spell a well-formed program.
pub fn tokens_of(program: &Program) -> Vec<Token> {
    fn write(body: &[Statement], tokens: &mut Vec<Token>) {
        for statement in body {
            tokens.extend(statement.as_action().map(Token::Action));
            if let Some(construct) = statement.as_construct() {
                tokens.push(Token::Close);
                tokens.extend(token_of(construct.head));
                construct.bodies().for_each(|inner| write(inner, tokens));
            }
        }
        tokens.push(Token::Close);
    }
    let mut tokens = Vec::new();
    write(&program.0, &mut tokens);
    tokens
}

fn token_of(head: Head) -> Option<Token> {
    if let Head::Repeat(count) = head { count.map(Token::Count) } else { head.condition().map(Token::Condition) }
}

fn spell_body(template: &[Statement], tokens: &mut impl Iterator<Item = Token>) -> Vec<Statement> {
    let mut body = Vec::new();
    let mut constructs = template.iter().filter_map(Statement::as_construct);
    loop {
        while let Some(Token::Action(action)) = tokens.next() {
            body.push(Statement::Action(action));
        }
        let Some(construct) = constructs.next() else { return body };
        let head = match (construct.head != Head::RepeatUntil).then(|| tokens.next()).flatten() {
            Some(Token::Count(count)) => Head::Repeat(Some(count)),
            Some(Token::Condition(condition)) => construct.head.with_condition(condition),
            _ => construct.head,
        };
        let mut bodies = construct.bodies().map(|inner| spell_body(inner, tokens));
        body.push(Statement::construct(head, bodies.next().unwrap_or_default(), bodies.next().unwrap_or_default()));
    }
}

/// Puts an `A` wherever one is legal.
pub fn with_open_gaps(body: &[Statement]) -> Vec<Statement> {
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
