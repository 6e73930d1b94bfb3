//! Translates a program line by line, and finds the function to call.

use itertools::Itertools;
use ruff_python_ast::helpers::{any_over_body, any_over_expr};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, Expr, Operator, PythonVersion, Stmt};
use ruff_python_parser::{LexicalErrorType, Mode, ParseError, ParseErrorType, ParseOptions};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::expressions::{Expressions, PYTHON_MINOR};
use super::protocol::{Reason, Refusal};
use super::shims;

/// What the exported tests call.
const FUNCTION: &str = "solve";
const LONGEST_QUOTE: usize = 40;

type Translated<T = ()> = Result<T, Refusal>;

pub struct Translation {
    pub code: String,
    pub function: String,
    /// Whether it imports `*`, so that a name which is missing here may exist in CPython.
    pub has_wildcard: bool,
    /// The lines of shims that come first, and then the student's line for each further one.
    shim_lines: usize,
    lines: Vec<usize>,
}

impl Translation {
    /// Both count from 1.
    pub fn line_in_source(&self, line: u32) -> Option<usize> {
        self.lines.get((line as usize).checked_sub(self.shim_lines + 1)?).copied()
    }
}

/// The source is a file with a function that takes the inputs, or one expression over their `names`.
pub fn translate(source: &str, names: &[String]) -> Translated<Translation> {
    let source = &source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::from((3, PYTHON_MINOR)));
    let parsed = ruff_python_parser::parse(source, options).map_err(|error| syntax_error(source, error))?;
    let module = &parsed.syntax().as_module().expect("it was parsed as a module").body;
    let is_set = |expr: &Expr| {
        expr.is_set_expr() || expr.is_set_comp_expr() || expr.as_name_expr().is_some_and(|name| name.id == "set")
    };
    let has_keys = |expr: &Expr| expr.as_attribute_expr().is_some_and(|method| &method.attr == "keys");
    let mut writer = Writer {
        source,
        expressions: Expressions::new(any_over_body(module, |expr| is_set(expr) || has_keys(expr))),
        code: String::new(),
        lines: Vec::new(),
        line: 1,
        depth: 0,
        functions: 0,
        temporaries: 0,
        runs_annotations: true,
    };
    parsed.unsupported_syntax_errors().iter().for_each(|error| writer.expressions.lack(&error.range));

    let function = match &module[..] {
        [imports @ .., Stmt::Expr(answer)]
            if imports.iter().all(|line| line.is_import_stmt() || line.is_import_from_stmt()) =>
        {
            writer.block(imports, None)?;
            writer.line = position(source, answer.start()).0;
            let parameters = names.iter().map(|name| writer.expressions.name(name)).join(", ");
            writer.write(format!("def _answer({parameters}): return {}", writer.expressions.code(&answer.value)));
            Some("_answer".into())
        }
        _ => {
            writer.block(module, None)?;
            entry_point(module, names.len()).map(|name| writer.expressions.name(name))
        }
    };
    if let Some(part) = writer.expressions.lacked.take() {
        let quote = source[part].lines().next().unwrap_or_default().chars().take(LONGEST_QUOTE).collect();
        return Err(refusal(source, part.start(), Reason::Lacks(quote)));
    }
    let first_function = module.iter().find(|statement| statement.is_function_def_stmt());
    let function =
        function.ok_or_else(|| refusal(source, first_function.map_or(0.into(), Ranged::start), Reason::NoFunction))?;
    let has_wildcard = module.iter().filter_map(Stmt::as_import_from_stmt).any(|import| &import.names[0].name == "*");
    let builtins = writer.expressions.builtins();
    let shims = shims::needed_by(&(builtins.clone() + &writer.code)) + &builtins;
    Ok(Translation {
        shim_lines: shims.lines().count(),
        code: shims + &writer.code,
        function,
        has_wildcard,
        lines: writer.lines,
    })
}

/// `solve`, or else the last function that takes the inputs and that no other one uses.
fn entry_point(module: &[Stmt], inputs: usize) -> Option<&str> {
    let functions = || module.iter().filter_map(Stmt::as_function_def_stmt);
    let takes_inputs = |function: &&ast::StmtFunctionDef| {
        let parameters = &function.parameters;
        let positional = || parameters.posonlyargs.iter().chain(&parameters.args);
        positional().filter(|parameter| parameter.default.is_none()).count() <= inputs
            && (inputs <= positional().count() || parameters.vararg.is_some())
    };
    let is_named = |expr: &Expr, name: &str| expr.as_name_expr().is_some_and(|used| used.id == name);
    let is_helper = |function: &ast::StmtFunctionDef| {
        let mut others = functions().filter(|other| other.name.id != function.name.id);
        others.any(|other| any_over_body(&other.body, |expr| is_named(expr, &function.name)))
    };
    let mut assigned = module.iter().filter_map(Stmt::as_assign_stmt).flat_map(|assignment| &assignment.targets);
    match functions().rfind(|function| &function.name == FUNCTION) {
        Some(function) => takes_inputs(&function).then_some(FUNCTION),
        None if assigned.any(|target| is_named(target, FUNCTION)) => Some(FUNCTION),
        None => functions()
            .filter(takes_inputs)
            .max_by_key(|function| !is_helper(function))
            .map(|found| found.name.as_str()),
    }
}

/// The line and the column, from 1.
fn position(source: &str, offset: TextSize) -> (usize, usize) {
    let before = &source[..offset.to_usize()];
    (before.matches('\n').count() + 1, before.chars().rev().take_while(|&letter| letter != '\n').count() + 1)
}

fn refusal(source: &str, offset: TextSize, reason: Reason) -> Refusal {
    let (line, column) = position(source, offset);
    Refusal { reason, line, column }
}

fn syntax_error(source: &str, ParseError { error, location }: ParseError) -> Refusal {
    let reason = match &error {
        ParseErrorType::ExpectedToken { expected: TokenKind::Colon, found: TokenKind::Newline } => Reason::MissingColon,
        ParseErrorType::UnexpectedIndentation | ParseErrorType::Lexical(LexicalErrorType::IndentationError) => {
            Reason::Indentation
        }
        ParseErrorType::OtherError(message) if message.contains("indented block") => Reason::Indentation,
        ParseErrorType::RecursionLimitExceeded => Reason::Lacks("(((…)))".into()),
        _ => Reason::Syntax(error.to_string()),
    };
    refusal(source, location.start(), reason)
}

struct Writer<'a> {
    source: &'a str,
    expressions: Expressions,
    code: String,
    lines: Vec<usize>,
    /// The student's line that is being translated.
    line: usize,
    depth: usize,
    /// How many functions are open.
    functions: usize,
    temporaries: usize,
    runs_annotations: bool,
}

impl<'a> Writer<'a> {
    fn write(&mut self, line: String) {
        self.code += &format!("{}{line}\n", " ".repeat(self.depth));
        self.lines.extend(line.lines().map(|_| self.line));
    }

    fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("_{}", self.temporaries)
    }

    /// Evaluates `code` now, and gives a name for its value.
    fn kept(&mut self, code: String) -> String {
        let name = self.temporary();
        self.write(format!("{name} = {code}"));
        name
    }

    fn invalid<T>(&self, part: &impl Ranged, message: &str) -> Translated<T> {
        Err(refusal(self.source, part.start(), Reason::Syntax(message.into())))
    }

    /// What stands before a statement that starts its line.
    fn indentation(&self, statement: &impl Ranged) -> Option<&'a str> {
        let before = self.source[..statement.start().to_usize()].rsplit('\n').next();
        before.filter(|before| before.trim().is_empty())
    }

    fn block(&mut self, statements: &[Stmt], header: Option<TextRange>) -> Translated {
        let outer = header.and_then(|header| self.indentation(&header)).unwrap_or_default();
        for statement in statements {
            // The parser forgives some mixtures of tabs and spaces that CPython does not.
            if self.indentation(statement).is_some_and(|own| !own.starts_with(outer)) {
                return Err(refusal(self.source, statement.start(), Reason::Indentation));
            }
            self.line = position(self.source, statement.start()).0;
            self.statement(statement)?;
        }
        Ok(())
    }

    /// A header, whatever `first` writes under it, and the student's statements.
    fn suite(
        &mut self,
        header: String,
        (owner, body): (&impl Ranged, &[Stmt]),
        first: impl FnOnce(&mut Self) -> Translated,
    ) -> Translated {
        if body.is_empty() {
            return Ok(());
        }
        self.line = position(self.source, owner.start()).0;
        self.write(header + ":");
        self.depth += 1;
        first(self)?;
        self.block(body, Some(owner.range()))?;
        self.depth -= 1;
        Ok(())
    }

    fn plain_suite(&mut self, header: String, owner: &impl Ranged, body: &[Stmt]) -> Translated {
        self.suite(header, (owner, body), |_| Ok(()))
    }

    fn statement(&mut self, statement: &Stmt) -> Translated {
        let code = |expr: &Expr| self.expressions.code(expr);
        let optional = |expr: &Option<Box<Expr>>| expr.as_deref().map(code).unwrap_or_default();
        let names = |names: &[ast::Identifier]| names.iter().map(|name| self.expressions.name(name)).join(", ");
        let line = match statement {
            Stmt::FunctionDef(function) if !function.is_async => return self.function(function),
            Stmt::If(branches) => {
                self.plain_suite(format!("if {}", code(&branches.test)), statement, &branches.body)?;
                return branches.elif_else_clauses.iter().try_for_each(|clause| {
                    let header = clause.test.as_ref().map(|test| format!("elif {}", self.expressions.code(test)));
                    self.plain_suite(header.unwrap_or("else".into()), clause, &clause.body)
                });
            }
            Stmt::While(ast::StmtWhile { test, body, orelse, .. }) => {
                // This lets the host look at the clock.
                self.suite(format!("while {}", code(test)), (statement, body), |this| this.line("print(end='')"))?;
                return self.plain_suite("else".into(), statement, orelse);
            }
            Stmt::For(ast::StmtFor { is_async: false, target, iter, body, orelse, .. }) => {
                let (items, item) = (code(iter), self.temporary());
                self.suite(format!("for {item} in {items}"), (statement, body), |this| {
                    this.store(target, item.clone())
                })?;
                return self.plain_suite("else".into(), statement, orelse);
            }
            Stmt::Try(attempt) if attempt.finalbody.is_empty() && !attempt.is_star => return self.attempt(attempt),
            Stmt::Assign(ast::StmtAssign { targets, value, .. }) => {
                let value = if targets.len() == 1 { code(value) } else { self.kept(code(value)) };
                return targets.iter().try_for_each(|target| self.store(target, value.clone()));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                return self.store(target, code(value));
            }
            Stmt::AugAssign(update) => return self.update(update),
            Stmt::Delete(deletion) if deletion.targets.iter().all(Expr::is_subscript_expr) => {
                let places = deletion.targets.iter().filter_map(Expr::as_subscript_expr);
                places
                    .map(|at| format!("_delete({}, {})", code(&at.value), self.expressions.index(&at.slice)))
                    .join("; ")
            }
            Stmt::Import(import) => import.names.iter().map(|alias| self.import(None, alias)).join("; "),
            Stmt::ImportFrom(ast::StmtImportFrom { module: Some(module), level: 0, names, .. }) => {
                self.runs_annotations &= module != "__future__";
                names.iter().map(|alias| self.import(Some(module), alias)).join("; ")
            }
            Stmt::Return(_) if self.functions == 0 => return self.invalid(statement, "'return' outside function"),
            Stmt::Return(ast::StmtReturn { value, .. }) => format!("return {}", optional(value)),
            Stmt::Raise(ast::StmtRaise { exc, .. }) => format!("raise {}", optional(exc)),
            Stmt::Assert(ast::StmtAssert { test, msg, .. }) => {
                format!("if not {}: raise AssertionError({})", code(test), optional(msg))
            }
            Stmt::Global(global) => format!("global {}", names(&global.names)),
            Stmt::Nonlocal(nonlocal) => format!("nonlocal {}", names(&nonlocal.names)),
            Stmt::Expr(ast::StmtExpr { value, .. }) => code(value),
            Stmt::Pass(_) | Stmt::AnnAssign(_) => "pass".into(),
            Stmt::Break(_) => "break".into(),
            Stmt::Continue(_) => "continue".into(),
            _ => return self.lack(statement),
        };
        self.line(line)
    }

    fn line(&mut self, line: impl Into<String>) -> Translated {
        self.write(line.into());
        Ok(())
    }

    /// The rest is still read, since a syntax error further on says more.
    fn lack(&mut self, part: &impl Ranged) -> Translated {
        self.expressions.lack(part);
        Ok(())
    }

    fn function(&mut self, function: &ast::StmtFunctionDef) -> Translated {
        let ast::StmtFunctionDef { name, parameters, returns, body, .. } = function;
        function.decorator_list.iter().for_each(|decorator| self.expressions.lack(decorator));
        let mut globals = body.iter().filter_map(Stmt::as_global_stmt).flat_map(|global| &global.names);
        if let Some(name) = globals.find(|name| parameters.includes(name)) {
            return self.invalid(name, &format!("name '{name}' is parameter and global"));
        }
        // An annotation has no effect, but a name in it must exist.
        let annotations = parameters.iter().filter_map(|parameter| parameter.annotation()).chain(returns.as_deref());
        for annotation in annotations {
            any_over_expr(annotation, |expr| {
                if let Some(name) = expr.as_name_expr().filter(|_| self.runs_annotations) {
                    self.write(self.expressions.name(&name.id));
                }
                false
            });
        }

        self.functions += 1;
        let header = format!("def {}{}", self.expressions.name(name), self.expressions.parameters(parameters));
        self.plain_suite(header, function, body)?;
        self.functions -= 1;
        Ok(())
    }

    fn attempt(&mut self, attempt: &ast::StmtTry) -> Translated {
        self.plain_suite("try".into(), attempt, &attempt.body)?;
        // A handler must see neither the sandbox's own signals, nor an error that only the sandbox may have.
        self.write("except (KeyboardInterrupt, TimeoutError, MemoryError, NotImplementedError): raise".into());
        self.write("except (TypeError, AttributeError, RecursionError): _lacks('except TypeError')".into());
        for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            let kind = handler.type_.as_ref().map(|kind| self.expressions.code(kind)).unwrap_or_default();
            let name = handler.name.as_ref().map(|name| format!(" as {}", self.expressions.name(name)));
            self.plain_suite(format!("except {kind}{}", name.unwrap_or_default()), handler, &handler.body)?;
        }
        self.plain_suite("else".into(), attempt, &attempt.orelse)
    }

    /// Assigns the value of `value`, which is code.
    fn store(&mut self, target: &Expr, value: String) -> Translated {
        match target {
            Expr::Subscript(at) if at.slice.is_slice_expr() => {
                let (value, list) = (self.kept(value), self.expressions.code(&at.value));
                self.line(format!("_set_slice({list}, {}, {value})", self.expressions.index(&at.slice)))
            }
            Expr::Name(_) | Expr::Subscript(_) => self.line(format!("{} = {value}", self.expressions.code(target))),
            Expr::Tuple(ast::ExprTuple { elts: parts, .. }) | Expr::List(ast::ExprList { elts: parts, .. }) => {
                if parts.iter().filter(|part| part.is_starred_expr()).count() > 1 {
                    return self.invalid(target, "multiple starred expressions in assignment");
                }
                let names = parts.iter().map(|_| self.temporary()).collect_vec();
                let star = |part: &Expr| if part.is_starred_expr() { "*" } else { "" };
                let pattern = parts.iter().zip(&names).map(|(part, name)| format!("{}{name}", star(part))).join(", ");
                self.write(format!("[{pattern}] = {value}"));
                let targets = parts.iter().map(|part| part.as_starred_expr().map_or(part, |rest| &rest.value));
                targets.zip(names).try_for_each(|(target, name)| self.store(target, name))
            }
            _ => self.lack(target),
        }
    }

    /// `target += value` and the like.
    fn update(&mut self, ast::StmtAugAssign { target, op, value, .. }: &ast::StmtAugAssign) -> Translated {
        let place = match &**target {
            Expr::Name(name) => self.expressions.name(&name.id),
            Expr::Subscript(at) if !at.slice.is_slice_expr() => {
                format!(
                    "{}[{}]",
                    self.kept(self.expressions.code(&at.value)),
                    self.kept(self.expressions.code(&at.slice))
                )
            }
            _ => return self.lack(&**target),
        };
        let value = self.expressions.code(value);
        self.line(match (op, self.expressions.operator(*op)) {
            (Operator::Add, _) => format!("{place} = _add_in_place({place}, {value})"),
            (Operator::Mult, _) => format!("{place} = _multiply_in_place({place}, {value})"),
            (_, Some(shim @ ("_subtract" | "_modulo" | "_power"))) => format!("{place} = {shim}({place}, {value})"),
            (_, Some(shim)) => format!("{place} = _in_place({shim}, {place}, {value})"),
            (_, None) => format!("{place} {op}= {value}"),
        })
    }

    /// `import alias`, or `from module import alias`.
    fn import(&self, module: Option<&str>, alias: &ast::Alias) -> String {
        let bind = |name: &str, value: String| format!("{} = {value}", self.expressions.name(name));
        let (name, members) = (alias.name.as_str(), shims::members_of(module.unwrap_or(&alias.name)));
        let bound = alias.asname.as_deref().unwrap_or(name);
        match (module, members) {
            (Some("__future__"), _) if name == "annotations" => "pass".into(),
            (Some(module), Some(members)) if name == "*" && !members.is_empty() => {
                members.iter().map(|member| bind(member, format!("_module_{module}.{member}"))).join("; ")
            }
            (None, Some(_)) => bind(bound, format!("_module_{name}")),
            (Some(module), Some(members)) if members.iter().any(|member| member == name) => {
                bind(bound, format!("_module_{module}.{name}"))
            }
            _ => {
                self.expressions.lack(alias);
                "pass".into()
            }
        }
    }
}
