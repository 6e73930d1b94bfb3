//! The workers that run searches, and the bounded queue in front of them.
//!
//! A search owns its place until a worker has finished with it, whatever becomes of the request's future. Dropping
//! that future takes a waiting search out of the queue, and cancels a running one.

mod queue;
mod search;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, mpsc};
use std::thread;

use anyhow::Context as _;
use tokio::sync::oneshot;

use super::auth::Party;
use super::metrics::Metrics;
use crate::api::{Error, ErrorCode, Progress, Result};
use crate::budget::Cancel;
use crate::models::{Inventory, ModelSettings, Models};
pub use queue::Capacity;
use queue::Queue;
pub use search::Order;
use search::Search;

/// The searches recurse, with boards in their frames. Pages that are never touched cost nothing.
const WORKER_STACK_BYTES: usize = 32 << 20;

pub struct Pool {
    queue: Mutex<Queue>,
    work_arrived: Condvar,
    metrics: Arc<Metrics>,
}

impl Pool {
    /// Returns once every worker has loaded its models. The workers last as long as the process.
    pub fn start(
        capacity: Capacity,
        settings: &ModelSettings,
        metrics: Arc<Metrics>,
    ) -> anyhow::Result<(Arc<Self>, Inventory)> {
        let pool = Arc::new(Self { queue: Mutex::new(Queue::new(capacity)), work_arrived: Condvar::new(), metrics });
        let (report, reports) = mpsc::channel();
        for index in 0..capacity.threads() {
            let (pool, settings, report) = (Arc::clone(&pool), settings.clone(), report.clone());
            let worker = move || match Models::load(&settings) {
                Ok(mut models) => {
                    report.send(Ok(models.inventory.clone())).ok();
                    drop(report);
                    pool.work(&mut models)
                }
                Err(error) => drop(report.send(Err(error))),
            };
            thread::Builder::new().name(format!("worker-{index}")).stack_size(WORKER_STACK_BYTES).spawn(worker)?;
        }
        drop(report);
        // Every report is awaited first, so that no thread is still inside ONNX Runtime when a failure ends the process.
        let reports: Vec<_> = reports.into_iter().collect();
        let mut inventories = reports.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
        let inventory = inventories.pop().filter(|_| inventories.len() + 1 == capacity.threads());
        Ok((pool, inventory.context("a worker panicked while loading its models")?))
    }

    /// Queues a series, and waits for its reply.
    pub async fn run(&self, order: Order) -> Result<Vec<u8>> {
        let (reply, mut replied) = oneshot::channel();
        let search = Search::new(order, reply);
        let deadline = search.deadline();
        let ticket = self.admit(search);
        let reply = match tokio::time::timeout_at(deadline.into(), &mut replied).await {
            Ok(reply) => reply,
            Err(_) => {
                if let Some(search) = self.change(|queue| queue.withdraw(ticket.id)) {
                    search.time_out(&self.metrics);
                }
                replied.await
            }
        };
        reply.unwrap_or_else(|_| Err(super::reply::internal_error()))
    }

    /// Fails if any series that this party sent now would be refused.
    pub fn check_room(&self, party: Party) -> Result<()> {
        if self.lock().has_room_for(party) { Ok(()) } else { Err(queue_full()) }
    }

    /// Whether the queue is over half full.
    pub fn is_crowded(&self) -> bool {
        self.lock().is_crowded()
    }

    fn admit(&self, search: Search) -> Ticket<'_> {
        let cancel = search.cancel.clone();
        let (id, refused) = self.change(|queue| queue.add(search));
        if let Some(search) = refused {
            search.give_up(queue_full(), &self.metrics);
        }
        Ticket { pool: self, id, cancel }
    }

    fn work(&self, models: &mut Models) -> ! {
        let mut next = None;
        loop {
            let mut search = next.unwrap_or_else(|| self.await_search());
            let others_wait = self.lock().waiting() > 0;
            let progress = (!search.is_too_late(others_wait)).then(|| search.take_turn(models, &self.metrics));
            let (id, mut search) = (search.id, Some(search));
            // This thread takes the next search itself, which saves waking another.
            next = self.change(|queue| {
                // Tested under the lock, so that `run` finds the search in the queue if its deadline passes there.
                let unfinished = search.take_if(|search| progress == Some(Ok(Progress::More)) && search.is_wanted());
                queue.end_turn(id, unfinished);
                queue.started.pop_front()
            });
            match (search, progress) {
                (Some(search), Some(progress)) => search.finish(progress.map(drop)),
                (Some(search), None) => search.time_out(&self.metrics),
                (None, _) => {}
            }
        }
    }

    fn await_search(&self) -> Search {
        let mut queue = self.work_arrived.wait_while(self.lock(), |queue| queue.started.is_empty()).expect(UNPOISONED);
        queue.started.pop_front().expect("one has started")
    }

    /// Changes the queue, updates the gauges, and wakes a thread for each search that has started.
    fn change<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        let mut queue = self.lock();
        let result = change(&mut queue);
        self.metrics.queue_depth.set(queue.waiting() as i64);
        self.metrics.busy_workers.set(queue.running() as i64);
        queue.started.iter().for_each(|_| self.work_arrived.notify_one());
        result
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect(UNPOISONED)
    }
}

fn queue_full() -> Error {
    Error::new(ErrorCode::QueueFull, "every worker is busy and the queue is full; try again shortly")
}

const UNPOISONED: &str = "no series runs under the queue's lock";

/// Held for as long as someone wants the reply.
struct Ticket<'a> {
    pool: &'a Pool,
    id: u64,
    cancel: Cancel,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.cancel.raise();
        self.pool.change(|queue| queue.withdraw(self.id));
    }
}
