//! Programs for Python's `turtle` module. A move with the pen up is a jump, and colours and widths are passed over.

use itertools::Itertools;

use super::outline::{HOLE, Reader};
use super::python::{check_guard, is_remark};
use super::{Dialect, Frame, Script};
use crate::blocks::error::quoted;
use crate::blocks::given::definitions;
use crate::blocks::{Amount, Block, Counter, Domain, Head, Name, Number, Pen, Program, Statement, Toolbox, Variable};
use crate::formats::error::{Result, invalid};
use crate::formats::reading::{Tally, function_name};
use crate::source::{self, Node, Source, Syntax, children};

/// The function that puts the turtle where the task starts it. It is no part of the program.
pub const SET_UP: &str = "set_up";
const ACTIONS: [(Pen, &[&str]); 4] = [
    (Pen::Forward, &["forward", "fd"]),
    (Pen::Backward, &["backward", "back", "bk"]),
    (Pen::Left, &["left", "lt"]),
    (Pen::Right, &["right", "rt"]),
];
const PEN_UP: [&str; 3] = ["penup", "pu", "up"];
const PEN_DOWN: [&str; 3] = ["pendown", "pd", "down"];
const ENDINGS: [&str; 3] = ["done", "mainloop", "exitonclick"];
const LOOKS: &str = "color pencolor fillcolor pensize width speed shape shapesize hideturtle ht showturtle st \
                     begin_fill end_fill bgcolor title setup tracer update delay colormode";

pub fn read(text: &str, toolbox: &Toolbox) -> Result<Script> {
    let (given, has_for) = (&toolbox.given, toolbox.has(Block::For));
    let source = Source::parse(Syntax::Python, text)?;
    let reader = Reader(&source);
    let dialect = Dialect { syntax: Syntax::Python, has_balls: false, turtle: None };
    let mut frame = Frame {
        dialect,
        imports: Vec::new(),
        entry: None,
        stand_ins: Vec::new(),
        given: Vec::new(),
        launch: Vec::new(),
    };
    let (mut functions, mut top) = (Vec::new(), Vec::new());
    for node in children(source.root()) {
        let name = node.child_by_field_name("name").map(|name| reader.text(name));
        match (node.kind(), command(reader, node).map(|(name, _)| name)) {
            ("function_definition", _) if name != Some(SET_UP) => functions.push(node),
            ("import_statement" | "import_from_statement" | "function_definition", _) | (_, Some(SET_UP)) => {
                frame.imports.push(reader.text(node).to_owned());
            }
            (_, Some(name)) if ENDINGS.contains(&name) => frame.launch.push(reader.text(node).to_owned()),
            ("if_statement", _) if reader.text(reader.part(node, "condition")?).contains("__name__") => {
                check_guard(reader, reader.part(node, "condition")?)?;
                top.extend(children(reader.part(node, "consequence")?));
            }
            _ => top.push(node),
        }
    }
    let spoken = definitions(given);
    let names = given.iter().map(|own| (dialect.function(own.name(), &spoken), own.name())).collect();
    let mut builder = Builder {
        reader,
        frame,
        names,
        counters: Vec::new(),
        has_for,
        is_pen_up: false,
        tally: Tally::default(),
        lines: Vec::new(),
    };
    let name_of = |function: Node| function.child_by_field_name("name").map_or("", |name| reader.text(name));
    // A `main` that is called once, last of all, is the program.
    let is_main = |node: &Node| command(reader, *node).is_some_and(|(name, _)| name == "main");
    let main = functions.iter().position(|&function| name_of(function) == "main");
    if let Some(main) = main.filter(|_| top.last().is_some_and(is_main) && text.matches("main(").count() == 2) {
        reader.check_header(functions[main])?;
        top.pop();
        top.extend(children(reader.part(functions.remove(main), "body")?));
    }
    for &function in &functions {
        reader.check_header(function)?;
        builder.declare(function, name_of(function))?;
    }
    let mut statements = Vec::new();
    for &function in &functions {
        let (lines, definition) = (builder.lines.len(), builder.definition(function, name_of(function))?);
        match given.iter().find(|own| own.is_restated_by(&definition)) {
            Some(restated) => {
                builder.lines.truncate(lines);
                builder.frame.given.push(restated.clone());
            }
            None => statements.push(definition),
        }
    }
    statements.extend(builder.body(&top, 0)?);
    let program = Program(statements).with_given(given);
    program.check_functions()?;
    Ok(Script { program, lines: builder.lines, frame: builder.frame })
}

/// The last name of what a statement calls, as `forward` is of `t.forward(10)`, and the call.
fn command<'a>(reader: Reader<'a>, node: Node<'a>) -> Option<(&'a str, Node<'a>)> {
    let call = node.named_child(0).filter(|_| node.kind() == "expression_statement")?;
    Some((reader.called(call)?.0.rsplit('.').next()?.trim(), call))
}

struct Builder<'a> {
    reader: Reader<'a>,
    frame: Frame,
    /// Each function's name in the text, and in the program.
    names: Vec<(String, Name)>,
    /// The variable of each `for` around, and whether it has been used.
    counters: Vec<(&'a str, bool)>,
    has_for: bool,
    is_pen_up: bool,
    tally: Tally,
    lines: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn function(&self, text: &str) -> Option<Name> {
        self.names.iter().find(|(own, _)| own == text).map(|(_, name)| *name)
    }

    fn declare(&mut self, node: Node, text: &str) -> Result<()> {
        self.tally.count(0, true).map_err(|error| self.reader.blame(node, error))?;
        if self.function(text).is_none() {
            let name = function_name(text, Domain::Turtle, |name| self.names.iter().any(|(_, own)| *own == name));
            self.names.push((text.to_owned(), name));
        }
        Ok(())
    }

    fn definition(&mut self, node: Node<'a>, text: &str) -> Result<Statement> {
        self.lines.push(source::line(node));
        let head = Head::Define(self.function(text).unwrap_or_default());
        Ok(Statement::construct(head, self.inner_body(node, 1)?, Vec::new()))
    }

    /// It must leave the pen as it found it, or its moves would draw in one round and not in the next.
    fn inner_body(&mut self, parent: Node<'a>, nesting: usize) -> Result<Vec<Statement>> {
        let was_pen_up = self.is_pen_up;
        let body = self.body(&children(self.reader.part(parent, "body")?), nesting)?;
        if self.is_pen_up != was_pen_up {
            let mend = "put `penup()` just before the move, and `pendown()` just after it";
            return Err(self.reader.refuse(parent, "a pen that stays up or down past the end of a block", mend));
        }
        Ok(body)
    }

    fn body(&mut self, nodes: &[Node<'a>], nesting: usize) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        for &node in nodes {
            let own_line = self.lines.len();
            if let Some(statement) = self.statement(node, nesting)? {
                self.tally.count(nesting, false).map_err(|error| self.reader.blame(node, error))?;
                self.lines.insert(own_line, source::line(node));
                statements.push(statement);
            }
        }
        Ok(statements)
    }

    fn statement(&mut self, node: Node<'a>, nesting: usize) -> Result<Option<Statement>> {
        let reader = self.reader;
        match (node.kind(), &children(node)[..]) {
            ("pass_statement", _) => Ok(None),
            ("for_statement", _) => self.counted_loop(node, nesting).map(Some),
            ("while_statement" | "if_statement", _) => Err(reader.refuse(node, "a test", "a turtle has only `for`")),
            ("expression_statement", &[only]) if is_remark(only) => Ok(None),
            ("expression_statement", &[only]) if reader.text(only) == HOLE => Ok(Some(Statement::AnyActions)),
            ("expression_statement", &[only]) => match command(reader, node) {
                Some((name, call)) => self.call(name, call),
                None => self.new_object(only).map(|()| None),
            },
            _ => Err(reader.refuse_kind(node)),
        }
    }

    /// As in `t = turtle.Turtle()`.
    fn new_object(&mut self, node: Node<'a>) -> Result<()> {
        let made = node.child_by_field_name("right").and_then(|value| self.reader.called(value));
        match made.and_then(|(name, _)| name.rsplit('.').next()) {
            Some("Turtle" | "Pen" | "Screen") => self.frame.imports.push(self.reader.text(node).to_owned()),
            _ => return Err(self.reader.refuse_kind(node)),
        }
        Ok(())
    }

    fn call(&mut self, name: &str, node: Node<'a>) -> Result<Option<Statement>> {
        let reader = self.reader;
        let (path, arguments) = reader.called(node).ok_or_else(|| reader.refuse_kind(node))?;
        let action = ACTIONS.iter().find(|(_, names)| names.contains(&name)).map(|(pen, _)| *pen);
        match (self.function(path), action, &arguments[..]) {
            (Some(_), _, [_, ..]) => Err(reader.refuse(node, "a parameter", "write one function for each case")),
            (Some(_), ..) if self.is_pen_up => Err(reader.refuse(node, "a call with the pen up", "add `pendown()`")),
            (Some(function), ..) => Ok(Some(Statement::Call(function))),
            (None, Some(pen), &[argument]) => {
                let turtle = path.rsplit_once('.').and_then(|(object, _)| object.trim().try_into().ok());
                if !self.lines.is_empty() && self.frame.dialect.turtle.is_some_and(|first| Some(first) != turtle) {
                    return Err(reader.refuse(node, "a second turtle", "draw with one"));
                }
                self.frame.dialect.turtle = turtle;
                self.action(pen, argument).map(Some)
            }
            (None, Some(_), _) => Err(reader.blame(node, invalid(format!("{} takes one number", quoted(name))))),
            _ if PEN_UP.contains(&name) || PEN_DOWN.contains(&name) => {
                self.is_pen_up = PEN_UP.contains(&name);
                Ok(None)
            }
            _ if LOOKS.split_whitespace().chain(ENDINGS).contains(&name) => Ok(None),
            _ => Err(reader.refuse(node, "this command", "use forward, backward, left, right, penup and pendown")),
        }
    }

    fn action(&mut self, pen: Pen, argument: Node<'a>) -> Result<Statement> {
        Ok(match (pen, self.amount(argument)?) {
            (Pen::Forward, amount) if self.is_pen_up => Statement::Draw(Pen::Jump, amount),
            (Pen::Backward, Amount::Number(length)) if self.is_pen_up => {
                Statement::Draw(Pen::Jump, Amount::Number(-length))
            }
            (Pen::Backward, _) if self.is_pen_up => {
                return Err(self.reader.refuse(argument, "a jump backward by a counter", "turn around first"));
            }
            (pen, amount) => Statement::Draw(pen, amount),
        })
    }

    fn amount(&mut self, node: Node<'a>) -> Result<Amount> {
        let (reader, text) = (self.reader, self.reader.text(node));
        let amount = match self.counters.iter_mut().rfind(|(name, _)| *name == text) {
            _ if text == HOLE => Ok(Amount::Hole),
            Some((_, is_used)) => {
                *is_used = true;
                Variable::new(text).map(Amount::Variable)
            }
            None => Number::new(self.value(node, 0)?).map(Amount::Number),
        };
        amount.map_err(|error| reader.blame(node, invalid(error.detail)))
    }

    /// A number, or a sum of numbers such as `360 / 5`.
    fn value(&self, node: Node<'a>, depth: usize) -> Result<f64> {
        const DEEPEST: usize = 16;
        let operator = node.child_by_field_name("operator").map(|operator| self.reader.text(operator));
        let value = |inner| self.value(inner, depth + 1);
        let refusal = || self.reader.refuse(node, "this sum", "write the number itself");
        match (node.kind(), operator, &children(node)[..]) {
            _ if depth > DEEPEST => Err(refusal()),
            ("integer" | "float", ..) => self.reader.text(node).replace('_', "").parse().map_err(|_| refusal()),
            ("identifier", ..) => Err(self.reader.refuse(node, "a variable", "write the number itself")),
            ("parenthesized_expression", _, &[inner]) | (_, Some("+"), &[inner]) => value(inner),
            (_, Some("-"), &[inner]) => Ok(-value(inner)?),
            (_, Some("+"), &[left, right]) => Ok(value(left)? + value(right)?),
            (_, Some("-"), &[left, right]) => Ok(value(left)? - value(right)?),
            (_, Some("*"), &[left, right]) => Ok(value(left)? * value(right)?),
            (_, Some("/"), &[left, right]) => Ok(value(left)? / value(right)?),
            (_, Some("//"), &[left, right]) => Ok((value(left)? / value(right)?).floor()),
            _ => Err(refusal()),
        }
    }

    /// A `For` if its variable is used, or if it has a step and the task has a `For`. Otherwise it is a `Repeat`.
    fn counted_loop(&mut self, node: Node<'a>, nesting: usize) -> Result<Statement> {
        let reader = self.reader;
        let refusal = || reader.refuse(node, "this kind of `for`", "write `for i in range(N):` with whole numbers");
        Tally::default().count(nesting, true).map_err(|error| reader.blame(node, error))?;
        let (left, range) = (reader.part(node, "left")?, reader.part(node, "right")?);
        let Some(("range", arguments)) = reader.called(range) else { return Err(refusal()) };
        if left.kind() != "identifier" || node.child_by_field_name("alternative").is_some() {
            return Err(refusal());
        }
        let amounts: Vec<Amount> = arguments.into_iter().map(|argument| self.amount(argument)).try_collect()?;
        self.counters.push((reader.text(left), false));
        let body = self.inner_body(node, nesting + 1)?;
        let is_counted =
            self.counters.pop().is_some_and(|(_, is_used)| is_used) || (self.has_for && amounts.len() == 3);
        let whole = |amount: &Amount| match amount {
            Amount::Number(number) if number.value().fract() == 0.0 => Some(number.value() as i64),
            _ => None,
        };
        let (first, end, step) = match (&amounts[..], amounts.iter().map(whole).collect::<Option<Vec<_>>>().as_deref())
        {
            (_, Some(&[end])) => (0, end, 1),
            (_, Some(&[first, end])) => (first, end, 1),
            (_, Some(&[first, end, step])) => (first, end, step),
            ([Amount::Hole], _) if is_counted => {
                return Ok(Statement::construct(Head::For(Variable::new(reader.text(left))?, None), body, Vec::new()));
            }
            ([Amount::Hole], _) => return Ok(Statement::construct(Head::Repeat(None), body, Vec::new())),
            (&[Amount::Variable(count)], _) if !is_counted => {
                return Ok(Statement::construct(Head::RepeatBy(count), body, Vec::new()));
            }
            _ => return Err(refusal()),
        };
        let head = match reader.rounds(range, first, end, step)? {
            rounds if !is_counted => Head::Repeat(Some(rounds)),
            0 => return Err(reader.refuse(range, "a counter with no values", "check its end and its step")),
            rounds => {
                let numbers = [first, first + step * i64::from(rounds - 1), step].map(|own| Number::whole(own as i32));
                Head::For(Variable::new(reader.text(left))?, Some(Counter::new(numbers)?))
            }
        };
        Ok(Statement::construct(head, body, Vec::new()))
    }
}
