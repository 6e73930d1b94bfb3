//! Ends a body at its open end.

use super::{Flow, Grower, Run};
use crate::blocks::Block;
use crate::prove::draft::{Emptiness, Node, NodeKind, Spin};
use crate::prove::filter::EMPTY_BRANCH;
use crate::prove::padding;
use crate::prove::rules::Rule;

impl Grower<'_> {
    /// Runs on with a body that ends here, unless its construct could go.
    pub(super) fn close(&mut self, at: usize, run: &Run) -> Flow {
        let end = self.draft.nodes[at];
        if let Some(spin) = self.spin_of_repeat(&end) {
            // The slot before this `Repeat` stands for it.
            if self.menu.folds && self.draft.nodes[usize::from(end.next)].opening.has_slots {
                return Ok(());
            }
            if spin.turns > 0 && self.tables.pruning.applies(Rule::TurnsOutOfRepeat) {
                return self.close_turning_repeat(at, spin, run);
            }
        }
        // Whether a branch that may be empty is so can wait for its slot to be decided, except in a search for `trace`.
        let emptiness = end.opening.emptiness;
        if emptiness.is_owed() || (emptiness == Emptiness::Allowed && run.idle & EMPTY_BRANCH == 0) {
            return self.close_bare_body(at, run);
        }
        self.run(at, run)
    }

    /// If this ends a `Repeat` that neither moves nor tests, and any turn can be written with no limit.
    #[inline]
    fn spin_of_repeat(&self, end: &Node) -> Option<Spin> {
        let alphabet = self.tables.alphabet;
        let is_still_loop = end.kind == NodeKind::Again && end.opening.is_still && alphabet.turns_freely;
        let owner = is_still_loop.then(|| &self.draft.nodes[usize::from(end.next)])?;
        owner.heads.is_counted().then(|| self.draft.spin(owner.first_body(), alphabet))?
    }

    /// The work does not depend on the direction, so the turns of all rounds can follow the loop instead, as one turn or
    /// two. That takes more blocks only where the body has a single turn, and the rounds add up to a half turn.
    fn close_turning_repeat(&mut self, at: usize, spin: Spin, run: &Run) -> Flow {
        let owner = usize::from(self.draft.nodes[at].next);
        let heads = self.draft.nodes[owner].heads;
        let half_turns = match (spin.turns, spin.quarters) {
            (1, 1 | 3) => heads.with_counts(2, 4),
            (1, 2) => heads.with_counts(3, 2),
            _ => None,
        };
        let Some(half_turns) = half_turns else { return Ok(()) };
        self.draft.nodes[owner].heads = half_turns;
        if spin.blocks == spin.turns {
            // Without work in its slot, two turns can replace the whole loop.
            let slot = self.draft.nodes[self.draft.nodes[owner].first_body()].slot;
            self.run_with_each_work(slot.into(), at, run)?;
        } else {
            self.run(at, run)?;
        }
        self.draft.nodes[owner].heads = heads;
        Ok(())
    }

    /// The body has no statement. So its slot holds work, or else it is an empty branch.
    fn close_bare_body(&mut self, at: usize, run: &Run) -> Flow {
        let Node { slot, opening, .. } = self.draft.nodes[at];
        let owed = u8::from(opening.emptiness.is_owed());
        self.supply.contents_owed -= owed;
        self.run_with_each_work(slot.into(), at, run)?;
        self.supply.contents_owed += owed;
        if opening.emptiness != Emptiness::Barred {
            self.draft.set_other_branch(at, opening, Emptiness::Barred);
            self.run(at, &Run { idle: run.idle | EMPTY_BRANCH, ..run.with_empty(slot.into()) })?;
            self.draft.set_other_branch(at, opening, Emptiness::Allowed);
        }
        Ok(())
    }

    /// Runs on with an empty body that is charged as a [`padding`]. A construct that a structure demands here is then
    /// the padding's, and is never entered.
    pub(super) fn pad(&mut self, at: usize, run: &Run) -> Flow {
        let (Node { slot, opening, .. }, before) = (self.draft.nodes[at], self.supply);
        let demanded = self.menu.structure().zip(opening.pending).map(|(structure, id)| structure.shape(id));
        let fits = demanded.is_none_or(|shape| shape.is_leaf() && shape.next.is_none() && shape.block != Block::IfElse);
        if !fits || before.left < padding::FEWEST_BLOCKS {
            return Ok(());
        }
        self.supply.left -= padding::FEWEST_BLOCKS;
        self.supply.contents_owed -= 1;
        self.supply.constructs_owed -= u8::from(demanded.is_some());
        if self.has_blocks_for(run) {
            self.run(at, &run.with_empty(slot.into()))?;
        }
        self.supply = before;
        Ok(())
    }
}
