//! Prints a program as a Python function that returns the same value wherever the program has one.

use crate::lists::op::Op;
use crate::lists::program::{Expr, Names};
use crate::lists::task::positions_of;

/// Python's keywords, and the names that the printed code needs for itself.
const TAKEN: &str = "False None True __debug__ and as assert async await break class continue def del elif else except \
    finally for from global if import in is nonlocal not or pass raise return try while with yield \
    abs accumulate all any dict len list max min prod range set sorted sum zip";

/// How tightly printed text binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

pub(super) fn parameters(inputs: &[String]) -> Vec<String> {
    let mut params = inputs.to_vec();
    for param in &mut params {
        if TAKEN.split(' ').any(|taken| taken == param) {
            while inputs.contains(param) {
                param.push('_');
            }
        }
    }
    params
}

pub fn to_python(program: &Expr, inputs: &[String]) -> String {
    function(inputs, &format!("    return {}\n", formula(program, inputs, &[]).text))
}

/// `solve` with this body, below the imports that the body needs.
pub(super) fn function(inputs: &[String], body: &str) -> String {
    let needed = [("accumulate(", "from itertools import accumulate\n"), ("prod(", "from math import prod\n")];
    let imports: String = needed.into_iter().filter(|(call, _)| body.contains(call)).map(|(_, line)| line).collect();
    let gap = if imports.is_empty() { "" } else { "\n\n" };
    format!("{imports}{gap}def solve({}):\n{body}", parameters(inputs).join(", "))
}

/// What a student starts from.
pub fn starter(inputs: &[String]) -> String {
    to_python(&Expr::Hole, inputs)
}

/// The order in which a starter's function takes the inputs, as their positions. `None` if it has other names for them.
///
/// This reads the headers alone, since a starter need not be valid Python yet.
pub fn order_in_starter(starter: &str, inputs: &[String]) -> Option<Vec<usize>> {
    let spelled = parameters(inputs);
    let order_in = |header: &str| {
        let list = header.split_once('(')?.1.split_once(')')?.0;
        let names = list.split(',').filter_map(|parameter| parameter.split([':', '=']).next()).map(str::trim);
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        positions_of(&names, inputs).or_else(|| positions_of(&names, &spelled))
    };
    let headers = || starter.split("def ").skip(1);
    headers().filter(|header| header.starts_with("solve(")).chain(headers()).find_map(order_in)
}

pub struct Formula {
    pub text: String,
    /// The names that the variables got, with commas between.
    pub variables: String,
}

/// An expression whose free variables are named much as in `variables`.
pub fn formula(expr: &Expr, inputs: &[String], variables: &[&str]) -> Formula {
    Names::new(parameters(inputs))
        .binding(variables, |names, given| Formula { text: Printer(names).any(expr), variables: given.into() })
}

struct Printer<'a>(&'a mut Names);

impl Printer<'_> {
    fn any(&mut self, expr: &Expr) -> String {
        self.print(expr).0
    }

    fn at_least(&mut self, needed: Binding, expr: &Expr) -> String {
        let (text, binding) = self.print(expr);
        if binding < needed { format!("({text})") } else { text }
    }

    fn print(&mut self, expr: &Expr) -> (String, Binding) {
        use Binding::{And, Atom, Comparison, Conditional, Not, Or, Power, Product, Sum};
        let (op, args) = match expr {
            Expr::Call(op, args) => (*op, args),
            Expr::Hole => return ("...".into(), Atom),
            _ => return (self.0.leaf(expr), if matches!(expr, Expr::Int(..0)) { Power } else { Atom }),
        };
        if let Some(items) = expr.list_items() {
            return (format!("[{}]", itertools::join(items.iter().map(|item| self.any(item)), ", ")), Atom);
        }
        let mut infix = |left, symbol, right, binding| {
            (format!("{} {symbol} {}", self.at_least(left, &args[0]), self.at_least(right, &args[1])), binding)
        };
        match op {
            Op::Subtract if args[0] == Expr::Int(0) => (format!("-{}", self.at_least(Atom, &args[1])), Power),
            Op::Add | Op::Concat => infix(Sum, "+", Product, Sum),
            Op::Subtract => infix(Sum, "-", Product, Sum),
            Op::Multiply => infix(Product, "*", Power, Product),
            Op::IntDivide => infix(Product, "//", Power, Product),
            Op::Modulo => infix(Product, "%", Power, Product),
            // Python would chain two comparisons, so neither side may be one.
            Op::Greater => infix(Sum, ">", Sum, Comparison),
            Op::Less => infix(Sum, "<", Sum, Comparison),
            Op::GreaterEqual => infix(Sum, ">=", Sum, Comparison),
            Op::LessEqual => infix(Sum, "<=", Sum, Comparison),
            Op::Equal | Op::EqualLists => infix(Sum, "==", Sum, Comparison),
            Op::NotEqual => infix(Sum, "!=", Sum, Comparison),
            Op::Contains => infix(Sum, "in", Sum, Comparison),
            Op::And => infix(And, "and", Not, And),
            Op::Or => infix(Or, "or", And, Or),
            Op::Not => match &args[0] {
                Expr::Call(Op::Contains, inner) => {
                    (format!("{} not in {}", self.at_least(Sum, &inner[0]), self.at_least(Sum, &inner[1])), Comparison)
                }
                test => (format!("not {}", self.at_least(Not, test)), Not),
            },
            Op::Square => (format!("{} ** 2", self.at_least(Atom, &args[0])), Power),
            Op::IsEven => (format!("{} % 2 == 0", self.at_least(Product, &args[0])), Comparison),
            Op::IsOdd => (format!("{} % 2 == 1", self.at_least(Product, &args[0])), Comparison),
            Op::If | Op::Choose => {
                let [test, then] = [0, 1].map(|position| self.at_least(Or, &args[position]));
                (format!("{then} if {test} else {}", self.any(&args[2])), Conditional)
            }
            _ => (self.atom(op, args), Atom),
        }
    }

    fn atom(&mut self, op: Op, args: &[Expr]) -> String {
        let first = &args[0];
        let mut indexed = |list: &Expr, index: &dyn Fn(String) -> String| {
            format!("{}{}", self.at_least(Binding::Atom, list), index(self.any(first)))
        };
        match op {
            Op::Take => indexed(&args[1], &|count| format!("[:{count}]")),
            Op::Drop => indexed(&args[1], &|count| format!("[{count}:]")),
            Op::Every => indexed(&args[1], &|step| format!("[::{step}]")),
            Op::Access => indexed(&args[1], &|position| format!("[{position}]")),
            Op::Index => indexed(&args[1], &|item| format!(".index({item})")),
            Op::Min => format!("min({}, {})", self.any(first), self.any(&args[1])),
            Op::Max => format!("max({}, {})", self.any(first), self.any(&args[1])),
            Op::Abs => format!("abs({})", self.any(first)),
            Op::Head => format!("{}[0]", self.at_least(Binding::Atom, first)),
            Op::Last => format!("{}[-1]", self.at_least(Binding::Atom, first)),
            Op::Length if first.op() == Some(Op::Unique) => format!("len({})", self.unordered(first)),
            Op::Length => format!("len({})", self.any(first)),
            Op::Minimum => format!("min({})", self.unordered(first)),
            Op::Maximum => format!("max({})", self.unordered(first)),
            Op::Sort => format!("sorted({})", self.unordered(first)),
            Op::Sum => format!("sum({})", self.unordered(first)),
            Op::Product => format!("prod({})", self.unordered(first)),
            Op::Reverse if first.op() == Some(Op::Sort) => {
                format!("sorted({}, reverse=True)", self.any(&first.args()[0]))
            }
            Op::Reverse => format!("{}[::-1]", self.at_least(Binding::Atom, first)),
            Op::Unique => format!("list(dict.fromkeys({}))", self.iterable(first)),
            Op::Count => format!("sum({})", self.comprehension(op, args)),
            Op::All => format!("all({})", self.comprehension(op, args)),
            Op::Any => format!("any({})", self.comprehension(op, args)),
            Op::Range | Op::Scanl1 | Op::Accumulate => {
                format!("list({})", self.iterable(&Expr::Call(op, args.to_vec())))
            }
            _ => format!("[{}]", self.comprehension(op, args)),
        }
    }

    /// A list as the only argument of a function that ignores its order.
    fn unordered(&mut self, list: &Expr) -> String {
        match list {
            Expr::Call(Op::Unique, args) => format!("set({})", self.iterable(&args[0])),
            _ => self.iterable(list),
        }
    }

    /// A list as the only argument of a function, which needs no brackets of its own.
    fn iterable(&mut self, list: &Expr) -> String {
        match list {
            Expr::Call(op @ (Op::Map | Op::Filter | Op::ZipWith | Op::FlatMap), args) => self.comprehension(*op, args),
            _ => self.source(list),
        }
    }

    /// A list that is only walked through.
    fn source(&mut self, list: &Expr) -> String {
        match (list.op(), list.args()) {
            (Some(Op::Range), [Expr::Int(0), end]) => format!("range({})", self.any(end)),
            (Some(Op::Range), [start, end]) => format!("range({}, {})", self.any(start), self.any(end)),
            (Some(Op::Scanl1 | Op::Accumulate), [body, list]) => {
                let function = match (body.op(), body.args()) {
                    (Some(Op::Add), [Expr::Var(1), Expr::Var(0)]) => String::new(),
                    (Some(Op::Min), [Expr::Var(1), Expr::Var(0)]) => ", min".into(),
                    (Some(Op::Max), [Expr::Var(1), Expr::Var(0)]) => ", max".into(),
                    _ => self.0.binding(&["so_far", "number"], |names, params| {
                        format!(", lambda {params}: {}", Printer(names).any(body))
                    }),
                };
                format!("accumulate({}{function})", self.source(list))
            }
            _ => self.at_least(Binding::Or, list),
        }
    }

    fn comprehension(&mut self, op: Op, args: &[Expr]) -> String {
        let (item, test, list) = match (op, &args[1]) {
            (Op::Map, Expr::Call(Op::Filter, inner)) => (&args[0], Some(&inner[0]), &inner[1]),
            (Op::Filter, list) => (&Expr::Var(0), Some(&args[0]), list),
            (Op::Count, list) => (&Expr::Int(1), Some(&args[0]), list),
            (_, list) => (&args[0], None, list),
        };
        let source = match args.get(2) {
            Some(other) => format!("zip({}, {})", self.source(list), self.source(other)),
            None => self.source(list),
        };
        let variables: &[&str] = match (op, list.op()) {
            (Op::ZipWith, _) => &["left", "right"],
            (_, Some(Op::Range)) => &["i"],
            _ if self.0.depth > 1 => &["other"],
            _ => &["number"],
        };
        self.0.binding(variables, |names, params| {
            let mut inner = Printer(names);
            if op == Op::FlatMap {
                let part = inner.source(item);
                return inner
                    .0
                    .binding(&["item"], |_, item| format!("{item} for {params} in {source} for {item} in {part}"));
            }
            let test = test.map(|test| format!(" if {}", inner.at_least(Binding::Or, test))).unwrap_or_default();
            format!("{} for {params} in {source}{test}", inner.any(item))
        })
    }
}
