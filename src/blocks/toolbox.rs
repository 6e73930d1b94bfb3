//! What a student may build with. Grading and the prover ask it the same question.

use std::collections::BTreeMap;

use super::given::Given;
use super::name::Name;
use super::number::{Amount, Counter, Number};
use super::program::{Construct, Head, Program, Statement};
use super::vocabulary::{Action, Block, Condition, Pen};
use super::worlds::Domain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toolbox {
    /// In order, without repeats.
    pub blocks: Vec<Block>,
    /// In order, without repeats.
    pub conditions: Vec<Condition>,
    pub max_blocks: Option<usize>,
    /// The largest count of a `Repeat`.
    pub max_repeat: Option<u32>,
    /// The most uses of a block. An `IfElse` is no use of `If` here.
    pub block_limits: BTreeMap<Block, usize>,
    /// For a kind of construct that takes only some of `conditions`, those that it takes.
    pub block_conditions: BTreeMap<Block, Vec<Condition>>,
    /// Whether a loop, a branch or a function may hold no block.
    pub empty_bodies: bool,
    /// Any program may call these. They may use what the toolbox lacks, and call only each other.
    pub given: Vec<Given>,
    pub menus: Menus,
}

/// The numbers that blocks offer, as a dropdown does, in order and without repeats. `None` allows any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Menus {
    pub lengths: Option<Vec<Number>>,
    pub angles: Option<Vec<Number>>,
    pub counters: Option<Vec<Counter>>,
}

impl Menus {
    /// Just the numbers that the program has.
    pub fn of(program: &Program) -> Self {
        let numbers = |turns: bool| {
            ordered_set(program.statements().filter_map(|statement| match statement {
                Statement::Draw(pen, Amount::Number(number)) if pen.is_turn() == turns => Some(*number),
                _ => None,
            }))
        };
        let counters = program.each_construct().filter_map(|construct| match construct.head {
            Head::For(_, counter) => counter,
            _ => None,
        });
        Self { lengths: Some(numbers(false)), angles: Some(numbers(true)), counters: Some(ordered_set(counters)) }
    }

    /// With the other's lists where it has none of its own.
    pub fn or(self, other: Self) -> Self {
        Self {
            lengths: self.lengths.or(other.lengths),
            angles: self.angles.or(other.angles),
            counters: self.counters.or(other.counters),
        }
    }

    /// With the program's numbers in each list that it has.
    pub fn with_those_of(self, program: &Program) -> Self {
        fn both<T: Ord>(own: Option<Vec<T>>, more: Option<Vec<T>>) -> Option<Vec<T>> {
            Some(ordered_set(own?.into_iter().chain(more?)))
        }
        let more = Self::of(program);
        Self {
            lengths: both(self.lengths, more.lengths),
            angles: both(self.angles, more.angles),
            counters: both(self.counters, more.counters),
        }
    }

    pub fn for_pen(&self, pen: Pen) -> Option<&[Number]> {
        if pen.is_turn() { self.angles.as_deref() } else { self.lengths.as_deref() }
    }

    fn breach(&self, statement: &Statement) -> Option<Breach> {
        match *statement {
            Statement::Draw(pen, amount) => {
                let offered = self.for_pen(pen)?;
                let is_offered = match amount {
                    Amount::Hole => true,
                    Amount::Number(number) => offered.contains(&number),
                    Amount::Variable(_) => !pen.is_turn(),
                };
                (!is_offered).then_some(Breach::Amount(pen, amount))
            }
            Statement::Construct(Construct { head: Head::For(_, Some(counter)), .. }) => {
                (!self.counters.as_ref()?.contains(&counter)).then_some(Breach::Counter(counter))
            }
            _ => None,
        }
    }
}

/// A way in which a program is not within limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Block(Block),
    Condition(Condition),
    Pair {
        block: Block,
        condition: Condition,
    },
    EmptyBody(Block),
    Size {
        blocks: usize,
        limit: usize,
    },
    Count {
        count: u32,
        limit: u32,
    },
    Uses {
        block: Block,
        uses: usize,
        limit: usize,
    },
    Recursion,
    Amount(Pen, Amount),
    Counter(Counter),
    /// It defines a given function in another way.
    Redefinition(Name),
}

impl Toolbox {
    /// With any count, any number of each block, every condition in every construct, and empty bodies.
    pub fn new(
        blocks: impl IntoIterator<Item = Block>,
        conditions: impl IntoIterator<Item = Condition>,
        max_blocks: Option<usize>,
    ) -> Self {
        let (blocks, conditions) = (ordered_set(blocks), ordered_set(conditions));
        Self {
            blocks,
            conditions,
            max_blocks,
            max_repeat: None,
            block_limits: BTreeMap::new(),
            block_conditions: BTreeMap::new(),
            empty_bodies: true,
            menus: Menus::default(),
            given: Vec::new(),
        }
    }

    /// The domain's default blocks and conditions, with no limit.
    pub fn full(domain: Domain) -> Self {
        Self::new(domain.default_blocks(), domain.default_conditions(), None)
    }

    pub fn has(&self, block: Block) -> bool {
        self.blocks.contains(if block == Block::Call { &Block::Define } else { &block })
    }

    /// Whether this kind of construct may test the condition.
    pub fn takes(&self, block: Block, condition: Condition) -> bool {
        self.conditions.contains(&condition)
            && self.block_conditions.get(&block).is_none_or(|own| own.contains(&condition))
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        self.blocks.iter().filter_map(|block| block.as_action())
    }

    pub fn pens(&self) -> impl Iterator<Item = Pen> + '_ {
        Pen::ALL.into_iter().filter(|&pen| self.has(Block::Draw(pen)))
    }

    /// Whether it has the block itself, or in a given function.
    pub fn reaches(&self, block: Block) -> bool {
        self.has(block) || self.given.iter().any(|given| given.written_out().uses(block) > 0)
    }

    /// The actions that a program within limits can run: its own, and those of the given functions.
    pub fn reachable_actions(&self) -> Vec<Action> {
        ordered_set(self.actions().chain(self.given.iter().flat_map(|given| given.written_out().actions())))
    }

    /// Whether a search can try every length, angle and counter that it allows.
    pub fn lists_its_numbers(&self) -> bool {
        let has_counters = self.menus.counters.is_some() || !self.has(Block::For);
        has_counters && self.pens().all(|pen| self.menus.for_pen(pen).is_some())
    }

    /// Whether it offers left turns or right turns, but not both.
    pub fn has_one_turn(&self) -> bool {
        self.has(Block::Action(Action::TurnLeft)) != self.has(Block::Action(Action::TurnRight))
    }

    /// The limit for the score and the proof: the task's own, or else the solution's size.
    pub fn limit_for(&self, solution: &Program) -> usize {
        self.max_blocks.unwrap_or_else(|| solution.blocks())
    }

    /// The first way in which the program is not within limits.
    pub fn breach(&self, program: &Program) -> Option<Breach> {
        let block = || {
            let is_lacking = |statement: &&Statement| match statement {
                Statement::Given(given) => !self.given.contains(given),
                other => other.block().is_some_and(|block| !self.has(block)),
            };
            program.statements().find(is_lacking)?.block().map(Breach::Block)
        };
        let redefinition = || {
            let mut names = self.given.iter().map(Given::name);
            names.find(|&name| program.definitions().any(|(own, _)| own == name)).map(Breach::Redefinition)
        };
        let heads = || program.each_construct().map(|construct| construct.head);
        let condition = || heads().filter_map(Head::condition).find(|condition| !self.conditions.contains(condition));
        let pair = || {
            let mut pairs = heads().filter_map(|head| Some((head.block(), head.condition()?)));
            let (block, condition) = pairs.find(|&(block, condition)| !self.takes(block, condition))?;
            Some(Breach::Pair { block, condition })
        };
        let number = || {
            let menus = Some(&self.menus).filter(|menus| **menus != Menus::default())?;
            program.statements().find_map(|statement| menus.breach(statement))
        };
        let empty_body = || {
            let is_refused = |construct: &&Construct| !self.empty_bodies && construct.bodies().any(Vec::is_empty);
            program.each_construct().find(is_refused).map(|construct| Breach::EmptyBody(construct.head.block()))
        };
        let size = || {
            let (limit, blocks) = (self.max_blocks?, program.blocks());
            (blocks > limit).then_some(Breach::Size { blocks, limit })
        };
        let count = || {
            let limit = self.max_repeat?;
            heads().filter_map(Head::count).find(|&count| count > limit).map(|count| Breach::Count { count, limit })
        };
        let uses = || {
            self.block_limits.iter().find_map(|(&block, &limit)| {
                let uses = program.uses(block);
                (uses > limit).then_some(Breach::Uses { block, uses, limit })
            })
        };
        redefinition()
            .or_else(block)
            .or_else(|| condition().map(Breach::Condition))
            .or_else(pair)
            .or_else(number)
            .or_else(size)
            .or_else(count)
            .or_else(uses)
            .or_else(empty_body)
            .or_else(|| program.recurses().then_some(Breach::Recursion))
    }

    /// Whether the program is within limits.
    pub fn admits(&self, program: &Program) -> bool {
        self.breach(program).is_none()
    }
}

pub fn ordered_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
