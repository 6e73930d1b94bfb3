//! Fills a sketch's holes with what a teacher would put there.
//!
//! An index, a count and an item are different things. So each place in a program has a [`Role`], and is filled only
//! with the forms that forms.txt, or a learned library, lists for that role.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::sketch::Sketch;
use crate::lists::library::Library;
use crate::lists::op::{Op, Type};
use crate::lists::parse::parse_program;
use crate::lists::program::Expr;
use crate::lists::template::Template;
use crate::lists::types::signature_of;

/// The names in a form. As inputs, the first three are also those of a sketch that has none.
const SLOTS: [&str; 5] = ["x", "y", "k", "t", "u"];
const SLOT_TYPES: [Type; 3] = [Type::List, Type::List, Type::Int];
const FIRST_LIST: Expr = Expr::Input(0);
const SECOND_LIST: Expr = Expr::Input(1);
const INTEGER: Expr = Expr::Input(2);
const PREVIOUS: Expr = Expr::Input(3);
const ITEM: Expr = Expr::Input(4);

/// How often an open request gets each kind of answer.
const ANSWERS: [(Role, u32); 3] = [(Role::Number, 9), (Role::List, 9), (Role::Question, 2)];
/// The part of the draws that goes to a library's abstractions, where it has any for the role.
const LEARNED_SHARE: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Role {
    /// A whole answer of each type.
    Number,
    List,
    Question,
    /// A list that something else works on.
    Source,
    /// Whole lambdas: of `Filter` and the like, `Map`, `ZipWith`, `Accumulate` and `FlatMap`.
    Test,
    Change,
    Pair,
    Running,
    Expansion,
    /// A part of a lambda that would otherwise ignore a variable.
    Element,
    Count,
    Position,
    /// What an item is compared with.
    Bound,
    Factor,
    Amount,
}

impl Role {
    /// The role of an argument of type `kind`.
    pub fn of(op: Op, position: usize, kind: Type, is_in_lambda: bool) -> Self {
        match (op.lenient(), position, kind) {
            (Op::Map, 0, _) => Self::Change,
            (Op::ZipWith, 0, _) => Self::Pair,
            (Op::Accumulate, 0, _) => Self::Running,
            (Op::FlatMap, 0, _) => Self::Expansion,
            (_, _, Type::List) => Self::Source,
            (_, _, Type::Bool) if is_in_lambda => Self::Test,
            (_, _, Type::Bool) => Self::Question,
            (Op::Take | Op::Drop | Op::Every | Op::Range, ..) => Self::Count,
            (Op::Access, ..) => Self::Position,
            (Op::Multiply | Op::IntDivide | Op::Modulo, ..) => Self::Factor,
            (Op::Add | Op::Subtract | Op::Choose, ..) => Self::Amount,
            _ => Self::Bound,
        }
    }

    /// The role in which a program first uses an integer input.
    pub fn of_input(program: &Expr, input: u8) -> Self {
        let place = |node: &Expr| Some((node.op()?, node.args().iter().position(|arg| *arg == Expr::Input(input))?));
        let has_it = |expr: &Expr| expr.inputs() >> input & 1 == 1;
        let is_counted = |node: &Expr| match (node.op(), node.args()) {
            (Some(Op::Take | Op::Drop | Op::Access), [place, _]) => place.op().is_some() && has_it(place),
            (op, _) => op == Some(Op::Range) && has_it(node),
        };
        match program.nodes().find_map(place) {
            _ if program.nodes().any(is_counted) => Self::Count,
            Some((Op::IntDivide | Op::Modulo, 0)) => Self::Amount,
            Some((Op::Multiply, _)) if program.operations().all(Op::is_scalar) => Self::Amount,
            Some((op, position)) => Self::of(op, position, Type::Int, false),
            None => Self::Amount,
        }
    }
}

#[derive(Clone)]
struct Form {
    role: Role,
    chance: f64,
    body: Expr,
}

static BUILT_IN: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let read = |line: &str| {
        let (head, text) = line.split_once(": ")?;
        let (role, chance) = head.split_once(' ')?;
        let body = parse_program(text, &SLOTS.map(String::from)).ok()?;
        Some(Form { role: serde_json::from_value(role.into()).ok()?, chance: chance.parse().ok()?, body })
    };
    let lines = include_str!("forms.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| read(line).unwrap_or_else(|| panic!("forms.txt has a bad line: {line}"))).collect()
});

/// The forms to draw from.
pub struct Style {
    built_in: Vec<Form>,
    learned: Vec<Form>,
}

impl Style {
    /// A library adds its abstractions, and makes rare the forms with an operation that its corpus seldom uses.
    pub fn new(library: &Library) -> Self {
        let weighed = |form: &Form| {
            let liking = form.body.operations().map(|op| library.liking(op)).reduce(f64::min);
            Form { chance: form.chance * liking.unwrap_or(1.0), ..form.clone() }
        };
        let learned = library.learned().flat_map(|(template, tasks)| Form::all_of(template, tasks as f64));
        Self { built_in: BUILT_IN.iter().map(weighed).collect(), learned: learned.collect() }
    }

    /// One solution of the sketch, with its inputs. `None` if the draw needed an input that the sketch lacks.
    pub fn draw(&self, sketch: &Sketch, rng: &mut impl Rng) -> Option<Sketch> {
        let is_open = sketch.names.is_empty();
        let inputs = if is_open { &SLOT_TYPES[..] } else { &sketch.inputs };
        let role = ANSWERS.choose_weighted(rng, |&(_, chance)| chance).ok()?.0;
        let expr = Drawer { style: self, inputs, used: sketch.expr.inputs(), rng }.fill(
            &sketch.expr,
            role,
            Lambda::default(),
        )?;
        Some(if is_open { with_readable_names(&expr) } else { Sketch { expr, ..sketch.clone() } })
    }
}

impl Form {
    /// The ways to use an abstraction: on the inputs, or as a lambda if it is only arithmetic.
    fn all_of(template: &Template, chance: f64) -> Vec<Form> {
        let is_arithmetic = template.params.iter().all(|param| param.kind == Type::Int && param.binds == 0);
        let (roles, mut subjects): (&[Role], _) = match (is_arithmetic, template.result, template.params.len()) {
            (true, Type::Bool, 1..) => (&[Role::Test], vec![ITEM]),
            (true, Type::Int, 1) => (&[Role::Change], vec![ITEM]),
            (true, Type::Int, 2) => (&[Role::Pair], vec![ITEM, PREVIOUS]),
            (true, ..) => return Vec::new(),
            (false, Type::Int, _) => (&[Role::Number], vec![SECOND_LIST, FIRST_LIST]),
            (false, Type::Bool, _) => (&[Role::Question], vec![SECOND_LIST, FIRST_LIST]),
            (false, Type::List, _) => (&[Role::List, Role::Source], vec![SECOND_LIST, FIRST_LIST]),
        };
        let uses = |index: usize| template.body.nodes().filter(|node| **node == Expr::Input(index as u8)).count();
        let arg = |index: usize| match (&template.params[index], index.checked_sub(template.takes_lambda().into())) {
            (param, Some(_)) if is_arithmetic || param.kind == Type::List => subjects.pop().unwrap_or(Expr::Hole),
            // Two holes would be filled differently.
            (_, Some(input)) if uses(input) > 1 => INTEGER,
            _ => Expr::Hole,
        };
        let args: Vec<Expr> = (0..template.params.len()).map(arg).collect();
        let body = template.apply(&args.iter().collect::<Vec<_>>());
        roles.iter().map(|&role| Form { role, chance, body: body.clone() }).collect()
    }
}

/// The lambda around a place.
#[derive(Clone, Copy, Default)]
struct Lambda {
    variables: u8,
    /// A bit for each of them that its body has yet to use.
    unused: u64,
}

struct Drawer<'a, R> {
    style: &'a Style,
    inputs: &'a [Type],
    /// A bit for each input that has a place. An integer gets only one, so that it has only one meaning.
    used: u8,
    rng: &'a mut R,
}

impl<R: Rng> Drawer<'_, R> {
    fn fill(&mut self, expr: &Expr, role: Role, mut lambda: Lambda) -> Option<Expr> {
        let (op, args) = match expr {
            Expr::Hole => {
                let form = self.form(role, lambda)?;
                return self.fill(&form, role, Lambda { unused: 0, ..lambda });
            }
            Expr::Call(op, args) => (*op, args),
            _ => return Some(expr.clone()),
        };
        let wanted = matches!(role, Role::List | Role::Source | Role::Expansion).then_some(Type::List);
        let known: Vec<_> = self.inputs.iter().copied().map(Some).collect();
        let mut filled = Vec::new();
        for (position, (arg, kind)) in args.iter().zip(signature_of(op, args, wanted, &known).params).enumerate() {
            let inner = match op.binds_at(position) {
                0 => lambda,
                variables => Lambda { variables, unused: !arg.vars() & ((1 << variables) - 1) },
            };
            // Arithmetic on constants alone is no exercise.
            let is_subject = op.is_scalar() && inner.variables == 0 && expr.inputs() == 0 && position == 0;
            let role = match Role::of(op, position, kind, inner.variables > 0) {
                _ if kind == Type::Int && op.binds_at(position) == 0 && inner.unused != 0 => Role::Element,
                _ if kind == Type::Int && is_subject => Role::Number,
                role => role,
            };
            filled.push(self.fill(arg, role, inner)?);
            lambda.unused &= !filled[position].vars();
        }
        let repeats_itself = op.is_scalar() && expr.has_hole() && filled.windows(2).any(|pair| pair[0] == pair[1]);
        (!repeats_itself).then_some(Expr::Call(op, filled))
    }

    /// A form of the role, over the sketch's inputs and the lambda's variables.
    fn form(&mut self, role: Role, lambda: Lambda) -> Option<Expr> {
        let of_type =
            |kind| (0..).zip(self.inputs).filter(move |(_, input)| **input == kind).map(|(at, _)| Expr::Input(at));
        let integers: Vec<Expr> = of_type(Type::Int).filter(|input| input.inputs() & self.used == 0).collect();
        let slots = [
            of_type(Type::List).next(),
            of_type(Type::List).nth(1),
            integers.choose(self.rng).cloned(),
            (lambda.variables > 1).then_some(Expr::Var(1)),
            (lambda.variables > 0).then_some(Expr::Var((role == Role::Element && lambda.unused > 1).into())),
        ];
        let missing = (0..slots.len()).filter(|&slot| slots[slot].is_none()).fold(0, |bits, slot| bits | 1 << slot);
        let chance =
            |form: &Form| if form.role == role && form.body.inputs() & missing == 0 { form.chance } else { 0.0 };
        let learned = self.style.learned.choose_weighted(self.rng, chance).ok();
        let learned = learned.filter(|_| self.rng.random_bool(LEARNED_SHARE));
        let form = learned.or_else(|| self.style.built_in.choose_weighted(self.rng, chance).ok())?;
        let filled = form.body.map_leaves(&mut |leaf, bound| match leaf {
            Expr::Input(slot) => slots[usize::from(*slot)].as_ref().map_or(Expr::Hole, |value| value.shifted(bound)),
            _ => leaf.clone(),
        });
        self.used |= filled.inputs();
        Some(filled)
    }
}

/// Names the slots that a solution uses after what they hold.
pub fn with_readable_names(solution: &Expr) -> Sketch {
    let has_second_list = solution.nodes().any(|node| *node == SECOND_LIST);
    let is_sought = |node: &Expr| {
        matches!(node.op(), Some(Op::Equal | Op::NotEqual | Op::Contains | Op::Index)) && node.args().contains(&INTEGER)
    };
    let is_divisor = |node: &Expr| matches!(node.op(), Some(Op::IntDivide | Op::Modulo)) && node.args()[1] == INTEGER;
    let integer = match Role::of_input(solution, 2) {
        Role::Count => "n",
        Role::Position => "position",
        Role::Factor if solution.nodes().any(is_divisor) => "divisor",
        Role::Factor => "factor",
        Role::Bound if solution.nodes().any(is_sought) => "target",
        Role::Bound => "limit",
        _ => "amount",
    };
    let names = if has_second_list { ["list1", "list2", integer] } else { ["values", "", integer] };
    Sketch::fixed(solution, &names.map(String::from), &SLOT_TYPES)
}
