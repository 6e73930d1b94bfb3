//! The one search. It grows a program only where its run arrives, so one crash discards every program that begins so.
//!
//! Each top-level statement runs on every grid before the next is begun. Between two of them only the state of the
//! grids matters, so beginnings that reach the same state are searched once.

use rustc_hash::FxHashMap;

use super::cycles::Cycles;
use super::draft::{Debt, Node, Op, Place, Reader};
use super::execute::Run;
use super::field::{Avatar, Field, Kinds, kind};
use super::filter::{Filter, MAX_NESTING, Shape, ShapeId};
use super::heads::{self, Heads};
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Action, Block, Bytecode, Domain, GoalRule, Program, Task};
use crate::budget::{Budget, Stop};

/// Keeps a search's table of states under 10 MB. Once it is full, further states are searched without merging.
const MAX_STATES: usize = 220_000;
/// With fewer blocks left, searching a state again costs less than looking it up.
const FEWEST_BLOCKS_TO_MERGE: u8 = 3;
const TURNS: u8 = bit(Action::TurnLeft) | bit(Action::TurnRight);
const MARKER_ACTIONS: u8 = bit(Action::PickMarker) | bit(Action::PutMarker);

const fn bit(action: Action) -> u8 {
    1 << action as u8
}

/// A task, ready to be searched with any number of filters.
pub struct Searcher<'a> {
    task: &'a Task,
    rule: GoalRule,
    field: Field,
    cycles: Cycles,
    nodes: Vec<Node>,
}

/// A search with one filter, which goes through the sizes in rising order.
pub struct Quest {
    filter: Filter,
    /// The filter admits no solution of fewer blocks.
    size: usize,
    /// The most blocks with which each state between top-level statements has been searched.
    searched: FxHashMap<(u64, u64), u8>,
    /// Merging may swap a beginning for one that takes more steps. It stops when that has cost a solution.
    merges: bool,
}

impl Quest {
    pub fn new(filter: Filter) -> Self {
        Self::from_size(filter, 0)
    }

    /// For a filter that is known to admit no smaller solution.
    pub fn from_size(filter: Filter, size: usize) -> Self {
        Self { filter, size, searched: FxHashMap::default(), merges: true }
    }

    /// The smallest size that is not exhausted.
    pub fn size(&self) -> usize {
        self.size
    }
}

impl<'a> Searcher<'a> {
    pub fn new(task: &'a Task, rule: GoalRule, limit: usize) -> Self {
        Self { task, rule, field: Field::new(&task.grids, limit), cycles: Cycles::new(), nodes: Vec::with_capacity(64) }
    }

    /// Searches the quest's next size. A quest that has found a program, or was stopped, is over.
    pub fn deepen(&mut self, quest: &mut Quest, budget: &mut Budget) -> Result<Option<Program>, Stop> {
        loop {
            let mut walk = Walk::new(self, quest, budget);
            match walk.start() {
                Ok(()) => break,
                Err(Halt::Found) => return Ok(walk.found),
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::TooManySteps) => quest.merges = false,
            }
        }
        quest.size += 1;
        Ok(None)
    }

    /// Whether the toolbox has every kind of action that the grids need.
    pub fn has_needed_actions(&self) -> bool {
        let offered = self.task.toolbox.actions().fold(0, |kinds, action| kinds | kind(action));
        self.field.starts.iter().enumerate().all(|(grid, &avatar)| self.field.needs(grid, avatar) & !offered == 0)
    }
}

/// Why a walk ended before it was exhausted. It then leaves the draft as it stands.
pub enum Halt {
    Found,
    TooManySteps,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub type Flow = Result<(), Halt>;

/// The blocks that are left, and the claims on them.
#[derive(Clone, Copy, Default)]
pub struct Stock {
    pub left: u8,
    constructs_used: u8,
    /// The constructs of the structure that are not yet placed.
    constructs_owed: u8,
    /// One for each construct that cannot do without an action of its own.
    actions_owed: u8,
    /// The kinds of action that were needed when this top-level statement began, and those that it has.
    needed: Kinds,
    placed: Kinds,
    /// Whether this top-level statement runs on just one grid.
    pub alone: bool,
}

impl Stock {
    #[inline]
    fn suffices(self, avatar: Avatar) -> bool {
        const BITS_SET: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let missing = BITS_SET[usize::from((self.needed | avatar.marker_needs()) & !self.placed & 15)];
        u32::from(self.constructs_owed) + u32::from(self.actions_owed.max(missing)) <= self.left.into()
    }
}

/// The depth-first search of one size.
pub struct Walk<'a> {
    task: &'a Task,
    rule: GoalRule,
    pub field: &'a mut Field,
    pub cycles: &'a mut Cycles,
    pub nodes: &'a mut Vec<Node>,
    pub budget: &'a mut Budget,
    filter: &'a Filter,
    searched: Option<&'a mut FxHashMap<(u64, u64), u8>>,
    actions: u8,
    loops: Heads,
    ifs: Heads,
    if_elses: Heads,
    /// The bits of all watched bodies; a value that no run reaches if there are none.
    pub watched: u32,
    pub stock: Stock,
    /// The first node of each top-level statement.
    statements: Vec<u16>,
    /// Where the last statement left each grid that it has run on, and finds the others.
    avatars: [Avatar; MAX_GRIDS],
    /// The grids, as bits, whose goal has not been touched.
    running: u8,
    pub grid: usize,
    /// The cell that ends the run on this grid when a move reaches it; a border cell if there is none.
    pub finish: u32,
    found: Option<Program>,
}

impl<'a> Walk<'a> {
    fn new(searcher: &'a mut Searcher, quest: &'a mut Quest, budget: &'a mut Budget) -> Self {
        let Searcher { task, rule, field, cycles, nodes } = searcher;
        let offered = |block| heads::offered(&task.toolbox, block);
        nodes.clear();
        Self {
            task,
            rule: *rule,
            avatars: std::array::from_fn(|grid| field.starts.get(grid).copied().unwrap_or_default()),
            field,
            cycles,
            nodes,
            budget,
            filter: &quest.filter,
            searched: quest.merges.then_some(&mut quest.searched),
            actions: task.toolbox.actions().map(bit).sum(),
            loops: offered(Block::Repeat) | offered(Block::RepeatUntil) | offered(Block::While),
            ifs: offered(Block::If),
            if_elses: offered(Block::IfElse),
            watched: if let Filter::Idling(structure) = &quest.filter { structure.watched } else { u32::MAX },
            stock: Stock { left: quest.size as u8, ..Stock::default() },
            statements: Vec::with_capacity(16),
            running: (1 << task.grids.len()) - 1,
            grid: 0,
            finish: 0,
            found: None,
        }
    }

    fn start(&mut self) -> Flow {
        self.budget.spend(5)?;
        let pending = matches!(self.filter, Filter::Idling(_)).then_some(0);
        (self.stock.constructs_owed, self.stock.actions_owed) = self.remainder(pending);
        self.begin_statement(pending, Run::default())
    }

    fn remainder(&self, pending: Option<ShapeId>) -> (u8, u8) {
        if let Filter::Idling(structure) = self.filter { structure.remainder(pending) } else { (0, 0) }
    }

    fn shapes(&self) -> &'a [Shape] {
        if let Filter::Idling(structure) = self.filter { &structure.shapes } else { &[] }
    }

    fn running_grids(&self) -> impl Iterator<Item = usize> + use<> {
        ones(self.running)
    }

    /// Runs the last top-level statement on the next grid, or goes on to the next statement.
    pub fn leave_grid(&mut self, run: Run, touched: bool) -> Flow {
        let (grid, finish, running, avatar) = (self.grid, self.finish, self.running, self.avatars[self.grid]);
        let statement = usize::from(self.statements[self.statements.len() - 1]);
        self.avatars[grid] = run.avatar;
        self.running &= !(u8::from(touched) << grid);
        if let Some(next) = self.running_grids().find(|&next| next > grid) {
            let run = self.enter_grid(next, run);
            self.run(statement, run)?;
        } else {
            let pending = self.nodes[usize::from(self.nodes[statement].next)].place.pending;
            // A debt that is still unpaid belongs to a body that no run has entered.
            if (self.stock.constructs_owed, self.stock.actions_owed) == self.remainder(pending) {
                self.begin_statement(pending, run)?;
            }
        }
        (self.grid, self.finish, self.running, self.avatars[grid]) = (grid, finish, running, avatar);
        Ok(())
    }

    fn enter_grid(&mut self, grid: usize, run: Run) -> Run {
        let touches = self.rule == GoalRule::Touch && self.task.domain == Domain::Maze;
        self.grid = grid;
        self.finish = if touches { self.field.targets[grid] } else { 0 };
        Run { avatar: self.avatars[grid], rounds: 0, steps: 0, ..run }
    }

    /// Ends the program here if it solves the task, and otherwise tries every next top-level statement.
    fn begin_statement(&mut self, pending: Option<ShapeId>, run: Run) -> Flow {
        let (mut fewest, mut needed) = (0, 0);
        for grid in self.running_grids() {
            fewest = fewest.max(self.field.fewest_actions(self.avatars[grid]));
            needed |= self.field.needs(grid, self.avatars[grid]);
        }
        if fewest == 0 && pending.is_none() {
            return self.accept();
        }
        let stock = Stock { needed, placed: 0, alone: self.running.is_power_of_two(), ..self.stock };
        let may_construct = pending.is_some() || self.may_construct(0);
        // Without a loop no block runs twice. With one, there is the loop and an action of each kind.
        let in_reach = fewest <= stock.left.into()
            || (may_construct && self.loops != 0 && needed.count_ones() < stock.left.into());
        if !in_reach || stock.left == 0 || self.running == 0 || !stock.suffices(Avatar::default()) {
            return Ok(());
        }
        // Nothing may follow a `RepeatUntil`.
        let last = self.statements.last().map(|&last| (usize::from(last), self.nodes[usize::from(last)].heads));
        if last.is_some_and(|(_, heads)| heads == heads::UNTIL) || self.was_searched(pending, &run) {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.stock, stock);
        last.inspect(|&(last, _)| self.nodes[last].heads &= !heads::UNTIL);
        let run = self.enter_grid(self.running.trailing_zeros() as usize, run);
        let actions = if may_construct { self.actions } else { self.closing_actions(run.avatar) };
        let at = self.nodes.len();
        self.statements.push(at as u16);
        self.nodes.push(Node::end(Op::Done, at, Place { actions, ..self.empty_place(0, Debt::None, pending) }));
        self.write_statement(at, &run)?;
        self.nodes.pop();
        self.statements.pop();
        last.inspect(|&(last, heads)| self.nodes[last].heads = heads);
        self.stock = before;
        Ok(())
    }

    /// The plain actions that end a program may as well set each cell right on the first visit, and touch no other.
    fn closing_actions(&self, avatar: Avatar) -> u8 {
        self.actions
            & match self.field.excess(avatar.spot) {
                0 => !MARKER_ACTIONS,
                1.. => bit(Action::PickMarker),
                _ => bit(Action::PutMarker),
            }
    }

    /// Says whether this state has been searched with as many blocks left, and notes that it now is.
    fn was_searched(&mut self, pending: Option<ShapeId>, run: &Run) -> bool {
        let left = self.stock.left;
        if left < FEWEST_BLOCKS_TO_MERGE {
            return false;
        }
        let progress = match self.filter {
            Filter::Within(bounds) => bounds.constructs.map_or(0, |_| self.stock.constructs_used.into()),
            Filter::Idling(structure) => pending.map_or(u64::MAX, |id| {
                let has_idled = run.twice != structure.shapes[usize::from(id)].watched_before;
                2 * u64::from(id) + u64::from(has_idled)
            }),
        };
        let spots: u64 = self.running_grids().map(|grid| u64::from(self.avatars[grid].spot) << (16 * grid)).sum();
        let key = (spots ^ run.tally.signature as u64, progress ^ (run.tally.signature >> 64) as u64);
        let Some(searched) = &mut self.searched else { return false };
        if let Some(most) = searched.get_mut(&key) {
            let was_searched = *most >= left;
            *most = left.max(*most);
            return was_searched;
        }
        if searched.len() < MAX_STATES {
            searched.insert(key, left);
        }
        false
    }

    /// Has the plain interpreter confirm the draft. Only the step limit can make it disagree.
    #[cold]
    fn accept(&mut self) -> Flow {
        self.budget.spend(100)?;
        let merges = self.searched.is_some();
        let reader =
            Reader { nodes: self.nodes, toolbox: &self.task.toolbox, prefers_counts: !merges, shapes: self.shapes() };
        let program = reader.program(&self.statements);
        if Bytecode::compile(&program).is_some_and(|code| code.solves(self.task, self.rule)) {
            self.found = Some(program);
            return Err(Halt::Found);
        }
        self.budget.spend(5000)?;
        if merges { Err(Halt::TooManySteps) } else { Ok(()) }
    }

    /// Tries every way to go on at the open end of a body: ending it, or writing one more statement.
    pub fn grow(&mut self, at: usize, run: &Run) -> Flow {
        let Place { debt, pending, .. } = self.nodes[at].place;
        let set_other_debt = |walk: &mut Self, other: Option<Debt>| {
            if let Debt::Shared(offset) = debt {
                walk.nodes[at.wrapping_add_signed(offset.into())].place.debt = other.unwrap_or(Debt::Shared(-offset));
            }
        };
        if debt != Debt::Own && pending.is_none() {
            set_other_debt(self, Some(Debt::Own));
            self.nodes[at].open = false;
            self.run(at, *run)?;
            self.nodes[at].open = true;
        }
        set_other_debt(self, Some(Debt::None));
        self.write_statement(at, run)?;
        set_other_debt(self, None);
        Ok(())
    }

    /// Puts each possible statement in the place of an end, and runs on.
    fn write_statement(&mut self, at: usize, run: &Run) -> Flow {
        let (end, before, after) = (self.nodes[at], self.stock, self.nodes.len());
        let paid = u8::from(end.place.debt != Debt::None);
        let stock = Stock { left: before.left - 1, actions_owed: before.actions_owed - paid, ..before };
        self.nodes.push(end);
        for action in ones(end.place.actions).map(|index| Action::ALL[index]) {
            self.stock = Stock { placed: stock.placed | kind(action), ..stock };
            if self.stock.suffices(run.avatar) {
                self.nodes[after] = self.end_after_action(end, action);
                self.nodes[at] = Node { op: Op::of(action), next: after as u16, ..end };
                self.run(at, *run)?;
            }
        }
        self.stock = stock;
        if stock.left > 0 {
            self.write_construct(at, end, run)?;
        }
        self.nodes.truncate(after);
        (self.nodes[at], self.stock) = (end, before);
        Ok(())
    }

    /// Allows each run of actions in just one of its equal spellings, and no `Repeat` that plain actions can replace.
    #[inline]
    fn end_after_action(&self, end: Node, action: Action) -> Node {
        let both_turns = self.actions & TURNS == TURNS;
        let (turns, length) = (if action.is_turn() { end.place.turns + 1 } else { 0 }, end.place.length + 1);
        let most_turns = match action {
            _ if !both_turns => 3,
            Action::TurnLeft => 2,
            _ => 1,
        };
        let barred = match action {
            Action::Move => 0,
            Action::PickMarker => bit(Action::PutMarker),
            Action::PutMarker => bit(Action::PickMarker),
            _ if turns < most_turns => MARKER_ACTIONS | (TURNS & !bit(action)),
            _ => MARKER_ACTIONS | TURNS,
        };
        let unsuitable = match length {
            _ if both_turns && turns == length => heads::ALL_COUNTS,
            1 => heads::count(2),
            _ => 0,
        };
        let place = Place { debt: Debt::None, actions: self.actions & !barred, turns, length, ..end.place };
        Node { heads: !unsuitable, watch: 0, place, ..end }
    }

    fn may_construct(&self, nesting: u8) -> bool {
        let Filter::Within(bounds) = self.filter else { return false };
        self.loops | self.ifs | self.if_elses != 0
            && nesting < bounds.nesting
            && bounds.constructs.is_none_or(|most| self.stock.constructs_used < most)
    }

    fn empty_place(&self, nesting: u8, debt: Debt, pending: Option<ShapeId>) -> Place {
        Place { nesting, debt, pending, actions: self.actions, turns: 0, length: 0 }
    }

    fn write_construct(&mut self, at: usize, end: Node, run: &Run) -> Flow {
        let stock = Stock { constructs_used: self.stock.constructs_used + 1, ..self.stock };
        if let Some(id) = end.place.pending {
            self.stock = Stock { constructs_owed: stock.constructs_owed - 1, ..stock };
            return self.write_shape(at, end, self.shapes()[usize::from(id)], true, run);
        }
        let Filter::Within(bounds) = self.filter else { return Ok(()) };
        if !self.may_construct(end.place.nesting) {
            return Ok(());
        }
        // An `IfElse` that may leave a branch empty can do all that an `If` can.
        let ifs = if bounds.empty_branches && self.if_elses != 0 { 0 } else { self.ifs };
        for (block, heads) in [(Block::Repeat, self.loops), (Block::If, ifs), (Block::IfElse, self.if_elses)] {
            let owed = if block == Block::IfElse && !bounds.empty_branches { 2 } else { 1 };
            self.stock = Stock { actions_owed: stock.actions_owed + owed, ..stock };
            let shape = Shape { block, heads, inner: [None; 2], next: None, watch: 0, watched_before: 0 };
            self.write_shape(at, end, shape, bounds.empty_branches, run)?;
        }
        Ok(())
    }

    /// Writes a construct with empty bodies. Its end is the last node so far.
    fn write_shape(&mut self, at: usize, end: Node, shape: Shape, empty_branches: bool, run: &Run) -> Flow {
        let heads = self.useful_heads(shape, end.place.nesting, run);
        if heads == 0 || !self.stock.suffices(run.avatar) {
            return Ok(());
        }
        if end.place.nesting == MAX_NESTING {
            return Err(Stop::WorkLimit.into());
        }
        let after = self.nodes.len() - 1;
        let debts = match shape.block {
            _ if !shape.is_leaf() => [Debt::None; 2],
            Block::IfElse if empty_branches => [Debt::Shared(1), Debt::Shared(-1)],
            _ => [Debt::Own; 2],
        };
        let (op, end_op, target) =
            if shape.block.is_loop() { (Op::Loop, Op::Again, at) } else { (Op::Branch, Op::Rejoin, after) };
        let [first, second] = [0, 1].map(|body| {
            let place = self.empty_place(end.place.nesting + 1, debts[body], shape.inner[body]);
            Node { watch: shape.watch << body, ..Node::end(end_op, target, place) }
        });
        let second = if shape.block == Block::IfElse { second } else { Node { open: false, watch: 0, ..second } };
        let place =
            Place { length: end.place.length + 1, ..self.empty_place(end.place.nesting, Debt::None, shape.next) };
        self.nodes[after] = Node { heads: Heads::MAX, watch: 0, place, ..end };
        self.nodes[at] = Node { op, next: after as u16, heads, ..end };
        self.nodes.extend([first, second]);
        self.run(at, *run)?;
        self.nodes.truncate(after + 1);
        Ok(())
    }

    fn useful_heads(&self, shape: Shape, nesting: u8, run: &Run) -> Heads {
        if shape.block.is_loop() {
            return if nesting == 0 { shape.heads } else { shape.heads & !heads::UNTIL };
        }
        let holding = self.field.holding(run.avatar.spot);
        let mut heads = shape.heads;
        // Swapping the branches negates the condition, so the first branch may as well be the first to run.
        if shape.block == Block::IfElse && shape.is_leaf() {
            heads = (heads | heads::negations(heads)) & holding;
        }
        // A top-level conditional is of use only where it tells the grids apart.
        if nesting == 0 {
            let differing = self.running_grids().map(|grid| self.field.holding(self.avatars[grid].spot) ^ holding);
            heads &= differing.fold(0, |all, heads| all | heads);
        }
        heads
    }
}

/// The places of the bits that are set, lowest first.
#[inline]
fn ones(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
