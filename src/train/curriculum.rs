//! The structures and grid sizes that the models are trained for, all derived from the grammar.

use crate::blocks::{Block, Domain, Head, Program, Statement};
use crate::generate::code::sketch::tokens_of;
use crate::generate::{Spec, Wishes};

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
        let size = |wish: Option<usize>, own| wishes.layout.is_none().then_some(wish.unwrap_or(own));
        let (rows, cols) = (size(wishes.rows, self.rows), size(wishes.cols, self.cols));
        Spec::new(self.domain, self.structure.clone(), Wishes { rows, cols, ..wishes }).ok()
    }
}

pub fn lessons(domain: Domain) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    for structure in structures(domain) {
        let Ok(spec) = Spec::new(domain, structure.clone(), Wishes::default()) else { continue };
        // Three constructs nested three deep, or spread over several grids, are rare in courses.
        let is_common = structure.constructs() < MOST_CONSTRUCTS || (structure.depth() <= 3 && spec.grid_count == 1);
        let share = if is_common { 1.0 } else { 0.08 };
        for (rows, cols, weight) in SHAPES.into_iter().filter(|&(.., weight)| is_common || weight >= 1.0) {
            lessons.push(Lesson { domain, structure: structure.clone(), rows, cols, weight: weight * share });
        }
    }
    lessons
}

/// Every structure of up to three constructs, well-formed or not.
pub fn structures(domain: Domain) -> impl Iterator<Item = Program> {
    (0..=MOST_CONSTRUCTS).flat_map(move |constructs| bodies(domain, constructs)).map(Program)
}

fn bodies(domain: Domain, constructs: usize) -> Vec<Vec<Statement>> {
    let Some(others) = constructs.checked_sub(1) else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for head in domain.blocks().filter_map(Head::open) {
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
