//! The exhaustive search for programs that draw a figure.
//!
//! A program is a *skeleton* (its constructs, its calls and the blocks that draw) with a *glide* (turns and jumps) in
//! each gap. The claims are about skeletons, so most are never looked into. The others are run with every number left
//! open until the run first needs it, and a stroke off the figure ends that branch.
//!
//! Each rule below skips a program only where another is as good a rival: it draws the same, with no more of any
//! block and no more depth. If it has a construct less, it breaks `concepts`, which comes first.
//!
//! | Skipped | Because |
//! |---|---|
//! | `Repeat(0)`, `Repeat(1)`, an empty body, a function that is never called | The construct can go |
//! | A function that is called once | It can be written out. That may add depth, so this is off where depth could tell. |
//! | What follows the last stroke | It can go |
//! | A glide that moves the turtle as a shorter one does | That can take its place |
//! | Two full laps of a loop that comes back to its start, or one if it draws nothing | A lap can go |
//! | A loop that draws nothing, and ends too far away for the blocks after it to get back | The next stroke is off the figure |
//! | A program with fewer strokes left than there are points that each need their own | It cannot finish the figure |

mod filler;
mod glides;
mod marks;
mod numbers;
mod proof;
mod skeletons;
mod solve;

use filler::Filler;
pub use numbers::guessed;
pub use proof::prove;
use skeletons::{Skeleton, Skeletons, Tally};
pub use solve::solve;

use crate::blocks::Program;
use crate::budget::{Budget, Stop};

/// Why a search ended before it had tried everything.
enum Halt {
    Found(Program),
    Stopped,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

/// What a search is looking for.
trait Quest {
    /// Whether no skeleton that has this much, or more, is of interest.
    fn is_past(&self, tally: &Tally) -> bool;
    fn wants(&self, tally: &Tally, skeleton: &Skeleton, size: usize) -> bool;
    /// Checks, with the plain interpreter, a program that seems to draw the figure.
    fn accept(&self, program: Program, budget: &mut Budget) -> Result<Option<Program>, Stop>;
    fn needs_single_calls(&self) -> bool;
}

/// Tries every program of up to `size` blocks.
fn sweep(filler: &mut Filler, quest: &impl Quest, size: usize, budget: &mut Budget) -> Result<(), Halt> {
    Skeletons::new(filler.toolbox, quest, size).each(budget, &mut |skeleton, spare, budget| {
        filler.fill(skeleton, spare, budget, &|program, budget| quest.accept(program, budget))
    })
}
