//! What was learned from a corpus of exercises: abstractions, and how often each operation and constant is used.
//!
//! Using an abstraction writes its body out at once, so no program ever names one.

mod stitch;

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
pub const MAX_PARAMS: usize = 3;
const PARAM_NAMES: [&str; MAX_PARAMS] = ["a", "b", "c"];
/// The built-in frequencies count for as much as this many uses in a corpus.
const BUILT_IN_USES: f64 = 100.0;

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
    /// How many tasks of the corpus it served when it was learned.
    pub tasks: usize,
}

#[derive(Clone, Debug)]
pub struct Library {
    file: LibraryFile,
    /// The paper's operations, then the abstractions.
    operators: Vec<Template>,
    /// The uses of everything that gives each type.
    totals: [f64; Type::ALL.len()],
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
        let room = MAX_OPERATORS - operators.len();
        if file.abstractions.len() > room {
            return Err(format!("it has {} abstractions; keep at most {room}", file.abstractions.len()));
        }
        let mut totals = [0.0; Type::ALL.len()];
        for (index, Abstraction { code, tasks }) in file.abstractions.iter().enumerate() {
            let template = parse(code).map_err(|cause| format!("abstractions[{index}].code: {cause}"))?;
            totals[template.result as usize] += *tasks as f64;
            operators.push(template);
        }
        for (name, &tasks) in &file.uses {
            let kind = Op::named(name).map(Op::result).or(name.parse::<i32>().ok().map(|_| Type::Int));
            totals[kind.ok_or(format!("uses: `{name:.40}` is neither an operation nor a small integer"))? as usize] +=
                tasks as f64;
        }
        Ok(Self { file, operators, totals })
    }

    pub fn file(&self) -> &LibraryFile {
        &self.file
    }

    /// What the policy chooses from. An operator without parameters is a learned constant.
    pub fn operators(&self) -> &[Template] {
        &self.operators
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

    pub fn tasks_using_constant(&self, value: i64) -> usize {
        self.file.uses.get(&value.to_string()).copied().unwrap_or(0)
    }

    /// The cost in bits of something that gives `kind` and serves so many `tasks`, from its built-in cost.
    pub fn corrected(&self, built_in: u32, kind: Type, tasks: usize) -> u32 {
        // A library of the first release counted only its abstractions, which says nothing about the rest.
        if self.file.uses.is_empty() && tasks == 0 {
            return built_in;
        }
        let uses = tasks as f64 + BUILT_IN_USES * (-f64::from(built_in)).exp2();
        (((self.totals[kind as usize] + BUILT_IN_USES) / uses).log2().round() as u32).max(2)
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
            self.operators.iter().enumerate().filter_map(|(index, operator)| Some((index, operator.unapply(expr)?)));
        matches.max_by_key(|(index, _)| self.operators[*index].body.nodes().count())
    }

    /// The next version. It counts the uses in each task's `solutions`, and adds up to `most` of Stitch's proposals
    /// that are new, do more than rename an operation, and serve at least two tasks.
    pub fn extended(&self, proposals: &[Proposal], solutions: &[Vec<Expr>], most: usize) -> Self {
        let names = |program: &Expr| {
            let constants =
                program.constants().filter_map(|value| i32::try_from(value).ok()).map(|value| value.to_string());
            program.operations().map(|op| counted_as(op).name().to_owned()).chain(constants).unique().collect_vec()
        };
        let uses =
            solutions.iter().filter_map(|programs| programs.first()).flat_map(names).counts().into_iter().collect();
        let mut file =
            LibraryFile { version: self.file.version + 1, abstractions: self.file.abstractions.clone(), uses };
        let room = (MAX_OPERATORS - Op::PAPER.len()).min(file.abstractions.len() + most);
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

fn parse(code: &str) -> Result<Template, String> {
    let template = Template::parse(code)?;
    if template.params.len() > MAX_PARAMS
        || template.params.iter().any(|param| param.binds > 0 && param.kind == Type::List)
    {
        return Err("it may have three parameters, and its lambda must give an integer or a boolean".into());
    }
    Ok(template)
}
