//! Acts out a scene's walk on an empty plane, and builds the ground around it.

use itertools::Itertools;
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use crate::blocks::flaws::completes_square;
use crate::blocks::{Block, Board, Cell, Condition, Construct, Direction, Head, Sensor, Statement};
use crate::generate::Random;
use crate::generate::catalog::Job;
use crate::generate::catalog::scenes::{Course, Terrain};
use crate::generate::plane::{Bounds, Point};

/// Which of some places in a row have something: a marker, a pothole, a bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Mixed,
    NotTheEnds,
    BothEnds,
    None,
    All,
}

impl Pattern {
    pub fn holds(self, index: usize, places: usize, chance: f64, random: &mut Random) -> bool {
        let is_end = index == 0 || index + 1 == places;
        match self {
            Self::None => false,
            Self::All => true,
            Self::NotTheEnds if is_end => false,
            Self::BothEnds if is_end => true,
            _ => places == 1 || random.random_bool(chance),
        }
    }
}

/// One walk through a scene.
#[derive(Clone, Debug)]
pub struct Trip {
    /// The start, then the point after each move.
    pub path: Vec<Point>,
    pub places: Vec<Point>,
    /// Points at which a test found a thing.
    pub signs: Vec<Point>,
    /// The walk step by step, with `A` at each place.
    pub steps: Vec<Statement>,
    /// How often a conditional met its bend, hole or hurdle.
    pub features: usize,
    /// Where tests looked, and whether they found a path.
    sightings: Vec<(Point, Direction, bool)>,
    facing: Direction,
    /// Free points past the end.
    tail: i8,
}

/// Decides how each test of a walk turns out.
pub struct Director<'a> {
    pub job: &'a Job,
    /// The rounds of a loop, by its number in pre-order and whether it has run before.
    pub rounds: &'a mut dyn FnMut(usize, bool, &mut Random) -> usize,
    pub pattern: Pattern,
    pub random: &'a mut Random,
}

/// What a director keeps in mind during one trip.
#[derive(Default)]
struct Notes {
    has_run: [bool; 2],
    /// The length of the stretches that run north or south, and east or west.
    sides: [Option<usize>; 2],
    /// The round of the innermost loop, and how many it has.
    round: (usize, usize),
    /// Two features side by side would run together.
    last_feature: Option<usize>,
}

impl Director<'_> {
    pub fn trip(&mut self) -> Trip {
        let start = Point::default();
        let tail = if self.job.scene.terrain == Terrain::LongCorridor { self.random.random_range(1..=3) } else { 0 };
        let mut trip = Trip {
            path: vec![start],
            places: Vec::from_iter(self.job.includes_start.then_some(start)),
            signs: Vec::new(),
            steps: Vec::new(),
            features: 0,
            sightings: Vec::new(),
            facing: Direction::East,
            tail,
        };
        self.play(&self.job.walk.0, &mut trip, &mut Notes::default());
        trip
    }

    fn play(&mut self, body: &[Statement], trip: &mut Trip, notes: &mut Notes) {
        let steps_before = trip.steps.len();
        for statement in body {
            match statement {
                Statement::Construct(construct) => {
                    self.play_construct(construct, trip, notes);
                    continue;
                }
                Statement::Action(action) => {
                    let motion = action.motion(trip.facing);
                    trip.facing = motion.facing;
                    trip.path.extend(motion.step.map(|direction| trip.end().step(direction, 1)));
                }
                _ => trip.places.push(trip.end()),
            }
            trip.steps.push(statement.clone());
        }
        if let Some((name, _)) = self.job.routine().filter(|(_, routine)| std::ptr::eq(*routine, body)) {
            trip.steps.splice(steps_before.., [Statement::Call(name)]);
        }
    }

    fn play_construct(&mut self, construct: &Construct, trip: &mut Trip, notes: &mut Notes) {
        let Construct { head, body, otherwise } = construct;
        match (*head, head.condition()) {
            (Head::While(_), Some(condition)) => {
                let loops = self.job.walk.each_construct().filter(|other| other.head.block() == Block::While);
                let number = loops.take_while(|other| !std::ptr::eq(*other, construct)).count();
                let drawn = (self.rounds)(number, std::mem::replace(&mut notes.has_run[number], true), self.random);
                let side = &mut notes.sides[trip.facing as usize % 2];
                let rounds = if self.job.scene.course == Course::Closed { *side.get_or_insert(drawn) } else { drawn };
                for round in 0..rounds {
                    trip.note(condition, true);
                    notes.round = (round, rounds);
                    self.play(body, trip, notes);
                }
                trip.note(condition, false);
            }
            (_, Some(condition)) => {
                let (round, rounds) = notes.round;
                let is_clear = notes.last_feature.is_none_or(|last| round >= last + 2);
                let is_feature = is_clear && self.pattern.holds(round, rounds, 0.45, self.random);
                notes.last_feature = is_feature.then_some(round).or(notes.last_feature);
                trip.features += usize::from(is_feature);
                // An `If` deals with the feature, and an `IfElse` does so in its second branch.
                let holds = is_feature == otherwise.is_empty();
                trip.note(condition, holds);
                self.play(if holds { body } else { otherwise }, trip, notes);
            }
            (head, None) => (0..head.count().unwrap_or(0)).for_each(|_| self.play(body, trip, notes)),
        }
    }
}

impl Trip {
    pub fn end(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    pub fn moves(&self) -> usize {
        self.path.len() - 1
    }

    fn note(&mut self, condition: Condition, holds: bool) {
        let finds = holds != condition.negated;
        match (condition.sensor, condition.sensor.side(self.facing)) {
            (_, Some(side)) => self.sightings.push((self.end(), side, finds)),
            (Sensor::Look(_), _) if finds => self.signs.push(self.end()),
            _ => {}
        }
    }

    /// The bare board, as large as the trip or of the given size, and where each point lies on it. `None` if the
    /// trip does not fit, or runs into itself.
    pub fn ground(&self, job: &Job, size: Option<(usize, usize)>) -> Option<(Board, impl Fn(Point) -> Cell + use<>)> {
        let terrain = job.scene.terrain;
        let seen = |wanted: bool| self.sightings.iter().filter(move |(.., finds)| *finds == wanted);
        let tail = (1..=self.tail).map(|count| self.end().step(self.facing, count));
        let free =
            || self.path.iter().copied().chain(tail.clone()).chain(seen(true).map(|(at, side, _)| at.step(*side, 1)));
        let mut bounds = free().fold(Bounds::of(self.path[0]), Bounds::including);
        if let Terrain::Ground(air) | Terrain::Room(air) = terrain {
            bounds = bounds.including(self.path[0].step(Direction::North, air));
        }
        if matches!(terrain, Terrain::Ground(_)) {
            // A road shows the ground under it, even where it has no hole.
            let below = seen(false).filter(|(_, side, _)| *side == Direction::South);
            bounds = below.fold(bounds, |bounds, (at, side, _)| bounds.including(at.step(*side, 1)));
        }
        let (rows, cols) = size.unwrap_or((bounds.rows(), bounds.cols()));
        if bounds.rows() > rows || bounds.cols() > cols || rows.max(cols) > crate::blocks::geometry::MAX_SIDE {
            return None;
        }
        let (mut board, cell_of) = (Board::walled(rows, cols), bounds.centred_on(rows, cols));
        let floor = |col: i8| self.path.iter().filter(|point| point.col == col).map(|point| point.row).max();
        match terrain {
            Terrain::Corridor | Terrain::LongCorridor => {
                free().for_each(|point| board.set_free(cell_of(point)));
                // Cells that lie side by side must follow each other on the way, or the corridor would fork.
                let own = free().map(&cell_of).sorted().dedup().collect_vec();
                let beside =
                    own.iter().flat_map(|cell| [Direction::East, Direction::South].map(|side| cell.towards(side)));
                let stretches = self.path.iter().copied().chain(tail.clone()).map(&cell_of).tuple_windows();
                let walked = stretches.map(|(a, b): (Cell, Cell)| (a.min(b), a.max(b))).sorted().dedup().count();
                if beside.filter(|&cell| board.is_free(cell)).count() > walked
                    || own.iter().any(|&cell| completes_square(&board, cell))
                {
                    return None;
                }
            }
            Terrain::Ground(_) => {
                let air = bounds.points().filter(|point| floor(point.col).is_none_or(|floor| point.row <= floor));
                air.for_each(|point| board.set_free(cell_of(point)));
            }
            Terrain::Room(_) => bounds.points().for_each(|point| board.set_free(cell_of(point))),
        }
        if let Some(&(at, side, _)) = seen(false).next().filter(|_| terrain == Terrain::LongCorridor) {
            board.add_thin_wall(cell_of(at), side);
        }
        let is_as_seen =
            |&(at, side, finds): &(Point, Direction, bool)| board.step(cell_of(at), side).is_some() == finds;
        let is_onward = job.scene.course != Course::Onward || self.path.iter().all_unique_with_hasher(FxBuildHasher);
        (is_onward && self.sightings.iter().all(is_as_seen)).then_some((board, cell_of))
    }
}
