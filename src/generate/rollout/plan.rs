//! A solution, with all that its rollouts need worked out once.

use super::cues::Cue;
use super::features::{SUMMARY_FEATURES, summary};
use super::terrain::Terrain;
use crate::blocks::flaws::{FlawSet, has_stride};
use crate::blocks::program::actions_in;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Bytecode, Flaw, Given, MustMatch, Program, Statement};
use crate::generate::catalog::Job;
use crate::generate::habits::tests_a_path;
use crate::generate::ranking::Ranking;
use crate::generate::spec::Spec;
use crate::prove::starts_wanted;

/// [`Branches`] has two bits for each.
const MOST_BLOCKS: usize = 32;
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

pub struct Plan {
    pub solution: Program,
    pub code: Bytecode,
    pub given: Vec<Given>,
    /// The program that rollouts run. It walks as the solution does, but a job's may test more, to settle more of the grid.
    pub script: Bytecode,
    /// With the count of its chore.
    pub job: Option<(&'static Job, u32)>,
    /// By the block of the script that each is for. Only a job has any.
    pub cues: Vec<(usize, Cue)>,
    pub terrain: Terrain,
    pub grids: usize,
    pub graded: MustMatch,
    /// What coverage and, for a proof, the claim `trace` ask of the script's runs.
    pub needed: Branches,
    /// What its size and habits cost it in the ranking.
    pub cost: f64,
    /// Those that are in the code itself, and those that its job calls for and so are none.
    pub flaws: FlawSet,
    pub called_for: FlawSet,
    /// Whether a `While` moves the avatar.
    pub roams: bool,
    /// Whether a test decides which way it goes.
    pub is_steered: bool,
    /// On a shorter route, too much of the walking is done outside the loops.
    pub moves_for_its_loops: u16,
    pub summary: [f32; SUMMARY_FEATURES],
    /// The block index of each construct of the script.
    pub construct_blocks: Vec<usize>,
}

impl Plan {
    /// For a solution that is its own script, once its given functions are written out. `None` if it has holes.
    pub fn new(solution: Program, spec: &Spec) -> Option<Self> {
        if solution.given_calls().next().is_some() {
            let (code, given) = (Bytecode::compile(&solution)?, solution.given_needed());
            let plan = Self::new(solution.written_out(), spec)?;
            return Some(Self { code, given, cost: spec.taste.cost(&solution), solution, ..plan });
        }
        let code = Bytecode::compile(&solution).filter(|code| code.blocks() <= MOST_BLOCKS)?;
        let mut needed = Branches::default();
        require(&solution.0, false, &mut 0, &mut needed);
        if spec.ranking == Ranking::Score {
            needed.twice = 0;
        }
        let constructs = solution.statements().enumerate().filter(|(_, statement)| statement.as_construct().is_some());
        let moves_beside = solution.0.iter().filter_map(Statement::as_action).filter(|action| action.is_move());
        let moves_beside = if solution.has_loop() { moves_beside.count() } else { 0 };
        let is_steered = solution.statements().any(tests_a_path);
        let roams = solution
            .each_construct()
            .any(|own| own.head.block() == Block::While && actions_in(&own.body).any(Action::is_move));
        let is_maze = spec.aim == Aim::Goal;
        Some(Self {
            script: code.clone(),
            code,
            given: Vec::new(),
            job: None,
            cues: Vec::new(),
            terrain: if is_maze { Terrain::Corridor } else { spec.wishes.terrain.unwrap_or(Terrain::Rock) },
            grids: spec.grid_count(),
            graded: spec.wishes.graded.unwrap_or(MustMatch::ALL),
            needed,
            cost: spec.taste.cost(&solution),
            flaws: (is_maze && has_stride(&solution)).then_some(Flaw::Stride).into_iter().collect(),
            called_for: FlawSet::default(),
            roams,
            is_steered,
            moves_for_its_loops: if moves_beside > 0 { 2 * moves_beside as u16 + LEAD_OF_LOOPS } else { 0 },
            summary: summary(&solution),
            construct_blocks: constructs.map(|(block, _)| block).collect(),
            solution,
        })
    }

    /// The cue for a block of the script, with its index.
    #[inline]
    pub(super) fn cue(&self, block: usize) -> Option<(usize, &Cue)> {
        self.cues.iter().enumerate().find_map(|(index, (own, cue))| (*own == block).then_some((index, cue)))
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
