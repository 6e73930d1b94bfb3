//! The four claims, for a figure.

use itertools::Itertools;

use super::numbers::with_menus;
use super::{Filler, Halt, Quest, Skeleton, Tally, sweep};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::turtle::Figure;
use crate::blocks::{Block, Counter, GoalRule, Menus, Program, Setup, Statement};
use crate::budget::{Budget, Stop};
use crate::prove::{Claims, Objective, Proof, Prover, Rival};

/// Where the task lists no numbers, only the solution's are tried, which can refute it and cannot prove it.
pub fn prove(prover: Prover, task: &Setup, figure: &Figure, solution: &Program, budget: &mut Budget) -> Proof {
    let toolbox = with_menus(&task.toolbox, Menus::of(solution));
    let limit = task.toolbox.limit_for(solution).min(MAX_BLOCKS);
    let mut hunt = Hunt {
        task,
        own: Rival::new(solution.clone()),
        constructs: solution.constructs(),
        depth: solution.depth(),
        blocks: solution.blocks(),
        structure: solution.structure(),
        can_idle: toolbox.has(Block::For) && toolbox.menus.counters.iter().flatten().any(can_idle),
        open: prover.examined,
    };
    let Ok(mut filler) = budget.pay_for(|| Filler::new(figure, &toolbox)) else { return Proof::UNCHECKED };
    let (mut offender, mut size, mut found) = (None, 0, Some(solution.clone()));
    while size <= limit {
        if let Some(rival) = found.take() {
            let offences = hunt.offences(&rival, &mut Budget::unlimited()).unwrap_or(Claims::NONE);
            if let Some(objective) = offences.iter().find(|&claim| hunt.open.contains(claim)) {
                hunt.open = Claims::those(|claim| prover.keeps_order && claim < objective && hunt.open.contains(claim));
                offender = Some((objective, rival));
            }
        }
        if hunt.open == Claims::NONE {
            break;
        }
        match sweep(&mut filler, &hunt, size, budget) {
            Ok(()) => size += 1,
            Err(Halt::Found(rival)) => found = Some(rival),
            Err(Halt::Stopped) => break,
        }
    }
    let is_covered = task.toolbox.lists_its_numbers();
    let claims = if is_covered && size > limit { hunt.open } else { Claims::NONE };
    match offender {
        Some((objective, rival)) => Proof::Refuted { objective, rival, claims },
        None if claims == Claims::ALL => Proof::Proved,
        None => Proof::Partial { checked_blocks: if is_covered { size.saturating_sub(1) } else { 0 }, claims },
    }
}

/// Whether its `For`, or a `Repeat` that counts with it, might start its body only once. Any other loop that does can
/// be taken away, so its program breaks `concepts` too.
fn can_idle(counter: &Counter) -> bool {
    counter.rounds() < 2 || counter.value(0).rounds().max(counter.value(counter.rounds() - 1).rounds()) < 2
}

struct Hunt<'a> {
    task: &'a Setup,
    own: Rival,
    constructs: usize,
    depth: usize,
    blocks: usize,
    structure: Program,
    can_idle: bool,
    /// The claims that a rival is still sought for.
    open: Claims,
}

impl Hunt<'_> {
    fn offences(&self, program: &Program, budget: &mut Budget) -> Result<Claims, Stop> {
        Rival::new(program.clone()).offences(GoalRule::End, self.task, &self.own, budget)
    }

    /// Whether its constructs alone would break an open claim.
    fn is_plainer(&self, tally: &Tally) -> bool {
        let is_simpler = tally.constructs < self.constructs || tally.depth < self.depth;
        let lacks_kind = self.own.kinds().iter().any(|&kind| tally.uses(kind) == 0);
        (is_simpler && self.open.contains(Objective::Concepts)) || (lacks_kind && self.open.contains(Objective::Needs))
    }

    /// The program with its definitions moved to where the solution has them, if that gives it the same structure.
    fn arranged(&self, program: &Program) -> Option<Program> {
        let is_definition = |statement: &Statement| statement.block() == Some(Block::Define);
        let is_like =
            |own: &Statement, wanted: &Statement| Program(vec![own.clone()]).structure().0.first() == Some(wanted);
        let (mut definitions, rest): (Vec<_>, Vec<_>) = program.0.iter().cloned().partition(is_definition);
        let (mut rest, mut arranged) = (rest.into_iter(), Vec::new());
        for wanted in &self.structure.0 {
            if is_definition(wanted) {
                arranged.push(definitions.remove(definitions.iter().position(|own| is_like(own, wanted))?));
            } else {
                arranged.extend(rest.by_ref().take_while_inclusive(|own| own.as_construct().is_none()));
            }
        }
        arranged.extend(definitions.into_iter().chain(rest));
        Some(Program(arranged)).filter(|arranged| arranged.structure() == self.structure)
    }
}

impl Quest for Hunt<'_> {
    fn is_past(&self, tally: &Tally) -> bool {
        (tally.constructs > self.constructs || tally.depth > self.depth) && !self.is_plainer(tally)
    }

    fn wants(&self, tally: &Tally, skeleton: &Skeleton, size: usize) -> bool {
        let might_offend = (size < self.blocks && self.open.contains(Objective::Tight))
            || (self.can_idle && self.open.contains(Objective::Trace));
        let is_alike = || self.arranged(&skeleton.program(|_| None, |_| Vec::new())).is_some();
        self.is_plainer(tally) || (might_offend && is_alike())
    }

    fn accept(&self, program: Program, budget: &mut Budget) -> Result<Option<Program>, Stop> {
        let program = self.arranged(&program).unwrap_or(program);
        Ok(self.offences(&program, budget)?.iter().any(|claim| self.open.contains(claim)).then_some(program))
    }

    /// Below this depth, a function of a shallower rival has no loop, and so adds no depth where it is written out.
    fn needs_single_calls(&self) -> bool {
        self.depth > 3
    }
}
