//! Prints a program as a beginner writes it: with loops, running totals and `append`.

use std::mem::take;

use super::print::{formula, function, parameters};
use crate::lists::op::Op;
use crate::lists::parse::MAX_NODES;
use crate::lists::program::Expr;
use crate::lists::template::Rewrites;

/// Operations that a beginner spells out, by walking through positions or by testing each item.
static SPELLED_OUT: Rewrites = Rewrites::new(&[
    ("Count(?, a)", "Length(Filter(?, a))"),
    ("Contains(k, a)", "Any(lambda u: Equal(u, k), a)"),
    ("Index(k, a)", "Head(Filter(lambda i: Equal(Access(i, a), k), Range(0, Length(a))))"),
    ("Every(2, a)", "Map(lambda i: Access(i, a), Filter(lambda i: IsEven(i), Range(0, Length(a))))"),
    (
        "EqualLists(a, Sort(a))",
        "All(lambda i: LessEqual(Access(Subtract(i, 1), a), Access(i, a)), Range(1, Length(a)))",
    ),
    (
        "EqualLists(a, Reverse(Sort(a)))",
        "All(lambda i: GreaterEqual(Access(Subtract(i, 1), a), Access(i, a)), Range(1, Length(a)))",
    ),
    (
        "EqualLists(a, Reverse(a))",
        "All(lambda i: Equal(Access(i, a), Access(Subtract(-1, i), a)), Range(0, IntDivide(Length(a), 2)))",
    ),
    ("EqualLists(a, Unique(a))", "All(lambda i: Not(Contains(Access(i, a), Take(i, a))), Range(0, Length(a)))"),
]);

/// What sorting adds to the effort of a loop, in words and signs. It is one call, but no first exercise has it.
const EFFORT_OF_SORTING: usize = 15;

/// The same program, with the walks that its loops make written as operations.
pub fn spelled_out(program: &Expr) -> Expr {
    let Expr::Call(op, args) = program else { return program.clone() };
    let program = Expr::Call(*op, args.iter().map(spelled_out).collect());
    // A walk names its list twice, so walks within walks would double the size each time.
    let spelled = SPELLED_OUT.of(&program).find(|spelled| spelled.nodes().count() <= MAX_NODES);
    spelled.unwrap_or(program)
}

/// A function called `solve` that returns the same value wherever the program has one.
pub fn to_loop(program: &Expr, inputs: &[String]) -> String {
    let mut writer = Writer { names: parameters(inputs), body: String::new(), depth: 1, may_repeat: true };
    writer.answer(program);
    function(inputs, &writer.body)
}

/// How much a beginner has to write: the words and signs of the loop.
pub fn effort(program: &Expr, inputs: &[String]) -> usize {
    let text = to_loop(program, inputs);
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let signs = text.chars().filter(|&letter| "+-*/%<>[(".contains(letter));
    words.count() + signs.count() + EFFORT_OF_SORTING * usize::from(program.operations().any(|op| op == Op::Sort))
}

/// A variable of the loop is one more input, so the printer of expressions writes whatever needs no statement.
struct Writer {
    names: Vec<String>,
    body: String,
    depth: usize,
    /// Whether the rest of a loop may still be written out twice. Doing so at every stage would take exponential room.
    may_repeat: bool,
}

type Visit<'a> = &'a mut dyn FnMut(&mut Writer, Expr);

impl Writer {
    fn text(&self, expr: &Expr) -> String {
        formula(expr, &self.names, &[]).text
    }

    fn line(&mut self, line: String) {
        self.body += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    fn under(&mut self, header: String, body: impl FnOnce(&mut Self)) {
        self.line(header + ":");
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    fn variable(&mut self, wanted: &str) -> (Expr, String) {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let name = [wanted.to_owned()].into_iter().chain(numbered).find(|name| !self.names.contains(name));
        self.names.extend(name);
        (Expr::Input(self.names.len() as u8 - 1), self.names[self.names.len() - 1].clone())
    }

    fn start(&mut self, wanted: &str, value: &str) -> (Expr, String) {
        let (variable, name) = self.variable(wanted);
        self.line(format!("{name} = {value}"));
        (variable, name)
    }

    /// The value as a name or a constant, so that it can be used twice.
    fn named(&mut self, wanted: &str, value: Expr) -> Expr {
        if value.op().is_none() { value } else { self.start(wanted, &self.text(&value)).0 }
    }

    /// At the top of the program, a search can return as soon as it knows.
    fn answer(&mut self, program: &Expr) {
        let program = self.respelled(program);
        let last = match (program.op(), program.args()) {
            (Some(op @ (Op::All | Op::Any)), [test, list]) => {
                let [found, otherwise] = if op == Op::All { ["False", "True"] } else { ["True", "False"] };
                self.each(&deciding(op, test, list), &mut |this, _| this.line(format!("return {found}")));
                otherwise.into()
            }
            (Some(Op::Head), [list @ Expr::Call(Op::Filter, _)]) => {
                return self.each(list, &mut |this, item| this.line(format!("return {}", this.text(&item))));
            }
            _ => {
                let value = self.value(&program);
                self.text(&value)
            }
        };
        self.line(format!("return {last}"));
    }

    fn respelled(&mut self, expr: &Expr) -> Expr {
        let Some((written, args)) = SPELLED_OUT.matching(expr).next() else { return expr.clone() };
        let mut settled = Vec::new();
        for (arg, param) in args.into_iter().zip(&written.params) {
            let value = if param.binds > 0 || written.takes_lambda() { arg } else { self.value(&arg) };
            settled.push(if written.takes_lambda() { value } else { self.named("part", value) });
        }
        written.apply(&settled.iter().collect::<Vec<_>>())
    }

    /// Writes the loops that an expression needs, and gives what is left of it.
    fn value(&mut self, expr: &Expr) -> Expr {
        let expr = &self.respelled(expr);
        let Expr::Call(op, args) = expr else { return expr.clone() };
        let mut gather = |wanted, start, list: &Expr, step: &dyn Fn(&mut Self, &str, Expr)| {
            let (variable, name) = self.start(wanted, start);
            self.each(list, &mut |this, item| step(this, &name, item));
            variable
        };
        let statement = |form: &'static str| {
            move |this: &mut Self, name: &str, item: Expr| {
                this.line(form.replace('@', name).replace('$', &this.text(&item)))
            }
        };
        match (op.lenient(), &args[..]) {
            (Op::Sum, [list]) => gather("total", "0", list, &statement("@ += $")),
            (Op::Product, [list]) => gather("product", "1", list, &statement("@ *= $")),
            (Op::Length, [list @ Expr::Call(Op::Filter, _)]) => gather("count", "0", list, &statement("@ += 1")),
            (Op::Last, [list @ Expr::Call(Op::Filter, _)]) => gather("last", "None", list, &statement("@ = $")),
            (Op::All, [test, list]) => gather("holds", "True", &deciding(*op, test, list), &statement("@ = False")),
            (Op::Any, [test, list]) => gather("found", "False", &deciding(*op, test, list), &statement("@ = True")),
            (Op::Map | Op::Filter | Op::ZipWith | Op::FlatMap, _) => {
                gather("result", "[]", expr, &statement("@.append($)"))
            }
            (Op::Reverse, [list]) if list.op() != Some(Op::Sort) => {
                gather("result", "[]", list, &statement("@.insert(0, $)"))
            }
            (Op::Unique, [list]) => gather("distinct", "[]", list, &|this, name, item| {
                let item = this.named("value", item);
                this.under(format!("if {} not in {name}", this.text(&item)), |this| {
                    statement("@.append($)")(this, name, item)
                });
            }),
            (Op::Minimum | Op::Maximum, [list]) => self.extreme(*op, list),
            (Op::Accumulate, [step, list]) => self.running(step, list),
            // The later arguments run only in some cases, so they stay expressions.
            (Op::Choose | Op::And | Op::Or, [first, later @ ..]) => {
                Expr::Call(*op, [&[self.value(first)], later].concat())
            }
            _ => Expr::Call(*op, args.iter().map(|arg| self.value(arg)).collect()),
        }
    }

    fn extreme(&mut self, op: Op, list: &Expr) -> Expr {
        let (wanted, sign) = if op == Op::Maximum { ("largest", ">") } else { ("smallest", "<") };
        let first = list.op().is_none().then(|| format!("{}[0]", self.text(list)));
        let (variable, name) = self.start(wanted, first.as_deref().unwrap_or("None"));
        let is_first = if first.is_some() { String::new() } else { format!("{name} is None or ") };
        self.each(list, &mut |this, item| {
            let item = this.named("value", item);
            let item = this.text(&item);
            this.under(format!("if {is_first}{item} {sign} {name}"), |this| this.line(format!("{name} = {item}")));
        });
        variable
    }

    fn running(&mut self, step: &Expr, list: &Expr) -> Expr {
        let (result, name) = self.start("result", "[]");
        self.each(list, &mut |this, item| {
            let item = this.named("value", item);
            let next = applied(step, &[Expr::call(Op::Last, [result.clone()]), item.clone()]);
            for (header, value) in [(format!("if len({name}) == 0"), item), ("else".into(), next)] {
                this.under(header, |this| this.line(format!("{name}.append({})", this.text(&value))));
            }
        });
        result
    }

    /// Writes one loop through a list, with its tests and changes, and has `visit` write what is done with an item.
    fn each(&mut self, list: &Expr, visit: Visit) {
        let list = &self.respelled(list);
        match (list.op(), list.args()) {
            (Some(Op::Filter), [test, source]) => self.each(source, &mut |this, item| {
                let item = this.named("value", item);
                let test = this.text(&applied(test, std::slice::from_ref(&item)));
                this.under(format!("if {test}"), |this| visit(this, item));
            }),
            (Some(Op::Map), [change, source]) => self.each(source, &mut |this, item| {
                let changed = applied(change, &[this.named("value", item)]);
                this.branches(changed, visit);
            }),
            (Some(Op::FlatMap), [part, source]) => self.each(source, &mut |this, item| {
                let part = applied(part, &[this.named("value", item)]);
                match part.list_items().filter(|items| items.len() == 2 && take(&mut this.may_repeat)) {
                    Some(items) => items.into_iter().for_each(|item| visit(this, item.clone())),
                    None => this.each(&part, visit),
                }
            }),
            (Some(Op::ZipWith), [pair, lefts, rights]) => {
                let lists = [self.value(lefts), self.value(rights)].map(|list| self.text(&list)).join(", ");
                let ((left, left_name), (right, right_name)) = (self.variable("left"), self.variable("right"));
                let header = format!("for {left_name}, {right_name} in zip({lists})");
                self.under(header, |this| this.branches(applied(pair, &[left, right]), visit));
            }
            _ => {
                let (source, is_range) = (self.value(list), list.op() == Some(Op::Range));
                let (item, name) = self.variable(if is_range { "i" } else { "number" });
                let source = self.text(&source);
                // A range is walked without the `list(…)` around it.
                let source = if is_range { &source["list(".len()..source.len() - 1] } else { &source };
                self.under(format!("for {name} in {source}"), |this| visit(this, item));
            }
        }
    }

    /// An item that is chosen by a test gets an `if` and an `else`.
    fn branches(&mut self, item: Expr, visit: Visit) {
        match (item.op(), item.args()) {
            (Some(Op::If | Op::Choose), [test, then, otherwise]) if take(&mut self.may_repeat) => {
                self.under(format!("if {}", self.text(test)), |this| visit(this, then.clone()));
                self.under("else".into(), |this| visit(this, otherwise.clone()));
            }
            _ => visit(self, item),
        }
    }
}

/// A lambda's body, with `args` in place of its variables.
fn applied(body: &Expr, args: &[Expr]) -> Expr {
    body.map_leaves(&mut |leaf, bound| match *leaf {
        Expr::Var(index) if index >= bound => args[args.len() - 1 - usize::from(index - bound)].clone(),
        _ => leaf.clone(),
    })
}

/// The items that settle an `All` or an `Any`.
fn deciding(op: Op, test: &Expr, list: &Expr) -> Expr {
    let test = match (op, test) {
        (Op::Any, _) => test.clone(),
        (_, Expr::Call(Op::Not, inner)) => inner[0].clone(),
        (_, Expr::Call(op, args)) if let Some(opposite) = op.opposite() => Expr::Call(opposite, args.clone()),
        _ => Expr::call(Op::Not, [test.clone()]),
    };
    Expr::call(Op::Filter, [test, list.clone()])
}
