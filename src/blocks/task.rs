//! A task: its grids, and what a student may build with.

use std::sync::Arc;

use super::error::InputError;
use super::grid::{Grid, MustMatch, Target};
use super::program::{MAX_BLOCKS, Program};
use super::toolbox::Toolbox;
use super::turtle::Figure;
use super::worlds::{Aim, Domain};

pub const MAX_GRIDS: usize = 256;
/// In bytes.
pub const LONGEST_STATEMENT: usize = 2000;

/// The parts of a task, before they are checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub domain: Domain,
    /// None for the turtle.
    pub grids: Vec<Grid>,
    /// Only for the turtle.
    pub figure: Option<Arc<Figure>>,
    pub toolbox: Toolbox,
    pub statement: Option<String>,
    /// The code that the student starts from. It may have holes.
    pub starter: Option<Program>,
}

/// A [`Setup`] that has been checked, and can only be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task(Setup);

impl std::ops::Deref for Task {
    type Target = Setup;

    fn deref(&self) -> &Setup {
        &self.0
    }
}

impl Task {
    pub fn new(domain: Domain, grids: Vec<Grid>, toolbox: Toolbox) -> Result<Self, InputError> {
        Setup::new(domain, grids, toolbox).check()
    }

    pub fn into_setup(self) -> Setup {
        self.0
    }

    /// A copy with a change, checked again.
    pub fn changed(&self, change: impl FnOnce(&mut Setup)) -> Result<Self, InputError> {
        let mut setup = self.0.clone();
        change(&mut setup);
        setup.check()
    }

    /// Where the grids have an end.
    pub fn must_match(&self) -> Option<MustMatch> {
        self.grids.first()?.must_match()
    }
}

impl Setup {
    pub fn new(domain: Domain, grids: Vec<Grid>, toolbox: Toolbox) -> Self {
        Self { domain, grids, figure: None, toolbox, statement: None, starter: None }
    }

    pub fn to_draw(figure: Figure, toolbox: Toolbox) -> Self {
        Self { figure: Some(Arc::new(figure)), ..Self::new(Domain::Turtle, Vec::new(), toolbox) }
    }

    /// Checks the limits, and that every part belongs to the domain.
    pub fn check(self) -> Result<Task, InputError> {
        let Self { domain, grids, toolbox, .. } = &self;
        let draws = *domain == Domain::Turtle;
        if self.figure.is_some() != draws {
            let detail = if draws { "a turtle task needs one; add it" } else { "only a turtle task has one" };
            return Err(InputError::at("figure", detail));
        }
        if !draws && !(1..=MAX_GRIDS).contains(&grids.len()) {
            return Err(InputError::at("grids", format!("a task has 1 to {MAX_GRIDS} grids, not {}", grids.len())));
        }
        for (field, list) in [("lengths", &toolbox.menus.lengths), ("angles", &toolbox.menus.angles)] {
            if list.is_some() && !draws {
                return Err(InputError::at(field, "only a turtle task has them; leave this out"));
            }
        }
        let rules = domain.rules();
        for (index, grid) in grids.iter().enumerate() {
            let belongs = match grid.target {
                Target::Goal(_) => rules.has_goals(),
                Target::End(_, must_match) => rules.aim == Aim::End && grids[0].must_match() == Some(must_match),
                Target::Cleared => matches!(rules.aim, Aim::Clearing | Aim::GoalOrClearing),
            };
            if !belongs {
                return Err(InputError::at("grids", format!("every grid must be a {} grid", domain.name())));
            }
            if grid.start.bag.is_some() && !rules.has_bag {
                let detail = format!("the {} world has no bag; leave it out", domain.name());
                return Err(InputError::at(format!("grids[{index}].bag"), detail));
            }
        }
        let limited = toolbox.block_limits.keys().map(|block| (block, "block_limits"));
        for (block, field) in toolbox.blocks.iter().map(|block| (block, "allowed_blocks")).chain(limited) {
            domain.block(block.name()).map_err(|error| error.within(field))?;
        }
        if let Some(foreign) =
            toolbox.conditions.iter().find(|&&own| domain.known_conditions().all(|known| known != own))
        {
            return Err(InputError::at(
                "allowed_conditions",
                format!("{foreign} is not a {} condition", domain.name()),
            ));
        }
        for (block, conditions) in &toolbox.block_conditions {
            let unlisted = conditions.iter().find(|condition| !toolbox.conditions.contains(condition));
            let detail = match unlisted {
                _ if !block.takes_condition() => format!("{block} takes no condition; name While, If or IfElse"),
                Some(condition) => format!("{condition} is not among `allowed_conditions`; add it there"),
                None => continue,
            };
            return Err(InputError::at("block_conditions", detail));
        }
        if toolbox.max_blocks.is_some_and(|limit| !(1..=MAX_BLOCKS).contains(&limit)) {
            return Err(InputError::at("max_blocks", format!("must be from 1 to {MAX_BLOCKS}, or null for no limit")));
        }
        if self.statement.as_ref().is_some_and(|statement| statement.len() > LONGEST_STATEMENT) {
            return Err(InputError::at("statement", format!("it is over {LONGEST_STATEMENT} bytes long; shorten it")));
        }
        Ok(Task(self))
    }
}
