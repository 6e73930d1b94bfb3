//! Karel's old vocabulary, for the modules that have not yet moved to the tables.
#![allow(non_upper_case_globals)]

use super::worlds::karel::{MARKER_PRESENT, PICK_MARKER, PUT_MARKER};
use super::*;

impl Action {
    pub const PickMarker: Self = PICK_MARKER;
    pub const PutMarker: Self = PUT_MARKER;
    pub const ALL: [Self; 5] = [Self::Move, Self::TurnLeft, Self::TurnRight, PICK_MARKER, PUT_MARKER];

    pub const fn old_index(self) -> usize {
        match self {
            Self::TurnLeft => 1,
            Self::TurnRight => 2,
            Self::Work(work) => 3 + (work.change > 0) as usize,
            _ => 0,
        }
    }

    pub fn opposite(self) -> Option<Self> {
        Self::ALL.into_iter().find(|other| self.undoes(*other))
    }
}

impl Sensor {
    pub const Marker: Self = MARKER_PRESENT;

    pub fn old_index(self) -> usize {
        Self::PATHS.iter().position(|&path| path == self).unwrap_or(3)
    }
}

impl Condition {
    pub const ALL: [Self; 8] = {
        let sensors = [Sensor::Ahead, Sensor::Left, Sensor::Right, Sensor::Marker];
        let mut all = [Self { sensor: Sensor::Ahead, negated: false }; 8];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self { sensor: sensors[index / 2], negated: index % 2 == 1 };
            index += 1;
        }
        all
    };

    pub fn index(self) -> usize {
        self.sensor.old_index() * 2 + usize::from(self.negated)
    }
}

impl Board {
    pub fn markers(&self, cell: Cell) -> u8 {
        self.amount(cell) as u8
    }

    pub fn set_markers(&mut self, cell: Cell, markers: u8) {
        self.set_pile(cell, Pile::of(markers.into()));
    }
}

impl Toolbox {
    pub fn missing_for(&self, program: &Program) -> Option<&'static str> {
        match self.breach(program)? {
            Breach::Block(block) => Some(block.name()),
            Breach::Condition(condition) => Some(condition.sensor.name()),
            _ => None,
        }
    }
}
