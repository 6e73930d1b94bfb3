//! Two edits in a program that is too long for every pair to be run.
//!
//! Mending one slip mostly lets the run get further, so the first edits are tried in that order. The second must be in
//! a part that a failing run reaches.

use std::cmp::Reverse;

use itertools::Itertools;

use super::headway::{GRIDS_WATCHED, Headway, standings};
use super::nearby::{Find, Nearby};
use super::words::is_definition;
use crate::blocks::edits::{Edit, Palette, Place};
use crate::blocks::{Bytecode, Outcome, Program};
use crate::budget::{Budget, Stop};

/// Wraps and far moves are most of all edits and few of all slips. One first edit in so many is tried with them.
const QUICK_TRIES_PER_FULL: usize = 12;

impl Nearby<'_> {
    /// The programs that pass after the first edit for which any does.
    pub fn two_slips(&mut self, attempt: &Program, budget: &mut Budget) -> Result<Vec<Find>, Stop> {
        let firsts = self.by_promise(attempt, budget)?;
        for (round, batch) in firsts.chunks(QUICK_TRIES_PER_FULL).enumerate() {
            for (first, is_full) in batch.iter().map(|first| (first, false)).chain([(&firsts[round], true)]) {
                let targets = self.last_edits(&first.applied_to(attempt), is_full, budget)?;
                if !targets.is_empty() {
                    return Ok(targets.into_iter().map(|target| Find { target, first: first.clone() }).collect());
                }
            }
        }
        Ok(Vec::new())
    }

    /// Hundreds of edits may get equally far, so each takes turns with those that get less far.
    fn by_promise(&self, attempt: &Program, budget: &mut Budget) -> Result<Vec<Edit>, Stop> {
        let grids = &self.task.grids[..self.task.grids.len().min(GRIDS_WATCHED)];
        let (reach, mut edited, mut ranked) = (self.reach(attempt), attempt.clone(), Vec::new());
        for edit in self.palette.edits(attempt, self.most_blocks() + 1).filter(|edit| reach.is_touched_by(edit)) {
            budget.spend(self.work_per_edit)?;
            let undo = edit.clone().apply(&mut edited);
            let standing = budget.pay_for(|| Bytecode::compile(&edited).map(|code| standings(&code, grids)))?;
            undo.apply(&mut edited);
            ranked.extend(standing.map(|standing| (standing, edit)));
        }
        ranked.sort_by_key(|(_, edit)| !is_small(edit));
        let mut turns = vec![usize::MAX; ranked.len()];
        for way in 0..2 {
            let standing = |index: &usize| ranked[*index].0[way];
            let order = (0..ranked.len()).sorted_by_key(|index| Reverse(standing(index))).collect_vec();
            for (group, rank) in order.chunk_by(|a, b| standing(a) == standing(b)).zip(1_usize..) {
                group.iter().zip(1..).for_each(|(&index, nth)| turns[index] = turns[index].min(rank * nth));
            }
        }
        Ok(ranked.into_iter().zip(turns).sorted_by_key(|(_, turn)| *turn).map(|((_, edit), _)| edit).collect())
    }

    fn last_edits(&mut self, program: &Program, is_full: bool, budget: &mut Budget) -> Result<Vec<Program>, Stop> {
        let (reach, palette, most) = (self.reach(program), self.palette.clone(), self.most_blocks());
        let leaves = Palette { heads: Vec::new(), ..palette.clone() };
        let edits: Vec<Edit> = if is_full {
            palette.edits(program, most).filter(|edit| !is_small(edit)).collect()
        } else {
            let additions = leaves.edits(program, most).filter(|edit| matches!(edit, Edit::Add { .. }));
            palette.edits(program, most.min(program.blocks())).filter(is_small).chain(additions).collect()
        };
        let (mut edited, mut targets) = (program.clone(), Vec::new());
        for edit in edits.into_iter().filter(|edit| reach.is_touched_by(edit)) {
            budget.spend(self.work_per_edit)?;
            let undo = edit.apply(&mut edited);
            if self.passes(&edited, budget)? {
                targets.push(edited.clone());
            }
            undo.apply(&mut edited);
        }
        Ok(targets)
    }

    /// On the failing grid where the fewest blocks start.
    fn reach(&self, program: &Program) -> Reach {
        let mut reach = program.bodies().map(|body| body.is_empty().then_some(0)).collect_vec();
        let Some(code) = Bytecode::compile(program) else { return Reach(vec![Some(usize::MAX); reach.len()]) };
        let runs = self.task.grids.iter().take(GRIDS_WATCHED).map(|grid| Headway::of(&code, grid));
        let failures = runs.filter(|(_, outcome)| *outcome != Outcome::Solved).map(|(run, _)| run.started);
        let started = failures.min_by_key(|started| started.iter().filter(|&&own| own).count());
        reach[0] = Some(program.0.iter().take_while(|own| is_definition(own)).count());
        for (block, site) in program.sites().iter().enumerate() {
            if started.is_none_or(|started| started[block]) {
                reach[site.place.body] = Some(site.place.index + 1);
            }
        }
        Reach(reach)
    }
}

/// For each body that a run enters, the last gap that it may get to.
struct Reach(Vec<Option<usize>>);

impl Reach {
    fn is_touched_by(&self, edit: &Edit) -> bool {
        let has = |place: Place| self.0[place.body].is_some_and(|last| place.index <= last);
        has(edit.at()) || matches!(*edit, Edit::Move { to, .. } if has(to))
    }
}

fn is_small(edit: &Edit) -> bool {
    match *edit {
        Edit::Wrap { .. } => false,
        Edit::Move { at, to } => at.body == to.body && at.index.abs_diff(to.index) == 1,
        _ => true,
    }
}
