//! A job with its counts drawn: one solution, and as many different worlds as are wanted.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::trip::{Director, Pattern, Trip};
use crate::blocks::program::COUNTS;
use crate::blocks::worlds::Aim;
use crate::blocks::{
    Block, Bytecode, Direction, GoalRule, Grid, MustMatch, Outcome, Pile, Pose, Program, Sensor, Statement, Target,
    World,
};
use crate::generate::catalog::chores::Stock;
use crate::generate::catalog::scenes::{Course, Takes, Terrain};
use crate::generate::catalog::{Form, Job};
use crate::generate::{Level, Random};

/// A statement says where to stop and what to leave, but never which way to face.
const GRADED: MustMatch = MustMatch { markers: true, position: true, facing: false };
/// A pattern repeats at least three times.
const FEWEST_COUNTED_ROUNDS: usize = 3;
const MOST_ALIKE_BESIDE_A_CONSTRUCT: usize = 3;
/// By level. Each call is a block, and with a construct in the function each block makes the proof far longer.
const CALLS_OF_A_NESTED_FUNCTION: [RangeInclusive<usize>; 3] = [3..=3, 3..=4, 4..=5];
/// The most things to pick up in a walk that is written step by step.
const MOST_SPELT_PLACES: usize = 3;

/// Where in its range of sizes a world lies.
#[derive(Clone, Copy, Debug)]
pub enum Size {
    /// The world with this number, of so many that are shown. The first is the largest.
    Shown(usize, usize),
    /// This many rounds of the first loop that is not counted, whatever the level.
    Exactly(usize),
}

pub struct Blueprint {
    pub job: &'static Job,
    pub solution: Program,
    pub code: Bytecode,
    /// The chore's count.
    pub count: u32,
    /// The rounds of each loop of the walk.
    rounds: Vec<RangeInclusive<usize>>,
    /// The one trip of a walk that is written step by step.
    fixed_trip: Option<Trip>,
    level: Level,
}

impl Blueprint {
    /// `stretch` scales the scene's lengths, for a request whose bounds the level's own do not meet.
    pub fn draw(job: &'static Job, level: Level, stretch: f64, random: &mut Random) -> Option<Self> {
        let mut rounds: Vec<RangeInclusive<usize>> = Vec::new();
        for (number, usual) in job.scene.rounds.iter().enumerate() {
            let (least, most) = (*usual.start(), *usual.end());
            let range = level.pick(match job.nests_in_function() {
                true => CALLS_OF_A_NESTED_FUNCTION,
                false => [(least - 1).max(2)..=least + 2, least..=most, most - 1..=most + 2],
            });
            let [least, most] =
                [range.start(), range.end()].map(|&end| (end as f64 * stretch).round().max(1.0) as usize);
            let count = match job.form {
                _ if !job.is_counted(number) => None,
                _ if job.scene.course == Course::Closed && number > 0 => Some(*rounds[0].start()),
                Form::Loops { .. } => {
                    let longer_half =
                        least.midpoint(most).max(FEWEST_COUNTED_ROUNDS)..=most.max(FEWEST_COUNTED_ROUNDS + 1);
                    Some(random.random_range(longer_half).min(*COUNTS.end() as usize))
                }
                // A stretch of corridor may be one cell long, but one stair makes no staircase.
                Form::Spelt if job.scene.terrain == Terrain::Corridor => Some(random.random_range(1..=most.max(2))),
                Form::Spelt => Some(random.random_range(2..=most.max(2))),
                Form::Function => Some(random.random_range(least..=most)),
            };
            rounds.push(count.map_or(least..=most, |count| count..=count));
        }
        let count = random.random_range(level.pick([3..=4, 3..=5, 4..=7])) + 2 * u32::from(job.has_one_place());
        let fixed_trip = matches!(job.form, Form::Spelt | Form::Function).then(|| spelt_trip(job, &rounds, random));
        // The loop could do the calls instead, if the work that it counts were short enough to write out.
        let calls = fixed_trip.as_ref().filter(|_| job.form == Form::Function).map_or(0, |trip| trip.places.len());
        let count = (count + calls as u32).min(*COUNTS.end());
        let walk = match &fixed_trip {
            Some(trip) => trip.steps.clone(),
            None => job.counted_walk(&rounds.iter().map(|range| Some(*range.start() as u32)).collect_vec()),
        };
        let mut solution = job.solution(&walk, Some(count));
        absorb_shared_steps(&mut solution);
        // Whoever is asked for a loop would also write one for a long row of equal steps. To anyone else it is dull.
        let most_alike = MOST_ALIKE_BESIDE_A_CONSTRUCT + usize::from(solution.constructs() == 0);
        let is_long_row = |alike: &[Statement]| alike.len() > most_alike && alike[0].as_action().is_some();
        if solution.0.chunk_by(|a, b| a == b).any(is_long_row) {
            return None;
        }
        Some(Self { job, code: Bytecode::compile(&solution)?, solution, count, rounds, fixed_trip, level })
    }

    /// A world and the moves that it takes. `None` if this draw does not fit `room`, or runs into itself.
    pub fn world(
        &self,
        size: Size,
        pattern: Pattern,
        room: Option<(usize, usize)>,
        random: &mut Random,
    ) -> Option<(Grid, usize)> {
        let mut rounds = |number: usize, has_run: bool, random: &mut Random| match size {
            _ if has_run || self.job.is_counted(number) => random.random_range(self.rounds[number].clone()),
            // Each loop is longest in another world.
            Size::Shown(world, of) => share(&self.rounds[number], (world + number) % of, of, random),
            Size::Exactly(rounds) if (0..number).all(|earlier| self.job.is_counted(earlier)) => rounds,
            Size::Exactly(rounds) => random.random_range(1..=rounds + 1),
        };
        let trip = match &self.fixed_trip {
            Some(trip) => trip.clone(),
            None => Director { job: self.job, rounds: &mut rounds, pattern, random }.trip(),
        };
        let (mut board, cell_of) = trip.ground(self.job, room)?;
        let piles = self.piles(trip.places.len(), size, pattern, random);
        if matches!(size, Size::Shown(..)) && !self.shows_its_scene(&trip, size) {
            return None;
        }
        trip.signs.iter().for_each(|&sign| board.set_pile(cell_of(sign), self.job.things[0].0));
        // A start that is no place must not look like one that is left undone.
        let leaves = |had: i16| self.job.chore.leaves.map_or(0, |leaves| leaves(had, self.count as i16));
        if self.job.chore.stock != Stock::Nothing && leaves(0) == leaves(1) && self.job.scene.may_include_start {
            board.set_pile(cell_of(trip.path[0]), Pile::of(leaves(0)));
        }
        let mut end_board = board.clone();
        for (&place, &pile) in trip.places.iter().zip(&piles) {
            board.set_pile(cell_of(place), pile);
            end_board.set_pile(cell_of(place), Pile { amount: leaves(pile.amount), ..pile });
        }
        if self.job.chore.delivers {
            end_board.set_pile(cell_of(trip.end()), Pile::of(1));
        }
        let mut start = World::new(board, Pose { cell: cell_of(trip.path[0]), facing: Direction::East });
        start.bag = self.solution.tests(Sensor::Bag).then_some(trip.places.len() as u32);
        let end = World::new(end_board, Pose { cell: cell_of(trip.end()), facing: Direction::East });
        let target = if self.job.domain.rules().aim == Aim::End { Target::End(end, GRADED) } else { Target::Cleared };
        let mut grid = Grid { start, target };
        // The end comes from the chore's rule, and the solution must agree. It adds only which way the avatar faces.
        let mut last = grid.start.clone();
        let outcome = self.code.run_in(&mut last, &grid, GoalRule::End, &mut ());
        if let Target::End(end, _) = &mut grid.target {
            end.avatar.facing = last.avatar.facing;
        }
        (outcome == Outcome::Solved).then_some((grid, trip.moves()))
    }

    /// One bend or hurdle does not yet call for a rule, so the first world has two. A lone place needs a way to it.
    fn shows_its_scene(&self, trip: &Trip, size: Size) -> bool {
        let has_features = self.job.has_features();
        let is_first = matches!(size, Size::Shown(0, _)) && self.job.form != Form::Spelt;
        let fewest_features = usize::from(has_features) + usize::from(has_features && is_first);
        let is_side_trip_alone = self.job.scene.course == Course::SideTrips && trip.places.len() * 3 >= trip.moves();
        !trip.places.is_empty()
            && trip.features >= fewest_features
            && !(is_side_trip_alone && self.fixed_trip.is_some())
    }

    /// What each place starts with.
    fn piles(&self, places: usize, size: Size, pattern: Pattern, random: &mut Random) -> Vec<Pile> {
        let stock = self.job.chore.stock;
        let is_lone_pile = places == 1 && matches!(stock, Stock::Piles | Stock::PilesOfEither);
        let mut draw = |index: usize| {
            let is_on = pattern.holds(index, places, 0.55, random)
                || self.job.scene.takes == Takes::Stocked
                || (is_lone_pile && pattern != Pattern::None);
            let amount = match (stock, size) {
                (Stock::Nothing, _) => 0,
                (Stock::One | Stock::Either, _) => 1,
                (Stock::EqualPiles, _) => self.count as usize,
                (Stock::OneOrNone | Stock::EitherOrNone, _) => usize::from(is_on),
                _ if !is_on => 0,
                (_, Size::Shown(world, of)) if is_lone_pile => share(&(2..=8), (world + 1) % of, of, random),
                (_, Size::Exactly(rounds)) if is_lone_pile => rounds,
                _ => random.random_range(1..=self.level.pick([3, 4, 6])),
            };
            let is_second = if stock == Stock::Either { !is_on } else { random.random() };
            let (unit, _) = self.job.things[usize::from(is_second)];
            if amount == 0 { Pile::default() } else { Pile { amount: unit.amount * amount as i16, ..unit } }
        };
        // A world that is shown has something to tell apart, wherever its chore has.
        let should_vary = matches!(size, Size::Shown(..))
            && places > 2
            && !matches!(stock, Stock::Nothing | Stock::One | Stock::EqualPiles);
        let mut draws = std::iter::repeat_with(|| (0..places).map(&mut draw).collect_vec()).take(8).peekable();
        let first = draws.peek().cloned().unwrap_or_default();
        draws.find(|piles| !should_vary || !piles.iter().all_equal()).unwrap_or(first)
    }
}

/// A number from one of `of` equal shares of a range, where share 0 is the highest.
fn share(range: &RangeInclusive<usize>, share: usize, of: usize, random: &mut Random) -> usize {
    let values = range.end() + 1 - range.start();
    let below = |share: usize| values * share / of;
    range.end() - random.random_range(below(share)..below(share + 1).max(below(share) + 1)).min(values - 1)
}

/// The one trip of a walk that is written step by step. With no loop to do them all, only some places have a thing.
fn spelt_trip(job: &Job, rounds: &[RangeInclusive<usize>], random: &mut Random) -> Trip {
    let mut rounds = |number: usize, _, _: &mut Random| *rounds[number].start();
    let mut trip = Director { job, rounds: &mut rounds, pattern: Pattern::Mixed, random }.trip();
    if job.form == Form::Spelt && job.chore.stock == Stock::One {
        let (wanted, usable) = match job.chore.delivers {
            true => (1, trip.places.len().saturating_sub(1)),
            false => (random.random_range(1..=MOST_SPELT_PLACES), trip.places.len()),
        };
        let kept = (0..usable).sample(random, wanted);
        let (mut places, mut steps) = (0.., 0..);
        trip.places.retain(|_| places.next().is_some_and(|index| kept.contains(&index)));
        trip.steps
            .retain(|step| *step != Statement::AnyActions || steps.next().is_some_and(|index| kept.contains(&index)));
    }
    // Which way the avatar ends up facing is not graded.
    let is_turn = |step: &Statement| step.as_action().is_some_and(|action| action.is_turn());
    while let Some(last) =
        trip.steps.iter().rposition(|step| *step != Statement::AnyActions).filter(|&last| is_turn(&trip.steps[last]))
    {
        trip.steps.remove(last);
    }
    trip
}

/// Takes into the function each action that stands before every call, or after every call. A student would, too.
fn absorb_shared_steps(solution: &mut Program) {
    let Some((Statement::Construct(function), _)) = solution.0.split_first() else { return };
    if function.head.block() != Block::Define {
        return;
    }
    let (mut function, mut walk) = (function.clone(), solution.0.split_off(1));
    let is_call = |statement: &Statement| statement.block() == Some(Block::Call);
    // The second pass works on the program back to front, and turns it round again.
    for _ in 0..2 {
        loop {
            let before_calls = walk.split_inclusive(is_call).filter(|part| part.last().is_some_and(is_call));
            let shared = before_calls.map(|part| part.iter().nth_back(1)).all_equal_value();
            let Ok(Some(shared)) = shared else { break };
            function.body.insert(0, shared.clone());
            let is_kept = |index: &usize| !walk.get(index + 1).is_some_and(is_call) || is_call(&walk[*index]);
            walk = (0..walk.len()).filter(is_kept).map(|index| walk[index].clone()).collect();
        }
        function.body.reverse();
        walk.reverse();
    }
    solution.0 = [Statement::Construct(function)].into_iter().chain(walk).collect();
}
