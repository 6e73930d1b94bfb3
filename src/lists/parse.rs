//! Reads programs and sketches.

use super::op::Op;
use super::program::Expr;
use super::task::{MAX_INPUTS, check_name};

pub const MAX_NODES: usize = 200;
/// Also keeps the variables in scope below the 64 bits of a mask.
pub const MAX_NESTING: usize = 30;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ParseError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// Reads a program over the given inputs.
pub fn parse_program(text: &str, inputs: &[String]) -> Result<Expr, ParseError> {
    Parser::read(text, inputs.to_vec(), false).map(|(program, _)| program)
}

/// Reads a sketch. Its free names become the inputs, in the order of their first use.
pub fn parse_sketch(text: &str) -> Result<(Expr, Vec<String>), ParseError> {
    Parser::read(text, Vec::new(), true)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    inputs: Vec<String>,
    adds_inputs: bool,
    vars: Vec<&'a str>,
    nodes: usize,
}

impl<'a> Parser<'a> {
    fn read(text: &'a str, inputs: Vec<String>, adds_inputs: bool) -> Result<(Expr, Vec<String>), ParseError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut parser = Parser { text, rest: text.trim_start(), inputs, adds_inputs, vars: Vec::new(), nodes: 0 };
        let program = parser.expr(0)?;
        if !parser.rest.is_empty() {
            return Err(parser.expected("the end of the program"));
        }
        Ok((program, parser.inputs))
    }

    fn error(&self, at: &str, message: String) -> ParseError {
        let before = &self.text[..self.text.len() - at.len()];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        ParseError { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1, message }
    }

    fn expected(&self, what: &str) -> ParseError {
        let found = self.rest.chars().next().map_or("the end of the text".into(), |next| format!("{next:?}"));
        self.error(self.rest, format!("expected {what}, but found {found}"))
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, symbol: char, what: &str) -> Result<(), ParseError> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        word
    }

    fn expr(&mut self, nesting: usize) -> Result<Expr, ParseError> {
        let at = self.rest;
        self.nodes += 1;
        if self.nodes > MAX_NODES || nesting > MAX_NESTING {
            let message = format!("a program may have {MAX_NODES} parts, nested {MAX_NESTING} deep; shorten this one");
            return Err(self.error(at, message));
        }
        if self.eat('?') {
            return Ok(Expr::Hole);
        }
        if self.eat('(') {
            return self.bracketed(nesting + 1);
        }
        if self.eat('[') {
            return self.list(nesting + 1);
        }
        let negative = self.eat('-');
        let word = self.word();
        if negative || word.starts_with(|c: char| c.is_ascii_digit()) {
            let value = word.parse::<i64>().ok().map(|value| if negative { -value } else { value });
            return value.map(Expr::Int).ok_or_else(|| self.error(at, "expected a whole number within 64 bits".into()));
        }
        if word.is_empty() {
            return Err(self.expected("an operation, an input or a constant"));
        }
        if word.eq_ignore_ascii_case("lambda") {
            let message = "a lambda can only be the first argument of an operation that takes one, such as Map";
            return Err(self.error(at, message.into()));
        }
        if self.eat('(') { self.call(word, at, nesting + 1) } else { self.name(word, at) }
    }

    fn list(&mut self, nesting: usize) -> Result<Expr, ParseError> {
        let mut items = Vec::new();
        while !self.eat(']') {
            // Each further item brings a `Concat` and a `Singleton`.
            if !items.is_empty() {
                self.expect(',', "a comma or a closing square bracket")?;
                self.nodes += 2;
            }
            items.push(self.expr(nesting)?);
        }
        Ok(Expr::list(items.into_iter()))
    }

    fn name(&mut self, word: &str, at: &str) -> Result<Expr, ParseError> {
        if let Some(index) = self.vars.iter().rev().position(|&var| var == word) {
            return Ok(Expr::Var(index as u8));
        }
        if let Some(index) = self.inputs.iter().position(|input| input == word) {
            return Ok(Expr::Input(index as u8));
        }
        check_name(word).map_err(|message| self.error(at, message))?;
        if Op::PAPER.iter().any(|op| op.name() == word) {
            return Err(self.error(at, format!("{word} is an operation; give it its arguments in brackets")));
        }
        let known = self.inputs.join(", ");
        if !self.adds_inputs {
            return Err(self.error(at, format!("`{word}` is an unknown name; the inputs are {known}")));
        }
        if self.inputs.len() == MAX_INPUTS {
            return Err(self.error(at, format!("`{word}` would be a fourth input after {known}; use at most three")));
        }
        self.inputs.push(word.into());
        Ok(Expr::Input(self.inputs.len() as u8 - 1))
    }

    fn call(&mut self, word: &str, at: &str, nesting: usize) -> Result<Expr, ParseError> {
        let op = Op::named(word).ok_or_else(|| {
            self.error(at, format!("`{word:.40}` is an unknown operation; use {}", Op::ALL.map(Op::name).join(", ")))
        })?;
        let arity = op.params().len();
        let takes = format!("{} takes {arity} argument{}", op.name(), if arity == 1 { "" } else { "s" });
        let mut args = Vec::new();
        for position in 0..arity {
            if position > 0 {
                self.expect(',', &format!("a comma ({takes})"))?;
            }
            args.push(match op.binds_at(position) {
                count if count > 0 && !self.rest.starts_with('?') => self.function(op, count.into(), nesting)?,
                _ => self.expr(nesting)?,
            });
        }
        self.expect(')', &format!("a closing bracket ({takes})"))?;
        Ok(Expr::Call(op, args))
    }

    fn function(&mut self, op: Op, count: usize, nesting: usize) -> Result<Expr, ParseError> {
        let at = self.rest;
        let bracketed = self.eat('(');
        match self.lambda(nesting)? {
            Some((params, body)) if params == count => {
                if bracketed {
                    self.expect(')', "a closing bracket")?;
                }
                Ok(body)
            }
            _ => {
                let params = ["u1", "u1, u2"][count - 1];
                Err(self.error(at, format!("{} takes a lambda first; write `lambda {params}: …`", op.name())))
            }
        }
    }

    /// The number of parameters and the body, if a lambda comes next.
    fn lambda(&mut self, nesting: usize) -> Result<Option<(usize, Expr)>, ParseError> {
        let (start, outer) = (self.rest, self.vars.len());
        if !self.word().eq_ignore_ascii_case("lambda") {
            self.rest = start;
            return Ok(None);
        }
        loop {
            let at = self.rest;
            let param = self.word();
            check_name(param).map_err(|message| self.error(at, message))?;
            if self.vars[outer..].contains(&param) {
                return Err(self.error(at, format!("the lambda names `{param}` twice; rename one")));
            }
            self.vars.push(param);
            if self.vars.len() - outer == 2 || !self.eat(',') {
                break;
            }
        }
        self.expect(':', "a colon after one or two variables")?;
        let body = self.expr(nesting)?;
        Ok(Some((self.vars.drain(outer..).count(), body)))
    }

    /// Plain brackets, or `(lambda v1: …)(u1)`, which is how LambdaBeam prints a renamed variable.
    fn bracketed(&mut self, nesting: usize) -> Result<Expr, ParseError> {
        let Some((params, body)) = self.lambda(nesting)? else {
            let inner = self.expr(nesting)?;
            return self.expect(')', "a closing bracket").map(|()| inner);
        };
        self.expect(')', "a closing bracket")?;
        let mut args = Vec::new();
        for opener in ['(', ','].into_iter().take(params) {
            self.expect(opener, "an argument for each variable of the lambda")?;
            let (at, arg) = (self.rest, self.expr(nesting)?);
            if arg.op().is_some() {
                return Err(self.error(at, "a lambda can be applied only to names and constants".into()));
            }
            args.insert(0, arg);
        }
        self.expect(')', "a closing bracket")?;
        Ok(body.map_leaves(&mut |leaf, bound| match *leaf {
            Expr::Var(index) if index >= bound => match args.get(usize::from(index - bound)) {
                Some(arg) => arg.shifted(bound),
                None => Expr::Var(index - params as u8),
            },
            _ => leaf.clone(),
        }))
    }
}
