//! The operations that the policy chooses from: the language's own, then learned abstractions.
//!
//! Using an abstraction writes its body out at once, so no program outside this module ever names one.

mod stitch;

pub use stitch::{Proposal, to_stitch};

use serde::{Deserialize, Serialize};

use super::exercise::Sketch;
use super::op::{Op, Type};
use super::parse::parse_sketch;
use super::program::Expr;

/// The model has a selector for this many operations.
pub const MAX_OPERATORS: usize = 64;
pub const MAX_PARAMS: usize = 3;
const PARAM_NAMES: [&str; MAX_PARAMS] = ["a", "b", "c"];

/// The contents of `lists-library.json`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct LibraryFile {
    /// The number of wake-sleep cycles behind it.
    pub version: u32,
    pub abstractions: Vec<Abstraction>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Abstraction {
    /// Its names are its parameters, and a `?` takes a lambda. With neither, it is a constant.
    pub code: String,
    /// How many tasks of the corpus it served when it was learned.
    pub tasks: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub kind: Type,
    /// The variables of a lambda; 0 for a plain value.
    pub binds: u8,
}

#[derive(Clone, Debug)]
pub struct Operator {
    /// A hole stands for the lambda, which is the first parameter, and inputs for the other parameters.
    template: Expr,
    pub outermost: Op,
    pub params: Vec<Param>,
}

impl Operator {
    fn new(template: Expr, inputs: &[Type]) -> Option<Self> {
        let outermost = template.op()?;
        let takes_hole = |node: &&Expr| node.args().first() == Some(&Expr::Hole);
        let lambda = template.nodes().filter(takes_hole).filter_map(Expr::op).filter(|op| op.binds() > 0);
        let mut params: Vec<Param> = lambda.map(|op| Param { kind: op.params()[0], binds: op.binds() }).collect();
        let holes = template.nodes().filter(|node| **node == Expr::Hole).count();
        let is_plain = holes == params.len() && holes <= 1;
        params.extend(inputs.iter().map(|&kind| Param { kind, binds: 0 }));
        (is_plain && params.len() <= MAX_PARAMS).then_some(Self { template, outermost, params })
    }

    fn primitive(op: Op) -> Self {
        let lambdas = usize::from(op.binds() > 0);
        let arg = |position: usize| position.checked_sub(lambdas).map_or(Expr::Hole, |index| Expr::Input(index as u8));
        let template = Expr::Call(op, (0..op.params().len()).map(arg).collect());
        Self::new(template, &op.params()[lambdas..]).expect("an operation has at most three parameters")
    }

    fn parse(code: &str) -> Result<Self, String> {
        let (template, names) = parse_sketch(code).map_err(|error| error.to_string())?;
        let inputs = Sketch::input_types(&template, &names).map_err(|error| error.to_string())?;
        let mend = "it must be a call with at most three parameters, of which one may be a `?` in place of a lambda";
        Self::new(template, &inputs).ok_or_else(|| mend.into())
    }

    pub fn takes_lambda(&self) -> bool {
        self.params.first().is_some_and(|param| param.binds > 0)
    }

    /// A lambda among `args` must use no variables but its own.
    pub fn apply(&self, args: &[&Expr]) -> Expr {
        self.template.map_leaves(&mut |leaf, bound| match *leaf {
            Expr::Hole => args[0].clone(),
            Expr::Input(index) => args[usize::from(index) + usize::from(self.takes_lambda())].shifted(bound),
            _ => leaf.clone(),
        })
    }

    /// The arguments from which [`Self::apply`] makes `expr`, if there are any.
    pub fn unapply(&self, expr: &Expr) -> Option<Vec<Expr>> {
        let mut args = vec![None; self.params.len()];
        self.matches(&self.template, expr, 0, &mut args).then(|| args.into_iter().collect()).flatten()
    }

    fn matches(&self, template: &Expr, expr: &Expr, bound: u8, args: &mut [Option<Expr>]) -> bool {
        let (param, arg) = match (template, expr) {
            (Expr::Call(op, templates), Expr::Call(found, parts)) if op == found => {
                return (0..parts.len())
                    .all(|at| self.matches(&templates[at], &parts[at], bound + op.binds_at(at), args));
            }
            (Expr::Hole, _) if expr.vars() >> self.params[0].binds == 0 => (0, expr.clone()),
            (&Expr::Input(index), _) if expr.vars().trailing_zeros() >= u32::from(bound) => {
                let outside = expr.map_leaves(&mut |leaf, inner| match *leaf {
                    Expr::Var(index) if index >= inner => Expr::Var(index - bound),
                    _ => leaf.clone(),
                });
                (usize::from(index) + usize::from(self.takes_lambda()), outside)
            }
            (Expr::Int(_) | Expr::Var(_), _) => return template == expr,
            _ => return false,
        };
        *args[param].get_or_insert_with(|| arg.clone()) == arg
    }

    /// One operation applied to bare parameters only renames it.
    fn is_trivial(&self) -> bool {
        self.template.nodes().filter(|node| matches!(node, Expr::Call(..) | Expr::Int(_))).count() < 2
    }
}

#[derive(Clone, Debug)]
pub struct Library {
    file: LibraryFile,
    operators: Vec<Operator>,
}

impl Default for Library {
    fn default() -> Self {
        Self { file: LibraryFile::default(), operators: Op::ALL.map(Operator::primitive).into() }
    }
}

impl Library {
    pub fn new(file: LibraryFile) -> Result<Self, String> {
        let mut operators = Self::default().operators;
        let room = MAX_OPERATORS - operators.len();
        if file.abstractions.len() > room {
            return Err(format!("it has {} abstractions; keep at most {room}", file.abstractions.len()));
        }
        for (index, Abstraction { code, .. }) in file.abstractions.iter().enumerate() {
            operators.push(Operator::parse(code).map_err(|cause| format!("abstractions[{index}].code: {cause}"))?);
        }
        Ok(Self { file, operators })
    }

    pub fn file(&self) -> &LibraryFile {
        &self.file
    }

    /// An operator without parameters is a learned constant.
    pub fn operators(&self) -> &[Operator] {
        &self.operators
    }

    pub fn learned(&self) -> &[Operator] {
        &self.operators[Op::ALL.len()..]
    }

    /// The largest operator that makes `expr`, and its arguments.
    pub fn decompose(&self, expr: &Expr) -> Option<(usize, Vec<Expr>)> {
        let matches =
            self.operators.iter().enumerate().filter_map(|(index, operator)| Some((index, operator.unapply(expr)?)));
        matches.max_by_key(|(index, _)| self.operators[*index].template.nodes().count())
    }

    /// The next version: it adds up to `most` of Stitch's proposals that are new, are not trivial, and occur in
    /// the `solutions` of at least two tasks.
    pub fn extended(&self, proposals: &[Proposal], solutions: &[Vec<Expr>], most: usize) -> Self {
        let mut next = self.clone();
        next.file.version += 1;
        for template in stitch::templates(proposals) {
            let code = template.text(&PARAM_NAMES.map(String::from));
            let Ok(operator) = Operator::parse(&code) else { continue };
            let uses = |program: &Expr| program.nodes().any(|node| operator.unapply(node).is_some());
            let tasks = solutions.iter().filter(|programs| programs.iter().any(uses)).count();
            let is_new = next.operators.iter().all(|known| known.template != operator.template);
            let has_room = next.operators.len() < MAX_OPERATORS.min(self.operators.len() + most);
            if tasks >= 2 && is_new && has_room && !operator.is_trivial() {
                next.file.abstractions.push(Abstraction { code, tasks });
                next.operators.push(operator);
            }
        }
        next
    }
}
