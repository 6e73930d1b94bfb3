//! `POST /synthesize` and `POST /synthesize/batch` for lists.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::wire::{
    ListDomain, ListExample, ListProof, ListScoreParts, ListSolution, ListTask, text_error, write_examples,
};
use crate::api::Work;
use crate::api::synthesize::Stopped;
use crate::api::{Batch, Context, DeadlineMs, Error, ErrorCode, Maker, Result, any_case, seed_or_random};
use crate::lists::exercise::{DEFAULT_MAX_WEIGHT, Exercise, MAX_WEIGHT, Obstacle, Sketch, SketchError, Spec, generate};
use crate::lists::program::Expr;
use crate::messages::Language;

/// How many seeds in a row may draw a solution that the batch already has, before repeats are allowed.
const REPEATS_PASSED_OVER: u64 = 60;

/// Declares a request with these fields and its own. Serde's `flatten` would lose the names of wrong fields.
macro_rules! specification {
    ($name:ident { $($own:tt)* }) => {
        #[derive(Clone, Deserialize, Serialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(deserialize_with = "any_case")]
            pub domain: ListDomain,
            /// A program with `?` for any subexpression or lambda. Its names become the inputs.
            #[schema(example = "Sum(Filter(?, x))")]
            pub sketch: String,
            #[schema(minimum = 1, maximum = 40)]
            pub min_weight: Option<u32>,
            /// 11 if left out, or 3 over what the request needs if that is more.
            #[schema(minimum = 1, maximum = 40)]
            pub max_weight: Option<u32>,
            pub seed: Option<u64>,
            /// Fingerprints that must not come back.
            pub exclude: Option<Vec<String>>,
            pub deadline_ms: Option<DeadlineMs>,
            $($own)*
        }

        impl $name {
            pub(super) fn read(&self) -> Result<Spec> {
                read_spec(&self.sketch, self.min_weight, self.max_weight, self.exclude.as_deref().unwrap_or_default())
            }
        }
    };
}

specification!(ListSpec {});
specification!(ListBatchRequest {
    #[schema(minimum = 1, maximum = 100)]
    pub count: usize,
});

#[derive(Serialize, ToSchema)]
pub struct ListExercise {
    pub id: String,
    pub seed: u64,
    /// Covers the task's examples.
    pub fingerprint: String,
    pub task: ListTask,
    /// For grading. Keep them from the student.
    pub hidden_examples: Vec<ListExample>,
    pub solution: ListSolution,
    /// The share of the solution's one-node mutants that the task's examples reject.
    pub score: f64,
    pub score_parts: ListScoreParts,
    /// Always empty: a solution with a redundant part or an unused input is never returned.
    pub flaws: Vec<&'static str>,
    pub proof: ListProof,
    pub stats: ListExerciseStats,
}

#[derive(Serialize, ToSchema)]
pub struct ListExerciseStats {
    pub solutions_tried: u32,
    pub stopped: Stopped,
    pub elapsed_ms: f64,
}

impl ListSpec {
    pub fn of_sketch(sketch: String, seed: Option<u64>) -> Self {
        let domain = ListDomain::Lists;
        Self { domain, sketch, min_weight: None, max_weight: None, seed, exclude: None, deadline_ms: None }
    }
}

fn read_spec(sketch: &str, min_weight: Option<u32>, max_weight: Option<u32>, exclude: &[String]) -> Result<Spec> {
    let sketch = Sketch::parse(sketch).map_err(|error| match error {
        SketchError::Text(error) => text_error(ErrorCode::InvalidSketch, "sketch", &error),
        SketchError::Meaning(detail) => Error::new(ErrorCode::InvalidSketch, detail).in_field("sketch"),
    })?;
    for (field, weight) in [("min_weight", min_weight), ("max_weight", max_weight)] {
        if let Some(weight) = weight.filter(|weight| !(1..=MAX_WEIGHT).contains(weight)) {
            let detail = format!("`{field}` is {weight}; give 1 to {MAX_WEIGHT}");
            return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field(field));
        }
    }
    let (least, min_weight) = (sketch.least_weight(), min_weight.unwrap_or(1));
    if least > MAX_WEIGHT {
        let detail = format!("the sketch needs a weight of {least}, and the limit is {MAX_WEIGHT}; shorten it");
        return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field("sketch"));
    }
    let needed = least.max(min_weight);
    let max_weight = max_weight.unwrap_or((needed + 3).clamp(DEFAULT_MAX_WEIGHT, MAX_WEIGHT));
    let contradiction =
        |field, detail: String| Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field(field));
    if max_weight < needed {
        let cause = if least > max_weight { "the sketch needs" } else { "`min_weight` is" };
        return contradiction("max_weight", format!("`max_weight` is {max_weight}, but {cause} {needed}; raise it"));
    }
    if !sketch.expr.has_hole() && min_weight > least {
        return contradiction("min_weight", format!("the sketch has no `?` and weighs {least}; lower `min_weight`"));
    }
    let exclude = exclude.iter().cloned().collect();
    Ok(Spec { sketch, min_weight, max_weight, exclude, stale: Default::default() })
}

pub fn synthesize(request: ListSpec, _: Language) -> Result<Work<ListExercise>> {
    Ok(Work::queued(move |context| {
        let (spec, seed) = (request.read()?, seed_or_random(request.seed));
        make(&spec, seed, context).map(|(reply, _)| reply).map_err(|obstacle| no_task_found(&obstacle, &spec))
    }))
}

pub(super) fn make(
    spec: &Spec,
    seed: u64,
    context: &mut Context,
) -> std::result::Result<(ListExercise, Exercise), Obstacle> {
    let exercise = generate(spec, &mut Xoshiro256PlusPlus::seed_from_u64(seed), &mut context.budget)?;
    let names = exercise.task.names();
    let proof = ListProof::new(&exercise.proof, names);
    let was_cut_short = proof != ListProof::Proved && context.budget.poll().is_err();
    context.figures.code_rollouts += u64::from(exercise.trials);
    context.figures.proofs.push(proof.status());
    context.figures.scores.push(exercise.score.value());
    let reply = ListExercise {
        id: Uuid::new_v4().to_string(),
        seed,
        fingerprint: exercise.fingerprint.clone(),
        task: (&exercise.task).into(),
        hidden_examples: write_examples(names, &exercise.hidden),
        solution: ListSolution::new(&exercise.solution, names),
        score: exercise.score.value(),
        score_parts: exercise.score.into(),
        flaws: Vec::new(),
        proof,
        stats: ListExerciseStats {
            solutions_tried: exercise.trials,
            stopped: if was_cut_short { Stopped::Deadline } else { Stopped::Done },
            elapsed_ms: context.elapsed_ms(),
        },
    };
    Ok((reply, exercise))
}

pub(super) fn no_task_found(obstacle: &Obstacle, spec: &Spec) -> Error {
    let text = |program: &Expr| program.text(&spec.sketch.names);
    let detail = match obstacle {
        Obstacle::NoSolution | Obstacle::Stale => format!(
            "no natural program of weight {} to {} fits the sketch; widen the weights, or change the sketch",
            spec.min_weight, spec.max_weight
        ),
        Obstacle::Dull(solution) => format!(
            "on most small inputs {} fails, gives one and the same output, or gives numbers over 999; change the sketch",
            text(solution)
        ),
        Obstacle::Redundant { solution, rival } => format!(
            "no example tells {} from the lighter {}; take the redundant part out of the sketch",
            text(solution),
            text(rival)
        ),
        Obstacle::Unpinned { solution, rival } => format!(
            "after ten examples of {}, {} still fits; choose a sketch whose outputs vary more",
            text(solution),
            text(rival)
        ),
        Obstacle::Excluded => "every task found is in `exclude`; change the `seed`, or exclude fewer".into(),
        Obstacle::Stopped(_) => "no exercise was proved in time; raise `deadline_ms`, or lower `max_weight`".into(),
    };
    Error::new(ErrorCode::NoTaskFound, detail)
}

#[derive(Serialize, ToSchema)]
pub struct ListBatchReply {
    /// Their fingerprints differ, and so do their solutions while the sketch has enough of them.
    pub results: Vec<ListExercise>,
    pub stopped: Stopped,
}

pub fn batch(request: ListBatchRequest, _: Language) -> Result<Work<ListBatchReply>> {
    Ok(Work::Queued(Box::new(Batch::new(request.read()?, request.count, request.seed)?)))
}

impl Maker for Spec {
    type Task = ListExercise;
    type Reply = ListBatchReply;

    /// Moves on to the next seed where one repeats a solution, so that each reply's seed makes it again.
    fn make(&mut self, first_seed: u64, context: &mut Context) -> Result<ListExercise> {
        let mut passed_over = 0;
        loop {
            if passed_over == REPEATS_PASSED_OVER {
                self.stale.clear();
            }
            match make(self, first_seed.wrapping_add(passed_over), context) {
                Ok((reply, exercise)) => {
                    self.exclude.insert(exercise.fingerprint);
                    self.stale.insert(exercise.solution);
                    return Ok(reply);
                }
                Err(Obstacle::Stale) => passed_over += 1,
                Err(obstacle) => return Err(no_task_found(&obstacle, self)),
            }
        }
    }

    fn reply(results: Vec<ListExercise>, stopped: Stopped) -> ListBatchReply {
        ListBatchReply { results, stopped }
    }
}
