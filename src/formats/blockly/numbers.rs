//! The numbers of a block: in a field of its own, or as a block that is plugged in.

use itertools::iproduct;

use super::kinds::{COUNTER, NUMBER, RESTRICTED_ANGLES, UNCHOSEN, VARIABLE};
use super::piece::{Field, Piece};
use crate::blocks::error::quoted;
use crate::blocks::{Amount, Counter, Number, Variable};
use crate::formats::error::{Result, unheld};

/// The length or the angle of a turtle's action.
pub const VALUE: &str = "VALUE";
pub const COUNTER_INPUTS: [&str; 3] = ["FROM", "TO", "BY"];
/// A longer list is as good as any number.
const MOST_COUNTERS: usize = 360;

impl Piece {
    pub(super) fn plugged(&self, name: &str) -> Option<&Self> {
        self.inputs.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?.1.first()
    }

    /// Whether it is a number or a variable, which only another block can hold.
    pub(super) fn is_value(&self) -> bool {
        self.field("NUM").is_some() || self.kind.starts_with(VARIABLE)
    }

    pub(super) fn variable(&self) -> Result<Variable> {
        Ok(Variable::new(&self.field("VAR").map_or(COUNTER, |field| &field.value).replace(' ', "_"))?)
    }

    pub(super) fn amount(&self, name: &str) -> Result<Amount> {
        let field = match self.plugged(name) {
            None => self.field(name),
            Some(block) if block.kind.starts_with(VARIABLE) => return block.variable().map(Amount::Variable),
            Some(block) if block.is_value() => block.field("NUM"),
            Some(block) => {
                return Err(unheld(format!("a task cannot hold the block {}; use a number", quoted(&block.kind))));
            }
        };
        match field.map(|field| field.value.as_str()) {
            None | Some("" | UNCHOSEN) => Ok(Amount::Hole),
            Some(text) => Ok(Amount::Number(Number::parse(text)?)),
        }
    }

    /// `None` while a number is missing.
    pub(super) fn counter(&self) -> Result<Option<Counter>> {
        let [from, to, step] = COUNTER_INPUTS.map(|name| self.amount(name));
        match [from?, to?, step?] {
            [Amount::Number(from), Amount::Number(to), Amount::Number(step)] => {
                Ok(Some(Counter::new([from, to, step])?))
            }
            amounts if amounts.contains(&Amount::Hole) => Ok(None),
            _ => Err(unheld("a task cannot hold a variable as an end or the step of a counter; use numbers")),
        }
    }

    /// The numbers that a student can put there, or `None` for any.
    pub(super) fn numbers_offered(&self, name: &str) -> Option<Vec<Number>> {
        let holder = self.plugged(name).unwrap_or(self);
        if holder.kind.starts_with(VARIABLE) {
            return Some(Vec::new());
        }
        let Field { value, config, .. } = holder.field(name).or(holder.field("NUM"))?;
        let list = match config {
            _ if holder.is_fixed => value,
            _ if holder.kind.ends_with("_restricted") => RESTRICTED_ANGLES,
            Some(config) if holder.kind.ends_with("_dropdown") => config,
            _ => return None,
        };
        let numbers = list.split(',').filter(|item| item.trim() != UNCHOSEN);
        numbers.map(|item| Number::parse(item).ok()).collect()
    }

    pub(super) fn counters_offered(&self) -> Option<Vec<Counter>> {
        let [from, to, step] = COUNTER_INPUTS.map(|name| self.numbers_offered(name));
        let all = iproduct!(from?, to?, step?).take(MOST_COUNTERS + 1).map(|(from, to, step)| [from, to, step]);
        Some(Vec::from_iter(all.flat_map(Counter::new))).filter(|counters| counters.len() <= MOST_COUNTERS)
    }

    /// Plugs in a number or a counter. A hole stays empty.
    pub(super) fn with_plugged(mut self, name: &str, amount: Amount, is_fixed: bool) -> Self {
        let (kind, field) = match amount {
            Amount::Hole => return self,
            Amount::Number(number) => (NUMBER, Field::new("NUM", number)),
            Amount::Variable(variable) => (VARIABLE, Field::new("VAR", variable)),
        };
        let value = Self { fields: vec![field], is_fixed, is_locked: is_fixed, ..Self::new(kind) };
        self.inputs.push((name.to_owned(), vec![value]));
        self
    }
}
