//! Counts the work of running programs, and cuts off a request that goes on when it should have ended.
//!
//! One run can take 20 ms, and a task can have 256 grids. So many functions run programs that one of them would always
//! forget to poll its budget. Instead the interpreter charges each instruction to its thread's meter, and the meter
//! unwinds the stack when the request is over, as salsa does to cancel a query. No caller ever sees half a run.
//!
//! So whatever is charged must not run while a lock is held or a `LazyLock` is filled, which the unwinding would poison.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{Budget, UNITS_BETWEEN_POLLS};

/// About 10 ms, for a search that has stopped to check and report what it has. It is counted in units, so that a busy
/// machine loses no reply that an idle one would give.
const UNITS_TO_WIND_UP: u64 = 1_000_000;

thread_local! {
    static READING: Cell<u64> = const { Cell::new(0) };
    static LIMIT: RefCell<Option<Limit>> = const { RefCell::new(None) };
}

enum Limit {
    Reading(u64),
    EndOf(Budget),
}

/// The work was stopped, and has no result.
#[derive(Debug, PartialEq, Eq)]
pub struct CutOff;

/// Records work on this thread. It does not return if that work is to be cut off.
#[inline]
pub fn charge(units: u64) {
    let before = READING.replace(READING.get() + units);
    if before / UNITS_BETWEEN_POLLS != (before + units) / UNITS_BETWEEN_POLLS {
        enforce_limit();
    }
}

/// All that this thread has been charged.
pub fn reading() -> u64 {
    READING.get()
}

/// Does the work, unless it is charged more than about this much.
pub fn within_units<T>(units: u64, work: impl FnOnce() -> T) -> Result<T, CutOff> {
    within(Limit::Reading(reading() + units), work)
}

/// Does the work, unless it goes on after the budget's deadline has passed or its client has left.
pub fn within_budget<T>(budget: Budget, work: impl FnOnce() -> T) -> Result<T, CutOff> {
    within(Limit::EndOf(budget), work)
}

fn within<T>(limit: Limit, work: impl FnOnce() -> T) -> Result<T, CutOff> {
    let outer = LIMIT.replace(Some(limit));
    let result = catch_unwind(AssertUnwindSafe(work));
    LIMIT.set(outer);
    result.map_err(|payload| if payload.is::<CutOff>() { CutOff } else { resume_unwind(payload) })
}

#[cold]
fn enforce_limit() {
    LIMIT.with_borrow_mut(|limit| {
        if let Some(Limit::EndOf(budget)) = limit
            && budget.poll().is_err()
        {
            *limit = Some(Limit::Reading(reading() + UNITS_TO_WIND_UP));
        }
        if matches!(limit, Some(Limit::Reading(most)) if reading() > *most) {
            // Unlike a panic, this calls no hook, so nothing is logged.
            resume_unwind(Box::new(CutOff));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Cancel;

    fn work(units: u64) {
        (0..units / 100).for_each(|_| charge(100));
    }

    #[test]
    fn a_limit_holds_only_for_its_own_work() {
        assert_eq!(within_units(100_000, || work(90_000)), Ok(()));
        assert_eq!(within_units(100_000, || work(120_000)), Err(CutOff));
        work(120_000);
    }

    #[test]
    fn work_may_wind_up_after_its_client_has_left_and_no_more() {
        let after_leaving = |units| {
            let cancel = Cancel::default();
            within_budget(Budget::new(None, cancel.clone()), || {
                work(3 * UNITS_TO_WIND_UP);
                cancel.raise();
                work(units);
            })
        };
        assert_eq!(after_leaving(UNITS_TO_WIND_UP), Ok(()));
        assert_eq!(after_leaving(2 * UNITS_TO_WIND_UP), Err(CutOff));
    }

    #[test]
    #[should_panic = "a fault"]
    fn a_panic_stays_a_panic() {
        within_units(1, || panic!("a fault")).ok();
    }
}
