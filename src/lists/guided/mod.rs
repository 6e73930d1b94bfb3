//! Searches the whole language in order of likelihood, with a library's abstractions as single steps.
//!
//! Tables of terms grow one cost at a time. After each, the outputs are taken apart in a few ways, and the parts are
//! looked for in the tables: piece by piece, item by item, and branch by branch.

mod by_item;
mod join;
mod moves;
mod scalar;
mod terms;

use itertools::Itertools;

use self::by_item::ByItem;
use self::join::{Join, LONGEST_OUTPUT, Part, Pieces};
use self::moves::{Move, Moves};
use self::scalar::Reaching;
use self::terms::{Entry, Id, Leaf, MAX_LANES, Origin, Terms, Workspace, row_hash};
use super::constants;
use super::enumerate::Halt;
use super::interpret::Value;
use super::library::{Cost, Prior};
use super::machine::{Cell, Machine};
use super::op::{Op, Type};
use super::program::Expr;
use super::task::{Example, longest_list_searched};
use crate::budget::{Budget, Stop};

const MAX_EXAMPLES: usize = 12;
const MAX_BYTES: usize = 160 << 20;
const DEAREST: Cost = 48;
/// No term may take more steps than this over all its lanes.
const MAX_STEPS: u64 = 200_000;
/// What it costs to apply a lambda to the input list. The tables by item stay this far behind.
const GATHERING: Cost = 4;
/// Dearer lambdas are applied only to the input, and not to every list.
const DEAREST_SHARED_LAMBDA: Cost = 13;
/// An output may hold up to this many results for each item.
const MOST_RESULTS_PER_ITEM: usize = 3;
/// How many places a join tries: for all the examples, and for a branch.
const PLACES: usize = 250;
const BRANCH_PLACES: usize = 40;
/// Splitting the examples by a test is slow, so it is tried with this many tests, from this cost on, at every third.
const BRANCH_TESTS: usize = 128;
const FIRST_BRANCHING: Cost = 15;
/// What a number costs that the examples point to, and one that they merely hold.
const EVIDENT_CONSTANT: Cost = 6;
const SEEN_CONSTANT: Cost = 10;
const MOST_SEEN_CONSTANTS: usize = 40;

/// The output as the results of a lambda: for each of the results that an item has, a row.
struct ItemGoal {
    table: usize,
    kind: Type,
    rows: Vec<Vec<Cell>>,
}

pub struct Guided {
    space: Workspace,
    moves: Moves,
    /// The moves from here on hold a lambda that the search found, and apply only to whole terms.
    first_found_move: usize,
    leaves: Vec<(Leaf, Cost)>,
    input_types: Vec<Type>,
    whole: Terms,
    /// If there is an input list, the first table is that of its items.
    tables: Vec<ByItem>,
    main_list: Option<usize>,
    item_goals: Vec<ItemGoal>,
    pieces: Option<Pieces>,
    output: Type,
    goal: Vec<Cell>,
    cost: Cost,
    /// A further program must cost less. At first this is about the information in the outputs, past which a program
    /// may well fit by chance.
    limit: Cost,
}

impl Guided {
    /// Works on the first examples that fit its tables; `None` if none does. `only_constants` rules out all others.
    pub fn new(examples: &[Example], only_constants: Option<&[i64]>, prior: &Prior) -> Option<Self> {
        let longest =
            |example: &Example| example.inputs.iter().chain([&example.output]).map(|value| value.items().len()).max();
        let short = examples.iter().filter(|example| longest(example) <= Some(LONGEST_OUTPUT));
        let main_list = examples[0].inputs.iter().position(|input| input.kind() == Type::List);
        let mut lanes = 0;
        let has_room = |example: &&Example| {
            lanes += main_list.map_or(0, |main| example.inputs[main].items().len());
            lanes <= MAX_LANES
        };
        let examples: Vec<Example> = short.take_while(has_room).take(MAX_EXAMPLES).cloned().collect();
        let (input_types, output) =
            (examples.first()?.inputs.iter().map(Value::kind).collect_vec(), examples[0].output.kind());

        let mut machine = Machine { max_len: longest_list_searched(&examples), ..Machine::new(MAX_STEPS) };
        let cells = |example: &Example| {
            std::array::from_fn(|at| example.inputs.get(at).map_or(0, |input| input.store(&mut machine)))
        };
        let inputs = examples.iter().map(cells).collect();
        let goal = examples.iter().map(|example| example.output.store(&mut machine)).collect();
        let seen = constants::seen(&examples);
        let largest = seen.iter().map(|number| number.abs()).fold(100, i64::max).saturating_mul(100);
        let outputs: Vec<Vec<i64>> = examples.iter().map(|example| example.output.items().to_vec()).collect();
        let moves = Moves::new(prior);
        let mut search = Self {
            space: Workspace { machine, inputs, largest },
            first_found_move: moves.ready.len(),
            moves,
            leaves: leaves(&examples, &seen, only_constants, prior),
            input_types,
            whole: Terms::new((0..examples.len()).collect(), false),
            tables: Vec::new(),
            main_list,
            item_goals: Vec::new(),
            limit: information(&outputs, output),
            pieces: (output == Type::List).then(|| Pieces::new(outputs.clone())),
            output,
            goal,
            cost: 0,
        };
        let lists = main_list.map(|main| examples.iter().map(|example| example.inputs[main].items()).collect_vec());
        search.tables.extend(lists.iter().map(|lists| ByItem::new(lists.iter().map(|list| list.len()).collect())));
        if output == Type::List {
            search.set_item_goals(lists.as_deref(), &outputs);
        }
        Some(search)
    }

    fn set_item_goals(&mut self, lists: Option<&[&[i64]]>, outputs: &[Vec<i64>]) {
        let kept = |(list, output): (&&[i64], &Vec<i64>)| {
            let mut wanted = output.iter().peekable();
            let verdicts = list.iter().map(|item| wanted.next_if_eq(&item).is_some().into()).collect_vec();
            wanted.next().is_none().then_some(verdicts)
        };
        if let Some(verdicts) = lists.and_then(|lists| lists.iter().zip(outputs).map(kept).collect::<Option<Vec<_>>>())
        {
            self.item_goals.push(ItemGoal { table: 0, kind: Type::Bool, rows: vec![verdicts.concat()] });
        }
        for results in
            (1..=MOST_RESULTS_PER_ITEM).filter(|results| outputs.iter().all(|output| output.len() % results == 0))
        {
            let lens = outputs.iter().map(|output| output.len() / results).collect_vec();
            if !(1..=MAX_LANES).contains(&lens.iter().sum()) {
                continue;
            }
            let table = self.tables.iter().position(|table| table.lens() == lens).unwrap_or(self.tables.len());
            self.tables.extend((table == self.tables.len()).then(|| ByItem::new(lens)));
            let row = |first| outputs.iter().flatten().skip(first).step_by(results).copied().collect();
            self.item_goals.push(ItemGoal { table, kind: Type::Int, rows: (0..results).map(row).collect() });
        }
        let starts_alike =
            |(list, output): (&&[i64], &Vec<i64>)| list.len() == output.len() && list.first() == output.first();
        if let Some(lists) = lists.filter(|lists| lists.iter().zip(outputs).all(starts_alike)) {
            let later = outputs.iter().flat_map(|output| output.iter().skip(1)).copied().collect();
            self.item_goals.push(ItemGoal { table: self.tables.len(), kind: Type::Int, rows: vec![later] });
            self.tables.push(ByItem::running(lists, outputs));
        }
    }

    /// Whether a cheaper program than those found could still turn up.
    pub fn may_improve(&self) -> bool {
        self.cost < self.limit
    }

    /// Goes one cost further, and gives the programs that fit its examples and beat those found before.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<Vec<Expr>, Halt> {
        let tables = self.tables.iter().map(|table| &table.terms).chain([&self.whole]);
        let bytes = tables.map(Terms::bytes).sum::<usize>() + self.space.machine.heap.len() * size_of::<i64>();
        // Each cost adds nearly as much as all those before.
        if 2 * bytes > MAX_BYTES || self.cost == DEAREST {
            return Err(Halt::Full);
        }
        self.cost += 1;
        if let Some(cost) = self.cost.checked_sub(GATHERING) {
            for table in &mut self.tables {
                table.add_leaves(cost, &self.whole, &mut self.space);
                table.terms.grow(cost, &self.moves.ready, 0..self.first_found_move, &mut self.space, budget)?;
            }
            self.use_lambdas(cost, budget)?;
        }
        for (leaf, _) in self.leaves.iter().filter(|(_, cost)| *cost == self.cost) {
            let (kind, row): (_, Vec<Cell>) = match *leaf {
                Leaf::Int(value) => (Type::Int, vec![value; self.goal.len()]),
                Leaf::Input(at) => (
                    self.input_types[usize::from(at)],
                    self.space.inputs.iter().map(|cells| cells[usize::from(at)]).collect(),
                ),
                _ => continue,
            };
            let entry = Entry { origin: Origin::Leaf(*leaf), kind, cost: self.cost, varies: false };
            self.whole.offer(entry, &mut self.space, |_, lane, _| row[lane]);
        }
        self.whole.grow(self.cost, &self.moves.ready, 0..self.moves.ready.len(), &mut self.space, budget)?;
        Ok(self.look_for_outputs(budget)?)
    }

    /// Gathers each lambda of this cost over the input list, and makes moves of those that need only the item.
    fn use_lambdas(&mut self, cost: Cost, budget: &mut Budget) -> Result<(), Stop> {
        let (Some(main), Some(table)) = (self.main_list, self.tables.first()) else { return Ok(()) };
        let lists = self.space.inputs.iter().map(|cells| cells[main]).collect_vec();
        let has_several_lists = self.input_types.iter().filter(|&&kind| kind == Type::List).count() > 1;
        let item = Vec::from_iter(table.anchor.map(Leaf::ItemOf));
        for body in Type::ALL.into_iter().flat_map(|kind| table.terms.level(kind, cost)).copied() {
            let Entry { kind, varies: true, .. } = table.terms.entry(body) else { continue };
            // A walk by position fails where two inputs differ in length, and would hide a `ZipWith` that does not.
            if has_several_lists
                && table.variables(&[body], &self.moves.ready).len() > 1 + usize::from(kind == Type::Int)
            {
                continue;
            }
            let entry =
                Entry { origin: Origin::Leaf(Leaf::Gathered(body)), kind: Type::List, cost: self.cost, varies: false };
            self.whole.offer(entry, &mut self.space, |_, example, machine| {
                table.gather(body, example, lists[example], machine)
            });
            budget.spend(std::mem::take(&mut self.space.machine.steps) / 2)?;
            if cost <= DEAREST_SHARED_LAMBDA && table.variables(&[body], &self.moves.ready) == item {
                let lambda = table.spell_body(body, &item, &self.moves.ready, &|id| self.spell(id));
                let takers = self.moves.higher_order.iter().filter(|taker| taker.template.params[0].kind == kind);
                // A cheaper move would have had its turn already.
                let found = takers
                    .map(|taker| Move::of(&taker.template, Some(&lambda), (taker.cost + cost).max(self.cost - 1)))
                    .collect_vec();
                budget.spend(200 * found.len() as u64)?;
                self.moves.ready.extend(found);
            }
        }
        Ok(())
    }

    fn look_for_outputs(&mut self, budget: &mut Budget) -> Result<Vec<Expr>, Stop> {
        let mut found = Vec::new();
        let machine = &self.space.machine;
        let whole = match self.output {
            Type::List => self.whole.with_hash(row_hash(Type::List, self.goal.iter().copied(), machine)),
            kind => {
                self.whole.reach(kind, &self.goal, self.limit, &mut Reaching { moves: &self.moves, machine, budget })?
            }
        };
        found.extend(whole.map(|id| (self.whole.entry(id).cost, self.spell(id))));

        for ItemGoal { table, kind, rows } in &self.item_goals {
            let Some(anchor) = self.tables[*table].anchor else { continue };
            let mut bodies = Vec::new();
            for row in rows {
                bodies.extend(self.tables[*table].terms.reach(
                    *kind,
                    row,
                    self.limit,
                    &mut Reaching { moves: &self.moves, machine, budget },
                )?);
            }
            if bodies.len() == rows.len() {
                let table = &self.tables[*table];
                let cost = bodies.iter().map(|&body| table.terms.entry(body).cost).sum::<Cost>()
                    + self.whole.entry(anchor).cost;
                let program = table.spell(&bodies, &self.whole, &self.moves.ready, &|id| self.spell(id));
                found.extend(program.map(|program| (cost + self.moves.cost(table.operation(*kind)), program)));
            }
        }

        if let Some(pieces) = &mut self.pieces {
            pieces.extend(&self.whole, self.cost, machine, budget)?;
            let join = pieces.join(self.whole.all_lanes(), self.limit, PLACES, budget)?;
            found.extend(join.map(|join| (join.cost, self.spell_join(&join))));
            self.limit = found.iter().map(|(cost, _)| *cost).fold(self.limit, Cost::min);
            if self.cost >= FIRST_BRANCHING && (self.cost - FIRST_BRANCHING).is_multiple_of(3) {
                found.extend(self.branching(budget)?);
            }
        }
        self.limit = found.iter().map(|(cost, _)| *cost).fold(self.limit, Cost::min);
        Ok(found.into_iter().map(|(_, program)| program).collect())
    }

    /// The cheapest test for which the examples on each side have a join.
    fn branching(&self, budget: &mut Budget) -> Result<Option<(Cost, Expr)>, Stop> {
        let (Some(pieces), all) = (&self.pieces, self.whole.all_lanes()) else { return Ok(None) };
        let (mut limit, mut best) = (self.limit, None);
        for (test, holds) in self.whole.tests().unique_by(|&(_, holds)| holds.min(all & !holds)).take(BRANCH_TESTS) {
            let mut cost = self.moves.cost(Op::Choose) + self.whole.entry(test).cost;
            let mut branches = [None, None];
            // The side with more examples fails sooner.
            for (branch, side) in
                branches.iter_mut().zip([holds, all & !holds]).sorted_by_key(|(_, side)| side.count_zeros())
            {
                let Some(join) = pieces.join(side, limit.saturating_sub(cost), BRANCH_PLACES, budget)? else { break };
                cost += join.cost;
                *branch = Some(self.spell_join(&join));
            }
            if let [Some(then), Some(otherwise)] = branches {
                (limit, best) = (cost, Some((cost, Expr::call(Op::Choose, [self.spell(test), then, otherwise]))));
            }
        }
        Ok(best)
    }

    fn spell(&self, id: Id) -> Expr {
        self.whole.spell(id, &self.moves.ready, &mut |leaf| match leaf {
            Leaf::Int(value) => Expr::Int(value),
            Leaf::Input(index) => Expr::Input(index),
            Leaf::Gathered(body) => self.tables[0]
                .spell(&[body], &self.whole, &self.moves.ready, &|id| self.spell(id))
                .expect("the input list anchors its table"),
            Leaf::Whole(_) | Leaf::ItemOf(_) | Leaf::Position | Leaf::Previous => {
                unreachable!("these are leaves of terms by item")
            }
        })
    }

    fn spell_join(&self, join: &Join) -> Expr {
        let part = |part: &Part| match *part {
            Part::Term(id) if self.whole.entry(id).kind == Type::List => self.spell(id),
            Part::Term(id) => Expr::call(Op::Singleton, [self.spell(id)]),
            Part::Literal(item) => Expr::call(Op::Singleton, [Expr::Int(item)]),
        };
        let joined = join.parts.iter().rev().map(part).reduce(|rest, first| Expr::call(Op::Concat, [first, rest]));
        joined.unwrap_or(Expr::call(Op::Empty, []))
    }
}

/// The inputs and the constants, with their costs.
fn leaves(examples: &[Example], seen: &[i64], only_constants: Option<&[i64]>, prior: &Prior) -> Vec<(Leaf, Cost)> {
    let evident = constants::evident(examples).into_iter().map(|value| (value, EVIDENT_CONSTANT));
    let seen = seen.iter().take(MOST_SEEN_CONSTANTS).map(|&value| (value, SEEN_CONSTANT));
    let constants = prior.constants().chain(evident).chain(seen);
    let constants = constants.filter(|(value, _)| only_constants.is_none_or(|only| only.contains(value)));
    let input = |(index, input): (u8, &Value)| (Leaf::Input(index), if input.kind() == Type::List { 1 } else { 2 });
    (0..).zip(&examples[0].inputs).map(input).chain(constants.map(|(value, cost)| (Leaf::Int(value), cost))).collect()
}

/// About how many bits it takes to guess the outputs, knowing which numbers they hold.
fn information(outputs: &[Vec<i64>], kind: Type) -> Cost {
    /// Costs overstate how many programs there are, since many programs do the same.
    const SLACK: Cost = 12;
    let items = outputs.iter().flatten();
    let choices = items.clone().count() + if kind == Type::List { outputs.len() } else { 0 };
    (choices as f64 * (1.0 + items.unique().count() as f64).log2()) as Cost + SLACK
}
