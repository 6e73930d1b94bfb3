//! XML as a small tree, read in time and memory that grow only with the text.

use quick_xml::escape::{partial_escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::{FormatError, Result, invalid, unheld};
use crate::blocks::program::MAX_BLOCKS;

/// Blockly nests each block two elements inside the one before it. Comments and disabled blocks take the rest.
const MAX_DEPTH: usize = 3 * MAX_BLOCKS;
const MAX_ELEMENTS: usize = 20_000;
const MAX_ATTRIBUTES: usize = 32;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// Line and column, where the element was read from a text.
    pub position: Option<(usize, usize)>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.attributes.push((name.to_owned(), value.to_string()));
        self
    }

    pub fn with_some(self, name: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |element, value| element.with(name, value))
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut cursor = Cursor { text, offset: 0, line: 1, column: 1 };
        let (mut open, mut current) = (Vec::new(), Self::default());
        let mut elements = 0;
        loop {
            let position = cursor.advance_to(reader.buffer_position());
            let fault = |cause: &dyn std::fmt::Display| not_xml(cause).located(position);
            match reader.read_event().map_err(|error| fault(&error))? {
                Event::Start(tag) => {
                    elements += 1;
                    if open.len() >= MAX_DEPTH || elements > MAX_ELEMENTS {
                        let limits = format!("{MAX_ELEMENTS} elements, {MAX_DEPTH} deep");
                        let detail =
                            format!("the XML is larger than {limits}; a program has at most {MAX_BLOCKS} blocks");
                        return Err(unheld(detail).located(position));
                    }
                    let element = Self::opened(&tag).map_err(|error| error.located(position))?;
                    open.push(std::mem::replace(&mut current, Self { position, ..element }));
                }
                Event::End(_) => {
                    let parent = open.pop().ok_or_else(|| fault(&"this tag closes nothing"))?;
                    let closed = std::mem::replace(&mut current, parent);
                    current.children.push(closed);
                }
                Event::Text(text) => current.text += &text,
                Event::CData(text) => current.text += &text,
                Event::GeneralRef(name) => {
                    current.text += &unescape(&format!("&{};", &*name)).map_err(|e| fault(&e))?
                }
                Event::Eof => break,
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) | Event::Empty(_) => {}
            }
        }
        if !open.is_empty() {
            return Err(not_xml(&format!("<{}> is never closed", current.name)).located(current.position));
        }
        match <[Self; 1]>::try_from(current.children) {
            Ok([root]) if current.text.trim().is_empty() => Ok(root),
            _ => Err(not_xml(&"the file must be one element, with nothing around it")),
        }
    }

    fn opened(tag: &BytesStart) -> Result<Self> {
        let mut element = Self::new(tag.local_name().as_ref());
        for attribute in tag.attributes() {
            if element.attributes.len() == MAX_ATTRIBUTES {
                return Err(invalid(format!("an element has over {MAX_ATTRIBUTES} attributes; a level needs few")));
            }
            let attribute = attribute.map_err(|error| not_xml(&error))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| not_xml(&error))?;
            element = element.with(attribute.key.0, value);
        }
        Ok(element)
    }

    /// Indented lines, `depth` levels in.
    pub fn lines(&self, depth: usize) -> String {
        let mut lines = String::new();
        self.write(depth, &mut lines);
        lines
    }

    fn write(&self, depth: usize, lines: &mut String) {
        let (pad, name) = ("  ".repeat(depth), &self.name);
        *lines += &format!("{pad}<{name}");
        for (key, value) in &self.attributes {
            *lines += &format!(" {key}=\"{}\"", quick_xml::escape::escape(value));
        }
        if !self.children.is_empty() {
            *lines += ">\n";
            self.children.iter().for_each(|child| child.write(depth + 1, lines));
            *lines += &format!("{pad}</{name}>\n");
        } else {
            *lines += &format!(">{}</{name}>\n", partial_escape(&self.text));
        }
    }
}

fn not_xml(cause: &dyn std::fmt::Display) -> FormatError {
    invalid(format!("not valid XML: {}", String::from_iter(cause.to_string().chars().take(200))))
}

/// Counts lines and columns once, as the reader moves on.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor<'_> {
    fn advance_to(&mut self, offset: u64) -> Option<(usize, usize)> {
        for character in self.text.get(self.offset..offset as usize)?.chars() {
            (self.line, self.column) =
                if character == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset as usize;
        Some((self.line, self.column))
    }
}
