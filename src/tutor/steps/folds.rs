//! Steps that put a loop or a call where the student has written a part out.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use super::offers::{Offer, Way};
use super::{Span, Step, body_of, holders};
use crate::blocks::edits::{Edit, Place};
use crate::blocks::program::statements_in;
use crate::blocks::{Block, Construct, Head, Program, Statement};
use crate::tutor::align::{distance, unlikeness};
use crate::tutor::words::is_definition;

/// The most statements in a part that is folded.
const LONGEST_PART: usize = 14;
/// Of the stretches that repeat, only the longest are tried.
const MOST_STRETCHES: usize = 3;
/// Of the parts, only those nearest in size to a body are compared with it.
const MOST_PARTS: usize = 48;

/// `edits` are those that could come first.
pub fn folds(way: Way, edits: &[Edit]) -> Vec<Offer> {
    let Way { attempt, target, .. } = way;
    let loops = |program: &Program| {
        let sites = program.sites();
        let loops = sites.iter().filter(|site| site.statement.block().is_some_and(Block::is_loop));
        let nested = loops.clone().filter(|site| holders(&sites, site.place).iter().any(|head| head.block().is_loop()));
        [loops.count(), nested.count()]
    };
    let lacks_a_loop = std::iter::zip(loops(attempt), loops(target)).any(|(own, wanted)| own < wanted);
    let wanted = target.each_construct().filter(|own| lacks_a_loop && own.head.block().is_loop()).unique();
    let mut offers = wanted.flat_map(|wanted| into_loop(way, wanted)).collect_vec();
    offers.extend(way.measured(extractions(attempt, target)));
    for edit in edits.iter().dedup() {
        let (Edit::Add { at, leaf } | Edit::Replace { at, leaf }) = edit else { continue };
        if called_body(leaf, target).is_some() {
            let span = Span { at: *at, length: usize::from(matches!(edit, Edit::Replace { .. })) };
            let call = widest(way, span, |span| Step::Splice { span, leaves: vec![leaf.clone()] });
            offers.extend(call.filter(|call| call.next.blocks() < attempt.blocks()));
        }
    }
    offers
}

/// The round is one that the student has repeated, or else the part that is most like the loop's body.
fn into_loop(way: Way, wanted: &Construct) -> Vec<Offer> {
    let (attempt, head) = (way.attempt, wanted.head);
    let mut folds = Vec::new();
    let tests = |body: &[Statement]| {
        let mut heads = statements_in(body).filter_map(Statement::as_construct).map(|own| own.head);
        heads.any(|head| head.block().is_conditional() && head.condition().is_some_and(|own| own.sensor.is_path()))
    };
    // Where a test chooses the way, a route repeats only by chance.
    let is_no_chance = |(stretch, _): &(Span, usize)| !tests(&wanted.body) || tests(stretch.of(attempt));
    for (stretch, period) in repeating_stretches(attempt).into_iter().filter(is_no_chance) {
        let starts = (stretch.at.index..=stretch.end() - period).take(period);
        let rounds = starts.map(|start| Span::new(stretch.at.body, start..start + period));
        folds.extend(most_like(attempt, rounds, &wanted.body).map(|round| (round, stretch.end())));
    }
    // A part that needs more than its constructs and one more edit is too unlike the body to be kept.
    let body = Program(wanted.body.clone());
    let is_like = |round: &Span| distance(&Program(round.of(attempt).to_vec()), &body) <= body.constructs() + 1;
    folds.extend(most_like(attempt, parts(attempt), &wanted.body).filter(is_like).map(|round| (round, round.end())));
    let depth = |body: &[Statement]| Program(body.to_vec()).depth();
    folds.retain(|(round, _)| depth(round.of(attempt)) <= depth(&wanted.body));
    let offers = folds.into_iter().flat_map(|(round, end)| {
        let (span, fold) = (Span::new(round.at.body, round.at.index..end), |span| Step::Fold { span, round, head });
        chain!(way.measured([fold(span)]), widest(way, round, fold)).collect_vec()
    });
    offers.filter(|offer| offer.next.blocks() <= attempt.blocks()).collect()
}

/// The step on the span with as many of its neighbours as bring the program nearest to the target.
fn widest(way: Way, span: Span, step: impl Fn(Span) -> Step) -> Option<Offer> {
    let (Place { body, index: start }, statements) = (span.at, body_of(way.attempt, span.at));
    let nearest = |spans: Vec<Span>| {
        let offers = way.measured(spans.iter().copied().map(&step)).zip(spans.clone());
        offers.min_by_key(|(offer, span)| (offer.is_barred, offer.discards, offer.left, span.length))
    };
    let is_plain = |statement: &&Statement| !is_definition(statement);
    let last_end = span.end() + statements[span.end()..].iter().take_while(is_plain).count();
    let first_start = start - statements[..start].iter().rev().take_while(is_plain).count();
    let end = nearest((span.end()..=last_end).rev().map(|end| Span::new(body, start..end)).collect())?.1.end();
    Some(nearest((first_start..=start).map(|start| Span::new(body, start..end)).collect())?.0)
}

/// For each function of the target: a call in place of the copies of its body, and its definition if that is missing.
fn extractions(attempt: &Program, target: &Program) -> Vec<Step> {
    let calls = target.statements().unique().filter_map(|call| Some((call, called_body(call, target)?)));
    let steps = calls.flat_map(|(call, wanted)| {
        let extract =
            |part: &[Statement], defines: Option<(Head, Place)>| {
                let copies = copies_of(part, attempt);
                (part.len() > 1 && copies.len() > usize::from(defines.is_some() && part != wanted))
                    .then(|| Step::Extract { copies, call: call.clone(), defines })
            };
        match (called_body(call, attempt), call) {
            (None, Statement::Call(name)) => {
                let index = if target.0.first().is_some_and(is_definition) { 0 } else { attempt.0.len() };
                let part = most_like(attempt, parts(attempt), wanted).map(|part| part.of(attempt));
                vec![part.and_then(|part| extract(part, Some((Head::Define(*name), Place { body: 0, index }))))]
            }
            (own, _) => chain!(own, [wanted]).dedup().map(|part| extract(part, None)).collect(),
        }
    });
    steps.flatten().collect()
}

/// What a statement does, if it is a call.
fn called_body<'a>(call: &'a Statement, program: &'a Program) -> Option<&'a [Statement]> {
    match call {
        Statement::Call(name) => program.definitions().find_map(|(own, body)| (own == *name).then_some(body)),
        Statement::Given(given) => Some(given.body()),
        _ => None,
    }
}

/// They do not overlap, and none is all that a function holds.
fn copies_of(part: &[Statement], program: &Program) -> Vec<Span> {
    let mut copies: Vec<Span> = Vec::new();
    for (body, statements) in program.bodies().enumerate() {
        if part.is_empty() || program.definitions().any(|(_, own)| std::ptr::eq(own, &statements[..]) && own == part) {
            continue;
        }
        for start in statements.windows(part.len()).positions(|window| window == part) {
            if copies.last().is_none_or(|last| last.at.body != body || last.end() <= start) {
                copies.push(Span::new(body, start..start + part.len()));
            }
        }
    }
    copies
}

/// Every span that could be folded, each content once.
fn parts(program: &Program) -> impl Iterator<Item = Span> {
    let windows = program.bodies().enumerate().flat_map(|(body, statements)| {
        let windows = (1..=LONGEST_PART).flat_map(|length| statements.windows(length).enumerate());
        windows.map(move |(start, window)| (Span::new(body, start..start + window.len()), window))
    });
    windows
        .filter(|(_, window)| !window.iter().any(is_definition))
        .unique_by(|(_, window)| *window)
        .map(|(span, _)| span)
}

fn most_like(program: &Program, spans: impl Iterator<Item = Span>, wanted: &[Statement]) -> Option<Span> {
    let wanted = Program(wanted.to_vec());
    let parts = spans.map(|span| (span, Program(span.of(program).to_vec())));
    let size_gap = |part: &Program| part.blocks().abs_diff(wanted.blocks());
    let nearest = parts.sorted_by_cached_key(|(_, part)| size_gap(part)).take(MOST_PARTS);
    nearest.min_by_key(|(span, part)| (unlikeness(part, &wanted), span.at.body, span.at.index)).map(|(span, _)| span)
}

/// The longest stretches in which a part comes again, at least half of it, each with the length of that part.
fn repeating_stretches(program: &Program) -> Vec<(Span, usize)> {
    let mut stretches = Vec::new();
    for (body, statements) in program.bodies().enumerate() {
        for period in 1..=LONGEST_PART.min(statements.len()) {
            let echoes = statements.iter().zip(&statements[period..]).map(|(a, b)| a == b).enumerate();
            for (length, (start, is_echo)) in echoes.dedup_by_with_count(|a, b| a.1 == b.1) {
                let span = Span::new(body, start..start + period + length);
                let is_new = stretches.iter().all(|(known, _)| *known != span);
                if is_echo && 2 * length >= period && is_new && !span.of(program).iter().any(is_definition) {
                    stretches.push((span, period));
                }
            }
        }
    }
    // What counts is how much the fold saves.
    stretches.sort_by_key(|(span, period)| Reverse(span.length - period));
    stretches.truncate(MOST_STRETCHES);
    stretches
}
