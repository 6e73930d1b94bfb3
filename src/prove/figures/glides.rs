//! Every way to move the turtle without drawing, each with as few blocks as it can have.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::blocks::turtle::Point;
use crate::blocks::{Amount, Block, Number, Pen, Statement, Toolbox};
use crate::budget::{Budget, Stop};

const MOST_GLIDES: usize = 1 << 20;
const UNITS_PER_GLIDE: u64 = 6;

/// Where a turtle is, as seen by one at 0,0 that faces along `x`. So it is also the motion that takes it there.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub at: Point,
    /// Of length 1.
    pub facing: Point,
}

impl Frame {
    pub const STILL: Self = Self { at: Point { x: 0.0, y: 0.0 }, facing: Point { x: 1.0, y: 0.0 } };

    pub fn of(pen: Pen, amount: f64) -> Self {
        let (ahead, clockwise) = pen.motion(amount);
        Self { at: Point { x: ahead, y: 0.0 }, facing: Point::towards(90.0 + clockwise) }
    }

    #[inline]
    pub fn place(self, point: Point) -> Point {
        self.at + self.turned(point)
    }

    #[inline]
    pub fn then(self, motion: Self) -> Self {
        Self { at: self.place(motion.at), facing: self.turned(motion.facing) }
    }

    #[inline]
    fn turned(self, Point { x, y }: Point) -> Point {
        Point { x: x * self.facing.x - y * self.facing.y, y: x * self.facing.y + y * self.facing.x }
    }

    /// Equal for frames that differ only by the rounding of their sums.
    #[inline]
    pub fn key(self) -> [i64; 4] {
        let (at, facing) = (self.at * 1e7, self.facing * 1e10);
        [at.x, at.y, facing.x, facing.y].map(|number| (number + 0.5f64.copysign(number)) as i64)
    }
}

/// For each [`Pen`], a number of blocks.
pub type Uses = [u8; Pen::ALL.len()];

#[derive(Clone, Copy)]
pub struct Glide {
    pub motion: Frame,
    pub blocks: u8,
    /// Only of the kinds that have a limit.
    pub uses: Uses,
    /// The glide without its last block, and that block.
    last: Option<(u32, Pen, Number)>,
}

pub struct Glides {
    /// The shorter first. The first has no block.
    pub all: Vec<Glide>,
    /// How many have up to 0 blocks, up to 1, and so on.
    ends: Vec<usize>,
    blocks: Vec<(Pen, Number, Frame)>,
    /// The limit of each kind, or `u8::MAX`.
    pub limits: Uses,
    seen: FxHashMap<[i64; 4], SmallVec<[Uses; 2]>>,
}

impl Glides {
    /// The toolbox lists its numbers.
    pub fn new(toolbox: &Toolbox) -> Self {
        let blocks = toolbox.pens().filter(|pen| !pen.draws()).flat_map(|pen| {
            let numbers = toolbox.menus.for_pen(pen).into_iter().flatten();
            numbers.map(move |&number| (pen, number, Frame::of(pen, number.value())))
        });
        let limit = |pen| toolbox.block_limits.get(&Block::Draw(pen)).and_then(|&limit| limit.try_into().ok());
        let none = Glide { motion: Frame::STILL, blocks: 0, uses: Uses::default(), last: None };
        Self {
            all: vec![none],
            ends: vec![1],
            blocks: blocks.collect(),
            limits: Pen::ALL.map(|pen| limit(pen).unwrap_or(u8::MAX)),
            seen: FxHashMap::from_iter([(none.motion.key(), SmallVec::from_elem(none.uses, 1))]),
        }
    }

    /// How many of [`Glides::all`] have at most so many blocks.
    pub fn count_up_to(&mut self, blocks: usize, budget: &mut Budget) -> Result<usize, Stop> {
        while self.ends.len() <= blocks {
            let longest = self.ends.iter().nth_back(1).copied().unwrap_or(0)..self.all.len();
            for shorter in longest {
                budget.spend(UNITS_PER_GLIDE * self.blocks.len() as u64)?;
                if self.all.len() > MOST_GLIDES {
                    return Err(Stop::OutOfRoom);
                }
                self.extend(shorter);
            }
            self.ends.push(self.all.len());
        }
        Ok(self.ends[blocks])
    }

    fn extend(&mut self, index: usize) {
        let shorter = self.all[index];
        for &(pen, number, motion) in &self.blocks {
            let (motion, mut uses, kind) = (shorter.motion.then(motion), shorter.uses, pen as usize);
            uses[kind] += u8::from(self.limits[kind] < u8::MAX);
            if uses[kind] > self.limits[kind] {
                continue;
            }
            let alike = self.seen.entry(motion.key()).or_default();
            if !alike.iter().any(|other| other.iter().zip(uses).all(|(&other, own)| other <= own)) {
                alike.push(uses);
                self.all.push(Glide {
                    motion,
                    blocks: shorter.blocks + 1,
                    uses,
                    last: Some((index as u32, pen, number)),
                });
            }
        }
    }

    pub fn statements(&self, index: usize) -> Vec<Statement> {
        let Some((shorter, pen, number)) = self.all[index].last else { return Vec::new() };
        let mut statements = self.statements(shorter as usize);
        statements.push(Statement::Draw(pen, Amount::Number(number)));
        statements
    }
}
