//! The sentences of one language, and the checks on an operator's file of them.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use unic_langid::LanguageIdentifier;

/// The variables that each message uses, by its id.
pub type Outline = BTreeMap<String, BTreeSet<String>>;

pub struct Catalog {
    pub tag: String,
    pub bundle: FluentBundle<FluentResource>,
}

impl Catalog {
    /// Of two files with the same message, the later one holds.
    pub fn new(tag: LanguageIdentifier, files: impl IntoIterator<Item = FluentResource>) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.clone()]);
        // Isolating marks would show as boxes in terminals and pictures.
        bundle.set_use_isolating(false);
        files.into_iter().for_each(|file| bundle.add_resource_overriding(file));
        Self { tag: tag.to_string(), bundle }
    }
}

pub fn parse(text: &str) -> Result<FluentResource, String> {
    let text = text.trim_start_matches('\u{feff}');
    FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
        // The parser may notice only on the next line, so this names the line on which the entry starts.
        let start = errors[0].slice.as_ref().unwrap_or(&errors[0].pos).start;
        format!("line {}: {}", text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1, errors[0])
    })
}

/// Fails on a message that stands twice, has no text, or refers to something that does not exist.
pub fn outline(file: &FluentResource, base: &FluentResource) -> Result<Outline, String> {
    let defined: BTreeSet<String> = file.entries().chain(base.entries()).filter_map(name_of).collect();
    let mut outline = Outline::new();
    for entry in file.entries() {
        let Some(name) = name_of(entry) else { continue };
        let mut uses = Uses::default();
        match entry {
            Entry::Message(message) => uses.of_pattern(message.value.as_ref().ok_or(format!("`{name}` has no text"))?),
            Entry::Term(term) => uses.of_pattern(&term.value),
            _ => {}
        }
        if let Some(unknown) = uses.references.difference(&defined).next() {
            return Err(format!("`{name}` refers to `{unknown}`, which is not defined"));
        }
        if matches!(entry, Entry::Message(_)) && outline.insert(name.clone(), uses.variables).is_some() {
            return Err(format!("`{name}` stands twice; keep one"));
        }
    }
    Ok(outline)
}

/// Fails unless the service has each message of the file, and gives it the variables that it uses.
pub fn check(file: &Outline, known: &Outline) -> Result<(), String> {
    for (id, variables) in file {
        let given = known.get(id).ok_or_else(|| format!("there is no message `{id}`; correct or remove it"))?;
        if let Some(unknown) = variables.difference(given).next() {
            let given =
                if given.is_empty() { "none".to_owned() } else { format!("${}", itertools::join(given, ", $")) };
            return Err(format!("`{id}` has no variable ${unknown}; it has {given}"));
        }
    }
    Ok(())
}

fn name_of(entry: &Entry<&str>) -> Option<String> {
    match entry {
        Entry::Message(message) => Some(message.id.name.to_owned()),
        Entry::Term(term) => Some(format!("-{}", term.id.name)),
        _ => None,
    }
}

#[derive(Default)]
struct Uses {
    variables: BTreeSet<String>,
    references: BTreeSet<String>,
}

impl Uses {
    fn of_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.of_expression(expression);
            }
        }
    }

    fn of_expression(&mut self, expression: &Expression<&str>) {
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        match inline {
            InlineExpression::VariableReference { id } => self.variables.extend([id.name.to_owned()]),
            InlineExpression::MessageReference { id, .. } => self.references.extend([id.name.to_owned()]),
            InlineExpression::TermReference { id, .. } => self.references.extend([format!("-{}", id.name)]),
            InlineExpression::FunctionReference { id, .. } => self.references.extend([format!("{}()", id.name)]),
            InlineExpression::Placeable { expression } => self.of_expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| self.of_pattern(&variant.value));
        }
    }
}
