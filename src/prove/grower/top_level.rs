//! The top level of the search. Each top-level statement runs on every grid before the next is begun.

use super::{Flow, Grower, Run};
use crate::budget::Stop;
use crate::prove::alphabet::Kinds;
use crate::prove::atlas::UNREACHABLE;
use crate::prove::cover::{self, Means};
use crate::prove::draft::{DraftFunction, Gate, Node, NodeKind, Opening};
use crate::prove::filter::{Bodies, ShapeId, Structure};
use crate::prove::heads::Heads;
use crate::prove::quota::Quota;
use crate::prove::rules::Rule;
use crate::prove::slots::NO_SLOT;
use crate::prove::supply::Supply;

/// With fewer blocks left, there is little to merge, and open slots spare more than deciding them would.
const FEWEST_BLOCKS_TO_DECIDE: u8 = 4;

/// What the grids that are still running ask for, together.
struct Remainder {
    grids: usize,
    needed: Kinds,
    /// Whether the undecided slots alone might solve them all.
    may_be_solved: bool,
}

impl Grower<'_> {
    pub(super) fn start(&mut self) -> Flow {
        self.budget.spend(20)?;
        let mut run = Run { idle: Bodies::MAX, ..Run::default() };
        let Some(structure) = self.menu.structure() else {
            self.supply.may_repeat = self.menu.may_write_repetition(self.supply, &self.uses_left);
            return self.continue_program(None, &run);
        };
        let function = |id| DraftFunction::new(Some(id), self.tables.alphabet.fewest_calls(self.tables.pruning));
        self.draft.functions.extend(structure.definitions().map(function));
        self.supply = Supply {
            constructs_owed: structure.shapes.len() as u8,
            contents_owed: structure.shapes.iter().map(|shape| shape.contents(self.menu.empty_branches)).sum(),
            calls_owed: self.draft.functions.iter().map(|function| function.calls_owed).sum(),
            may_repeat: self.menu.repeats_from(structure, structure.first),
            ..self.supply
        };
        if structure.watched != 0 {
            run.idle = structure.watched;
        }
        self.continue_program(structure.first, &run)
    }

    /// Whether the rest of the program might solve the grid on which a top-level statement has just ended.
    #[inline]
    pub(super) fn may_yet_solve(&mut self, run: &Run) -> bool {
        // The same is asked of every grid before the next statement. Asking now spares most runs on all but the first.
        let (tables, grid) = (&self.tables, run.grid as usize);
        if grid + 1 == tables.atlas.starts.len() || !tables.pruning.applies(Rule::EachGrid) {
            return true;
        }
        // If this uses up the budget, the run stops at its next pause.
        self.budget.spend(tables.piles.listed(grid).len() as u64 / 2).ok();
        let survey = tables.piles.survey(grid, run.avatar, &run.labour.slots, tables.atlas);
        self.supply.may_finish(survey.plain_blocks, survey.needs, tables.pruning)
    }

    /// Leaves a grid. If the last top-level statement has another to run on, enters that, and gives the statement.
    #[inline]
    pub(super) fn next_grid(&mut self, run: &mut Run, is_solved: bool) -> Option<usize> {
        let (last, grid) = (self.draft.statements.len() - 1, run.grid as usize);
        self.stands.record_end(last, grid, (!is_solved).then_some(run.avatar));
        let (next, avatar) = self.stands.next_running(last, grid)?;
        run.enter_grid(next, avatar, self.tables.atlas);
        Some(self.draft.statements[last].into())
    }

    /// Ends the program here if it can solve the task, and otherwise tries every next top-level statement.
    pub(super) fn continue_program(&mut self, pending: Option<ShapeId>, run: &Run) -> Flow {
        let before = self.supply;
        let Some(remainder) = self.remainder(run)? else { return Ok(()) };
        let is_covered = !self.tables.covers.is_empty() && before.may_repeat && before.left <= cover::MOST_BLOCKS;
        if is_covered && self.menu.is_rest_flat(pending, before) {
            if !self.covers_allow(run)? && self.tables.pruning.applies(Rule::Cover) {
                return Ok(());
            }
            // Every content of the slot is tried, so nothing is lost. It sharpens the cover, and lets more states merge.
            let open_slots = run.labour.slots.undecided;
            if open_slots != 0
                && before.left >= FEWEST_BLOCKS_TO_DECIDE
                && self.tables.pruning.applies(Rule::DecideBeforeMerging)
            {
                let then = |grower: &mut Self, run: &Run| grower.continue_program(pending, run);
                return self.try_each_content(open_slots.trailing_zeros() as usize, run, then);
            }
        }
        if remainder.may_be_solved && before.constructs_owed == 0 {
            self.settle(run)?;
        }
        let quota = self.quota(pending, run)?;
        let supply = Supply { placed: before.callable(), quota, is_alone: remainder.grids == 1, ..before };
        if supply.left == 0 || remainder.grids == 0 || !supply.suffices(remainder.needed, self.tables.pruning) {
            return Ok(());
        }
        self.supply = supply;
        let mut run = *run;
        run.labour.needed = remainder.needed;
        self.add_statement_unless_dead_end(pending, &run)?;
        self.supply = before;
        Ok(())
    }

    /// Gives `None` if the blocks that are left cannot be enough.
    #[inline]
    fn remainder(&mut self, run: &Run) -> Result<Option<Remainder>, Stop> {
        let tables = &self.tables;
        let mut remainder = Remainder { grids: 0, needed: 0, may_be_solved: true };
        let (mut plain_blocks, mut cells) = (0, 0);
        let range = self.longest_call().map_or(u32::MAX, |reach| reach * u32::from(self.supply.left));
        for (grid, avatar) in self.still_running() {
            if tables.atlas.view(avatar).distance == UNREACHABLE {
                return Ok(None);
            }
            let survey = tables.piles.survey(grid, avatar, &run.labour.slots, tables.atlas);
            if survey.travel > range && tables.pruning.applies(Rule::CallReach) {
                return Ok(None);
            }
            remainder.grids += 1;
            remainder.needed |= survey.needs;
            remainder.may_be_solved &= survey.may_be_solved;
            plain_blocks = plain_blocks.max(survey.plain_blocks);
            cells += tables.piles.listed(grid).len();
        }
        self.budget.spend((remainder.grids + cells / 2) as u64)?;
        Ok(self.supply.may_finish(plain_blocks, remainder.needed, tables.pruning).then_some(remainder))
    }

    /// The most moves and turns that one more block can make, where it can only be an action, or a call of a function
    /// that holds nothing but actions.
    #[inline]
    fn longest_call(&self) -> Option<u32> {
        let has_only_calls_left = self.supply.has_function
            && self.menu.structure().is_some()
            && self.supply.constructs_owed == 0
            && !self.menu.calls_given;
        let mut functions = has_only_calls_left.then_some(&self.draft.functions)?.iter();
        functions.try_fold(1, |most, function| Some(self.draft.motions(function.entry?.into())?.max(most)))
    }

    fn quota(&mut self, pending: Option<ShapeId>, run: &Run) -> Result<Quota, Stop> {
        let structure = self.menu.structure().filter(|_| self.supply.may_repeat && !self.menu.calls_given);
        let most_runs = structure.and_then(|structure| structure.most_runs(pending, self.menu.most_rounds));
        let Some(most_runs) = most_runs.filter(|_| self.tables.pruning.applies(Rule::Quota)) else {
            return Ok(Quota::default());
        };
        let piles = &self.tables.piles;
        let demands = self.still_running().map(|(grid, avatar)| piles.demands(grid, avatar, &run.labour.slots));
        let quota = demands.fold(Quota::default(), |quota, demands| quota.meeting(demands, most_runs));
        let cells: usize = self.still_running().map(|(grid, _)| piles.listed(grid).len()).sum();
        self.budget.spend(2 * cells as u64)?;
        Ok(quota)
    }

    fn covers_allow(&mut self, run: &Run) -> Result<bool, Stop> {
        let tables = &mut self.tables;
        let mut means = Means { alphabet: tables.alphabet, atlas: tables.atlas, budget: self.budget };
        for (grid, avatar) in self.stands.running(self.draft.statements.len()) {
            let Some(cover) = tables.covers.get_mut(grid) else { break };
            if !cover.allows(avatar, tables.piles, &run.labour.slots, self.supply.left, &mut means)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn top_level_opening(&self, pending: Option<ShapeId>) -> Opening {
        // Top-level work is written out so that beginnings can be merged, but with a function they never are.
        let alphabet = self.tables.alphabet;
        let has_slots = alphabet.defers_work
            && self.menu.structure().is_some_and(Structure::has_function)
            && self.tables.pruning.applies(Rule::TopLevelSlots);
        let opening = Opening::fresh(alphabet, 0, has_slots, pending);
        // No slot comes before the first statement.
        let works = if self.draft.statements.is_empty() { alphabet.works } else { 0 };
        Opening { actions: opening.actions | works, ..opening }
    }

    pub(super) fn add_statement(&mut self, opening: Opening, run: &Run) -> Flow {
        let Some((grid, avatar)) = self.still_running().next() else { return Ok(()) };
        let mut run = *run;
        run.enter_grid(grid, avatar, self.tables.atlas);
        self.stands.begin(self.draft.statements.len());
        let (at, heads) = (self.draft.nodes.len(), Heads::default());
        let end = Node { kind: NodeKind::Done, gate: Gate::Closed, number: 0, slot: NO_SLOT, next: 0, heads, opening };
        self.draft.statements.push(at as u16);
        self.draft.nodes.push(end);
        if self.can_get_home(at, &run) {
            self.write_statement(at, &run)?;
        }
        self.draft.nodes.pop();
        self.draft.statements.pop();
        Ok(())
    }
}
