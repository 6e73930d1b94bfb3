//! The catalog of each language.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::{Arg, Message};

macro_rules! built_in {
    ($tag:literal) => {
        built_in!($tag: "run" "tutor" "jobs" "lists" "pictures" "page")
    };
    ($tag:literal: $($area:literal)*) => {
        ($tag, concat!($(include_str!(concat!("../../messages/", $tag, "/", $area, ".ftl")), "\n"),*))
    };
}

/// English comes first, and is the default.
const BUILT_IN: [(&str, &str); 2] = [built_in!("en"), built_in!("es")];

static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| BUILT_IN.map(Catalog::new).into());

struct Catalog {
    tag: String,
    bundle: FluentBundle<FluentResource>,
}

impl Catalog {
    fn new((tag, text): (&str, &str)) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("a built-in tag is well-formed")]);
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| errors);
        bundle.add_resource(resource.expect("a built-in catalog parses")).expect("its ids are distinct");
        Self { tag: tag.to_owned(), bundle }
    }
}

#[derive(Clone, Copy)]
pub struct Language(&'static Catalog);

impl Default for Language {
    fn default() -> Self {
        Self(&CATALOGS[0])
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
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGS.iter().map(Self)
    }

    /// The language of a tag such as `es` or `es-MX`, in any letter case.
    pub fn find(tag: &str) -> Option<Self> {
        let named = |tag: &str| Self::all().find(|language| language.tag().eq_ignore_ascii_case(tag));
        named(tag.trim()).or_else(|| named(tag.trim().split(['-', '_']).next()?))
    }

    /// The best one for an `Accept-Language` header.
    pub fn accepted(header: &str) -> Self {
        accept_language::parse(header).iter().find_map(|tag| Self::find(tag)).unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        &self.0.tag
    }

    pub fn say(self, message: &Message) -> String {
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
