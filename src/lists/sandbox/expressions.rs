//! Translates expressions. A part that needs a shim becomes a name whose text is the new code, so that the parser's
//! own printer writes the rest around it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use itertools::Itertools;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, CmpOp, Comprehension, Expr, Operator};
use ruff_python_codegen::{Generator, Indentation};
use ruff_python_stdlib::builtins::is_python_builtin;
use ruff_source_file::LineEnding;
use ruff_text_size::{Ranged, TextRange};

use super::shims;

/// Goes before each name of a student's that a shim could also use, so that neither can reach the other's.
pub const STUDENTS: &str = "_students_";
/// Python 3.11 is the one that the sandbox is tested against.
pub const PYTHON_MINOR: u8 = 11;

/// The interpreter's own built-ins that do as CPython's do.
const FAITHFUL: &str = "abs all any bin bool chr dict divmod float hex int isinstance iter len list max min next oct ord \
    print range repr slice sorted str tuple type ArithmeticError AssertionError AttributeError BaseException Exception \
    IndexError KeyError LookupError NameError NotImplementedError OverflowError RecursionError RuntimeError \
    StopIteration TypeError UnboundLocalError ValueError ZeroDivisionError";

pub struct Expressions {
    /// Whether the program may make a set. If not, its operators and methods need not look for one.
    pub has_sets: bool,
    /// The built-ins that the program names.
    builtins: RefCell<BTreeSet<String>>,
    /// The first part that could not be translated.
    pub lacked: RefCell<Option<TextRange>>,
}

fn text(expr: &Expr) -> String {
    Generator::new(&Indentation::default(), LineEnding::Lf).expr(expr)
}

/// For any place, since the printer leaves the brackets off a tuple.
fn enclosed(expr: &Expr) -> String {
    if expr.is_starred_expr() || expr.is_name_expr() { text(expr) } else { format!("({})", text(expr)) }
}

fn verbatim(code: String, range: TextRange) -> Expr {
    Expr::Name(ast::ExprName { id: code.into(), ctx: ast::ExprContext::Load, range, node_index: Default::default() })
}

impl Expressions {
    pub fn new(has_sets: bool) -> Self {
        Self { has_sets, builtins: Default::default(), lacked: Default::default() }
    }

    pub fn code(&self, expr: &Expr) -> String {
        let mut expr = expr.clone();
        self.visit_expr(&mut expr);
        enclosed(&expr)
    }

    /// A subscript's index, or its slice as a value.
    pub fn index(&self, index: &Expr) -> String {
        let Expr::Slice(slice) = index else { return self.code(index) };
        let bound = |bound: &Option<Box<Expr>>| bound.as_ref().map_or("None".into(), |bound| self.code(bound));
        format!("slice({})", [&slice.lower, &slice.upper, &slice.step].map(bound).join(", "))
    }

    /// With their brackets, and without their annotations.
    pub fn parameters(&self, parameters: &ast::Parameters) -> String {
        let mut lambda = ast::ExprLambda {
            parameters: Some(Box::new(parameters.clone())),
            body: Box::new(verbatim(String::new(), parameters.range)),
            range: parameters.range,
            node_index: Default::default(),
        };
        lambda.parameters.iter_mut().for_each(|parameters| self.visit_parameters(parameters));
        format!("({})", text(&Expr::Lambda(lambda)).trim_start_matches("lambda").trim().trim_end_matches(':'))
    }

    pub fn name(&self, name: &str) -> String {
        let is_builtin = is_python_builtin(name, PYTHON_MINOR, false) || name == "__name__";
        if is_builtin {
            self.builtins.borrow_mut().insert(name.into());
        }
        if is_builtin || name.starts_with('_') { format!("{STUDENTS}{name}") } else { name.into() }
    }

    /// The assignments that give the program the built-ins that it names.
    pub fn builtins(&self) -> String {
        let value = |name: &str| match format!("_builtin_{name}") {
            shim if shims::has(&shim) => shim,
            _ if FAITHFUL.split(' ').any(|faithful| faithful == name) => name.into(),
            // Tests import the file, so what is meant for running it by hand is passed over.
            _ if name == "__name__" => "'solution'".into(),
            _ => format!("_lacking('{name}')"),
        };
        self.builtins.borrow().iter().map(|name| format!("{STUDENTS}{name} = {}\n", value(name))).collect()
    }

    /// The shim that does an operator's work, if it needs one.
    pub fn operator(&self, operator: Operator) -> Option<&'static str> {
        match operator {
            Operator::Add => Some("_add"),
            Operator::Sub if self.has_sets => Some("_subtract_any"),
            Operator::Sub => Some("_subtract"),
            Operator::Mod => Some("_modulo"),
            Operator::Pow => Some("_power"),
            Operator::BitOr => Some("_or"),
            Operator::BitAnd => Some("_and"),
            Operator::BitXor => Some("_xor"),
            _ => None,
        }
    }

    pub fn lack(&self, part: &impl Ranged) {
        self.lacked.borrow_mut().get_or_insert(part.range());
    }

    /// The method of `owner`, ready to be called, if that takes a shim.
    fn set_method(&self, owner: &str, name: &str) -> Option<String> {
        const METHODS: &str =
            "add update discard remove pop clear copy union intersection difference symmetric_difference";
        (self.has_sets && METHODS.split(' ').any(|method| method == name))
            .then(|| format!("_method({owner}, _set_{name}, lambda _o, *_a: _o.{name}(*_a))"))
    }

    /// New code for an expression whose parts are translated already.
    fn shimmed(&self, expr: &Expr) -> Option<String> {
        Some(match expr {
            Expr::Name(name) => self.name(&name.id),
            Expr::BinOp(ast::ExprBinOp { left, op, right, .. }) => {
                format!("{}({}, {})", self.operator(*op)?, enclosed(left), enclosed(right))
            }
            Expr::Compare(ast::ExprCompare { left, ops, comparators, .. }) => match (&ops[..], &comparators[..]) {
                (_, [Expr::NoneLiteral(_) | Expr::BooleanLiteral(_)]) => return None,
                ([CmpOp::Is], [right]) => format!("_is({}, {})", enclosed(left), enclosed(right)),
                ([CmpOp::IsNot], [right]) => format!("(not _is({}, {}))", enclosed(left), enclosed(right)),
                _ if ops.iter().any(|op| matches!(op, CmpOp::Is | CmpOp::IsNot)) => return self.lacked(expr),
                _ => return None,
            },
            Expr::Attribute(ast::ExprAttribute { value, attr, .. }) => {
                let method = self.set_method("_o", attr).unwrap_or_else(|| format!("_o.{attr}"));
                format!("_attribute({}, lambda _o: _o.{attr}, lambda _o, *_a: {method}(*_a))", enclosed(value))
            }
            Expr::Generator(generator) => lazily(&generator.elt, &generator.generators),
            Expr::SetComp(set) => format!("_builtin_set({})", lazily(&set.elt, &set.generators)),
            Expr::Set(ast::ExprSet { elts, .. }) => {
                let is_constant =
                    |item: &Expr| item.as_unary_op_expr().map_or(item, |sign| &sign.operand).is_literal_expr();
                let make =
                    if elts.len() > 2 && elts.iter().all(is_constant) { "_set_of_constants" } else { "_builtin_set" };
                format!("{make}([{}])", elts.iter().map(enclosed).join(", "))
            }
            Expr::Await(_) | Expr::Yield(_) | Expr::YieldFrom(_) | Expr::BytesLiteral(_) => return self.lacked(expr),
            _ => return None,
        })
    }

    fn lacked(&self, expr: &Expr) -> Option<String> {
        self.lack(expr);
        None
    }
}

/// A generator expression, one `for` at a time.
fn lazily(element: &Expr, clauses: &[Comprehension]) -> String {
    let Some((Comprehension { target, iter, ifs, .. }, inner)) = clauses.split_first() else {
        return format!("[{}]", enclosed(element));
    };
    let (items, tests) = (lazily(element, inner), ifs.iter().map(|test| format!(" if {}", enclosed(test))).join(""));
    let none_or_one = format!("[{items} for {} in [_item]{tests}]", enclosed(target));
    format!("_generate(lambda _item: ({none_or_one} or [()])[0], {})", enclosed(iter))
}

impl Transformer for Expressions {
    fn visit_expr(&self, expr: &mut Expr) {
        let is_comprehension =
            matches!(expr, Expr::Generator(_) | Expr::SetComp(_) | Expr::ListComp(_) | Expr::DictComp(_));
        // `:=` binds a name outside its comprehension, which a lambda cannot do.
        let binds_outside = is_comprehension && ast::helpers::any_over_expr(expr, Expr::is_named_expr);
        let called = expr.as_call_expr().map_or(&*expr, |call| &call.func);
        if binds_outside || called.as_attribute_expr().is_some_and(|attribute| attribute.attr.starts_with('_')) {
            return self.lack(expr);
        }
        match expr {
            Expr::Call(ast::ExprCall { func, arguments, .. }) if func.is_attribute_expr() => {
                let method = func.as_attribute_expr_mut().expect("it is an attribute");
                self.visit_expr(&mut method.value);
                if let Some(shim) = self.set_method(&enclosed(&method.value), &method.attr) {
                    **func = verbatim(shim, method.range);
                }
                self.visit_arguments(arguments);
            }
            _ => transformer::walk_expr(self, expr),
        }
        if let Some(code) = self.shimmed(expr) {
            *expr = verbatim(code, expr.range());
        }
    }

    fn visit_parameter(&self, parameter: &mut ast::Parameter) {
        parameter.name.id = self.name(&parameter.name).into();
        parameter.annotation = None;
    }

    fn visit_keyword(&self, keyword: &mut ast::Keyword) {
        keyword.arg.iter_mut().for_each(|name| name.id = self.name(name).into());
        self.visit_expr(&mut keyword.value);
        if keyword.arg.as_ref().is_some_and(|name| name == "reverse") {
            keyword.value = verbatim(format!("_flag({})", enclosed(&keyword.value)), keyword.range);
        }
    }

    fn visit_comprehension(&self, comprehension: &mut Comprehension) {
        if comprehension.is_async {
            self.lack(comprehension);
        }
        transformer::walk_comprehension(self, comprehension);
    }
}
