//! The one budget of bytes for all that requests hold while they wait: bodies, checked requests and unsent replies.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::body::Bytes;

use super::heap;
use crate::api::{Context, Error, ErrorCode, JsonSeries, Progress, Result};

/// Larger requests leave the last quarter of the budget alone, so that they cannot shut ordinary ones out.
const ORDINARY_BYTES: usize = 128 << 10;

pub struct InFlight {
    pub capacity: usize,
    held: AtomicUsize,
}

impl InFlight {
    pub fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, held: AtomicUsize::new(0) })
    }

    pub fn held(&self) -> usize {
        self.held.load(Ordering::Relaxed)
    }

    pub fn charge(self: &Arc<Self>, bytes: usize) -> Result<Charge> {
        let mut charge = Charge { in_flight: Arc::clone(self), bytes: 0 };
        charge.set(bytes)?;
        Ok(charge)
    }

    /// The reply stays charged until its last byte has been written, or its connection is lost.
    pub fn hold_reply(self: &Arc<Self>, mut json: Vec<u8>) -> Result<Bytes> {
        json.shrink_to_fit();
        Ok(Bytes::from_owner(ChargedReply { _charge: self.charge(json.len())?, json }))
    }

    /// The series is charged `bytes` now, and what it has gathered after each turn.
    pub fn hold_series(self: &Arc<Self>, series: Box<dyn JsonSeries>, bytes: usize) -> Result<Box<dyn JsonSeries>> {
        Ok(Box::new(ChargedSeries { series, charge: self.charge(bytes)? }))
    }
}

/// A part of the budget, which is given back when this is dropped.
pub struct Charge {
    in_flight: Arc<InFlight>,
    bytes: usize,
}

impl Charge {
    pub fn set(&mut self, bytes: usize) -> Result<()> {
        let InFlight { capacity, held } = &*self.in_flight;
        let limit = if bytes <= ORDINARY_BYTES { *capacity } else { capacity / 4 * 3 };
        if bytes > limit {
            let detail = format!(
                "this request or its reply takes {bytes} bytes, and --max-in-flight-mib allows one {limit}; ask for less"
            );
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        let changed = |held: usize| Some(held - self.bytes + bytes).filter(|&total| total <= limit.max(held));
        held.fetch_update(Ordering::Relaxed, Ordering::Relaxed, changed).map_err(|_| {
            Error::new(ErrorCode::MemoryFull, "other requests and replies fill the service's memory; try again shortly")
        })?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.in_flight.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

struct ChargedReply {
    json: Vec<u8>,
    _charge: Charge,
}

impl AsRef<[u8]> for ChargedReply {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

struct ChargedSeries {
    series: Box<dyn JsonSeries>,
    charge: Charge,
}

impl JsonSeries for ChargedSeries {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        let (progress, growth) = heap::growth_during(|| self.series.advance(context));
        if progress == Ok(Progress::More) {
            self.charge.set(self.charge.bytes.saturating_add_signed(growth))?;
        }
        progress
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        self.series.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::models::Models;

    const MIB: usize = 1 << 20;

    fn refusal<T>(result: Result<T>) -> Option<ErrorCode> {
        result.err().map(|error| error.code)
    }

    #[test]
    fn large_charges_leave_room_for_ordinary_ones() {
        let in_flight = InFlight::new(4 * MIB);
        assert_eq!(refusal(in_flight.charge(3 * MIB + 1)), Some(ErrorCode::LimitExceeded));
        let mut large = in_flight.charge(3 * MIB).unwrap();
        assert_eq!(refusal(in_flight.charge(ORDINARY_BYTES + 1)), Some(ErrorCode::MemoryFull));
        let ordinary: Vec<_> = std::iter::from_fn(|| in_flight.charge(ORDINARY_BYTES).ok()).collect();
        assert_eq!(ordinary.len(), MIB / ORDINARY_BYTES);
        assert_eq!(large.set(3 * MIB - 1), Ok(()));
        drop((large, ordinary));
        assert_eq!(in_flight.held(), 0);
    }

    #[test]
    fn a_job_is_charged_what_it_gathers() {
        struct Hoarder(Vec<Vec<u8>>);

        impl JsonSeries for Hoarder {
            fn advance(&mut self, _: &mut Context) -> Result<Progress> {
                self.0.push(vec![0; MIB]);
                Ok(Progress::More)
            }

            fn finish(self: Box<Self>) -> Result<Vec<u8>> {
                Ok(self.0.concat())
            }
        }

        let (in_flight, mut models) = (InFlight::new(4 * MIB), Models::embedded().unwrap());
        let mut series = in_flight.hold_series(Box::new(Hoarder(Vec::with_capacity(4))), 0).unwrap();
        let mut context = Context::new(&mut models, Budget::unlimited());
        let turns = std::iter::from_fn(|| series.advance(&mut context).ok()).take(10).count();
        assert_eq!((turns, in_flight.held()), (3, 3 * MIB));
    }
}
