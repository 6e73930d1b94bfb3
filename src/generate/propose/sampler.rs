//! Draws programs that fit a specification.

use rand::seq::IndexedRandom;

use super::prefix::{NextToken, Prefix};
use crate::blocks::{Action, Program};
use crate::budget::Stop;
use crate::generate::sketch::{Token, spell};
use crate::generate::spec::Spec;
use crate::generate::{Random, Workshop};

/// Draws one program without a model. Gives `None` at a dead end.
pub fn draw_at_random(spec: &Spec, random: &mut Random) -> Option<Program> {
    // With equal weights the first holes would use up all the blocks, and most routes would not move.
    let closing = if *spec.blocks.start() > spec.sketch.fewest_blocks + 3 { 1.5 } else { 4.0 };
    let weight = |choice: &NextToken| match choice.token {
        Token::Action(Action::Move) | Token::Call(_) => 3.0,
        Token::Close => closing,
        _ => 1.0,
    };
    let mut prefix = Prefix::default();
    while !prefix.is_complete(spec) {
        prefix.take(*prefix.choices(spec).choose_weighted(random, weight).ok()?);
    }
    Some(spell(&spec.sketch.program, prefix.tokens()))
}

/// Draws up to `count` programs from the code model, all in step. A higher temperature strays further from its habits.
pub fn draw_guided(spec: &Spec, count: usize, temperature: f32, shop: &mut Workshop) -> Result<Vec<Program>, Stop> {
    let Workshop { guide, random, budget, .. } = shop;
    let mut prefixes = vec![Prefix::default(); count];
    let mut programs = Vec::with_capacity(count);
    let (mut features, mut memory) = (Vec::new(), Vec::new());
    while !prefixes.is_empty() {
        budget.spend(1000 + 200 * prefixes.len() as u64)?;
        features.clear();
        prefixes.iter().for_each(|prefix| prefix.encode(spec, &mut features));
        let logits = guide.next_token(spec.aim, &features, &mut memory);
        let memory_width = memory.len() / prefixes.len();
        let mut kept = 0;
        for (row, logits) in logits.chunks_exact(Token::ROLES).enumerate() {
            let prefix = &mut prefixes[row];
            let choices = prefix.choices(spec);
            let logit = |choice: &NextToken| logits[choice.token.role()] / temperature;
            let highest = choices.iter().map(logit).fold(f32::MIN, f32::max);
            let Ok(&choice) = choices.choose_weighted(random, |choice| (logit(choice) - highest).exp()) else {
                continue;
            };
            prefix.take(choice);
            if prefix.finish_if_forced(spec) {
                programs.push(spell(&spec.sketch.program, prefix.tokens()));
            } else {
                prefixes.swap(kept, row);
                memory.copy_within(row * memory_width..(row + 1) * memory_width, kept * memory_width);
                kept += 1;
            }
        }
        prefixes.truncate(kept);
        memory.truncate(kept * memory_width);
    }
    Ok(programs)
}
