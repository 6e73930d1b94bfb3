//! The specifications that could give a task simpler than another, in the order in which to try them.

use itertools::Itertools;

use super::original::{Difficulty, Original};
use crate::blocks::{Block, Head, Program, Statement};
use crate::generate::spec::SIDES;
use crate::generate::{Spec, Wishes};

/// Larger solutions are slow to prove, and no help to a student who is stuck.
const MOST_BLOCKS: usize = 9;
const MOST_CONSTRUCTS: usize = 3;
const MOST_MOVES: usize = 40;
/// A first try has at most this many actions beside its constructs, and this many moves.
const COMFORTABLE_ACTIONS: usize = 4;
const COMFORTABLE_MOVES: usize = 16;

/// How a new solution compares with the one that it must be simpler than.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Smaller,
    /// As many constructs, as deep, and as many blocks. Only the route is shorter.
    Equal,
}

impl Original {
    /// The sketches that hold the block and as little else as can be: a conditional on one grid needs a loop.
    pub fn sketches_for(&self, focus: Block) -> Vec<Program> {
        let Some(head) = Head::open(focus) else {
            let Block::Action(action) = focus else { return Vec::new() };
            return vec![Program(vec![Statement::AnyActions, Statement::Action(action), Statement::AnyActions])];
        };
        let alone = vec![Statement::construct(head, Vec::new(), Vec::new())];
        let own_blocks = self.solution.statements().filter_map(Statement::block);
        let loops = own_blocks.chain(self.task.toolbox.blocks.iter().copied()).filter(|block| block.is_loop());
        let around = loops.unique().filter(|_| focus.is_conditional()).filter_map(Head::open);
        let in_loops = around.map(|head| vec![Statement::construct(head, alone.clone(), Vec::new())]);
        std::iter::once(alone.clone()).chain(in_loops).map(Program).collect()
    }

    /// Specifications of the sketch that keep to this task's toolbox and grids, and are simpler than `above`.
    pub fn rungs(&self, sketch: &Program, above: Difficulty, size: Size) -> Vec<Spec> {
        let (level, level_above) = ((sketch.constructs(), sketch.depth()), (above.constructs, above.depth));
        let limit = self.task.toolbox.limit_for(&self.solution).min(self.difficulty.blocks).min(MOST_BLOCKS);
        let most_blocks = match size {
            _ if level > level_above || level.0 > MOST_CONSTRUCTS => return Vec::new(),
            Size::Smaller if level < level_above => limit,
            Size::Smaller => limit.min(above.blocks.saturating_sub(1)),
            Size::Equal if level == level_above && above.blocks <= limit => above.blocks,
            Size::Equal => return Vec::new(),
        };
        let Some(loosest) = self.spec(sketch, most_blocks, MOST_MOVES) else { return Vec::new() };
        let grids = loosest.grid_count;
        // With one action, a conditional in a loop only ever shortens the loop.
        let is_pointless = loosest.sketch.has_conditional() && grids == 1 && most_blocks < level.0 + 2;
        if is_pointless || grids > self.task.grids.len() {
            return Vec::new();
        }
        let Some(most_moves) = above.moves_on(grids).min(MOST_MOVES).checked_sub(usize::from(size == Size::Equal))
        else {
            return Vec::new();
        };
        let comfortable_moves = (2 * most_moves / 3).min(COMFORTABLE_MOVES).max(4 * level.0 + 3).min(most_moves);
        let bounds = [(most_blocks.min(level.0 + COMFORTABLE_ACTIONS), comfortable_moves), (most_blocks, most_moves)];
        bounds.into_iter().dedup().filter_map(|(blocks, moves)| self.spec(sketch, blocks, moves)).collect()
    }

    fn spec(&self, sketch: &Program, max_blocks: usize, max_moves: usize) -> Option<Spec> {
        let toolbox = &self.task.toolbox;
        let is_named = |block| sketch.statements().any(|statement| statement.block() == Some(block));
        let blocks = toolbox.blocks.iter().copied().filter(|&block| Head::open(block).is_none() || is_named(block));
        // The score is best where the moves are twice the side. One action in a loop runs straight, and needs more.
        let runs_straight = max_blocks <= sketch.constructs() + 2 && sketch.constructs() < 2;
        let side = if runs_straight { max_moves.min(7) + 1 } else { max_moves / 2 + 2 };
        let side = Some(side.clamp(*SIDES.start() + 1, 12));
        let wishes = Wishes {
            max_blocks: Some(max_blocks),
            max_moves: Some(max_moves),
            rows: side,
            cols: side,
            allowed_blocks: Some(blocks.collect()),
            allowed_conditions: Some(toolbox.conditions.clone()),
            ..Wishes::default()
        };
        Spec::new(self.task.domain, sketch.clone(), wishes).ok()
    }
}

/// The structures left when constructs go until at most `most` remain. The last written go first.
pub fn reduced(program: &Program, most: usize) -> Vec<Program> {
    let most = most.min(MOST_CONSTRUCTS);
    let mut structure = program.structure();
    while structure.constructs() > most + 1 {
        structure = without(&structure, structure.constructs() - 1);
    }
    if structure.constructs() <= most {
        return vec![structure];
    }
    (0..=most).rev().map(|index| without(&structure, index)).unique().collect()
}

/// What the construct at this pre-order index holds takes its place.
fn without(structure: &Program, index: usize) -> Program {
    fn visit(body: &[Statement], left: &mut isize) -> Vec<Statement> {
        let constructs = body.iter().filter_map(Statement::as_construct).flat_map(|construct| {
            *left -= 1;
            let goes = *left == -1;
            let (body, otherwise) = (visit(&construct.body, left), visit(&construct.otherwise, left));
            if goes { [body, otherwise].concat() } else { vec![Statement::construct(construct.head, body, otherwise)] }
        });
        constructs.collect()
    }
    Program(visit(&structure.0, &mut (index as isize)))
}
