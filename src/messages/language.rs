//! The languages that the service speaks.

use std::sync::{LazyLock, RwLock};

use fluent_bundle::{FluentArgs, FluentResource};
use unic_langid::LanguageIdentifier;

use super::catalog::{self, Catalog, Outline};
use super::{Arg, Message};

macro_rules! built_in {
    ($tag:literal) => {
        built_in!($tag: "run" "tutor" "jobs" "lists" "pictures" "page")
    };
    ($tag:literal: $($area:literal)*) => {
        BuiltIn {
            tag: $tag,
            text: concat!($(include_str!(concat!("../../messages/", $tag, "/", $area, ".ftl")), "\n"),*),
        }
    };
}

struct BuiltIn {
    tag: &'static str,
    text: &'static str,
}

/// English comes first, and is the default.
const BUILT_IN: [BuiltIn; 2] = [built_in!("en"), built_in!("es")];

static LANGUAGES: LazyLock<RwLock<Vec<Language>>> = LazyLock::new(|| {
    let language = |own: &BuiltIn| Language::new(own.tag.parse().expect("a built-in tag parses"), [own.file()]);
    RwLock::new(BUILT_IN.iter().map(language).collect())
});

impl BuiltIn {
    /// The one that a language falls back on: its own, or else English.
    fn nearest(tag: &str) -> &'static Self {
        BUILT_IN.iter().find(|built_in| tag.split('-').next() == Some(built_in.tag)).unwrap_or(&BUILT_IN[0])
    }

    fn file(&self) -> FluentResource {
        catalog::parse(self.text).expect("a built-in catalog parses")
    }

    fn outline(&self) -> Outline {
        let file = self.file();
        catalog::outline(&file, &file).expect("a built-in catalog is sound")
    }
}

#[derive(Clone, Copy)]
pub struct Language(&'static Catalog);

impl Default for Language {
    fn default() -> Self {
        LANGUAGES.read().expect("no writer panics")[0]
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.tag() == other.tag()
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.tag())
    }
}

impl Language {
    fn new(tag: LanguageIdentifier, files: impl IntoIterator<Item = FluentResource>) -> Self {
        Self(Box::leak(Box::new(Catalog::new(tag, files))))
    }

    /// Adds a language from the text of an operator's file, or rewords one. It lasts as long as the process.
    ///
    /// Gives the ids of the messages that the file lacks. They keep their built-in words.
    pub fn add(tag: &str, text: &str) -> Result<Vec<String>, String> {
        let is_code = |tag: &LanguageIdentifier| tag.language.as_str().len() <= 3;
        let parsed = tag.parse().ok().filter(is_code);
        let tag = parsed.ok_or_else(|| format!("`{tag}` is not a language tag such as `fr` or `pt-BR`"))?;
        let (file, base) = (catalog::parse(text)?, BuiltIn::nearest(&tag.to_string()).file());
        let outline = catalog::outline(&file, &base)?;
        if outline.is_empty() {
            return Err("there are no messages in it".to_owned());
        }
        let mut known = Outline::new();
        for (id, variables) in BUILT_IN.iter().flat_map(BuiltIn::outline) {
            known.entry(id).or_default().extend(variables);
        }
        catalog::check(&outline, &known)?;
        let added = Self::new(tag, [base, file]);
        let mut languages = LANGUAGES.write().expect("no writer panics");
        match languages.iter_mut().find(|language| **language == added) {
            Some(reworded) => *reworded = added,
            None => languages.push(added),
        }
        Ok(known.into_keys().filter(|id| !outline.contains_key(id)).collect())
    }

    /// Every built-in message as one file, for a translator to start from.
    pub fn template(self) -> &'static str {
        BuiltIn::nearest(self.tag()).text
    }

    pub fn all() -> impl Iterator<Item = Self> {
        LANGUAGES.read().expect("no writer panics").clone().into_iter()
    }

    /// The language of a tag such as `es` or `es-MX`, in any letter case, or else another of its regions.
    pub fn find(tag: &str) -> Option<Self> {
        let tag = tag.trim().replace('_', "-");
        let primary = |tag: &str| tag.split('-').next().unwrap_or_default().to_ascii_lowercase();
        let related = Self::all().filter(|language| primary(language.tag()) == primary(&tag));
        related.min_by_key(|language| (!language.tag().eq_ignore_ascii_case(&tag), language.tag().len()))
    }

    /// The best one for an `Accept-Language` header.
    pub fn accepted(header: &str) -> Self {
        accept_language::parse(header).iter().find_map(|tag| Self::find(tag)).unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        &self.0.tag
    }

    pub fn say(self, message: &Message) -> String {
        message.frames.iter().fold(self.format(message), |text, frame| {
            let framed = self.format(&frame.clone().with("text", text));
            let mut letters = framed.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }

    fn format(self, message: &Message) -> String {
        let pattern = self.0.bundle.get_message(&message.id).and_then(|entry| entry.value());
        debug_assert!(pattern.is_some(), "{} has no message {}", self.tag(), message.id);
        let Some(pattern) = pattern else { return message.id.to_string() };
        let mut args = FluentArgs::new();
        for (name, value) in &message.args {
            match value {
                Arg::Number(number) => args.set(*name, *number),
                Arg::Index(index) => args.set(*name, index + 1),
                Arg::Text(text) => args.set(*name, text.as_str()),
                Arg::Phrase(phrase) => args.set(*name, self.say(phrase)),
            }
        }
        let mut errors = Vec::new();
        let text = self.0.bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{} in {}: {errors:?}", message.id, self.tag());
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_message() {
        let english = BUILT_IN[0].outline();
        for built_in in &BUILT_IN[1..] {
            let own = built_in.outline();
            let missing: Vec<_> = english.keys().filter(|id| !own.contains_key(*id)).collect();
            let spare: Vec<_> = own.keys().filter(|id| !english.contains_key(*id)).collect();
            assert!(missing.is_empty() && spare.is_empty(), "{} lacks {missing:?}, and adds {spare:?}", built_in.tag);
        }
    }
}
