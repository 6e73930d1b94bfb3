//! The JSON forms of list tasks.

// Some forms are read by hand, because serde's `untagged` would lose both the cause and the path of an error.
macro_rules! read_with {
    ($type:ty, $visitor:ident, $expected:literal, $($methods:item)+) => {
        struct $visitor;

        impl<'de> serde::de::Visitor<'de> for $visitor {
            type Value = $type;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str($expected)
            }

            $($methods)+
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                deserializer.deserialize_any($visitor)
            }
        }
    };
}

mod code;

pub use code::{ListCode, ListCoverage, ListFlaw, ListProof, ListScoreParts, ListSolution, Notation, text_error};

use serde::de::{self, MapAccess, SeqAccess};
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::api::{Error, ErrorCode, Result, any_case};
use crate::lists::interpret::Value;
use crate::lists::python::order_in_starter;
use crate::lists::task::{Example, Fault, Task, TaskError, positions_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ListDomain {
    #[default]
    Lists,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListTask {
    #[serde(deserialize_with = "any_case")]
    pub domain: ListDomain,
    /// What the function must return, in one sentence. A generated task has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statement: Option<String>,
    /// The Python that the student starts from. A generated task has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<String>,
    /// The inputs' names, in the order in which the function takes them. Without it, the order in `starter` holds, or
    /// else that of the first example's keys. A generated task has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Vec<String>>,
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

/// In the order given.
#[derive(Clone, Debug)]
pub struct Inputs(pub Vec<(String, ListValue)>);

impl Inputs {
    pub fn new(names: &[String], values: &[Value]) -> Self {
        Self(names.iter().cloned().zip(values.iter().map(ListValue::from)).collect())
    }
}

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
        let by_keys = read_task(&self.examples, "task.examples")?;
        let names = by_keys.names();
        let order = match &self.parameters {
            Some(parameters) => Some(positions_of(parameters, names).ok_or_else(|| {
                Error::invalid("task.parameters", format!("name each input once: {}", names.join(", ")))
            })?),
            None => self.starter.as_deref().and_then(|starter| order_in_starter(starter, names)),
        };
        let task = match order {
            Some(order) => by_keys.reordered(&order),
            None => by_keys,
        };
        Ok(task.stating(self.statement.as_deref().unwrap_or_default()))
    }
}

pub fn write_examples(names: &[String], examples: &[Example]) -> Vec<ListExample> {
    let write = |example: &Example| ListExample {
        inputs: Inputs::new(names, &example.inputs),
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

impl Serialize for Inputs {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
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
