//! Prints a program as a Python function that returns the same value wherever the program has one.

use super::op::Op;
use super::program::{Expr, Names};

/// Python's keywords, and the names that the printed code needs for itself.
const TAKEN: &str = "False None True __debug__ and as assert async await break class continue def del elif else except \
    finally for from global if import in is nonlocal not or pass raise return try while with yield \
    accumulate len list max min sorted sum zip";

/// How tightly printed text binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Conditional,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

pub fn to_python(program: &Expr, inputs: &[String]) -> String {
    let mut params = inputs.to_vec();
    for param in &mut params {
        if TAKEN.split(' ').any(|taken| taken == param) {
            while inputs.contains(param) {
                param.push('_');
            }
        }
    }
    let scans = program.nodes().any(|node| node.op() == Some(Op::Scanl1));
    let imports = if scans { "from itertools import accumulate\n\n\n" } else { "" };
    let header = params.join(", ");
    format!("{imports}def solve({header}):\n    return {}\n", Printer(&mut Names::new(params)).any(program))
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
        use Binding::{Atom, Comparison, Conditional, Power, Product, Sum};
        let Expr::Call(op, args) = expr else {
            return (self.0.leaf(expr), if matches!(expr, Expr::Int(..0)) { Power } else { Atom });
        };
        let mut infix = |left, symbol, right, binding| {
            (format!("{} {symbol} {}", self.at_least(left, &args[0]), self.at_least(right, &args[1])), binding)
        };
        match op {
            Op::Add => infix(Sum, "+", Product, Sum),
            Op::Subtract => infix(Sum, "-", Product, Sum),
            Op::Multiply => infix(Product, "*", Power, Product),
            Op::IntDivide => infix(Product, "//", Power, Product),
            // Python would chain two comparisons, so neither side may be one.
            Op::Greater => infix(Sum, ">", Sum, Comparison),
            Op::Less => infix(Sum, "<", Sum, Comparison),
            Op::Equal => infix(Sum, "==", Sum, Comparison),
            Op::Square => (format!("{} ** 2", self.at_least(Atom, &args[0])), Power),
            Op::IsEven => (format!("{} % 2 == 0", self.at_least(Product, &args[0])), Comparison),
            Op::IsOdd => (format!("{} % 2 == 1", self.at_least(Product, &args[0])), Comparison),
            Op::If => {
                let [test, then] = [0, 1].map(|position| self.at_least(Comparison, &args[position]));
                (format!("{then} if {test} else {}", self.any(&args[2])), Conditional)
            }
            _ => (self.atom(*op, args), Atom),
        }
    }

    fn atom(&mut self, op: Op, args: &[Expr]) -> String {
        let first = &args[0];
        match op {
            Op::Min => format!("min({}, {})", self.any(first), self.any(&args[1])),
            Op::Max => format!("max({}, {})", self.any(first), self.any(&args[1])),
            Op::Head => format!("{}[0]", self.any(first)),
            Op::Last => format!("{}[-1]", self.any(first)),
            Op::Take => format!("{}[:{}]", self.any(&args[1]), self.any(first)),
            Op::Drop => format!("{}[{}:]", self.any(&args[1]), self.any(first)),
            Op::Access => format!("{}[{}]", self.any(&args[1]), self.any(first)),
            Op::Minimum => format!("min({})", self.iterable(first)),
            Op::Maximum => format!("max({})", self.iterable(first)),
            Op::Sort => format!("sorted({})", self.iterable(first)),
            Op::Sum => match (first.op(), first.args()) {
                (Some(Op::Map), [Expr::Int(1), list]) => format!("len({})", self.any(list)),
                _ => format!("sum({})", self.iterable(first)),
            },
            Op::Reverse if first.op() == Some(Op::Sort) => {
                format!("sorted({}, reverse=True)", self.any(&first.args()[0]))
            }
            Op::Reverse => format!("{}[::-1]", self.any(first)),
            Op::Count => format!("sum({})", self.comprehension(op, args)),
            Op::Scanl1 => format!("list({})", self.accumulation(args)),
            _ => format!("[{}]", self.comprehension(op, args)),
        }
    }

    /// A list as the only argument of a function, which needs no brackets of its own.
    fn iterable(&mut self, list: &Expr) -> String {
        match list {
            Expr::Call(op @ (Op::Map | Op::Filter | Op::ZipWith), args) => self.comprehension(*op, args),
            Expr::Call(Op::Scanl1, args) => self.accumulation(args),
            _ => self.any(list),
        }
    }

    fn comprehension(&mut self, op: Op, args: &[Expr]) -> String {
        let (item, test, source) = match (op, &args[1]) {
            (Op::Map, Expr::Call(Op::Filter, inner)) => (&args[0], Some(&inner[0]), self.any(&inner[1])),
            (Op::Map, list) => (&args[0], None, self.any(list)),
            (Op::Filter, list) => (&Expr::Var(0), Some(&args[0]), self.any(list)),
            (Op::Count, list) => (&Expr::Int(1), Some(&args[0]), self.any(list)),
            (_, list) => (&args[0], None, format!("zip({}, {})", self.any(list), self.any(&args[2]))),
        };
        self.0.binding(op.binds(), |names, params| {
            let mut inner = Printer(names);
            let test = test.map(|test| format!(" if {}", inner.any(test))).unwrap_or_default();
            format!("{} for {params} in {source}{test}", inner.any(item))
        })
    }

    fn accumulation(&mut self, args: &[Expr]) -> String {
        let function = match (args[0].op(), args[0].args()) {
            (Some(Op::Add), [Expr::Var(1), Expr::Var(0)]) => String::new(),
            (Some(Op::Min), [Expr::Var(1), Expr::Var(0)]) => ", min".into(),
            (Some(Op::Max), [Expr::Var(1), Expr::Var(0)]) => ", max".into(),
            _ => self.0.binding(2, |names, params| format!(", lambda {params}: {}", Printer(names).any(&args[0]))),
        };
        format!("accumulate({}{function})", self.any(&args[1]))
    }
}
