//! Writes a program in a student's language.

use itertools::Itertools;

use super::outline::HOLE;
use super::words::stand_in;
use super::{Dialect, Frame, SET_UP};
use crate::blocks::given::definitions;
use crate::blocks::{Action, Amount, Block, Counter, Head, Name, Pen, Program, Statement, Variable};
use crate::source::Syntax;

/// Words of the frame, or of strict JavaScript, that our programs may use as names. A function must not hide them.
const TAKEN: [&str; 6] = ["main", "start", "range", "run_karel_program", "let", "static"];
const TAKEN_BY_THE_TURTLE: [&str; 8] = ["forward", "backward", "left", "right", "penup", "pendown", "done", SET_UP];
const COUNTERS: [&str; 3] = ["i", "j", "k"];

impl Frame {
    pub fn write(&self, program: &Program) -> String {
        let program = &Program([definitions(&self.given).0, program.0.clone()].concat());
        // Stanford's Karel runs a program only if it defines each action that the package lacks.
        let is_stanford = self.imports.iter().any(|line| line.contains("stanfordkarel"));
        let lacking = self.stand_ins.iter().copied().chain(program.actions().filter(|_| is_stanford)).sorted().dedup();
        let stand_ins = lacking.filter_map(|action| Some((action, stand_in(action)?))).collect_vec();
        let mut spoken = program.clone();
        for (action, body) in &stand_ins {
            spoken.0.extend(body.iter().cloned().chain([Statement::Action(*action)]));
        }
        let writer = Writer { dialect: self.dialect, spoken: &spoken };
        let is_definition = |statement: &&Statement| statement.block() == Some(Block::Define);
        let top = Vec::from_iter(program.0.iter().filter(|statement| !is_definition(statement)).cloned());
        let functions = program.definitions().map(|(name, body)| writer.function(&writer.name(name), body));
        let stand_ins = stand_ins.iter().map(|(action, body)| writer.function(&self.dialect.action(*action), body));
        let (entry, loose) = match self.entry {
            Some(name) => (writer.function(name, &top), String::new()),
            None => (String::new(), writer.lines(&top, "", 0)),
        };
        let parts = [self.imports.join("\n"), entry].into_iter().chain(functions).chain(stand_ins);
        let parts = parts.chain([loose, self.launch.join("\n")]).filter(|part| !part.is_empty());
        let gap = if self.dialect.syntax == Syntax::Python { "\n\n" } else { "\n" };
        parts.map(|part| format!("{}\n", part.trim_end())).join(gap)
    }
}

impl Dialect {
    /// A statement without its bodies, as in `move()` or `while front_is_clear()`.
    pub fn heading(self, statement: &Statement) -> String {
        Writer { dialect: self, spoken: &Program::default() }.heading(statement, 0)
    }

    /// What a function is called beside these statements.
    pub fn function(self, name: Name, spoken: &Program) -> String {
        Writer { dialect: self, spoken }.name(name)
    }

    fn drawing(self, pen: Pen, amount: Amount) -> String {
        let turtle = self.turtle.map_or(String::new(), |name| format!("{name}."));
        let amount = if amount == Amount::Hole { HOLE.to_owned() } else { amount.to_string() };
        match pen {
            Pen::Jump => format!("{turtle}penup(); {turtle}forward({amount}); {turtle}pendown()"),
            _ => format!("{turtle}{}({amount})", pen.name()),
        }
    }

    pub(super) fn statement(self, expression: &str) -> String {
        format!("{expression}{}", if self.syntax == Syntax::JavaScript { ";" } else { "" })
    }
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    dialect: Dialect,
    /// Has every action and condition that the text names, and that no function may therefore hide.
    spoken: &'a Program,
}

impl Writer<'_> {
    fn is_python(self) -> bool {
        self.dialect.syntax == Syntax::Python
    }

    fn name(self, name: Name) -> String {
        let plain = name.as_str().replace('-', "_");
        let hides = |word: &str| {
            let conditions = self.spoken.conditions();
            let conditions = conditions.flat_map(|condition| [condition, condition.negation()]);
            TAKEN.iter().chain(&COUNTERS).contains(&word)
                || [Syntax::Python, Syntax::JavaScript].iter().any(|syntax| syntax.is_keyword(word))
                || (TAKEN_BY_THE_TURTLE.contains(&word)
                    && self.spoken.statements().any(|own| matches!(own, Statement::Draw(..))))
                || self.spoken.actions().any(|action| self.dialect.action(action) == word)
                || conditions.map(|condition| self.dialect.condition(condition)).contains(word)
        };
        // Reading adds `_` to a function that has an action's name.
        let is_action =
            |word: &&str| Action::STEERING.iter().chain(&Action::EXTRA).any(|action| action.name() == *word);
        match plain.strip_suffix('_').filter(is_action).unwrap_or(&plain) {
            "" => HOLE.to_owned(),
            word if word.starts_with(char::is_numeric) => format!("_{word}"),
            word if hides(word) => format!("{word}_"),
            word => word.to_owned(),
        }
    }

    fn function(self, name: &str, body: &[Statement]) -> String {
        let keyword = if self.is_python() { "def" } else { "function" };
        format!("{keyword} {name}(){}\n", self.block(body, "", 0))
    }

    /// `loops` counts the `for` loops around, each of which has a counter of its own.
    fn heading(self, statement: &Statement, loops: usize) -> String {
        let head = match statement {
            Statement::AnyActions => return HOLE.to_owned(),
            Statement::Action(action) => return format!("{}()", self.dialect.action(*action)),
            Statement::Draw(pen, amount) => return self.dialect.drawing(*pen, *amount),
            Statement::Call(_) | Statement::Given(_) => {
                return format!("{}()", self.name(statement.callee().unwrap_or_default()));
            }
            Statement::Construct(construct) => construct.head,
        };
        let counter = match COUNTERS.get(loops) {
            // It must not hide the counter of a `For`.
            _ if self.spoken.uses(Block::For) > 0 => "_".repeat(if self.is_python() { 1 } else { loops + 1 }),
            Some(&name) => name.to_owned(),
            None => format!("i{loops}"),
        };
        let count = head.count().map(|count| count.to_string());
        let count = count.or(statement.variable().map(|variable| variable.to_string())).unwrap_or(HOLE.to_owned());
        let test = head.condition().map_or(HOLE.to_owned(), |test| format!("{}()", self.dialect.condition(test)));
        match (head, self.is_python()) {
            (Head::For(variable, values), is_python) => counting(variable, values, is_python),
            (Head::Define(name), true) => format!("def {}()", self.name(name)),
            (Head::Define(name), false) => format!("function {}()", self.name(name)),
            (Head::Repeat(_) | Head::RepeatBy(_), true) => format!("for {counter} in range({count})"),
            (Head::Repeat(_) | Head::RepeatBy(_), false) => {
                format!("for (let {counter} = 0; {counter} < {count}; {counter}++)")
            }
            (Head::RepeatUntil, true) => format!("while not {}()", self.dialect.at_goal()),
            (Head::RepeatUntil, false) => format!("while (!{}())", self.dialect.at_goal()),
            (Head::While(_), true) => format!("while {test}"),
            (Head::While(_), false) => format!("while ({test})"),
            (Head::If(_) | Head::IfElse(_), true) => format!("if {test}"),
            (Head::If(_) | Head::IfElse(_), false) => format!("if ({test})"),
        }
    }

    fn lines(self, body: &[Statement], pad: &str, loops: usize) -> String {
        let line = |statement: &Statement| {
            let heading = self.heading(statement, loops);
            let Some(construct) = statement.as_construct() else {
                return format!("{pad}{}\n", self.dialect.statement(&heading));
            };
            let loops = loops + usize::from(matches!(construct.head.block(), Block::Repeat | Block::For));
            let between = if self.is_python() { format!("\n{pad}else") } else { " else".to_owned() };
            format!("{pad}{heading}{}\n", construct.bodies().map(|body| self.block(body, pad, loops)).join(&between))
        };
        body.iter().map(line).collect()
    }

    /// What follows a heading, without its last line break.
    fn block(self, body: &[Statement], pad: &str, loops: usize) -> String {
        let lines = self.lines(body, &format!("{pad}    "), loops);
        match (self.is_python(), body) {
            (true, []) => format!(":\n{pad}    pass"),
            (true, _) => format!(":\n{}", lines.trim_end()),
            (false, _) => format!(" {{\n{lines}{pad}}}"),
        }
    }
}

/// The heading of a `For`. Python's `range` stops short of its end.
fn counting(name: Variable, counter: Option<Counter>, is_python: bool) -> String {
    let Some([from, to, step]) = counter.map(|counter| counter.numbers().map(|number| number.value())) else {
        return if is_python { format!("for {name} in range({HOLE})") } else { format!("for ({HOLE})") };
    };
    let (way, test) = if to < from { (-1.0, ">=") } else { (1.0, "<=") };
    match is_python {
        true => format!("for {name} in range({from}, {}, {})", to + way, step * way),
        false => format!("for (let {name} = {from}; {name} {test} {to}; {name} += {})", step * way),
    }
}
