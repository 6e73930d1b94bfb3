//! One request's series, from the queue to its reply.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tracing::Span;

use crate::api::{Context, Error, ErrorCode, Figures, JsonSeries, Needs, Progress, Result, Stopped};
use crate::budget::{Budget, Cancel};
use crate::models::Models;
use crate::server::auth::Party;
use crate::server::metrics::Metrics;
use crate::server::reply::internal_error;

/// A series, as it comes to the queue.
pub struct Order {
    pub series: Box<dyn JsonSeries>,
    pub needs: Needs,
    pub party: Party,
    pub arrived: Instant,
}

pub struct Search {
    pub id: u64,
    pub party: Party,
    pub needs: Needs,
    pub cancel: Cancel,
    /// Whether it could not start at once. Without that, the time until a worker wakes is not queueing.
    pub had_to_wait: bool,
    series: Box<dyn JsonSeries>,
    reply: oneshot::Sender<Result<Vec<u8>>>,
    arrived: Instant,
    /// The time spent on workers, or `None` before the first turn.
    worked: Option<Duration>,
    /// Carries the request id to the log of a panic.
    span: Span,
}

impl Search {
    pub fn new(Order { series, needs, party, arrived }: Order, reply: oneshot::Sender<Result<Vec<u8>>>) -> Self {
        let (cancel, span) = (Cancel::default(), Span::current());
        Self { id: 0, party, needs, cancel, had_to_wait: false, series, reply, arrived, worked: None, span }
    }

    pub fn deadline(&self) -> Instant {
        self.arrived + self.needs.time_allowed
    }

    pub fn is_wanted(&self) -> bool {
        Instant::now() < self.deadline() && !self.cancel.is_raised()
    }

    /// In a long overload, first come first served would start every search just before its deadline, and finish none.
    /// So one with under a quarter of its time left yields to those behind it.
    pub fn is_too_late(&self, others_wait: bool) -> bool {
        let needed = if others_wait && self.worked.is_none() { self.needs.time_allowed / 4 } else { Duration::ZERO };
        self.had_to_wait && Instant::now() + needed >= self.deadline()
    }

    pub fn take_turn(&mut self, models: &mut Models, metrics: &Metrics) -> Result<Progress> {
        let _entered = self.span.enter();
        let (started, inference_before) = (Instant::now(), models.inventory.inference_time());
        if self.worked.is_none() {
            metrics.queue_wait.observe((started - self.arrived).as_secs_f64());
        }
        let budget = Budget::new(Some(self.deadline()), self.cancel.clone());
        let mut context = Context { models, budget, figures: Figures::default(), arrived: self.arrived };
        let progress = contained(|| self.series.advance(&mut context));
        metrics.searched(&context.figures, context.models.inventory.inference_time() - inference_before);
        metrics.busy_time.inc_by(started.elapsed().as_secs_f64());
        *self.worked.get_or_insert_default() += started.elapsed();
        progress
    }

    pub fn time_out(self, metrics: &Metrics) {
        let error = queue_timeout(self.arrived.elapsed(), self.needs.time_allowed);
        self.give_up(error, metrics);
    }

    /// Replies with what the series has so far, or with the error if it has had no turn.
    pub fn give_up(self, error: Error, metrics: &Metrics) {
        if self.worked.is_some() {
            return self.finish(Ok(()));
        }
        metrics.queue_wait.observe(self.arrived.elapsed().as_secs_f64());
        self.finish(Err(error));
    }

    pub fn finish(self, outcome: Result<()>) {
        let waited = self.arrived.elapsed().saturating_sub(self.worked.unwrap_or_default());
        let was_held_up = self.had_to_wait && waited > self.needs.time_allowed / 10;
        let reply = outcome.and_then(|()| contained(|| self.series.finish())).map_err(|error| {
            // With its full time the search might have succeeded, so the request is not to blame.
            let lacked_time = error.code == ErrorCode::NoTaskFound || error.stopped == Some(Stopped::Deadline);
            if was_held_up && lacked_time { queue_timeout(waited, self.needs.time_allowed) } else { error }
        });
        // The client may have left.
        self.reply.send(reply).ok();
    }
}

/// A panic fails its own request, and spares the worker.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(internal_error()))
}

fn queue_timeout(waited: Duration, time_allowed: Duration) -> Error {
    let (waited, allowed) = (waited.as_millis(), time_allowed.as_millis());
    let detail =
        format!("the request waited {waited} ms of its {allowed} ms for a worker; try again, or raise deadline_ms");
    Error::new(ErrorCode::QueueTimeout, detail)
}
