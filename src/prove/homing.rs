//! A lower bound for programs that test nothing: the moves, turns and loops that it takes to end on the target.
//!
//! Every round of such a loop makes the same motion. So the spot on which the first round ends tells where the loop can
//! end, and each open body has only a few spots on which it is worth closing. The bound forgets the work, and sees
//! walls only in first rounds and between rounds.

use std::iter::successors;

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::atlas::{Atlas, Spot, UNREACHABLE};
use super::filter::MAX_CONSTRUCTS;
use super::heads::ones;

/// Keeps the tables under 15 MB.
const MOST_SPOTS: usize = 1024;
/// A loop that does not move in a line is back at its start after four rounds, and with the fifth it has ended everywhere.
const MOST_TURNING_ROUNDS: u16 = 5;

/// A spot of the first grid, by its place among those that have a way to the target.
type Number = u16;
/// For each such spot, the fewest blocks that do something from there.
type Costs = Vec<u8>;

/// A loop from some spot: where its first round ends, and where its last.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stride {
    first: Number,
    last: Number,
}

pub struct Homing {
    numbers: Vec<Number>,
    strides: Vec<Vec<Stride>>,
    /// For each spot, the costs of getting there.
    towards: Vec<Costs>,
    /// The costs of finishing the program: from the top level, and from the end of each construct's open body.
    at_top_level: Costs,
    in_body: Vec<Costs>,
    /// Scratch space for the costs of finishing, if a body closes at once.
    on_closing: Costs,
}

impl Homing {
    /// The units that it takes to build the tables, if they are of use.
    pub fn cost(atlas: &Atlas, alphabet: &Alphabet) -> Option<u64> {
        let spots = atlas.first_spots().count();
        let has_way_to_go = atlas.first_spots().any(|spot| atlas.views[spot as usize].distance > 0);
        let may_stop_early = atlas.ends_at_touch_of(0) || alphabet.checks_each_move;
        let is_of_use = has_way_to_go && !may_stop_early && !alphabet.has_compass && spots <= MOST_SPOTS;
        is_of_use.then(|| (spots.pow(2) * (3 + spots / 100)) as u64)
    }

    pub fn new(atlas: &Atlas, alphabet: &Alphabet) -> Self {
        let spots = atlas.first_spots().collect_vec();
        let mut numbers = vec![Number::MAX; atlas.views.len()];
        (0..).zip(&spots).for_each(|(number, &spot)| numbers[spot as usize] = number);
        let number = |spot: Spot| numbers.get(spot as usize).copied().filter(|&number| number != Number::MAX);
        let strides_to = |start: Spot, first: Spot| {
            let is_in_line = first != start && first % 4 == start % 4;
            let rounds = alphabet.most_rounds.min(if is_in_line { u16::MAX } else { MOST_TURNING_ROUNDS });
            let ends = successors(Some(first), move |&spot| atlas.carried(spot, [start, first]));
            let first = numbers[first as usize];
            ends.take(rounds.into()).map_while(number).skip(1).map(move |last| Stride { first, last })
        };
        let strides_from = |&start: &Spot| spots.iter().flat_map(|&first| strides_to(start, first)).dedup().collect();
        let strides: Vec<Vec<Stride>> = spots.iter().map(strides_from).collect();

        let out_of_reach = vec![UNREACHABLE; spots.len()];
        let mut towards = vec![out_of_reach.clone(); spots.len()];
        for (start, &spot) in spots.iter().enumerate() {
            let ends = ones(alphabet.steps | alphabet.turns).filter_map(|action| number(atlas.after(spot, action)?));
            ends.for_each(|end| towards[usize::from(end)][start] = 1);
            towards[start][start] = 0;
        }
        allow_sequences(&mut towards);
        while allow_loops(&mut towards, &strides) {
            allow_sequences(&mut towards);
        }

        let mut at_top_level = out_of_reach.clone();
        let targets = spots.iter().zip(&towards).filter(|&(&spot, _)| atlas.views[spot as usize].distance == 0);
        targets.for_each(|(_, costs)| lower(&mut at_top_level, costs, 0));
        let in_body = vec![out_of_reach.clone(); MAX_CONSTRUCTS];
        Self { numbers, strides, towards, at_top_level, in_body, on_closing: out_of_reach }
    }

    /// Whether so many more blocks might do, from the end of this loop's open body or else from the top level.
    #[inline]
    pub fn allows(&self, blocks: u8, body: Option<u8>, spot: Spot) -> bool {
        self.costs(body).get(usize::from(self.numbers[spot as usize])).is_some_and(|&cost| cost <= blocks)
    }

    /// Works out the costs of up to so many blocks for a new loop that starts on this spot. Gives the units spent.
    pub fn open(&mut self, blocks: u8, body: u8, outer: Option<u8>, spot: Spot) -> u64 {
        let (mut on_closing, after) = (std::mem::take(&mut self.on_closing), self.costs(outer));
        let strides = self.strides.get(usize::from(self.numbers[spot as usize])).map_or(&[][..], Vec::as_slice);
        on_closing.fill(UNREACHABLE);
        for &Stride { first, last } in strides {
            on_closing[usize::from(first)] = on_closing[usize::from(first)].min(after[usize::from(last)]);
        }
        let (costs, mut passes) = (&mut self.in_body[usize::from(body)], 0);
        costs.fill(UNREACHABLE);
        for (end, &cost) in on_closing.iter().enumerate() {
            if cost <= blocks && cost < costs[end] {
                lower(costs, &self.towards[end], cost);
                passes += 1;
            }
        }
        self.on_closing = on_closing;
        (strides.len() / 10 + passes * (1 + costs.len() / 200)) as u64
    }

    #[inline]
    fn costs(&self, body: Option<u8>) -> &Costs {
        body.map_or(&self.at_top_level, |body| &self.in_body[usize::from(body)])
    }
}

/// Floyd and Warshall's algorithm.
fn allow_sequences(towards: &mut [Costs]) {
    for between in 0..towards.len() {
        let first_leg = towards[between].clone();
        for costs in towards.iter_mut() {
            let second_leg = costs[between];
            lower(costs, &first_leg, second_leg);
        }
    }
}

/// Says whether that made any way cheaper.
fn allow_loops(towards: &mut [Costs], strides: &[Vec<Stride>]) -> bool {
    let mut has_gained = false;
    for (start, strides) in strides.iter().enumerate() {
        for &Stride { first, last } in strides {
            let cost = towards[usize::from(first)][start].saturating_add(1);
            let least = &mut towards[usize::from(last)][start];
            has_gained |= cost < *least;
            *least = cost.min(*least);
        }
    }
    has_gained
}

/// Lets each spot take another way, which costs so much more than is listed.
#[inline]
fn lower(costs: &mut [u8], other: &[u8], more: u8) {
    costs.iter_mut().zip(other).for_each(|(cost, other)| *cost = other.saturating_add(more).min(*cost));
}
