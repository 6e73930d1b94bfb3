//! The JSON forms of list tasks and programs.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::api::{Error, ErrorCode, Result, any_case};
use crate::lists::interpret::Value;
use crate::lists::mutate::Score;
use crate::lists::parse::{ParseError, parse_program};
use crate::lists::program::Expr;
use crate::lists::prove::Proof;
use crate::lists::python::to_python;
use crate::lists::task::{Example, Fault, Task, TaskError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ListDomain {
    Lists,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListTask {
    #[serde(deserialize_with = "any_case")]
    pub domain: ListDomain,
    #[schema(min_items = 1, max_items = 64)]
    pub examples: Vec<ListExample>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListExample {
    /// One to three integers or lists, by name.
    #[schema(value_type = BTreeMap<String, ListValue>, example = json!({"x": [3, 1]}))]
    pub inputs: Inputs,
    pub output: ListValue,
}

/// In the order given, which is the order of the Python function's parameters.
#[derive(Clone, Debug)]
pub struct Inputs(pub Vec<(String, ListValue)>);

/// An integer, a list of up to 1000 integers, or (as an output only) a boolean.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
pub enum ListValue {
    Int(i64),
    Bool(bool),
    List(Vec<i64>),
}

impl From<&Value> for ListValue {
    fn from(value: &Value) -> Self {
        match value {
            Value::Int(value) => Self::Int(*value),
            Value::Bool(value) => Self::Bool(*value),
            Value::List(items) => Self::List(items.clone()),
        }
    }
}

impl From<&ListValue> for Value {
    fn from(value: &ListValue) -> Self {
        match value {
            ListValue::Int(value) => Self::Int(*value),
            ListValue::Bool(value) => Self::Bool(*value),
            ListValue::List(items) => Self::List(items.clone()),
        }
    }
}

impl ListTask {
    pub fn read(&self) -> Result<Task> {
        read_task(&self.examples, "task.examples")
    }
}

impl From<&Task> for ListTask {
    fn from(task: &Task) -> Self {
        Self { domain: ListDomain::Lists, examples: write_examples(task.names(), task.examples()) }
    }
}

pub fn write_examples(names: &[String], examples: &[Example]) -> Vec<ListExample> {
    let write = |example: &Example| ListExample {
        inputs: Inputs(names.iter().cloned().zip(example.inputs.iter().map(ListValue::from)).collect()),
        output: (&example.output).into(),
    };
    examples.iter().map(write).collect()
}

/// Reads the examples in `field`. The first one names the inputs.
pub fn read_task(examples: &[ListExample], field: &str) -> Result<Task> {
    let names: Vec<String> =
        examples.iter().take(1).flat_map(|first| &first.inputs.0).map(|(name, _)| name.clone()).collect();
    let read =
        Task::check_names(&names, examples.len()).and_then(|()| Task::new(names.clone(), in_order(examples, &names)?));
    read.map_err(|error| task_error(error, field))
}

/// Reads the examples in `field`, which must go with the task's own.
pub fn read_further(examples: &[ListExample], task: &Task, field: &str) -> Result<Vec<Example>> {
    let read = in_order(examples, task.names()).and_then(|examples| task.check_further(&examples).map(|()| examples));
    read.map_err(|error| task_error(error, field))
}

fn in_order(examples: &[ListExample], names: &[String]) -> std::result::Result<Vec<Example>, TaskError> {
    let read = |(index, example): (usize, &ListExample)| {
        let given = &example.inputs.0;
        let find = |name: &String| given.iter().find(|(known, _)| known == name).map(|(_, value)| value.into());
        let inputs: Option<Vec<Value>> = names.iter().map(find).collect();
        let inputs = inputs.filter(|inputs| inputs.len() == given.len()).ok_or_else(|| TaskError {
            fault: Fault::Invalid,
            path: format!("[{index}].inputs"),
            message: format!("every example needs the same inputs as the task's first; give {}", names.join(", ")),
        })?;
        Ok(Example { inputs, output: (&example.output).into() })
    };
    examples.iter().enumerate().map(read).collect()
}

fn task_error(error: TaskError, field: &str) -> Error {
    let code = match error.fault {
        Fault::Invalid => ErrorCode::InvalidField,
        Fault::TooLarge => ErrorCode::LimitExceeded,
        Fault::Contradictory => ErrorCode::ContradictoryRequest,
    };
    Error::new(code, error.message).in_field(format!("{field}{}", error.path))
}

pub fn text_error(code: ErrorCode, field: &str, error: &ParseError) -> Error {
    Error::new(code, error).in_field(field).at(error.line, error.column)
}

/// A program: its text, or the whole `solution` of a reply.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(examples("Sum(x)"))]
pub enum ListCode {
    Text(String),
    Solution(ListSolution),
}

/// A program in both notations. A reply gives every field; a request needs only `code`.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSolution {
    pub code: String,
    /// A function called `solve`, whose parameters are the task's inputs.
    pub python: Option<String>,
    pub weight: Option<u32>,
}

impl ListSolution {
    pub fn new(program: &Expr, names: &[String]) -> Self {
        Self { code: program.text(names), python: Some(to_python(program, names)), weight: Some(program.weight()) }
    }
}

impl ListCode {
    /// Reads the request's `field`. The program may have holes.
    pub fn read(&self, task: &Task, field: &str) -> Result<Expr> {
        let (Self::Text(text) | Self::Solution(ListSolution { code: text, .. })) = self;
        parse_program(text, task.names()).map_err(|error| text_error(ErrorCode::InvalidCode, field, &error))
    }
}

/// Whether the examples pin the program down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum ListProof {
    /// No lighter program fits the examples, and all of equal weight that do also pass the hidden ones.
    #[schema(title = "ListProved")]
    Proved,
    /// The `rival` fits the examples and breaks the `objective`.
    #[schema(title = "ListRefuted")]
    Refuted { objective: ListObjective, rival: String },
    /// The budget ran out. No such program weighs `checked_weight` or less.
    #[schema(title = "ListPartial")]
    Partial { checked_weight: u32 },
}

/// `weight`: the rival is lighter. `hidden_examples`: it weighs the same, and fails a hidden example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListObjective {
    Weight,
    HiddenExamples,
}

impl ListProof {
    pub fn new(proof: &Proof, names: &[String]) -> Self {
        match proof {
            Proof::Proved => Self::Proved,
            Proof::Lighter(rival) => Self::Refuted { objective: ListObjective::Weight, rival: rival.text(names) },
            Proof::Ambiguous(rival) => {
                Self::Refuted { objective: ListObjective::HiddenExamples, rival: rival.text(names) }
            }
            &Proof::Partial { checked_weight } => Self::Partial { checked_weight },
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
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

impl Serialize for Inputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

// These are read by hand, because serde's `untagged` would lose both the cause and the path of an error.
macro_rules! read_with {
    ($type:ty, $visitor:ident, $expected:literal, $($methods:item)+) => {
        struct $visitor;

        impl<'de> Visitor<'de> for $visitor {
            type Value = $type;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str($expected)
            }

            $($methods)+
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                deserializer.deserialize_any($visitor)
            }
        }
    };
}

read_with! { Inputs, InputsVisitor, "an object with an integer or a list for each input's name",
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> std::result::Result<Inputs, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect::<std::result::Result<_, _>>().map(Inputs)
    }
}

read_with! { ListValue, ValueVisitor, "a whole number within 64 bits, a list of them, or a boolean output",
    fn visit_bool<E>(self, value: bool) -> std::result::Result<ListValue, E> {
        Ok(ListValue::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> std::result::Result<ListValue, E> {
        Ok(ListValue::Int(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<ListValue, E> {
        value.try_into().map(ListValue::Int).map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> std::result::Result<ListValue, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(ListValue::List)
    }
}

read_with! { ListCode, CodeVisitor, "a program's text, or a reply's `solution`",
    fn visit_str<E>(self, text: &str) -> std::result::Result<ListCode, E> {
        Ok(ListCode::Text(text.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> std::result::Result<ListCode, A::Error> {
        ListSolution::deserialize(MapAccessDeserializer::new(fields)).map(ListCode::Solution)
    }
}
