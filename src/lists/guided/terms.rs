//! A table of terms in order of cost, one for each row of values.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use super::moves::Move;
use crate::budget::{Budget, Stop};
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR, Machine, len};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;
use crate::lists::task::MAX_INPUTS;

pub type Id = u32;

/// A bit for each lane.
pub type Lanes = u128;
pub const MAX_LANES: usize = Lanes::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Int(i64),
    Input(u8),
    /// Among whole terms: a term of the table by items, gathered over all the items.
    Gathered(Id),
    /// Among terms by item: a whole term, the item of a whole list, and that item's position.
    Whole(Id),
    ItemOf(Id),
    Position,
    /// Among terms by item, where the output starts as the input does: the result for the item before.
    Previous,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Leaf(Leaf),
    /// A position among the moves.
    Move(u32, [Id; 3]),
    /// Put together to reach a goal.
    Call(Op, [Id; 3]),
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub origin: Origin,
    pub kind: Type,
    pub cost: Cost,
    /// Whether it depends on the item or its position.
    pub varies: bool,
}

/// What all the tables of one search share.
pub struct Workspace {
    pub machine: Machine,
    /// The cells of each example's inputs.
    pub inputs: Vec<[Cell; MAX_INPUTS]>,
    /// A term with a larger number is given up.
    pub largest: i64,
}

pub struct Terms {
    /// The example of each lane.
    pub lanes: Vec<usize>,
    pub entries: Vec<Entry>,
    cells: Vec<Cell>,
    by_hash: FxHashMap<u64, Id>,
    /// By type and cost.
    levels: [Vec<Vec<Id>>; 3],
    row: Vec<Cell>,
    /// Whether a call is worth making only if some argument varies.
    is_by_item: bool,
}

pub fn row_hash(kind: Type, row: impl IntoIterator<Item = Cell>, machine: &Machine) -> u64 {
    let mut hasher = FxHasher::default();
    kind.hash(&mut hasher);
    for cell in row {
        match kind {
            Type::List if cell != ERROR => machine.items(cell).hash(&mut hasher),
            // An error differs from 0 in the top bit alone, and in this hash two top bits would cancel.
            _ => cell.rotate_left(1).hash(&mut hasher),
        }
    }
    hasher.finish()
}

impl Terms {
    pub fn new(lanes: Vec<usize>, is_by_item: bool) -> Self {
        let (entries, cells, by_hash, levels, row) = Default::default();
        Self { lanes, entries, cells, by_hash, levels, row, is_by_item }
    }

    pub fn entry(&self, id: Id) -> Entry {
        self.entries[id as usize]
    }

    pub fn row(&self, id: Id) -> &[Cell] {
        &self.cells[id as usize * self.lanes.len()..][..self.lanes.len()]
    }

    pub fn level(&self, kind: Type, cost: Cost) -> &[Id] {
        self.levels[kind as usize].get(cost as usize).map_or(&[], Vec::as_slice)
    }

    /// The terms of a type, cheapest first.
    pub fn cheapest(&self, kind: Type) -> impl Iterator<Item = Id> {
        self.levels[kind as usize].iter().flatten().copied()
    }

    pub fn with_hash(&self, hash: u64) -> Option<Id> {
        self.by_hash.get(&hash).copied()
    }

    pub fn all_lanes(&self) -> Lanes {
        Lanes::MAX.checked_shr((MAX_LANES - self.lanes.len()) as u32).unwrap_or(0)
    }

    /// The lanes in which `holds(lane, value)`.
    pub fn lanes_where(&self, id: Id, holds: impl Fn(usize, Cell) -> bool) -> Lanes {
        self.row(id).iter().enumerate().fold(0, |lanes, (lane, &cell)| lanes | Lanes::from(holds(lane, cell)) << lane)
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * (size_of::<Entry>() + 32) + self.cells.len() * size_of::<Cell>()
    }

    /// Adds a term unless one with its values is known, or it fails too often.
    pub fn offer(
        &mut self,
        entry: Entry,
        space: &mut Workspace,
        mut value: impl FnMut(&Self, usize, &mut Machine) -> Cell,
    ) {
        let (mark, mut failures) = (space.machine.heap.len(), 0);
        self.row.clear();
        // A term that fails on a few short lists may still serve in a branch.
        let tolerated = self.lanes.len() / 3;
        for lane in 0..self.lanes.len() {
            let cell = value(self, lane, &mut space.machine);
            failures += usize::from(cell == ERROR);
            let is_huge = entry.kind == Type::Int && cell != ERROR && cell.abs() > space.largest;
            if failures > tolerated || is_huge {
                return space.machine.heap.truncate(mark);
            }
            self.row.push(cell);
        }
        let (id, hash) = (self.entries.len() as Id, row_hash(entry.kind, self.row.iter().copied(), &space.machine));
        let items = if entry.kind == Type::List { self.row.iter().map(|&list| 2 + len(list) / 2).sum() } else { 0 };
        space.machine.steps += (24 + self.row.len() + items) as u64;
        if *self.by_hash.entry(hash).or_insert(id) != id {
            return space.machine.heap.truncate(mark);
        }
        self.entries.push(entry);
        self.cells.extend(&self.row);
        let levels = &mut self.levels[entry.kind as usize];
        levels.resize_with(levels.len().max(entry.cost as usize + 1), Vec::new);
        levels[entry.cost as usize].push(id);
    }

    /// Records a call that is known to give `row`. No other term is built on it.
    pub fn assemble(&mut self, op: Op, args: [Id; 3], cost: Cost, row: &[Cell]) -> Id {
        self.entries.push(Entry { origin: Origin::Call(op, args), kind: op.result(), cost, varies: true });
        self.cells.extend(row);
        self.entries.len() as Id - 1
    }

    /// Makes every call of these moves that costs exactly `cost`.
    pub fn grow(
        &mut self,
        cost: Cost,
        moves: &[Move],
        which: Range<usize>,
        space: &mut Workspace,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for index in which.filter(|&index| moves[index].cost <= cost) {
            let call = Call { index: index as u32, of: &moves[index], cost };
            self.choose_arguments(&call, [0; 3], 0, cost - call.of.cost, space, budget)?;
        }
        Ok(())
    }

    fn choose_arguments(
        &mut self,
        call: &Call,
        mut args: [Id; 3],
        position: usize,
        left: Cost,
        space: &mut Workspace,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(&kind) = call.of.params.get(position) else {
            if left == 0 {
                self.make(call, args, space);
            }
            return budget.spend(1 + std::mem::take(&mut space.machine.steps) / STEPS_PER_UNIT);
        };
        let later = (call.of.params.len() - position - 1) as Cost;
        let is_mirrored = position == 1 && call.of.op.is_some_and(Op::is_commutative);
        for share in if later == 0 { left } else { 1 }..=left.saturating_sub(later) {
            for at in 0..self.level(kind, share).len() {
                args[position] = self.level(kind, share)[at];
                if !is_mirrored || args[0] >= args[1] {
                    self.choose_arguments(call, args, position + 1, left - share, space, budget)?;
                }
            }
        }
        Ok(())
    }

    fn make(&mut self, call: &Call, args: [Id; 3], space: &mut Workspace) {
        let Move { body, op, params, result, .. } = call.of;
        let varies = args[..params.len()].iter().any(|&arg| self.entry(arg).varies);
        if self.is_by_item && !varies {
            return;
        }
        let entry = Entry { origin: Origin::Move(call.index, args), kind: *result, cost: call.cost, varies };
        let inputs = std::mem::take(&mut space.inputs);
        self.offer(entry, space, |terms, lane, machine| {
            let cell = |at: usize| {
                if at < params.len() { terms.cells[args[at] as usize * terms.lanes.len() + lane] } else { 0 }
            };
            let [a, b, c] = [cell(0), cell(1), cell(2)];
            match op {
                Some(op) => machine.apply(*op, [a, b, c]),
                None => {
                    let [x, y, z] = inputs[terms.lanes[lane]];
                    machine.eval(body, &[x, y, z, a, b, c])
                }
            }
        });
        space.inputs = inputs;
    }

    /// The term as a program, with each leaf as `leaf` writes it.
    pub fn spell(&self, id: Id, moves: &[Move], leaf: &mut dyn FnMut(Leaf) -> Expr) -> Expr {
        let mut spell = |args: &[Id]| args.iter().map(|&arg| self.spell(arg, moves, leaf)).collect::<Vec<_>>();
        match self.entry(id).origin {
            Origin::Leaf(found) => leaf(found),
            Origin::Call(op, args) => Expr::Call(op, spell(&args[..op.params().len()])),
            Origin::Move(index, args) => {
                let of = &moves[index as usize];
                of.written_out(&spell(&args[..of.params.len()]))
            }
        }
    }
}

/// A step of the machine, or the hashing of an item, takes about this fraction of a budget's unit.
const STEPS_PER_UNIT: u64 = 4;

struct Call<'a> {
    index: u32,
    of: &'a Move,
    /// With its arguments.
    cost: Cost,
}
