//! Steps that put a loop or a call where the student has written a part out.

use itertools::{Itertools, chain, iproduct};

use super::offers::{Offer, Way};
use super::{Link, Span, Step, body_of, holders, repeats};
use crate::blocks::edits::{Edit, Place, Site};
use crate::blocks::program::statements_in;
use crate::blocks::{Block, Construct, Head, Program, Statement};
use crate::tutor::align::{are_akin, distance, unlikeness};
use crate::tutor::words::is_definition;

/// The most statements in a part that is folded.
const LONGEST_PART: usize = 14;
/// Of the stretches that a loop could stand for, only the first are tried.
const MOST_STRETCHES: usize = 4;
/// Of the parts, only those nearest in size to a body are compared with it.
const MOST_PARTS: usize = 48;

/// `edits` are those that could come first.
pub fn folds(way: Way, edits: &[Edit]) -> Vec<Offer> {
    let Way { attempt, target, .. } = way;
    let loops = |program: &Program| {
        let depths = loops_by_depth(program);
        [depths.len(), depths.iter().filter(|(_, depth)| *depth > 0).count()]
    };
    let lacks_a_loop = std::iter::zip(loops(attempt), loops(target)).any(|(own, wanted)| own < wanted);
    let lacks_a_rule = attempt.conditionals() == 0 && target.conditionals() > 0;
    let wanted = missing_loops(&target.0, attempt).into_iter().filter(|_| lacks_a_loop || lacks_a_rule);
    let mut offers = wanted.filter_map(|wanted| into_loop(way, wanted)).take(1).collect_vec();
    offers.extend(way.measured(extractions(attempt, target)));
    offers.extend(way.measured(regroupings(attempt, target)).filter(|_| lacks_a_loop));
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

/// Each loop, with the number of loops around it.
fn loops_by_depth(program: &Program) -> Vec<(Site<'_>, usize)> {
    let sites = program.sites();
    let loops = sites.iter().filter(|site| site.statement.block().is_some_and(Block::is_loop));
    loops.map(|site| (*site, loops_around(&sites, site.place))).collect()
}

fn loops_around(sites: &[Site], place: Place) -> usize {
    holders(sites, place).iter().filter(|head| head.block().is_loop()).count()
}

/// A loop that counts the rounds of all groups gets the count of one, and a loop around it for the groups.
fn regroupings(attempt: &Program, target: &Program) -> Vec<Step> {
    let nested = target.each_construct().filter(|outer| outer.head.block().is_loop()).flat_map(|outer| {
        outer.body.iter().filter_map(Statement::as_construct).map(move |inner| (outer.head, inner.head))
    });
    let regrouping = |((outer, inner), (site, _)): ((Head, Head), (Site, usize))| {
        let (at, all) = (site.place, site.statement.as_construct()?.head.count()?);
        let around = Step::Edit(Edit::Wrap { at, head: outer, body: 1, otherwise: 0 });
        (all > 2 * inner.count()?)
            .then(|| Step::Both(Edit::ChangeHead { at, head: inner, adopts: 0 }, around.into(), Link::Whole))
    };
    iproduct!(nested, loops_by_depth(attempt)).filter_map(regrouping).collect()
}

/// Those that the attempt does not have as they are, in order, and each before the loop that holds it.
fn missing_loops<'a>(body: &'a [Statement], attempt: &Program) -> Vec<&'a Construct> {
    let of_construct = |own: &'a Construct| {
        let is_missing = own.head.block().is_loop() && !attempt.each_construct().contains(own);
        chain(own.bodies().flat_map(|inner| missing_loops(inner, attempt)), is_missing.then_some(own))
    };
    body.iter().filter_map(Statement::as_construct).flat_map(of_construct).collect()
}

/// The loop takes the place of a stretch that has only such blocks as it holds.
fn into_loop(way: Way, Construct { head, body: wanted, .. }: &Construct) -> Option<Offer> {
    let (attempt, mut stretches) = (way.attempt, Vec::new());
    let (sites, deepest) = (attempt.sites(), loops_by_depth(way.target).into_iter().map(|(_, depth)| depth).max());
    let may_hold_a_loop = |body: usize| Some(loops_around(&sites, Place { body, index: 0 })) <= deepest;
    for (body, statements) in attempt.bodies().enumerate().filter(|(body, _)| may_hold_a_loop(*body)) {
        let fits = |own: &Statement| !is_definition(own) && has_the_like_of(wanted, std::slice::from_ref(own));
        let runs = statements.iter().map(fits).enumerate().dedup_by_with_count(|a, b| a.1 == b.1);
        let fitting = runs.filter(|(_, (_, fits))| *fits);
        stretches.extend(fitting.map(|(length, (start, _))| Span::new(body, start..start + length)));
    }
    let fold = |span: Span| {
        let written = span.of(attempt);
        let is_its_route = has_the_like_of(written, wanted) && comes_again(written, wanted);
        let has_test = |body: &[Statement]| statements_in(body).filter_map(Statement::block).any(Block::is_conditional);
        // The loop comes first, and its test is a step of its own.
        let lacks_test = has_test(wanted) && !has_test(written);
        let round = match own_round(written, wanted) {
            Some(round) => round.to_vec(),
            None if is_its_route && lacks_test => nearest_round(written, wanted)?,
            None => is_its_route.then(|| wanted.clone())?,
        };
        Some(Step::Fold { span, round, head: *head, lacks_test })
    };
    // Its first or last blocks may belong beside the loop.
    let trimmed = |stretch: Span| {
        let (body, start) = (stretch.at.body, stretch.at.index);
        let nearest = |spans: Vec<Span>| {
            let spans = spans.into_iter().filter_map(|span| Some((span, fold(span)?))).collect_vec();
            let offers = way.measured(spans.iter().map(|(_, step)| step.clone())).zip(spans.clone());
            offers.min_by_key(|(offer, _)| (offer.is_barred, offer.left)).map(|(offer, (span, _))| (offer, span))
        };
        let end = nearest((start..=stretch.end()).rev().map(|end| Span::new(body, start..end)).collect())?.1.end();
        Some(nearest((start..end).map(|start| Span::new(body, start..end)).collect())?.0)
    };
    let offers = stretches.into_iter().filter_map(trimmed).take(MOST_STRETCHES);
    // The best leaves the most blocks in their right place, however many it takes away.
    let offers = offers.filter(|offer| offer.next.blocks() <= attempt.blocks());
    offers.min_by_key(|offer| offer.left as isize - offer.next.blocks() as isize)
}

/// The part that the student has repeated, if it is all that they wrote and is nearly the one that is wanted.
fn own_round<'a>(written: &'a [Statement], wanted: &[Statement]) -> Option<&'a [Statement]> {
    let rounds = (1..=written.len().min(LONGEST_PART)).map(|length| &written[..length]);
    let round = rounds.take_while(|round| comes_again(written, round)).find(|round| repeats(written, round))?;
    let [own, wanted] = [round, wanted].map(|body| Program(body.to_vec()));
    // Where a test chooses what to do, a part repeats only by chance.
    (own.conditionals() >= wanted.conditionals() && distance(&own, &wanted) <= 1).then_some(round)
}

/// The stretch of the student's leaves that is most like the round that is wanted.
fn nearest_round(written: &[Statement], wanted: &[Statement]) -> Option<Vec<Statement>> {
    let leaves = Program(statements_in(written).filter(|own| own.as_construct().is_none()).cloned().collect());
    Some(most_like(&leaves, parts(&leaves), wanted)?.of(&leaves).to_vec())
}

/// Whether there is room for the round and at least half of another.
fn comes_again(written: &[Statement], round: &[Statement]) -> bool {
    2 * written.len() >= 3 * round.len()
}

/// Whether the first has a leaf of the kind of each that the second has, or that its given functions have.
fn has_the_like_of(body: &[Statement], other: &[Statement]) -> bool {
    let [body, other] = [body, other].map(|own| Program(own.to_vec()).written_out());
    let mut leaves = other.statements().filter(|own| own.as_construct().is_none());
    leaves.all(|leaf| body.statements().any(|own| are_akin(own, leaf)))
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
    nearest
        .min_by_key(|(span, part)| (unlikeness(part, &wanted), span.length, span.at.body, span.at.index))
        .map(|(span, _)| span)
}
