//! The one kind of budget that every search takes.
//!
//! Effort is counted in work units, never in time, so that a seed reproduces under any load.
//! The clock and the cancel flag can only cut a search short.

pub mod meter;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A unit is about 10 ns of work, so the clock is read about every 0.1 ms.
const UNITS_BETWEEN_POLLS: u64 = 8192;

/// Why a search ended before it was exhausted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    WorkLimit,
    /// Its table of states is as large as it may grow.
    OutOfRoom,
    Deadline,
    Cancelled,
}

/// A flag that another thread raises to stop a search.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    cancel: Cancel,
    spent: u64,
    limit: u64,
    next_poll: u64,
}

impl Budget {
    pub fn new(deadline: Option<Instant>, cancel: Cancel) -> Self {
        Self { deadline, cancel, spent: 0, limit: u64::MAX, next_poll: 0 }
    }

    pub fn unlimited() -> Self {
        Self::new(None, Cancel::default())
    }

    pub fn lasting(duration: Duration) -> Self {
        Self::new(Some(Instant::now() + duration), Cancel::default())
    }

    /// Records work. Once this fails, it keeps failing.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.spent += units;
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Does work that charges the [`meter`], such as running a program, and spends what it was charged.
    pub fn pay_for<T>(&mut self, work: impl FnOnce() -> T) -> Result<T, Stop> {
        let before = meter::reading();
        let result = work();
        self.spend(meter::reading() - before).map(|()| result)
    }

    /// Says at once whether the search must stop.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.next_poll = 0;
        if self.cancel.is_raised() {
            return Err(Stop::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Deadline);
        }
        if self.spent >= self.limit {
            return Err(Stop::WorkLimit);
        }
        self.next_poll = self.limit.min(self.spent + UNITS_BETWEEN_POLLS);
        Ok(())
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Runs a part of the search on at most `units` more units.
    pub fn capped<T>(&mut self, units: u64, part: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit = outer.min(self.spent.saturating_add(units));
        self.next_poll = self.next_poll.min(self.limit);
        let result = part(self);
        self.limit = outer;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_stops_only_its_own_part() {
        let mut budget = Budget::unlimited();
        let accepted = budget.capped(100, |part| (0..1000).take_while(|_| part.spend(10).is_ok()).count());
        assert_eq!(accepted, 9);
        assert_eq!(budget.spend(1_000_000), Ok(()));
    }

    #[test]
    fn a_cancelled_budget_stays_stopped() {
        let cancel = Cancel::default();
        let mut budget = Budget::new(None, cancel.clone());
        assert_eq!(budget.spend(1), Ok(()));
        cancel.raise();
        assert_eq!(budget.spend(UNITS_BETWEEN_POLLS), Err(Stop::Cancelled));
        assert_eq!(budget.spend(0), Err(Stop::Cancelled));
    }

    #[test]
    fn a_passed_deadline_stops_the_first_unit() {
        assert_eq!(Budget::lasting(Duration::ZERO).spend(1), Err(Stop::Deadline));
    }
}
