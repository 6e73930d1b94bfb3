//! Adds examples to one solution until they catch its near misses and are proved to pin it down.

use rand::Rng;

use super::examples::{Candidates, Rival};
use super::statement::statement;
use super::{Exercise, Obstacle, PROOF_WORK, Sketch, Spec};
use crate::budget::{Budget, Stop};
use crate::lists::mutate::Score;
use crate::lists::program::Expr;
use crate::lists::prove::{Proof, prove};
use crate::lists::slips::near_misses;
use crate::lists::task::Task;

/// Each new example starts the proof again.
const WORK_OF_ALL_PROOFS: u64 = 2 * PROOF_WORK;
const MOST_SHOWN: usize = 10;
const MOST_SHOWN_IF_FIXED: usize = 20;
/// The inputs that are drawn for each candidate, at most.
const PATIENCE: usize = 4;
const PATIENCE_IF_FIXED: usize = 100;

/// What a trial may settle for, where the request leaves no other solution.
#[derive(Clone, Copy)]
pub struct Concessions {
    /// A proof that needs more work fails the trial. Without this, it may stay partial.
    pub prove_within: Option<u64>,
    /// Whether the solution may have a lighter spelling, other than itself with a part cut out.
    pub may_respell: bool,
}

pub fn trial(
    drawn: &Sketch,
    spec: &Spec,
    concessions: Concessions,
    rng: &mut impl Rng,
    budget: &mut Budget,
) -> Result<Exercise, Obstacle> {
    let Sketch { expr: written, names, inputs: types } = drawn;
    let is_fixed = !spec.sketch.expr.has_hole();
    let patience = if is_fixed { PATIENCE_IF_FIXED } else { PATIENCE };
    let candidates = Candidates::draw(written, types, spec.values.clone(), patience, rng, budget)?;
    if !(candidates.is_usable() && (is_fixed || candidates.is_lively())) {
        return Err(Obstacle::Dull(drawn.clone()));
    }
    let words_for = |program: &Expr| statement(program, names, types).message;
    let words = words_for(written);
    // Also gives the lighter programs that no candidate tells from the solution.
    let rivals_of = |programs: Vec<Expr>, solution: &Expr, budget: &mut Budget| {
        let rivals = programs.iter().map(|program| candidates.rival(program, budget));
        let rivals = rivals.collect::<Result<Vec<Rival>, Stop>>()?;
        let same = programs.into_iter().zip(&rivals).filter(|(_, rival)| !rival.is_really_different());
        let spellings = same.map(|(program, _)| program).filter(|program| program.weight() < solution.weight());
        let spelling = spellings.min_by_key(|program| words_for(program) != words);
        Ok::<_, Stop>((rivals, spelling))
    };
    let redundant = |rival| Obstacle::Redundant { solution: drawn.clone(), rival };
    let (mut near, cut) = rivals_of(near_misses(written, types), written, budget)?;
    cut.map_or(Ok(()), |cut| Err(redundant(cut)))?;

    let (mut lightest, mut shown) = (written.clone(), candidates.opening());
    let (mut rivals, mut is_proved) = (near.clone(), false);
    let searches_end = budget.spent() + WORK_OF_ALL_PROOFS;
    let proof = loop {
        candidates.show_against(&rivals, &mut shown);
        candidates.show_enough(&mut shown);
        if shown.len() > if is_fixed { MOST_SHOWN_IF_FIXED } else { MOST_SHOWN } {
            return Err(Obstacle::Unpinned(drawn.clone()));
        }
        if is_proved {
            break Proof::Proved;
        }
        // Rivals of equal weight must pass all the candidates, and so whichever of them end up hidden.
        let search = |budget: &mut Budget| prove(&lightest, &candidates.examples(&shown), candidates.all(), budget);
        let work = concessions.prove_within.unwrap_or(PROOF_WORK.min(searches_end.saturating_sub(budget.spent())));
        let programs = match budget.capped(work, search) {
            Proof::Lighter(programs) => programs,
            // More examples only take rivals away, so once these are gone none is left.
            Proof::Ambiguous { rivals, are_all } => {
                is_proved = are_all;
                rivals
            }
            Proof::Partial { .. } if concessions.prove_within.is_some() => return Err(Obstacle::SlowProof),
            proof => break proof,
        };
        let spelling;
        (rivals, spelling) = rivals_of(programs, &lightest, budget)?;
        if let Some(spelling) = spelling {
            if !concessions.may_respell || spelling.inputs() != written.inputs() {
                return Err(redundant(spelling));
            }
            near.extend(rivals_of(near_misses(&spelling, types), &spelling, budget)?.0);
            rivals.extend(&near);
            lightest = spelling;
        }
    };
    // A spelling that has other words is another question, and may differ on inputs that were not drawn.
    let (solution, proof) = match words_for(&lightest) == words {
        true => (lightest, proof),
        false => (written.clone(), Proof::Lighter(vec![lightest])),
    };

    let (hidden, examples) = (candidates.hidden(&near, &shown), candidates.examples(&shown));
    // The deadline may have cut the proof short, and this is microseconds of work.
    let score = Score::of(&solution, types, &examples, &mut Budget::unlimited())?;
    let task = Task::new(names.clone(), examples).map_err(|_| Obstacle::Dull(drawn.clone()))?;
    Ok(Exercise { task, statement: words, hidden, solution, proof, score, fingerprint: 0, trials: 1 })
}
