//! Blocks as Blockly saves them, in XML and in JSON. Nothing here knows what a block means.

use serde_json::{Value, json};

use crate::blocks::error::quoted;
use crate::formats::error::{FormatError, Result, invalid, unheld};
use crate::formats::reading::number;
use crate::formats::xml::Element;

/// Blocks that are joined one under another.
pub type Stack = Vec<Piece>;

#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub kind: String,
    pub fields: Vec<Field>,
    pub inputs: Vec<(String, Stack)>,
    /// The function that a call names.
    pub callee: Option<String>,
    pub has_parameters: bool,
    /// Code.org's most uses of a toolbox's block.
    pub limit: Option<usize>,
    /// The student cannot change the fields.
    pub is_fixed: bool,
    /// The student cannot delete the block.
    pub is_locked: bool,
    pub position: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub value: String,
    /// Code.org's list of the dropdown's options, as in `2-10` or `turnLeft,turnRight`.
    pub config: Option<String>,
}

impl Field {
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { name: name.to_owned(), value: value.to_string(), config: None }
    }
}

impl Piece {
    /// Keeps the student from changing it, or anything in it.
    pub fn lock(&mut self) {
        (self.is_locked, self.is_fixed) = (true, true);
        self.inputs.iter_mut().flat_map(|(_, stack)| stack).for_each(Self::lock);
    }

    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..Self::default() }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    pub fn blame(&self, error: FormatError) -> FormatError {
        error.located(self.position)
    }

    /// This block and all that it holds.
    pub fn with_descendants(&self) -> Vec<&Self> {
        let mut found = vec![self];
        let mut index = 0;
        while let Some(&piece) = found.get(index) {
            found.extend(piece.inputs.iter().flat_map(|(_, stack)| stack));
            index += 1;
        }
        found
    }
}

/// The stacks of a workspace. Blockly passes over disabled blocks, and so does this.
pub fn xml_stacks(xml: &Element) -> Result<Vec<Stack>> {
    let mut stacks = Vec::from_iter(blocks_in(xml)?.into_iter().map(xml_stack));
    stacks.retain(|stack| !stack.as_ref().is_ok_and(Vec::is_empty));
    stacks.into_iter().collect()
}

fn blocks_in(parent: &Element) -> Result<Vec<&Element>> {
    let has_block = parent.child("block").is_some();
    let is_passed_over = |child: &Element| child.name == "variables" || child.name == "shadow" && has_block;
    let blocks = Vec::from_iter(parent.children.iter().filter(|child| !is_passed_over(child)));
    match blocks.iter().find(|child| !["block", "shadow"].contains(&child.name.as_str())) {
        Some(other) => {
            Err(invalid(format!("expected `block`, found the element {}", quoted(&other.name))).located(other.position))
        }
        None => Ok(blocks),
    }
}

fn only_block<'a>(parents: impl Iterator<Item = &'a Element>) -> Result<Option<&'a Element>> {
    match parents.map(blocks_in).collect::<Result<Vec<_>>>()?.concat()[..] {
        [_, second, ..] => Err(second_stack(second.attribute("type").unwrap_or_default()).located(second.position)),
        ref blocks => Ok(blocks.first().copied()),
    }
}

pub fn second_stack(kind: &str) -> FormatError {
    unheld(format!("{} begins a second stack of blocks; join the stacks into one program", quoted(kind)))
}

pub fn xml_stack(first: &Element) -> Result<Stack> {
    let (mut stack, mut next) = (Vec::new(), Some(first));
    while let Some(block) = next {
        if block.attribute("disabled") != Some("true") && block.attribute("disabled-reasons").is_none() {
            stack.push(xml_piece(block).map_err(|error| error.located(block.position))?);
        }
        next = only_block(block.children.iter().filter(|child| child.name == "next"))?;
    }
    Ok(stack)
}

fn xml_piece(block: &Element) -> Result<Piece> {
    let limit = |text: &str| number(&text.into()).ok_or_else(|| invalid(format!("{} is not a `limit`", quoted(text))));
    let mut piece = Piece {
        limit: block.attribute("limit").filter(|text| !text.is_empty()).map(limit).transpose()?,
        is_fixed: block.attribute("editable") == Some("false"),
        is_locked: block.attribute("deletable") == Some("false"),
        position: block.position,
        ..Piece::new(block.attribute("type").unwrap_or_default().trim())
    };
    for child in &block.children {
        let name = child.attribute("name").unwrap_or_default();
        match child.name.as_str() {
            "field" | "title" => {
                let config = child.attribute("config").filter(|text| !text.trim().is_empty()).map(str::to_owned);
                piece.fields.push(Field { config, ..Field::new(name, child.text.trim()) });
            }
            "statement" | "value" => {
                let stack = only_block([child].into_iter())?.map(xml_stack).transpose()?;
                piece.inputs.push((name.to_owned(), stack.unwrap_or_default()));
            }
            "mutation" => {
                piece.callee = child.attribute("name").map(str::to_owned);
                piece.fields.extend(child.attribute("counter").map(|name| Field::new("VAR", name)));
                piece.has_parameters = child.child("arg").is_some();
            }
            "next" | "comment" | "data" => {}
            other => return Err(invalid(format!("the element {} does not belong in a block", quoted(other)))),
        }
    }
    Ok(piece)
}

pub fn json_stack(first: &Value) -> Result<Stack> {
    let (mut stack, mut next) = (Vec::new(), Some(first));
    while let Some(block) = next {
        if block["enabled"] != false && block["disabledReasons"].get(0).is_none() {
            stack.push(json_piece(block)?);
        }
        next = connected(&block["next"])?;
    }
    Ok(stack)
}

fn json_piece(block: &Value) -> Result<Piece> {
    let entries = |key: &str| block[key].as_object().into_iter().flatten();
    let mut piece = Piece::new(block["type"].as_str().unwrap_or_default());
    for (name, value) in entries("fields") {
        piece
            .fields
            .push(Field::new(name, value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())));
    }
    for (name, input) in entries("inputs") {
        piece.inputs.push((name.clone(), connected(input)?.map(json_stack).transpose()?.unwrap_or_default()));
    }
    Ok(piece)
}

fn connected(connection: &Value) -> Result<Option<&Value>> {
    match connection.get("block") {
        None if connection.is_null() || connection.as_object().is_some_and(|keys| keys.is_empty()) => Ok(None),
        None => Err(invalid(r#"`next` and each input must be {"block": …}"#)),
        block => Ok(block),
    }
}

/// Blockly nests each block in the one before it. `field_tag` is `field`, or the older `title`.
pub fn to_xml(stack: &[Piece], field_tag: &str) -> Option<Element> {
    stack.iter().rev().fold(None, |next, piece| {
        let fields = piece.fields.iter().map(|field| {
            let mut element =
                Element::new(field_tag).with("name", &field.name).with_some("config", field.config.as_ref());
            element.text.clone_from(&field.value);
            element
        });
        let inputs = piece.inputs.iter().filter_map(|(name, stack)| {
            let tag = if stack.first()?.is_value() { "value" } else { "statement" };
            Some(Element::new(tag).with("name", name).holding([to_xml(stack, field_tag)?]))
        });
        let locked = piece.is_locked.then_some(false);
        let block = Element::new("block").with("type", &piece.kind).with_some("limit", piece.limit);
        let block = block.with_some("deletable", locked).with_some("movable", locked);
        let block = block.with_some("editable", piece.is_fixed.then_some(false));
        let mutation = piece.callee.as_ref().map(|name| Element::new("mutation").with("name", name));
        let next = next.map(|next| Element::new("next").holding([next]));
        Some(block.holding(mutation).holding(fields).holding(inputs).holding(next))
    })
}

pub fn to_json(stack: &[Piece]) -> Option<Value> {
    stack.iter().rev().fold(None, |next, piece| {
        let mut block = json!({"type": piece.kind});
        for field in &piece.fields {
            block["fields"][&field.name] = field.value.as_str().into();
        }
        for (name, first) in piece.inputs.iter().filter_map(|(name, stack)| Some((name, to_json(stack)?))) {
            block["inputs"][name]["block"] = first;
        }
        if let Some(next) = next {
            block["next"]["block"] = next;
        }
        Some(block)
    })
}
