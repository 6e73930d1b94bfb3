//! One request from start to end: a job where one fits, and the open search otherwise.

use itertools::Itertools;
use rand::SeedableRng;

use super::Random;
use super::exercise::Exercise;
use super::guide::Guide;
use super::jobs::JobSearch;
use super::obstacles::Obstacles;
use super::open_search::OpenSearch;
use super::schedule::Schedule;
use super::spec::{Engine, Spec};
use crate::budget::{Budget, Stop};
use crate::prove::Proof;

/// The level steers a task's size and route, which does not always move its difficulty the same way.
const TRIES_FOR_DIFFICULTY: usize = 6;

/// What a search came to.
pub struct Synthesis {
    /// The exercise, or why there is none.
    pub result: Result<Exercise, String>,
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
    /// Set where the budget cut the search short.
    pub stop: Option<Stop>,
}

/// Makes the best task that the specification's effort and the budget allow.
pub fn synthesize(spec: &Spec, seed: u64, guide: &mut dyn Guide, budget: &mut Budget) -> Synthesis {
    let mut random = Random::seed_from_u64(seed);
    let searches = std::iter::repeat_with(|| search(spec, &mut random, guide, budget)).take(TRIES_FOR_DIFFICULTY);
    let suits = |made: &Exercise| spec.difficulty.contains(&made.difficulty());
    (searches.take_while_inclusive(|synthesis| synthesis.result.is_ok()))
        .find_or_first(|synthesis| synthesis.result.as_ref().is_ok_and(suits))
        .expect("there is a first try")
}

fn search(spec: &Spec, random: &mut Random, guide: &mut dyn Guide, budget: &mut Budget) -> Synthesis {
    let mut obstacles = Obstacles::default();
    let mut jobs = JobSearch::new(spec);
    let (mut exercise, mut stop) = match find_job(spec, &mut jobs, &mut obstacles, guide, random, budget) {
        Ok(exercise) => (exercise, None),
        Err(stop) => (None, Some(stop)),
    };
    let (mut code_rollouts, mut puzzle_rollouts) = (jobs.tries, jobs.worlds);
    if exercise.is_none() && stop.is_none() && !spec.needs_job {
        let mut search = OpenSearch::new(spec, &mut obstacles, random);
        stop = search.run(guide, budget).err();
        code_rollouts += search.codes_drawn as u64;
        puzzle_rollouts += search.puzzles_played();
        exercise = search.finish(budget);
        stop = stop.or(exercise
            .as_ref()
            .filter(|made| matches!(made.proof, Proof::Partial { .. }))
            .and_then(|_| budget.poll().err()));
    }
    let result = exercise.ok_or_else(|| obstacles.explain(spec, stop.is_some()));
    Synthesis { result, code_rollouts, puzzle_rollouts, stop }
}

fn find_job(
    spec: &Spec,
    jobs: &mut JobSearch,
    obstacles: &mut Obstacles,
    guide: &mut dyn Guide,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Exercise>, Stop> {
    let (started_at, schedule) = (budget.spent(), Schedule::new(spec, budget.spent()));
    let (patience, proof_work) = (Schedule::patience_with_jobs(spec), Schedule::first_proof_work_of_jobs(spec));
    if spec.engine == Engine::Neural && spec.jobs.len() > 1 && !spec.takes_any_structure {
        jobs.consult(guide, random, budget)?;
    }
    // Refuted candidates keep coming, so only proofs that were put off are a reason to go on.
    while !spec.jobs.is_empty() && budget.spent() < obstacles.put_off_at.max(started_at) + patience {
        let licence = Schedule::licence(spec, proof_work, schedule.phase(budget.spent()), obstacles);
        if let Some(exercise) = jobs.attempt(licence, obstacles, random, budget)? {
            return Ok(Some(exercise));
        }
    }
    Ok(None)
}
