//! The structures and grid sizes that the models are trained for, all derived from the grammar.

use rand::RngExt;

use crate::blocks::{Block, Construct, Domain, Head, Program, Statement};
use crate::generate::code::sketch::tokens_of;
use crate::generate::{Random, Spec, Wishes};

const MOST_CONSTRUCTS: usize = 3;
/// Rows, columns and the share of the effort. The sizes of common courses get the most.
const SHAPES: [(usize, usize, f64); 10] = [
    (4, 4, 0.1),
    (6, 6, 0.3),
    (5, 9, 0.3),
    (8, 8, 1.0),
    (10, 10, 0.3),
    (8, 16, 0.2),
    (12, 12, 1.0),
    (16, 16, 1.4),
    (22, 22, 0.3),
    (32, 32, 0.6),
];

/// One structure on one size of grid.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub domain: Domain,
    pub structure: Program,
    pub rows: usize,
    pub cols: usize,
    /// Its share of the effort.
    pub weight: f64,
}

impl Lesson {
    /// Gives `None` where the wishes do not suit the structure.
    pub fn spec(&self, wishes: Wishes) -> Option<Spec> {
        self.spec_of(self.structure.clone(), wishes)
    }

    /// The same, for a sketch of the lesson's structure.
    pub fn spec_of(&self, sketch: Program, wishes: Wishes) -> Option<Spec> {
        let size = |wish: Option<usize>, own| wishes.layout.is_none().then_some(wish.unwrap_or(own));
        let (rows, cols) = (size(wishes.rows, self.rows), size(wishes.cols, self.cols));
        Spec::new(self.domain, sketch, Wishes { rows, cols, ..wishes }).ok()
    }
}

pub fn lessons(domain: Domain) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    for structure in structures(domain) {
        let Ok(spec) = Spec::new(domain, structure.clone(), Wishes::default()) else { continue };
        let share = share_of_effort(&structure, spec.grid_count);
        for (rows, cols, weight) in SHAPES.into_iter().filter(|&(.., weight)| share >= 0.4 || weight >= 1.0) {
            lessons.push(Lesson { domain, structure: structure.clone(), rows, cols, weight: weight * share });
        }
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
    match (structure.constructs() < MOST_CONSTRUCTS, grids) {
        (true, 1) => 1.0,
        (true, _) => 0.4,
        (false, 1) if is_shallow => 0.4,
        // Such as a loop, and then one more test for the cell that it ends on.
        (false, 2) if structure.depth() == 3 && !has_guarded_construct => 0.25,
        (false, _) => 0.03,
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
    bytes.extend(tokens_of(&canonical).iter().map(|token| token.index() as u8));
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
