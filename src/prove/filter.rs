//! Which programs a search looks for.

use super::heads::{self, Heads};
use crate::blocks::{Block, Program, Statement, Task};

/// The search counts rounds in four bits of one word for each open loop.
pub const MAX_NESTING: u8 = 16;

pub enum Filter {
    /// Any program within these bounds.
    Within(Bounds),
    /// A program of this structure in which some watched body starts less than twice.
    Idling(Structure),
}

#[derive(Clone, Copy)]
pub struct Bounds {
    /// `None` for any number.
    pub constructs: Option<u8>,
    /// The most constructs inside one another: the depth less 1.
    pub nesting: u8,
    pub empty_branches: bool,
}

impl Bounds {
    pub const NONE: Self = Self { constructs: None, nesting: u8::MAX, empty_branches: true };
}

/// A place in [`Structure::shapes`].
pub type ShapeId = u8;

/// One construct of a structure.
#[derive(Clone, Copy)]
pub struct Shape {
    pub block: Block,
    pub heads: Heads,
    /// The first construct of each body.
    pub inner: [Option<ShapeId>; 2],
    /// The next construct in the same body.
    pub next: Option<ShapeId>,
    /// The bit of the first body if its starts are watched. The second branch has the next bit.
    pub watch: u32,
    /// The bits of the constructs before this one.
    pub watched_before: u32,
}

impl Shape {
    pub fn is_leaf(&self) -> bool {
        self.inner == [None; 2]
    }
}

pub struct Structure {
    /// In pre-order.
    pub shapes: Vec<Shape>,
    pub watched: u32,
}

/// A structure has more bodies to watch than the search has bits for.
pub struct TooLarge;

impl Structure {
    /// Gives `None` where no rival of the solution's structure can fail `trace` unless another one fails `concepts`.
    pub fn to_watch(task: &Task, solution: &Program) -> Result<Option<Self>, TooLarge> {
        let mut structure = Self { shapes: Vec::new(), watched: 0 };
        structure.add(task, &solution.0, false)?;
        let possible = structure.watched != 0 && structure.shapes.iter().all(|shape| shape.heads != 0);
        Ok(possible.then_some(structure))
    }

    /// Adds the constructs of a body, and gives the first.
    fn add(&mut self, task: &Task, body: &[Statement], in_loop: bool) -> Result<Option<ShapeId>, TooLarge> {
        let (mut first, mut previous) = (None, None);
        for construct in body.iter().filter_map(Statement::as_construct) {
            let (id, block) = (self.shapes.len(), construct.head.block());
            // Any other construct with an idle body can be replaced by one of its bodies, or by nothing.
            let watched = match block {
                Block::If | Block::IfElse => in_loop,
                Block::While => in_loop || task.grids.len() > 1,
                _ => false,
            };
            let watched_before = self.watched;
            let watch = if watched { watched_before + 1 } else { 0 };
            for _ in construct.bodies().filter(|_| watched) {
                self.watched = self.watched.checked_mul(2).filter(|&bits| bits < u32::MAX / 2).ok_or(TooLarge)? + 1;
            }
            let heads = heads::offered(&task.toolbox, block);
            self.shapes.push(Shape { block, heads, inner: [None; 2], next: None, watch, watched_before });
            for (branch, inner) in construct.bodies().enumerate() {
                self.shapes[id].inner[branch] = self.add(task, inner, in_loop || block.is_loop())?;
            }
            match previous.replace(id) {
                Some(previous) => self.shapes[previous].next = Some(id as ShapeId),
                None => first = Some(id as ShapeId),
            }
        }
        Ok(first)
    }

    /// The constructs from this one on, and how many of them hold no other and so need an action.
    pub fn remainder(&self, from: Option<ShapeId>) -> (u8, u8) {
        let rest = from.map_or(&[][..], |from| &self.shapes[usize::from(from)..]);
        (rest.len() as u8, rest.iter().filter(|shape| shape.is_leaf()).count() as u8)
    }
}
