//! TaskOracle: the best task that a great many unguided rollouts find for a code.

use crate::blocks::{Flaw, Program};
use crate::budget::Stop;
use crate::generate::repair::draft;
use crate::generate::rollout::{Dice, Pass, Plan, Prospect, Stage};
use crate::generate::{Exercise, Phase, Spec, Workshop};

const ROLLOUTS_PER_PART: usize = 500;

/// Every other part may have any flaw but a crossing, as in the paper. The search ends early once it has seen a
/// score of `enough`.
pub fn task_oracle(
    program: &Program,
    spec: &Spec,
    rollouts: usize,
    enough: f64,
    shop: &mut Workshop,
) -> Result<Option<Exercise>, Stop> {
    let Some(mut prospect) = Plan::new(program.clone(), spec).map(Prospect::new) else { return Ok(None) };
    let stage = Stage::new(spec, Phase::FIRST);
    let mut best: Option<Exercise> = None;
    let score = |best: &Option<Exercise>| best.as_ref().map_or(0.0, |best| best.assessment.score);
    let lenient = Flaw::ALL.into_iter().filter(|&flaw| flaw != Flaw::Crossing).collect();
    for part in 0..rollouts.div_ceil(ROLLOUTS_PER_PART) {
        let tolerated = if part % 2 == 0 { spec.unavoidable_flaws() } else { lenient };
        let rollouts = ROLLOUTS_PER_PART.min(rollouts - part * ROLLOUTS_PER_PART);
        let pass = Pass { rollouts, tolerated, ..Pass::default() };
        stage.explore(std::slice::from_mut(&mut prospect), pass, &mut Dice, shop)?;
        for find in prospect.finds.take() {
            if find.score() > score(&best) + 1e-6
                && let Ok(exercise) = draft(find, &prospect.plan, spec, &stage, shop)?
                && exercise.assessment.score > score(&best)
            {
                best = Some(exercise);
            }
        }
        if score(&best) >= enough {
            break;
        }
    }
    Ok(best)
}
