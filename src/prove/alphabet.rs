//! A toolbox with its actions and conditions numbered, so that sets of them are small words.

use arrayvec::ArrayVec;

use super::heads::{self, COUNTED, Heads, MAX_SENSORS, Tests, UNTIL, ones};
use super::rules::{Pruning, Rule};
use super::spelling::Spelling;
use crate::blocks::bytecode::MAX_STEPS;
use crate::blocks::things::Amount;
use crate::blocks::{Action, Block, Condition, Direction, Domain, Given, GoalRule, Program, Sensor, Setup, Toolbox};

pub const MAX_WORKS: usize = 3;
pub const MAX_ACTIONS: usize = MAX_WORKS + Action::STEERING.len() + Action::EXTRA.len();
pub const CONSTRUCTS: [Block; 6] =
    [Block::RepeatUntil, Block::While, Block::Repeat, Block::If, Block::IfElse, Block::Define];
/// Blocks are numbered too: the actions, and then the constructs.
pub const MAX_BLOCK_KINDS: usize = MAX_ACTIONS + CONSTRUCTS.len();

/// Actions by their numbers, as bits.
pub type Actions = u16;

const _: () = {
    assert!(MAX_ACTIONS <= Actions::BITS as usize && MAX_BLOCK_KINDS <= u32::BITS as usize);
    let common_sensors = Sensor::PATHS.len() + Direction::ALL.len() + [Sensor::Bag].len();
    let mut world = 0;
    while world < Domain::ALL.len() {
        let rules = Domain::ALL[world].rules();
        assert!(rules.works.len() <= MAX_WORKS && common_sensors + rules.looks.len() <= MAX_SENSORS);
        world += 1;
    }
};

/// Kinds of action that a grid can be known to need, as bits. Each work is a kind, with its own number.
pub type Kinds = u8;

/// Stands for a work that the toolbox lacks.
pub const NO_WORK: u8 = MAX_WORKS as u8;
pub const WORKS: Kinds = (2 << NO_WORK) - 1;
pub const STEP: Kinds = WORKS + 1;
pub const TURN: Kinds = STEP << 1;

/// The blocks that it takes to have each of these kinds. By table, as the portable instruction set counts no bits.
#[inline]
pub fn blocks_for(kinds: Kinds) -> u32 {
    const OUT_OF_REACH: u16 = 1000;
    const TABLE: [u16; 2 * TURN as usize] = {
        let (mut table, mut kinds) = ([OUT_OF_REACH; _], 0);
        while kinds < table.len() {
            if kinds >> NO_WORK & 1 == 0 {
                table[kinds] = kinds.count_ones() as u16;
            }
            kinds += 1;
        }
        table
    };
    TABLE[usize::from(kinds) % TABLE.len()].into()
}

/// How often each block may be used, by its number.
pub type Uses = [u8; MAX_BLOCK_KINDS];

/// Works and conditions of the toolbox that a search does without.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Spared {
    pub works: Kinds,
    pub tests: Tests,
}

pub struct Alphabet {
    /// The works come first. One that only a given function has may be used no times.
    pub actions: ArrayVec<Action, MAX_ACTIONS>,
    pub kinds: [Kinds; MAX_ACTIONS],
    pub works: Actions,
    pub turns: Actions,
    pub steps: Actions,
    /// For each work, those that take it back.
    pub undoing: [Actions; MAX_WORKS],
    pub spelling: Spelling,
    /// Whether left and right turns are both there, with no limit on any turn.
    pub turns_freely: bool,
    pub sensors: ArrayVec<Sensor, MAX_SENSORS>,
    conditions: Tests,
    /// Those of them that each kind of construct takes.
    taken: [Tests; CONSTRUCTS.len()],
    /// The conditions that work on the avatar's cell can change, and those on the bag. Each comes with its negation.
    pub on_amounts: Tests,
    pub on_bag: Tests,
    /// The largest count that is within limits and might finish.
    pub most_rounds: u16,
    /// The same, but as many as might finish if the toolbox has a loop that tests.
    pub most_rounds_of_any_loop: usize,
    pub uses: Uses,
    /// The blocks, as bits, whose limit a program of the size in question could pass.
    pub limited: u32,
    /// Whether some move goes a fixed way, whichever way the avatar faces.
    pub has_compass: bool,
    pub empty_bodies: bool,
    /// Whether an `IfElse` may need a branch that does nothing and yet is not empty. See [`super::padding`].
    pub needs_padding: bool,
    /// Whether a grid with no goal is checked after each move, as [`GoalRule::EachMove`] has it.
    pub checks_each_move: bool,
    /// Whether the work in loops and functions is left to [`super::slots`]. That cannot be done where each unit of it
    /// matters at once: with a bag, or a check after each move.
    pub defers_work: bool,
    pub given: Vec<Given>,
}

impl Alphabet {
    pub fn new(task: &Setup, rule: GoalRule, size_limit: usize, pruning: &Pruning) -> Self {
        let toolbox = &task.toolbox;
        let mut actions: ArrayVec<Action, MAX_ACTIONS> = toolbox.reachable_actions().into_iter().collect();
        actions.sort_by_key(|action| !action.is_work());
        let those = |test: &dyn Fn(Action) -> bool| -> Actions {
            actions.iter().enumerate().map(|(number, &action)| Actions::from(test(action)) << number).sum()
        };
        let mut sensors = ArrayVec::<Sensor, MAX_SENSORS>::new();
        let (mut conditions, mut taken) = (0, [0; CONSTRUCTS.len()]);
        for &condition @ Condition { sensor, negated } in &toolbox.conditions {
            sensors.extend((!sensors.contains(&sensor)).then_some(sensor));
            let test = heads::condition(sensors.iter().take_while(|&&other| other != sensor).count(), negated);
            conditions |= test;
            for (block, taken) in CONSTRUCTS.into_iter().zip(&mut taken) {
                *taken |= if toolbox.takes(block, condition) { test } else { 0 };
            }
        }
        for Condition { sensor, .. } in toolbox.given.iter().flat_map(|given| given.written_out().conditions()) {
            sensors.extend((!sensors.contains(&sensor)).then_some(sensor));
        }
        let both_ways = |test: fn(Sensor) -> bool| {
            let chosen = sensors.iter().enumerate().filter(|(_, sensor)| test(**sensor));
            chosen.map(|(number, _)| heads::condition(number, false) | heads::condition(number, true)).sum()
        };
        let (uses, limited) = limits(toolbox, &actions, size_limit);
        let (works, turns) = (those(&Action::is_work), those(&Action::is_turn));
        let most_rounds = toolbox.max_repeat.map_or(MAX_STEPS, |most| most.min(MAX_STEPS.into()) as u16);
        let has_open_loop = toolbox.has(Block::While) || toolbox.has(Block::RepeatUntil);
        let has_bag = task.grids.iter().any(|grid| grid.start.bag.is_some());
        let has_compass = those(&|action| matches!(action, Action::MoveTowards(_))) != 0;
        let checks_each_move = rule == GoalRule::EachMove && task.grids.iter().any(|grid| grid.goal().is_none());
        let has_turn_limit = limited & u32::from(turns) != 0;
        let has_both_turns = [Action::TurnLeft, Action::TurnRight].iter().all(|turn| actions.contains(turn));
        Self {
            kinds: std::array::from_fn(|number| match actions.get(number) {
                Some(Action::Work(_)) => 1 << number,
                Some(action) if action.is_turn() => TURN,
                Some(_) => STEP,
                None => 0,
            }),
            works,
            turns,
            steps: those(&Action::is_move),
            undoing: std::array::from_fn(|work| {
                those(&|other| actions.get(work).is_some_and(|own| other.undoes(*own)))
            }),
            spelling: Spelling::new(&actions, turns, has_turn_limit, pruning),
            turns_freely: has_both_turns && !has_turn_limit,
            conditions,
            taken,
            on_amounts: both_ways(|sensor| matches!(sensor, Sensor::Look(look) if look.amount != Amount::Any)),
            on_bag: if has_bag { both_ways(|sensor| sensor == Sensor::Bag) } else { 0 },
            most_rounds,
            most_rounds_of_any_loop: if has_open_loop { MAX_STEPS } else { most_rounds }.into(),
            uses,
            limited,
            has_compass,
            empty_bodies: toolbox.empty_bodies,
            needs_padding: !toolbox.empty_bodies && uses[Self::number(Block::IfElse)] > 0,
            checks_each_move,
            defers_work: works != 0 && !has_bag && !checks_each_move && pruning.applies(Rule::Slots),
            given: toolbox.given.clone(),
            actions,
            sensors,
        }
    }

    /// The number of a construct's kind.
    pub fn number(construct: Block) -> usize {
        MAX_ACTIONS + CONSTRUCTS.iter().take_while(|&&other| other != construct).count()
    }

    /// The conditions that work can change.
    #[inline]
    pub fn changeable(&self) -> Tests {
        self.on_amounts | self.on_bag
    }

    pub fn is_limited(&self, number: usize) -> bool {
        self.limited >> number & 1 == 1
    }

    pub fn has(&self, construct: Block) -> bool {
        self.uses[Self::number(construct)] > 0
    }

    /// An action that a program may have any number of.
    pub fn free_action(&self) -> Option<Action> {
        (0..self.actions.len()).find(|&number| !self.is_limited(number)).map(|number| self.actions[number])
    }

    /// The calls that must run for a function to be worth defining.
    pub fn fewest_calls(&self, pruning: &Pruning) -> u8 {
        // Its body can take the place of its only call. But a padding may hold a second call that never runs, and if
        // every action has a limit, have no other block to take instead.
        let may_be_padding = self.needs_padding && self.free_action().is_none();
        if !may_be_padding && pruning.applies(Rule::SingleCall) { 2 } else { 1 }
    }

    /// The useful heads of a loop or a conditional, whether or not the toolbox has the block.
    pub fn tests(&self, block: Block) -> Tests {
        match block {
            Block::Repeat if self.most_rounds >= Heads::FEWEST_USEFUL => COUNTED,
            Block::RepeatUntil => UNTIL,
            Block::While | Block::If | Block::IfElse => self.taken[Self::number(block) - MAX_ACTIONS],
            _ => 0,
        }
    }

    /// The conditions that hold, given what each sensor finds. Those of a sensor with no answer are left out.
    pub fn holding(&self, finds: impl Fn(Sensor) -> Option<bool>) -> Tests {
        let answers = self.sensors.iter().enumerate();
        answers.filter_map(|(number, &sensor)| Some(heads::condition(number, !finds(sensor)?))).sum()
    }

    /// The works and conditions that a program does without. One with no test spares no condition, as no program of its
    /// structure has any.
    pub fn unused_by(&self, program: &Program) -> Spared {
        let is_unused = |&work: &usize| program.uses(Block::Action(self.actions[work])) == 0;
        let used: Vec<Condition> = program.conditions().collect();
        let is_untested = |&test: &Tests| self.first_condition(test).is_some_and(|test| !used.contains(&test));
        Spared {
            works: ones(self.works).filter(is_unused).map(|work| 1 << work).sum(),
            tests: ones(if used.is_empty() { 0 } else { self.conditions })
                .map(|test| 1 << test)
                .filter(is_untested)
                .sum(),
        }
    }

    pub fn first_condition(&self, tests: Tests) -> Option<Condition> {
        heads::first_condition(tests).map(|(sensor, negated)| Condition { sensor: self.sensors[sensor], negated })
    }
}

fn limits(toolbox: &Toolbox, actions: &[Action], size_limit: usize) -> (Uses, u32) {
    let (mut uses, mut limited) = ([0; MAX_BLOCK_KINDS], 0);
    let constructs = CONSTRUCTS.into_iter().filter(|&block| toolbox.has(block));
    let blocks = actions.iter().copied().map(Block::Action).enumerate();
    for (number, block) in blocks.chain(constructs.map(|block| (Alphabet::number(block), block))) {
        let limit = toolbox.block_limits.get(&block).copied().filter(|&limit| limit < size_limit);
        let limit = if toolbox.has(block) { limit } else { Some(0) };
        uses[number] = limit.map_or(u8::MAX, |limit| limit as u8);
        limited |= u32::from(limit.is_some()) << number;
    }
    (uses, limited)
}
