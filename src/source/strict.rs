//! What the grammars forgive, since they are made for editors, and the languages do not.

use super::{Node, Source, Syntax, children, error_at};
use crate::blocks::InputError;
use crate::blocks::error::quoted;

/// Levels of the syntax tree. A reader may recurse over any tree that `parse` returns.
pub const MAX_DEPTH: usize = 200;

const PYTHON_KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
const JAVASCRIPT_KEYWORDS: &str = "break case catch class const continue debugger default delete do else enum export \
    extends false finally for function if import in instanceof new null return super switch this throw true try \
    typeof var void while with";

impl Syntax {
    pub fn is_keyword(self, word: &str) -> bool {
        let keywords = if self == Self::Python { PYTHON_KEYWORDS } else { JAVASCRIPT_KEYWORDS };
        keywords.split(' ').any(|keyword| keyword == word)
    }
}

impl Source {
    pub(super) fn check_strictly(&self, syntax: Syntax) -> Result<(), InputError> {
        // The grammars take these for spaces: what text from a web page can hide, and a `\` that no line follows.
        let unseen = self.text.match_indices(['\u{200b}', '\u{2060}']).map(|(start, _)| (start, "invisible character"));
        let dangling = self.text.trim_end().strip_suffix('\\').map(|before| (before.len(), "`\\`"));
        for (start, what) in unseen.chain(dangling) {
            let around = self.root().descendant_for_byte_range(start, start + 1);
            if around.is_none_or(|node| !matches!(node.kind(), "comment" | "string_content" | "string_fragment")) {
                let (line, before) = (1..).zip(self.text[..start].split('\n')).last().unwrap_or_default();
                let detail = format!("this is not valid {}: remove the {what}", syntax.name());
                return Err(error_at(line, before.chars().count() + 1, detail));
            }
        }
        self.check_node(syntax, self.root(), 0, false)
    }

    fn check_node(&self, syntax: Syntax, node: Node, depth: usize, in_brackets: bool) -> Result<(), InputError> {
        if depth > MAX_DEPTH {
            return Err(self.error(node, "the code is nested too deeply"));
        }
        let parts = Vec::from_iter(node.children(&mut node.walk()));
        let in_brackets = in_brackets || parts.iter().any(|part| matches!(part.kind(), "(" | "[" | "{"));
        let fault = self.misspelt(syntax, node).or_else(|| stray_comma(node, &parts));
        let fault =
            fault.or_else(|| self.broken_line(node, &parts).filter(|_| syntax == Syntax::Python && !in_brackets));
        if let Some((culprit, cause)) = fault {
            return Err(self.error(culprit, format!("this is not valid {}: {cause}", syntax.name())));
        }
        let children = children(node);
        if syntax == Syntax::Python {
            self.check_indentation(node, &children)?;
        }
        children.into_iter().try_for_each(|child| self.check_node(syntax, child, depth + 1, in_brackets))
    }

    fn misspelt<'a>(&self, syntax: Syntax, node: Node<'a>) -> Option<(Node<'a>, String)> {
        let text = self.text(node);
        let is_padded = || text.starts_with('0') && text.trim_start_matches('0').starts_with(char::is_numeric);
        let body_start = || node.child_by_field_name("body").map_or(node.end_byte(), |body| body.start_byte());
        let heading = || &self.text[node.start_byte()..body_start()];
        let cause = match node.kind() {
            "identifier" if syntax.is_keyword(text) => "is a word of the language, and cannot stand here",
            // JavaScript reads it in base 8.
            "integer" | "number" if is_padded() => "must not begin with 0",
            "string" if text.contains('\n') && !["\"\"\"", "'''", "\\\n"].iter().any(|mark| text.contains(mark)) => {
                "lacks its closing quote on this line"
            }
            // A line break stands for a `;` only at the end of a statement.
            "for_statement" if syntax == Syntax::JavaScript && heading().matches(';').count() < 2 => "lacks a `;`",
            _ => return None,
        };
        Some((node, format!("{} {cause}", quoted(text))))
    }

    /// A line break in a Python statement or heading, outside any brackets.
    fn broken_line<'a>(&self, node: Node<'a>, parts: &[Node<'a>]) -> Option<(Node<'a>, String)> {
        let holds_lines =
            matches!(node.kind(), "module" | "block" | "decorated_definition" | "string" | "string_content");
        let heading = parts.split_inclusive(|part| part.kind() == ":").next().filter(|_| !holds_lines)?;
        let is_broken = |gap: &str| gap.replace("\\\n", "").contains('\n');
        let pair = heading.windows(2).find(|pair| is_broken(&self.text[pair[0].end_byte()..pair[1].start_byte()]))?;
        Some((pair[1], "join this to the line above".to_owned()))
    }

    /// An empty block, and uneven indentation.
    fn check_indentation(&self, node: Node, children: &[Node]) -> Result<(), InputError> {
        let indent = |node: Node| Some(self.lead_in(node)).filter(|text| text.trim_start().is_empty());
        let expected = match (node.kind(), children.first()) {
            ("module", _) => Some(""),
            // Tabs and spaces must not be mixed so that the depth depends on the width of a tab.
            ("block", Some(&first)) => {
                let outer = node.parent().and_then(indent).map(str::len);
                indent(first).filter(|own| Some(own.len()) > outer)
            }
            ("block", None) => {
                return Err(self.error(node.parent().unwrap_or(node), "an indented block must follow this line"));
            }
            ("if_statement" | "for_statement" | "while_statement", _) => indent(node),
            _ => return Ok(()),
        };
        let lines_up = |child: &&Node| matches!(node.kind(), "module" | "block") || child.kind().ends_with("_clause");
        match children.iter().filter(lines_up).find(|&&child| indent(child).is_some_and(|own| Some(own) != expected)) {
            Some(&child) => Err(self.error(child, "the indentation does not match the lines above")),
            None => Ok(()),
        }
    }
}

/// A comma with nothing in front of it, as in `move(,)`.
fn stray_comma<'a>(node: Node<'a>, parts: &[Node<'a>]) -> Option<(Node<'a>, String)> {
    let tokens = Vec::from_iter(parts.iter().filter(|part| !part.is_extra()));
    let pair = tokens.windows(2).find(|pair| pair[1].kind() == "," && matches!(pair[0].kind(), "(" | "[" | "{" | ","));
    pair.filter(|_| node.kind() != "array").map(|pair| (*pair[1], "remove this `,`".to_owned()))
}
