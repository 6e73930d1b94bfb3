//! The code, puzzle and recipe models of the worlds of blocks.

use anyhow::{Result, ensure};

use super::{Loader, Network, Port};
use crate::blocks::Domain;
use crate::blocks::worlds::Aim;
use crate::generate::menu::RECIPE_FEATURES;
use crate::generate::{CODE_FEATURES, Guide, PUZZLE_FEATURES, Token, model_of};

struct Pair {
    code: Network<2, 2>,
    puzzle: Network<1, 1>,
}

impl Pair {
    fn load(loader: &mut Loader, domain: Domain, code: &[u8], puzzle: &[u8]) -> Result<Self> {
        let name = format!("{}-code.onnx", domain.name());
        let inputs = [Port::new("features", &[CODE_FEATURES]), Port::of_any_width("memory")];
        let outputs = [Port::new("logits", &[Token::ROLES]), Port::of_any_width("next_memory")];
        let code = loader.network(&name, code, inputs, outputs)?;
        let ([_, memory], [_, next_memory]) = code.widths();
        ensure!(memory == next_memory, "{name} must have `memory` and `next_memory` of the same width");
        let name = format!("{}-puzzle.onnx", domain.name());
        let (inputs, outputs) = ([Port::new("features", &[PUZZLE_FEATURES])], [Port::new("verdict", &[2])]);
        Ok(Self { code, puzzle: loader.network(&name, puzzle, inputs, outputs)? })
    }
}

pub struct BlockModels {
    /// The maze's, and Karel's.
    pairs: [Pair; 2],
    recipes: Network<1, 1>,
    batch_factor: usize,
}

impl BlockModels {
    pub fn load(loader: &mut Loader) -> Result<Self> {
        let maze = (include_bytes!("../../onnx/maze-code.onnx"), include_bytes!("../../onnx/maze-puzzle.onnx"));
        let karel = (include_bytes!("../../onnx/karel-code.onnx"), include_bytes!("../../onnx/karel-puzzle.onnx"));
        let pairs =
            [Pair::load(loader, Domain::Maze, maze.0, maze.1)?, Pair::load(loader, Domain::Karel, karel.0, karel.1)?];
        let (inputs, outputs) = ([Port::new("features", &[RECIPE_FEATURES])], [Port::new("log_time", &[1])]);
        let recipes = loader.network("recipes.onnx", include_bytes!("../../onnx/recipes.onnx"), inputs, outputs)?;
        Ok(Self { pairs, recipes, batch_factor: loader.device().batch_factor() })
    }
}

impl Guide for BlockModels {
    fn next_token(&mut self, aim: Aim, features: &[f32], memory: &mut Vec<f32>) -> &[f32] {
        let network = &mut self.pairs[model_of(aim)].code;
        let ([_, width], _) = network.widths();
        memory.resize(features.len() / CODE_FEATURES * width, 0.0);
        let [logits, next_memory] = network.run([features, memory]);
        memory.copy_from_slice(next_memory);
        logits
    }

    fn judge(&mut self, aim: Aim, features: &[f32]) -> &[[f32; 2]] {
        let [verdicts] = self.pairs[model_of(aim)].puzzle.run([features]);
        verdicts.as_chunks().0
    }

    fn foresee(&mut self, features: &[f32]) -> &[f32] {
        let [log_times] = self.recipes.run([features]);
        log_times
    }

    fn batch_factor(&self) -> usize {
        self.batch_factor
    }
}
