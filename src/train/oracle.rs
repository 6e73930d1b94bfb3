//! TaskOracle: the best task that a great many unguided rollouts find for a code.

use crate::blocks::{Flaw, Program};
use crate::budget::{Budget, Stop};
use crate::generate::puzzle::drafter::Drafter;
use crate::generate::puzzle::explorer::{Effort, Explorer, Prospect};
use crate::generate::puzzle::solution::Solution;
use crate::generate::puzzle::stage::Leeway;
use crate::generate::schedule::PHASES;
use crate::generate::{Exercise, Random, Spec};

const ROLLOUTS_PER_PART: usize = 500;

/// Every other part may have any flaw but a crossing, as in the paper. The search ends early once it has seen every
/// puzzle, or a score of `enough`.
pub fn task_oracle(
    program: &Program,
    spec: &Spec,
    rollouts: usize,
    enough: f64,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Exercise>, Stop> {
    let Some(solution) = Solution::new(program.clone(), spec) else { return Ok(None) };
    let mut prospect = Prospect::new(solution);
    let (mut explorer, mut drafter) = (Explorer::new(spec, PHASES[0]), Drafter::default());
    let mut best: Option<Exercise> = None;
    let score = |best: &Option<Exercise>| best.as_ref().map_or(0.0, |best| best.assessment.score);
    let lenient = Flaw::ALL.into_iter().filter(|&flaw| flaw != Flaw::Crossing).collect();
    let mut exhausted = [false; 2];
    for part in 0..rollouts.div_ceil(ROLLOUTS_PER_PART) {
        let leeway =
            Leeway { tolerated: if part % 2 == 0 { spec.forced_flaws() } else { lenient }, ..Leeway::default() };
        let rollouts = ROLLOUTS_PER_PART.min(rollouts - part * ROLLOUTS_PER_PART);
        prospect.exhausted = exhausted[part % 2];
        explorer.explore_unguided(&mut prospect, Effort { rollouts, exact: false, leeway }, random, budget)?;
        exhausted[part % 2] = prospect.exhausted;
        for find in prospect.finds.take() {
            if f64::from(find.worth) > score(&best) + 1e-6
                && let Ok(exercise) = drafter.draft(&find, &prospect.solution, spec, &explorer.stage, random, budget)?
                && exercise.assessment.score > score(&best)
            {
                best = Some(exercise);
            }
        }
        if score(&best) >= enough || exhausted == [true; 2] {
            break;
        }
    }
    Ok(best)
}
