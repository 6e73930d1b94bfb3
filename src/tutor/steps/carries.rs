//! Steps that move blocks which are right in themselves, and stand in the wrong place.

use itertools::{Itertools, chain, iproduct};

use super::offers::Way;
use super::{Span, Step, body_of};
use crate::blocks::edits::{Edit, Place, Site};
use crate::blocks::{Construct, Head, Name, Program, Statement};
use crate::tutor::align::are_akin;
use crate::tutor::places::owner;
use crate::tutor::words::is_definition;

/// A leaf goes where its like is missing, two neighbours change places, a brace slides over its neighbours, or a whole construct moves.
/// `edits` are those that could come first.
pub fn carries(Way { attempt, target, .. }: Way, edits: &[Edit]) -> Vec<Step> {
    let (sites, mut carries) = (attempt.sites(), Vec::new());
    for pair in iproduct!(edits, edits.iter().dedup()) {
        if let (&Edit::Remove { at }, Edit::Add { at: to, leaf }) = pair
            && are_akin(&body_of(attempt, at)[at.index], leaf)
        {
            // The gap may be just outside a construct that the edits would build anew.
            let ends = [0, body_of(attempt, at).len()].map(|index| Place { index, ..at });
            carries.extend(chain([*to], ends).map(|to| (Span { at, length: 1 }, to)));
        }
    }
    let neighbours = |program: &Program| -> Vec<[Statement; 2]> {
        program.bodies().flat_map(|body| body.array_windows().cloned()).collect()
    };
    let wanted = neighbours(target);
    for (body, statements) in attempt.bodies().enumerate() {
        let is_reversed = |[a, b]: &[Statement; 2]| a != b && wanted.contains(&[b.clone(), a.clone()]);
        let reversed = statements.array_windows().positions(|pair| is_reversed(pair) && !wanted.contains(pair));
        carries.extend(reversed.map(|index| (Span::new(body, index..index + 1), Place { body, index: index + 2 })));
    }
    let constructs = sites.iter().filter(|site| site.statement.as_construct().is_some()).collect_vec();
    carries.extend(constructs.iter().flat_map(|site| slides(attempt, site)));
    if !edits.iter().all(|edit| matches!(edit, Edit::Add { .. } | Edit::Remove { .. } | Edit::Replace { .. })) {
        for (site, (body, statements)) in iproduct!(constructs, attempt.bodies().enumerate().collect_vec()) {
            let own_bodies = Program(vec![site.statement.clone()]).bodies().count() - 1;
            if !(site.first_body..site.first_body + own_bodies).contains(&body) {
                let span = Span { at: site.place, length: 1 };
                carries.extend((0..=statements.len()).map(|index| (span, Place { body, index })));
            }
        }
    }
    let homes = target.sites();
    let homes = homes.iter().map(|site| (site.statement, holders(&homes, site.place))).collect_vec();
    let arrives = |&(span, to): &(Span, Place)| {
        let there = holders(&sites, to);
        // The constructs that it is still to go into must be ones that the student has yet to write.
        let is_home = |home: &[Head]| {
            home.len() >= there.len()
                && home.iter().zip(&there).all(|(one, other)| serve_alike(*one, *other))
                && home.get(there.len()).is_none_or(|head| attempt.uses(head.block()) < target.uses(head.block()))
        };
        let belongs = |own: &Statement| homes.iter().any(|(like, home)| are_akin(own, like) && is_home(home));
        let [from, into] = [span.at, to].map(|place| busy_function(attempt, &sites, place));
        from == into && span.of(attempt).iter().all(|own| !is_definition(own) && belongs(own))
    };
    absorptions(attempt, &sites)
        .into_iter()
        .chain(carries.into_iter().unique().filter(arrives).map(|(span, to)| Step::Carry { span, to }))
        .collect()
}

/// Two loops, two functions, or two tests of one thing.
fn serve_alike(one: Head, other: Head) -> bool {
    let role = |head: Head| {
        (head.block().is_loop(), head.condition().filter(|_| !head.block().is_loop()).map(|own| own.sensor))
    };
    role(one) == role(other)
}

/// The function that holds the place, if it is called more than once. What goes in or out changes every call.
fn busy_function(program: &Program, sites: &[Site], place: Place) -> Option<Name> {
    let outermost = std::iter::successors(owner(sites, place.body), |&block| sites[block].parent).last()?;
    let Head::Define(name) = sites[outermost].statement.as_construct()?.head else { return None };
    (program.statements().filter(|own| own.callee() == Some(name)).count() > 1).then_some(name)
}

fn absorptions(program: &Program, sites: &[Site]) -> Vec<Step> {
    let mut steps = Vec::new();
    for site in sites {
        let Some(Construct { head: Head::Define(name), body, .. }) = site.statement.as_construct() else { continue };
        for (side, index) in [(-1, 0), (1, body.len())] {
            let beside = |call: &Site| {
                let at = Place { index: call.place.index.checked_add_signed(side)?, ..call.place };
                let leaf = body_of(program, at).get(at.index)?;
                (leaf.as_construct().is_none() && leaf.callee().is_none()).then_some(Span { at, length: 1 })
            };
            let copies: Option<Vec<Span>> =
                sites.iter().filter(|own| own.statement.callee() == Some(*name)).map(beside).collect();
            let are_alike =
                |copies: &Vec<Span>| copies.len() > 1 && copies.iter().map(|copy| copy.of(program)).all_equal();
            steps.extend(
                copies
                    .filter(are_alike)
                    .map(|copies| Step::Absorb { copies, to: Place { body: site.first_body, index } }),
            );
        }
    }
    steps
}

/// Neighbours go into the construct, or its first or last statements come out.
fn slides(program: &Program, site: &Site) -> Vec<(Span, Place)> {
    let (Place { body, index }, mut slides) = (site.place, Vec::new());
    for (inner, held) in (site.first_body..).zip(site.statement.as_construct().into_iter().flat_map(|own| own.bodies()))
    {
        let ends = index + 2..=body_of(program, site.place).len();
        slides.extend(ends.map(|end| (Span::new(body, index + 1..end), Place { body: inner, index: held.len() })));
        slides.extend((0..index).map(|start| (Span::new(body, start..index), Place { body: inner, index: 0 })));
        for cut in 1..held.len() {
            slides.push((Span::new(inner, 0..cut), site.place));
            slides.push((Span::new(inner, cut..held.len()), Place { body, index: index + 1 }));
        }
    }
    slides
}

/// The heads of the constructs around a place, the outermost first.
pub fn holders(sites: &[Site], place: Place) -> Vec<Head> {
    let blocks = std::iter::successors(owner(sites, place.body), |&block| sites[block].parent);
    blocks
        .filter_map(|block| Some(sites[block].statement.as_construct()?.head))
        .collect_vec()
        .into_iter()
        .rev()
        .collect()
}
