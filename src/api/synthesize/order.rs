//! A checked request: its specification, and what it asks of a task that the generator knows nothing about.

use rand::RngExt;

use super::like::Likeness;
use crate::api::{Context, Error, ErrorCode, Result};
use crate::blocks::{Block, GoalRule, Statement, Toolbox};
use crate::budget::Budget;
use crate::formats::{Format, Grids};
use crate::generate::menu::{Menu, is_natural};
use crate::generate::{Exercise, Level, MS, Spec, Synthesis, Wishes, Workshop, synthesize_where};
use crate::prove::{Proof, prove_under};

/// The recipes that one task for a concept may try.
const MOST_RECIPES: usize = 48;

/// The work for each way to be like an example, about 300 ms.
const WORK_PER_LIKENESS: u64 = 30_000_000;

/// The work for one task for a concept.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For a recipe whose ideas may all be excluded, and for one whose idea is known to be new.
    per_recipe: [u64; 2],
    in_all: u64,
}

impl Effort {
    /// Most recipes are quick, and it costs less to leave the others than to wait for them.
    pub const QUICK: Self = Self { per_recipe: [4 * MS, 7 * MS], in_all: 80 * MS };
    /// For when no quick one is left.
    pub const THOROUGH: Self = Self { per_recipe: [10 * MS, 100 * MS], in_all: 500 * MS };
    const LAST: Self = Self { in_all: u64::MAX, ..Self::THOROUGH };
}

pub struct Order {
    /// With a `menu` or a `likeness`, only its wishes count.
    pub spec: Spec,
    /// For a request that names a concept.
    pub menu: Option<Menu>,
    pub likeness: Option<Likeness>,
    pub format: Option<Format>,
    pub has_limits: bool,
}

/// Refuses a format that lacks the world or a block of the sketch.
pub fn check_format(format: Format, spec: &Spec) -> Result<()> {
    let lacks = |what: String| {
        let detail = format!("{} has no {what}; choose another format, or leave this out", format.name());
        Error::new(ErrorCode::ContradictoryRequest, detail).in_field("format")
    };
    let scope = format.scope(spec.domain).ok_or_else(|| lacks(format!("{} world", spec.domain.name())))?;
    let mut blocks = spec.sketch.program.statements().filter_map(Statement::block);
    blocks.find(|&block| !scope.toolbox.has(block)).map_or(Ok(()), |block| Err(lacks(block.to_string())))
}

impl Order {
    pub fn make(&self, seed: u64, Context { models, budget, .. }: &mut Context) -> Synthesis {
        let shop = Workshop::new(seed, &mut models.blocks, budget);
        let mut synthesis = match (&self.menu, &self.likeness) {
            (Some(menu), _) => self.search_quick_first(menu, &self.spec.wishes, shop),
            (_, Some(likeness)) => self.search_like(likeness, shop),
            _ => self.search(self.spec.clone(), shop),
        };
        if let Some(Exercise { task, proof, .. }) = synthesis.result.as_mut().ok().filter(|_| !self.has_limits) {
            let blocks = task.domain.default_blocks().chain([Block::Define]).chain(task.toolbox.blocks.clone());
            let toolbox = Toolbox::new(blocks, task.domain.known_conditions(), None);
            *task = task.changed(|setup| setup.toolbox = toolbox).expect("a world's own blocks suit its tasks");
            *proof = Proof::UNCHECKED;
        }
        synthesis
    }

    /// One of a series of tasks for a concept. The recipes that fail stay off the menu.
    pub fn make_from(&self, menu: &mut Menu, effort: Effort, seed: u64, context: &mut Context) -> Synthesis {
        let Context { models, budget, .. } = context;
        self.search_menu(menu, &self.spec.wishes, effort, &mut Workshop::new(seed, &mut models.blocks, budget))
    }

    /// Takes the first proved task that any way to be like the example gives.
    fn search_like(&self, likeness: &Likeness, Workshop { guide, mut random, budget, .. }: Workshop) -> Synthesis {
        let with_exclusions =
            |wishes: &Wishes| Wishes { exclusions: self.spec.wishes.exclusions.clone(), ..wishes.clone() };
        let mut tries: Vec<Synthesis> = Vec::new();
        let is_over = |tries: &[Synthesis], budget: &mut Budget| {
            let is_proved = |made: &Synthesis| made.result.as_ref().is_ok_and(|made| made.proof == Proof::Proved);
            tries.last().is_some_and(|last| is_proved(last) || budget.poll().is_err())
        };
        for spec in &likeness.specs {
            if !is_over(&tries, budget) {
                let mut spec = spec.clone();
                spec.wishes = with_exclusions(&spec.wishes);
                let search = |part: &mut Budget| self.search(spec, Workshop::new(random.random(), guide, part));
                tries.push(budget.capped(WORK_PER_LIKENESS, search));
            }
        }
        if let Some((menu, wishes)) = likeness.menu.as_ref().filter(|_| !is_over(&tries, budget)) {
            let shop = Workshop::new(random.random(), guide, budget);
            let made = self.search_quick_first(menu, &with_exclusions(wishes), shop);
            tries.extend(made.result.is_ok().then_some(made));
        }
        let code_rollouts = tries.iter().map(|made| made.code_rollouts).sum();
        let puzzle_rollouts = tries.iter().map(|made| made.puzzle_rollouts).sum();
        let best = tries.into_iter().max_by_key(|made| made.result.is_ok()).expect("there is a specification");
        let stop = budget.poll().err().filter(|_| best.stop.is_some());
        Synthesis { result: best.result, code_rollouts, puzzle_rollouts, stop }
    }

    fn search_quick_first(&self, menu: &Menu, wishes: &Wishes, mut shop: Workshop) -> Synthesis {
        let quick = self.search_menu(&mut menu.clone(), wishes, Effort::QUICK, &mut shop);
        if quick.result.is_ok() || quick.stop.is_some() {
            return quick;
        }
        let mut last = self.search_menu(&mut menu.clone(), wishes, Effort::LAST, &mut shop);
        last.code_rollouts += quick.code_rollouts;
        last.puzzle_rollouts += quick.puzzle_rollouts;
        last
    }

    /// Tries recipes until one gives a proved task.
    fn search_menu(&self, menu: &mut Menu, wishes: &Wishes, effort: Effort, shop: &mut Workshop) -> Synthesis {
        let result =
            Err("No task was found for this concept; shorten exclude, loosen the bounds, or allow any domain.".into());
        let mut total = Synthesis { result, code_rollouts: 0, puzzle_rollouts: 0, stop: None };
        let end = shop.budget.spent().saturating_add(effort.in_all);
        for _ in 0..MOST_RECIPES {
            let Some(recipe) = menu.draw(wishes, shop) else { break };
            let Ok(spec) = recipe.spec(wishes) else { continue };
            let work = effort.per_recipe[usize::from(recipe.has_one_idea() || wishes.exclusions.is_empty())];
            let Workshop { guide, random, budget, .. } = &mut *shop;
            let made = budget.capped(work, |part| self.search(spec, Workshop::new(random.random(), *guide, part)));
            total.code_rollouts += made.code_rollouts;
            total.puzzle_rollouts += made.puzzle_rollouts;
            if let Some(exercise) = made.result.ok().filter(|made| made.proof == Proof::Proved) {
                menu.put_back(recipe);
                // A student finishes a function before writing one from nothing.
                let is_to_finish = recipe.writes_a_function
                    && exercise.task.figure.is_none()
                    && wishes.level != Level::Hard
                    && self.menu.is_some();
                let exercise = if is_to_finish { exercise.left_to_finish() } else { exercise };
                return Synthesis { result: Ok(exercise), ..total };
            }
            menu.give_up(recipe);
            if let Err(stop) = budget.poll() {
                return Synthesis { stop: Some(stop), ..total };
            }
            if budget.spent() >= end {
                break;
            }
        }
        total
    }

    fn search(&self, mut spec: Spec, shop: Workshop) -> Synthesis {
        // The grids of one level there cannot differ in length.
        if self.format.and_then(|format| format.scope(spec.domain)).is_some_and(|scope| scope.grids != Grids::Any) {
            spec.wishes.grid_count.get_or_insert(spec.sketch.fewest_grids());
        }
        let suits = |made: &Exercise, budget: &mut Budget| {
            self.menu
                .as_ref()
                .map_or(Ok(()), |_| is_natural(made))
                .and_then(|()| self.steps_from_example(made))
                .and_then(|()| self.exports(made, budget))
        };
        synthesize_where(&spec, &suits, shop)
    }

    fn steps_from_example(&self, made: &Exercise) -> std::result::Result<(), String> {
        let step = match (self.spec.taste.level, self.likeness.as_ref().map(|likeness| likeness.difficulty)) {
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
