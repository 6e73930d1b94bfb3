//! The JSON forms of list programs and their proofs.

use serde::de::MapAccess;
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::{Error, ErrorCode, Result};
use crate::lists::grade::Attempt;
use crate::lists::mutate::Score;
use crate::lists::parse::{ParseError, parse_program};
use crate::lists::program::Expr;
use crate::lists::prove::{Proof, covered_constants};
use crate::lists::python::{is_python, read_program, to_loop, to_python};
use crate::lists::task::{Task, longest_list_searched};
use crate::source::MAX_BYTES;

pub fn text_error(code: ErrorCode, field: &str, error: &ParseError) -> Error {
    Error::new(code, error).in_field(field).at(error.line, error.column)
}

/// A program: its text, `{"python": …}`, or the whole `solution` of a reply.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(examples("Sum(x)"))]
pub enum ListCode {
    Text(String),
    Forms(ListCodeForms),
}

/// Give `code` or `python`. With both, `code` is read.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListCodeForms {
    pub code: Option<String>,
    /// A student's program may be any function. Elsewhere its body is one `return`, in which `...` is a hole.
    pub python: Option<String>,
    /// Ignored.
    pub r#loop: Option<String>,
    /// Ignored.
    pub weight: Option<u32>,
}

/// A program in each notation.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ListSolution {
    pub code: String,
    /// A function called `solve`, whose parameters are the task's inputs.
    pub python: String,
    /// The same function as a beginner writes it, with plain loops.
    pub r#loop: String,
    pub weight: u32,
}

impl ListSolution {
    pub fn new(program: &Expr, names: &[String]) -> Self {
        Self {
            code: program.text(names),
            python: to_python(program, names),
            r#loop: to_loop(program, names),
            weight: program.weight(),
        }
    }
}

pub enum Notation<'a> {
    Operations(&'a str),
    Python(&'a str),
}

impl ListCode {
    pub fn notation(&self, field: &str) -> Result<Notation<'_>> {
        match self {
            Self::Text(text) if is_python(text) => Ok(Notation::Python(text)),
            Self::Text(text) | Self::Forms(ListCodeForms { code: Some(text), .. }) => Ok(Notation::Operations(text)),
            Self::Forms(ListCodeForms { python: Some(text), .. }) => Ok(Notation::Python(text)),
            Self::Forms(_) => Err(Error::new(ErrorCode::MissingField, "give `code` or `python`").in_field(field)),
        }
    }

    /// Reads a student's program, which may be any Python.
    pub fn read_attempt(&self, task: &Task, field: &str) -> Result<Attempt> {
        match self.notation(field)? {
            Notation::Operations(_) => self.read(task, field).map(Attempt::Operations),
            Notation::Python(text) if text.len() > MAX_BYTES => {
                let detail = format!("the Python text is longer than {MAX_BYTES} bytes");
                Err(Error::new(ErrorCode::InvalidCode, detail).in_field(field))
            }
            Notation::Python(text) => Ok(Attempt::Python(text.into(), self.read(task, field).ok())),
        }
    }

    /// Reads the request's `field`. The program may have holes.
    pub fn read(&self, task: &Task, field: &str) -> Result<Expr> {
        let code = ErrorCode::InvalidCode;
        match self.notation(field)? {
            Notation::Operations(text) => {
                parse_program(text, task.names()).map_err(|error| text_error(code, field, &error))
            }
            Notation::Python(text) => {
                read_program(text, task.names(), &task.input_types()).map_err(|error| Error::input(code, field, error))
            }
        }
    }
}

read_with! { ListCode, CodeVisitor, "a program's text, an object with `python`, or a reply's `solution`",
    fn visit_str<E>(self, text: &str) -> std::result::Result<ListCode, E> {
        Ok(ListCode::Text(text.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> std::result::Result<ListCode, A::Error> {
        ListCodeForms::deserialize(MapAccessDeserializer::new(fields)).map(ListCode::Forms)
    }
}

/// Whether the examples pin the program down, among the programs that the proof covers: those with any operation and
/// these `constants`, that make no list longer than `longest_list` on the examples.
// `ListCoverage` is spelt out, since generators of clients cannot name a variant with flattened fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum ListProof {
    /// No lighter program fits the examples, and all of equal weight that do also pass the hidden ones.
    #[schema(title = "ListProved")]
    Proved { constants: Vec<i64>, longest_list: usize },
    /// The `rival` fits the examples and breaks the `objective`.
    #[schema(title = "ListRefuted")]
    Refuted { objective: ListObjective, rival: String },
    /// The budget ran out. No such program weighs `checked_weight` or less.
    #[schema(title = "ListPartial")]
    Partial { checked_weight: u32, constants: Vec<i64>, longest_list: usize },
}

/// The programs that a search has ruled out: any operation, within these two bounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct ListCoverage {
    /// The integers that they may hold.
    pub constants: Vec<i64>,
    /// The longest list that they may make while they run on the examples.
    pub longest_list: usize,
}

impl ListCoverage {
    pub fn new(constants: &[i64], longest_list: usize) -> Self {
        Self { constants: itertools::sorted(constants.iter().copied()).collect(), longest_list }
    }
}

/// `weight`: the rival is lighter. `hidden_examples`: it weighs the same, and fails a hidden example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListObjective {
    Weight,
    HiddenExamples,
}

impl ListProof {
    pub fn new(proof: &Proof, solution: &Expr, task: &Task) -> Self {
        let refuted = |objective, rivals: &[Expr]| Self::Refuted { objective, rival: rivals[0].text(task.names()) };
        let ListCoverage { constants, longest_list } =
            ListCoverage::new(&covered_constants(solution), longest_list_searched(task.examples()));
        match proof {
            Proof::Proved => Self::Proved { constants, longest_list },
            Proof::Lighter(rivals) => refuted(ListObjective::Weight, rivals),
            Proof::Ambiguous { rivals, .. } => refuted(ListObjective::HiddenExamples, rivals),
            &Proof::Partial { checked_weight } => Self::Partial { checked_weight, constants, longest_list },
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Proved { .. } => "proved",
            Self::Refuted { .. } => "refuted",
            Self::Partial { .. } => "partial",
        }
    }
}

/// The score is `rejected / mutants`.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct ListScoreParts {
    /// The programs that differ from this one in one node.
    pub mutants: usize,
    /// Those of them that fail an example.
    pub rejected: usize,
}

impl From<Score> for ListScoreParts {
    fn from(Score { mutants, rejected }: Score) -> Self {
        Self { mutants, rejected }
    }
}

/// `redundant_part`: the examples still pass with one call cut out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListFlaw {
    UnusedInput,
    RedundantPart,
}
