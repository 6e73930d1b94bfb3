//! A task: named inputs and examples, checked once.

use itertools::Itertools;

use super::constants;
use super::interpret::{Interpreter, Value, run};
use super::op::{Type, in_range};
use super::program::Expr;
use crate::budget::{Budget, Stop};

pub const MAX_INPUTS: usize = 3;
pub const MAX_EXAMPLES: usize = 64;
pub const MAX_LIST_LEN: usize = 1000;
const MAX_NAME_LEN: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub inputs: Vec<Value>,
    pub output: Value,
}

impl Example {
    pub fn passes(&self, program: &Expr) -> bool {
        run(program, &self.inputs).is_ok_and(|value| value == self.output)
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.inputs.iter().chain([&self.output]).map(|value| value.items().len()).sum()
    }
}

/// A search gives up on a program that makes a longer list than this on one of the examples.
pub fn longest_list_searched(examples: &[Example]) -> usize {
    const AT_LEAST: usize = 24;
    let values = examples.iter().flat_map(|example| example.inputs.iter().chain([&example.output]));
    values.map(|value| 3 * value.items().len()).fold(AT_LEAST, usize::max)
}

/// What the program gives, if anything, paid for from the budget.
pub fn output(program: &Expr, inputs: &[Value], budget: &mut Budget) -> Result<Option<Value>, Stop> {
    let mut interpreter = Interpreter::default();
    let result = interpreter.run(program, inputs);
    budget.spend(interpreter.work()).map(|()| result.ok())
}

/// The position of the first example that the program fails.
pub fn first_failure(program: &Expr, examples: &[Example], budget: &mut Budget) -> Result<Option<usize>, Stop> {
    let mut interpreter = Interpreter::default();
    for (position, example) in examples.iter().enumerate() {
        let result = interpreter.run(program, &example.inputs);
        budget.spend(interpreter.work())?;
        if !result.is_ok_and(|value| value == example.output) {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    names: Vec<String>,
    examples: Vec<Example>,
    /// The uncommon numbers that its statement names.
    pub(super) stated: Vec<i64>,
}

/// What is wrong with some examples. `path` leads from their list to the part at fault.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("examples{path}: {message}")]
pub struct TaskError {
    pub fault: Fault,
    pub path: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Invalid,
    TooLarge,
    Contradictory,
}

fn fail(fault: Fault, path: impl Into<String>, message: String) -> Result<(), TaskError> {
    Err(TaskError { fault, path: path.into(), message })
}

fn check_count(count: usize, least: usize, most: usize, what: &str, path: &str) -> Result<(), TaskError> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let fault = if count > most { Fault::TooLarge } else { Fault::Invalid };
    fail(fault, path, format!("there are {count} {what}; give {least} to {most}"))
}

impl Task {
    /// Every example must list its inputs in the order of `names`.
    pub fn new(names: Vec<String>, examples: Vec<Example>) -> Result<Self, TaskError> {
        Self::check_names(&names, examples.len())?;
        let task = Self { names, examples, stated: Vec::new() };
        task.check_further(&task.examples).map(|()| task)
    }

    pub fn stating(self, statement: &str) -> Self {
        Self { stated: constants::stated(statement), ..self }
    }

    /// The same task with its inputs in another order, which comes from [`positions_of`].
    pub fn reordered(mut self, order: &[usize]) -> Self {
        self.names = order.iter().map(|&old| self.names[old].clone()).collect();
        for example in &mut self.examples {
            example.inputs = order.iter().map(|&old| example.inputs[old].clone()).collect();
        }
        self
    }

    pub fn check_names(names: &[String], examples: usize) -> Result<(), TaskError> {
        check_count(examples, 1, MAX_EXAMPLES, "examples", "")?;
        check_count(names.len(), 1, MAX_INPUTS, "inputs", "[0].inputs")?;
        for (index, name) in names.iter().enumerate() {
            check_name(name).or_else(|message| fail(Fault::Invalid, "[0].inputs", message))?;
            if names[..index].contains(name) {
                return fail(Fault::Invalid, "[0].inputs", format!("`{name}` is given twice; keep one"));
            }
        }
        Ok(())
    }

    /// Checks that examples have the task's types, and contradict neither it nor each other.
    pub fn check_further(&self, examples: &[Example]) -> Result<(), TaskError> {
        check_count(examples.len(), 0, MAX_EXAMPLES, "examples", "")?;
        let first = &self.examples[0];
        for (index, example) in examples.iter().enumerate() {
            check_count(
                example.inputs.len(),
                self.names.len(),
                self.names.len(),
                "inputs",
                &format!("[{index}].inputs"),
            )?;
            for ((name, value), model) in self.names.iter().zip(&example.inputs).zip(&first.inputs) {
                let path = format!("[{index}].inputs.{name}");
                if value.kind() == Type::Bool {
                    return fail(
                        Fault::Invalid,
                        path,
                        "an input cannot be a boolean; give an integer or a list".into(),
                    );
                }
                check_value(value, model.kind(), path)?;
            }
            check_value(&example.output, first.output.kind(), format!("[{index}].output"))?;
        }
        for (index, example) in examples.iter().enumerate().rev() {
            let contradicts = |other: &&Example| other.inputs == example.inputs && other.output != example.output;
            if let Some(other) = self.examples.iter().chain(examples).find(contradicts) {
                let output = other.output.abridged();
                let message = format!("another example has the same inputs and the output {output}; correct one");
                return fail(Fault::Contradictory, format!("[{index}].output"), message);
            }
        }
        Ok(())
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn examples(&self) -> &[Example] {
        &self.examples
    }

    pub fn input_types(&self) -> Vec<Type> {
        self.examples[0].inputs.iter().map(Value::kind).collect()
    }

    pub fn output_type(&self) -> Type {
        self.examples[0].output.kind()
    }
}

/// Where each of `wanted` stands among `names`, if the two differ only in their order.
pub fn positions_of(wanted: &[impl AsRef<str>], names: &[String]) -> Option<Vec<usize>> {
    let position = |wanted: &str| names.iter().position(|name| name == wanted);
    let order: Vec<usize> = wanted.iter().map(|name| position(name.as_ref())).collect::<Option<_>>()?;
    (order.len() == names.len() && order.iter().all_unique()).then_some(order)
}

fn check_value(value: &Value, wanted: Type, path: String) -> Result<(), TaskError> {
    if value.kind() != wanted {
        let (got, wanted) = (value.kind().described(), wanted.described());
        return fail(
            Fault::Invalid,
            path,
            format!("it is {got} here, but {wanted} in the first example; use one type"),
        );
    }
    if !value.items().iter().all(|&item| in_range(item)) {
        return fail(Fault::TooLarge, path, format!("a number is too large; use -{0} to {0}", i64::MAX));
    }
    check_count(value.items().len(), 0, MAX_LIST_LEN, "items in the list", &path)
}

/// Names go into program text and into Python, so only plain identifiers pass.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if plain && name.len() <= MAX_NAME_LEN && !name.eq_ignore_ascii_case("lambda") {
        return Ok(());
    }
    Err(format!(
        "`{name:.40}` cannot be a name; use up to {MAX_NAME_LEN} letters, digits and underscores, \
         starting with a letter, other than `lambda`"
    ))
}
