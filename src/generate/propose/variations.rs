//! Solutions with the idea of an example, and other numbers.

use rand::RngExt;

use crate::blocks::program::COUNTS;
use crate::blocks::{Construct, Head, Program, Statement};
use crate::generate::{Level, Random};

/// Each count, and each run of moves or work, may grow or shrink a little. An idea knows nothing of a mirror image, or
/// of the actions beside the constructs, so sometimes it is mirrored, and sometimes those are left out.
pub fn vary(example: &Program, level: Level, random: &mut Random) -> Program {
    let mut varied = Program(vary_body(&example.0, level, random));
    if varied.constructs() > 0 && random.random_ratio(1, 4) {
        varied.0.retain(|statement| statement.as_action().is_none());
    }
    if varied.given_calls().count() == 0 && random.random() { varied.mirrored() } else { varied }
}

fn vary_body(body: &[Statement], level: Level, random: &mut Random) -> Vec<Statement> {
    let mut varied = Vec::new();
    for run in body.chunk_by(|a, b| a == b && a.as_construct().is_none()) {
        let change = random.random_range(level.pick([-2..=0, -1..=1, 0..=2]));
        match &run[0] {
            Statement::Construct(Construct { head, body, otherwise }) => {
                let count = |count: u32| count.saturating_add_signed(change).clamp(*COUNTS.start(), *COUNTS.end());
                let head = head.count().map_or(*head, |own| Head::Repeat(Some(count(own))));
                varied.push(Statement::construct(
                    head,
                    vary_body(body, level, random),
                    vary_body(otherwise, level, random),
                ));
            }
            // Most runs must stay as they are, for the way back to match the way there.
            Statement::Action(action) if !action.is_turn() && random.random_ratio(1, 3) => {
                let length = run.len().saturating_add_signed(change.signum() as isize).max(1);
                varied.extend(std::iter::repeat_n(run[0].clone(), length));
            }
            _ => varied.extend_from_slice(run),
        }
    }
    varied
}
