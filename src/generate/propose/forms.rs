//! Writes out a job in its form, with its counts drawn: the solution, the script that rollouts run, and the cues for it.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::blocks::program::COUNTS;
use crate::blocks::{Action, Block, Bytecode, Condition, Construct, Flaw, Head, Program, Sensor, Statement};
use crate::generate::catalog::{Form, Job, Rounds, filled, has_rounds, with_count};
use crate::generate::habits::tests_a_path;
use crate::generate::rollout::{Cue, FEATURE_ODDS, MOST_CUES, Plan, Terrain};
use crate::generate::spec::Spec;
use crate::generate::{Level, Random};

/// A pattern repeats at least three times.
const FEWEST_REPEATS: usize = 3;

/// `stretch` scales the scene's lengths, for a request whose bounds the level's own do not meet.
pub fn draw_plan(job: &'static Job, spec: &Spec, stretch: f64, random: &mut Random) -> Option<Plan> {
    let level = spec.taste.level;
    let (loops, counts) = draw_loops(job, level, stretch, random);
    let steps = if job.form.has_loops() { job.walk.program.0.clone() } else { spelt_walk(job, &counts, random)? };
    let frame = job.frame(&steps);
    // A loop could make the calls instead, if the work that it counts were short enough to write out.
    let places = frame.statements().filter(|step| **step == Statement::AnyActions).count();
    let more = 2 * usize::from(job.has_one_place()) + if job.has_written_function() { places } else { 0 };
    let count = (random.random_range(level.pick([3..=4, 3..=5, 4..=7])) + more as u32).min(*COUNTS.end());
    let unsigned = Program(frame.0.iter().filter(|step| !is_sign(step)).cloned().collect());
    let (solution, given) = job.solution(&unsigned, &counts, count)?;
    let solution = if job.form.has_loops() { solution } else { absorb_shared_steps(&without_last_turns(solution)) };

    let frame = job.world.as_ref().map_or(frame, |world| world.program.clone());
    let mut next_counts = counts.iter().copied();
    let mut counted = |head: Head| match has_rounds(head).then(|| next_counts.next()) {
        Some(count) if head.is_hole() => Head::Repeat(count),
        _ => head,
    };
    let stock = with_count(&job.stock.program, Some(count));
    let script = Program(filled(&frame.0, &Statement::AnyActions, &stock, &mut counted));
    let mut open = 0..;
    let mut stretch = |rounds: RangeInclusive<usize>, walks: bool| Cue::Stretch {
        number: (rounds.start() < rounds.end()).then(|| open.next()).flatten().unwrap_or(0),
        rounds,
        walks,
    };
    let mut loops = loops.into_iter();
    let cues = frame.statements().flat_map(|statement| match statement.as_construct() {
        Some(own) if has_rounds(own.head) => {
            let cue = |rounds: Option<_>| rounds.map_or(Cue::Back, |rounds| stretch(rounds, true));
            vec![loops.next().filter(|_| !own.head.is_hole()).map(cue)]
        }
        Some(_) if is_sign(statement) && tests_a_path(statement) => vec![Some(Cue::Thing { is_alone: false })],
        Some(_) if is_sign(statement) => vec![Some(Cue::Sign)],
        Some(own) => vec![own.head.condition().map(|_| Cue::Feature { in_else: !own.otherwise.is_empty() })],
        None if *statement == Statement::AnyActions => cues_of_a_place(job, level, |rounds| stretch(rounds, false)),
        None => Vec::new(),
    });
    let plan = Plan::new(script, spec)?;
    let cues = plan.construct_blocks.iter().zip(cues).filter_map(|(&block, cue)| Some((block, cue?))).collect_vec();
    let in_full = solution.written_out();
    // A walk that only lays out the world is not the route, which has the last word on flaws.
    let is_called_for = |flaw: &Flaw| job.calls_for(*flaw) || (job.world.is_some() && *flaw != Flaw::OpenArea);
    let usual_grids = match (in_full.uses(Block::While) > 0, in_full.has_conditions()) {
        (true, _) => 3,
        // One place either has its thing or not.
        (false, true) => 3 - usize::from(job.has_one_place() || level == Level::Easy),
        (false, false) => 1,
    };
    Some(Plan {
        code: Bytecode::compile(&solution).filter(|_| cues.len() <= MOST_CUES)?,
        job: Some((job, count)),
        cues,
        terrain: job.scene.terrain,
        grids: spec.wishes.grid_count.unwrap_or(usual_grids),
        graded: job.scene.graded,
        called_for: Flaw::ALL.into_iter().filter(is_called_for).collect(),
        solution,
        given,
        ..plan
    })
}

/// The rounds of each loop of the walk, with none for a way back, and the count that it has where it is counted.
fn draw_loops(
    job: &Job,
    level: Level,
    stretch: f64,
    random: &mut Random,
) -> (Vec<Option<RangeInclusive<usize>>>, Vec<u32>) {
    let (mut loops, mut counts) = (Vec::new(), Vec::new());
    for (number, rounds) in job.world.as_ref().unwrap_or(&job.walk).rounds.iter().enumerate() {
        let Some(Rounds::Between(usual)) = rounds else {
            loops.push(None);
            counts.extend(counts.last().copied());
            continue;
        };
        let [least, most] = at_level(usual, level).map(|end| (end as f64 * stretch).round().max(1.0) as usize);
        let count = random.random_range(match job.form {
            Form::Open | Form::Counted => least.midpoint(most).max(FEWEST_REPEATS)..=most.max(FEWEST_REPEATS + 1),
            Form::Spelt if !job.functions.is_empty() => least.min(FEWEST_REPEATS)..=most,
            // A stretch of corridor may be one cell long, but one stair makes no staircase.
            Form::Spelt => 2 - usize::from(job.scene.terrain == Terrain::Corridor)..=most.max(2),
        });
        let count = if job.form.has_loops() { count.min(*COUNTS.end() as usize) } else { count };
        loops.push(Some(if job.counted >> number & 1 == 1 { count..=count } else { least..=most }));
        counts.push(count as u32);
    }
    (loops, counts)
}

/// The least and the most rounds, from those of the medium level. Three worlds need three lengths.
fn at_level(usual: &RangeInclusive<usize>, level: Level) -> [usize; 2] {
    let (least, most) = (*usual.start(), (usual.start() + 2).max(*usual.end()));
    level.pick([[(least - 1).max(2), least + 2], [least, most], [(most - 1).max(1), most + 2]])
}

/// For each construct of the chore's stock.
fn cues_of_a_place(job: &Job, level: Level, mut stretch: impl FnMut(RangeInclusive<usize>) -> Cue) -> Vec<Option<Cue>> {
    let (mut rounds, is_alone) = (job.stock.rounds.iter(), job.has_one_place());
    let cue = |construct: &Construct| match construct.head {
        Head::While(_) => {
            let Some(Some(Rounds::Between(usual))) = rounds.next() else { return None };
            let [least, most] = at_level(usual, level);
            Some(if is_alone { stretch(least..=most) } else { Cue::Pile(most) })
        }
        head => head.condition().map(|_| Cue::Thing { is_alone }),
    };
    job.stock.program.each_construct().map(cue).collect()
}

/// One walk through the scene, step by step, with `A` at each place.
fn spelt_walk(job: &Job, counts: &[u32], random: &mut Random) -> Option<Vec<Statement>> {
    let mut speller = Speller { job, counts, random, steps: Vec::new(), blocked_rounds: 0, has_met_a_feature: false };
    speller.spell(&job.walk.program.0);
    let mut steps = (speller.has_met_a_feature || job.walk.program.conditionals() == 0).then_some(speller.steps)?;
    if let Some(most) = job.chore.scatter.filter(|_| job.functions.is_empty()) {
        let places = steps.iter().positions(|step| *step == Statement::AnyActions).collect_vec();
        let kept = random.random_range(1..=most.max(1));
        let dropped = places.iter().sample(random, places.len().saturating_sub(kept));
        dropped.into_iter().sorted().rev().for_each(|&place| drop(steps.remove(place)));
    }
    Some(steps)
}

/// Which way the avatar ends up facing is not graded.
fn without_last_turns(Program(mut steps): Program) -> Program {
    let last_move = steps
        .iter()
        .rposition(|step| step.as_action().is_some_and(Action::is_move) || step.block() == Some(Block::Call));
    let behind = steps.split_off(last_move.map_or(0, |last| last + 1));
    steps.extend(behind.into_iter().filter(|step| !step.as_action().is_some_and(Action::is_turn)));
    Program(steps)
}

struct Speller<'a> {
    job: &'a Job,
    counts: &'a [u32],
    random: &'a mut Random,
    steps: Vec<Statement>,
    /// As in a rollout, a feature blocks its own round and the next.
    blocked_rounds: u8,
    has_met_a_feature: bool,
}

impl Speller<'_> {
    fn spell(&mut self, body: &[Statement]) {
        for statement in body {
            let Some(construct @ Construct { head, body, otherwise }) = statement.as_construct() else {
                self.steps.push(statement.clone());
                continue;
            };
            match head.condition() {
                condition if has_rounds(*head) => {
                    let loops = self.job.walk.program.each_construct().filter(|own| has_rounds(own.head));
                    for _ in 0..self.counts[loops.take_while(|own| !std::ptr::eq(*own, construct)).count()] {
                        self.blocked_rounds = self.blocked_rounds.saturating_sub(1);
                        self.test(condition, true);
                        self.spell(body);
                    }
                    self.test(condition, false);
                }
                condition @ Some(_) => {
                    let is_feature = self.blocked_rounds == 0 && self.random.random::<f32>() < FEATURE_ODDS;
                    self.blocked_rounds = if is_feature { 2 } else { self.blocked_rounds };
                    self.has_met_a_feature |= is_feature;
                    let holds = is_feature == otherwise.is_empty();
                    self.test(condition, holds);
                    self.spell(if holds { body } else { otherwise });
                }
                None => (0..head.count().unwrap_or(0)).for_each(|_| self.spell(body)),
            }
        }
    }

    /// The terrain puts in the walls that tests would have found. A thing that one finds needs a sign in the script.
    fn test(&mut self, condition: Option<Condition>, holds: bool) {
        if let Some(condition) = condition.filter(|own| matches!(own.sensor, Sensor::Look(_)) && holds != own.negated) {
            let head = Head::If(Some(Condition::of(condition.sensor)));
            self.steps.push(Statement::construct(head, Vec::new(), Vec::new()));
        }
    }
}

/// An empty `If`, which puts a thing on the grid by finding it, or leaves a path to chance.
fn is_sign(statement: &Statement) -> bool {
    statement.as_construct().is_some_and(|construct| construct.body.is_empty())
}

/// Takes into the function each action that stands before every call, or after every call. A student would, too.
fn absorb_shared_steps(solution: &Program) -> Program {
    let Some((name, body)) = solution.definitions().next() else { return solution.clone() };
    let (mut body, mut walk) = (body.to_vec(), solution.0[1..].to_vec());
    let is_call = |statement: &Statement| *statement == Statement::Call(name);
    // The second pass works on the program back to front, and turns it round again.
    for _ in 0..2 {
        loop {
            let before_calls = walk.split_inclusive(is_call).filter(|part| part.last().is_some_and(is_call));
            let Ok(Some(shared)) = before_calls.map(|part| part.iter().nth_back(1)).all_equal_value() else { break };
            body.insert(0, shared.clone());
            let is_kept = |index: &usize| !walk.get(index + 1).is_some_and(is_call) || is_call(&walk[*index]);
            walk = (0..walk.len()).filter(is_kept).map(|index| walk[index].clone()).collect();
        }
        body.reverse();
        walk.reverse();
    }
    Program([Statement::construct(Head::Define(name), body, Vec::new())].into_iter().chain(walk).collect())
}
