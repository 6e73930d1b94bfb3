//! What follows when a loop is tested on a spot where it has been tested before.

use super::grower::{Grower, Run};
use super::heads::{COUNTED, Heads, Tests};
use super::rounds::Visit;
use super::slots::SlotSet;
use crate::blocks::bytecode::MAX_STEPS;

/// A `Repeat` that goes round in circles for more rounds than this has its slots decided, so that it may be seen to
/// crash or to repeat itself.
const MOST_BLIND_ROUNDS: u16 = 10;

pub struct Lap {
    /// The conditions under which another round might still lead somewhere, and [`COUNTED`] if any count left might.
    pub useful_tests: Tests,
    pub slots_to_decide: SlotSet,
}

impl Grower<'_> {
    /// Records a test of the innermost loop, and judges the lap that it completes, if any.
    #[inline(always)]
    pub fn judge_lap(&mut self, heads: Heads, is_top_level: bool, run: &mut Run) -> Lap {
        let touches = self.shop.piles.touches() as u32;
        match self.shop.rounds.visit(&mut run.progress, run.avatar.spot, &run.labour.tally, touches) {
            Some(earlier) => self.judge_lap_since(&earlier, heads, is_top_level, run),
            None => Lap { useful_tests: Tests::MAX, slots_to_decide: 0 },
        }
    }

    #[inline]
    fn judge_lap_since(&mut self, earlier: &Visit, heads: Heads, is_top_level: bool, run: &mut Run) -> Lap {
        let (shop, before, now, slots) = (&mut *self.shop, &earlier.tally, &run.labour.tally, &run.labour.slots);
        // Either way, the body will make this lap again and again.
        let is_blind = before.reads == now.reads;
        let is_in_vain = before.signature == now.signature;
        // Under a check after each move, a loop that never ends may still get the work done.
        let grid = run.grid as usize;
        if shop.palette.checks_each_move
            && !is_in_vain
            && !shop.field.ends_at_touch_of(grid)
            && !shop.piles.stays_wrong(grid, earlier.touches as usize)
        {
            return Lap { useful_tests: Tests::MAX, slots_to_decide: 0 };
        }
        let has_looks = !is_blind || heads.tests & shop.palette.on_amounts != 0;
        let is_settled = before.news == now.news
            && (is_in_vain
                || (has_looks && shop.palette.on_bag == 0 && {
                    // A budget that this exhausts stops the run at its next pause.
                    self.budget.spend((shop.piles.touches() as u64 - u64::from(earlier.touches)) / 4).ok();
                    shop.piles.drift_goes_unseen(earlier.touches as usize, slots)
                }));
        let useful_tests = match (is_settled, is_blind) {
            (true, _) => COUNTED,
            (false, true) => COUNTED | shop.palette.changeable(),
            (false, false) => Tests::MAX,
        };
        let (mut lap, round) = (Lap { useful_tests, slots_to_decide: 0 }, &mut run.progress.round);
        if !heads.has_several_counts() || round.period != 0 {
            return lap;
        }

        let (rounds, runs_once) = (round.number - earlier.round, is_top_level && self.supply.is_alone);
        let is_same_state = is_in_vain && before.open_passes == now.open_passes;
        // Wherever such a loop runs, a further lap comes to no new cell.
        let is_rigid = before.tests == now.tests && earlier.round >= rounds && !shop.palette.has_compass;
        let is_stranded = is_top_level && (is_settled || is_blind) && round.stranded_from <= earlier.round;
        let is_barren = is_in_vain && is_settled && rounds % heads.stride == 0 && round.barren_from <= earlier.round;
        if is_stranded || (is_same_state && runs_once && heads.stride == 1) || (is_barren && (runs_once || is_rigid)) {
            lap.useful_tests &= !COUNTED;
        } else if is_same_state {
            round.period = common_multiple(heads.stride, rounds);
            round.last = heads.fewest.saturating_add(round.period - 1);
        } else if round.number > MOST_BLIND_ROUNDS {
            lap.slots_to_decide = slots.undecided & slots.passed;
        }
        lap
    }
}

/// The least one, or else a number past every count.
fn common_multiple(first: u16, second: u16) -> u16 {
    (first..=MAX_STEPS).step_by(first.into()).find(|multiple| multiple % second == 0).unwrap_or(MAX_STEPS + 1)
}
