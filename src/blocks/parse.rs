//! Reads programs and sketches from text.

use itertools::Itertools;

use super::error::{InputError, quoted};
use super::given::Given;
use super::name::{Name, is_word_character};
use super::number::{Amount, Counter, Number, Variable};
use super::program::{Head, MAX_BLOCKS, MAX_NESTING, Program, Statement};
use super::vocabulary::Block;
use super::worlds::Domain;

impl Program {
    /// Reads a program, holes and empty bodies included. Errors give the line and column.
    pub fn parse(text: &str, domain: Domain) -> Result<Self, InputError> {
        Self::parse_with(text, domain, &[])
    }

    /// The same for a program that may call these functions.
    pub fn parse_with(text: &str, domain: Domain, given: &[Given]) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{feff}');
        // A call may come before its definition.
        let words = text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty());
        let defined = words.tuple_windows().filter(|(first, _)| first.eq_ignore_ascii_case("define"));
        // In the sketch `Define { move }`, the word after the brace is no name.
        let is_adjacent = |&(first, name): &(&str, &str)| {
            let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
            text[offset(first) + first.len()..offset(name)].trim().is_empty()
        };
        let functions = defined.filter(is_adjacent).filter_map(|(_, name)| Name::new(name).ok()).take(MAX_BLOCKS);
        let functions = functions.chain(given.iter().map(Given::name)).unique().collect();
        let program = Parser { text, rest: text.trim_start(), domain, statements: 0, counters: Vec::new(), functions }
            .program()?;
        let program = program.with_given(given);
        program.check_functions()?;
        program.check_variables().map(|()| program)
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The unread text, which never starts with white space.
    rest: &'a str,
    domain: Domain,
    statements: usize,
    functions: Vec<Name>,
    /// Those of each `For` so far.
    counters: Vec<Variable>,
}

impl<'a> Parser<'a> {
    fn program(mut self) -> Result<Program, InputError> {
        let braced = self.eat("{");
        let defined = self.eat("def");
        let body = if self.eat("run") {
            self.empty_brackets()?;
            self.optional_body(0)?
        } else if defined {
            return Err(self.unexpected("`Run`"));
        } else {
            self.statements(0)?
        };
        if braced {
            self.expect("}")?;
        }
        if !self.rest.is_empty() {
            return Err(self.unexpected("the end of the program"));
        }
        Ok(Program(body))
    }

    fn statements(&mut self, nesting: usize) -> Result<Vec<Statement>, InputError> {
        let mut body = Vec::new();
        loop {
            while self.eat(";") {}
            if matches!(self.peek(), "" | "}") {
                return Ok(body);
            }
            body.push(self.statement(nesting)?);
        }
    }

    fn statement(&mut self, nesting: usize) -> Result<Statement, InputError> {
        self.statements += 1;
        if self.statements > MAX_BLOCKS {
            return Err(self.error(format!("a program may have at most {MAX_BLOCKS} blocks")));
        }
        if self.eat("A") {
            return Ok(Statement::AnyActions);
        }
        let name = self.peek();
        if name.eq_ignore_ascii_case("else") {
            return Err(self.error("`Else` must follow the body of an `If`"));
        }
        if !name.starts_with(is_word_character) {
            return Err(self.unexpected("a block"));
        }
        let spelt = |same: fn(&str, &str) -> bool| self.functions.iter().copied().find(|own| same(own.as_str(), name));
        if let Some(function) = spelt(str::eq).or_else(|| spelt(str::eq_ignore_ascii_case)) {
            self.advance();
            return self.empty_brackets().map(|()| Statement::Call(function));
        }
        if name.eq_ignore_ascii_case("set") {
            let mend = "write the number itself, or count with a For";
            return Err(self.error(format!("`Set` sets a variable, and programs have none; {mend}")));
        }
        let block = self.domain.block(name).map_err(|error| match &self.functions[..] {
            [] => self.error(error.detail),
            own => self.error(format!("{}, or call {}", error.detail, itertools::join(own, ", "))),
        })?;
        if block == Block::Define && nesting > 0 {
            return Err(self.error("a function must be defined at the top level, outside every other block"));
        }
        if nesting >= MAX_NESTING && Head::open(block).is_some() {
            return Err(self.error(format!("constructs may be nested at most {MAX_NESTING} deep")));
        }
        self.advance();
        match (block, Head::open(block)) {
            (Block::Action(action), _) => self.empty_brackets().map(|()| Statement::Action(action)),
            (Block::Draw(pen), _) => self.bracketed_amount().map(|amount| Statement::Draw(pen, amount)),
            (_, Some(head)) => self.construct(head, nesting + 1),
            (_, None) => Err(self.unexpected("a block")),
        }
    }

    fn empty_brackets(&mut self) -> Result<(), InputError> {
        if !self.eat("(") {
            return Ok(());
        }
        if self.peek().starts_with(is_word_character) {
            return Err(self.error(format!("{} is a parameter, and this block takes none", quoted(self.peek()))));
        }
        self.expect(")")
    }

    fn bracketed_amount(&mut self) -> Result<Amount, InputError> {
        if !self.eat("(") {
            return Ok(Amount::Hole);
        }
        let amount = match self.peek() {
            ")" => Amount::Hole,
            _ if self.is_at_variable() => Amount::Variable(self.variable()?),
            _ if self.eat("?") || self.eat("X") => Amount::Hole,
            _ => Amount::Number(self.number()?),
        };
        self.expect(")").map(|()| amount)
    }

    /// `X` is a hole, unless a `For` counts with it. `inf` and `NaN` are numbers, to be refused as such.
    fn is_at_variable(&self) -> bool {
        let is_counter = Variable::new(self.peek()).is_ok_and(|name| self.counters.contains(&name));
        let is_word = self.peek().starts_with(char::is_alphabetic) && self.peek().parse::<f64>().is_err();
        is_counter || (is_word && !self.peek().eq_ignore_ascii_case("X"))
    }

    fn variable(&mut self) -> Result<Variable, InputError> {
        let variable = Variable::new(self.peek()).map_err(|error| self.error(error.detail))?;
        self.advance();
        Ok(variable)
    }

    fn number(&mut self) -> Result<Number, InputError> {
        let is_part = |character| is_word_character(character) || matches!(character, '.' | '+');
        let (text, rest) = self.rest.split_at(self.rest.find(|own| !is_part(own)).unwrap_or(self.rest.len()));
        if text.is_empty() {
            return Err(self.unexpected("a number"));
        }
        let number = Number::parse(text).map_err(|error| self.error(error.detail))?;
        self.rest = rest.trim_start();
        Ok(number)
    }

    /// What follows `For(`.
    fn counter(&mut self) -> Result<Head, InputError> {
        let variable = self.variable()?;
        self.counters.push(variable);
        if !self.eat(",") || self.eat("?") || self.eat("X") {
            return Ok(Head::For(variable, None));
        }
        let from = self.number()?;
        let to = self.expect(",").and_then(|()| self.number())?;
        let step = self.expect(",").and_then(|()| self.number())?;
        let counter = Counter::new([from, to, step]).map_err(|error| self.error(error.detail))?;
        Ok(Head::For(variable, Some(counter)))
    }

    fn construct(&mut self, mut head: Head, nesting: usize) -> Result<Statement, InputError> {
        if let Head::Define(name) = &mut head {
            if self.peek().starts_with(is_word_character) {
                *name = Name::new(self.peek()).map_err(|error| self.error(error.detail))?;
                self.advance();
            }
            self.empty_brackets()?;
        } else if self.eat("(") {
            head = self.argument(head)?;
            self.expect(")")?;
        }
        let body = self.optional_body(nesting)?;
        let mut otherwise = Vec::new();
        if head.block().is_conditional() && self.eat("else") {
            head = Head::IfElse(head.condition());
            otherwise = match self.peek() {
                word if word.eq_ignore_ascii_case("if") => vec![self.statement(nesting)?],
                "{" | "}" | ";" | "" => self.optional_body(nesting)?,
                _ => return Err(self.unexpected("`{`")),
            };
        }
        Ok(Statement::construct(head, body, otherwise))
    }

    fn argument(&mut self, head: Head) -> Result<Head, InputError> {
        if self.peek() == ")" || self.eat("?") {
            return Ok(head);
        }
        match head {
            Head::RepeatUntil => self.expect("goal").map(|()| head),
            Head::For(..) => self.counter(),
            Head::Repeat(_) if self.is_at_variable() => self.variable().map(Head::RepeatBy),
            Head::Repeat(_) if self.eat("X") => Ok(head),
            Head::Repeat(_) => {
                let count = self.peek().parse().map_err(|_| self.unexpected("a count, such as 4, or `X`"))?;
                self.advance();
                Ok(Head::Repeat(Some(count)))
            }
            _ if self.eat("B") => Ok(head),
            _ => {
                let negation = if self.eat("no") { "no-" } else { "" };
                let name = format!("{negation}{}", self.peek());
                let condition = self.domain.condition(&name).map_err(|error| self.error(error.detail))?;
                self.advance();
                Ok(head.with_condition(condition))
            }
        }
    }

    fn optional_body(&mut self, nesting: usize) -> Result<Vec<Statement>, InputError> {
        if !self.eat("{") {
            return Ok(Vec::new());
        }
        let body = self.statements(nesting)?;
        self.expect("}")?;
        Ok(body)
    }

    /// The next word or single character, or nothing at the end.
    fn peek(&self) -> &'a str {
        let word = self.rest.find(|character| !is_word_character(character)).unwrap_or(self.rest.len());
        &self.rest[..word.max(self.rest.chars().next().map_or(0, char::len_utf8))]
    }

    fn advance(&mut self) {
        self.rest = self.rest[self.peek().len()..].trim_start();
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(token);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, token: &str) -> Result<(), InputError> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&quoted(token))) }
    }

    fn unexpected(&self, expected: &str) -> InputError {
        let found = if self.rest.is_empty() { "the end of the text".to_owned() } else { quoted(self.peek()) };
        self.error(format!("expected {expected}, found {found}"))
    }

    fn error(&self, detail: impl std::fmt::Display) -> InputError {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let line = 1 + read.matches('\n').count();
        let column = 1 + read.chars().rev().take_while(|&character| character != '\n').count();
        InputError {
            position: Some((line, column)),
            ..InputError::new(format!("line {line}, column {column}: {detail}"))
        }
    }
}
