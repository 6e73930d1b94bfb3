//! The platforms' types of block, and our names for what each offers. A world has those whose names it knows.

use crate::blocks::Block;

/// Code.org's start block.
pub const WHEN_RUN: &str = "when_run";
pub const COMMENT: &str = "comment";
pub const DEFINITION: &str = "procedures_defnoreturn";
pub const CALL: &str = "procedures_callnoreturn";
/// Each takes any count. The first is the one that we write.
pub const FREE_REPEATS: [&str; 3] = ["controls_repeat", "controls_repeat_simplified", "controls_repeat_ext"];
/// Its count is a block of its own, which Code.org counts.
pub const PLUGGED_REPEAT: &str = FREE_REPEATS[2];
/// Each takes the counts of its `config`.
pub const BOUNDED_REPEATS: [&str; 2] = ["controls_repeat_dropdown", "controls_repeat_simplified_dropdown"];
/// Each counts with a variable. The first is the one that we write, and the second calls its variable `counter`.
pub const FOR_LOOPS: [&str; 2] = ["controls_for", "controls_for_counter"];
pub const COUNTER: &str = "counter";
pub const NUMBER: &str = "math_number";
/// Each type that gives a variable's value starts with this.
pub const VARIABLE: &str = "variables_get";
/// Lifts or lowers the artist's pen.
pub const PEN: &str = "draw_pen";
pub const JUMP_BACKWARD: &str = "jumpBackward";
/// What a turn offers whose type ends in `_restricted`.
pub const RESTRICTED_ANGLES: &str = "30,45,60,90,120,135,150,180";
/// They change how a line looks, and not where it is. Code.org does not count those that start with the first.
pub const BRUSHES: [&str; 6] =
    ["draw_colour", "draw_colour_simple", "draw_width", "draw_width_inline", "alpha", "draw_line_style_pattern"];
/// What a field holds while the student has still to choose.
pub const UNCHOSEN: &str = "???";
/// The field in which the bee picks an amount to compare with a number.
pub const COMPARED: &str = "ARG1";
/// A type with this in its name has a twin for each option, with the option in its place and no dropdown.
pub const ANY_CROP: &str = "Crop";

/// Types that share a dropdown.
pub struct Row {
    /// Each type with its construct, or with none if its options are actions.
    pub types: &'static [(&'static str, Option<Block>)],
    /// Empty where the type has one meaning and no dropdown.
    pub field: &'static str,
    /// The field's value, and our action or condition. The default is first.
    pub options: &'static [(&'static str, &'static str)],
}

const IF: Option<Block> = Some(Block::If);
const IF_ELSE: Option<Block> = Some(Block::IfElse);
const WHILE: Option<Block> = Some(Block::While);

macro_rules! fixed {
    ($type:literal, $construct:expr, $meaning:literal) => {
        Row { types: &[($type, $construct)], field: "", options: &[("", $meaning)] }
    };
}

/// The blocks of Blockly Games, which Code.org inherited.
pub const GAME: &[Row] = &[
    fixed!("maze_moveForward", None, "move"),
    Row {
        types: &[("maze_turn", None)],
        field: "DIR",
        options: &[("turnLeft", "turnLeft"), ("turnRight", "turnRight")],
    },
    fixed!("maze_forever", Some(Block::RepeatUntil), ""),
    Row {
        types: &[("maze_if", IF), ("maze_ifElse", IF_ELSE)],
        field: "DIR",
        options: &[("isPathForward", "pathAhead"), ("isPathLeft", "pathLeft"), ("isPathRight", "pathRight")],
    },
];

/// Code.org's own. Where two types offer one thing, we write the first.
pub const STUDIO: &[Row] = &[
    Row {
        types: &[("maze_move", None)],
        field: "DIR",
        options: &[("moveForward", "move"), ("moveBackward", "moveBackward")],
    },
    fixed!("maze_moveNorth", None, "moveNorth"),
    fixed!("maze_moveEast", None, "moveEast"),
    fixed!("maze_moveSouth", None, "moveSouth"),
    fixed!("maze_moveWest", None, "moveWest"),
    fixed!("maze_untilBlocked", WHILE, "pathAhead"),
    // Artist. We write the first three types of each row: for any number, for a list of them, and for a counter.
    Row {
        types: &[
            ("draw_move_by_constant", None),
            ("draw_move_by_constant_dropdown", None),
            ("draw_move", None),
            ("draw_move_inline", None),
        ],
        field: "DIR",
        options: &[("moveForward", "forward"), ("moveBackward", "backward")],
    },
    Row {
        types: &[
            ("draw_turn_by_constant", None),
            ("draw_turn_by_constant_dropdown", None),
            ("draw_turn", None),
            ("draw_turn_by_constant_restricted", None),
            ("draw_turn_inline", None),
            ("draw_turn_inline_restricted", None),
        ],
        field: "DIR",
        options: &[("turnRight", "right"), ("turnLeft", "left")],
    },
    Row {
        types: &[("jump_by_constant", None), ("jump_by_constant_dropdown", None), ("jump", None)],
        field: "DIR",
        options: &[("jumpForward", "jump"), (JUMP_BACKWARD, "jump")],
    },
    Row { types: &[(PEN, None)], field: "PEN", options: &[("penUp", "jump"), ("penDown", "jump")] },
    // Collector
    fixed!("collector_collect", None, "collect"),
    fixed!("collector_collect_simplified", None, "collect"),
    fixed!("collector_ifCollectible", IF, "treasurePresent"),
    fixed!("collector_whileCollectible", WHILE, "treasurePresent"),
    // Farmer
    fixed!("maze_dig", None, "dig"),
    fixed!("maze_fill", None, "fill"),
    Row {
        types: &[("maze_whileNotClear", WHILE)],
        field: "DIR",
        options: &[("pilePresent", "pilePresent"), ("holePresent", "holePresent")],
    },
    Row {
        types: &[("karel_if", IF), ("karel_ifElse", IF_ELSE), ("maze_untilBlockedOrNotClear", WHILE)],
        field: "DIR",
        options: &[("pilePresent", "pilePresent"), ("holePresent", "holePresent"), ("isPathForward", "pathAhead")],
    },
    // Bee
    fixed!("maze_nectar", None, "getNectar"),
    fixed!("maze_honey", None, "makeHoney"),
    Row {
        types: &[("bee_ifFlower", IF), ("bee_ifElseFlower", IF_ELSE)],
        field: "LOC",
        options: &[("atFlower", "atFlower"), ("atHoneycomb", "atHoneycomb")],
    },
    fixed!("bee_ifOnlyFlower", IF, "atFlower"),
    Row {
        types: &[("bee_ifNectarAmount", IF), ("bee_ifelseNectarAmount", IF_ELSE), ("bee_whileNectarAmount", WHILE)],
        field: COMPARED,
        options: &[("nectarRemaining", "nectarPresent"), ("honeyAvailable", "honeyNeeded")],
    },
    // Harvester
    fixed!("harvester_corn", None, "pickCorn"),
    fixed!("harvester_pumpkin", None, "pickPumpkin"),
    fixed!("harvester_lettuce", None, "pickLettuce"),
    Row {
        types: &[("harvester_ifAtCrop", IF), ("harvester_ifAtCropElse", IF_ELSE)],
        field: "LOC",
        options: &[("Corn", "atCorn"), ("Pumpkin", "atPumpkin"), ("Lettuce", "atLettuce")],
    },
    Row {
        types: &[("harvester_untilAtCrop", WHILE)],
        field: "LOC",
        options: &[("Corn", "no-atCorn"), ("Pumpkin", "no-atPumpkin"), ("Lettuce", "no-atLettuce")],
    },
    Row {
        types: &[("harvester_ifHasCrop", IF), ("harvester_ifHasCropElse", IF_ELSE), ("harvester_whileHasCrop", WHILE)],
        field: "LOC",
        options: &[("Corn", "cornPresent"), ("Pumpkin", "pumpkinPresent"), ("Lettuce", "lettucePresent")],
    },
    Row {
        types: &[("harvester_untilHasCrop", WHILE)],
        field: "LOC",
        options: &[("Corn", "no-cornPresent"), ("Pumpkin", "no-pumpkinPresent"), ("Lettuce", "no-lettucePresent")],
    },
];
