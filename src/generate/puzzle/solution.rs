//! A solution program, with all that its rollouts need worked out once.

use super::features::{OUTLINE_FEATURES, outline};
use crate::blocks::{Block, Bytecode, Program, Statement};
use crate::generate::code::style::style_cost;

/// How often each way of each construct has been taken, as bits: never, once, or twice and more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Branches {
    once: u64,
    twice: u64,
}

impl Branches {
    #[inline]
    pub fn take(&mut self, block: usize, taken: bool) {
        let bit = 1 << (2 * block + usize::from(taken));
        self.twice |= self.once & bit;
        self.once |= bit;
    }

    /// How many more times branches must be taken to reach `needed`.
    #[inline]
    pub fn short_of(self, needed: Self) -> u32 {
        (needed.once & !self.once).count_ones() + (needed.twice & !self.twice).count_ones()
    }
}

pub struct Solution {
    pub program: Program,
    pub code: Bytecode,
    /// What coverage and, for a proof, the trace objective ask of its runs.
    pub needed: Branches,
    pub style_cost: f64,
    pub has_open_loop: bool,
    pub(super) outline: [f32; OUTLINE_FEATURES],
    /// The block index of each construct.
    pub(super) construct_blocks: Vec<usize>,
}

impl Solution {
    /// Gives `None` for a program with holes.
    pub fn new(program: Program, for_proof: bool) -> Option<Self> {
        let code = Bytecode::compile(&program)?;
        let mut needed = Branches::default();
        require(&program.0, false, &mut 0, &mut needed);
        if !for_proof {
            needed.twice = 0;
        }
        let has_open_loop =
            program.each_construct().any(|c| matches!(c.head.block(), Block::RepeatUntil | Block::While));
        let constructs = program.statements().enumerate().filter(|(_, statement)| statement.as_construct().is_some());
        let construct_blocks = constructs.map(|(block, _)| block).collect();
        let (style_cost, outline) = (style_cost(&program), outline(&program));
        Some(Self { program, code, needed, style_cost, has_open_loop, outline, construct_blocks })
    }
}

fn require(body: &[Statement], in_loop: bool, next_block: &mut usize, needed: &mut Branches) {
    for statement in body {
        let block = *next_block;
        *next_block += 1;
        let Some(construct) = statement.as_construct() else { continue };
        let in_loop = in_loop || construct.head.block().is_loop();
        for (branch, inner) in construct.bodies().enumerate() {
            (0..=usize::from(in_loop)).for_each(|_| needed.take(block, branch == 0));
            require(inner, in_loop, next_block, needed);
        }
        // An `If` that always holds could be replaced by its body.
        if construct.head.block() == Block::If {
            needed.take(block, false);
        }
    }
}
