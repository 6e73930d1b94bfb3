//! The stages that a pipeline is made of: each higher-order operation with every lambda of one or two operations.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::lists::interpret::{Value, run};
use crate::lists::machine::{Cell, ERROR, Machine, len};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;
use crate::lists::task::Example;

/// Registers 0 and 1 are the lambda's variables by de Bruijn index. After this one come the operands.
const INNER: u8 = 2;
type Registers = [i64; 16];

#[derive(Clone, Copy)]
struct Step {
    op: Op,
    args: [u8; 2],
}

#[derive(Clone, Copy)]
struct Lambda {
    inner: Option<Step>,
    outer: Step,
}

impl Lambda {
    #[inline(always)]
    fn eval(&self, registers: &mut Registers) -> Option<i64> {
        let run = |step: Step, registers: &Registers| {
            let [a, b] = step.args.map(|register| registers[usize::from(register % 16)]);
            step.op.compute(a, b, 0)
        };
        if let Some(inner) = self.inner {
            registers[usize::from(INNER)] = run(inner, registers)?;
        }
        run(self.outer, registers)
    }
}

#[derive(Clone, Copy)]
pub struct Stage {
    pub op: Op,
    /// The chance that a randomly written stage does the same.
    pub chance: f32,
    lambda: Lambda,
    /// Which of the catalogue's `others` a `ZipWith` pairs its list with.
    other: usize,
}

/// One example, ready for stages to run on.
pub struct Bench {
    registers: Registers,
    machine: Machine,
    others: Vec<Cell>,
    pub example: Example,
}

impl Bench {
    /// What a stage other than a filter must make of `item` at `position`, if it made `previous` before.
    #[inline(always)]
    pub fn item(&mut self, stage: &Stage, position: usize, previous: i64, item: i64) -> Option<i64> {
        (self.registers[1], self.registers[0]) = match stage.op {
            Op::ZipWith => (item, *self.machine.items(self.others[stage.other]).get(position)?),
            Op::Accumulate if position == 0 => return Some(item),
            _ => (previous, item),
        };
        stage.lambda.eval(&mut self.registers)
    }

    pub fn can_zip_to(&self, wanted: usize) -> bool {
        self.others.iter().any(|&other| len(other) == wanted)
    }

    /// Appends the stage's result to `made`.
    #[inline]
    pub fn run(&mut self, stage: &Stage, items: &[i64], made: &mut Vec<i64>) -> Option<()> {
        let (machine, registers) = (&mut self.machine, &mut self.registers);
        let (mark, list) = (machine.heap.len(), machine.store(items));
        let result = machine.traverse(stage.op, list, self.others[stage.other], |machine| {
            (registers[1], registers[0]) = (machine.vars[0], machine.var(0));
            stage.lambda.eval(registers).unwrap_or(ERROR)
        });
        let outcome = (result != ERROR).then(|| made.extend_from_slice(machine.items(result)));
        machine.heap.truncate(mark);
        outcome
    }
}

pub struct Catalogue {
    /// Likeliest first.
    pub stages: Vec<Stage>,
    leaves: Vec<Expr>,
    others: Vec<Expr>,
}

impl Catalogue {
    pub fn new(examples: &[Example], constants: &[i64]) -> (Self, Vec<Bench>) {
        let inputs_of = |kind| (0..).zip(&examples[0].inputs).filter(move |(_, input)| input.kind() == kind);
        let mut leaves = vec![Expr::Var(0), Expr::Var(1), Expr::Hole];
        leaves.extend(constants.iter().map(|&value| Expr::Int(value)));
        leaves.extend(inputs_of(Type::Int).map(|(index, _)| Expr::Input(index)));
        let lists: Vec<Expr> = inputs_of(Type::List).map(|(index, _)| Expr::Input(index)).collect();
        let others: Vec<Expr> = lists.iter().cloned().chain(lists.iter().flat_map(rearranged)).collect();
        let bench = |example: &Example| {
            let mut machine = Machine::new(u64::MAX);
            let lists = others.iter().flat_map(|other| run(other, &example.inputs));
            let others = lists.map(|list| list.store(&mut machine)).collect();
            Bench { registers: registers(&leaves, &example.inputs), machine, others, example: example.clone() }
        };
        let benches: Vec<Bench> = examples.iter().map(bench).collect();

        let mut stages = Vec::new();
        let mut add = |op, other, share: f32, lambdas: &[(Lambda, f32)]| {
            stages.extend(lambdas.iter().map(|&(lambda, chance)| Stage { op, chance: share * chance, lambda, other }));
        };
        add(Op::Map, 0, 0.25, &lambdas(&leaves, &benches, 1, Type::Int));
        add(Op::Filter, 0, 0.25, &lambdas(&leaves, &benches, 1, Type::Bool));
        let binary = lambdas(&leaves, &benches, 2, Type::Int);
        add(Op::Accumulate, 0, 0.25, &binary);
        let short: Vec<_> = binary.iter().copied().filter(|(lambda, _)| lambda.inner.is_none()).collect();
        for other in 0..others.len() {
            let (share, lambdas) = if other < lists.len() { (0.25, &binary) } else { (0.025, &short) };
            add(Op::ZipWith, other, share / lists.len() as f32, lambdas);
        }
        stages.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        (Self { stages, leaves, others }, benches)
    }

    pub fn program(&self, stage: &Stage, list: Expr) -> Expr {
        let call = |step: Step, inner: Expr| {
            let arg =
                |&register: &u8| if register == INNER { &inner } else { &self.leaves[usize::from(register)] }.clone();
            Expr::Call(step.op, step.args[..step.op.params().len()].iter().map(arg).collect())
        };
        let body = call(stage.lambda.outer, stage.lambda.inner.map_or(Expr::Hole, |inner| call(inner, Expr::Hole)));
        let other = (stage.op == Op::ZipWith).then(|| self.others[stage.other].clone());
        Expr::Call(stage.op, [body, list].into_iter().chain(other).collect())
    }
}

/// A list is also zipped with an input in another order, or with its own tail to reach neighbours.
fn rearranged(list: &Expr) -> [Expr; 4] {
    let [sorted, reversed] = [Op::Sort, Op::Reverse].map(|op| Expr::call(op, [list.clone()]));
    [Expr::call(Op::Drop, [Expr::Int(1), list.clone()]), Expr::call(Op::Reverse, [sorted.clone()]), sorted, reversed]
}

fn registers(leaves: &[Expr], inputs: &[Value]) -> Registers {
    std::array::from_fn(|register| match leaves.get(register) {
        Some(&Expr::Int(value)) => value,
        Some(&Expr::Input(index)) => inputs[usize::from(index)].items()[0],
        _ => 0,
    })
}

/// One lambda for each behaviour that uses all `arity` variables, with the summed chance of its spellings.
fn lambdas(leaves: &[Expr], benches: &[Bench], arity: u8, result: Type) -> Vec<(Lambda, f32)> {
    let operands = (INNER + 1..leaves.len() as u8)
        .map(|register| (register, if matches!(leaves[usize::from(register)], Expr::Input(_)) { 2.0 } else { 1.0 }));
    let args: Vec<(u8, f32)> = (0..arity).map(|var| (var, 6.0)).chain(operands).collect();
    let steps = |result: Type, firsts: &[(u8, f32)], seconds: &[(u8, f32)]| {
        let mut steps = Vec::new();
        for op in Op::PAPER.iter().copied().filter(|&op| op.is_scalar() && op != Op::If && op.result() == result) {
            for &(a, first) in firsts {
                match op.params().len() {
                    1 => steps.push((Step { op, args: [a, a] }, first * if result == Type::Bool { 12.0 } else { 3.0 })),
                    _ => steps.extend(seconds.iter().map(|&(b, second)| (Step { op, args: [a, b] }, first * second))),
                }
            }
        }
        steps
    };
    let short =
        |result| steps(result, &args, &args).into_iter().map(|(outer, chance)| (Lambda { inner: None, outer }, chance));
    let outers = [steps(result, &[(INNER, 1.0)], &args), steps(result, &args, &[(INNER, 1.0)])].concat();
    let long = merged(short(Type::Int), benches).into_iter().flat_map(|(inner, first)| {
        let outers = outers.iter().filter(|(outer, _)| outer.args.contains(&INNER));
        outers.map(move |&(outer, second)| (Lambda { inner: Some(inner.outer), outer }, first * second))
    });

    let uses_all = |(lambda, _): &(Lambda, f32)| {
        (0..arity).all(|var| lambda.inner.iter().chain([&lambda.outer]).any(|step| step.args.contains(&var)))
    };
    let scaled = |lambdas: Vec<(Lambda, f32)>, share: f32| {
        let total: f32 = lambdas.iter().map(|&(_, chance)| chance).sum();
        lambdas.into_iter().map(move |(lambda, chance)| (lambda, chance * share / total))
    };
    let short_share = if result == Type::Bool { 0.9 } else { 0.4 };
    let short = scaled(short(result).filter(uses_all).collect(), short_share);
    merged(short.chain(scaled(long.filter(uses_all).collect(), 1.0 - short_share)), benches)
}

/// Keeps the first of the lambdas that agree on a sample of arguments.
fn merged(lambdas: impl Iterator<Item = (Lambda, f32)>, benches: &[Bench]) -> Vec<(Lambda, f32)> {
    const SAMPLE: [i64; 17] = [0, 1, 13, -1, 2, -17, 3, 4, -6, -3, 5, 29, 8, -2, 7, 6, -40];
    let mut sample: Vec<Registers> = benches.iter().cycle().take(SAMPLE.len()).map(|bench| bench.registers).collect();
    for (at, registers) in sample.iter_mut().enumerate() {
        (registers[0], registers[1]) = (SAMPLE[at], SAMPLE[(at * 5 + 3) % SAMPLE.len()]);
    }
    let (mut kept, mut places) = (Vec::<(Lambda, f32)>::new(), FxHashMap::default());
    for (lambda, chance) in lambdas {
        let values: [Option<i64>; SAMPLE.len()] = std::array::from_fn(|at| lambda.eval(&mut sample[at]));
        match places.entry(values) {
            Entry::Occupied(place) => kept[*place.get() as usize].1 += chance,
            Entry::Vacant(_) if values.iter().all(Option::is_none) => {}
            Entry::Vacant(place) => {
                place.insert(kept.len() as u32);
                kept.push((lambda, chance));
            }
        }
    }
    kept
}
