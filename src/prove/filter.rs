//! Which programs a search looks for.

use super::claims::starts_wanted;
use crate::blocks::{Block, GoalRule, Program, Setup, Statement};

/// Bodies as bits. Construct number `n` has bit `2n`, and the next for the other way out of its test.
pub type Bodies = u64;

/// A search stops unfinished at more. The top bits of [`Bodies`] stay free, and so can stand for no body.
pub const MAX_CONSTRUCTS: usize = Bodies::BITS as usize / 2 - 1;

/// Stands for any branch with no block in it. Such a branch never starts.
pub const EMPTY_BRANCH: Bodies = 1 << (Bodies::BITS - 1);

pub enum Filter {
    /// Any program within these bounds.
    Within(Bounds),
    /// A program of this structure. It may be missed if one with fewer constructs, and no more blocks, solves the task.
    Shaped(Structure),
}

#[derive(Clone, Copy)]
pub struct Bounds {
    /// `None` for any number.
    pub constructs: Option<u8>,
    /// The most constructs inside one another: the depth less 1.
    pub nesting: u8,
    /// A kind of construct of which there is no use, or `Call` for the given functions.
    pub without: Option<Block>,
    /// If not, there are none even where the toolbox allows them.
    pub empty_branches: bool,
    /// Below the task's own limit, this makes the search incomplete even for the counts that it allows.
    pub most_rounds: u16,
}

impl Bounds {
    /// For a quick look at a task that allows many more.
    pub const USUAL_ROUNDS: u16 = 12;
    pub const NONE: Self =
        Self { constructs: None, nesting: u8::MAX, without: None, empty_branches: true, most_rounds: u16::MAX };
}

/// A place in [`Structure::shapes`].
pub type ShapeId = u8;

/// One construct of a structure.
#[derive(Clone, Copy)]
pub struct Shape {
    pub block: Block,
    /// The first construct of each body.
    pub inner: [Option<ShapeId>; 2],
    /// The next construct in the same body, definitions aside.
    pub next: Option<ShapeId>,
}

impl Shape {
    pub fn leaf(block: Block) -> Self {
        Self { block, inner: [None; 2], next: None }
    }

    pub fn is_leaf(&self) -> bool {
        self.inner == [None; 2]
    }

    /// The fewest actions and calls in its own bodies.
    pub fn contents(&self, empty_branches: bool) -> u8 {
        if self.block == Block::IfElse && !empty_branches {
            self.inner.iter().filter(|first| first.is_none()).count() as u8
        } else {
            self.is_leaf().into()
        }
    }
}

#[derive(Clone, Default)]
pub struct Structure {
    /// In pre-order.
    pub shapes: Vec<Shape>,
    /// The first top-level construct that is no definition.
    pub first: Option<ShapeId>,
    /// If there are any, one of these bodies must start less than twice.
    pub watched: Bodies,
}

/// What lies around a body.
#[derive(Clone, Copy)]
struct Surroundings {
    in_loop: bool,
    /// Whether it can be reached more than once, even outside a loop.
    may_recur: bool,
    /// Whether it may be all or part of a [`super::padding`].
    may_pad: bool,
}

impl Structure {
    /// Watches the bodies that can fail `trace` while `concepts` holds. Gives `None` for too many constructs.
    pub fn of(program: &Program, task: &Setup, rule: GoalRule) -> Option<Self> {
        let mut structure = Self::default();
        let top_level = Surroundings { in_loop: false, may_recur: task.grids.len() > 1, may_pad: false };
        (program.constructs() <= MAX_CONSTRUCTS).then(|| {
            let pads = !task.toolbox.empty_bodies && program.uses(Block::IfElse) > 0;
            let can_idle = |block: Block, around: Surroundings| {
                // A body that never starts can go. One that starts once can take its construct's place, unless the
                // test is also reached, and fails, at another time.
                let can_fail = block.takes_condition() || (block == Block::RepeatUntil && rule == GoalRule::End);
                let can_fail_elsewhere = can_fail && (around.in_loop || around.may_recur);
                // Neither holds for an empty branch, nor for a construct that is all that keeps one from being empty.
                let can_be_hollow =
                    if block == Block::IfElse { task.toolbox.empty_bodies } else { pads && around.may_pad };
                can_be_hollow || (can_fail_elsewhere && starts_wanted(block, around.in_loop) > 1)
            };
            structure.first = structure.add(&program.0, top_level, &can_idle);
            structure
        })
    }

    /// Adds the constructs of a body, and gives the first.
    fn add(
        &mut self,
        body: &[Statement],
        around: Surroundings,
        can_idle: &dyn Fn(Block, Surroundings) -> bool,
    ) -> Option<ShapeId> {
        let (mut first, mut previous) = (None, None);
        for construct in body.iter().filter_map(Statement::as_construct) {
            let (id, block) = (self.shapes.len(), construct.head.block());
            if can_idle(block, around) {
                self.watched |= if block == Block::IfElse { 0b11 } else { 0b1 } << (2 * id);
            }
            self.shapes.push(Shape::leaf(block));
            let inside = Surroundings {
                in_loop: around.in_loop || block.is_loop(),
                may_recur: around.may_recur || block == Block::Define,
                may_pad: matches!(block, Block::IfElse | Block::Define) || (around.may_pad && block == Block::If),
            };
            for (branch, inner) in construct.bodies().enumerate() {
                self.shapes[id].inner[branch] = self.add(inner, inside, can_idle);
            }
            if block != Block::Define {
                match previous.replace(id) {
                    Some(previous) => self.shapes[previous].next = Some(id as ShapeId),
                    None => first = Some(id as ShapeId),
                }
            }
        }
        first
    }

    pub fn shape(&self, id: ShapeId) -> Shape {
        self.shapes[usize::from(id)]
    }

    pub fn definitions(&self) -> impl Iterator<Item = ShapeId> {
        (0..).zip(&self.shapes).filter(|(_, shape)| shape.block == Block::Define).map(|(id, _)| id)
    }

    pub fn has_function(&self) -> bool {
        self.definitions().next().is_some()
    }

    /// Whether the constructs from this one on hold no others, and call no function.
    pub fn is_flat_from(&self, from: ShapeId) -> bool {
        self.shapes[from.into()..].iter().all(Shape::is_leaf) && !self.has_function()
    }

    /// How often a block can run in this construct, or in one behind it, if that has a bound.
    pub fn most_runs(&self, from: Option<ShapeId>, most_rounds: u16) -> Option<u32> {
        let Some(shape) = from.map(|from| self.shape(from)) else {
            return (!self.has_function()).then_some(1);
        };
        let rounds = match shape.block {
            Block::Repeat => most_rounds.into(),
            block => block.is_conditional().then_some(1)?,
        };
        let [first, second, behind] =
            [shape.inner[0], shape.inner[1], shape.next].map(|from| self.most_runs(from, most_rounds));
        Some(first?.max(second?).checked_mul(rounds)?.max(behind?))
    }

    /// Whether a block can still run twice, once only the constructs from this one on are left to write.
    pub fn repeats_from(&self, from: Option<ShapeId>) -> bool {
        let rest = from.map_or(&[][..], |from| &self.shapes[from.into()..]);
        rest.iter().any(|shape| shape.block.is_loop()) || self.has_function()
    }
}
