//! Reads calls of Python's own functions.

use super::read::{Read, Reader, field, only_child};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;
use crate::source::{Node, children};

pub(super) struct Call<'a> {
    /// Without its module. A method has a dot before it, and its list as the first argument.
    pub name: String,
    pub args: Vec<Node<'a>>,
    keyword: Option<(&'a str, Node<'a>)>,
}

impl<'a> Reader<'a> {
    /// `None` if the node is no call that Python would find.
    pub fn as_call(&self, node: Node<'a>) -> Option<Call<'a>> {
        let (function, arguments) = (node.child_by_field_name("function")?, node.child_by_field_name("arguments")?);
        let mut args = if arguments.kind() == "generator_expression" { vec![arguments] } else { children(arguments) };
        let keyword = args.pop_if(|last| last.kind() == "keyword_argument");
        let keyword = keyword.map(|keyword| (self.source.text(field(keyword, "name")), field(keyword, "value")));
        let name = match self.source.text(function) {
            name if self.is_bound(name) => return None,
            name @ ("prod" | "accumulate") => self.is_imported(name).then_some(name)?.into(),
            name @ ("math.prod" | "itertools.accumulate") => {
                name.split_once('.').filter(|(module, _)| self.is_imported(module))?.1.into()
            }
            name if name == "dict.fromkeys" || function.kind() == "identifier" => name.into(),
            _ => {
                args.insert(0, function.child_by_field_name("object")?);
                format!(".{}", self.source.text(field(function, "attribute")))
            }
        };
        Some(Call { name, args, keyword })
    }

    pub fn call(&mut self, node: Node<'a>) -> Read {
        let Call { name, args, keyword } =
            self.as_call(node).ok_or_else(|| match self.source.text(field(node, "function")) {
                name @ ("prod" | "accumulate" | "math.prod" | "itertools.accumulate") => {
                    self.source.error(node, format!("`{name}` is not imported; add the import above the function"))
                }
                _ => self.unsupported(node),
            })?;
        let extreme = |of_two, of_list| if args.len() == 1 { of_list } else { of_two };
        let extreme = if name == "min" { extreme(Op::Min, Op::Minimum) } else { extreme(Op::Max, Op::Maximum) };
        Ok(match (name.as_str(), &args[..], keyword) {
            ("abs", &[number], None) => Expr::call(Op::Abs, [self.number(number)?]),
            ("int", &[value], None) => self.number(value)?,
            ("bool", &[value], None) => self.truth(value)?,
            ("list", &[items], None) => self.iterable(items)?,
            ("len", &[items], None) => {
                let is_sized = self.as_call(items).is_some_and(|call| call.name == "set" || call.name == "range");
                match if is_sized { self.unordered(items)? } else { self.list(items)? } {
                    Expr::Call(Op::Filter, args) => Expr::Call(Op::Count, args),
                    list => Expr::call(Op::Length, [list]),
                }
            }
            ("sum", &[items], None) => match self.unordered(items)? {
                Expr::Call(Op::Map, args) => match (&args[0], &args[1]) {
                    (Expr::Int(1), Expr::Call(Op::Filter, kept)) => Expr::Call(Op::Count, kept.clone()),
                    _ => Expr::call(Op::Sum, [Expr::Call(Op::Map, args)]),
                },
                list => Expr::call(Op::Sum, [list]),
            },
            ("prod", &[items], None) => Expr::call(Op::Product, [self.unordered(items)?]),
            ("min" | "max", &[items], None) => Expr::call(extreme, [self.unordered(items)?]),
            ("min" | "max", &[items], Some(("default", value))) => {
                let list = self.unordered(items)?;
                let has_items = self.converted(items, list.clone(), Type::Bool)?;
                Expr::call(Op::Choose, [has_items, Expr::call(extreme, [list]), self.number(value)?])
            }
            ("min" | "max", &[first, ref rest @ ..], None) => {
                let mut best = self.number(first)?;
                for &next in rest {
                    let next = self.number(next)?;
                    best = self.checked(node, Expr::call(extreme, [best, next]))?;
                }
                best
            }
            ("sorted", &[items], None) => Expr::call(Op::Sort, [self.unordered(items)?]),
            ("sorted", &[items], Some(("reverse", flag))) if matches!(flag.kind(), "true" | "false") => {
                let sorted = Expr::call(Op::Sort, [self.unordered(items)?]);
                if flag.kind() == "true" { Expr::call(Op::Reverse, [sorted]) } else { sorted }
            }
            ("all" | "any", &[items], None) => {
                let op = if name == "all" { Op::All } else { Op::Any };
                match items.kind() {
                    "generator_expression" | "list_comprehension" => self.comprehension(items, op)?,
                    _ => Expr::call(op, [self.converted(items, Expr::Var(0), Type::Bool)?, self.iterable(items)?]),
                }
            }
            (".index", &[list, item], None) => Expr::call(Op::Index, [self.number(item)?, self.list(list)?]),
            (".count", &[list, item], None) => {
                let is_item = Expr::call(Op::Equal, [Expr::Var(0), self.number(item)?.shifted(1)]);
                Expr::call(Op::Count, [is_item, self.list(list)?])
            }
            (".copy", &[list], None) => self.list(list)?,
            _ => return Err(self.unsupported(node)),
        })
    }

    /// Items whose order does not matter, which a set may then give.
    pub fn unordered(&mut self, node: Node<'a>) -> Read {
        match self.as_call(node) {
            Some(Call { name, args, keyword: None }) if name == "set" && args.len() == 1 => {
                Ok(Expr::call(Op::Unique, [self.unordered(args[0])?]))
            }
            _ => self.iterable(node),
        }
    }

    /// A list, or something that yields items without being one.
    pub fn iterable(&mut self, node: Node<'a>) -> Read {
        let list = match (node.kind(), self.as_call(node)) {
            ("parenthesized_expression", _) => self.iterable(only_child(node))?,
            ("generator_expression", _) => self.comprehension(node, Op::Map)?,
            (_, Some(Call { name, args, keyword: None })) => match (name.as_str(), &args[..]) {
                ("range", &[end]) => Expr::call(Op::Range, [Expr::Int(0), self.number(end)?]),
                ("range", &[start, end]) => Expr::call(Op::Range, [self.number(start)?, self.number(end)?]),
                ("range", &[start, end, step]) => {
                    let (start, end) = (self.number(start)?, self.number(end)?);
                    let next = |number| match number {
                        Expr::Int(value) if value < i64::MAX => Expr::Int(value + 1),
                        _ => Expr::call(Op::Add, [number, Expr::Int(1)]),
                    };
                    match self.number(step)? {
                        step @ Expr::Int(1..) => Expr::call(Op::Every, [step, Expr::call(Op::Range, [start, end])]),
                        step @ Expr::Int(..=-1) => {
                            Expr::call(Op::Every, [step, Expr::call(Op::Range, [next(end), next(start)])])
                        }
                        _ => return Err(self.unsupported(node)),
                    }
                }
                ("reversed", &[items]) => {
                    // Python reverses only what has a length, which a generator or a `filter` has not.
                    let is_range = self.as_call(items).is_some_and(|call| call.name == "range");
                    Expr::call(Op::Reverse, [if is_range { self.iterable(items)? } else { self.list(items)? }])
                }
                ("dict.fromkeys", &[items]) => Expr::call(Op::Unique, [self.iterable(items)?]),
                ("map", &[function, items]) => {
                    Expr::call(Op::Map, [self.function(function, Op::Map)?, self.iterable(items)?])
                }
                ("filter", &[test, items]) => {
                    Expr::call(Op::Filter, [self.function(test, Op::Filter)?, self.iterable(items)?])
                }
                ("accumulate", &[items]) => Expr::call(
                    Op::Accumulate,
                    [Expr::call(Op::Add, [Expr::Var(1), Expr::Var(0)]), self.iterable(items)?],
                ),
                ("accumulate", &[items, function]) => {
                    Expr::call(Op::Accumulate, [self.function(function, Op::Accumulate)?, self.iterable(items)?])
                }
                _ => return self.list(node),
            },
            _ => return self.list(node),
        };
        self.checked(node, list)
    }

    /// The body of the lambda for `op`.
    fn function(&mut self, node: Node<'a>, op: Op) -> Read {
        let variables = || (0..op.binds()).rev().map(Expr::Var);
        let parameters = node.child_by_field_name("parameters").map(children).unwrap_or_default();
        let named = match (self.source.text(node), op) {
            ("...", _) => return Ok(Expr::Hole),
            ("abs", Op::Map) => Op::Abs,
            ("min", Op::Accumulate) => Op::Min,
            ("max", Op::Accumulate) => Op::Max,
            _ if parameters.len() == usize::from(op.binds()) => {
                let read = if op == Op::Filter { Self::truth } else { Self::number };
                let names = parameters.into_iter().zip(variables()).collect();
                return self.within(op.binds(), names, |reader| read(reader, field(node, "body")));
            }
            _ => return Err(self.unsupported(node)),
        };
        Ok(Expr::Call(named, variables().collect()))
    }
}
