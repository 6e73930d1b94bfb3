//! Writes one row of a model's input.

use crate::blocks::Block;

pub struct Encoder<'a> {
    row: &'a mut [f32],
}

impl<'a> Encoder<'a> {
    /// Appends a row of `width` zeros to `features`, to be filled from the left.
    pub fn new(features: &'a mut Vec<f32>, width: usize) -> Self {
        let start = features.len();
        features.resize(start + width, 0.0);
        Self { row: &mut features[start..] }
    }

    #[inline]
    pub fn value(&mut self, value: f32) {
        self.take(1)[0] = value;
    }

    pub fn values(&mut self, values: &[f32]) {
        self.take(values.len()).copy_from_slice(values);
    }

    #[inline]
    fn take(&mut self, count: usize) -> &mut [f32] {
        self.row.split_off_mut(..count).expect("the features fit the model's width")
    }

    #[inline]
    pub fn flag(&mut self, flag: bool) {
        self.value(f32::from(flag));
    }

    /// All zeros for `None`, or an index past `kinds`.
    #[inline]
    pub fn one_hot(&mut self, index: Option<usize>, kinds: usize) {
        if let Some(flag) = self.take(kinds).get_mut(index.unwrap_or(kinds)) {
            *flag = 1.0;
        }
    }

    /// One flag for each step that the amount reaches.
    #[inline]
    pub fn at_least(&mut self, amount: usize, steps: impl IntoIterator<Item = usize>) {
        steps.into_iter().for_each(|step| self.flag(amount >= step));
    }

    /// `While` and `RepeatUntil` play the same part, so they share a flag.
    pub fn construct(&mut self, block: Option<Block>) {
        self.flag(block == Some(Block::Repeat));
        self.flag(matches!(block, Some(Block::RepeatUntil | Block::While)));
        self.flag(block == Some(Block::If));
        self.flag(block == Some(Block::IfElse));
    }
}
