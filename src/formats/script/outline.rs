//! The part of Python and JavaScript that blocks can say, before any name has a meaning.

use crate::blocks::error::quoted;
use crate::formats::error::{FormatError, Result, unheld};
use crate::source::{Node, Source, children};

/// Stands for actions, a count or a condition that the student is still to fill in.
pub const HOLE: &str = "___";
/// The platforms' own words for colours.
const PAINTING: [&str; 7] =
    ["paint_corner", "corner_color_is", "paint", "color_is", "color_is_not", "colorIs", "colorIsNot"];

#[derive(Default)]
pub struct Outline<'a> {
    pub functions: Vec<Function<'a>>,
    /// The statements outside any function.
    pub loose: Vec<SourceStatement<'a>>,
    pub imports: Vec<&'a str>,
    /// Lines that only start the program, such as `if __name__ == "__main__":`.
    pub launch: Vec<&'a str>,
}

pub struct Function<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    pub body: Vec<SourceStatement<'a>>,
}

pub struct SourceStatement<'a> {
    pub node: Node<'a>,
    pub form: Form<'a>,
}

/// A missing count or test is a hole.
pub enum Form<'a> {
    Hole,
    Call(&'a str),
    For(Option<u32>, Vec<SourceStatement<'a>>),
    While(Option<Test<'a>>, Vec<SourceStatement<'a>>),
    If(Option<Test<'a>>, Vec<SourceStatement<'a>>, Option<Vec<SourceStatement<'a>>>),
}

#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    pub negated: bool,
}

/// What the two grammars share. They name these nodes differently, and build them alike.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a Source);

impl<'a> Reader<'a> {
    pub fn text(self, node: Node) -> &'a str {
        self.0.text(node)
    }

    pub fn blame(self, node: Node, error: FormatError) -> FormatError {
        FormatError { fault: error.fault, ..self.0.error(node, error.detail).into() }
    }

    /// Refuses `node`, which is `what`, as in "a variable".
    pub fn refuse(self, node: Node, what: &str, mend: &str) -> FormatError {
        let shown = quoted(self.text(node).lines().next().unwrap_or_default());
        self.blame(node, unheld(format!("blocks cannot hold {what}, as in {shown}; {mend}")))
    }

    /// Refuses a statement or an expression by the name of its kind.
    pub fn refuse_kind(self, node: Node) -> FormatError {
        let (what, mend) = match node.kind() {
            "assignment"
            | "augmented_assignment"
            | "assignment_expression"
            | "augmented_assignment_expression"
            | "update_expression"
            | "lexical_declaration"
            | "variable_declaration"
            | "global_statement" => ("a variable", "write the number itself where it is needed"),
            "return_statement" | "break_statement" | "continue_statement" => {
                ("a jump", "let a condition end the loop or skip the rest")
            }
            "function_definition" | "function_declaration" => {
                ("a function inside other code", "move it to the top level")
            }
            "boolean_operator" | "binary_expression" | "comparison_operator" => {
                ("an operator", "test one thing at a time, with one `if` inside another")
            }
            "true" | "false" => ("a fixed condition", "test something in the world"),
            "identifier" => ("a name without brackets", "add `()` to call it"),
            _ => ("this code", "use commands, functions, `for`, `while`, `if` and `else`"),
        };
        self.refuse(node, what, mend)
    }

    /// A part that the grammar always gives.
    pub fn part(self, node: Node<'a>, field: &str) -> Result<Node<'a>> {
        node.child_by_field_name(field).ok_or_else(|| self.refuse_kind(node))
    }

    /// The name and the arguments of a call.
    pub fn called(self, node: Node<'a>) -> Option<(&'a str, Vec<Node<'a>>)> {
        let function =
            node.child_by_field_name("function").filter(|_| matches!(node.kind(), "call" | "call_expression"))?;
        Some((self.text(function), children(node.child_by_field_name("arguments")?)))
    }

    fn plain_call(self, node: Node<'a>) -> Result<&'a str> {
        match self.called(node).ok_or_else(|| self.refuse_kind(node))? {
            (name, arguments) if arguments.is_empty() => Ok(name),
            (name, _) if PAINTING.contains(&name) => Err(self.refuse(node, "painting", "a task has no colours")),
            _ => Err(self.refuse(node, "a call with arguments", "call commands and functions with empty brackets")),
        }
    }

    /// An expression that stands as a statement.
    pub fn command(self, node: Node<'a>) -> Result<SourceStatement<'a>> {
        let form = if self.text(node) == HOLE { Form::Hole } else { Form::Call(self.plain_call(node)?) };
        Ok(SourceStatement { node, form })
    }

    pub fn test(self, mut node: Node<'a>) -> Result<Option<Test<'a>>> {
        let mut negated = false;
        loop {
            let operator = node.child_by_field_name("operator").or(node.child_by_field_name("operators"));
            let operator = operator.map(|operator| self.text(operator));
            let (inner, negates) = match (node.kind(), operator, &children(node)[..]) {
                ("parenthesized_expression", _, &[inner]) => (inner, false),
                ("not_operator", _, &[inner]) | (_, Some("!"), &[inner]) => (inner, true),
                (_, Some(operator @ ("==" | "===" | "!=" | "!==")), &[inner, truth])
                    if matches!(truth.kind(), "true" | "false") =>
                {
                    (inner, operator.starts_with('!') != (truth.kind() == "false"))
                }
                _ if self.text(node) == HOLE => return Ok(None),
                _ => return Ok(Some(Test { node, name: self.plain_call(node)?, negated })),
            };
            (node, negated) = (inner, negated != negates);
        }
    }

    /// A whole number that is written out.
    pub fn number(self, node: Node) -> Result<i64> {
        let number = self.text(node).parse::<i32>().map(i64::from);
        number.map_err(|_| self.refuse(node, "a count that is not a plain number", "write the number itself"))
    }

    /// The rounds of a counter that goes from `first` up to but not onto `end`.
    pub fn rounds(self, node: Node, first: i64, end: i64, step: i64) -> Result<u32> {
        if step == 0 {
            return Err(self.refuse(node, "a counter that stands still", "count in steps of 1"));
        }
        let distance = u64::try_from((end - first) * step.signum()).unwrap_or(0);
        Ok(distance.div_ceil(step.unsigned_abs()).try_into().unwrap_or(u32::MAX))
    }

    pub fn function(self, node: Node<'a>, body: Vec<SourceStatement<'a>>) -> Result<Function<'a>> {
        Ok(Function { node, name: self.text(self.part(node, "name")?), body })
    }

    /// Refuses a function with parameters, and one that does not run when it is called.
    pub fn check_header(self, function: Node<'a>) -> Result<()> {
        if self.text(function).starts_with("async") {
            Err(self.refuse(function, "an `async` function", "remove `async`"))
        } else if let Some(result) = function
            .child_by_field_name("return_type")
            .filter(|own| own.named_child(0).is_none_or(|own| own.kind() != "none"))
        {
            Err(self.refuse(result, "a function with a result", "remove the arrow and what follows it"))
        } else if children(self.part(function, "parameters")?).is_empty() {
            Ok(())
        } else {
            Err(self.refuse(function, "a function with parameters", "write one function for each case"))
        }
    }
}
