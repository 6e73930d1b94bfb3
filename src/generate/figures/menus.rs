//! The dropdowns of a made task: the solution's numbers, among those that a student is tempted by.

use itertools::{Itertools, chain};
use rand::seq::SliceRandom;

use crate::blocks::toolbox::ordered_set;
use crate::blocks::{Block, Counter, Menus, Number, Program};
use crate::generate::Random;

const LENGTHS: usize = 3;
const ANGLES: usize = 4;
const COMMON_ANGLES: [f64; 6] = [30.0, 45.0, 60.0, 72.0, 90.0, 120.0];

pub fn tempting(solution: &Program, random: &mut Random) -> Menus {
    let own = Menus::of(solution);
    let values = |menu: Option<Vec<Number>>| menu.into_iter().flatten().map(Number::value).collect_vec();
    let (lengths, angles, counters) = (values(own.lengths), values(own.angles), own.counters.unwrap_or_default());
    // A given function's side is easily taken for the distance from one call to the next.
    let sides = values(Menus::of(&solution.written_out()).lengths);
    let ends = counters.iter().flat_map(|counter| counter.numbers().into_iter().take(2)).map(Number::value);
    let near = chain!(&lengths, &sides).flat_map(|length| [length * 0.5, length * 1.5, length * 2.0, length + 20.0]);
    let mut near =
        near.chain(ends).filter(|length| length % 5.0 == 0.0 && (10.0..=400.0).contains(length)).collect_vec();
    near.shuffle(random);
    let mut common = COMMON_ANGLES;
    common.shuffle(random);
    let inner = angles.iter().map(|angle| 180.0 - angle).filter(|inner| *inner > 0.0);
    Menus {
        lengths: Some(menu(&lengths, sides.iter().copied().chain(near), LENGTHS)),
        angles: Some(menu(&angles, inner.chain(common), ANGLES)),
        counters: (solution.uses(Block::For) > 0)
            .then(|| ordered_set(counters.iter().flat_map(|&counter| with_slips(counter, random)))),
    }
}

/// The right ones, and at least one wrong one.
fn menu(right: &[f64], wrong: impl Iterator<Item = f64>, size: usize) -> Vec<Number> {
    let numbers = right.iter().copied().chain(wrong).flat_map(Number::new);
    ordered_set(numbers.unique().take(size.max(right.len() + 1)))
}

/// The counter, and two that start, end or step in another way.
fn with_slips(counter: Counter, random: &mut Random) -> Vec<Counter> {
    let [from, to, step] = counter.numbers().map(Number::value);
    let mut slips = [
        [from, to - step, step],
        [from, to + step, step],
        [from + step, to, step],
        [from, to, 2.0 * step],
        [to, from, step],
    ];
    // One that sorts first is always there, or the block would often come out of the toolbox with the answer in it.
    slips[1..].shuffle(random);
    let read = |[from, to, step]: [f64; 3]| Counter::new([Number::new(from)?, Number::new(to)?, Number::new(step)?]);
    [counter].into_iter().chain(slips.into_iter().flat_map(read).filter(|slip| slip.rounds() > 2).take(2)).collect()
}
