//! The integers that a task's examples and statement suggest.

use itertools::Itertools;

use super::op::CONSTANTS;
use super::task::Example;

/// Each further constant slows a search down, so only this many are taken as evident.
const MOST_EVIDENT: usize = 2;
/// Only the start of a long list is looked at.
const ITEMS_READ: usize = 32;

fn start(items: &[i64]) -> &[i64] {
    &items[..items.len().min(ITEMS_READ)]
}

/// The numbers in the examples, commonest first.
pub fn seen(examples: &[Example]) -> Vec<i64> {
    let values = examples.iter().flat_map(|example| example.inputs.iter().chain([&example.output]));
    by_frequency(values.flat_map(|value| start(value.items())).copied()).map(|(number, _)| number).collect()
}

/// Uncommon numbers that explain something in at least half of the examples: an output that is in no input, or the
/// difference or ratio between an item and its result.
pub fn evident(examples: &[Example]) -> Vec<i64> {
    let clues = |example: &Example| {
        let (inputs, output) = (&example.inputs, start(example.output.items()));
        let new = output.iter().copied().filter(|item| inputs.iter().all(|input| !input.items().contains(item)));
        let pairs = || start(inputs[0].items()).iter().zip(output);
        let difference = pairs().map(|(item, result)| result.checked_sub(*item)?.checked_abs()).all_equal_value().ok();
        let ratio = |(item, result): (&i64, &i64)| result.checked_div(*item).filter(|ratio| ratio * item == *result);
        let ratio = pairs().filter(|(item, _)| **item != 0).map(ratio).all_equal_value().ok();
        new.chain(difference.flatten()).chain(ratio.flatten()).unique().collect_vec()
    };
    let clues = by_frequency(examples.iter().flat_map(clues).filter(|number| !CONSTANTS.contains(number)));
    let is_shared = |&(_, count): &(i64, usize)| count > 1 && 2 * count >= examples.len();
    clues.take_while(is_shared).take(MOST_EVIDENT).map(|(number, _)| number).collect()
}

/// The uncommon numbers that are written in digits.
pub fn stated(statement: &str) -> Vec<i64> {
    let numbers = statement
        .split(|letter: char| !letter.is_alphanumeric() && letter != '-')
        .filter_map(|word| word.parse::<i32>().ok());
    numbers.map(i64::from).filter(|number| !CONSTANTS.contains(number)).unique().take(MOST_EVIDENT).collect()
}

fn by_frequency(numbers: impl Iterator<Item = i64>) -> impl Iterator<Item = (i64, usize)> {
    numbers.counts().into_iter().sorted_by_key(|&(number, count)| (std::cmp::Reverse(count), number))
}
