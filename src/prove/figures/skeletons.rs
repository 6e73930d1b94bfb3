//! Every skeleton that a toolbox allows.

use super::{Halt, Quest};
use crate::blocks::{Block, Head, Name, Pen, Program, Statement, Toolbox, Variable};
use crate::budget::{Budget, Stop};

/// A search would take years to get to a program with more.
pub const MOST_CONSTRUCTS: usize = 12;
const UNITS_PER_BONE: u64 = 3;

/// A part of a skeleton. Constructs are numbered in the order in which they open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bone {
    /// A place for a glide. One that is all of a body must have a block.
    Gap {
        is_whole_body: bool,
    },
    /// `forward` or `backward`.
    Stroke,
    /// A jump by the counter of this `For`. It is no glide, since its length changes.
    Jump(u8),
    Call(u8),
    /// A place in the toolbox's given functions.
    Given(u8),
    Open(u8),
    Close(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub block: Block,
    /// The places of its `Open` and its `Close`.
    pub open: usize,
    pub close: usize,
    /// The constructs around it that are a `For`, as bits.
    pub counters: u16,
    pub draws: bool,
    calls: u8,
}

/// The functions come first, and each calls only those before it.
#[derive(Default)]
pub struct Skeleton {
    pub bones: Vec<Bone>,
    pub joints: Vec<Joint>,
}

impl Skeleton {
    /// The place of the first bone that runs.
    pub fn entry(&self) -> usize {
        self.joints.iter().rfind(|joint| joint.block == Block::Define).map_or(0, |joint| joint.close + 1)
    }

    /// With these heads for the loops, and these statements for each bone that is no construct or call.
    pub fn program(&self, head: impl Fn(u8) -> Option<Head>, leaves: impl Fn(usize) -> Vec<Statement>) -> Program {
        let name = |number: u8| Name::new(&format!("part{}", number + 1)).expect("it is a name");
        let mut bodies = vec![Vec::new()];
        for (place, &bone) in self.bones.iter().enumerate() {
            let statements = match bone {
                Bone::Open(_) => {
                    bodies.push(Vec::new());
                    continue;
                }
                Bone::Close(number) => {
                    let head = match self.joints[usize::from(number)].block {
                        Block::Define => Some(Head::Define(name(number))),
                        block => head(number).or(Head::open(block)),
                    };
                    let body = bodies.pop().expect("it was opened");
                    vec![Statement::construct(head.expect("it is a construct"), body, Vec::new())]
                }
                Bone::Call(number) => vec![Statement::Call(name(number))],
                _ => leaves(place),
            };
            bodies.last_mut().expect("the top level stays open").extend(statements);
        }
        Program(bodies.concat())
    }

    /// The counter of a `For`.
    pub fn variable(&self, number: u8) -> Variable {
        Variable::at_depth(self.joints[usize::from(number)].counters.count_ones() as usize)
    }
}

/// What a skeleton has so far. Nothing in it shrinks as the skeleton grows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub constructs: usize,
    pub depth: usize,
    /// With a block for each gap that must have one.
    blocks: usize,
    strokes: usize,
    jumps: usize,
    /// Of each of [`KINDS`].
    uses: [usize; KINDS.len()],
}

/// `Call` is a call of a given function here.
const KINDS: [Block; 4] = [Block::Repeat, Block::For, Block::Define, Block::Call];

impl Tally {
    pub fn uses(&self, kind: Block) -> usize {
        KINDS.iter().position(|&own| own == kind).map_or(0, |index| self.uses[index])
    }

    fn with(mut self, kind: Block) -> Self {
        KINDS.iter().zip(&mut self.uses).for_each(|(&own, uses)| *uses += usize::from(own == kind));
        self
    }
}

/// Gets each skeleton, with the blocks that are left for its gaps.
pub type Visit<'a> = dyn FnMut(&Skeleton, usize, &mut Budget) -> Result<(), Halt> + 'a;

pub struct Skeletons<'a, Q> {
    toolbox: &'a Toolbox,
    quest: &'a Q,
    size: usize,
    skeleton: Skeleton,
    /// The constructs that are open, from the outside in.
    open: Vec<u8>,
}

impl<'a, Q: Quest> Skeletons<'a, Q> {
    pub fn new(toolbox: &'a Toolbox, quest: &'a Q, size: usize) -> Self {
        Self { toolbox, quest, size, skeleton: Skeleton::default(), open: Vec::new() }
    }

    pub fn each(mut self, budget: &mut Budget, visit: &mut Visit) -> Result<(), Halt> {
        self.grow(Tally { depth: 1, ..Tally::default() }, budget, visit)
    }

    fn most(&self, block: Block) -> usize {
        let limit = self.toolbox.block_limits.get(&block).map_or(self.size, |&limit| limit.min(self.size));
        if self.toolbox.has(block) { limit } else { 0 }
    }

    fn grow(&mut self, tally: Tally, budget: &mut Budget, visit: &mut Visit) -> Result<(), Halt> {
        budget.spend(UNITS_PER_BONE)?;
        let fewest_calls = if self.quest.needs_single_calls() { 1 } else { 2u8 };
        let functions = self.skeleton.joints.iter().filter(|joint| joint.block == Block::Define);
        let calls_owed: usize = functions.map(|joint| usize::from(fewest_calls.saturating_sub(joint.calls))).sum();
        if tally.blocks + calls_owed > self.size || self.quest.is_past(&tally) {
            return Ok(());
        }
        match self.open.last() {
            Some(&number) => self.close(number, tally, budget, visit)?,
            None if calls_owed == 0 && self.ends_drawing() && self.quest.wants(&tally, &self.skeleton, self.size) => {
                let whole_bodies =
                    self.skeleton.bones.iter().filter(|&&bone| bone == Bone::Gap { is_whole_body: true });
                visit(&self.skeleton, self.size - tally.blocks + whole_bodies.count(), budget)?;
            }
            None => {}
        }
        if tally.blocks == self.size {
            return Ok(());
        }
        let tally = Tally { blocks: tally.blocks + 1, ..tally };
        if tally.strokes < self.most(Block::Draw(Pen::Forward)) + self.most(Block::Draw(Pen::Backward)) {
            self.add(Bone::Stroke, Tally { strokes: tally.strokes + 1, ..tally }, budget, visit)?;
        }
        for given in 0..self.toolbox.given.len() as u8 {
            self.add(Bone::Given(given), tally.with(Block::Call), budget, visit)?;
        }
        for number in 0..self.skeleton.joints.len() as u8 {
            match (self.skeleton.joints[usize::from(number)].block, self.open.contains(&number)) {
                (Block::For, true) if tally.jumps < self.most(Block::Draw(Pen::Jump)) => {
                    self.add(Bone::Jump(number), Tally { jumps: tally.jumps + 1, ..tally }, budget, visit)?;
                }
                (Block::Define, false) => {
                    self.skeleton.joints[usize::from(number)].calls += 1;
                    self.add(Bone::Call(number), tally, budget, visit)?;
                    self.skeleton.joints[usize::from(number)].calls -= 1;
                }
                _ => {}
            }
        }
        let may_define = self.open.is_empty() && self.skeleton.entry() == self.skeleton.bones.len();
        for block in [Block::Repeat, Block::For, Block::Define] {
            if tally.uses(block) < self.most(block) && (block != Block::Define || may_define) {
                self.open(block, tally, budget, visit)?;
            }
        }
        Ok(())
    }

    /// Puts a gap in front of it, unless it opens a function.
    fn add(&mut self, bone: Bone, tally: Tally, budget: &mut Budget, visit: &mut Visit) -> Result<(), Halt> {
        let Skeleton { bones, joints } = &mut self.skeleton;
        let length = bones.len();
        let is_whole_body = matches!((bones.last(), bone), (Some(Bone::Open(_)), Bone::Close(_)));
        if !matches!(bone, Bone::Open(number) if joints[usize::from(number)].block == Block::Define) {
            bones.push(Bone::Gap { is_whole_body });
        }
        match bone {
            Bone::Open(number) => joints[usize::from(number)].open = bones.len(),
            Bone::Close(number) => joints[usize::from(number)].close = bones.len(),
            _ => {}
        }
        bones.push(bone);
        self.grow(Tally { blocks: tally.blocks + usize::from(is_whole_body), ..tally }, budget, visit)?;
        self.skeleton.bones.truncate(length);
        Ok(())
    }

    fn open(&mut self, block: Block, tally: Tally, budget: &mut Budget, visit: &mut Visit) -> Result<(), Halt> {
        if tally.constructs == MOST_CONSTRUCTS {
            return Err(Stop::OutOfRoom.into());
        }
        let number = tally.constructs as u8;
        let around = self.open.iter().filter(|&&outer| self.skeleton.joints[usize::from(outer)].block == Block::For);
        let counters = around.map(|outer| 1 << outer).sum();
        self.skeleton.joints.push(Joint { block, open: 0, close: 0, counters, draws: false, calls: 0 });
        self.open.push(number);
        let depth = tally.depth.max(self.open.len() + 1);
        self.add(
            Bone::Open(number),
            Tally { constructs: tally.constructs + 1, depth, ..tally.with(block) },
            budget,
            visit,
        )?;
        self.open.pop();
        self.skeleton.joints.pop();
        Ok(())
    }

    fn close(&mut self, number: u8, tally: Tally, budget: &mut Budget, visit: &mut Visit) -> Result<(), Halt> {
        let body = &self.skeleton.bones[self.skeleton.joints[usize::from(number)].open..];
        self.skeleton.joints[usize::from(number)].draws = body.iter().any(|&bone| self.draws(bone));
        self.open.pop();
        self.add(Bone::Close(number), tally, budget, visit)?;
        self.open.push(number);
        Ok(())
    }

    fn draws(&self, bone: Bone) -> bool {
        match bone {
            Bone::Stroke | Bone::Given(_) => true,
            Bone::Call(number) | Bone::Close(number) => self.skeleton.joints[usize::from(number)].draws,
            Bone::Gap { .. } | Bone::Jump(_) | Bone::Open(_) => false,
        }
    }

    fn ends_drawing(&self) -> bool {
        self.skeleton.bones[self.skeleton.entry()..].last().is_some_and(|&bone| self.draws(bone))
    }
}
