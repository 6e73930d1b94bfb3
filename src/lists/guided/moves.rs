//! What the guided search builds terms with, and what each use costs.
//!
//! A cost is in bits: one more means half as likely. A library's frequencies correct the built-in ones.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use crate::lists::library::Library;
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;
use crate::lists::task::MAX_INPUTS;
use crate::lists::template::Template;

pub type Cost = u32;

/// Everyday steps that take several operations to write.
const IDIOMS: [(&str, Cost); 22] = [
    ("Add(k, 1)", 4),
    ("Subtract(k, 1)", 5),
    ("Subtract(0, k)", 7),
    ("Modulo(k, 10)", 7),
    ("IntDivide(k, 10)", 7),
    ("Access(1, a)", 5),
    ("Count(lambda u: Equal(u, k), a)", 5),
    ("IntDivide(Sum(a), Length(a))", 7),
    ("Equal(Modulo(k, m), 0)", 4),
    ("Drop(1, a)", 4),
    ("Take(-1, a)", 5),
    ("Take(m, Drop(k, a))", 5),
    ("Drop(Subtract(0, k), a)", 5),
    ("Concat(Take(k, a), Drop(Add(k, 1), a))", 6),
    ("Concat(Drop(k, a), Take(k, a))", 6),
    ("Take(Index(k, a), a)", 6),
    ("Filter(lambda u: NotEqual(u, k), a)", 5),
    ("Reverse(Sort(a))", 5),
    ("Range(1, Add(k, 1))", 6),
    ("Range(k, Add(m, 1))", 5),
    ("Map(lambda u: k, Range(0, m))", 5),
    ("ZipWith(?, a, Drop(1, a))", 5),
];

/// The bodies that a lambda of two variables is given, and what choosing one costs.
const PAIR_BODIES: [(Op, [u8; 2], Cost); 6] = [
    (Op::Add, [1, 0], 1),
    (Op::Subtract, [1, 0], 3),
    (Op::Subtract, [0, 1], 3),
    (Op::Multiply, [1, 0], 3),
    (Op::Max, [1, 0], 2),
    (Op::Min, [1, 0], 3),
];

/// What a library's abstraction would cost if no task used it.
const NEW_ABSTRACTION: Cost = 10;

fn built_in_cost(op: Op) -> Cost {
    match op {
        Op::Less | Op::Equal | Op::IsEven | Op::IsOdd => 2,
        Op::Head | Op::Take | Op::Drop | Op::LessEqual | Op::NotEqual | Op::Contains | Op::Filter | Op::Map => 3,
        Op::Add | Op::Subtract | Op::Multiply | Op::Last | Op::Access | Op::Length | Op::Sum | Op::Count => 4,
        Op::Minimum | Op::Maximum | Op::Reverse | Op::Sort | Op::Unique | Op::Not | Op::All | Op::Any => 4,
        Op::IntDivide | Op::Modulo | Op::And | Op::Or | Op::EqualLists | Op::Concat | Op::Every | Op::FlatMap => 5,
        Op::ZipWith | Op::Accumulate | Op::Singleton | Op::Index | Op::Choose => 5,
        Op::Min | Op::Max | Op::Square | Op::Abs | Op::Product | Op::Range | Op::Empty => 6,
        Op::Greater | Op::GreaterEqual | Op::If | Op::Scanl1 => unreachable!("it has a stand-in"),
    }
}

/// A call whose arguments come from a table of terms.
#[derive(Clone)]
pub struct Move {
    /// The task's inputs keep their numbers, and the move's own parameters follow from [`MAX_INPUTS`].
    pub body: Expr,
    /// Set where the body is this one operation, which then runs without the interpreter.
    pub op: Option<Op>,
    pub params: ArrayVec<Type, 3>,
    pub result: Type,
    pub cost: Cost,
}

impl Move {
    fn primitive(op: Op, kind: Type, cost: Cost) -> Self {
        let signature = op.signature(kind);
        let body = Expr::Call(op, (0..signature.params.len()).map(parameter).collect());
        Self { body, op: Some(op), params: signature.params, result: signature.result, cost }
    }

    /// `lambda` is the body of the template's lambda, if it takes one.
    pub fn of(template: &Template, lambda: Option<&Expr>, cost: Cost) -> Self {
        let params: ArrayVec<Type, 3> =
            template.params.iter().filter(|param| param.binds == 0).map(|param| param.kind).collect();
        let own: Vec<Expr> = (0..params.len()).map(parameter).collect();
        let body = template.apply(&lambda.into_iter().chain(&own).collect::<Vec<_>>());
        Self { body, op: None, params, result: template.result, cost }
    }

    pub fn written_out(&self, args: &[Expr]) -> Expr {
        self.body.map_leaves(&mut |leaf, bound| match *leaf {
            Expr::Input(index) if usize::from(index) >= MAX_INPUTS => {
                args[usize::from(index) - MAX_INPUTS].shifted(bound)
            }
            _ => leaf.clone(),
        })
    }
}

fn parameter(position: usize) -> Expr {
    Expr::Input((MAX_INPUTS + position) as u8)
}

/// A template that becomes a move for each lambda of one variable that the search finds.
pub struct HigherOrder {
    pub template: Template,
    pub cost: Cost,
}

pub struct Moves {
    pub ready: Vec<Move>,
    pub higher_order: Vec<HigherOrder>,
    costs: [Cost; Op::ALL.len()],
}

impl Moves {
    pub fn new(library: &Library) -> Self {
        static PARSED: LazyLock<[(Template, Cost); IDIOMS.len()]> =
            LazyLock::new(|| IDIOMS.map(|(code, cost)| (Template::built_in(code), cost)));
        let cost_of = |op: Op| match op {
            _ if op.has_stand_in() => Cost::MAX,
            // The search finds these from the outputs, so their frequency says nothing about what to try.
            Op::Concat | Op::Singleton | Op::Choose => built_in_cost(op),
            _ => library.corrected(built_in_cost(op), op.result(), library.tasks_using(op)),
        };
        let mut moves = Self { ready: Vec::new(), higher_order: Vec::new(), costs: Op::ALL.map(cost_of) };
        for op in Op::ALL.into_iter().filter(|op| !op.has_stand_in()) {
            match op {
                _ if op.binds() > 0 => moves.add(&Template::of(op), moves.cost(op)),
                Op::Choose => {
                    moves.ready.extend([Type::Int, Type::List].map(|kind| Move::primitive(op, kind, cost_of(op))))
                }
                _ => moves.ready.push(Move::primitive(op, Type::Int, cost_of(op))),
            }
        }
        for (template, cost) in PARSED.iter() {
            moves.add(template, *cost);
        }
        // Joining pieces is cheap from the outputs and dear from the inputs, so such abstractions are left to the join.
        for (template, tasks) in library.learned().filter(|(template, _)| template.body.op() != Some(Op::Concat)) {
            moves.add(template, library.corrected(NEW_ABSTRACTION, template.result, tasks));
        }
        moves
    }

    pub fn cost(&self, op: Op) -> Cost {
        self.costs[op as usize]
    }

    fn add(&mut self, template: &Template, cost: Cost) {
        match template.params.first().map_or(0, |param| param.binds) {
            0 => self.ready.push(Move::of(template, None, cost)),
            1 => self.higher_order.push(HigherOrder { template: template.clone(), cost }),
            _ => self.ready.extend(PAIR_BODIES.map(|(op, vars, choice)| {
                Move::of(template, Some(&Expr::call(op, vars.map(Expr::Var))), cost + choice)
            })),
        }
    }
}
