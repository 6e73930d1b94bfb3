//! An exercise as files that a student can work on, and that pytest grades.

use itertools::Itertools;

use crate::lists::task::{Example, Task};

pub const STATEMENT_FILE: &str = "statement.txt";
pub const STARTER_FILE: &str = "solution.py";
pub const TESTS_FILE: &str = "test_solution.py";
pub const HIDDEN_TESTS_FILE: &str = "test_hidden.py";

/// The statement, and then each example as a call and its result.
pub fn statement(sentence: &str, task: &Task) -> String {
    let line = |example: &Example| format!("    solve({}) == {}\n", example.inputs.iter().join(", "), example.output);
    format!("{sentence}\n\n{}", task.examples().iter().map(line).join(""))
}

/// Only numbers go into the file, so no text of a request can become code.
pub fn tests(examples: &[Example]) -> String {
    let line = |example: &Example| format!("    ([{}], {}),\n", example.inputs.iter().join(", "), example.output);
    format!(
        r#"import pytest

from solution import solve

# The arguments, and what `solve` must return.
CASES = [
{}]


@pytest.mark.parametrize(("arguments", "expected"), CASES, ids=str)
def test_solve(arguments, expected):
    result = solve(*arguments)
    assert result == expected
    assert isinstance(result, bool) == isinstance(expected, bool), "True and False are not 1 and 0"
"#,
        examples.iter().map(line).join("")
    )
}
