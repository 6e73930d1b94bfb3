//! What was learned from a corpus of exercises: abstractions, and how often each operation and constant is used.
//!
//! Using an abstraction writes its body out at once, so no program ever names one.

mod prior;
mod stitch;

pub use prior::{Cost, Prior};
pub use stitch::{Proposal, to_stitch};

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::op::{Op, Type};
use super::program::Expr;
use super::template::Template;

pub const LIBRARY_FILE: &str = "lists-library.json";
/// The policy has a selector for this many operations.
pub const MAX_OPERATORS: usize = 64;
/// Each one slows a search down a little.
const MAX_ABSTRACTIONS: usize = 72;
pub const MAX_PARAMS: usize = 3;
const PARAM_NAMES: [&str; MAX_PARAMS] = ["a", "b", "c"];

/// The contents of `lists-library.json`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct LibraryFile {
    /// The number of wake-sleep cycles behind it.
    pub version: u32,
    pub abstractions: Vec<Abstraction>,
    /// For each operation and constant, how many tasks of the corpus use it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uses: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Abstraction {
    /// Its names are its parameters, and a `?` takes a lambda. With neither, it is a constant.
    pub code: String,
    /// How many tasks of the corpus it serves.
    pub tasks: usize,
}

#[derive(Clone, Debug)]
pub struct Library {
    file: LibraryFile,
    /// The paper's operations, then the abstractions.
    operators: Vec<Template>,
    /// The uses of all operations and constants that give each type.
    totals: [usize; Type::ALL.len()],
}

/// Mirrored and stricter operations are counted as their stand-ins.
fn counted_as(op: Op) -> Op {
    op.mirrored().filter(|_| op.has_stand_in()).unwrap_or(op.lenient())
}

impl Library {
    pub fn empty() -> &'static Self {
        static EMPTY: LazyLock<Library> = LazyLock::new(|| Library::new(LibraryFile::default()).expect("it is empty"));
        &EMPTY
    }

    pub fn new(file: LibraryFile) -> Result<Self, String> {
        let mut operators = Vec::from(Op::PAPER.map(Template::of));
        if file.abstractions.len() > MAX_ABSTRACTIONS {
            return Err(format!("it has {} abstractions; keep at most {MAX_ABSTRACTIONS}", file.abstractions.len()));
        }
        let mut totals = [0; Type::ALL.len()];
        for (index, Abstraction { code, .. }) in file.abstractions.iter().enumerate() {
            let template = parse(code).map_err(|cause| format!("abstractions[{index}].code: {cause}"))?;
            operators.push(template);
        }
        for (name, &tasks) in &file.uses {
            let kind = Op::named(name).map(Op::result).or(name.parse::<i32>().ok().map(|_| Type::Int));
            totals[kind.ok_or(format!("uses: `{name:.40}` is neither an operation nor a small integer"))? as usize] +=
                tasks;
        }
        Ok(Self { file, operators, totals })
    }

    pub fn file(&self) -> &LibraryFile {
        &self.file
    }

    /// What the policy chooses from: the paper's operations and the first abstractions. An operator without parameters is a learned constant.
    pub fn operators(&self) -> &[Template] {
        &self.operators[..self.operators.len().min(MAX_OPERATORS)]
    }

    /// The abstractions, each with the number of tasks that it served.
    pub fn learned(&self) -> impl Iterator<Item = (&Template, usize)> {
        self.operators[Op::PAPER.len()..].iter().zip(self.file.abstractions.iter().map(|abstraction| abstraction.tasks))
    }

    pub fn constants(&self) -> impl Iterator<Item = i64> {
        self.file.uses.keys().filter_map(|name| name.parse().ok())
    }

    pub fn tasks_using(&self, op: Op) -> usize {
        self.file.uses.get(counted_as(op).name()).copied().unwrap_or(0)
    }

    fn tasks_using_constant(&self, value: i64) -> usize {
        self.file.uses.get(&value.to_string()).copied().unwrap_or(0)
    }

    fn total(&self, kind: Type) -> usize {
        self.totals[kind as usize]
    }

    /// From nearly 0, for an operation that the corpus never uses, to 1 for one that it uses at least as often as most.
    pub fn liking(&self, op: Op) -> f64 {
        /// Keeps every form possible, since a sketch may leave no other.
        const FLOOR: f64 = 0.01;
        let mean = self.file.uses.values().map(|&tasks| tasks as f64).sum::<f64>() / self.file.uses.len() as f64;
        if mean > 0.0 { (self.tasks_using(op) as f64 / mean).clamp(FLOOR, 1.0) } else { 1.0 }
    }

    /// The largest operator that makes `expr`, and its arguments.
    pub fn decompose(&self, expr: &Expr) -> Option<(usize, Vec<Expr>)> {
        let matches =
            self.operators().iter().enumerate().filter_map(|(index, operator)| Some((index, operator.unapply(expr)?)));
        matches.max_by_key(|(index, _)| self.operators[*index].body.nodes().count())
    }

    /// The next version. It counts the uses in the best of each task's `solutions`, and adds up to `most` of Stitch's
    /// proposals that are new, do more than rename an operation, and serve at least two tasks.
    pub fn extended(&self, proposals: &[Proposal], solutions: &[Vec<Expr>], most: usize) -> Self {
        let name = |node: &Expr| match *node {
            Expr::Call(op, _) => Some(counted_as(op).name().to_owned()),
            Expr::Int(value) => i32::try_from(value).ok().map(|value| value.to_string()),
            _ => None,
        };
        let best = solutions.iter().filter_map(|programs| programs.first());
        let names =
            best.flat_map(|program| pieces(program).into_iter().flat_map(Expr::nodes).filter_map(name).unique());
        let uses = names.counts().into_iter().collect();
        let mut file =
            LibraryFile { version: self.file.version + 1, abstractions: self.file.abstractions.clone(), uses };
        let room = MAX_ABSTRACTIONS.min(file.abstractions.len() + most);
        for body in stitch::templates(proposals) {
            let code = body.text(&PARAM_NAMES.map(String::from));
            let Ok(template) = parse(&code) else { continue };
            let uses = |program: &Expr| program.nodes().any(|node| template.unapply(node).is_some());
            let tasks = solutions.iter().filter(|programs| programs.iter().any(uses)).count();
            let is_new = file.abstractions.iter().all(|known| known.code != code);
            if tasks >= 2 && is_new && file.abstractions.len() < room && template.size() >= 2 {
                file.abstractions.push(Abstraction { code, tasks });
            }
        }
        Self::new(file).expect("each part was checked")
    }
}

/// The parts of a program that a search has to build. How they are joined or chosen between, it reads off the outputs.
pub fn pieces(program: &Expr) -> Vec<&Expr> {
    match program.op() {
        Some(Op::Concat | Op::Singleton | Op::Choose | Op::If) => program.args().iter().flat_map(pieces).collect(),
        _ => vec![program],
    }
}

fn parse(code: &str) -> Result<Template, String> {
    let template = Template::parse(code)?;
    if template.params.len() > MAX_PARAMS
        || template.params.iter().any(|param| param.binds > 0 && param.kind == Type::List)
    {
        return Err("it may have three parameters, and its lambda must give an integer or a boolean".into());
    }
    Ok(template)
}
