//! The code of a scene or a chore: a sketch with rounds on its loops, and with words that each world fills in.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::file::Scene;
use crate::blocks::things::Amount;
use crate::blocks::{Domain, Head, Pile, Program, Work};

/// No grid has room for more.
const MOST_ROUNDS: usize = 30;

/// One unit of a thing, and the work that clears it away.
pub type Thing = (Pile, &'static Work);

/// How often a loop goes round at the medium level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rounds {
    Between(RangeInclusive<usize>),
    /// As often as the loop before it did, as on the way back.
    Back,
}

#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub program: Program,
    /// For each `While`, and each `Repeat(X)` that has any, in the order of the text.
    pub rounds: Vec<Option<Rounds>>,
}

impl Passage {
    /// `TAKE`, `PRESENT` and `AT` become the world's words for the first thing, and with a `2` for the second.
    pub fn read(text: &str, domain: Domain, things: [Thing; 2]) -> Result<Self, String> {
        let (mut code, mut rounds) = (String::new(), Vec::new());
        for word in words(text) {
            if word.eq_ignore_ascii_case("While") {
                rounds.push(None);
            }
            match read_rounds(&word) {
                Some(read) if code.to_lowercase().ends_with("repeat ( x ) ") => rounds.push(Some(read?)),
                Some(read) => {
                    let last = rounds.last_mut().filter(|last| last.is_none());
                    *last.ok_or(format!("`{word}` must follow the test of a While, or a Repeat(X)"))? = Some(read?)
                }
                None => code += in_world(&word, domain, things).unwrap_or(&word),
            }
            code.push(' ');
        }
        // The place in the rewritten text would mean nothing to the author.
        let cause = |detail: &str| detail.split_once(": ").map_or(detail, |(_, cause)| cause).to_owned();
        Ok(Self { program: Program::parse(&code, domain).map_err(|error| cause(&error.detail))?, rounds })
    }
}

/// Reads passages in one world's words, each just once.
pub struct Reader {
    pub domain: Domain,
    read: FxHashMap<(String, [&'static Work; 2]), Option<Arc<Passage>>>,
}

impl Reader {
    pub fn new(domain: Domain) -> Self {
        Self { domain, read: FxHashMap::default() }
    }

    /// `None` where the world lacks one of its words.
    pub fn read(&mut self, text: &str, things: [Thing; 2]) -> Option<Arc<Passage>> {
        let known = self.read.entry((text.to_owned(), things.map(|(_, work)| work)));
        known.or_insert_with(|| Passage::read(text, self.domain, things).ok().map(Arc::new)).clone()
    }
}

/// Whether it is a loop of a walk whose length the job draws.
pub fn has_rounds(head: Head) -> bool {
    matches!(head, Head::While(_) | Head::Repeat(None))
}

/// The text with each scene that it names written out, and the outermost of those that have a `function`. Rounds after
/// a name replace that scene's own.
pub fn with_scenes_written_out(text: &str, scenes: &[Scene]) -> (String, Vec<Scene>) {
    let (mut written, mut parts, mut rest) = (Vec::new(), Vec::new(), words(text).into_iter().peekable());
    while let Some(word) = rest.next() {
        let Some(scene) = scenes.iter().find(|scene| scene.name == word) else {
            written.push(word);
            continue;
        };
        let rounds = rest.next_if(|next| read_rounds(next).is_some());
        let replaced = |own: String| rounds.clone().filter(|_| own.contains("..")).unwrap_or(own);
        written.extend(words(&scene.walk).into_iter().map(replaced));
        parts.extend(if scene.function.is_some() { std::slice::from_ref(scene) } else { &scene.parts });
    }
    (written.join(" "), parts.into_iter().unique_by(|part| &part.name).cloned().collect())
}

fn words(text: &str) -> Vec<String> {
    let spaced =
        ["(", ")", "{", "}", ";"].iter().fold(text.to_owned(), |text, sign| text.replace(sign, &format!(" {sign} ")));
    spaced.replace("no-", "no ").split_whitespace().map_into().collect()
}

/// `None` for any other word.
fn read_rounds(word: &str) -> Option<Result<Rounds, String>> {
    if word == "back" {
        return Some(Ok(Rounds::Back));
    }
    let (least, most) = word.split_once("..")?;
    let range = least.parse().ok().zip(most.parse().ok()).map(|(least, most)| least..=most);
    let range = range.filter(|range| !range.is_empty() && *range.start() > 0 && *range.end() <= MOST_ROUNDS);
    Some(
        range
            .map(Rounds::Between)
            .ok_or(format!("`{word}` is no range of rounds from 1 to {MOST_ROUNDS}, such as 3..6")),
    )
}

fn in_world(word: &str, domain: Domain, things: [Thing; 2]) -> Option<&'static str> {
    let (word, (unit, work)) = word.strip_suffix('2').map_or((word, things[0]), |word| (word, things[1]));
    let mut looks = domain.rules().looks.iter().filter(|look| look.sees(unit));
    match word {
        "TAKE" => Some(work.name),
        "PRESENT" => looks.find(|look| look.amount != Amount::Any).map(|look| look.name),
        "AT" => looks.next().map(|look| look.name),
        _ => None,
    }
}
