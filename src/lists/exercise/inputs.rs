//! Draws inputs that suit a solution: around its own bounds, and with each integer in the range of its role.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::forms::Role;
use crate::lists::interpret::Value;
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;

/// Numbers that JavaScript reads exactly.
pub const LARGEST_VALUE: i64 = (1 << 53) - 1;
pub const ANY_VALUE: RangeInclusive<i64> = -LARGEST_VALUE..=LARGEST_VALUE;

/// Plain examples keep to numbers of this size, unless the solution has larger constants.
const SMALL: i64 = 9;
/// With no list, so few numbers would give too few examples.
const SMALL_ALONE: i64 = 40;
/// A larger count or position is not made room for.
const LONGEST_NEEDED: i64 = 30;
/// The chances that an item lies on or next to a bound, and that it repeats an earlier one.
const NEAR_BOUND: f64 = 0.3;
const REPEATED: f64 = 0.08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputSize {
    /// Four to six small numbers.
    Plain,
    /// Up to three, often all the same.
    Edge,
    /// Longer lists of larger numbers.
    Large,
}

pub struct InputDrawer<'a> {
    types: &'a [Type],
    roles: Vec<Role>,
    /// The solution's constants that items are compared with.
    bounds: Vec<i64>,
    divisors: Vec<i64>,
    /// Plain numbers go this far from zero, which is well past those bounds and the solution's divisors.
    reach: i64,
    /// The longest that a count or position in the solution needs a list to be.
    needed_len: i64,
    /// A constant that a list's length is compared with.
    tested_len: Option<i64>,
    /// A statement that speaks of the first three numbers, say, promises that there are three.
    least_len: i64,
    /// A statement that pairs two lists promises that they are equally long.
    is_paired: bool,
    allowed: RangeInclusive<i64>,
}

impl<'a> InputDrawer<'a> {
    pub fn new(solution: &Expr, types: &'a [Type], allowed: RangeInclusive<i64>) -> Self {
        let constants_in = |roles: &'static [Role]| {
            let calls = solution.nodes().filter_map(|node| Some((node.op()?, node.args())));
            calls
                .filter(move |&(op, _)| op.binds() == 0 && roles.contains(&Role::of(op, 0, Type::Int, false)))
                .flat_map(|(_, args)| args.iter().filter(|arg| arg.op().is_none()).flat_map(Expr::constants))
        };
        let divides = solution.operations().any(|op| matches!(op, Op::IntDivide | Op::Modulo));
        let divisors: Vec<i64> = constants_in(&[Role::Factor])
            .filter(|factor| divides && ANY_VALUE.contains(factor))
            .map(i64::abs)
            .collect();
        let least_reach = if types.contains(&Type::List) { SMALL } else { SMALL_ALONE };
        let counted = |node: &Expr| match (node.op()?, node.args()) {
            (Op::Take | Op::Drop, [Expr::Int(count), _]) if count.abs() > 1 => Some(count.abs()),
            (Op::Take | Op::Drop, [Expr::Input(_), _]) => Some(1),
            _ => None,
        };
        let tested_len = |node: &Expr| match (node.op()?.result(), node.args()) {
            (Type::Bool, [Expr::Call(Op::Length, _), Expr::Int(len @ 0..=LONGEST_NEEDED)]) => Some(*len),
            _ => None,
        };
        Self {
            types,
            tested_len: solution.nodes().find_map(tested_len),
            least_len: solution.nodes().filter_map(counted).max().unwrap_or(0).min(LONGEST_NEEDED),
            roles: (0..types.len() as u8).map(|input| Role::of_input(solution, input)).collect(),
            bounds: constants_in(&[Role::Bound]).filter(|bound| ANY_VALUE.contains(bound)).collect(),
            reach: (constants_in(&[Role::Bound]).chain(divisors.iter().map(|divisor| 2 * divisor)))
                .map(|constant| constant.abs().min(LARGEST_VALUE) * 3 / 2 + 2)
                .fold(least_reach, i64::max),
            divisors,
            needed_len: constants_in(&[Role::Count, Role::Position])
                .map(i64::abs)
                .max()
                .unwrap_or(0)
                .min(LONGEST_NEEDED),
            is_paired: solution.operations().any(|op| op == Op::ZipWith),
            allowed,
        }
    }

    /// The size of the numbers in a plain example.
    pub fn scale(&self) -> i64 {
        let window = self.window(self.reach, false);
        window.start().abs().max(window.end().abs())
    }

    /// The allowed numbers nearest to zero, up to about `reach` on each side.
    fn window(&self, reach: i64, is_natural: bool) -> RangeInclusive<i64> {
        let (least, most) = (*self.allowed.start(), *self.allowed.end());
        let low = if is_natural { 1 } else { -reach }.min(most - reach).max(least);
        low..=reach.max(low + reach).min(most)
    }

    pub fn draw(&self, size: InputSize, rng: &mut impl Rng) -> Vec<Value> {
        let longer = (self.needed_len - 3).max(0);
        let (lens, reach) = match size {
            InputSize::Plain => (4 + longer..=6 + longer, self.reach),
            InputSize::Edge => (self.least_len..=3 + longer, self.reach),
            InputSize::Large => (6 + longer..=12 + longer, 4 * self.reach),
        };
        let lens =
            self.tested_len.map_or(lens.clone(), |len| (len - 1).clamp(0, *lens.start())..=(len + 2).max(*lens.end()));
        let window = self.window(reach, rng.random_bool(0.45));
        // One list in five is all negative, or keeps to some other part of the range.
        let window = match (rng.random_range(0..10), *window.start(), *window.end()) {
            (0, low @ ..-1, high) => low..=high.min(-1),
            (1, _, high) => rng.random_range(window)..=high,
            _ => window,
        };
        let len = rng.random_range(lens.clone());
        let mut bounds = self.bounds.clone();
        let mut inputs = vec![Value::Int(0); self.types.len()];
        for (index, &role) in self.roles.iter().enumerate().filter(|(index, _)| self.types[*index] == Type::Int) {
            let has_list = self.types.contains(&Type::List);
            let value = match role {
                Role::Count if has_list => rng.random_range(1..=len.max(1)),
                Role::Count => rng.random_range(1..=*lens.end() + 2),
                Role::Position => rng.random_range(0..=(len - 1).max(0)),
                Role::Factor => rng.random_range(2..=SMALL),
                _ if has_list => rng.random_range(window.clone()),
                _ => self.number(&window, &bounds, rng),
            };
            let value = self.clamped(value);
            bounds.extend((role == Role::Bound).then_some(value));
            inputs[index] = Value::Int(value);
        }
        let mut earlier: Vec<i64> = Vec::new();
        for index in (0..self.types.len()).filter(|&index| self.types[index] == Type::List) {
            let len = if self.is_paired || rng.random_bool(0.5) { len } else { rng.random_range(lens.clone()) };
            let mut items = self.items(len as usize, size, &window, &bounds, &earlier, rng);
            if earlier.len() == items.len() && rng.random_bool(0.15) {
                items.clone_from(&earlier);
                if rng.random_bool(0.7) {
                    items.shuffle(rng);
                }
            }
            earlier.clone_from(&items);
            inputs[index] = Value::List(items);
        }
        inputs
    }

    /// With a small change in one list, which a program that skips an item or looks only at the sum or the set may miss.
    /// `margin` items at each end stay as they are.
    pub fn nudged(&self, inputs: &[Value], margin: usize, rng: &mut impl Rng) -> Vec<Value> {
        let mut inputs = inputs.to_vec();
        let lists =
            inputs.iter_mut().filter_map(|input| if let Value::List(items) = input { Some(items) } else { None });
        if let Some(items) = lists.filter(|items| items.len() >= 4).choose(rng) {
            let at = rng.random_range(margin..items.len() - 1 - margin);
            let (one, next) = (items[at], items[at + 1]);
            let changes =
                [[next, one], [one + 1, next], [one + 1, next - 1], [one, *items.choose(rng).unwrap_or(&one)]];
            items[at..at + 2].copy_from_slice(&changes[rng.random_range(0..4)].map(|item| self.clamped(item)));
        }
        inputs
    }

    fn clamped(&self, value: i64) -> i64 {
        value.clamp(*self.allowed.start(), *self.allowed.end())
    }

    /// Often on or beside a bound, or a multiple of a divisor.
    fn number(&self, window: &RangeInclusive<i64>, bounds: &[i64], rng: &mut impl Rng) -> i64 {
        let any = rng.random_range(window.clone());
        let multiples = self.divisors.iter().filter_map(|&divisor| Some(any - any.checked_rem(divisor)?));
        let landmark = bounds.iter().copied().chain(multiples).choose(rng).filter(|_| rng.random_bool(NEAR_BOUND));
        landmark.map_or(any, |landmark| self.clamped(landmark + [-1, 0, 0, 1][rng.random_range(0..4)]))
    }

    fn items(
        &self,
        len: usize,
        size: InputSize,
        window: &RangeInclusive<i64>,
        bounds: &[i64],
        other_list: &[i64],
        rng: &mut impl Rng,
    ) -> Vec<i64> {
        let mut items: Vec<i64> = Vec::new();
        for _ in 0..len {
            let repeated =
                if other_list.is_empty() || rng.random_bool(0.3) { &items[..] } else { other_list }.choose(rng);
            items.push(match repeated {
                Some(&item) if rng.random_bool(if other_list.is_empty() { REPEATED } else { 2.0 * REPEATED }) => item,
                _ => self.number(window, bounds, rng),
            });
        }
        // Random lists are almost never in order, symmetric, constant or of one parity.
        match rng.random_range(0..if size == InputSize::Edge { 8 } else { 20 }) {
            0 => items.sort_unstable(),
            1 => (0..len / 2).for_each(|at| items[len - 1 - at] = items[at]),
            2 => {
                let parity = rng.random_range(0..2);
                items.iter_mut().for_each(|item| *item = self.clamped(*item & !1 | parity));
            }
            3 if size == InputSize::Edge && len > 0 => items = vec![items[0]; len],
            _ => {}
        }
        items
    }
}
