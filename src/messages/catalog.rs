//! The sentences of one language, and the checks on an operator's file of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, builtins};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use unic_langid::LanguageIdentifier;

/// The variables that each message uses, by its id.
pub type Outline = BTreeMap<String, BTreeSet<String>>;

type Bundle = FluentBundle<Arc<FluentResource>>;

pub struct Catalog {
    pub tag: String,
    /// Each file's messages, with a bundle that has the plural rules of that file's language. The last file comes first.
    layers: Vec<(Bundle, BTreeSet<String>)>,
}

impl Catalog {
    /// Takes each file with the language that it is in. Of two files with the same message, the later one holds.
    pub fn new(files: impl IntoIterator<Item = (LanguageIdentifier, FluentResource)>) -> Self {
        let files: Vec<_> = files.into_iter().map(|(tag, file)| (tag, Arc::new(file))).collect();
        let layer = |(tag, file): &(LanguageIdentifier, Arc<FluentResource>)| {
            let mut bundle = Bundle::new_concurrent(vec![tag.clone()]);
            // Isolating marks would show as boxes in terminals and pictures.
            bundle.set_use_isolating(false);
            bundle.add_function("NUMBER", number).expect("the bundle is empty");
            // A message may refer to one of any file.
            files.iter().for_each(|(_, file)| bundle.add_resource_overriding(Arc::clone(file)));
            (bundle, file.entries().filter_map(name_of).collect())
        };
        Self {
            tag: files.last().expect("there is a file").0.to_string(),
            layers: files.iter().rev().map(layer).collect(),
        }
    }

    pub fn bundle_for(&self, id: &str) -> Option<&Bundle> {
        self.layers.iter().find(|(_, ids)| ids.contains(id)).map(|(bundle, _)| bundle)
    }
}

/// Fluent's `NUMBER`, except that text passes through: the page's messages hold a placeholder for each number.
fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    match positional {
        [text @ FluentValue::String(_)] => text.clone(),
        _ => builtins::NUMBER(positional, named),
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
    let names = file.entries().chain(base.entries()).filter_map(name_of);
    let defined: BTreeSet<String> = names.chain(["NUMBER()".to_owned()]).collect();
    let (mut outline, mut references) = (Outline::new(), Vec::new());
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
        references.extend(uses.references.into_iter().map(|other| (name.clone(), other)));
        if matches!(entry, Entry::Message(_)) && outline.insert(name.clone(), uses.variables).is_some() {
            return Err(format!("`{name}` stands twice; keep one"));
        }
    }
    // A message hands its variables on to those that it refers to.
    for (name, other) in references {
        let variables = outline.get(&other).cloned().unwrap_or_default();
        outline.entry(name).and_modify(|own| own.extend(variables));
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
        self.of_inline(inline);
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| self.of_pattern(&variant.value));
        }
    }

    fn of_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.extend([id.name.to_owned()]),
            InlineExpression::MessageReference { id, .. } => self.references.extend([id.name.to_owned()]),
            InlineExpression::TermReference { id, .. } => self.references.extend([format!("-{}", id.name)]),
            InlineExpression::FunctionReference { id, arguments } => {
                self.references.insert(format!("{}()", id.name));
                arguments.positional.iter().for_each(|argument| self.of_inline(argument));
            }
            InlineExpression::Placeable { expression } => self.of_expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }
}
