//! Picks the visible and the hidden examples, so that each set rejects every near miss that any example does.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::{Rng, RngExt};

use super::inputs::{InputDrawer, LARGEST_VALUE, Size};
use crate::budget::{Budget, Stop};
use crate::lists::interpret::{Interpreter, Value};
use crate::lists::op::Type;
use crate::lists::program::Expr;
use crate::lists::task::Example;
use crate::lists::types::type_of;

/// An output that a student can check by hand is at most this many times the size of the inputs, or the
/// product of the solution's constants times, and this long.
const LARGEST_GROWTH: i64 = 111;
const LONGEST_SHOWN: usize = 40;
const LONGEST_HIDDEN: usize = 200;
const FEWEST_HIDDEN: usize = 10;
const PLAIN: usize = 70;
const NEIGHBOURS: usize = 18;
const EDGES: usize = 28;
const LARGE: usize = 30;

/// A bit for each candidate.
type Set = u128;
const _: () = assert!(PLAIN + EDGES + LARGE <= Set::BITS as usize);

/// Random examples of one solution: plain ones, then edge cases, then large ones.
pub struct Candidates {
    all: Vec<Example>,
    plain: Set,
    /// The plain ones that only just miss the rarer of True and False.
    close_calls: Set,
    edges: Set,
    large: Set,
}

fn members(set: Set) -> impl DoubleEndedIterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |position| set >> position & 1 == 1)
}

/// Positions among the candidates, in the order of their choice.
#[derive(Clone, Default)]
pub struct Selection(Vec<usize>);

impl Selection {
    fn set(&self) -> Set {
        self.0.iter().fold(0, |set, position| set | 1 << position)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds candidates until each of the `rivals` fails one. Those in `preferred` go first, wherever one will do.
    fn cover(&mut self, rivals: &[Rival], preferred: Set) {
        for allowed in [preferred, Set::MAX] {
            loop {
                let chosen = self.set();
                let alive: Vec<Set> =
                    rivals.iter().map(|rival| rival.fails).filter(|fails| fails & chosen == 0).collect();
                let kills = |position: &usize| alive.iter().filter(|&fails| fails >> position & 1 == 1).count();
                match members(allowed).rev().max_by_key(kills).filter(|best| kills(best) > 0) {
                    Some(best) => self.0.push(best),
                    None => break,
                }
            }
        }
    }
}

/// A wrong program, as the candidates that it fails.
#[derive(Clone, Copy)]
pub struct Rival {
    fails: Set,
}

impl Rival {
    pub fn is_really_different(self) -> bool {
        self.fails != 0
    }
}

/// Gathers the candidates, a kind at a time.
struct Gatherer<'a> {
    solution: &'a Expr,
    patience: usize,
    interpreter: Interpreter,
    all: Vec<Example>,
    budget: &'a mut Budget,
}

impl Gatherer<'_> {
    /// Up to `count` new examples whose outputs keep to a size and a length. Neither True nor False may crowd out the other.
    fn gather(
        &mut self,
        count: usize,
        (largest, longest): (i64, usize),
        mut draw: impl FnMut() -> Vec<Value>,
    ) -> Result<Set, Stop> {
        let first = self.all.len();
        for _ in 0..count * self.patience {
            let inputs = draw();
            let result = self.interpreter.run(self.solution, &inputs);
            self.budget.spend(60 + self.interpreter.work())?;
            let has_room = |output: &Value| match output {
                Value::Bool(_) => 3 * self.all[first..].iter().filter(|own| own.output == *output).count() < 2 * count,
                _ => output.items().len() <= longest && output.items().iter().all(|item| item.abs() <= largest),
            };
            let is_new = || self.all.iter().all(|known| known.inputs != inputs);
            if let Some(output) = result.ok().filter(|output| has_room(output) && is_new()) {
                self.all.push(Example { inputs, output });
            }
            if self.all.len() == first + count {
                break;
            }
        }
        Ok((first..self.all.len()).map(|position| 1 << position).sum())
    }

    /// Examples a small change away from those with the rarer of True and False, and those of them that have the other.
    fn gather_neighbours(&mut self, drawer: &InputDrawer, rng: &mut impl Rng) -> Result<[Set; 2], Stop> {
        let (yes, no): (Vec<_>, Vec<_>) = self.all.iter().cloned().partition(|own| own.output == Value::Bool(true));
        let rare = std::cmp::min_by_key(yes, no, Vec::len);
        let Some(sample) = rare.first() else { return Ok([0, 0]) };
        let draw = || drawer.nudged(&rare[rng.random_range(0..rare.len())].inputs, rng);
        let near = self.gather(NEIGHBOURS, (0, 0), draw)?;
        Ok([near, members(near).filter(|&one| self.all[one].output != sample.output).map(|one| 1 << one).sum()])
    }
}

impl Candidates {
    pub fn draw(
        solution: &Expr,
        types: &[Type],
        values: RangeInclusive<i64>,
        patience: usize,
        rng: &mut impl Rng,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let drawer = InputDrawer::new(solution, types, values);
        let growth = solution
            .constants()
            .map(|own| own.saturating_abs().max(1))
            .fold(1, i64::saturating_mul)
            .max(LARGEST_GROWTH);
        let readable = (drawer.scale().saturating_mul(growth).min(LARGEST_VALUE), LONGEST_SHOWN);
        let mut gatherer =
            Gatherer { solution, patience, interpreter: Interpreter::default(), all: Vec::new(), budget };
        let has_neighbours = type_of(solution, types) == Type::Bool && types.contains(&Type::List);
        let count = if has_neighbours { PLAIN - NEIGHBOURS } else { PLAIN };
        let plain = gatherer.gather(count, readable, || drawer.draw(Size::Plain, rng))?;
        let [near, close_calls] = if has_neighbours { gatherer.gather_neighbours(&drawer, rng)? } else { [0, 0] };
        let edges = gatherer.gather(EDGES, readable, || drawer.draw(Size::Edge, rng))?;
        let large = gatherer.gather(LARGE, (LARGEST_VALUE, LONGEST_HIDDEN), || drawer.draw(Size::Large, rng))?;
        Ok(Self { all: gatherer.all, plain: plain | near, close_calls, edges, large })
    }

    pub fn all(&self) -> &[Example] {
        &self.all
    }

    pub fn examples(&self, selection: &Selection) -> Vec<Example> {
        selection.0.iter().map(|&position| self.all[position].clone()).collect()
    }

    fn having(&self, among: Set, holds: impl Fn(&Example) -> bool) -> Set {
        members(among).filter(|&position| holds(&self.all[position])).fold(0, |set, position| set | 1 << position)
    }

    /// Whether the solution has readable examples with different outputs.
    pub fn is_usable(&self) -> bool {
        self.plain.count_ones() >= 5 && !members(self.plain | self.edges).map(|one| &self.all[one].output).all_equal()
    }

    /// Whether no one output stands for nearly all the plain examples.
    pub fn is_lively(&self) -> bool {
        let others =
            |position: usize| self.having(self.plain, |other| other.output != self.all[position].output).count_ones();
        let least_others = if self.all.first().is_some_and(|first| first.output.kind() == Type::Bool) {
            3
        } else {
            self.plain.count_ones() / 4
        };
        members(self.plain).take(5).all(|position| others(position) >= least_others)
    }

    pub fn rival(&self, program: &Expr, budget: &mut Budget) -> Result<Rival, Stop> {
        let (mut interpreter, mut fails) = (Interpreter::default(), 0);
        for (position, example) in self.all.iter().enumerate() {
            let passes = interpreter.run(program, &example.inputs).is_ok_and(|output| output == example.output);
            budget.spend(interpreter.work())?;
            fails |= Set::from(!passes) << position;
        }
        Ok(Rival { fails })
    }

    /// Two plain examples that show the solution at work, with different outputs, and the smallest edge case.
    pub fn opening(&self) -> Selection {
        let telling = self.having(self.plain, |example| {
            let output = example.output.items();
            let is_rich = example.output.kind() != Type::List || output.len() > 1;
            let is_varied = |input: &Value| input.items().iter().unique().count() + 1 >= input.items().len();
            is_rich
                && example.inputs.iter().all(is_varied)
                && output.iter().any(|&item| item != 0)
                && !example.inputs.contains(&example.output)
        });
        let in_order = |others: Set| members(telling & others).chain(members(self.plain & others)).next();
        let first = in_order(Set::MAX);
        let second =
            first.and_then(|first| in_order(self.having(self.plain, |other| other.output != self.all[first].output)));
        let edge = members(self.edges).min_by_key(|&position| self.all[position].size());
        Selection([first, second, edge].into_iter().flatten().collect())
    }

    /// Adds readable examples, or large ones where no other will do.
    pub fn show_against(&self, rivals: &[Rival], shown: &mut Selection) {
        shown.cover(rivals, self.plain | self.edges);
    }

    /// Adds plain examples, with outputs not yet shown, until few programs fit them all by chance.
    pub fn show_enough(&self, shown: &mut Selection) {
        let enough = match self.all[0].output.kind() {
            Type::List => 5,
            Type::Int => 6,
            Type::Bool => 8,
        };
        while shown.len() < enough {
            let times_shown = |&candidate: &usize| {
                self.having(shown.set(), |other| other.output == self.all[candidate].output).count_ones()
            };
            let Some(next) = members(self.plain & !shown.set()).min_by_key(times_shown) else { return };
            shown.0.push(next);
        }
    }

    /// Examples for grading. One that is shown comes again only if no other catches some near miss, or has another output.
    pub fn hidden(&self, near_misses: &[Rival], shown: &Selection) -> Vec<Example> {
        let (mut hidden, unseen) = (Selection::default(), (self.plain | self.edges | self.large) & !shown.set());
        hidden.cover(near_misses, unseen);
        // No one answer may pass most of the tests.
        let commonest = members(unseen).map(|one| self.having(unseen, |other| other.output == self.all[one].output));
        let rare = unseen & !commonest.max_by_key(|set| set.count_ones()).unwrap_or(0);
        let kinds = [(self.close_calls, 5), (self.edges, 3), (self.large, 3), (rare, 4), (Set::MAX, FEWEST_HIDDEN)];
        for (kind, least) in kinds {
            let missing = least.saturating_sub((hidden.set() & kind).count_ones() as usize);
            hidden.0.extend(members(kind & unseen & !hidden.set()).take(missing));
        }
        let differs = |one: &usize| hidden.0.iter().all(|&other| self.all[other].output != self.all[*one].output);
        hidden.0.extend(shown.0.iter().copied().find(differs).filter(|_| rare == 0));
        self.examples(&hidden)
    }
}
