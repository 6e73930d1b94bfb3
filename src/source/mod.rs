//! Students' Python and JavaScript as syntax trees. The text is parsed and never run.

mod strict;

use std::cell::Cell;
use std::ops::ControlFlow;

pub use tree_sitter::Node;
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use crate::blocks::InputError;
use crate::blocks::error::quoted;

pub const MAX_BYTES: usize = 32 * 1024;

// Work is counted, not timed, so that a busy machine refuses no sound text. A unit takes about a microsecond.
const MAX_WORK: usize = 12_000;
/// The parser reports after every hundred steps. Steps that recover from an error cost more.
const WORK_OF_A_REPORT: usize = 40;
const WORK_OF_A_REPORT_IN_ERROR: usize = 200;
/// The text is handed over in chunks of one unit each, because the scanners can read it again and again.
const CHUNK_BYTES: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Python,
    JavaScript,
}

impl Syntax {
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
        }
    }

    fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
        }
    }
}

/// A text with no syntax error, and its tree.
pub struct Source {
    text: String,
    tree: Tree,
}

impl Source {
    pub fn parse(syntax: Syntax, text: &str) -> Result<Self, InputError> {
        let name = syntax.name();
        if text.len() > MAX_BYTES {
            return Err(InputError::new(format!("the {name} text is longer than {MAX_BYTES} bytes")));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let tree = parse_within_limit(syntax, &text)?;
        let source = Self { text, tree };
        source.check_syntax(syntax)?;
        source.check_strictly(syntax)?;
        Ok(source)
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    /// An error that gives the line and column at which `node` starts.
    pub fn error(&self, node: Node, detail: impl std::fmt::Display) -> InputError {
        error_at(line(node), self.lead_in(node).chars().count() + 1, detail)
    }

    /// What stands before `node` on its line.
    fn lead_in(&self, node: Node) -> &str {
        &self.text[node.start_byte() - node.start_position().column..node.start_byte()]
    }

    fn check_syntax(&self, syntax: Syntax) -> Result<(), InputError> {
        let mut node = self.root();
        if !node.has_error() {
            return Ok(());
        }
        while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
            node = child;
        }
        let name = syntax.name();
        if let Some((line, column)) = self.missing_colon(node).filter(|_| syntax == Syntax::Python) {
            return Err(error_at(line, column, "this is not valid Python: the line must end with `:`"));
        }
        if node.is_missing() {
            return Err(self.error(node, format!("this is not valid {name}: `{}` is missing", node.kind())));
        }
        // An error node may open with whole statements that are sound.
        let is_sound =
            |child: &Node| ["statement", "definition", "declaration"].iter().any(|end| child.kind().ends_with(end));
        let culprit =
            node.children(&mut node.walk()).find(|child| !child.is_extra() && !is_sound(child)).unwrap_or(node);
        let near = self.text[culprit.start_byte()..].lines().next().unwrap_or_default();
        Err(self.error(culprit, format!("this is not valid {name}, from {}", quoted(near))))
    }

    /// The end of a header with no colon, in a faulty node or on the line before, since the parser notices it late.
    fn missing_colon(&self, fault: Node) -> Option<(usize, usize)> {
        let lines = (1..).zip(self.text.lines().map(|text| text.split('#').next().unwrap_or_default().trim_end()));
        let lines = Vec::from_iter(lines.take(fault.end_position().row + 1).filter(|(_, text)| !text.is_empty()));
        let first = lines.partition_point(|&(number, _)| number < line(fault)).saturating_sub(1);
        let lacks_colon = |text: &str| {
            let word = text.trim_start().split([' ', '(']).next().unwrap_or_default();
            ["def", "if", "elif", "else", "for", "while"].contains(&word)
                && !text.contains(':')
                && text.matches('(').count() == text.matches(')').count()
        };
        lines[first..]
            .iter()
            .find(|(_, text)| lacks_colon(text))
            .map(|&(number, text)| (number, text.chars().count() + 1))
    }
}

fn error_at(line: usize, column: usize, detail: impl std::fmt::Display) -> InputError {
    InputError { position: Some((line, column)), ..InputError::new(format!("line {line}, column {column}: {detail}")) }
}

/// The line on which `node` starts, from 1.
pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

/// The named children of `node`, without comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

fn parse_within_limit(syntax: Syntax, text: &str) -> Result<Tree, InputError> {
    let mut parser = Parser::new();
    parser.set_language(&syntax.grammar()).expect("the grammar is built for this tree-sitter");
    let (work, mut first_fault) = (Cell::new(0), None);
    let spend = |units: usize| work.replace(work.get() + units) + units <= MAX_WORK;
    let mut report = |state: &ParseState| {
        first_fault = first_fault.or(state.has_error().then(|| state.current_byte_offset()));
        let units = if first_fault.is_some() { WORK_OF_A_REPORT_IN_ERROR } else { WORK_OF_A_REPORT };
        if spend(units) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut read = |offset: usize, _| {
        let rest = text.as_bytes().get(offset..).filter(|_| spend(1)).unwrap_or_default();
        &rest[..rest.len().min(CHUNK_BYTES)]
    };
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut report)));
    let name = syntax.name();
    tree.filter(|_| work.get() <= MAX_WORK).ok_or_else(|| match first_fault {
        Some(offset) => {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            error_at(line, 1, format!("this is not valid {name}, here or a little above"))
        }
        None => InputError::new(format!("the {name} text is too long to read; remove code or comments")),
    })
}
