//! Steps of two parts, of which neither could be asked for alone.

use itertools::{Itertools, iproduct};

use super::offers::{Offer, Way, loses_construct};
use super::{Link, Span, Step, body_of};
use crate::blocks::edits::{Edit, Site};
use crate::blocks::{Block, Construct, Program, Statement};
use crate::tutor::align::{are_akin, distance, first_edits};
use crate::tutor::places::owner;
use crate::tutor::words::{bare, emptied};

/// So many edits are tried as the first half of a step.
const MOST_FIRST_HALVES: usize = 6;

impl Way<'_> {
    /// For the edits that are barred: a removal that makes room for one, or an edit that makes up for one.
    pub fn unbarring(self, singles: &[Offer], whole: usize) -> Vec<Offer> {
        let is_crowded = singles.iter().any(|offer| self.lacks_room(&offer.next))
            && self.toolbox.max_blocks.is_none_or(|limit| self.attempt.blocks() <= limit);
        let frees = |offer: &&Offer| is_crowded || loses_construct(self.attempt, &offer.next, self.target);
        let firsts = singles.iter().filter(frees);
        let mut pairs = Vec::new();
        // Removing the last blocks changes the fewest numbers.
        for first in firsts.rev().take(MOST_FIRST_HALVES) {
            let Step::Edit(edit @ (Edit::Remove { .. } | Edit::Unwrap { .. } | Edit::ChangeHead { .. })) = &first.step
            else {
                continue;
            };
            let rest = Way { attempt: &first.next, ..self };
            for second in rest.edits(&first_edits(&first.next, self.target).collect_vec(), whole - 1) {
                let Some(link) = self.link(first, edit, &second) else { continue };
                pairs.push(self.offer_leaving(Step::Both(edit.clone(), second.step.into(), link), |_| second.left));
            }
        }
        pairs.into_iter().filter(|both| !both.is_barred).collect()
    }

    /// `None` if the two have nothing to do with each other.
    fn link(self, first: &Offer, edit: &Edit, second: &Offer) -> Option<Link> {
        let old = &body_of(self.attempt, edit.at())[edit.at().index];
        let new = match second.step.edit()? {
            Edit::Add { leaf, .. } => leaf,
            Edit::Wrap { head, .. } | Edit::ChangeHead { head, .. } => bare(head),
            _ => return None,
        };
        let kind =
            old.block().filter(|&kind| new.block() == Some(kind) && first.next.uses(kind) < self.attempt.uses(kind));
        let is_rationed =
            kind.is_some_and(|kind| self.toolbox.block_limits.get(&kind) == Some(&self.attempt.uses(kind)));
        let (size, growth) = (self.attempt.blocks(), second.next.blocks().saturating_sub(first.next.blocks()));
        let fills_the_room = first.next.blocks() < size
            && self.toolbox.max_blocks.is_some_and(|most| (size..size + growth).contains(&most));
        let rewraps = match (edit, second.step.edit()?, old.as_construct()) {
            (&Edit::Unwrap { at }, Edit::Wrap { at: start, body, otherwise, .. }, Some(old)) if kind.is_some() => {
                let freed = at.index..at.index + old.body.len() + old.otherwise.len();
                freed.is_empty()
                    || start.body == at.body && start.index < freed.end && freed.start < start.index + body + otherwise
            }
            _ => false,
        };
        let kinds = |program: &Program| program.each_construct().map(|own| own.head.block()).sorted().collect_vec();
        let exchanges =
            matches!(edit, Edit::ChangeHead { .. }) && kind.is_some() && kinds(&second.next) == kinds(self.attempt);
        match old.as_construct() {
            // The question is then about the count that should be a test, and not the other way round.
            Some(_) if exchanges => (new.block() != Some(Block::Repeat)).then_some(Link::Exchange),
            _ if self.lacks_room(&first.next) => None,
            // A leaf that is taken out only for its like to be put in has been moved, and is offered as that.
            None => (fills_the_room && !are_akin(old, &new)).then_some(Link::Room),
            Some(_) if rewraps || emptied(old) == new && matches!(edit, Edit::Unwrap { .. }) => Some(Link::Whole),
            Some(_) if is_rationed => Some(Link::Kind),
            Some(_) if fills_the_room => Some(Link::Room),
            Some(_) => first.is_barred.then_some(Link::Whole),
        }
    }

    /// Marks a step as half done if a leaf that it places then needs a test around it. A lone leaf that is moved is also
    /// offered with its test, or with its loop.
    pub fn wrapping(self, offer: &mut Offer) -> Option<Offer> {
        let landing = offer.step.landing(self.attempt)?;
        let is_around_it = |edit: &Edit| match *edit {
            Edit::Wrap { at, body: body @ ..=1, otherwise: otherwise @ ..=1, .. } => {
                let mut held = at.index..at.index + body + otherwise;
                at.body == landing.at.body && held.any(|index| (landing.at.index..landing.end()).contains(&index))
            }
            _ => false,
        };
        let wrap = first_edits(&offer.next, self.target).find(is_around_it)?;
        offer.is_half_done |= matches!(wrap, Edit::Wrap { head, .. } if head.block().is_conditional());
        let (Step::Edit(Edit::Move { at, .. }) | Step::Carry { span: Span { at, length: 1 }, .. }) = offer.step else {
            return None;
        };
        let second = Way { attempt: &offer.next, ..self }.edits(&[wrap], distance(&offer.next, self.target)).pop()?;
        let both = Step::Both(Edit::Move { at, to: landing.at }, second.step.into(), Link::Whole);
        (second.left < offer.left).then(|| self.offer_leaving(both, |_| second.left))
    }

    /// A move, after a change to the leaf that is moved or to the test of a construct that it enters or leaves. The
    /// change alone saves no edit, since writing that block anew takes as few.
    pub fn changing_first(self, offers: &[Offer]) -> Vec<Offer> {
        let (sites, mut both) = (self.attempt.sites(), Vec::new());
        let wanted = self.target.statements().map(emptied).unique().collect_vec();
        for offer in offers {
            let Step::Carry { span, to } = offer.step else { continue };
            let crossed = [span.at, to].into_iter().filter(|_| span.at.body != to.body);
            let crossed = crossed.filter_map(|place| Some(&sites[owner(&sites, place.body)?]));
            let lone = sites.iter().filter(|site| site.place == span.at && span.length == 1);
            let changes = iproduct!(crossed.chain(lone), &wanted).filter_map(|(site, new)| change(site, new));
            let steps = changes
                .filter(|change| offers.iter().all(|own| own.step != Step::Edit(change.clone())))
                .map(|change| Step::Both(change, offer.step.clone().into(), Link::Whole));
            both.extend(self.measured(steps).filter(|both| both.left < offer.left));
        }
        both
    }
}

/// Another test, or another leaf of the same sort.
fn change(&Site { statement: old, place: at, .. }: &Site, new: &Statement) -> Option<Edit> {
    match (old.as_construct(), new.as_construct()) {
        (None, None) if old != new && are_akin(old, new) => Some(Edit::Replace { at, leaf: new.clone() }),
        (Some(old), Some(&Construct { head, .. })) => {
            let is_retest = head.condition().is_some() && old.head.block() == head.block() && old.head != head;
            is_retest.then_some(Edit::ChangeHead { at, head, adopts: 0 })
        }
        _ => None,
    }
}
