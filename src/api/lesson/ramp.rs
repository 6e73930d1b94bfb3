//! The shape of a lesson: its world, the level of each task, their order, and which of them become quizzes.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::item::Draft;
use super::supply::Wanted;
use crate::api::tutor::QuizKind;
use crate::blocks::given::definitions;
use crate::blocks::idea::Concept;
use crate::blocks::{Block, Domain, Menus, Number, Pen, Program};
use crate::budget::Budget;
use crate::generate::menu::Recipe;
use crate::generate::{Exercise, Level, Random};
use crate::tutor::Misconception;
use crate::tutor::quiz::Topic;

/// Reading comes before writing, and each later quiz leaves more to the student.
const QUIZZES: [QuizKind; 4] = [QuizKind::Predict, QuizKind::Fill, QuizKind::Debug, QuizKind::Order];
/// A blank for the only given function would answer itself, so it waits for a function's body.
const QUIZZES_ON_FUNCTIONS: [QuizKind; 4] = [QuizKind::Predict, QuizKind::Debug, QuizKind::Fill, QuizKind::Order];
const ITEMS_PER_QUIZ: usize = 3;
/// Within one concept, a long or deep program is harder for a child than `difficulty` says.
const EFFORT_PER_BLOCK: f64 = 0.3;
const EFFORT_PER_LEVEL: f64 = 1.0;
const MOST_STEPS_OF_A_SMALL_FUNCTION: usize = 5;

/// One of the worlds that have an idea for each item, or else the one with the most. A grid goes before the turtle,
/// whose angles are a lesson of their own.
pub fn world(concept: Concept, count: usize, random: &mut Random) -> Option<Domain> {
    // A first lesson needs nothing but moves and turns, and each path is an idea.
    if concept == Concept::Sequence {
        return Some(Domain::Maze);
    }
    let recipes = Recipe::for_concept(concept).sorted_by_key(|recipe| recipe.domain as usize);
    let ideas = recipes.unique_by(|recipe| (recipe.domain, recipe.idea)).map(|recipe| recipe.domain).dedup_with_count();
    let richest = ideas.max_set_by_key(|&(ideas, domain)| (ideas.min(count), domain != Domain::Turtle));
    richest.choose(random).map(|&(_, domain)| domain)
}

/// What to ask for once so many tasks are made. A lesson on functions gives them, then has them finished, then written.
pub fn wishes_after(made: usize, count: usize, concept: Concept, lesson: Level) -> (Level, Option<Wanted<'static>>) {
    // Few scenes have a function to write, so those tasks choose first.
    let tenth = 10 * if concept == Concept::Function { count - 1 - made } else { made } / count;
    let firsts_of_levels = lesson.pick([[9, 10], [6, 9], [1, 5]]);
    let level = Level::ALL[firsts_of_levels.partition_point(|&first| first <= tenth)];
    match (concept, tenth) {
        (Concept::Function, ..3) => (level, Some(&|solution| calls_one_given(solution, 1))),
        (Concept::Function, 3..6) => (level, Some(&|solution| calls_one_given(solution, 2))),
        (Concept::Function, 6..8) => (Level::Medium, Some(&defines_a_small_one)),
        (Concept::Function, _) => (Level::Hard, Some(&defines_a_small_one)),
        _ => (level, None),
    }
}

fn defines(solution: &Program) -> bool {
    solution.uses(Block::Define) > 0
}

fn defines_a_small_one(solution: &Program) -> bool {
    solution.definitions().any(|(_, body)| body.len() <= MOST_STEPS_OF_A_SMALL_FUNCTION)
}

/// The constructs are those of the solution and of the function together.
fn calls_one_given(solution: &Program, most_constructs: usize) -> bool {
    let given = definitions(&solution.given_needed());
    given.0.len() == 1 && !defines(solution) && solution.constructs() + given.constructs() - 1 <= most_constructs
}

/// The blocks that a student must read or write.
fn size(solution: &Program) -> usize {
    solution.blocks() + definitions(&solution.given_needed()).blocks()
}

/// Puts the easiest first. To call a function is easier than to finish one, and that is easier than to write one.
pub fn sort(drafts: &mut [Draft]) {
    drafts.sort_by_cached_key(|Draft { exercise: Exercise { task, solution, .. }, item, .. }| {
        let effort = item.made.difficulty
            + EFFORT_PER_BLOCK * size(solution) as f64
            + EFFORT_PER_LEVEL * solution.depth() as f64;
        (defines(solution), defines(solution) && task.starter.is_none(), (100.0 * effort).round() as u32)
    });
}

/// Of the first few, the one with the fewest lines or constructs to follow goes in front.
fn choose_example(drafts: &mut [Draft]) {
    let length = |Draft { exercise: Exercise { task, solution, .. }, .. }: &Draft| {
        match &task.figure {
            // Right angles are the easiest to follow in the head.
            Some(figure) => (Menus::of(solution).angles != Some(vec![Number::whole(90)]), figure.lines().len()),
            None => (false, solution.written_out().constructs()),
        }
    };
    let example = drafts.iter().take(drafts.len().div_ceil(ITEMS_PER_QUIZ)).position_min_by_key(length);
    drafts[..=example.unwrap_or(0)].rotate_right(1);
}

/// Makes every third a quiz. The first shows a program that works, and the last is always written.
pub fn add_quizzes(drafts: &mut [Draft], budget: &mut Budget) {
    choose_example(drafts);
    let mut quizzes = 0;
    for index in 0..drafts.len() - 1 {
        let (draft, later) = drafts[index..].split_first_mut().expect("the index is in range");
        // A quiz shows most of its solution. Only a world with too few ideas has to give one away.
        let tells = |draft: &Draft| later.iter().any(|other| other.item.made.idea == draft.item.made.idea);
        let is_due = index >= quizzes * ITEMS_PER_QUIZ;
        let is_overdue = index >= (quizzes + 1) * ITEMS_PER_QUIZ;
        if index == 0 || is_overdue || is_due && !tells(draft) {
            let order = if Concept::from(draft.item.made.concept) == Concept::Function {
                QUIZZES_ON_FUNCTIONS
            } else {
                QUIZZES
            };
            let mut kinds = order.into_iter().cycle().skip(quizzes).take(order.len());
            let is_example = index == 0 && draft.make_example(budget);
            quizzes += usize::from(is_example || kinds.any(|kind| draft.make_quiz(kind, topic(kind, draft), budget)));
        }
    }
}

/// A quiz is about the lesson's concept, where the task lets it be.
fn topic(kind: QuizKind, draft: &Draft) -> Topic {
    let (block, mistake) = match (draft.item.made.concept.into(), kind) {
        (Concept::Sequence, _) => return Topic::default(),
        (Concept::Loop | Concept::NestedLoop, _) => (Block::Repeat, Some(Misconception::LoopCount)),
        (Concept::While, _) => (Block::While, Some(Misconception::WrongCondition)),
        (Concept::If, _) => (Block::If, Some(Misconception::WrongCondition)),
        (Concept::IfElse, QuizKind::Debug) => (Block::IfElse, Some(Misconception::SwappedBranches)),
        (Concept::IfElse, _) => (Block::IfElse, Some(Misconception::WrongCondition)),
        (Concept::Function, _) if defines(&draft.exercise.solution) => (Block::Define, None),
        (Concept::Function, _) => (Block::Call, None),
        (Concept::Counter, _) => (Block::Draw(Pen::Forward), Some(Misconception::WrongLength)),
    };
    Topic { block: Some(block), mistake }
}
