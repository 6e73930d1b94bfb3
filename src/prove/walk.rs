//! The top level of the search.
//!
//! Each top-level statement runs on every grid before the next is begun. Between two of them only the state of the
//! grids matters, so beginnings that reach the same state are searched once.

use rustc_hash::FxHashMap;

use super::cycles::Cycles;
use super::draft::{Debt, Node, Op, Place, Reader};
use super::execute::Run;
use super::field::{Avatar, Field, Kinds, count};
use super::filter::{Filter, Shape, ShapeId};
use super::grow::{MARKER_ACTIONS, bit, ones};
use super::heads::{self, Heads};
use super::search::{Quest, Searcher};
const MAX_GRIDS: usize = 4;
use crate::blocks::{Action, Block, Bytecode, Domain, GoalRule, Program, Task};
use crate::budget::{Budget, Stop};

/// Keeps a search's table of states under 10 MB. Once it is full, further states are searched without merging.
const MAX_STATES: usize = 220_000;
/// With fewer blocks left, searching a state again costs less than looking it up.
const FEWEST_BLOCKS_TO_MERGE: u8 = 3;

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
    pub constructs_used: u8,
    /// The constructs of the structure that are not yet placed.
    pub constructs_owed: u8,
    /// One for each construct that cannot do without an action of its own.
    pub actions_owed: u8,
    /// The kinds of action that were needed when this top-level statement began, and those that it has.
    pub needed: Kinds,
    pub placed: Kinds,
    /// Whether this top-level statement runs on just one grid.
    pub alone: bool,
}

impl Stock {
    #[inline]
    pub fn suffices(self, avatar: Avatar) -> bool {
        let missing = count((self.needed | avatar.marker_needs()) & !self.placed);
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
    pub filter: &'a Filter,
    searched: Option<&'a mut FxHashMap<(u64, u64), u8>>,
    pub actions: u8,
    pub loops: Heads,
    pub ifs: Heads,
    pub if_elses: Heads,
    /// The bits of all watched bodies; a value that no run reaches if there are none.
    pub watched: u32,
    pub stock: Stock,
    /// Each construct whose heads a run has narrowed, with those that it had.
    pub narrowings: Vec<(u32, Heads)>,
    /// The first node of each top-level statement.
    statements: Vec<u16>,
    /// Where the last statement left each grid that it has run on, and finds the others.
    pub avatars: [Avatar; MAX_GRIDS],
    /// The grids, as bits, whose goal has not been touched.
    running: u8,
    pub grid: usize,
    /// The cell that ends the run on this grid when a move reaches it; a border cell if there is none.
    pub finish: u32,
    pub found: Option<Program>,
}

impl<'a> Walk<'a> {
    pub fn new(searcher: &'a mut Searcher, quest: &'a mut Quest, budget: &'a mut Budget) -> Self {
        let Searcher { task, rule, field, cycles, nodes } = searcher;
        let offered = |block| heads::offered(&task.toolbox, block);
        let left = quest.size() as u8;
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
            stock: Stock { left, ..Stock::default() },
            narrowings: Vec::with_capacity(64),
            statements: Vec::with_capacity(16),
            running: (1 << task.grids.len()) - 1,
            grid: 0,
            finish: 0,
            found: None,
        }
    }

    pub fn start(&mut self) -> Flow {
        self.budget.spend(25)?;
        let pending = matches!(self.filter, Filter::Idling(_)).then_some(0);
        (self.stock.constructs_owed, self.stock.actions_owed) = self.remainder(pending);
        self.begin_statement(pending, Run::default())
    }

    fn remainder(&self, pending: Option<ShapeId>) -> (u8, u8) {
        if let Filter::Idling(structure) = self.filter { structure.remainder(pending) } else { (0, 0) }
    }

    pub fn shapes(&self) -> &'a [Shape] {
        if let Filter::Idling(structure) = self.filter { &structure.shapes } else { &[] }
    }

    pub fn running_grids(&self) -> impl Iterator<Item = usize> + use<> {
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
        let (mut is_solved, mut needed) = (true, 0);
        for grid in self.running_grids() {
            let avatar = self.avatars[grid];
            if !self.is_in_reach(grid, avatar, pending) {
                return Ok(());
            }
            is_solved &= self.field.fewest_actions(avatar) == 0;
            needed |= self.field.needs(grid, avatar);
        }
        if is_solved && pending.is_none() {
            return self.accept();
        }
        let stock = Stock { needed, placed: 0, alone: self.running.is_power_of_two(), ..self.stock };
        if stock.left == 0 || self.running == 0 || !stock.suffices(Avatar::default()) {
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
        let actions =
            if pending.is_some() || self.may_construct(0) { self.actions } else { self.closing_actions(run.avatar) };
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

    /// Whether further top-level statements might solve a grid. Without a loop no block runs twice. With one, it takes
    /// the loop and an action of each kind that is needed.
    #[inline]
    pub fn is_in_reach(&self, grid: usize, avatar: Avatar, pending: Option<ShapeId>) -> bool {
        let left = self.stock.left;
        self.field.fewest_actions(avatar) <= left.into()
            || (left >= 2
                && self.loops != 0
                && (pending.is_some() || self.may_construct(0))
                && count(self.field.needs(grid, avatar)) < left)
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
}
