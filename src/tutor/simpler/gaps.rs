//! The parts of a solution that a student has yet to show that they can write.

use itertools::Itertools;

use crate::blocks::edits::{Edit, Site};
use crate::blocks::program::statements_in;
use crate::blocks::{Action, Block, Head, Program, Statement};
use crate::tutor::align::partners;
use crate::tutor::words::{emptied, is_definition};

/// With more, a starter is no easier than an empty page.
const MOST_BLANKS: usize = 3;

/// What an attempt shows, which holds for other solutions than the one that it was meant to be.
pub struct Gaps {
    attempt: Program,
    /// Its blocks that have the count that the original calls for.
    well_counted: Vec<usize>,
    /// What it lacks of the original.
    lacking: Vec<Statement>,
}

impl Gaps {
    pub fn new(attempt: &Program, original: &Program) -> Self {
        let written = attempt.statements().collect_vec();
        let pairs = counterparts(attempt, original).into_iter().zip(original.statements());
        let well_counted =
            pairs.filter_map(|(own, wanted)| own.filter(|&own| emptied(written[own]) == emptied(wanted)));
        let gaps = Self { attempt: attempt.clone(), well_counted: well_counted.collect(), lacking: Vec::new() };
        Self { lacking: gaps.of(original).iter().map(|site| site.statement.clone()).collect(), ..gaps }
    }

    /// Whether the solution calls for something that the student could not do in the original either: a construct, if
    /// they lacked one there.
    pub fn recur_in(&self, solution: &Program) -> bool {
        let is_construct = |own: &Statement| own.as_construct().is_some();
        let is_main = |gap: &Site| is_construct(gap.statement) || !self.lacking.iter().any(is_construct);
        self.lacking.is_empty() || self.recurring(solution).iter().any(is_main)
    }

    /// Whether the solution has every turn and every piece of work that the student left out or misplaced.
    pub fn are_all_in(&self, solution: &Program) -> bool {
        let in_full = solution.written_out();
        let mut actions = self.lacking.iter().filter_map(Statement::as_action).filter(|action| !action.is_move());
        actions.all(|action| in_full.actions().contains(&action))
    }

    fn recurring<'a>(&self, solution: &'a Program) -> Vec<Site<'a>> {
        let is_old = |gap: &Statement| self.lacking.iter().any(|old| are_alike(old, gap) && walks(old) == walks(gap));
        self.of(solution).into_iter().filter(|gap| is_old(gap.statement)).collect()
    }

    /// The solution with blanks at its first gaps. An attempt that only has too much leaves none, and gets the blanks
    /// for the leaves that are `spare`, or else for the first.
    pub fn starter(&self, solution: &Program, spare: Option<&Statement>) -> Program {
        let leaves = solution.sites().into_iter().filter(|site| site.statement.as_construct().is_none()).collect_vec();
        let like_spare = leaves.iter().copied().filter(|site| Some(site.statement) == spare).collect_vec();
        // Blanks for all that an unfinished attempt lacks would only hand it back.
        let is_unfinished =
            self.attempt.statements().count() + self.of(solution).len() == solution.statements().count();
        let is_not_enough = |gap: &Site| !is_unfinished || gap.statement.as_construct().is_some();
        let gaps = self.recurring(solution).into_iter().take_while_inclusive(is_not_enough).collect();
        let choices = [gaps, like_spare, leaves].map(|sites| blanked(solution, &sites));
        choices.into_iter().find(Program::has_holes).expect("a solution has a leaf")
    }

    /// The statements that the attempt does not have, or has in another construct.
    fn of<'a>(&self, solution: &'a Program) -> Vec<Site<'a>> {
        let (written, wanted) = (self.attempt.sites(), solution.sites());
        let counterparts = counterparts(&self.attempt, solution);
        let branch = |sites: &[Site], site: &Site| site.parent.map(|parent| site.place.body - sites[parent].first_body);
        let is_shown = |site: &Site, block: usize| {
            let own = &written[block];
            match site.statement.as_construct() {
                Some(_) if holds_a_loop(site.statement) && !holds_a_loop(own.statement) => false,
                Some(_) if site.statement.block() == Some(Block::Repeat) => self.well_counted.contains(&block),
                Some(_) => are_alike(own.statement, site.statement),
                None => {
                    are_alike(own.statement, site.statement)
                        && site.parent.map(|parent| counterparts[parent]) == own.parent.map(Some)
                        && branch(&wanted, site) == branch(&written, own)
                }
            }
        };
        let pairs = wanted.iter().zip(&counterparts);
        pairs.filter(|(site, own)| !own.is_some_and(|own| is_shown(site, own))).map(|(site, _)| *site).collect()
    }
}

/// For each statement of the solution, the attempt's that stands for it. A construct may be around other blocks there.
/// One that is only in the wrong place stands for nothing.
fn counterparts(attempt: &Program, solution: &Program) -> Vec<Option<usize>> {
    let mut pairs = partners(attempt, solution);
    for (block, wanted) in solution.statements().enumerate().filter(|(_, own)| own.as_construct().is_some()) {
        let mut of_its_kind = attempt.statements().positions(|own| own.block() == wanted.block() && own != wanted);
        pairs[block] = pairs[block].or_else(|| of_its_kind.find(|&own| !pairs.contains(&Some(own))));
    }
    pairs
}

/// Neighbouring leaves share a blank.
fn blanked(solution: &Program, sites: &[Site]) -> Program {
    let (mut edits, mut blanks) = (Vec::<Edit>::new(), 0);
    for &Site { statement, place: at, .. } in sites.iter().filter(|site| !is_definition(site.statement)) {
        let follows_blank = edits.last().is_some_and(|last| {
            !matches!(last, Edit::ChangeHead { .. }) && (last.at().body, last.at().index + 1) == (at.body, at.index)
        });
        let edit = match statement.as_construct().map(|own| Head::open(own.head.block())) {
            None if follows_blank => Edit::Remove { at },
            None => Edit::Replace { at, leaf: Statement::AnyActions },
            Some(Some(head)) if head.is_hole() => Edit::ChangeHead { at, head, adopts: 0 },
            Some(_) => continue,
        };
        blanks += usize::from(!matches!(edit, Edit::Remove { .. }));
        edits.extend((blanks <= MOST_BLANKS).then_some(edit));
    }
    edits.iter().rev().fold(solution.clone(), |program, edit| edit.applied_to(&program))
}

/// Whether they teach the same, whatever they hold. All functions do, and all counts.
pub fn are_alike(one: &Statement, other: &Statement) -> bool {
    let are_both = |kinds: &[Block]| [one, other].iter().all(|own| own.block().is_some_and(|own| kinds.contains(&own)));
    emptied(one) == emptied(other) || are_both(&[Block::Repeat]) || are_both(&[Block::Call, Block::Define])
}

/// A loop that walks is another idea than one that works on a cell.
fn walks(statement: &Statement) -> bool {
    let mut held = statement.as_construct().into_iter().flat_map(|own| &own.body);
    statement.block().is_some_and(Block::is_loop) && !held.all(|own| own.as_action().is_some_and(Action::is_work))
}

pub fn holds_a_loop(statement: &Statement) -> bool {
    let is_loop = |statement: &Statement| statement.block().is_some_and(Block::is_loop);
    is_loop(statement) && statement.as_construct().is_some_and(|own| statements_in(&own.body).any(is_loop))
}
