//! The languages that the service speaks.

use std::sync::{LazyLock, RwLock};

use fluent_bundle::{FluentArgs, FluentResource};
use unic_langid::LanguageIdentifier;

use super::catalog::{self, Catalog, Outline};
use super::{Arg, Message};

macro_rules! built_in {
    ($tag:literal) => {
        built_in!($tag: "run" "tutor" "jobs" "functions" "projects" "figures" "lists" "pictures" "page")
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

static LANGUAGES: LazyLock<RwLock<Vec<Language>>> =
    LazyLock::new(|| RwLock::new(BUILT_IN.iter().map(|own| Language::new([(own.language(), own.file())])).collect()));

/// The messages of an operator's scenes and chores, each as a language of its own.
static ADDED: RwLock<Vec<Language>> = RwLock::new(Vec::new());

impl BuiltIn {
    /// The one that a language falls back on: its own, or else English.
    fn nearest(tag: &str) -> &'static Self {
        BUILT_IN.iter().find(|built_in| tag.split('-').next() == Some(built_in.tag)).unwrap_or(&BUILT_IN[0])
    }

    fn language(&self) -> LanguageIdentifier {
        self.tag.parse().expect("a built-in tag parses")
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
    fn new(files: impl IntoIterator<Item = (LanguageIdentifier, FluentResource)>) -> Self {
        Self(Box::leak(Box::new(Catalog::new(files))))
    }

    /// Adds a language from the text of an operator's file, or rewords one. It lasts as long as the process.
    ///
    /// Gives the ids of the messages that the file lacks. They keep their built-in words.
    pub fn add(tag: &str, text: &str) -> Result<Vec<String>, String> {
        let tag = read_tag(tag)?;
        let nearest = BuiltIn::nearest(&tag.to_string());
        let (file, base) = (catalog::parse(text)?, nearest.file());
        let outline = catalog::outline(&file, &base)?;
        if outline.is_empty() {
            return Err("there are no messages in it".to_owned());
        }
        let mut known = Outline::new();
        for (id, variables) in BUILT_IN.iter().flat_map(BuiltIn::outline) {
            known.entry(id).or_default().extend(variables);
        }
        catalog::check(&outline, &known)?;
        let added = Self::new([(nearest.language(), base), (tag, file)]);
        let mut languages = LANGUAGES.write().expect("no writer panics");
        match languages.iter_mut().find(|language| **language == added) {
            Some(reworded) => *reworded = added,
            None => languages.push(added),
        }
        Ok(known.into_keys().filter(|id| !outline.contains_key(id)).collect())
    }

    /// Adds one message in one language, which may use these variables. A language without it says it in English.
    pub fn add_message(tag: &str, id: &str, text: &str, variables: &[&str]) -> Result<(), String> {
        let file = catalog::parse(&format!("{id} = {}", text.trim().replace('\n', "\n ")))
            .map_err(|_| "it is empty, or its braces are not Fluent's, as in `{ $chore }`")?;
        let known = Outline::from([(id.to_owned(), variables.iter().map(|&name| name.to_owned()).collect())]);
        catalog::check(&catalog::outline(&file, &file)?, &known)?;
        ADDED.write().expect("no writer panics").push(Self::new([(read_tag(tag)?, file)]));
        Ok(())
    }

    pub fn has(self, id: &str) -> bool {
        self.speaker_of(id).is_some()
    }

    /// This language, unless the message was added.
    fn speaker_of(self, id: &str) -> Option<Self> {
        let has_it = |language: &Self| language.0.bundle_for(id).is_some();
        let distance = |added: &Self| [self.tag(), primary(self.tag()), BUILT_IN[0].tag].map(|tag| tag != added.tag());
        Some(self)
            .filter(has_it)
            .or_else(|| ADDED.read().expect("no writer panics").iter().copied().filter(has_it).min_by_key(distance))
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
        let related = Self::all().filter(|language| primary(language.tag()).eq_ignore_ascii_case(primary(&tag)));
        related.min_by_key(|language| (!language.tag().eq_ignore_ascii_case(&tag), language.tag().len()))
    }

    /// The best one for an `Accept-Language` header.
    pub fn accepted(header: &str) -> Self {
        let mut ranges: Vec<(&str, f32)> = header.split(',').filter_map(weighted_range).collect();
        ranges.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let named = Vec::from_iter(ranges.iter().filter_map(|(range, _)| Self::find(range)));
        let any_other = Self::all().find(|language| !named.contains(language));
        let mut wishes = ranges.iter().take_while(|&&(_, weight)| weight > 0.0);
        wishes.find_map(|&(range, _)| if range == "*" { any_other } else { Self::find(range) }).unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        &self.0.tag
    }

    /// Whether it has words of its own for every part of the message.
    fn can_say(self, message: &Message) -> bool {
        let phrases =
            message.args.iter().filter_map(|(_, arg)| if let Arg::Phrase(own) = arg { Some(own) } else { None });
        self.speaker_of(&message.id).is_none_or(|speaker| primary(speaker.tag()) == primary(self.tag()))
            && phrases.chain(&message.frames).all(|part| self.can_say(part))
    }

    /// All in English if an added message lacks this language, since a sentence in two languages helps nobody.
    pub fn say(self, message: &Message) -> String {
        if self.can_say(message) { self } else { Self::default() }.say_in_parts(message)
    }

    fn say_in_parts(self, message: &Message) -> String {
        message.frames.iter().fold(self.format(message), |text, frame| {
            let framed = self.format(&frame.clone().with("text", text));
            let mut letters = framed.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }

    fn format(self, message: &Message) -> String {
        let bundle = self.speaker_of(&message.id).and_then(|speaker| speaker.0.bundle_for(&message.id));
        let found = bundle.and_then(|bundle| Some((bundle, bundle.get_message(&message.id)?.value()?)));
        debug_assert!(found.is_some(), "{} has no message {}", self.tag(), message.id);
        let Some((bundle, pattern)) = found else { return message.id.to_string() };
        let mut args = FluentArgs::new();
        for (name, value) in &message.args {
            match value {
                Arg::Number(number) => args.set(*name, *number),
                Arg::Index(index) => args.set(*name, index + 1),
                Arg::Text(text) => args.set(*name, text.as_str()),
                Arg::Phrase(phrase) => args.set(*name, self.say_in_parts(phrase)),
            }
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{} in {}: {errors:?}", message.id, self.tag());
        text
    }
}

fn read_tag(tag: &str) -> Result<LanguageIdentifier, String> {
    let is_code = |tag: &LanguageIdentifier| tag.language.as_str().len() <= 3;
    tag.parse().ok().filter(is_code).ok_or_else(|| format!("`{tag}` is not a language tag such as `fr` or `pt-BR`"))
}

/// The `pt` of `pt-BR`.
fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or_default()
}

/// Reads `es` or `es;q=0.5`. A weight of 0 refuses the language, and one that is no number from 0 to 1 voids the entry.
fn weighted_range(entry: &str) -> Option<(&str, f32)> {
    let (range, parameter) = entry.split_once(';').unwrap_or((entry, "q=1"));
    let weight = parameter.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok()?;
    (0.0..=1.0).contains(&weight).then_some((range.trim(), weight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_picks_the_language_that_it_weighs_most() {
        let many_faults = "en;q=NaN,de;q=0.5,fr;q=0.7,it;q=NaN,".repeat(500) + "es;q=0.1";
        let cases = [
            ("de, ES-mx ; Q=0.8, en;q=0.7", "es"),
            ("en;q=0.5, es;q=0.5", "en"),
            ("es;q=0", "en"),
            ("de, es;q=0.000", "en"),
            ("en;q=0, *", "es"),
            ("*, es;q=0.5", "en"),
            ("es;q=inf, es;q=-1, es;q=2, es;q=, es;, ;,", "en"),
            (&many_faults, "es"),
        ];
        for (header, tag) in cases {
            assert_eq!(Language::accepted(header).tag(), tag, "{header}");
        }
    }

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
