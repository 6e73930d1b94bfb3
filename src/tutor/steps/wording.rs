//! A step in words: where it is, and what to do there.

use itertools::Itertools;

use super::{Link, Span, Step, repeats};
use crate::blocks::edits::{Edit, Place};
use crate::blocks::{Block, Construct, Head, Statement};
use crate::messages::Message;
use crate::tutor::places::{Gap, Places};
use crate::tutor::words::{bare, is_hole};

/// Where a step is.
pub struct Spot {
    /// The faulty block, or the one beside which something is missing.
    pub block: usize,
    /// Says where to look, and gives away no code.
    pub pointer: Message,
}

/// An empty program has none.
pub fn spot(places: &Places, step: &Step) -> Option<Spot> {
    let span = match *step {
        Step::Both(ref first, ref second, Link::Room | Link::Kind | Link::Exchange) => {
            return spot(&places.after(first, &first.applied_to(places.program)), second);
        }
        Step::Edit(ref edit) | Step::Filled { ref edit, .. } | Step::Both(ref edit, ..) => match *edit {
            Edit::Add { at, .. } => Span::gap(at),
            Edit::Wrap { at, body, otherwise, .. } => Span { at, length: body + otherwise },
            _ => {
                let block = places.block_at(edit.at())?;
                return Some(places.spot(Message::new("hint-look-at").with("place", places.named(block)), block));
            }
        },
        Step::Splice { span, .. } | Step::Carry { span, .. } | Step::Fold { span, .. } => span,
        Step::Extract { ref copies, .. } | Step::Absorb { ref copies, .. } => copies[0],
    };
    if span.length > 0 {
        let pointer = Message::new("hint-look-at").with("place", places.span(span));
        return Some(places.spot(pointer, places.block_at(span.at)?));
    }
    let block = match places.gap(span.at) {
        Gap::After(block) | Gap::FirstIn(block) | Gap::FirstInElse(block) => block,
        Gap::Start => (!places.sites.is_empty()).then_some(0)?,
    };
    Some(places.spot(Message::new("hint-look-gap").with("gap", places.gap_phrase(span.at)), block))
}

pub fn instruction(places: &Places, step: &Step) -> Message {
    match *step {
        Step::Edit(ref edit) => of_edit(places, edit),
        Step::Filled { ref edit, ref leaves } => filled(places, edit, leaves),
        Step::Splice { span, ref leaves } => match (span.length, &leaves[..]) {
            (0, [leaf, ..]) => {
                let several = Message::new("hint-add-several").with("count", leaves.len());
                places.with_new(several, leaf).with("gap", places.gap_phrase(span.at))
            }
            (_, []) => Message::new("hint-remove-span").with("body", places.span(span)),
            (_, [call, ..]) => places
                .with_new(Message::new("hint-call-instead"), call)
                .with("body", places.span(span))
                .with("copies", 1_usize),
        },
        Step::Carry { span, to } => {
            let carry = match (span.of(places.program), places.block_at(span.at)) {
                ([Statement::Construct(_)], Some(block)) => places.naming(Message::new("hint-move-whole"), block),
                ([_], Some(block)) => places.naming(Message::new("hint-move"), block),
                _ => Message::new("hint-move-span").with("body", places.span(span)),
            };
            carry.with("gap", places.gap_phrase(to))
        }
        Step::Fold { span, ref round, head, lacks_test } => {
            let id = match span.of(places.program) {
                _ if lacks_test => "hint-fold-before-test",
                written if repeats(written, round) => "hint-fold",
                written if written.windows(round.len()).contains(&round[..]) => "hint-fold-nearly",
                _ => "hint-fold-route",
            };
            places
                .with_new(Message::new(id), &bare(head))
                .with("round", listed(places, round))
                .with("all", places.span(span))
        }
        Step::Absorb { ref copies, to } => {
            let absorb = places.with_new(Message::new("hint-absorb"), &copies[0].of(places.program)[0]);
            absorb.with("gap", places.gap_phrase(to))
        }
        Step::Extract { ref copies, ref call, defines } => {
            let id = if defines.is_some() { "hint-extract" } else { "hint-call-instead" };
            places.with_new(Message::new(id), call).with("body", places.span(copies[0])).with("copies", copies.len())
        }
        Step::Both(ref first, ref second, link) => {
            let between = first.applied_to(places.program);
            let then = instruction(&places.after(first, &between), second);
            let first = match (first, link) {
                (Edit::Unwrap { at }, Link::Whole) => places.naming_at(Message::new("hint-take-off"), *at),
                (_, Link::Whole) => of_edit(places, first),
                (_, Link::Room) => of_edit(places, first).framed(Message::new("hint-make-room")),
                (_, Link::Exchange) => of_edit(places, first).framed(Message::new("hint-exchange")),
                (_, Link::Kind) => of_edit(places, first).framed(Message::new("hint-free-one")),
            };
            first.framed(Message::new("hint-then").with("then", then))
        }
    }
}

/// The blocks as the student would see them, with what they hold.
fn listed(places: &Places, body: &[Statement]) -> Message {
    let items = body.iter().dedup_with_count().map(|(count, own)| {
        let whole = match own.as_construct() {
            None => places.as_seen(own),
            Some(Construct { body, otherwise, .. }) => {
                let id = if otherwise.is_empty() { "hint-holding" } else { "hint-holding-both" };
                let holding = Message::new(id).with("outer", places.as_seen(own)).with("body", listed(places, body));
                if otherwise.is_empty() { holding } else { holding.with("otherwise", listed(places, otherwise)) }
            }
        };
        if count == 1 { whole } else { Message::new("hint-times").with("part", whole).with("count", count) }
    });
    let list = items.reduce(|list, own| Message::new("hint-comma").with("first", list).with("second", own));
    list.unwrap_or_else(|| Message::new("hint-blank"))
}

fn of_edit(places: &Places, edit: &Edit) -> Message {
    let old = || places.sites[places.block_at(edit.at()).expect("the edit is for this program")].statement;
    let instruction = match *edit {
        Edit::Add { at, ref leaf } => return addition(places, leaf, at),
        Edit::Wrap { at, head, body: 0, otherwise: 0 } => return addition(places, &bare(head), at),
        Edit::Wrap { at, head, body, otherwise } => return wrapping(places, at, head, body, otherwise),
        Edit::Replace { ref leaf, .. } => {
            places.with_new(Message::new(if is_hole(old()) { "hint-fill" } else { "hint-replace" }), leaf)
        }
        Edit::Move { at, to } => Message::new("hint-move").with("gap", places.destination(at, to)),
        Edit::ChangeHead { at, head, adopts } => head_change(places, old(), at, head, adopts),
        Edit::SwapBranches { .. } => Message::new("hint-swap"),
        Edit::Unwrap { .. } if old().as_construct().is_some_and(|own| own.bodies().any(|body| !body.is_empty())) => {
            Message::new("hint-unwrap")
        }
        Edit::Remove { .. } | Edit::Unwrap { .. } => Message::new("hint-remove"),
    };
    places.naming_at(instruction, edit.at())
}

fn filled(places: &Places, edit: &Edit, leaves: &[Option<Statement>; 2]) -> Message {
    let has_else =
        matches!(edit, Edit::Wrap { head, .. } | Edit::ChangeHead { head, .. } if head.block() == Block::IfElse);
    let bodies = if has_else { ["first", "second"] } else { ["only"; 2] };
    leaves.iter().zip(bodies).fold(of_edit(places, edit), |instruction, (leaf, body)| match leaf {
        Some(leaf) => instruction.framed(places.with_new(Message::new("hint-put-in"), leaf).with("branch", body)),
        None => instruction,
    })
}

fn addition(places: &Places, statement: &Statement, at: Place) -> Message {
    let id = if places.sites.is_empty() { "hint-begin" } else { "hint-add" };
    places.with_new(Message::new(id), statement).with("gap", places.gap_phrase(at))
}

fn head_change(places: &Places, old: &Statement, at: Place, head: Head, adopts: usize) -> Message {
    let old = old.as_construct().expect("the edit is for a construct");
    let message = match (old.head.block() == Block::IfElse, head.block() == Block::IfElse) {
        (false, true) if adopts > 0 => {
            let adopted = Span::new(at.body, at.index + 1..at.index + 1 + adopts);
            Message::new("hint-change-adopt").with("otherwise", places.span(adopted))
        }
        (true, false) if !old.otherwise.is_empty() => Message::new("hint-change-release"),
        _ => Message::new("hint-change"),
    };
    places.with_new(message, &bare(head))
}

fn wrapping(places: &Places, at: Place, head: Head, body: usize, otherwise: usize) -> Message {
    let first = || places.span(Span { at, length: body });
    let second = || places.span(Span::new(at.body, at.index + body..at.index + body + otherwise));
    let message = match (body, otherwise) {
        (0, _) => Message::new("hint-wrap-else").with("otherwise", second()),
        (_, 0) if head.block() == Block::IfElse => Message::new("hint-wrap-then").with("body", first()),
        (_, 0) => Message::new("hint-wrap").with("body", first()),
        _ => Message::new("hint-wrap-both").with("body", first()).with("otherwise", second()),
    };
    places.with_new(message, &bare(head))
}
