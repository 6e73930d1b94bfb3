//! Finds the first fault of an operator's file, and its line.

use itertools::{Itertools, chain};

use super::Catalog;
use super::file::{Chore, File, Form, Scene};
use super::job::MOST_BLOCKS;
use super::passage::{Passage, Rounds, has_rounds};
use super::words;
use crate::blocks::{Action, Block, Domain, Name, Program, Statement};
use crate::generate::rollout::MOST_CUES;

/// The field, and what is wrong with it.
pub type Checked<T = ()> = Result<T, (&'static str, String)>;

/// `catalog` holds the file's entries after the built-in ones. Those that pass get their words.
pub fn check(text: &str, file: &File, catalog: &'static Catalog) -> Result<(), String> {
    let (built_in_scenes, scenes) = catalog.scenes.split_at(catalog.scenes.len() - file.scenes.len());
    let (built_in_chores, chores) = catalog.chores.split_at(catalog.chores.len() - file.chores.len());
    let taken =
        chain(built_in_scenes.iter().map(|own| &own.name), built_in_chores.iter().map(|own| &own.name)).collect_vec();
    let of_scenes = scenes.iter().map(|own| (&own.name, &own.only_with, check_scene(own)));
    let of_chores = chores.iter().map(|own| (&own.name, &own.only_with, check_chore(own)));
    let entries = chain(of_scenes, of_chores).map(|(name, only_with, rest)| {
        (name, check_name(name, &taken).and(rest).and(check_only_with(only_with, catalog)))
    });
    // Jobs are made only of entries that are sound.
    let whole_scenes = scenes.iter().filter(|own| !own.forms().is_empty());
    let names = chain(whole_scenes.map(|own| &own.name), chores.iter().map(|own| &own.name));
    let jobs = names.map(|name| (name, check_jobs(name, catalog)));
    entries.chain(jobs).try_for_each(|(name, checked)| {
        checked
            .map_err(|(field, reason)| format!("line {}: `{field}` of `{name}`: {reason}", line_of(text, name, field)))
    })
}

/// Of an entry's field, or else of the entry.
fn line_of(text: &str, name: &str, field: &str) -> usize {
    let pairs = text.lines().map(|line| line.trim_start_matches([' ', '-']).split_once(':').unwrap_or_default());
    let mut entry =
        pairs.zip(1..).skip_while(|((key, value), _)| (*key, value.trim_matches([' ', '"', '\''])) != ("name", name));
    let first = entry.next().map_or(1, |(_, line)| line);
    entry.take_while(|((key, _), _)| *key != "name").find(|((key, _), _)| *key == field).map_or(first, |(_, line)| line)
}

fn check_jobs(name: &String, catalog: &'static Catalog) -> Checked {
    let mut jobs =
        Domain::ALL.into_iter().flat_map(|domain| chain(catalog.jobs(domain), catalog.jobs_with_given(domain)));
    let [.., with_two, with_three] = MOST_BLOCKS;
    let reason = format!(
        "it is part of no job. Either `only_with` and `forms` leave none, or every solution is too large to prove: one \
         may have {with_two} blocks with up to two constructs, and {with_three} with three"
    );
    require(jobs.any(|job| [&job.scene.name, &job.chore.name].contains(&name)), "name", reason)
}

fn require(holds: bool, field: &'static str, reason: impl Into<String>) -> Checked {
    if holds { Ok(()) } else { Err((field, reason.into())) }
}

fn check_name(name: &String, taken: &[&String]) -> Checked {
    let is_plain = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
    require(is_plain, "name", "give one of small letters, digits and `_`, such as `long_row`")?;
    let is_word = name == "back" || Domain::ALL.iter().any(|domain| domain.block(name).is_ok());
    require(!taken.contains(&name) && !is_word, "name", "it is built in already; choose another")
}

fn check_only_with(alternatives: &[String], catalog: &Catalog) -> Checked {
    let is_known = |word: &str| {
        ["one_place", "given", "function"].contains(&word)
            || Domain::named(word).is_some()
            || Form::ALL.iter().any(|form| form.name() == word)
            || catalog.scenes.iter().any(|scene| scene.name == word)
            || catalog.chores.iter().any(|chore| chore.name == word)
            || Program::parse(word, Domain::Karel).is_ok_and(|structure| structure.short_form() == word)
    };
    let mut words = alternatives.iter().flat_map(|words| words.split_whitespace());
    let Some(unknown) = words.find(|word| !is_known(word.strip_prefix("no-").unwrap_or(word))) else { return Ok(()) };
    Err((
        "only_with",
        format!("`{unknown}` is no world, scene, chore, form or structure, nor `one_place`, `given` or `function`"),
    ))
}

/// In the first world that has its words. If none has, the reason is Karel's, the world with the most.
fn read(field: &'static str, text: &str) -> Checked<Passage> {
    let worlds = Domain::ALL.into_iter().flat_map(|domain| domain.rules().things().map(move |thing| (domain, thing)));
    let passage = worlds.map(|(domain, thing)| Passage::read(text, domain, [thing; 2])).find_or_first(Result::is_ok);
    let passage = passage.expect("Karel has a thing").map_err(|reason| (field, reason))?;
    let is_own = |block| passage.program.uses(block) == 0;
    require(is_own(Block::Define) && is_own(Block::RepeatUntil), field, "it cannot hold Define or RepeatUntil")?;
    passage.program.malformation().map_or(Ok(passage), |reason| Err((field, reason)))
}

fn check_rounds(field: &'static str, passage: &Passage) -> Checked {
    require(!passage.rounds.contains(&None), field, "give each While its rounds, as in `While(pathAhead) 3..6 { … }`")?;
    require(passage.rounds.first() != Some(&Some(Rounds::Back)), field, "`back` needs a While before it")
}

fn check_scene(scene: &Scene) -> Checked {
    for (field, text) in chain([("walk", &scene.walk)], scene.stock.iter().map(|stock| ("stock", stock))) {
        let walk = read(field, text)?;
        check_rounds(field, &walk)?;
        let heads = || walk.program.each_construct().map(|own| own.head);
        let is_whole = heads().filter(|&head| has_rounds(head)).count() == walk.rounds.len()
            && heads().all(|head| !head.is_hole() || head.block() == Block::Repeat);
        require(is_whole, field, "give every condition, and every Repeat its count or its rounds")?;
        require(walk.rounds.len() <= MOST_CUES, field, format!("it may have at most {MOST_CUES} loops"))?;
    }
    scene.function.iter().try_for_each(|name| Name::new(name).map(drop).map_err(|error| ("function", error.detail)))?;
    if scene.forms().is_empty() {
        return Ok(());
    }
    let has_places = read("walk", &scene.walk)?.program.statements().any(|own| *own == Statement::AnyActions);
    require(has_places, "walk", "put an A at its places")?;
    words::add_scene(scene)?;
    let mut statements = scene.words.values().map(|own| own["statement"].replace(' ', ""));
    require(statements.all(|text| text.contains("{$chore}")), "words", "each `statement` must hold `{ $chore }`")
}

fn check_chore(chore: &Chore) -> Checked {
    let stock = chore.stock.as_ref().map_or(("code", &chore.code), |stock| ("stock", stock));
    for (field, text) in [("code", &chore.code), stock, ("finally", &chore.finally)] {
        let program = read(field, text)?.program;
        let has_hole = |own: &Statement| match own.as_construct() {
            Some(construct) => construct.head.is_hole() && construct.head.block() != Block::Repeat,
            None => *own == Statement::AnyActions,
        };
        require(!program.statements().any(has_hole), field, "its only hole may be the count of a Repeat(X)")?;
    }
    require(read("finally", &chore.finally)?.program.constructs() == 0, "finally", "it can hold only actions")?;
    let stays_and_works =
        read("code", &chore.code)?.program.actions().map(Action::is_work).all_equal_value() == Ok(true);
    require(stays_and_works, "code", "it must take or put something, and leave moves and turns to the scene")?;
    check_rounds(stock.0, &read(stock.0, stock.1)?)?;
    words::add_chore(chore)
}
