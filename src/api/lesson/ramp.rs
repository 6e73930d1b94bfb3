//! The shape of a lesson: its world, the level of each task, their order, and which of them become quizzes.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::item::Draft;
use super::supply::Wanted;
use crate::api::synthesize::Recipe;
use crate::api::tutor::QuizKind;
use crate::blocks::idea::Concept;
use crate::blocks::{Block, Domain, Program};
use crate::budget::Budget;
use crate::generate::{Level, Random};
use crate::tutor::Misconception;

/// Reading comes before writing, and each later quiz leaves more to the student.
const QUIZZES: [QuizKind; 4] = [QuizKind::Predict, QuizKind::Fill, QuizKind::Debug, QuizKind::Order];
const ITEMS_PER_QUIZ: usize = 3;

/// One of the worlds that have an idea for each item, or else the one with the most.
pub fn world(concept: Concept, count: usize, random: &mut Random) -> Option<Domain> {
    // A first lesson needs nothing but moves and turns, and each path is an idea.
    if concept == Concept::Sequence {
        return Some(Domain::Maze);
    }
    let recipes = Recipe::for_concept(concept).sorted_by_key(|recipe| recipe.domain as usize);
    let ideas = recipes.unique_by(|recipe| (recipe.domain, recipe.idea)).map(|recipe| recipe.domain).dedup_with_count();
    let richest = ideas.max_set_by_key(|&(ideas, _)| ideas.min(count));
    richest.choose(random).map(|&(_, domain)| domain)
}

/// What to ask for in this tenth of a lesson. One on functions gives them, then has two finished, and one written.
pub fn wishes_at(tenth: usize, concept: Concept, lesson: Level) -> (Level, Option<Wanted<'static>>) {
    let firsts_of_levels = lesson.pick([[9, 10], [6, 9], [1, 5]]);
    let level = Level::ALL[firsts_of_levels.partition_point(|&first| first <= tenth)];
    match (concept, tenth) {
        (Concept::Function, ..7) => (level, Some(&|solution| !defines(solution))),
        (Concept::Function, 7..9) => (Level::Medium, Some(&defines)),
        (Concept::Function, _) => (Level::Hard, Some(&defines)),
        _ => (level, None),
    }
}

pub fn defines(solution: &Program) -> bool {
    solution.uses(Block::Define) > 0
}

/// Puts the easiest first. To call a function is easier than to finish one, and that is easier than to write one.
pub fn sort(drafts: &mut [Draft]) {
    drafts.sort_by_key(|Draft { exercise, item, .. }| {
        let defines = defines(&exercise.solution);
        (defines, defines && exercise.task.starter.is_none(), (100.0 * item.made.difficulty).round() as u32)
    });
}

/// Makes every third a quiz. The first shows a program that works, and the last is always written.
pub fn add_quizzes(drafts: &mut [Draft], budget: &mut Budget) {
    let mut quizzes = 0;
    for index in 0..drafts.len() - 1 {
        let (draft, later) = drafts[index..].split_first_mut().expect("the index is in range");
        // A quiz shows most of its solution. Only a world with too few ideas has to give one away.
        let tells = |draft: &Draft| later.iter().any(|other| other.item.made.idea == draft.item.made.idea);
        let is_due = index >= quizzes * ITEMS_PER_QUIZ;
        let is_overdue = index >= (quizzes + 1) * ITEMS_PER_QUIZ;
        if index == 0 || is_overdue || is_due && !tells(draft) {
            let mut kinds = QUIZZES.into_iter().cycle().skip(quizzes).take(QUIZZES.len());
            let concept = draft.item.made.concept.into();
            let is_example = index == 0 && draft.make_example(budget);
            quizzes += usize::from(is_example || kinds.any(|kind| draft.make_quiz(kind, aim(kind, concept), budget)));
        }
    }
}

/// A quiz is about the lesson's concept, where the task lets it be.
fn aim(kind: QuizKind, concept: Concept) -> Option<Misconception> {
    match (concept, kind) {
        (Concept::Loop | Concept::NestedLoop | Concept::Counter, _) => Some(Misconception::LoopCount),
        (Concept::IfElse, QuizKind::Debug) => Some(Misconception::SwappedBranches),
        (Concept::While | Concept::If | Concept::IfElse, _) => Some(Misconception::WrongCondition),
        (Concept::Sequence | Concept::Function, _) => None,
    }
}
