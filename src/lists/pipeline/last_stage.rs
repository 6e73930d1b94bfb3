//! Finds, without trying them one by one, the stages that turn a list into the output of one example.
//!
//! With the output known, a `Map`, `ZipWith` or `Scanl1` asks something of each item by itself. So each position
//! and item has a set of stages that accept it, and the answer is the intersection of those sets.

use super::stage::{Bench, Stage};
use crate::lists::op::Op;

/// Items further from zero count as this far. That suits `Min`, `Max` and divisors, and loses the rest.
const REACH: i64 = 400;
const SPAN: usize = 2 * REACH as usize + 1;
const POSITIONS: usize = 6;
/// One bit of a `u128` for each word of a set.
const MAX_STAGES: usize = 128 * 64;
const PAIR_CACHE: usize = 1 << 15;

pub struct LastStage {
    output: Vec<i64>,
    filters: Vec<usize>,
    /// Whether a `ZipWith` could cut a longer list down to the output's length.
    can_cut: bool,
    /// By position and item; empty until first needed.
    sets: Vec<Box<[u64]>>,
    /// For recent pairs of first items, the words in which their sets meet.
    pairs: Vec<(usize, u128)>,
    /// Work done since the search last paid.
    pub work: u64,
}

impl LastStage {
    pub fn new(stages: &[Stage], bench: &Bench) -> Self {
        let output = bench.example.output.items().to_vec();
        Self {
            filters: (0..stages.len()).filter(|&index| stages[index].op == Op::Filter).collect(),
            can_cut: bench.can_zip_to(output.len()),
            sets: vec![Box::default(); POSITIONS * SPAN],
            pairs: vec![(usize::MAX, 0); PAIR_CACHE],
            work: 0,
            output,
        }
    }

    /// Adds to `found` the stages that may turn `items` into the output.
    #[inline]
    pub fn candidates(&mut self, stages: &[Stage], bench: &mut Bench, items: &[i64], found: &mut Vec<usize>) {
        let len = self.output.len();
        if items.len() < len {
            return;
        }
        let mut rest = items.iter();
        if self.output.iter().all(|wanted| rest.any(|item| item == wanted)) {
            found.extend(&self.filters);
        }
        if len == 0 || (items.len() > len && !self.can_cut) {
            return;
        }
        let slot = |position: usize| position * SPAN + (items[position].clamp(-REACH, REACH) + REACH) as usize;
        let (first, second) = (slot(0), slot(1.min(len - 1)));
        let key = first * SPAN + second;
        if self.pairs[key % PAIR_CACHE].0 != key {
            self.prepare(stages, bench, first);
            self.prepare(stages, bench, second);
            let common = self.sets[first].iter().zip(&self.sets[second]).rev();
            self.pairs[key % PAIR_CACHE] = (key, common.fold(0, |words, (a, b)| words << 1 | u128::from(a & b != 0)));
            self.work += 8;
        }
        let mut words = self.pairs[key % PAIR_CACHE].1;
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            words &= words - 1;
            let mut bits = self.sets[first][word] & self.sets[second][word];
            for slot in (2..len.min(POSITIONS)).map(slot) {
                self.prepare(stages, bench, slot);
                bits &= self.sets[slot][word];
                if bits == 0 {
                    break;
                }
            }
            self.work += 1;
            while bits != 0 {
                found.push(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    #[inline]
    fn prepare(&mut self, stages: &[Stage], bench: &mut Bench, slot: usize) {
        if self.sets[slot].is_empty() {
            self.sets[slot] = self.accepting(stages, bench, slot / SPAN, (slot % SPAN) as i64 - REACH);
            self.work += stages.len() as u64;
        }
    }

    #[cold]
    fn accepting(&self, stages: &[Stage], bench: &mut Bench, position: usize, item: i64) -> Box<[u64]> {
        let (previous, wanted) = (self.output[position.saturating_sub(1)], self.output[position]);
        let mut accepts =
            |stage: &Stage| stage.op != Op::Filter && bench.item(stage, position, previous, item) == Some(wanted);
        let word = |chunk: &[Stage]| chunk.iter().rev().fold(0, |bits, stage| bits << 1 | u64::from(accepts(stage)));
        stages[..stages.len().min(MAX_STAGES)].chunks(64).map(word).collect()
    }
}
