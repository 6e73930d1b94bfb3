//! Draws programs that fit a specification.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::draft::{Choice, Choices, Draft};
use crate::blocks::{Action, Program};
use crate::budget::{Budget, Stop};
use crate::generate::Random;
use crate::generate::guide::Guide;
use crate::generate::sketch::{Token, spell, tokens_of};
use crate::generate::spec::Spec;

/// Draws one program without a model. Gives `None` at a dead end.
pub fn draw_at_random(spec: &Spec, random: &mut Random) -> Option<Program> {
    // With equal weights the first holes would use up all the blocks, and most routes would not move.
    let closing = if *spec.blocks.start() > spec.sketch.fewest_blocks() + 3 { 1.5 } else { 4.0 };
    let weight = |choice: &Choice| match choice.token {
        Token::Action(Action::Move) | Token::Call(_) => 3.0,
        Token::Close => closing,
        _ => 1.0,
    };
    let mut draft = Draft::default();
    while !draft.is_complete(spec) {
        draft.take(pick(&draft.choices(spec), weight, random)?);
    }
    Some(spell(spec.sketch.program(), draft.tokens()))
}

/// Draws up to `count` programs from the code model, all in step. A higher temperature strays further from its habits.
pub fn draw_guided(
    spec: &Spec,
    count: usize,
    temperature: f32,
    guide: &mut dyn Guide,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<Program>, Stop> {
    let mut drafts = vec![Draft::default(); count];
    let mut programs = Vec::with_capacity(count);
    let (mut features, mut memory) = (Vec::new(), Vec::new());
    while !drafts.is_empty() {
        budget.spend(1000 + 200 * drafts.len() as u64)?;
        features.clear();
        drafts.iter().for_each(|draft| draft.encode(spec, &mut features));
        let logits = guide.next_token(spec.aim, &features, &mut memory);
        let memory_width = memory.len() / drafts.len();
        let mut kept = 0;
        for (row, logits) in logits.chunks_exact(Token::ROLES).enumerate() {
            let draft = &mut drafts[row];
            let choices = draft.choices(spec);
            let logit = |choice: &Choice| logits[choice.token.role()] / temperature;
            let highest = choices.iter().map(logit).fold(f32::MIN, f32::max);
            let Some(choice) = pick(&choices, |choice| (logit(choice) - highest).exp(), random) else { continue };
            draft.take(choice);
            if draft.finish_if_forced(spec) {
                programs.push(spell(spec.sketch.program(), draft.tokens()));
            } else {
                drafts.swap(kept, row);
                memory.copy_within(row * memory_width..(row + 1) * memory_width, kept * memory_width);
                kept += 1;
            }
        }
        drafts.truncate(kept);
        memory.truncate(kept * memory_width);
    }
    Ok(programs)
}

/// The program with one straight stretch a move longer, if that still fits. It reads as naturally, on another route.
pub fn stretch(program: &Program, spec: &Spec, random: &mut Random) -> Option<Program> {
    let mut tokens = tokens_of(program);
    let place = tokens.iter().positions(|&token| token == Token::Action(Action::Move)).choose(random)?;
    tokens.insert(place, tokens[place]);
    Some(spell(program, &tokens)).filter(|longer| spec.blocks.contains(&longer.blocks()) && spec.sketch.admits(longer))
}

fn pick(choices: &Choices, weight: impl Fn(&Choice) -> f32, random: &mut Random) -> Option<Choice> {
    let mut left = random.random::<f32>() * choices.iter().map(&weight).sum::<f32>();
    let chosen = choices.iter().find(|choice| {
        left -= weight(choice);
        left < 0.0
    });
    chosen.or(choices.last()).copied()
}
