//! Reads Python that is one expression of the language, and gives it the meaning that Python would.

use crate::blocks::InputError;
use crate::lists::op::{Op, Type};
use crate::lists::parse::{MAX_NESTING, MAX_NODES};
use crate::lists::program::Expr;
use crate::lists::task::{MAX_INPUTS, check_name};
use crate::lists::types::{infer, type_of};
use crate::source::{Node, Source, Syntax, children};

pub(super) type Read<T = Expr> = Result<T, InputError>;

const ONE_EXPRESSION: &str = "a function whose body is one `return`";

/// A sketch, with its parameters.
pub struct Function {
    pub body: Expr,
    pub names: Vec<String>,
    pub types: Vec<Type>,
}

/// Whether the text defines a function, which the language's own notation never does.
pub fn is_python(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').lines().any(|line| line.trim_start().starts_with("def "))
}

/// Reads a function, whose parameters are the inputs in order, or an expression over the inputs' names.
pub fn read_program(text: &str, names: &[String], types: &[Type]) -> Read {
    let source = Source::parse(Syntax::Python, text)?;
    let module = Module::of(&source)?;
    let own = module.parameter_names(&source)?;
    if let Some(parameters) = module.parameters.filter(|_| own.len() != names.len()) {
        return Err(source.error(parameters, format!("the function must take these inputs: {}", names.join(", "))));
    }
    Reader::new(&source, &module, if module.parameters.is_some() { &own } else { names }, types).expr(module.body)
}

/// Reads a function with `...` for holes. A parameter is a list if it is used or annotated as one.
pub fn read_sketch(text: &str) -> Read<Function> {
    let source = Source::parse(Syntax::Python, text)?;
    let module = Module::of(&source)?;
    let names = module.parameter_names(&source)?;
    if !(1..=MAX_INPUTS).contains(&names.len()) {
        return Err(source.error(source.root(), format!("write a function with 1 to {MAX_INPUTS} parameters")));
    }
    let is_list = |parameter: Node| parameter.child_by_field_name("type").map(|kind| source.text(kind) != "int");
    let annotated: Vec<Option<bool>> =
        module.parameters.map(children).unwrap_or_default().into_iter().map(is_list).collect();
    let mut types: Vec<Type> =
        annotated.iter().map(|&list| if list == Some(true) { Type::List } else { Type::Int }).collect();
    loop {
        let mut reader = Reader::new(&source, &module, &names, &types);
        match (reader.expr(module.body), reader.wanted_as_list) {
            (Err(_), Some(input)) => types[usize::from(input)] = Type::List,
            (Ok(body), _) if body.inputs() & 1 == 0 && annotated[0].is_none() && !types.contains(&Type::List) => {
                types[0] = Type::List;
            }
            (body, _) => return Ok(Function { body: body?, names, types }),
        }
    }
}

struct Module<'a> {
    imports: Vec<Node<'a>>,
    parameters: Option<Node<'a>>,
    body: Node<'a>,
}

impl<'a> Module<'a> {
    fn of(source: &'a Source) -> Read<Self> {
        let mut imports = Vec::new();
        let mut only_statement = |block: Node<'a>| {
            let is_docstring =
                |node: &Node| node.kind() == "expression_statement" && only_child(*node).kind() == "string";
            let statements = children(block).into_iter().filter(|node| !is_docstring(node));
            let (found, rest): (Vec<_>, Vec<_>) = statements.partition(|node| node.kind().starts_with("import_"));
            imports.extend(found);
            match rest[..] {
                [statement] => Ok(statement),
                _ => Err(beyond(source, rest.first().copied().unwrap_or(block), ONE_EXPRESSION)),
            }
        };
        let mut statement = only_statement(source.root())?;
        let parameters = statement.child_by_field_name("parameters");
        if parameters.is_some() {
            statement = only_statement(field(statement, "body"))?;
        }
        let body = match (statement.kind(), &children(statement)[..]) {
            ("return_statement", &[value]) if parameters.is_some() => value,
            ("expression_statement", &[value]) if parameters.is_none() || value.kind() == "ellipsis" => value,
            ("pass_statement", _) => statement,
            _ => return Err(beyond(source, statement, ONE_EXPRESSION)),
        };
        Ok(Self { imports, parameters, body })
    }

    fn parameter_names(&self, source: &Source) -> Read<Vec<String>> {
        let mut names = Vec::new();
        for parameter in self.parameters.map(children).unwrap_or_default().into_iter().take(MAX_INPUTS + 1) {
            let name =
                source.text(if parameter.kind() == "typed_parameter" { only_child(parameter) } else { parameter });
            check_name(name).map_err(|cause| source.error(parameter, cause))?;
            if names.iter().any(|known| known == name) {
                return Err(source.error(parameter, format!("`{name}` is given twice; rename one")));
            }
            names.push(name.to_owned());
        }
        Ok(names)
    }
}

/// The first named child, or the node itself if it has none.
pub(super) fn only_child(node: Node) -> Node {
    children(node).first().copied().unwrap_or(node)
}

/// A field that the grammar always gives, or else the node itself, which no reader accepts there.
pub(super) fn field<'a>(node: Node<'a>, name: &str) -> Node<'a> {
    node.child_by_field_name(name).unwrap_or(node)
}

fn beyond(source: &Source, node: Node, takes: &str) -> InputError {
    source.error(node, format!("here the service reads only {takes}; `/run` and `/hint` take any Python"))
}

/// What a name stands for, as seen from under `depth` lambda variables.
struct Bound<'a> {
    name: &'a str,
    value: Expr,
    depth: u8,
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    imports: &'a [Node<'a>],
    types: &'a [Type],
    scope: Vec<Bound<'a>>,
    depth: u8,
    /// An integer input that stood where a list must.
    wanted_as_list: Option<u8>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, module: &'a Module, names: &'a [String], types: &'a [Type]) -> Self {
        let scope = (0..).zip(names).map(|(index, name)| Bound { name, value: Expr::Input(index), depth: 0 }).collect();
        Self { source, imports: &module.imports, types, scope, depth: 0, wanted_as_list: None }
    }

    pub fn unsupported(&self, node: Node) -> InputError {
        beyond(
            self.source,
            node,
            &format!("the expressions of its list language, which lacks `{:.40}`", self.source.text(node)),
        )
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.scope.iter().any(|bound| bound.name == name)
    }

    pub fn is_imported(&self, name: &str) -> bool {
        let names = |import: &Node| self.source.text(*import).split([' ', ',']).any(|word| word == name || word == "*");
        self.imports.iter().any(names)
    }

    pub fn kind(&self, expr: &Expr) -> Type {
        type_of(expr, self.types)
    }

    /// Reads under `count` more lambda variables, with each of `names` standing for its value.
    pub fn within<T>(
        &mut self,
        count: u8,
        names: Vec<(Node<'a>, Expr)>,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let outer = self.scope.len();
        self.depth += count;
        for (node, value) in names {
            if node.kind() != "identifier" || usize::from(self.depth) > MAX_NESTING {
                return Err(self.unsupported(node));
            }
            self.scope.push(Bound { name: self.source.text(node), value, depth: self.depth });
        }
        let result = read(self);
        self.depth -= count;
        self.scope.truncate(outer);
        result
    }

    pub fn expr(&mut self, node: Node<'a>) -> Read {
        let expr = self.translate(node)?;
        self.checked(node, expr)
    }

    /// Some forms repeat an operand, so the size is checked at each step.
    pub fn checked(&self, node: Node, expr: Expr) -> Read {
        if expr.nodes().count() > MAX_NODES {
            return Err(beyond(self.source, node, &format!("programs of up to {MAX_NODES} parts")));
        }
        let mut types: Vec<_> = self.types.iter().copied().map(Some).collect();
        infer(&expr, None, &mut types).map_err(|mismatch| self.source.error(node, mismatch))?;
        Ok(expr)
    }

    pub fn number(&mut self, node: Node<'a>) -> Read {
        let expr = self.expr(node)?;
        self.converted(node, expr, Type::Int)
    }

    pub fn list(&mut self, node: Node<'a>) -> Read {
        let expr = self.expr(node)?;
        self.converted(node, expr, Type::List)
    }

    /// Whether the value counts as true.
    pub fn truth(&mut self, node: Node<'a>) -> Read {
        let expr = match node.kind() {
            "parenthesized_expression" => return self.truth(only_child(node)),
            "boolean_operator" => self.logic(node, Self::truth)?,
            _ => self.expr(node)?,
        };
        self.converted(node, expr, Type::Bool)
    }

    pub fn converted(&mut self, node: Node, expr: Expr, wanted: Type) -> Read {
        match (self.kind(&expr), wanted) {
            (got, _) if got == wanted || expr == Expr::Hole => Ok(expr),
            (Type::Bool, Type::Int) => Ok(Expr::call(Op::Choose, [expr, Expr::Int(1), Expr::Int(0)])),
            (Type::Int, Type::Bool) => Ok(Expr::call(Op::NotEqual, [expr, Expr::Int(0)])),
            (Type::List, Type::Bool) => Ok(Expr::call(Op::Greater, [Expr::call(Op::Length, [expr]), Expr::Int(0)])),
            (got, _) => {
                if got == Type::Int {
                    self.wanted_as_list = first_summand(&expr);
                }
                Err(self
                    .source
                    .error(node, format!("this is {}, where {} is needed", got.described(), wanted.described())))
            }
        }
    }

    fn translate(&mut self, node: Node<'a>) -> Read {
        let (text, parts) = (self.source.text(node), children(node));
        Ok(match (node.kind(), &parts[..]) {
            ("ellipsis" | "pass_statement", _) => Expr::Hole,
            ("parenthesized_expression", &[inner]) => self.expr(inner)?,
            ("integer", _) => Expr::Int(text.replace('_', "").parse().map_err(|_| self.unsupported(node))?),
            ("true", _) => Expr::call(Op::Equal, [Expr::Int(0), Expr::Int(0)]),
            ("false", _) => Expr::call(Op::Equal, [Expr::Int(0), Expr::Int(1)]),
            ("identifier", _) => match self.scope.iter().rev().find(|bound| bound.name == text) {
                Some(bound) => bound.value.shifted(self.depth - bound.depth),
                None => return Err(self.source.error(node, format!("`{text:.40}` is an unknown name"))),
            },
            ("list", items) if items.len() <= MAX_NODES => {
                Expr::list(items.iter().map(|&item| self.number(item)).collect::<Read<Vec<_>>>()?.into_iter())
            }
            ("unary_operator", &[operand]) => match (text.as_bytes()[0], self.number(operand)?) {
                (b'+', value) => value,
                (b'-', Expr::Int(value)) => Expr::Int(-value),
                (b'-', value) => Expr::call(Op::Subtract, [Expr::Int(0), value]),
                _ => return Err(self.unsupported(node)),
            },
            ("not_operator", &[operand]) => Expr::call(Op::Not, [self.truth(operand)?]),
            // Python's `and` and `or` give one of their operands, so only booleans mean the same here.
            ("boolean_operator", _) => self.logic(node, Self::expr)?,
            ("binary_operator", &[left, right]) => self.arithmetic(node, left, right)?,
            ("comparison_operator", operands) if operands.len() <= MAX_NODES => {
                let mut all: Option<Expr> = None;
                for (pair, operator) in
                    operands.windows(2).zip(node.children_by_field_name("operators", &mut node.walk()))
                {
                    let next = self.comparison(pair[0], operator, pair[1])?;
                    all = Some(
                        self.checked(node, all.into_iter().fold(next, |next, all| Expr::call(Op::And, [all, next])))?,
                    );
                }
                all.ok_or_else(|| self.unsupported(node))?
            }
            ("conditional_expression", &[then, test, otherwise]) => {
                Expr::call(Op::Choose, [self.truth(test)?, self.expr(then)?, self.expr(otherwise)?])
            }
            ("subscript", &[list, index]) if index.kind() == "slice" => self.slice(list, index)?,
            ("subscript", &[list, index]) => match (self.number(index)?, self.list(list)?) {
                (Expr::Int(0), list) => Expr::call(Op::Head, [list]),
                (Expr::Int(-1), list) => Expr::call(Op::Last, [list]),
                (index, list) => Expr::call(Op::Access, [index, list]),
            },
            ("list_comprehension", _) => self.comprehension(node, Op::Map)?,
            ("call", _) => self.call(node)?,
            _ => return Err(self.unsupported(node)),
        })
    }

    fn logic(&mut self, node: Node<'a>, read: fn(&mut Self, Node<'a>) -> Read) -> Read {
        let op = if field(node, "operator").kind() == "and" { Op::And } else { Op::Or };
        let both = [read(self, field(node, "left"))?, read(self, field(node, "right"))?];
        if both.iter().any(|side| *side != Expr::Hole && self.kind(side) != Type::Bool) {
            return Err(self.unsupported(node));
        }
        self.checked(node, Expr::call(op, both))
    }

    fn arithmetic(&mut self, node: Node<'a>, left: Node<'a>, right: Node<'a>) -> Read {
        let (a, b) = (self.expr(left)?, self.expr(right)?);
        let repeated = |list: Expr, count| {
            Expr::call(Op::FlatMap, [list.shifted(1), Expr::call(Op::Range, [Expr::Int(0), count])])
        };
        let op = match (field(node, "operator").kind(), self.kind(&a), self.kind(&b)) {
            ("+", Type::List, _) | ("+", _, Type::List) => Op::Concat,
            ("*", Type::List, _) => return Ok(repeated(a, self.converted(right, b, Type::Int)?)),
            ("*", _, Type::List) => return Ok(repeated(b, self.converted(left, a, Type::Int)?)),
            ("**", ..) => {
                let base = self.converted(left, a, Type::Int)?;
                return match b {
                    Expr::Int(power @ 2..=8) => Ok((2..power)
                        .fold(Expr::call(Op::Square, [base.clone()]), |less, _| {
                            Expr::call(Op::Multiply, [less, base.clone()])
                        })),
                    _ => Err(self.unsupported(node)),
                };
            }
            ("+", ..) => Op::Add,
            ("-", ..) => Op::Subtract,
            ("*", ..) => Op::Multiply,
            ("//", ..) => Op::IntDivide,
            ("%", ..) => Op::Modulo,
            _ => return Err(self.unsupported(field(node, "operator"))),
        };
        Ok(Expr::call(op, [self.converted(left, a, op.result())?, self.converted(right, b, op.result())?]))
    }

    fn comparison(&mut self, left: Node<'a>, operator: Node, right: Node<'a>) -> Read {
        let negated = |is_negated: bool, test| if is_negated { Expr::call(Op::Not, [test]) } else { test };
        let op = match operator.kind() {
            "<" => Op::Less,
            "<=" => Op::LessEqual,
            ">" => Op::Greater,
            ">=" => Op::GreaterEqual,
            "==" => Op::Equal,
            "!=" => Op::NotEqual,
            kind @ ("in" | "not in") => {
                return Ok(negated(
                    kind != "in",
                    Expr::call(Op::Contains, [self.number(left)?, self.unordered(right)?]),
                ));
            }
            _ => return Err(self.unsupported(operator)),
        };
        let (a, b) = (self.expr(left)?, self.expr(right)?);
        let is_equality = matches!(op, Op::Equal | Op::NotEqual);
        let (op_used, kind) = match (self.kind(&a), self.kind(&b), a.args(), &b) {
            (_, _, [number, Expr::Int(2)], &Expr::Int(rest @ 0..=1)) if is_equality && a.op() == Some(Op::Modulo) => {
                let parity = if (rest == 0) == (op == Op::Equal) { Op::IsEven } else { Op::IsOdd };
                return Ok(Expr::call(parity, [number.clone()]));
            }
            (Type::List, ..) | (_, Type::List, ..) if is_equality => (Op::EqualLists, Type::List),
            (Type::Bool, Type::Bool, ..) if is_equality => (Op::Equal, Type::Bool),
            _ => (op, Type::Int),
        };
        let test = Expr::call(op_used, [self.converted(left, a, kind)?, self.converted(right, b, kind)?]);
        Ok(negated(op == Op::NotEqual && op_used != op, test))
    }

    fn slice(&mut self, list: Node<'a>, slice: Node<'a>) -> Read {
        let (list, mut bounds, mut place) = (self.list(list)?, [None, None, None], 0);
        for part in slice.children(&mut slice.walk()).filter(|part| !part.is_extra()) {
            match part.kind() {
                ":" => place += 1,
                _ => bounds[place] = Some(self.number(part)?),
            }
        }
        let [start, end, step] = bounds;
        let is_whole = start.is_none() && end.is_none();
        let part = match (start, end) {
            (None, None) => list,
            (Some(start), None) => Expr::call(Op::Drop, [start, list]),
            (None | Some(Expr::Int(0)), Some(end)) => Expr::call(Op::Take, [end, list]),
            (Some(start @ Expr::Int(0..)), Some(end)) => {
                Expr::call(Op::Drop, [start, Expr::call(Op::Take, [end, list])])
            }
            // A start that is negative counts from the end of the whole list.
            (Some(start), Some(end)) => {
                let skipped = Expr::call(Op::Length, [Expr::call(Op::Take, [start, list.clone()])]);
                Expr::call(Op::Drop, [skipped, Expr::call(Op::Take, [end, list])])
            }
        };
        match step {
            None => Ok(part),
            Some(Expr::Int(-1)) if is_whole => Ok(Expr::call(Op::Reverse, [part])),
            Some(step) if is_whole || matches!(step, Expr::Int(1..)) => Ok(Expr::call(Op::Every, [step, part])),
            Some(_) => Err(self.unsupported(slice)),
        }
    }
}

/// The input that would make the expression a list, if it were one.
fn first_summand(expr: &Expr) -> Option<u8> {
    match expr {
        Expr::Input(input) => Some(*input),
        Expr::Call(Op::Add, summands) => first_summand(&summands[0]),
        _ => None,
    }
}
