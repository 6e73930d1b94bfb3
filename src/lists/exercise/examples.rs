//! Picks the visible and the hidden examples, so that each set rejects every near miss that any example does.

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::lists::interpret::{Interpreter, Value};
use crate::lists::op::Type;
use crate::lists::program::Expr;
use crate::lists::task::Example;

const FEWEST_HIDDEN: usize = 10;

/// A bit for each candidate.
pub(super) type Set = u128;

/// Random examples of one solution: plain ones, then edge cases, then large ones.
pub struct Candidates {
    pub(super) all: Vec<Example>,
    pub(super) plain: Set,
    /// The plain ones that only just miss the rarer of True and False.
    pub(super) close_calls: Set,
    pub(super) edges: Set,
    pub(super) large: Set,
}

pub(super) fn members(set: Set) -> impl DoubleEndedIterator<Item = usize> {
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

impl Candidates {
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
