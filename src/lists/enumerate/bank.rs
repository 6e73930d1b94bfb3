//! The bottom-up half: builds levels on demand, keeping one term for each row of values.
//!
//! Dropping a term that has the values of a lighter one loses nothing, because swapping the two turns any
//! program that fits into a lighter one that fits. A term of the same weight is kept as a twin. A closed term
//! that fails on some examples is kept too: a lambda or a branch may hold it, and not be run there.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHasher;

use super::Halt;
use super::code::{Code, compute_row};
use super::grammar::{Class, Grammar, Production, Reach};
use super::table::{Entry, Id, Lane, Level, Part, Table, TableKind, Term, Unfinished};
use crate::budget::Budget;
use crate::lists::machine::{Cell, ERROR, Machine};
use crate::lists::op::{Op, Type};
use crate::lists::task::{Example, longest_list_searched};

/// Sorting or rehashing more than this would keep a search from noticing its deadline.
const MAX_ENTRIES: usize = 900_000;
/// The solver's three banks must fit into 300 MB with room to spare.
const MAX_BYTES: usize = 56 << 20;
const MAX_LEARNED_BYTES: usize = 140 << 20;
const MOST_LIKELY_CALLS: usize = 100;
/// Nested lambdas on long lists could run past a deadline. Beyond this the machine gives up, and so must the search.
const MAX_UNPAID_STEPS: u64 = 2_000_000;

pub struct Bank {
    pub grammar: Grammar,
    pub machine: Machine,
    pub tables: [Table; 3],
    pub output: Type,
    /// The output of each example.
    pub targets: Vec<Cell>,
    /// The most distinct values that any list output has.
    pub variety: usize,
    pub spelling_limit: Option<usize>,
    /// The cells of each example's inputs.
    inputs: Vec<Vec<Cell>>,
    row: Vec<Cell>,
}

impl Bank {
    pub fn new(examples: &[Example], grammar: Grammar) -> Self {
        let mut machine = Machine { max_len: longest_list_searched(examples), ..Machine::new(MAX_UNPAID_STEPS) };
        let mut cells = |example: &Example| example.inputs.iter().map(|input| input.store(&mut machine)).collect();
        let inputs = examples.iter().map(&mut cells).collect();
        let mut tables: [Table; 3] = Default::default();
        tables[TableKind::Root as usize].lanes =
            (0..examples.len()).map(|example| Lane { example, vars: [0; 2] }).collect();
        if grammar.reach == Reach::Learned {
            tables[TableKind::Bodies as usize].lanes = likely_calls(examples);
        }
        let distinct = |example: &Example| example.output.items().iter().collect::<rustc_hash::FxHashSet<_>>().len();
        Self {
            grammar,
            output: examples[0].output.kind(),
            targets: examples.iter().map(|example| example.output.store(&mut machine)).collect(),
            variety: examples.iter().map(distinct).max().unwrap_or(0),
            row: Vec::new(),
            spelling_limit: None,
            machine,
            tables,
            inputs,
        }
    }

    #[inline]
    pub fn table(&self, place: TableKind) -> &Table {
        &self.tables[place as usize]
    }

    /// Pays for `units` of work and for whatever the machine has done since the last payment.
    #[inline]
    pub fn charge(&mut self, units: u64, budget: &mut Budget) -> Result<(), Halt> {
        let steps = std::mem::take(&mut self.machine.steps);
        if steps > MAX_UNPAID_STEPS { Err(Halt::Full) } else { Ok(budget.spend(units + steps / 4)?) }
    }

    /// The cells of a call's arguments in one lane.
    #[inline]
    pub fn arguments(&self, place: TableKind, lane: usize, op: Op, args: [Id; 3], skipped: usize) -> [Cell; 3] {
        let mut cells = [Cell::from(args[0]), 0, 0];
        for position in (usize::from(op.binds() > 0)..op.params().len()).filter(|&position| position != skipped) {
            cells[position] = self.table(place).cell(args[position], lane);
        }
        cells
    }

    #[inline]
    pub fn apply(&mut self, place: TableKind, lane: usize, op: Op, cells: [Cell; 3]) -> Cell {
        if op.binds() == 0 {
            return self.machine.apply(op, cells);
        }
        let (code, machine) = self.enter(self.table(place).lanes[lane]);
        code.apply(machine, op, cells)
    }

    #[inline]
    pub fn eval_body(&mut self, body: Id, lane: Lane) -> Cell {
        let (code, machine) = self.enter(lane);
        let (mark, value) = (machine.heap.len(), code.eval(machine, body));
        machine.heap.truncate(mark);
        value
    }

    /// Readies the machine to run lambdas in a lane.
    #[inline]
    fn enter(&mut self, Lane { example, vars }: Lane) -> (Code<'_>, &mut Machine) {
        self.machine.vars.clear();
        self.machine.vars.extend(vars);
        (Code { tables: &self.tables, abstractions: &self.grammar.abstractions, example }, &mut self.machine)
    }

    #[inline]
    pub fn value(&mut self, place: TableKind, lane: usize, term: Term) -> Cell {
        let Lane { example, vars } = self.table(place).lanes[lane];
        match term {
            Term::Int(value) => value,
            Term::Input(index) => self.inputs[example][usize::from(index)],
            Term::Var(index) => vars[1 - usize::from(index)],
            Term::Closed(id) => self.table(TableKind::Root).cell(id, example),
            Term::Call(op, args) => self.apply(place, lane, op, self.arguments(place, lane, op, args, usize::MAX)),
            Term::Learned(index, args) => {
                let (code, machine) = self.enter(Lane { example, vars });
                code.eval_learned(machine, index, args, |_, id| code.tables[place as usize].cell(id, lane))
            }
        }
    }

    pub fn level(
        &mut self,
        place: TableKind,
        class: Class,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Rc<Level>, Halt> {
        if let Some(level) = self.table(place).levels.get(&(class, part)) {
            return Ok(level.clone());
        }
        // Cheaper levels come first, so that their terms are the ones kept.
        if class.cost > 1 {
            self.level(place, Class { cost: class.cost - 1, ..class }, part, budget)?;
        }
        let mut progress = self.tables[place as usize].unfinished.remove(&(class, part)).unwrap_or_default();
        let filled = self.fill(place, class, part, &mut progress, budget);
        let table = &mut self.tables[place as usize];
        if let Err(halt) = filled {
            table.unfinished.insert((class, part), progress);
            return Err(halt);
        }
        let level = Rc::new(Level { ids: progress.ids, by_value: Default::default() });
        table.levels.insert((class, part), level.clone());
        self.charge(12, budget).map(|()| level)
    }

    fn fill(
        &mut self,
        place: TableKind,
        class: Class,
        part: Part,
        Unfinished { done, ids }: &mut Unfinished,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut offer = |bank: &mut Self, term, budget: &mut Budget| bank.offer(place, class, part, term, ids, budget);
        if place != TableKind::Root && class.vars == 0 {
            let closed = self.level(TableKind::Root, class, part, budget)?;
            for &id in &closed.ids[*done..] {
                *done += 1;
                offer(self, Term::Closed(id), budget)?;
            }
        } else {
            for production in &self.grammar.productions(class)[*done..] {
                if let Some(list_part) = self.source(part, production) {
                    self.each_call(place, production, list_part, None, budget, |bank, args, budget| {
                        let term = production.term(args);
                        if bank.is_padding(place, term) { Ok(()) } else { offer(bank, term, budget) }
                    })?;
                }
                *done += 1;
            }
        }
        Ok(())
    }

    /// The part from which a production takes its lists, unless it can add nothing to `part`.
    pub fn source(&self, part: Part, production: &Production) -> Option<Part> {
        match (part, production.head.op()) {
            (Part::Reductions, Some(op)) if op.is_scalar() => None,
            (Part::Promising, Some(Op::Reverse | Op::Sort)) => Some(part),
            (Part::Promising, Some(op)) if selects(op) && self.output == Type::List => Some(part),
            // Whatever is made of `[a]` is `a` or a constant, and lighter.
            (Part::Promising, Some(Op::Singleton)) if self.output != Type::List => None,
            (Part::Promising, _) if production.most_distinct() < self.variety => None,
            _ => Some(Part::All),
        }
    }

    /// Visits every choice of arguments for a production, leaving the position `hole` open.
    pub fn each_call(
        &mut self,
        place: TableKind,
        production: &Production,
        list_part: Part,
        hole: Option<usize>,
        budget: &mut Budget,
        mut visit: impl FnMut(&mut Self, [Id; 3], &mut Budget) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.charge(4, budget)?;
        let mut levels = [None, None, None];
        // Lists come last, and an empty level of them saves building the others.
        for (position, &class) in production.args.iter().enumerate().rev().filter(|(at, _)| Some(*at) != hole) {
            let home = if position == 0 && production.binds > 0 { TableKind::Bodies } else { place };
            let level =
                self.level(home, class, if class.kind == Type::List { list_part } else { Part::All }, budget)?;
            if level.ids.is_empty() {
                return Ok(());
            }
            levels[position] = Some(level);
        }
        let [firsts, seconds, thirds] =
            levels.each_ref().map(|level| level.as_ref().map_or(&[0][..], |level| &level.ids));
        let args = &production.args;
        let ordered = production.symmetric().filter(|&last| args[last - 1] == args[last] && hole < Some(last - 1));
        for (at, &first) in firsts.iter().enumerate() {
            for (at, &second) in seconds.iter().enumerate().skip(if ordered == Some(1) { at } else { 0 }) {
                for &third in &thirds[if ordered == Some(2) { at } else { 0 }..] {
                    visit(self, [first, second, third], budget)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a call can only fail, or equal one of its arguments or a lighter constant term.
    fn is_padding(&self, place: TableKind, term: Term) -> bool {
        let Term::Call(op, [a, b, c]) = term else { return false };
        let constant = |id| match self.table(place).term(id) {
            Term::Closed(id) if place == TableKind::Bodies => self.table(TableKind::Root).term(id),
            term => term,
        };
        // An input could share a constant's entry, but then it has the constant's value in every example.
        let is = |id, value| constant(id) == Term::Int(value);
        match op {
            Op::Add => is(a, 0) || is(b, 0),
            Op::Subtract => is(b, 0),
            Op::Multiply => is(a, 1) || is(b, 1) || is(a, 0) || is(b, 0),
            Op::IntDivide => is(b, 1) || is(b, 0) || is(a, 0),
            Op::Min | Op::Max => a == b,
            Op::Choose => b == c,
            Op::Every => is(a, 1) || is(a, 0) || is(a, -1),
            Op::Take | Op::Drop => is(a, 0),
            Op::Modulo => is(b, 0) || is(b, 1) || is(b, -1),
            Op::Concat => [a, b].into_iter().any(|id| constant(id) == Term::Call(Op::Empty, [0; 3])),
            _ => false,
        }
    }

    /// Evaluates a term, and adds it to `ids` if it is new.
    fn offer(
        &mut self,
        place: TableKind,
        class: Class,
        part: Part,
        term: Term,
        ids: &mut Vec<Id>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mark = self.machine.heap.len();
        let evaluated = self.evaluate(place, class.kind, part, term);
        let id = if evaluated { self.keep(place, class, part, term) } else { None };
        match id {
            Some(id) => ids.push(id),
            None => self.machine.heap.truncate(mark),
        }
        let cost = 2 + self.row.len() as u64 / 5 + 3 * u64::from(evaluated) + 4 * u64::from(id.is_some());
        self.charge(cost, budget)?;
        let bytes = || self.tables.iter().map(Table::bytes).sum::<usize>() + self.machine.heap.len() * size_of::<i64>();
        let most_bytes = if self.grammar.reach == Reach::Learned { MAX_LEARNED_BYTES } else { MAX_BYTES };
        if evaluated && (self.table(place).entries.len() > MAX_ENTRIES || bytes() > most_bytes) {
            return Err(Halt::Full);
        }
        Ok(())
    }

    /// Fills `row`, giving up as soon as the term proves useless.
    fn evaluate(&mut self, place: TableKind, kind: Type, part: Part, term: Term) -> bool {
        self.row.clear();
        let table = &self.tables[place as usize];
        if let Term::Call(op, args) = term
            && op.is_scalar()
            && kind != Type::List
        {
            let rows = std::array::from_fn(|position| {
                table.row(args[if position < op.params().len() { position } else { 0 }])
            });
            compute_row(op, rows, &mut self.row);
        }
        for lane in self.row.len()..table.lanes.len() {
            let cell = self.value(place, lane, term);
            if part == Part::Promising && (cell == ERROR || !self.is_promising(lane, cell)) {
                return false;
            }
            self.row.push(cell);
        }
        // A term that fails on a few short lists may still serve in a branch.
        let tolerated =
            if self.grammar.reach == Reach::Complete { self.row.len().saturating_sub(1) } else { self.row.len() / 3 };
        self.row.iter().filter(|&&cell| cell == ERROR).count() <= tolerated
    }

    fn is_promising(&mut self, example: usize, list: Cell) -> bool {
        let (items, target) = (self.machine.items(list), self.targets[example]);
        if self.output != Type::List {
            let totals = [Op::Length, Op::Sum, Op::Product];
            return items.contains(&target) || totals.into_iter().any(|op| op.reduce(0, items) == Some(target));
        }
        // A few items reject nearly every list, and keep the test linear.
        let wanted = self.machine.items(target);
        items.len() >= wanted.len() && wanted.iter().rev().take(12).all(|item| items.contains(item))
    }

    /// Stores `row` under a new id, unless a term that is no heavier has it.
    fn keep(&mut self, place: TableKind, class: Class, part: Part, term: Term) -> Option<Id> {
        let (table, machine) = (&mut self.tables[place as usize], &self.machine);
        let id = table.entries.len() as Id;
        if !self.row.is_empty() {
            let items = |cell: Cell| (cell != ERROR).then(|| machine.items(cell));
            let mut hasher = FxHasher::default();
            (class.vars, class.kind, part).hash(&mut hasher);
            match class.kind {
                Type::List => self.row.iter().for_each(|&cell| items(cell).hash(&mut hasher)),
                _ => self.row.hash(&mut hasher),
            }
            let known = *table.by_hash.entry(hasher.finish()).or_insert(id);
            let same_cell =
                |(&a, &b): (&Cell, &Cell)| if class.kind == Type::List { items(a) == items(b) } else { a == b };
            if let Some(entry) = table.entries.get(known as usize)
                && (entry.class.vars, entry.class.kind, entry.part) == (class.vars, class.kind, part)
                && table.row(known).iter().zip(&self.row).all(same_cell)
            {
                if entry.class.cost == class.cost && entry.term != term {
                    table.add_twin(known, term);
                }
                return None;
            }
        }
        table.entries.push(Entry { term, class, part, twin: None });
        table.cells.extend(&self.row);
        Some(id)
    }
}

/// A learned search keeps one lambda for each way to behave on these: a few small numbers, and the inputs' items.
fn likely_calls(examples: &[Example]) -> Vec<Lane> {
    let items = examples.iter().enumerate().flat_map(|(example, each)| {
        let items = each.inputs.iter().flat_map(|input| input.items()).copied().collect_vec();
        items.into_iter().circular_tuple_windows().map(move |(before, item)| Lane { example, vars: [before, item] })
    });
    let small = (-2..=2).map(|item| Lane { example: 0, vars: [1 - 2 * item, item] });
    small.chain(items).take(MOST_LIKELY_CALLS).collect()
}

/// Whether the operation keeps some items of its list, and makes none.
fn selects(op: Op) -> bool {
    matches!(op, Op::Take | Op::Drop | Op::Filter | Op::Every | Op::Unique)
}
