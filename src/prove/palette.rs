//! A toolbox with its actions and conditions numbered, so that sets of them are small words.

use arrayvec::ArrayVec;

use super::heads::{self, COUNTED, Heads, MAX_SENSORS, Tests, UNTIL, ones};
use crate::blocks::bytecode::MAX_STEPS;
use crate::blocks::things::Amount;
use crate::blocks::{Action, Block, Condition, Direction, Domain, GoalRule, Program, Sensor, Setup, Toolbox};

pub const MAX_WORKS: usize = 3;
pub const MAX_ACTIONS: usize = MAX_WORKS + Action::STEERING.len() + Action::EXTRA.len();
pub const CONSTRUCTS: [Block; 6] =
    [Block::Repeat, Block::RepeatUntil, Block::While, Block::If, Block::IfElse, Block::Define];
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

/// The one way in which the search spells each run of turns. A state stands for the turns so far, and 0 for none.
#[derive(Default)]
pub struct Spelling {
    pub turns_after: [Actions; 4],
    pub next: [[u8; MAX_ACTIONS]; 4],
    /// Whether left and right turns are both there, with no limit on any turn.
    pub has_both_turns: bool,
}

/// Works and conditions of the toolbox that a search does without.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Spared {
    pub works: Kinds,
    pub tests: Tests,
}

pub struct Palette {
    /// The works come first.
    pub actions: ArrayVec<Action, MAX_ACTIONS>,
    pub kinds: [Kinds; MAX_ACTIONS],
    pub works: Actions,
    pub turns: Actions,
    pub steps: Actions,
    /// For each work, those that take it back.
    pub undoing: [Actions; MAX_WORKS],
    pub spelling: Spelling,
    pub sensors: ArrayVec<Sensor, MAX_SENSORS>,
    pub conditions: Tests,
    /// Those of them that each kind of construct takes.
    taken: [Tests; CONSTRUCTS.len()],
    /// The conditions that work on the avatar's cell can change, and those on the bag. Each comes with its negation.
    pub on_amounts: Tests,
    pub on_bag: Tests,
    /// The largest count that is within limits and might finish.
    pub most_rounds: u16,
    /// The same, but as many as might finish if the toolbox has a loop that tests.
    pub most_rounds_of_any_loop: usize,
    /// How often each block may be used, by number.
    pub uses: [u8; MAX_BLOCK_KINDS],
    /// The blocks, as bits, whose limit a program of the size in question could pass.
    pub limited: u32,
    /// Whether some move goes a fixed way, whichever way the avatar faces.
    pub has_compass: bool,
    pub empty_bodies: bool,
    /// Whether an `IfElse` may need a branch that does nothing and yet is not empty. See [`super::padding`].
    pub needs_padding: bool,
    /// Whether a grid with no goal is checked after each move, as [`GoalRule::EachMove`] has it.
    pub checks_each_move: bool,
    /// Whether the work in loops and functions is left open until it matters. With a bag, or a check after each move,
    /// all of it always does.
    pub defers_work: bool,
    /// Whether the plain actions that end a program may as well set each cell right on the first visit.
    pub ends_in_one_pass: bool,
}

impl Palette {
    pub fn new(task: &Setup, rule: GoalRule, size_limit: usize) -> Self {
        let toolbox = &task.toolbox;
        let mut actions: ArrayVec<Action, MAX_ACTIONS> = toolbox.actions().collect();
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
        let walks_alike = task.grids.len() == 1 || !(has_compass || checks_each_move);
        let grades_amounts = task.grids.iter().all(|grid| grid.wanted_amount(grid.start.avatar.cell).is_some());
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
            spelling: Spelling::new(&actions, turns, limited & u32::from(turns) != 0),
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
            defers_work: works != 0 && !has_bag && !checks_each_move,
            ends_in_one_pass: grades_amounts && walks_alike && !has_bag,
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

    /// A function with fewer calls that run can give way to its body. If every action has a limit, a padding may hold
    /// a call that never runs, and have no other block to take instead.
    pub fn fewest_calls(&self) -> u8 {
        if self.needs_padding && self.free_action().is_none() { 1 } else { 2 }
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

    /// A program with no test spares no condition, since its structure has no place for one.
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

fn limits(toolbox: &Toolbox, actions: &[Action], size_limit: usize) -> ([u8; MAX_BLOCK_KINDS], u32) {
    let (mut uses, mut limited) = ([0; MAX_BLOCK_KINDS], 0);
    let constructs = CONSTRUCTS.into_iter().filter(|&block| toolbox.has(block));
    let blocks = actions.iter().copied().map(Block::Action).enumerate();
    for (number, block) in blocks.chain(constructs.map(|block| (Palette::number(block), block))) {
        let limit = toolbox.block_limits.get(&block).filter(|&&limit| limit < size_limit);
        uses[number] = limit.map_or(u8::MAX, |&limit| limit as u8);
        limited |= u32::from(limit.is_some()) << number;
    }
    (uses, limited)
}

impl Spelling {
    fn new(actions: &[Action], turns: Actions, is_limited: bool) -> Self {
        let mut spelling = Self::default();
        if is_limited {
            // No turn may stand in for another, but among any four some neighbours cancel out.
            for length in 0..3 {
                spelling.turns_after[length] = turns;
                spelling.next[length].fill(length as u8 + 1);
            }
            return spelling;
        }
        // The state is the way that the turns leave an avatar that faced north. Each is reached by one shortest run.
        let mut reached = ArrayVec::<Direction, 4>::from_iter([Direction::North]);
        let mut done = 0;
        while let Some(&facing) = reached.get(done) {
            done += 1;
            for turn in ones(turns) {
                let after = actions[turn].motion(facing).facing;
                if !reached.contains(&after) {
                    reached.push(after);
                    spelling.turns_after[facing as usize] |= 1 << turn;
                    spelling.next[facing as usize][turn] = after as u8;
                }
            }
        }
        spelling.has_both_turns = actions.contains(&Action::TurnLeft) && actions.contains(&Action::TurnRight);
        spelling
    }
}
