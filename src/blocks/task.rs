//! A task: its grids, and what a student may build with.

use super::error::InputError;
use super::grid::Grid;
use super::program::{MAX_BLOCKS, Program, Statement};
use super::vocabulary::{Action, Block, Condition, Domain};

pub const MAX_GRIDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toolbox {
    /// Without repeats, in the order of [`Domain::blocks`].
    pub blocks: Vec<Block>,
    /// Without repeats, in the order of [`Domain::conditions`].
    pub conditions: Vec<Condition>,
    pub max_blocks: Option<usize>,
}

impl Toolbox {
    pub fn new(
        blocks: impl IntoIterator<Item = Block>,
        conditions: impl IntoIterator<Item = Condition>,
        max_blocks: Option<usize>,
    ) -> Self {
        Self { blocks: ordered_set(blocks), conditions: ordered_set(conditions), max_blocks }
    }

    /// All of the domain's blocks and its default conditions, with no limit.
    pub fn full(domain: Domain) -> Self {
        Self::new(domain.blocks(), domain.default_conditions(), None)
    }

    pub fn has(&self, block: Block) -> bool {
        self.blocks.contains(&block)
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        self.blocks.iter().filter_map(|block| if let Block::Action(action) = block { Some(*action) } else { None })
    }

    pub fn has_one_turn(&self) -> bool {
        self.actions().filter(|action| action.is_turn()).count() == 1
    }

    /// The limit for the score and the proof: the task's own, or else the solution's size.
    pub fn limit_for(&self, solution: &Program) -> usize {
        self.max_blocks.unwrap_or_else(|| solution.blocks())
    }

    /// The name of the first block or condition in the program that the toolbox lacks.
    pub fn missing_for(&self, program: &Program) -> Option<&'static str> {
        let block = program.statements().filter_map(Statement::block).find(|&block| !self.has(block));
        let mut conditions = program.each_construct().filter_map(|construct| construct.head.condition());
        let condition = conditions.find(|condition| !self.conditions.contains(condition));
        block.map(Block::name).or(condition.map(Condition::name))
    }

    /// Whether the program keeps to the blocks, the conditions and the limit.
    pub fn admits(&self, program: &Program) -> bool {
        self.missing_for(program).is_none() && self.max_blocks.is_none_or(|limit| program.blocks() <= limit)
    }
}

fn ordered_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub domain: Domain,
    pub grids: Vec<Grid>,
    pub toolbox: Toolbox,
}

impl Task {
    /// Checks the limits, and that every part belongs to the domain.
    pub fn new(domain: Domain, grids: Vec<Grid>, toolbox: Toolbox) -> Result<Self, InputError> {
        if !(1..=MAX_GRIDS).contains(&grids.len()) {
            return Err(InputError::at("grids", format!("a task has 1 to {MAX_GRIDS} grids, not {}", grids.len())));
        }
        if grids.iter().any(|grid| grid.goal().is_some() != (domain == Domain::Maze)) {
            return Err(InputError::at("grids", format!("every grid must be a {} grid", domain.name())));
        }
        for block in &toolbox.blocks {
            domain.block(block.name()).map_err(|error| error.within("allowed_blocks"))?;
        }
        for condition in &toolbox.conditions {
            domain.condition(condition.name()).map_err(|error| error.within("allowed_conditions"))?;
        }
        if toolbox.max_blocks.is_some_and(|limit| !(1..=MAX_BLOCKS).contains(&limit)) {
            return Err(InputError::at("max_blocks", format!("must be from 1 to {MAX_BLOCKS}, or null for no limit")));
        }
        Ok(Self { domain, grids, toolbox })
    }
}
