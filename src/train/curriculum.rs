//! The structures, grid sizes and rankings that the models are trained for, all derived from the grammar.

use itertools::Itertools;
use rand::RngExt;

use super::mutation::tokens_of;
use crate::blocks::{Block, Construct, Domain, Head, Program, Statement};
use crate::generate::{Level, Random, Ranking, Spec, Wishes};

const MOST_CONSTRUCTS: usize = 3;

/// What courses use beyond that: longer rows of loops, functions, and `While` in a maze.
const FURTHER_STRUCTURES: [&str; 9] = [
    "Repeat;Repeat;Repeat;Repeat",
    "Repeat;Repeat;Repeat;RepeatUntil",
    "Define",
    "Define{Repeat}",
    "While",
    "While;While",
    "While{If}",
    "While{IfElse}",
    "Repeat{While}",
];

/// What a request asks for beside its sketch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    /// `None` is the paper's mode.
    pub level: Option<Level>,
    /// `None` leaves the size to the service.
    pub side: Option<usize>,
}

/// Each with its share of the effort. Rare structures get only those with a share of 0.5 or more.
pub const SETTINGS: [(Setting, f64); 9] = [
    (Setting { level: Some(Level::Medium), side: None }, 1.0),
    (Setting { level: Some(Level::Medium), side: Some(16) }, 0.7),
    (Setting { level: Some(Level::Medium), side: Some(5) }, 0.1),
    (Setting { level: Some(Level::Easy), side: None }, 0.2),
    (Setting { level: Some(Level::Hard), side: None }, 0.3),
    (Setting { level: None, side: Some(16) }, 0.5),
    (Setting { level: None, side: Some(12) }, 0.1),
    (Setting { level: None, side: None }, 0.15),
    (Setting { level: None, side: Some(28) }, 0.05),
];

/// One structure in one setting.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub domain: Domain,
    pub structure: Program,
    /// A place in [`SETTINGS`].
    pub setting: usize,
    /// Its share of the effort.
    pub weight: f64,
}

impl Lesson {
    pub fn teaches(&self) -> bool {
        SETTINGS[self.setting].0.level.is_some()
    }

    /// The wishes of its setting.
    pub fn wishes(&self) -> Wishes {
        let (Setting { level, side }, _) = SETTINGS[self.setting];
        Wishes {
            level: level.unwrap_or_default(),
            ranking: if level.is_some() { Ranking::Teaching } else { Ranking::Score },
            rows: side,
            cols: side,
            ..Wishes::default()
        }
    }

    /// Gives `None` where the wishes do not suit the structure.
    pub fn spec(&self, wishes: Wishes) -> Option<Spec> {
        Spec::new(self.domain, self.structure.clone(), wishes).ok()
    }
}

pub fn lessons(domain: Domain) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    let further = FURTHER_STRUCTURES.iter().filter_map(|text| Program::parse(text, domain).ok());
    for structure in structures(domain).chain(further).unique() {
        let Ok(spec) = Spec::new(domain, structure.clone(), Wishes::default()) else { continue };
        let share = share_of_effort(&structure, spec.sketch.fewest_grids());
        let settings = SETTINGS.iter().enumerate().filter(|(_, (_, weight))| share >= 0.4 || *weight >= 0.5);
        lessons.extend(settings.map(|(setting, (_, weight))| Lesson {
            domain,
            structure: structure.clone(),
            setting,
            weight: weight * share,
        }));
    }
    lessons
}

/// Follows how often courses use such a structure.
fn share_of_effort(structure: &Program, grids: usize) -> f64 {
    let is_else_if = |construct: &Construct| {
        construct.body.is_empty() && construct.otherwise.iter().filter_map(Statement::block).any(Block::is_conditional)
    };
    let is_shallow = structure.depth() <= 3 || structure.each_construct().any(is_else_if);
    let mut outermost = structure.0.iter().filter_map(Statement::as_construct);
    let has_guarded_construct =
        outermost.any(|outer| outer.head.block().is_conditional() && outer.bodies().any(|inner| !inner.is_empty()));
    // A flat row of loops is no harder to read for being long.
    let is_row_of_loops = structure.depth() == 2 && structure.0.iter().filter_map(Statement::block).all(Block::is_loop);
    match (is_row_of_loops || structure.constructs() < MOST_CONSTRUCTS, grids) {
        (true, 1) => 1.0,
        (true, _) => 0.4,
        (false, 1) if is_shallow => 0.4,
        // Such as a loop, and then one more test for the cell that it ends on.
        (false, 2) if structure.depth() == 3 && !has_guarded_construct => 0.25,
        (false, _) => 0.02,
    }
}

/// Every structure of up to three constructs, well-formed or not.
pub fn structures(domain: Domain) -> impl Iterator<Item = Program> {
    (0..=MOST_CONSTRUCTS).flat_map(move |constructs| bodies(domain, constructs)).map(Program)
}

fn bodies(domain: Domain, constructs: usize) -> Vec<Vec<Statement>> {
    let Some(others) = constructs.checked_sub(1) else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for head in domain.default_blocks().filter_map(Head::open) {
        for in_body in 0..=others {
            for in_else in 0..=if head.block() == Block::IfElse { others - in_body } else { 0 } {
                let parts = [in_body, in_else, others - in_body - in_else].map(|count| bodies(domain, count));
                for (body, otherwise, rest) in itertools::iproduct!(&parts[0], &parts[1], &parts[2]) {
                    let first = Statement::construct(head, body.clone(), otherwise.clone());
                    all.push(std::iter::once(first).chain(rest.iter().cloned()).collect());
                }
            }
        }
    }
    all
}

/// A tenth of all codes, with their mirror images, is never trained on. Benchmarks make specifications of them.
pub fn is_held_out(program: &Program) -> bool {
    let canonical = super::mutation::canonical(program.clone());
    let mut bytes = canonical.short_form().into_bytes();
    bytes.extend(tokens_of(&canonical).iter().map(|token| token.role() as u8));
    xxhash_rust::xxh3::xxh3_64(&bytes).is_multiple_of(10)
}

/// A code's structure, with about this share of its conditions and counts.
pub fn sketch_of(code: &Program, share: f64, random: &mut Random) -> Program {
    fn strip(body: &[Statement], share: f64, random: &mut Random) -> Vec<Statement> {
        let constructs = body.iter().filter_map(Statement::as_construct).map(|Construct { head, body, otherwise }| {
            let head = Head::open(head.block()).filter(|_| !random.random_bool(share)).unwrap_or(*head);
            Statement::construct(head, strip(body, share, random), strip(otherwise, share, random))
        });
        constructs.collect()
    }
    Program(strip(&code.0, share, random))
}
