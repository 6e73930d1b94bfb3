//! A program in a request or a reply.

use std::fmt;

use itertools::Itertools;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AnyOfBuilder, Ref, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::ast::Ast;
use crate::api::{Error, ErrorCode, Result};
use crate::blocks::{Block, Condition, Domain, Head, InputError, Program, Statement, Task, Toolbox};
use crate::formats::script::{Frame, Script};
use crate::formats::{Fault, FormatError};
use crate::source::Syntax;

/// A program: its text, its `ast`, a student's `python` or `javascript`, or the whole `solution` of a reply.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Code {
    Text(String),
    Ast(Ast),
    Forms(Box<CodeForms>),
}

/// By hand, so that a generated client can send a reply's `Solution`, which is read as `CodeForms`.
impl PartialSchema for Code {
    fn schema() -> RefOr<Schema> {
        let forms = [Ast::name(), Solution::name(), CodeForms::name()].map(Ref::from_schema_name);
        let description =
            "A program: its text, its `ast`, a student's `python` or `javascript`, or a reply's `solution`.";
        let any = forms.into_iter().fold(AnyOfBuilder::new().item(String::schema()), AnyOfBuilder::item);
        Schema::AnyOf(any.description(Some(description)).examples(["Repeat(3) { move }"]).build()).into()
    }
}

impl ToSchema for Code {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas
            .extend([(Solution::name().into(), Solution::schema()), (CodeForms::name().into(), CodeForms::schema())]);
        Solution::schemas(schemas);
    }
}

/// A program in one form, or in several that agree. The measures are passed over.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CodeForms {
    pub code: Option<String>,
    pub ast: Option<Ast>,
    /// In the words of Stanford Karel. It is read, never run.
    pub python: Option<String>,
    /// Karel only, in the words of CodeHS. It is read, never run.
    pub javascript: Option<String>,
    pub blocks: Option<usize>,
    pub constructs: Option<usize>,
    pub depth: Option<usize>,
}

/// A program with its measures.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    pub code: String,
    pub ast: Ast,
    pub blocks: usize,
    pub constructs: usize,
    pub depth: usize,
}

impl From<&Program> for Solution {
    fn from(program: &Program) -> Self {
        Self {
            code: program.to_string(),
            ast: Ast::new(&program.0),
            blocks: program.blocks(),
            constructs: program.constructs(),
            depth: program.depth(),
        }
    }
}

/// A student's program, and how they wrote it.
#[derive(Clone, Debug)]
pub struct Written {
    pub program: Program,
    lines: Vec<usize>,
    /// Only around Python and JavaScript.
    frame: Option<Frame>,
}

impl From<Program> for Written {
    fn from(program: Program) -> Self {
        Self { program, lines: Vec::new(), frame: None }
    }
}

impl Written {
    pub fn syntax(&self) -> Option<Syntax> {
        self.frame.as_ref().map(|frame| frame.dialect.syntax)
    }

    /// In Python and JavaScript, the line (from 1) of this one of [`Program::statements`].
    pub fn line(&self, statement: usize) -> Option<usize> {
        self.lines.get(statement).copied()
    }

    /// Another program in the student's language. Their comments are lost.
    pub fn rewrite(&self, program: &Program) -> String {
        self.frame.as_ref().map_or_else(|| program.to_string(), |frame| frame.write(program))
    }

    /// A statement without its bodies, as in `pick_beeper()`, `while (frontIsClear())` or `Repeat(3)`.
    pub fn heading(&self, statement: &Statement) -> String {
        if let Some(frame) = &self.frame {
            return frame.dialect.heading(statement);
        }
        let text = Program(vec![statement.clone()]).to_string();
        text.split(" {").next().unwrap_or_default().to_owned()
    }

    /// A kind of block, as in `turn_left()` or `while`.
    pub fn spell(&self, block: Block) -> String {
        match (&self.frame, block, Head::open(block)) {
            (Some(_), Block::Action(action), _) => self.heading(&Statement::Action(action)),
            (Some(_), Block::IfElse, _) => "if … else".to_owned(),
            (Some(_), _, Some(head)) => {
                let heading = self.heading(&Statement::construct(head, Vec::new(), Vec::new()));
                heading.split(' ').next().unwrap_or_default().to_owned()
            }
            _ => block.to_string(),
        }
    }

    pub fn spell_condition(&self, condition: Condition) -> String {
        let call = |frame: &Frame| format!("{}()", frame.dialect.condition(condition));
        self.frame.as_ref().map_or_else(|| condition.to_string(), call)
    }
}

impl Code {
    /// Reads the request's `field`, where there is no task. The program may have holes and empty bodies.
    pub fn read(&self, domain: Domain, field: &str) -> Result<Program> {
        Ok(self.read_with(domain, &Toolbox::full(domain), field)?.program)
    }

    /// Reads code that is meant for this task, whose toolbox has the given functions, and says whether a student's own
    /// `turn_right` is a block.
    pub fn read_for(&self, task: &Task, field: &str) -> Result<Written> {
        self.read_with(task.domain, &task.toolbox, field)
    }

    pub(super) fn read_with(&self, domain: Domain, toolbox: &Toolbox, field: &str) -> Result<Written> {
        let blocks = |read: std::result::Result<Program, InputError>, field: &str| {
            read.map(Written::from).map_err(|error| Error::input(ErrorCode::InvalidCode, field, error))
        };
        let forms = match self {
            Self::Text(text) => return blocks(Program::parse_with(text, domain, &toolbox.given), field),
            Self::Ast(ast) => return blocks(ast.read(domain, &toolbox.given), field),
            Self::Forms(forms) => forms,
        };
        let part = |name: &str| format!("{field}.{name}");
        if forms.javascript.is_some() && domain != Domain::Karel {
            let detail = format!("only Karel takes `javascript`; send a {} program as text or `python`", domain.name());
            return Err(Error::invalid(part("javascript"), detail));
        }
        if forms.python.is_some() && forms.javascript.is_some() {
            return Err(
                Error::new(ErrorCode::ContradictoryRequest, "send `python` or `javascript`, not both").in_field(field)
            );
        }
        let script = |syntax, text: &str, field: String| match Script::read(syntax, text, domain, toolbox) {
            Ok(Script { program, lines, frame }) => Ok(Written { program, lines, frame: Some(frame) }),
            Err(FormatError { fault, detail, position, .. }) => {
                let code = if fault == Fault::Unheld { ErrorCode::NotRepresentable } else { ErrorCode::InvalidCode };
                Err(Error { position, ..Error::new(code, detail).in_field(field) })
            }
        };
        let readings = [
            ("python", forms.python.as_ref().map(|text| script(Syntax::Python, text, part("python")))),
            ("javascript", forms.javascript.as_ref().map(|text| script(Syntax::JavaScript, text, part("javascript")))),
            (
                "code",
                forms
                    .code
                    .as_ref()
                    .map(|text| blocks(Program::parse_with(text, domain, &toolbox.given), &part("code"))),
            ),
            ("ast", forms.ast.as_ref().map(|ast| blocks(ast.read(domain, &toolbox.given), &part("ast")))),
        ];
        let given = readings.into_iter().filter_map(|(name, reading)| Some(reading?.map(|written| (name, written))));
        let mut given = given.try_collect::<_, Vec<_>, _>()?.into_iter();
        let Some((first, written)) = given.next() else {
            let detail = "a program needs `code`, `ast`, `python` or `javascript`; add one";
            return Err(Error::new(ErrorCode::MissingField, detail).in_field(field));
        };
        match given.find(|(_, other)| other.program != written.program) {
            Some((other, _)) => {
                let detail = format!("`{first}` and `{other}` are different programs; send only one of them");
                Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field(field))
            }
            None => Ok(written),
        }
    }
}

/// By hand, because serde's `untagged` would lose the path to a wrong field.
impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(CodeVisitor)
    }
}

struct CodeVisitor;

impl<'de> Visitor<'de> for CodeVisitor {
    type Value = Code;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a program's text, its `ast`, an object with `python` or `javascript`, or a reply's `solution`")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Code, E> {
        Ok(Code::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, nodes: A) -> std::result::Result<Code, A::Error> {
        Ast::deserialize(SeqAccessDeserializer::new(nodes)).map(Code::Ast)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> std::result::Result<Code, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(fields)).map(Code::Forms)
    }
}
