//! The code of a scene or a chore: a sketch with rounds on its loops, and with words that each world fills in.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::file::Scene;
use crate::blocks::things::Amount;
use crate::blocks::{Domain, Pile, Program, Work};

/// No grid has room for more.
const MOST_ROUNDS: usize = 30;
const AS_REPEAT: &str = "a scene's While is also made as a Repeat whose count varies";

/// One unit of a thing, and the work that clears it away.
pub type Thing = (Pile, &'static Work);

/// How often a `While` goes round at the medium level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rounds {
    Between(RangeInclusive<usize>),
    /// It walks back the way that the loop before it came.
    Back,
}

#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub program: Program,
    /// For each `While`, in the order of the text.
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
                Some(read) => {
                    *rounds.last_mut().ok_or(format!("`{word}` must follow the test of a While; {AS_REPEAT}"))? =
                        Some(read?)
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

/// The text with each scene that it names written out. Rounds after the name replace that scene's own.
pub fn with_scenes_written_out(text: &str, scenes: &[Scene]) -> String {
    let (mut written, mut rest) = (Vec::new(), words(text).into_iter().peekable());
    while let Some(word) = rest.next() {
        let Some(scene) = scenes.iter().find(|scene| scene.name == word) else {
            written.push(word);
            continue;
        };
        let rounds = rest.next_if(|next| next.contains(".."));
        let replaced = |own: String| rounds.clone().filter(|_| own.contains("..")).unwrap_or(own);
        written.extend(words(&scene.walk).into_iter().map(replaced));
    }
    written.join(" ")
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
