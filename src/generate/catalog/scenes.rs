//! The settings of jobs. A scene is a walk with places on it, and says nothing of what is done there.

use std::ops::RangeInclusive;

pub struct Scene {
    pub name: &'static str,
    /// The walk. `A` is a place, and `PRESENT` the world's test for the chore's thing.
    pub(in crate::generate) walk: &'static str,
    /// How often each `While` of the walk goes round at the medium level.
    pub(in crate::generate) rounds: &'static [RangeInclusive<usize>],
    pub(in crate::generate) terrain: Terrain,
    pub(in crate::generate) course: Course,
    pub(in crate::generate) takes: Takes,
    /// Which words of the catalog describe its places.
    pub(in crate::generate) places: &'static str,
    /// Whether the start can be one of the places.
    pub(in crate::generate) may_include_start: bool,
    /// Whether it also comes upside down.
    pub(in crate::generate) flips: bool,
    /// The name of a function that does one stretch of the walk, where that is worth one.
    pub(in crate::generate) routine: Option<&'static str>,
}

/// What surrounds the walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Walls on both sides.
    Corridor,
    /// The same, and it goes on past the end. If the walk ends because its path does, that is at a thin wall.
    LongCorridor,
    /// Solid ground below it, and at least this many rows of air above the start.
    Ground(i8),
    /// No walls, and at least this many rows of air.
    Room(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// It never enters a cell twice.
    Onward,
    /// It steps aside and back.
    SideTrips,
    /// It ends where it began, so opposite stretches are equally long.
    Closed,
}

/// The chores that make sense in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Any,
    /// Those with no construct. With one, a corridor's rule would do the job with less nesting.
    OneAction,
    /// Those of Karel, since where it stops is part of the job, or its worlds have thin walls.
    Karel,
    /// Only laying one marker.
    Laying,
    /// Those that find something on every place and leave nothing, since the things themselves show the way.
    Stocked,
}

const PLAIN: Scene = Scene {
    name: "",
    walk: "",
    rounds: &[],
    terrain: Terrain::Corridor,
    course: Course::Onward,
    takes: Takes::Any,
    places: "path",
    may_include_start: false,
    flips: false,
    routine: None,
};

pub const SCENES: &[Scene] = &[
    Scene {
        name: "row",
        walk: "While(pathAhead) { move A }",
        rounds: &[3..=8],
        places: "row",
        may_include_start: true,
        routine: Some("next"),
        ..PLAIN
    },
    Scene { name: "far_end", walk: "While(pathAhead) { move } A", rounds: &[2..=7], places: "end", ..PLAIN },
    Scene {
        name: "stairs",
        walk: "While(no-pathAhead) { turnLeft move turnRight move A }",
        rounds: &[3..=6],
        terrain: Terrain::Ground(0),
        places: "stairs",
        routine: Some("climb"),
        ..PLAIN
    },
    Scene {
        name: "stairs_down",
        walk: "While(pathAhead) { move turnRight move turnLeft A }",
        rounds: &[3..=6],
        terrain: Terrain::Ground(0),
        places: "steps",
        routine: Some("stepDown"),
        ..PLAIN
    },
    Scene {
        name: "diagonal",
        walk: "While(pathAhead) { move turnLeft move turnRight A }",
        rounds: &[3..=6],
        terrain: Terrain::Room(0),
        places: "diagonal",
        may_include_start: true,
        ..PLAIN
    },
    Scene {
        name: "bend",
        walk: "While(pathAhead) { move A } turnLeft While(pathAhead) { move A }",
        rounds: &[2..=6, 2..=5],
        may_include_start: true,
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "round_the_corner",
        walk: "While(pathAhead) { move } turnLeft While(pathAhead) { move } A",
        rounds: &[2..=6, 2..=5],
        places: "end",
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "ring",
        walk: "Repeat(4) { While(pathAhead) { move A } turnLeft }",
        rounds: &[2..=5],
        course: Course::Closed,
        places: "ring",
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "corners",
        walk: "Repeat(4) { While(pathAhead) { move } A turnLeft }",
        rounds: &[2..=5],
        course: Course::Closed,
        places: "corners",
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "corridor",
        walk: "While(pathAhead) { move A If(pathLeft) { turnLeft } }",
        rounds: &[6..=12],
        may_include_start: true,
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "dead_end",
        walk: "While(pathAhead) { move If(pathLeft) { turnLeft } } A",
        rounds: &[6..=12],
        places: "end",
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "winding",
        walk: "While(pathAhead) { move A If(pathLeft) { turnLeft } If(pathRight) { turnRight } }",
        rounds: &[7..=13],
        ..PLAIN
    },
    Scene {
        name: "hook",
        walk: "While(pathAhead) { While(pathAhead) { move A } turnLeft }",
        rounds: &[2..=4, 2..=5],
        takes: Takes::OneAction,
        flips: true,
        ..PLAIN
    },
    Scene {
        name: "trail",
        walk: "move While(PRESENT) { A move }",
        rounds: &[2..=7],
        terrain: Terrain::LongCorridor,
        takes: Takes::Stocked,
        places: "trail",
        ..PLAIN
    },
    Scene {
        name: "search",
        walk: "While(no-PRESENT) { move } A",
        rounds: &[2..=7],
        terrain: Terrain::LongCorridor,
        takes: Takes::Stocked,
        places: "end",
        ..PLAIN
    },
    Scene {
        name: "round_trip",
        walk: "While(pathAhead) { move A } turnLeft turnLeft While(pathAhead) { move }",
        rounds: &[2..=7, 2..=7],
        course: Course::Closed,
        takes: Takes::Karel,
        places: "row",
        ..PLAIN
    },
    Scene {
        name: "errand",
        walk: "While(pathAhead) { move } A turnLeft turnLeft While(pathAhead) { move }",
        rounds: &[2..=7, 2..=7],
        course: Course::Closed,
        takes: Takes::Karel,
        places: "end",
        ..PLAIN
    },
    Scene {
        name: "potholes",
        walk: "While(pathAhead) { move If(pathRight) { turnRight move A turnLeft turnLeft move turnRight } }",
        rounds: &[4..=8],
        terrain: Terrain::Ground(0),
        course: Course::SideTrips,
        places: "potholes",
        routine: Some("visitHole"),
        ..PLAIN
    },
    Scene {
        name: "hurdles",
        // With the work on top of the hurdles, a walk along their tops would do it.
        walk: "While(no-PRESENT) {
            If(pathAhead) { move } Else { A turnLeft move turnRight move move turnRight move turnLeft }
        }",
        rounds: &[4..=7],
        terrain: Terrain::Ground(1),
        takes: Takes::Laying,
        places: "hurdles",
        routine: Some("jump"),
        ..PLAIN
    },
    Scene {
        name: "fence",
        walk: "While(pathAhead) { move A }",
        rounds: &[3..=7],
        terrain: Terrain::LongCorridor,
        takes: Takes::Karel,
        places: "fence",
        ..PLAIN
    },
    Scene {
        name: "towers",
        walk: "While(pathAhead) { move If(PRESENT) { turnLeft move A turnLeft turnLeft move turnLeft } }",
        rounds: &[4..=8],
        terrain: Terrain::Room(2),
        course: Course::SideTrips,
        takes: Takes::Laying,
        places: "towers",
        ..PLAIN
    },
    Scene {
        name: "bag",
        walk: "While(markerInBag) { move A }",
        rounds: &[2..=7],
        terrain: Terrain::LongCorridor,
        takes: Takes::Laying,
        places: "path",
        ..PLAIN
    },
];
