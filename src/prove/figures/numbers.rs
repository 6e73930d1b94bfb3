//! The numbers that a search tries where a toolbox lists none.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::blocks::toolbox::ordered_set;
use crate::blocks::turtle::{Figure, Line, Point, TOLERANCE};
use crate::blocks::{Counter, Menus, Number, Toolbox};

/// Of each kind, this many of the most common are tried.
const NUMBERS_GUESSED: usize = 4;
/// Comparing each line with every other takes too long for more.
const MOST_LINES_COMPARED: usize = 200;

pub fn with_menus(toolbox: &Toolbox, others: Menus) -> Toolbox {
    Toolbox { menus: toolbox.menus.clone().or(others), ..toolbox.clone() }
}

/// A whole number where one is near, since a figure's coordinates are rounded.
pub fn tidied(value: f64) -> Number {
    let tidy = if (value - value.round()).abs() < 0.05 { value.round() } else { (value * 100.0).round() / 100.0 };
    Number::new(tidy).expect("it is a length or an angle of a figure")
}

/// The lengths of the figure's lines, the turns at its corners, and a counter that goes through the lengths.
pub fn guessed(figure: &Figure) -> Menus {
    let lines = &figure.lines()[..figure.lines().len().min(MOST_LINES_COMPARED)];
    let ways = lines.iter().flat_map(|&line| [line, Line { from: line.to, to: line.from }]).collect_vec();
    let arrival = Line { from: figure.start.at - Point::towards(figure.start.heading), to: figure.start.at };
    let corners = ways.iter().chain([&arrival]).cartesian_product(&ways);
    let corners = corners.filter(|(first, next)| (next.from - first.to).length() <= TOLERANCE / 4.0);
    let turns = corners.map(|(first, next)| first.span().cross(next.span()).abs().atan2(first.span().dot(next.span())));
    let turns = turns.map(|turn| tidied(turn.to_degrees())).filter(|turn| turn.value() % 180.0 != 0.0);
    let lengths = lines.iter().map(|line| tidied(line.length())).collect_vec();
    let counters = match ordered_set(lengths.iter().copied())[..] {
        [first, second, .., last] => {
            let step = tidied(second.value() - first.value());
            ordered_set([[first, last, step], [last, first, step]].into_iter().flat_map(Counter::new))
        }
        _ => Vec::new(),
    };
    Menus { lengths: Some(most_common(lengths)), angles: Some(most_common(turns)), counters: Some(counters) }
}

fn most_common(numbers: impl IntoIterator<Item = Number>) -> Vec<Number> {
    let ranked = numbers.into_iter().counts().into_iter().sorted_by_key(|&(number, count)| (Reverse(count), number));
    ordered_set(ranked.map(|(number, _)| number).take(NUMBERS_GUESSED))
}
