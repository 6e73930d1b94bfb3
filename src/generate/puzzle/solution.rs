//! A solution program, with all that its rollouts need worked out once.

use super::summary::{SUMMARY_FEATURES, summary};
use crate::blocks::flaws::{FlawSet, has_stride};
use crate::blocks::program::actions_in;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Bytecode, Flaw, Program, Sensor, Statement};
use crate::generate::spec::Spec;
use crate::prove::starts_wanted;

/// Loops should make this many more moves than the blocks beside them.
const LEAD_OF_LOOPS: u16 = 3;

/// How often each way of each construct has been taken, as bits: once or more, twice or more, and more often.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Branches {
    once: u64,
    twice: u64,
    thrice: u64,
}

impl Branches {
    #[inline]
    pub fn take(&mut self, block: usize, taken: bool) {
        let bit = 1 << (2 * block + usize::from(taken));
        self.thrice |= self.twice & bit;
        self.twice |= self.once & bit;
        self.once |= bit;
    }

    /// How many more times branches must be taken to reach `needed`.
    #[inline]
    pub fn short_of(self, needed: Self) -> u32 {
        (needed.once & !self.once).count_ones() + (needed.twice & !self.twice).count_ones()
    }

    /// Whether a loop that should show a pattern has gone round fewer than three times.
    #[inline]
    pub fn lacks_a_pattern(self, needed: Self) -> bool {
        needed.thrice & !self.thrice != 0
    }
}

pub struct Solution {
    pub program: Program,
    pub code: Bytecode,
    /// What coverage and, for a proof, the trace objective ask of its runs.
    pub needed: Branches,
    /// What its size and habits cost it in the ranking.
    pub cost: f64,
    /// Those that are in the code itself.
    pub flaws: FlawSet,
    pub has_open_loop: bool,
    /// Whether a `While` moves the avatar.
    pub roams: bool,
    pub tests_bag: bool,
    /// Whether a test decides which way it goes.
    pub is_steered: bool,
    /// On a shorter route, too much of the walking is done outside the loops.
    pub moves_for_its_loops: u16,
    pub(super) summary: [f32; SUMMARY_FEATURES],
    /// The block index of each construct.
    pub(super) construct_blocks: Vec<usize>,
}

impl Solution {
    /// Gives `None` for a program with holes.
    pub fn new(program: Program, spec: &Spec) -> Option<Self> {
        let code = Bytecode::compile(&program)?;
        let mut needed = Branches::default();
        require(&program.0, false, &mut 0, &mut needed);
        if spec.allow_shortcuts {
            needed.twice = 0;
        }
        let has_open_loop =
            program.each_construct().any(|c| matches!(c.head.block(), Block::RepeatUntil | Block::While));
        let constructs = program.statements().enumerate().filter(|(_, statement)| statement.as_construct().is_some());
        let construct_blocks = constructs.map(|(block, _)| block).collect();
        let is_steered = program.each_construct().any(|construct| {
            construct.head.block().is_conditional()
                && construct.head.condition().is_some_and(|test| test.sensor.is_path())
        });
        let flaws = (spec.aim == Aim::Goal && has_stride(&program)).then_some(Flaw::Stride).into_iter().collect();
        let moves_beside = program.0.iter().filter_map(Statement::as_action).filter(|action| action.is_move()).count();
        let moves_for_its_loops =
            if program.has_loop() && moves_beside > 0 { 2 * moves_beside as u16 + LEAD_OF_LOOPS } else { 0 };
        let roams = program.each_construct().any(|construct| {
            construct.head.block() == Block::While && actions_in(&construct.body).any(Action::is_move)
        });
        let (cost, summary) = (spec.taste.cost(&program), summary(&program));
        Some(Self {
            tests_bag: program.tests(Sensor::Bag),
            program,
            code,
            needed,
            cost,
            flaws,
            has_open_loop,
            roams,
            is_steered,
            moves_for_its_loops,
            summary,
            construct_blocks,
        })
    }
}

fn require(body: &[Statement], in_loop: bool, next_block: &mut usize, needed: &mut Branches) {
    for statement in body {
        let block = *next_block;
        *next_block += 1;
        let Some(construct) = statement.as_construct() else { continue };
        let in_loop = in_loop || construct.head.block().is_loop();
        for (branch, inner) in construct.bodies().enumerate() {
            let starts = match construct.head.block() {
                Block::Define => 0,
                // A pattern repeats three times, which is wished for but not needed.
                Block::RepeatUntil | Block::While => 3,
                block => starts_wanted(block, in_loop),
            };
            (0..starts).for_each(|_| needed.take(block, branch == 0));
            require(inner, in_loop, next_block, needed);
        }
        // An `If` that always holds could be replaced by its body.
        if construct.head.block() == Block::If {
            needed.take(block, false);
        }
    }
}
