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
