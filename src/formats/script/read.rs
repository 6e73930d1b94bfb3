//! Gives the names of an outline their meaning.

use itertools::Itertools;

use super::outline::{Form, Function, Outline, Reader, SourceStatement, Test};
use super::words::{Dialect, known_actions, stand_in};
use super::{Frame, Script, javascript, python};
use crate::blocks::error::quoted;
use crate::blocks::given::definitions;
use crate::blocks::{Action, Domain, Given, Head, Name, Program, Statement, Toolbox};
use crate::formats::error::{Result, invalid};
use crate::formats::reading::{Tally, function_name};
use crate::source::{self, Node, Source, Syntax};

/// The functions that a platform calls by itself.
const ENTRIES: [&str; 2] = ["main", "start"];

impl Script {
    /// Functions are read as written. Only one that spells out an action of the toolbox, as a `turn_right` of three
    /// left turns does, is that action.
    pub fn read(syntax: Syntax, text: &str, domain: Domain, toolbox: &Toolbox) -> Result<Self> {
        if domain == Domain::Turtle {
            return super::turtle::read(text, toolbox);
        }
        let source = Source::parse(syntax, text)?;
        let reader = Reader(&source);
        let Outline { functions, mut loose, imports, launch } = match syntax {
            Syntax::Python => python::outline(reader)?,
            Syntax::JavaScript => javascript::outline(reader)?,
        };
        let has_balls =
            syntax == Syntax::JavaScript || ["_ball(", "balls_present("].iter().any(|word| text.contains(word));
        let owned = |lines: Vec<&str>| lines.into_iter().map(str::to_owned).collect();
        let dialect = Dialect { syntax, has_balls, turtle: None };
        let mut frame = Frame {
            dialect,
            imports: owned(imports),
            entry: None,
            stand_ins: Vec::new(),
            given: Vec::new(),
            launch: owned(launch),
        };

        if syntax == Syntax::Python
            && let Some(late) = defined_too_late(&functions, &loose)
        {
            let detail = format!("{} is called before it is defined; move it up", quoted(late.name));
            return Err(reader.blame(late.node, invalid(detail)));
        }
        // In both languages a second definition replaces the first.
        let mut functions = Vec::from_iter(functions.iter().rev().unique_by(|function| function.name));
        functions.reverse();
        // CodeHS calls `start` after whatever stands at the top level.
        let start = functions.iter().find(|function| syntax == Syntax::JavaScript && function.name == "start");
        if let Some(start) = start.filter(|start| entry(&functions, &loose).is_none() && !calls(&loose, start.name)) {
            loose.push(SourceStatement { node: start.node, form: Form::Call(start.name) });
        }
        let mut top = loose.as_slice();
        if let Some((name, entry)) = entry(&functions, &loose) {
            // A function that is called again must stay a function.
            if functions.iter().any(|function| calls(&function.body, name)) {
                top = &[];
            } else {
                functions.retain(|function| function.name != name);
                top = &entry.body;
            }
            frame.entry = Some(name);
            frame.launch.extend(loose.first().map(|_| dialect.statement(&format!("{name}()"))));
        }
        frame.stand_ins = stand_ins(&functions, dialect, toolbox);
        functions.retain(|function| frame.stand_ins.iter().all(|&action| dialect.action(action) != function.name));

        let mut builder = Builder::new(reader, dialect, domain, &functions, &toolbox.given)?;
        let mut statements = Vec::new();
        for function in &functions {
            let (lines, definition) = (builder.lines.len(), builder.definition(function)?);
            match toolbox.given.iter().find(|given| given.is_restated_by(&definition)) {
                Some(given) => {
                    builder.lines.truncate(lines);
                    frame.given.push(given.clone());
                }
                None => statements.push(definition),
            }
        }
        statements.extend(builder.body(top, 0)?);
        if let Some(entry) = functions.iter().find(|function| frame.entry == Some(function.name)) {
            statements.push(builder.statement(&SourceStatement { node: entry.node, form: Form::Call(entry.name) }, 0)?);
            frame.entry = None;
            frame.launch.clear();
        }
        let program = Program(statements).with_given(&toolbox.given);
        program.check_functions()?;
        Ok(Self { program, lines: builder.lines, frame })
    }
}

/// The function that is the program: nothing else stands at the top level, but perhaps a call of it.
fn entry<'a, 'b>(
    functions: &[&'b Function<'a>],
    loose: &[SourceStatement],
) -> Option<(&'static str, &'b Function<'a>)> {
    let is_alone = |name: &str| match loose {
        [SourceStatement { form: Form::Call(called), .. }] => *called == name,
        _ => loose.is_empty(),
    };
    let defined = |name| Some((name, *functions.iter().find(|function| function.name == name)?));
    ENTRIES.into_iter().filter(|name| is_alone(name)).find_map(defined)
}

/// A function that a statement above its first definition calls, itself or through other functions.
fn defined_too_late<'a, 'b>(
    functions: &'b [Function<'a>],
    loose: &'b [SourceStatement<'a>],
) -> Option<&'b Function<'a>> {
    let mut uncalled = functions.iter().unique_by(|function| function.name).collect_vec();
    for step in loose {
        let mut running = vec![std::slice::from_ref(step)];
        while let Some(steps) = running.pop() {
            for called in uncalled.extract_if(.., |function| calls(steps, function.name)) {
                if called.node.start_byte() > step.node.start_byte() {
                    return Some(called);
                }
                running.push(&called.body);
            }
        }
    }
    None
}

fn calls(steps: &[SourceStatement], name: &str) -> bool {
    steps.iter().any(|step| match &step.form {
        Form::Hole => false,
        Form::Call(called) => *called == name,
        Form::For(_, body) | Form::While(_, body) | Form::If(_, body, None) => calls(body, name),
        Form::If(_, body, Some(otherwise)) => calls(body, name) || calls(otherwise, name),
    })
}

/// The actions of the toolbox that a function of their name spells out.
fn stand_ins(functions: &[&Function], dialect: Dialect, toolbox: &Toolbox) -> Vec<Action> {
    let own = |name: String| functions.iter().find(|function| function.name == name);
    let is_spelt_out = |&action: &Action| {
        let Some((body, function)) = stand_in(action).map(Program).zip(own(dialect.action(action))) else {
            return false;
        };
        let tests = body.conditions();
        let tests = tests.flat_map(|test| [test, test.negation()]);
        let words =
            body.actions().map(|action| dialect.action(action)).chain(tests.map(|test| dialect.condition(test)));
        // A word that the student has defined may mean anything.
        spells(&function.body, &body.0, dialect) && words.filter_map(own).next().is_none()
    };
    toolbox.reachable_actions().into_iter().filter(is_spelt_out).collect()
}

/// Whether the steps are this body, written out or as one loop.
fn spells(steps: &[SourceStatement], body: &[Statement], dialect: Dialect) -> bool {
    let is_same = |(step, statement): (&SourceStatement, &Statement)| match (&step.form, statement) {
        (Form::Call(name), Statement::Action(action)) => *name == dialect.action(*action),
        (Form::While(Some(test), steps), Statement::Construct(construct)) => {
            let asked = construct.head.condition().map(|own| if test.negated { own.negation() } else { own });
            asked.is_some_and(|asked| test.name == dialect.condition(asked)) && spells(steps, &construct.body, dialect)
        }
        _ => false,
    };
    match steps {
        [SourceStatement { form: Form::For(Some(count), inner), .. }] => {
            *count as usize == body.len() && body.chunks(1).all(|one| spells(inner, one, dialect))
        }
        _ => steps.len() == body.len() && steps.iter().zip(body).all(is_same),
    }
}

struct Builder<'a> {
    reader: Reader<'a>,
    dialect: Dialect,
    domain: Domain,
    /// Each function's name in the text, and in the program.
    names: Vec<(String, Name)>,
    tally: Tally,
    lines: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn new(
        reader: Reader<'a>,
        dialect: Dialect,
        domain: Domain,
        functions: &[&Function<'a>],
        given: &[Given],
    ) -> Result<Self> {
        let spoken = definitions(given);
        let names = given.iter().map(|own| (dialect.function(own.name(), &spoken), own.name())).collect();
        let mut builder = Self { reader, dialect, domain, names, tally: Tally::default(), lines: Vec::new() };
        for function in functions {
            builder.tally.count(0, true).map_err(|error| reader.blame(function.node, error))?;
            if builder.function(function.name).is_none() {
                let name =
                    function_name(function.name, domain, |name| builder.names.iter().any(|(_, own)| *own == name));
                builder.names.push((function.name.to_owned(), name));
            }
        }
        Ok(builder)
    }

    fn function(&self, text: &str) -> Option<Name> {
        self.names.iter().find(|(own, _)| *own == text).map(|(_, name)| *name)
    }

    fn definition(&mut self, function: &Function) -> Result<Statement> {
        self.lines.push(source::line(function.node));
        let head = Head::Define(self.function(function.name).unwrap_or_default());
        Ok(Statement::construct(head, self.body(&function.body, 1)?, Vec::new()))
    }

    fn body(&mut self, steps: &[SourceStatement], nesting: usize) -> Result<Vec<Statement>> {
        steps.iter().map(|step| self.statement(step, nesting)).collect()
    }

    fn statement(&mut self, step: &SourceStatement, nesting: usize) -> Result<Statement> {
        let is_construct = !matches!(step.form, Form::Hole | Form::Call(_));
        self.tally.count(nesting, is_construct).map_err(|error| self.reader.blame(step.node, error))?;
        self.lines.push(source::line(step.node));
        let (head, test, body, otherwise) = match &step.form {
            Form::Hole => return Ok(Statement::AnyActions),
            Form::Call(name) => return self.call(step.node, name),
            Form::For(count, body) => (Head::Repeat(*count), None, body, None),
            Form::While(Some(test), body) if self.seeks_goal(test) => (Head::RepeatUntil, None, body, None),
            Form::While(test, body) => (Head::While(None), *test, body, None),
            Form::If(test, body, None) => (Head::If(None), *test, body, None),
            Form::If(test, body, otherwise) => (Head::IfElse(None), *test, body, otherwise.as_deref()),
        };
        let head = test.map_or(Ok(head), |test| self.tested(head, test))?;
        Ok(Statement::construct(
            head,
            self.body(body, nesting + 1)?,
            self.body(otherwise.unwrap_or_default(), nesting + 1)?,
        ))
    }

    fn seeks_goal(&self, test: &Test) -> bool {
        test.negated && test.name == self.dialect.at_goal() && self.domain.rules().has_goals()
    }

    fn call(&self, node: Node, name: &str) -> Result<Statement> {
        if let Some(function) = self.function(name) {
            return Ok(Statement::Call(function));
        }
        let is_named = |&action: &Action| self.dialect.either_platform().iter().any(|own| own.action(action) == name);
        known_actions(self.domain).find(is_named).map(Statement::Action).ok_or_else(|| {
            let actions = self.domain.default_actions().map(|action| self.dialect.action(action));
            let commands = self.names.iter().map(|(own, _)| own.clone()).chain(actions).unique().join(", ");
            let detail = format!("{} is not defined; call one of {commands}, or define it", quoted(name));
            self.reader.blame(node, invalid(detail))
        })
    }

    fn tested(&self, head: Head, test: Test) -> Result<Head> {
        if self.function(test.name).is_some() {
            return Err(self.reader.refuse(test.node, "a function as a condition", "write the test in its place"));
        }
        let is_named =
            |&condition: &_| self.dialect.either_platform().iter().any(|own| own.condition(condition) == test.name);
        let condition = self.domain.known_conditions().find(is_named).ok_or_else(|| {
            let tests = self.domain.default_conditions().map(|condition| self.dialect.condition(condition)).join(", ");
            self.reader
                .blame(test.node, invalid(format!("{} is not a test; use one such as {tests}", quoted(test.name))))
        })?;
        Ok(head.with_condition(if test.negated { condition.negation() } else { condition }))
    }
}
