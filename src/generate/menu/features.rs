//! What the recipe model sees. It gets no name of a scene or a chore, so an operator's own need no training.

use super::Recipe;
use crate::blocks::{Action, Block, Domain, Pen, Program, Sensor};
use crate::generate::Level;
use crate::generate::encoding::Encoder;

/// The width of the recipe model's input.
pub const RECIPE_FEATURES: usize = 144;

const COUNTED_BLOCKS: [Block; 8] =
    [Block::Repeat, Block::RepeatUntil, Block::While, Block::If, Block::IfElse, Block::Define, Block::Call, Block::For];

impl Recipe {
    pub fn encode(&self, level: Level, features: &mut Vec<f32>) {
        let out = &mut Encoder::new(features, RECIPE_FEATURES);
        out.one_hot(Some(self.domain as usize), Domain::EVERY.len());
        out.one_hot(Some(level as usize), Level::ALL.len());
        out.at_least(self.blocks, 3..=12);
        encode_code(out, self.outline());
        let given = self.outline().given_calls().flat_map(|given| given.written_out().0.clone());
        encode_code(out, &Program(given.collect()));
        out.flag(self.design.is_some_and(|design| design.suits(level)));
        let Some(job) = self.job else { return };
        encode_code(out, &job.walk.program);
        encode_code(out, &job.work);
        out.one_hot(Some(job.form as usize), 3);
        out.one_hot(Some(job.scene.terrain as usize), 6);
        out.at_least(job.counted.count_ones() as usize, 1..=3);
        out.at_least(job.functions.len(), 1..=3);
        out.at_least(job.stock.program.constructs(), 1..=3);
        for flag in [job.on_start, job.has_one_place(), job.scene.crosses, job.chore.has_two_things()] {
            out.flag(flag);
        }
    }
}

/// How much it has of each kind of block and test.
fn encode_code(out: &mut Encoder, code: &Program) {
    let blocks = COUNTED_BLOCKS.into_iter().chain(Pen::ALL.map(Block::Draw)).map(|block| code.uses(block));
    let actions =
        [Action::is_move, Action::is_turn, Action::is_work].map(|is| code.actions().filter(|&own| is(own)).count());
    let paths = Sensor::PATHS.map(|path| code.conditions().filter(|test| test.sensor == path).count());
    let negated = code.conditions().filter(|test| test.negated).count();
    let in_all = [negated, code.conditions().count(), code.depth(), code.0.len(), code.blocks()];
    blocks.chain(actions).chain(paths).chain(in_all).for_each(|amount| out.value((amount as f32).sqrt()));
}
