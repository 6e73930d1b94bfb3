//! Tasks that are as large as a scenario needs.

use serde_json::{Value, json};

/// Square rooms, with the avatar in the top left corner and the goal in the bottom right one.
pub fn open_mazes(count: usize, side: usize) -> Value {
    let mut rows = vec![".".repeat(side); side];
    rows[0].replace_range(..1, ">");
    rows[side - 1].replace_range(side - 1.., "*");
    json!({"domain": "maze", "grids": vec![json!({"start": rows}); count]})
}

/// Square rooms with nine markers on every cell but the avatar's. Karel is to turn left.
pub fn crowded_karel(count: usize, side: usize) -> Value {
    let with_avatar = |avatar| {
        let mut rows = vec!["9".repeat(side); side];
        rows[0].replace_range(..1, avatar);
        rows
    };
    json!({"domain": "karel", "grids": vec![json!({"start": with_avatar(">"), "end": with_avatar("^")}); count]})
}

/// Lists of a thousand numbers, whose outputs follow no short rule.
pub fn long_lists(count: usize) -> Value {
    let example = |index: usize| {
        let items = Vec::from_iter((0..1000).map(|place| (place * place + 31 * index) % 199));
        json!({"inputs": {"x": items}, "output": index.pow(5) % 9973})
    };
    json!({"domain": "lists", "examples": Vec::from_iter((0..count).map(example))})
}

/// Lines of 100 through one point, so that each is near every other there.
pub fn sunburst(lines: usize) -> Value {
    let line = |index: usize| {
        let (y, x) = (index as f64 * std::f64::consts::PI / lines as f64).sin_cos();
        [-x, -y, x, y].map(|way| (way * 4990.0).round() / 100.0)
    };
    let start = json!({"x": 0, "y": 0, "heading": 90});
    json!({"domain": "turtle", "figure": {"start": start, "lines": Vec::from_iter((0..lines).map(line))}})
}

/// It draws a [`sunburst`] of many lines, in close to 10,000 steps.
pub const RAYS: &str = "Repeat(2400) { forward(49.9) backward(49.9) right(0.15) }";
