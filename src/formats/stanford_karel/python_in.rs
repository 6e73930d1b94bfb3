//! Reads the part of Python that blocks can say. Nothing is ever run.

use std::collections::HashMap;

use super::{BLOCKS_COMMENT, COMMANDS, CONDITIONS_COMMENT, LIMIT_COMMENT, TESTS};
use crate::blocks::error::quoted;
use crate::blocks::{Action, Condition, Domain, Head, InputError, Program, Statement, Toolbox};
use crate::formats::error::{FormatError, Result, invalid, unheld};
use crate::formats::listed;
use crate::formats::reading::Tally;

/// These bound the work of writing functions out, which can double with each level even if they hold no block.
const MAX_EXPANDED_LINES: usize = 10_000;
const MAX_STATEMENT_BYTES: usize = 500;
const MAX_CALL_DEPTH: usize = 32;

pub struct Script {
    pub toolbox: Toolbox,
    pub code: Program,
    pub notes: Vec<String>,
}

/// One statement or header.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl Line<'_> {
    fn blame(self, error: FormatError) -> FormatError {
        error.at(format!("line {}", self.number))
    }

    fn refuse(self, mend: &str) -> FormatError {
        self.blame(unheld(format!("blocks cannot hold {}; {mend}", quoted(self.text))))
    }
}

pub fn read(text: &str) -> Result<Script> {
    let bare = without_comments_and_strings(text);
    let lines = lines(&bare);
    if let Some(long) = lines.iter().find(|line| line.text.len() > MAX_STATEMENT_BYTES) {
        return Err(long.refuse("the statement is too long"));
    }
    let mut reader = Reader::default();
    let mut rest = lines.as_slice();
    while let Some((line, body)) = take_statement(&mut rest) {
        let defined = keyword(line.text, "def").map(|header| header.split("->").next().and_then(called));
        match defined {
            Some(Some(name)) => drop(reader.functions.insert(name, body)),
            Some(None) => return Err(line.refuse("a function may have no parameters")),
            None if ["import ", "from ", "if __name__", "run_karel_program"]
                .iter()
                .any(|w| line.text.starts_with(w)) => {}
            None => return Err(line.refuse("keep the program inside `def main():`")),
        }
    }
    let main = *reader.functions.get("main").ok_or_else(|| invalid("the program has no `def main():`"))?;
    let code = Program(reader.body(main, 0)?);
    let note = "Blocks have no functions, so each call is written out in its place.";
    let notes = Vec::from_iter(reader.wrote_out.then(|| note.to_owned()));
    Ok(Script { toolbox: read_toolbox(text, &code).map_err(|error| error.at("in the toolbox comments"))?, code, notes })
}

fn read_toolbox(text: &str, code: &Program) -> Result<Toolbox> {
    let comment = |start: &str| {
        let mut lines = text.lines().filter_map(|line| line.trim().split_at_checked(start.len()));
        lines.find(|(first, _)| first.eq_ignore_ascii_case(start)).map(|(_, rest)| rest.trim())
    };
    fn names<T>(list: &str, find: fn(Domain, &str) -> std::result::Result<T, InputError>) -> Result<Vec<T>> {
        list.split(',').filter(|name| !name.trim().is_empty()).map(|name| Ok(find(Domain::Karel, name)?)).collect()
    }
    let used = code.each_construct().filter_map(|construct| construct.head.condition());
    let blocks = comment(BLOCKS_COMMENT).map(|list| names(list, Domain::block)).transpose()?;
    let conditions = comment(CONDITIONS_COMMENT).map(|list| names(list, Domain::condition)).transpose()?;
    let limit = |text: &str| text.parse().map_err(|_| invalid(format!("{} is not a block limit", quoted(text))));
    Ok(Toolbox::new(
        blocks.unwrap_or_else(|| Domain::Karel.default_blocks().collect()),
        conditions.unwrap_or_else(|| Domain::Karel.default_conditions().chain(used).collect()),
        comment(LIMIT_COMMENT).map(limit).transpose()?,
    ))
}

/// Keeps the line breaks. No block takes a string, so only docstrings and the world's name are lost.
fn without_comments_and_strings(mut text: &str) -> String {
    let mut bare = String::new();
    while let Some(start) = text.find(['#', '"', '\'']) {
        bare += &text[..start];
        text = &text[start..];
        let opener = if text.starts_with("\"\"\"") || text.starts_with("'''") { &text[..3] } else { &text[..1] };
        let closer = if opener == "#" { "\n" } else { opener };
        let (skipped, rest) = text[opener.len()..].split_once(closer).unwrap_or((&text[opener.len()..], ""));
        bare.extend(skipped.matches('\n').chain(closer.matches('\n')));
        text = rest;
    }
    bare + text
}

/// Statements that share a line with their header count as indented under it.
fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (number, raw) in (1..).zip(text.lines()) {
        let margin = raw.chars().take_while(|character| character.is_whitespace());
        let mut indent = margin.fold(0, |width, space| if space == '\t' { width / 8 * 8 + 8 } else { width + 1 });
        let mut simple = raw;
        if let Some((header, rest)) = raw.split_once(':') {
            lines.push(Line { number, indent, text: header.trim() });
            (indent, simple) = (usize::MAX, rest);
        }
        let statements = simple.split(';').map(str::trim).filter(|text| !text.is_empty());
        lines.extend(statements.map(|text| Line { number, indent, text }));
    }
    lines
}

/// Takes the first line and the lines indented under it.
fn take_statement<'a, 'b>(lines: &mut &'b [Line<'a>]) -> Option<(Line<'a>, &'b [Line<'a>])> {
    let first = *lines.split_off_first()?;
    let inner = lines.iter().take_while(|line| line.indent > first.indent).count();
    Some((first, lines.split_off(..inner)?))
}

/// What follows a keyword.
fn keyword<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.strip_prefix(word).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '('])).map(str::trim)
}

/// The name in `name()`.
fn called(text: &str) -> Option<&str> {
    Some(text.trim().strip_suffix(')')?.trim_end().strip_suffix('(')?.trim_end())
}

fn bracketed(text: &str) -> Option<&str> {
    Some(text.strip_prefix('(')?.strip_suffix(')')?.trim())
}

fn condition(mut text: &str) -> Option<Condition> {
    let mut negated = false;
    while let Some(inner) = bracketed(text).or_else(|| keyword(text, "not").inspect(|_| negated = !negated)) {
        text = inner;
    }
    let name = called(text)?;
    let test = Condition::ALL[TESTS.iter().position(|known| *known == name)?];
    Some(Condition { negated: test.negated != negated, ..test })
}

/// The count in `NAME in range(4)`.
fn rounds(text: &str) -> Option<u32> {
    let (_, range) = text.split_once(" in ")?;
    bracketed(keyword(range.trim(), "range")?)?.parse().ok()
}

#[derive(Default)]
struct Reader<'a> {
    functions: HashMap<&'a str, &'a [Line<'a>]>,
    calling: Vec<&'a str>,
    tally: Tally,
    expanded_lines: usize,
    wrote_out: bool,
}

impl<'a> Reader<'a> {
    fn body(&mut self, mut lines: &'a [Line<'a>], nesting: usize) -> Result<Vec<Statement>> {
        let mut body = Vec::new();
        let indent = lines.first().map(|line| line.indent);
        while let Some((line, inner)) = take_statement(&mut lines) {
            self.expanded_lines += 1;
            if self.expanded_lines > MAX_EXPANDED_LINES {
                return Err(line.blame(unheld(format!("written out, the program passes {MAX_EXPANDED_LINES} lines"))));
            }
            let is_header = ["for", "while", "if"].iter().any(|word| keyword(line.text, word).is_some());
            if Some(line.indent) != indent || is_header && inner.is_empty() {
                return Err(line.blame(invalid("the indentation does not match the lines around it")));
            }
            match called(line.text) {
                _ if is_header => body.push(self.construct(line, inner, &mut lines, nesting)?),
                _ if matches!(line.text, "pass" | "...") && inner.is_empty() => {}
                Some(name) if inner.is_empty() => body.extend(self.call(name, line, nesting)?),
                Some(_) => return Err(inner[0].blame(invalid("this line is indented, but no header comes before it"))),
                None => return Err(line.refuse("use commands, `for _ in range(N)`, `while`, `if`, `elif` and `else`")),
            }
        }
        Ok(body)
    }

    /// Reads a loop or a conditional, and takes any `elif` and `else` from `rest`.
    fn construct(
        &mut self,
        line: Line<'a>,
        inner: &'a [Line<'a>],
        rest: &mut &'a [Line<'a>],
        nesting: usize,
    ) -> Result<Statement> {
        self.tally.count(nesting, true).map_err(|error| line.blame(error))?;
        let argument = line.text.trim_start_matches(char::is_alphabetic).trim();
        let test = || condition(argument).ok_or_else(|| line.refuse(&format!("test one of {}", listed(TESTS))));
        let mut head = if line.text.starts_with("for") {
            Head::Repeat(Some(rounds(argument).ok_or_else(|| line.refuse("write `for _ in range(N)` with a number"))?))
        } else if line.text.starts_with("while") {
            Head::While(Some(test()?))
        } else {
            Head::If(Some(test()?))
        };
        let body = self.body(inner, nesting + 1)?;
        let mut otherwise = Vec::new();
        let continues =
            |next: &Line| next.indent == line.indent && (next.text == "else" || keyword(next.text, "elif").is_some());
        if head.block().is_conditional()
            && rest.first().is_some_and(continues)
            && let Some((next, inner)) = take_statement(rest)
        {
            head = Head::IfElse(head.condition());
            otherwise = match next.text {
                "else" => self.body(inner, nesting + 1)?,
                _ => vec![self.construct(next, inner, rest, nesting + 1)?],
            };
        }
        Ok(Statement::construct(head, body, otherwise))
    }

    fn call(&mut self, name: &'a str, line: Line<'a>, nesting: usize) -> Result<Vec<Statement>> {
        let action = COMMANDS.iter().position(|known| *known == name).map(|index| Action::ALL[index]);
        match (action, self.functions.get(name).copied()) {
            (Some(action), own) if own.is_none_or(|own| action == Action::TurnRight && turns_right(own)) => {
                self.tally.count(nesting, false).map_err(|error| line.blame(error))?;
                Ok(vec![Statement::Action(action)])
            }
            (_, None) => Err(line.refuse(&format!("call one of {} or a function in this file", listed(COMMANDS)))),
            _ if self.calling.contains(&name) => Err(line.refuse("it calls itself, so use a loop")),
            _ if self.calling.len() >= MAX_CALL_DEPTH => Err(line.refuse("the calls are nested too deeply")),
            (_, Some(lines)) => {
                self.wrote_out = true;
                self.calling.push(name);
                let body = self.body(lines, nesting);
                self.calling.pop();
                body
            }
        }
    }
}

/// Whether a function is three left turns, written out or in a loop.
fn turns_right(lines: &[Line]) -> bool {
    let is_left = |line: &Line| called(line.text) == Some("turn_left");
    match lines {
        [header, turn] => keyword(header.text, "for").and_then(rounds) == Some(3) && is_left(turn),
        _ => lines.len() == 3 && lines.iter().all(is_left),
    }
}
