//! A checked request: its specification, and what it asks of a task that the generator knows nothing about.

use crate::api::{Context, Error, ErrorCode, Result};
use crate::blocks::{GoalRule, Statement};
use crate::budget::Budget;
use crate::formats::{Format, Grids};
use crate::generate::{Exercise, Level, Spec, Synthesis, Workshop, synthesize_where};
use crate::prove::{Proof, prove_under};

pub struct Order {
    pub spec: Spec,
    /// Of the task in `like`. With `easy` the new one must be below it, and with `hard` above.
    example_difficulty: Option<f64>,
    format: Option<Format>,
}

impl Order {
    pub fn new(mut spec: Spec, example_difficulty: Option<f64>, format: Option<Format>) -> Result<Self> {
        if let Some(format) = format {
            let lacks = |what: String| {
                let detail = format!("{} has no {what}; choose another format, or leave this out", format.name());
                Error::new(ErrorCode::ContradictoryRequest, detail).in_field("format")
            };
            let scope = format.scope(spec.domain).ok_or_else(|| lacks(format!("{} world", spec.domain.name())))?;
            let mut blocks = spec.sketch.program.statements().filter_map(Statement::block);
            blocks.find(|&block| !scope.toolbox.has(block)).map_or(Ok(()), |block| Err(lacks(block.to_string())))?;
            // The grids of one level there cannot differ in length.
            if scope.grids != Grids::Any {
                spec.wishes.grid_count.get_or_insert(spec.sketch.fewest_grids());
            }
        }
        Ok(Self { spec, example_difficulty, format })
    }

    pub fn make(&self, seed: u64, context: &mut Context) -> Synthesis {
        let shop = Workshop::new(seed, &mut context.models.blocks, &mut context.budget);
        let suits = |made: &Exercise, budget: &mut Budget| {
            self.steps_from_example(made).and_then(|()| self.exports(made, budget))
        };
        synthesize_where(&self.spec, &suits, shop)
    }

    fn steps_from_example(&self, made: &Exercise) -> std::result::Result<(), String> {
        let step = match (self.spec.taste.level, self.example_difficulty) {
            (Level::Easy, Some(example)) if made.difficulty() >= example => "easier",
            (Level::Hard, Some(example)) if made.difficulty() <= example => "harder",
            _ => return Ok(()),
        };
        Err(format!("there is no {step} task of the example's kind; ask with a sketch for another structure"))
    }

    /// Whether the task is one exercise on the platform, and what was proved of it holds there too.
    fn exports(
        &self,
        Exercise { task, solution, proof, .. }: &Exercise,
        budget: &mut Budget,
    ) -> std::result::Result<(), String> {
        let Some(format) = self.format else { return Ok(()) };
        let posed =
            format.pose(task, solution).map_err(|error| format!("no task fits {}: {}", format.name(), error.detail))?;
        let is_as_proved = posed.task == *task && posed.rule == GoalRule::Touch;
        if *proof != Proof::Proved || is_as_proved {
            return Ok(());
        }
        match prove_under(posed.rule, &posed.task, solution, budget) {
            Proof::Proved => Ok(()),
            _ => Err(format!("no proof held under the rules of {}; change the sketch, or the format", format.name())),
        }
    }
}
