//! `POST /synthesize` and `POST /synthesize/batch` for lists.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::wire::{
    ListCode, ListDomain, ListExample, ListFlaw, ListProof, ListScoreParts, ListSolution, ListTask, Notation,
    text_error, write_examples,
};
use crate::api::synthesize::LevelJson;
use crate::api::{
    Batch, Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Maker, Result, Stopped, any_case,
    seed_or_random,
};
use crate::lists::exercise::{ANY_VALUE, Exercise, MAX_WEIGHT, Obstacle, Sketch, SketchError, Spec, generate};
use crate::lists::prove::Proof;
use crate::lists::python::{Function, read_sketch, starter};
use crate::messages::Language;

/// How many seeds in a row may draw a question that the batch already has, before it is excluded instead.
const REPEATS_PASSED_OVER: u64 = 20;

/// Declares a request with these fields and its own. Serde's `flatten` would lose the names of wrong fields.
macro_rules! specification {
    ($name:ident { $($own:tt)* }) => {
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Default, Deserialize, Serialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(deserialize_with = "any_case")]
            pub domain: ListDomain,
            /// A program with `?` for any subexpression or lambda, or Python with `...`. Its names become the inputs.
            /// Any exercise if left out.
            pub sketch: Option<ListCode>,
            /// Picks among the sketch's solutions. `medium` if left out.
            #[serde(default, deserialize_with = "any_case")]
            pub level: Option<LevelJson>,
            /// Bounds on the numbers in the inputs.
            pub min_value: Option<i64>,
            pub max_value: Option<i64>,
            #[schema(minimum = 1, maximum = 40)]
            pub min_weight: Option<u32>,
            #[schema(minimum = 1, maximum = 40)]
            pub max_weight: Option<u32>,
            pub seed: Option<u64>,
            /// Fingerprints that must not come back.
            pub exclude: Option<Vec<String>>,
            pub language: Option<LanguageTag>,
            pub deadline_ms: Option<DeadlineMs>,
            $($own)*
        }

        impl $name {
            fn read(&self) -> Result<Spec> {
                let sketch = self.sketch.as_ref().map_or(Ok(Sketch::open()), read_any_sketch)?;
                // Only what could be a fingerprint is worth keeping while the request waits.
                let exclude = self.exclude.iter().flatten().filter_map(|text| u64::from_str_radix(text.trim(), 16).ok());
                Ok(Spec {
                    weights: read_weights(&sketch, self.min_weight, self.max_weight)?,
                    values: read_values(self.min_value, self.max_value)?,
                    level: self.level.map(Into::into).unwrap_or_default(),
                    exclude: exclude.collect(),
                    ..Spec::of(sketch)
                })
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
    pub domain: ListDomain,
    pub id: String,
    pub seed: u64,
    /// Names the question: it is the same under any examples, names and spelling of the solution.
    pub fingerprint: String,
    pub task: ListTask,
    /// For grading. Keep them from the student.
    pub hidden_examples: Vec<ListExample>,
    pub solution: ListSolution,
    /// The share of the solution's one-node mutants that the task's examples reject.
    pub score: f64,
    pub score_parts: ListScoreParts,
    /// Always empty: a solution with a redundant part or an unused input is never returned.
    pub flaws: Vec<ListFlaw>,
    pub proof: ListProof,
    pub stats: ListExerciseStats,
}

#[derive(Serialize, ToSchema)]
pub struct ListExerciseStats {
    pub solutions_tried: u32,
    pub stopped: Stopped,
    pub elapsed_ms: f64,
}

#[derive(Serialize, ToSchema)]
pub struct ListBatchReply {
    pub domain: ListDomain,
    /// Each asks another question, so a sketch with few solutions gives fewer than `count`.
    pub results: Vec<ListExercise>,
    pub stopped: Stopped,
}

impl ListSpec {
    pub fn of_sketch(sketch: Option<String>, seed: u64) -> Self {
        Self { sketch: sketch.map(ListCode::Text), seed: Some(seed), ..Self::default() }
    }
}

fn read_any_sketch(sketch: &ListCode) -> Result<Sketch> {
    let code = ErrorCode::InvalidSketch;
    match sketch.notation("sketch")? {
        Notation::Python(text) => {
            let Function { body, names, types } =
                read_sketch(text).map_err(|error| Error::input(code, "sketch", error))?;
            match (0..names.len()).find(|input| !body.has_hole() && body.inputs() >> input & 1 == 0) {
                Some(unused) => {
                    Err(Error::new(code, format!("`{}` is never used; drop it", names[unused])).in_field("sketch"))
                }
                None => Ok(Sketch { expr: body, names, inputs: types }),
            }
        }
        Notation::Operations(text) => Sketch::parse(text).map_err(|error| match error {
            SketchError::Text(error) => text_error(code, "sketch", &error),
            SketchError::Meaning(detail) => Error::new(code, detail).in_field("sketch"),
        }),
    }
}

fn contradiction<T>(field: &str, detail: String) -> Result<T> {
    Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field(field))
}

fn read_weights(sketch: &Sketch, min_weight: Option<u32>, max_weight: Option<u32>) -> Result<RangeInclusive<u32>> {
    for (field, weight) in [("min_weight", min_weight), ("max_weight", max_weight)] {
        if let Some(weight) = weight.filter(|weight| !(1..=MAX_WEIGHT).contains(weight)) {
            let detail = format!("`{field}` is {weight}; give 1 to {MAX_WEIGHT}");
            return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field(field));
        }
    }
    let (least, min_weight, max_weight) =
        (sketch.least_weight(), min_weight.unwrap_or(1), max_weight.unwrap_or(MAX_WEIGHT));
    if least > MAX_WEIGHT {
        let detail = format!("the sketch needs a weight of {least}, and the limit is {MAX_WEIGHT}; shorten it");
        return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field("sketch"));
    }
    let needed = least.max(min_weight);
    if max_weight < needed {
        let cause = if least > max_weight { "the sketch needs" } else { "`min_weight` is" };
        return contradiction("max_weight", format!("`max_weight` is {max_weight}, but {cause} {needed}; raise it"));
    }
    if !sketch.expr.has_hole() && min_weight > least {
        return contradiction("min_weight", format!("the sketch has no `?` and weighs {least}; lower `min_weight`"));
    }
    Ok(min_weight..=max_weight)
}

fn read_values(min_value: Option<i64>, max_value: Option<i64>) -> Result<RangeInclusive<i64>> {
    let read = |field, value: Option<i64>, default: &i64| match value.unwrap_or(*default) {
        value if ANY_VALUE.contains(&value) => Ok(value),
        value => {
            let detail = format!("`{field}` is {value}; give {} to {}", ANY_VALUE.start(), ANY_VALUE.end());
            Err(Error::new(ErrorCode::LimitExceeded, detail).in_field(field))
        }
    };
    let (least, most) =
        (read("min_value", min_value, ANY_VALUE.start())?, read("max_value", max_value, ANY_VALUE.end())?);
    if least > most {
        return contradiction("max_value", format!("`max_value` is {most}, but `min_value` is {least}; raise it"));
    }
    Ok(least..=most)
}

pub fn synthesize(request: ListSpec, language: Language) -> Result<Handling<ListExercise>> {
    let (spec, seed) = (request.read()?, seed_or_random(request.seed));
    Ok(Handling::queued(move |context| {
        let exercise = make(&spec, seed, context).map_err(|obstacle| no_task_found(&obstacle, &spec))?;
        Ok(ListExercise::new(&exercise, seed, language, context))
    }))
}

fn make(spec: &Spec, seed: u64, context: &mut Context) -> std::result::Result<Exercise, Obstacle> {
    generate(spec, context.models.lists.library(), &mut Xoshiro256PlusPlus::seed_from_u64(seed), &mut context.budget)
}

impl ListExercise {
    /// Also reports the exercise to the metrics.
    pub(super) fn new(exercise: &Exercise, seed: u64, language: Language, context: &mut Context) -> Self {
        let Exercise { task, solution, .. } = exercise;
        let proof = ListProof::new(&exercise.proof, solution, task);
        let was_cut_short = exercise.proof != Proof::Proved && context.budget.poll().is_err();
        context.figures.code_rollouts += u64::from(exercise.trials);
        context.figures.proofs.push(proof.status());
        context.figures.scores.push(exercise.score.value());
        Self {
            domain: ListDomain::Lists,
            id: Uuid::new_v4().to_string(),
            seed,
            fingerprint: format!("{:016x}", exercise.fingerprint),
            task: ListTask {
                domain: ListDomain::Lists,
                statement: Some(language.say(&exercise.statement)),
                starter: Some(starter(task.names())),
                parameters: Some(task.names().to_vec()),
                examples: write_examples(task.names(), task.examples()),
            },
            hidden_examples: write_examples(task.names(), &exercise.hidden),
            solution: ListSolution::new(solution, task.names()),
            score: exercise.score.value(),
            score_parts: exercise.score.into(),
            flaws: Vec::new(),
            proof,
            stats: ListExerciseStats {
                solutions_tried: exercise.trials,
                stopped: if was_cut_short { Stopped::Deadline } else { Stopped::Done },
                elapsed_ms: context.elapsed_ms(),
            },
        }
    }
}

fn no_task_found(obstacle: &Obstacle, spec: &Spec) -> Error {
    let text = |solution: &Sketch| solution.expr.text(&solution.names);
    let change = if spec.values == ANY_VALUE { "change the sketch" } else { "widen the values, or change the sketch" };
    let detail = match obstacle {
        Obstacle::NoSolution | Obstacle::Stale => format!(
            "no program of weight {} to {} fits the sketch and uses every input; widen the weights, or change the sketch",
            spec.weights.start(),
            spec.weights.end()
        ),
        Obstacle::Dull(solution) => format!(
            "on most small inputs {} fails, gives one and the same output, or gives huge numbers; {change}",
            text(solution)
        ),
        Obstacle::Redundant { solution, rival } => {
            format!("no example tells {} from the lighter {}; {change}", text(solution), rival.text(&solution.names))
        }
        Obstacle::Unpinned(solution) => format!(
            "other programs still fit all the examples of {} that a task can show; choose a sketch whose outputs vary more",
            text(solution)
        ),
        Obstacle::Excluded => "every question found is in `exclude`; open up the sketch, or exclude fewer".into(),
        Obstacle::SlowProof | Obstacle::Stopped(_) => {
            "no exercise was proved in time; raise `deadline_ms`, or lower `max_weight`".into()
        }
    };
    let stopped = if matches!(obstacle, Obstacle::Stopped(_)) { Stopped::Deadline } else { Stopped::Exhausted };
    Error::new(ErrorCode::NoTaskFound, detail).stopped(stopped)
}

pub fn batch(request: ListBatchRequest, language: Language) -> Result<Handling<ListBatchReply>> {
    let maker = ListMaker { spec: request.read()?, language };
    Ok(Handling::Queued(Box::new(Batch::new(maker, request.count, request.seed)?)))
}

struct ListMaker {
    spec: Spec,
    language: Language,
}

impl Maker for ListMaker {
    type Task = ListExercise;
    type Reply = ListBatchReply;

    /// Moves on to the next seed where one repeats a question, so that each reply's seed makes it again.
    fn make(&mut self, first_seed: u64, context: &mut Context) -> Result<ListExercise> {
        let (spec, mut seed) = (&mut self.spec, first_seed);
        loop {
            if seed.wrapping_sub(first_seed) == REPEATS_PASSED_OVER {
                spec.exclude.extend(spec.stale.drain());
            }
            match make(spec, seed, context) {
                Ok(exercise) => {
                    spec.stale.insert(exercise.fingerprint);
                    return Ok(ListExercise::new(&exercise, seed, self.language, context));
                }
                Err(Obstacle::Stale) => seed = seed.wrapping_add(1),
                Err(obstacle) => return Err(no_task_found(&obstacle, spec)),
            }
        }
    }

    fn reply(results: Vec<ListExercise>, stopped: Stopped) -> ListBatchReply {
        ListBatchReply { domain: ListDomain::Lists, results, stopped }
    }
}
