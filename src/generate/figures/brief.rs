//! What a request for a turtle task leaves to choose from.

use itertools::Itertools;

use super::design::Design;
use crate::blocks::{Amount, Block, Given, Head, InputError, Program, Statement};
use crate::generate::spec::Refusal;
use crate::generate::{Ranking, Wishes};
use crate::messages::Message;

const EAST: f64 = 90.0;

#[derive(Clone)]
pub enum Brief {
    /// At least one, and the sketch that they were chosen by.
    Designs(Vec<&'static Design>, Option<Program>),
    Fixed(Fixed),
}

/// A solution that only needs its toolbox and its proof.
#[derive(Clone)]
pub struct Fixed {
    pub solution: Program,
    /// The way that the turtle faces at the start.
    pub heading: f64,
    pub given: Vec<Given>,
    pub wording: Option<Message>,
}

fn contradiction(field: &str, detail: impl Into<String>) -> Refusal {
    Refusal::Contradictory(InputError::at(field, detail))
}

impl Brief {
    pub fn new(sketch: Option<&Program>, wishes: &Wishes) -> Result<Self, Refusal> {
        let for_grids = [
            ("scene", wishes.scene.is_some()),
            ("chore", wishes.chore.is_some()),
            ("rows", wishes.rows.is_some()),
            ("cols", wishes.cols.is_some()),
            ("layout", wishes.layout.is_some()),
            ("grid_count", wishes.grid_count.is_some()),
            ("min_moves", wishes.min_moves.is_some()),
            ("max_moves", wishes.max_moves.is_some()),
            ("allow_shortcuts", wishes.ranking == Ranking::Score),
            ("code_rollouts", wishes.code_rollouts.is_some()),
            ("puzzle_rollouts", wishes.puzzle_rollouts.is_some()),
        ];
        if let Some((field, _)) = for_grids.into_iter().find(|(_, is_given)| *is_given) {
            return Err(contradiction(field, "it is for the grid worlds, and a turtle draws a figure; leave it out"));
        }
        let fixed = sketch.filter(|sketch| !is_bare(sketch) && !sketch.has_holes());
        let mut designs = Design::all().iter().filter(|_| fixed.is_none()).collect_vec();
        let mut sift = |field: &str, keeps: &dyn Fn(&Program) -> bool, detail: &dyn Fn() -> String| {
            designs.retain(|design| keeps(&design.outline));
            if designs.is_empty() && !fixed.is_some_and(keeps) { Err(contradiction(field, detail())) } else { Ok(()) }
        };
        let fits = |outline: &Program| sketch.is_none_or(|sketch| fixed.is_some() || has_shape(sketch, outline));
        sift("sketch", &fits, &|| {
            let structures = Design::all().iter().map(|design| format!("`{}`", design.outline.short_form())).unique();
            format!("no figure fits it; give a whole program, or one of {}", { structures }.join(", "))
        })?;
        let most = wishes.max_blocks.unwrap_or(usize::MAX);
        sift("max_blocks", &|outline| outline.blocks() <= most, &|| "each such figure needs more; raise it".into())?;
        let least = wishes.min_blocks.unwrap_or(0);
        sift("min_blocks", &|outline| outline.blocks() >= least, &|| "each such figure needs fewer; lower it".into())?;
        let has_tools = |outline: &Program| {
            let allowed = wishes.allowed_blocks.as_deref();
            is_built_from(outline, allowed) || (fixed.is_none() && is_built_from(&outline.mirrored(), allowed))
        };
        sift("allowed_blocks", &has_tools, &|| "each such figure needs a block that it leaves out".into())?;
        let as_given = |solution| Self::Fixed(Fixed { solution, heading: EAST, given: Vec::new(), wording: None });
        Ok(fixed.cloned().map_or(Self::Designs(designs, sketch.cloned()), as_given))
    }

    /// With this design alone, if it has it.
    pub fn narrowed(self, design: &'static Design) -> Option<Self> {
        let Self::Designs(designs, _) = self else { return None };
        designs.iter().any(|own| std::ptr::eq(*own, design)).then(|| Self::Designs(vec![design], None))
    }
}

pub fn is_built_from(code: &Program, allowed: Option<&[Block]>) -> bool {
    let mut blocks = code.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
    allowed.is_none_or(|allowed| blocks.all(|block| allowed.contains(&block)))
}

/// A sketch of constructs alone has an `A` wherever one can stand.
fn is_bare(sketch: &Program) -> bool {
    sketch.statements().all(|statement| statement.as_construct().is_some())
}

/// Whether the sketch allows the outline with some numbers. No sketch asks for a given function.
fn has_shape(sketch: &Program, outline: &Program) -> bool {
    let fits = |outline: &Program| matches(sketch, outline, false);
    outline.given_calls().next().is_none() && (fits(outline) || fits(&outline.mirrored()))
}

pub fn admits(sketch: &Program, solution: &Program) -> bool {
    matches(sketch, solution, true)
}

fn matches(sketch: &Program, code: &Program, compares_numbers: bool) -> bool {
    Matcher { is_bare: is_bare(sketch), compares_numbers }.body(&sketch.0, &code.0)
}

#[derive(Clone, Copy)]
struct Matcher {
    is_bare: bool,
    compares_numbers: bool,
}

impl Matcher {
    fn body(self, sketch: &[Statement], code: &[Statement]) -> bool {
        let skips = |code: &[Statement]| code.first().is_some_and(|first| first.as_construct().is_none());
        match (sketch, code) {
            _ if self.is_bare && skips(code) => self.body(sketch, &code[1..]),
            ([Statement::AnyActions, Statement::AnyActions, ..], _) => self.body(&sketch[1..], code),
            ([Statement::AnyActions, rest @ ..], _) => {
                self.body(rest, code) || (skips(code) && self.body(sketch, &code[1..]))
            }
            ([wanted, sketch @ ..], [own, code @ ..]) => self.statement(wanted, own) && self.body(sketch, code),
            _ => sketch.is_empty() && code.is_empty(),
        }
    }

    fn statement(self, wanted: &Statement, own: &Statement) -> bool {
        let is_open = !self.compares_numbers;
        wanted.block() == own.block()
            && match (wanted, own) {
                (Statement::Draw(_, amount), _) => is_open || *amount == Amount::Hole || wanted == own,
                (Statement::Construct(wanted), Statement::Construct(own)) => {
                    let is_any = is_open || wanted.head.is_hole() || matches!(wanted.head, Head::Define(_));
                    (is_any || wanted.head == own.head) && self.body(&wanted.body, &own.body)
                }
                _ => true,
            }
    }
}
