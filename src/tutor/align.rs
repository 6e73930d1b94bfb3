//! The edits that lead from one program to a given other: an edit distance between trees, after Zhang and Shasha.
//!
//! It counts a move as a removal and an addition. Each edit that it offers lowers the distance by exactly one, which is
//! why a student who follows the hints always arrives.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::blocks::edits::{Edit, Place, Site};
use crate::blocks::program::{MAX_BLOCKS, MAX_NESTING};
use crate::blocks::{Block, Head, Program, Statement};
use crate::budget::meter::charge;

/// What one edit costs. Less than this is added for each that keeps little of what was written, which breaks ties.
const EDIT: usize = 8 * MAX_BLOCKS;
/// More than any way of edits costs.
const IMPOSSIBLE: usize = 4 * MAX_BLOCKS * EDIT;
/// Two long programs have tens of thousands of pairs of spans.
const WORK_PER_PAIR: u64 = 15;

/// The functions that both define must stand in the same order.
pub fn distance(from: &Program, to: &Program) -> usize {
    unlikeness(from, to) / EDIT
}

/// Orders programs as the distance does, and those at one distance by how much of them must be thrown away.
pub fn unlikeness(from: &Program, to: &Program) -> usize {
    let mut aligner = Aligner::new(from, to);
    aligner.best(aligner.tops()).0
}

/// The edits that could come first, in the order of the program. There is one unless the programs are equal.
pub fn first_edits(from: &Program, to: &Program) -> impl Iterator<Item = Edit> {
    let mut aligner = Aligner::new(from, to);
    let whole = aligner.whole();
    let script = aligner.script(from);
    let edits: Vec<Edit> = script.changes.iter().filter_map(|change| aligner.edit(change, &script.partners)).collect();
    edits.into_iter().filter(move |edit| {
        let edited = edit.applied_to(from);
        // These two can take in, or set free, statements that were to stay as they are.
        let may_disturb = matches!(edit, Edit::Wrap { .. } | Edit::ChangeHead { .. });
        is_readable(&edited) && (!may_disturb || distance(&edited, to) < whole)
    })
}

/// For each statement of the second program, the one of the first that becomes it.
pub fn partners(from: &Program, to: &Program) -> Vec<Option<usize>> {
    Aligner::new(from, to).script(from).partners
}

/// The student gets the edited text, so it must be one that can be read again.
pub fn is_readable(program: &Program) -> bool {
    program.statements().count() <= MAX_BLOCKS
        && program.depth() <= MAX_NESTING + 1
        && program.check_functions().is_ok()
        && program.check_variables().is_ok()
}

/// Neighbouring statements of each program with all that they hold, by their pre-order indices.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Spans {
    from: Range<usize>,
    to: Range<usize>,
}

/// What becomes of the first statements of two spans. Of equal choices, the one that is listed first is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pairing {
    Keep,
    KeepSwapped,
    Drop,
    Insert,
    Change,
}

/// A difference. The numbers are pre-order indices.
enum Change {
    Drop { from: usize },
    Insert { to: usize, at: Place },
    Swap { from: usize },
    Relabel { from: usize, to: usize },
}

struct Script {
    /// For each statement of the target, the one that becomes it.
    partners: Vec<Option<usize>>,
    changes: Vec<Change>,
}

struct Aligner<'a> {
    from: Vec<Site<'a>>,
    to: Vec<Site<'a>>,
    removal_costs: Vec<usize>,
    insertion_costs: Vec<usize>,
    known: FxHashMap<Spans, (usize, Pairing)>,
}

impl<'a> Aligner<'a> {
    fn new(from: &'a Program, to: &'a Program) -> Self {
        let (removal_costs, insertion_costs) = (costs(from, to), costs(to, from));
        Self { from: from.sites(), to: to.sites(), removal_costs, insertion_costs, known: FxHashMap::default() }
    }

    fn tops(&self) -> Spans {
        Spans { from: 0..self.from.len(), to: 0..self.to.len() }
    }

    fn whole(&mut self) -> usize {
        self.best(self.tops()).0 / EDIT
    }

    fn script(&mut self, from: &Program) -> Script {
        let mut script = Script { partners: vec![None; self.to.len()], changes: Vec::new() };
        self.follow(self.tops(), Place { body: 0, index: from.0.len() }, &mut script);
        script
    }

    fn best(&mut self, spans: Spans) -> (usize, Pairing) {
        if spans.from.is_empty() {
            return (self.insertion_costs[spans.to].iter().sum(), Pairing::Insert);
        }
        if spans.to.is_empty() {
            return (self.removal_costs[spans.from].iter().sum(), Pairing::Drop);
        }
        if let Some(&known) = self.known.get(&spans) {
            return known;
        }
        charge(WORK_PER_PAIR);
        let (from, to) = (spans.from.start, spans.to.start);
        let mut best = (self.removal_costs[from] + self.best(spans.after(from + 1, to)).0, Pairing::Drop);
        best = best.min((self.insertion_costs[to] + self.best(spans.after(from, to + 1)).0, Pairing::Insert));
        if let Some(relabelling) = relabelling(self.from[from].statement, self.to[to].statement) {
            let is_unrelated = !are_akin(self.from[from].statement, self.to[to].statement);
            let outside = relabelling * EDIT
                + usize::from(relabelling > 0 && head(self.from[from].statement).is_some())
                + 3 * usize::from(is_unrelated)
                + self.best(spans.after(self.from[from].end, self.to[to].end)).0;
            let choice = if relabelling == 0 { Pairing::Keep } else { Pairing::Change };
            best = best.min((outside + self.inside(from, to, false), choice));
            if [self.from[from], self.to[to]].iter().all(|site| site.statement.block() == Some(Block::IfElse)) {
                best = best.min((outside + EDIT + self.inside(from, to, true), Pairing::KeepSwapped));
            }
        }
        self.known.insert(spans, best);
        best
    }

    fn inside(&mut self, from: usize, to: usize, swapped: bool) -> usize {
        self.bodies(from, to, swapped).into_iter().map(|spans| self.best(spans).0).sum()
    }

    /// The first and the second body of `from`, each with the one that it is to become.
    fn bodies(&self, from: usize, to: usize, swapped: bool) -> [Spans; 2] {
        let ([body, otherwise], mut targets) = (branches(&self.from, from), branches(&self.to, to));
        if swapped {
            targets.reverse();
        }
        let [first, second] = targets;
        [Spans { from: body, to: first }, Spans { from: otherwise, to: second }]
    }

    /// Writes down the best choices. `end` is the gap that follows the span.
    fn follow(&mut self, mut spans: Spans, end: Place, script: &mut Script) {
        while !(spans.from.is_empty() && spans.to.is_empty()) {
            let (from, to) = (spans.from.start, spans.to.start);
            spans = match self.best(spans.clone()).1 {
                Pairing::Drop => {
                    script.changes.push(Change::Drop { from });
                    spans.after(from + 1, to)
                }
                Pairing::Insert => {
                    let at = if spans.from.is_empty() { end } else { self.from[from].place };
                    script.changes.push(Change::Insert { to, at });
                    spans.after(from, to + 1)
                }
                choice => {
                    self.follow_pair(from, to, choice == Pairing::KeepSwapped, script);
                    spans.after(self.from[from].end, self.to[to].end)
                }
            };
        }
    }

    fn follow_pair(&mut self, from: usize, to: usize, swapped: bool, script: &mut Script) {
        let site = self.from[from];
        script.partners[to] = Some(from);
        script.changes.extend(swapped.then_some(Change::Swap { from }));
        if relabelling(site.statement, self.to[to].statement) > Some(0) {
            script.changes.push(Change::Relabel { from, to });
        }
        let Some(construct) = site.statement.as_construct() else { return };
        // Nothing can go into an `Else` that is still to come.
        for ((body, statements), spans) in
            (site.first_body..).zip(construct.bodies()).zip(self.bodies(from, to, swapped))
        {
            self.follow(spans, Place { body, index: statements.len() }, script);
        }
    }

    /// `None` where another change must come first.
    fn edit(&self, change: &Change, partners: &[Option<usize>]) -> Option<Edit> {
        Some(match *change {
            Change::Swap { from } => Edit::SwapBranches { at: self.from[from].place },
            Change::Drop { from } => match self.from[from] {
                Site { statement: Statement::Construct(_), place, .. } => Edit::Unwrap { at: place },
                Site { place, .. } => Edit::Remove { at: place },
            },
            Change::Relabel { from, to } => {
                let at = self.from[from].place;
                match (head(self.from[from].statement), head(self.to[to].statement)) {
                    (Some(old), Some(new)) => Edit::ChangeHead { at, head: towards(old, new), adopts: 0 },
                    _ => Edit::Replace { at, leaf: self.to[to].statement.clone() },
                }
            }
            Change::Insert { to, at } => match head(self.to[to].statement) {
                None => Edit::Add { at, leaf: self.to[to].statement.clone() },
                Some(head) => self.wrap(to, head, at, partners)?,
            },
        })
    }

    /// Puts the target's construct around the statements that are to be in it.
    fn wrap(&self, to: usize, head: Head, gap: Place, partners: &[Option<usize>]) -> Option<Edit> {
        // A construct around the wrong action would make no sense to the student, so that is replaced first.
        let is_to_change = |inner: usize| {
            partners[inner]
                .is_some_and(|from| relabelling(self.from[from].statement, self.to[inner].statement) > Some(0))
        };
        if (to + 1..self.to[to].end).any(is_to_change) {
            return None;
        }
        let [body, otherwise] = branches(&self.to, to).map(|span| {
            let mut kept = partners[span].iter().flatten().copied().collect::<Vec<usize>>();
            kept.sort_unstable();
            kept.dedup_by(|inner, outer| *inner < self.from[*outer].end);
            kept.into_iter().map(|from| self.from[from].place).collect::<Vec<Place>>()
        });
        let places = || body.iter().chain(&otherwise);
        let (Some(&at), Some(last)) = (places().next(), places().next_back()) else {
            // An empty construct is a good start where nothing that the student wrote belongs in it.
            return Some(Edit::Wrap { at: gap, head, body: 0, otherwise: 0 });
        };
        let split = body.last().map_or(at.index, |place| place.index + 1);
        let are_neighbours = places().all(|place| place.body == at.body);
        are_neighbours.then(|| Edit::Wrap { at, head, body: split - at.index, otherwise: last.index + 1 - split })
    }
}

impl Spans {
    fn after(&self, from: usize, to: usize) -> Self {
        Self { from: from..self.from.end, to: to..self.to.end }
    }
}

/// What it takes for each statement to come or go. A function that both programs define can do neither, since there
/// would be a moment with two of it, or with calls and none.
fn costs(program: &Program, other: &Program) -> Vec<usize> {
    let is_shared = |head| other.definitions().any(|(name, _)| head == Head::Define(name));
    let cost = |statement| match head(statement) {
        Some(head) if is_shared(head) => IMPOSSIBLE,
        Some(_) => EDIT + 2,
        None => EDIT + 1,
    };
    program.statements().map(cost).collect()
}

/// Whether a student who writes the one may well mean the other.
pub fn are_akin(one: &Statement, other: &Statement) -> bool {
    if let (Statement::Draw(one, _), Statement::Draw(other, _)) = (one, other) {
        return one.is_turn() == other.is_turn();
    }
    match (one.as_action(), other.as_action(), head(one), head(other)) {
        (Some(one), Some(other), ..) => (one.is_turn(), one.is_work()) == (other.is_turn(), other.is_work()),
        (.., Some(one), Some(other)) => {
            one.block().is_loop() == other.block().is_loop()
                || one.condition().is_some() && one.condition() == other.condition()
        }
        _ => one.block() == other.block() || one.is_hole(),
    }
}

fn head(statement: &Statement) -> Option<Head> {
    statement.as_construct().map(|construct| construct.head)
}

/// What a statement's first and second body hold. Both are empty for a leaf.
fn branches(sites: &[Site], block: usize) -> [Range<usize>; 2] {
    let length = sites[block].statement.as_construct().map_or(0, |construct| construct.body.len());
    let split = (0..length).fold(block + 1, |child, _| sites[child].end);
    [block + 1..split, split..sites[block].end]
}

/// The edits that make one statement into the other, apart from what they hold. `None` if no edits do.
fn relabelling(from: &Statement, to: &Statement) -> Option<usize> {
    match (head(from), head(to)) {
        (None, None) => Some(usize::from(from != to)),
        (Some(old), Some(new)) if old == new => Some(0),
        (Some(old @ Head::Define(_)), Some(Head::Define(_))) if old.is_hole() => Some(1),
        (Some(Head::Define(_)), _) | (_, Some(Head::Define(_))) | (None, _) | (_, None) => None,
        (Some(old), Some(new)) => Some(1 + usize::from(towards(old, new) != new)),
    }
}

/// One edit changes the kind of a construct or its condition, and not both.
fn towards(old: Head, new: Head) -> Head {
    let changed = new.condition().map(|condition| old.with_condition(condition));
    changed.filter(|&changed| changed != old && old.block() != new.block()).unwrap_or(new)
}
