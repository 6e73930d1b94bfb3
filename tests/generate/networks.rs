//! Each network saves work. The counts are work units, so they do not depend on the machine.

use itertools::iproduct;
use tasksmith::blocks::idea::Concept;
use tasksmith::blocks::worlds::Aim;
use tasksmith::blocks::{Domain, Program};
use tasksmith::budget::Budget;
use tasksmith::generate::menu::Menu;
use tasksmith::generate::{Guide, Level, MS, Spec, Wishes, Workshop, synthesize};
use tasksmith::models::{BlockModels, Models};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    Code,
    Puzzle,
    Recipe,
}

/// The shipped models, of which one may say nothing but zeros.
struct Zeroed {
    models: BlockModels,
    which: Option<Model>,
    zeros: Vec<f32>,
}

impl Guide for Zeroed {
    fn next_token(&mut self, aim: Aim, features: &[f32], memory: &mut Vec<f32>) -> &[f32] {
        let logits = self.models.next_token(aim, features, memory);
        if self.which == Some(Model::Code) { &self.zeros[..logits.len()] } else { logits }
    }

    fn judge(&mut self, aim: Aim, features: &[f32]) -> &[[f32; 2]] {
        let verdicts = self.models.judge(aim, features);
        if self.which == Some(Model::Puzzle) { &self.zeros.as_chunks().0[..verdicts.len()] } else { verdicts }
    }

    fn foresee(&mut self, features: &[f32]) -> &[f32] {
        let times = self.models.foresee(features);
        if self.which == Some(Model::Recipe) { &self.zeros[..times.len()] } else { times }
    }

    fn batch_factor(&self) -> usize {
        1
    }
}

/// How many times as much work is needed without a model.
fn saving(model: Model, work: impl Fn(&mut Workshop)) -> f64 {
    let [with, without] = [None, Some(model)].map(|which| {
        let guide = &mut Zeroed { models: Models::embedded().unwrap().blocks, which, zeros: vec![0.0; 100_000] };
        let budget = &mut Budget::unlimited();
        work(&mut Workshop::new(1, guide, budget));
        budget.spent() as f64
    });
    println!("{model:?}: {:.2}", without / with);
    without / with
}

fn make_mazes(sketches: &[&str], level: Level, shop: &mut Workshop) {
    for (sketch, seed) in iproduct!(sketches, 0..25) {
        let sketch = Program::parse(sketch, Domain::Maze).unwrap();
        let spec = Spec::new(Domain::Maze, sketch, Wishes { level, ..Wishes::default() }).unwrap();
        shop.budget.capped(50 * MS, |budget| synthesize(&spec, seed, shop.guide, budget));
    }
}

#[test]
fn mazes_take_more_work_without_the_code_model() {
    let sketches = ["RepeatUntil{If}", "RepeatUntil{IfElse}", "RepeatUntil{If;If}"];
    assert!(saving(Model::Code, |shop| make_mazes(&sketches, Level::Medium, shop)) > 3.0);
}

#[test]
fn hard_mazes_for_a_given_solution_take_more_work_without_the_puzzle_model() {
    let solutions = [
        "RepeatUntil(goal) { move If(pathLeft) { turnLeft } If(pathRight) { turnRight } }",
        "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }",
    ];
    assert!(saving(Model::Puzzle, |shop| make_mazes(&solutions, Level::Hard, shop)) > 1.3);
}

#[test]
fn jobs_take_more_work_without_the_recipe_model() {
    let make_jobs = |shop: &mut Workshop| {
        for (concept, level, _) in iproduct!([Concept::While, Concept::If, Concept::IfElse], Level::ALL, 0..30) {
            let wishes = Wishes { level, ..Wishes::default() };
            let mut menu = Menu::new(concept, Some(Domain::Karel), &wishes);
            while menu.draw(&wishes, shop).unwrap().trial(&wishes, 50 * MS, shop).is_err() {}
        }
    };
    assert!(saving(Model::Recipe, make_jobs) > 1.5);
}
