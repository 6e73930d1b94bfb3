//! The steps from which the search by likelihood builds terms, each with its cost under the prior.

use arrayvec::ArrayVec;

use crate::lists::library::{Cost, Prior};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;
use crate::lists::task::MAX_INPUTS;
use crate::lists::template::Template;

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
    pub fn new(prior: &Prior) -> Self {
        let mut moves =
            Self { ready: Vec::new(), higher_order: Vec::new(), costs: Op::ALL.map(|op| prior.operation(op)) };
        for op in Op::ALL.into_iter().filter(|op| !op.has_stand_in()) {
            let cost = moves.cost(op);
            match op {
                _ if op.binds() > 0 => moves.add(&Template::of(op), cost),
                Op::Choose => moves.ready.extend([Type::Int, Type::List].map(|kind| Move::primitive(op, kind, cost))),
                _ => moves.ready.push(Move::primitive(op, Type::Int, cost)),
            }
        }
        // The search finds a short lambda of a `Map` or a `Filter` by itself, and would only make each such list twice.
        let is_one_lambda = |template: &Template| match &template.body {
            Expr::Call(Op::Map | Op::Filter, args) => {
                (1..=2).contains(&args[0].operations().count()) && args[1].op().is_none()
            }
            _ => false,
        };
        prior
            .abstractions()
            .filter(|(template, _)| !is_one_lambda(template))
            .for_each(|(template, cost)| moves.add(template, cost));
        moves
    }

    pub fn cost(&self, op: Op) -> Cost {
        self.costs[op as usize]
    }

    fn add(&mut self, template: &Template, cost: Cost) {
        match template.params.first().map_or(0, |param| param.binds) {
            0 => self.ready.push(Move::of(template, None, cost)),
            1 => self.higher_order.push(HigherOrder { template: template.clone(), cost }),
            // A lambda of two variables is one operation on both. There are few, so the likeliest costs one bit.
            _ => {
                let pairings =
                    Op::ALL.into_iter().filter(|op| op.params() == [Type::Int; 2] && op.result() == Type::Int);
                let least = pairings.clone().map(|op| self.cost(op)).min().unwrap_or(0);
                for (op, vars) in itertools::iproduct!(pairings, [[1, 0], [0, 1]])
                    .filter(|(op, vars)| vars[0] == 1 || !op.is_commutative())
                {
                    let body = Expr::call(op, vars.map(Expr::Var));
                    self.ready.push(Move::of(template, Some(&body), cost + 1 + self.cost(op) - least));
                }
            }
        }
    }
}
