//! Puts finished programs before the judge, and remembers how that went.

use super::{Flow, Halt};
use crate::blocks::Program;
use crate::budget::{Budget, Stop};

/// What it costs to write out a program and check its limits, without running it.
const UNITS_PER_PROGRAM: u64 = 200;

/// Has the last word on each program.
pub type Judge<'a> = dyn Fn(&Program, &mut Budget) -> Result<bool, Stop> + 'a;

/// How the search of a size ended.
pub enum Finding {
    Program(Program),
    Nothing,
    /// The judge turned down a program with a folded slot, and might accept another spelling of it.
    DoubtfulFolding,
}

pub struct Jury<'a> {
    judge: &'a Judge<'a>,
    finding: Finding,
    /// The drafts that the judge has turned down.
    pub rejections: u64,
}

impl<'a> Jury<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        Self { judge, finding: Finding::Nothing, rejections: 0 }
    }

    /// Halts the search if one of a draft's programs is accepted.
    pub(super) fn consider(
        &mut self,
        programs: impl Iterator<Item = Program>,
        most_blocks: usize,
        is_folded: bool,
        budget: &mut Budget,
    ) -> Flow {
        for program in programs {
            if program.blocks() <= most_blocks && (self.judge)(&program, budget)? {
                self.finding = Finding::Program(program);
                return Err(Halt::Found);
            }
            budget.spend(UNITS_PER_PROGRAM)?;
        }
        self.rejections += 1;
        if is_folded {
            self.finding = Finding::DoubtfulFolding;
        }
        Ok(())
    }

    pub fn finding(self) -> Finding {
        self.finding
    }
}
