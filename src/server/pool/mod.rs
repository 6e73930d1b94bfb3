//! The workers that run searches, and the bounded queue in front of them.
//!
//! A search owns its place until a worker has finished with it, whatever becomes of the request's future. Dropping
//! that future takes a waiting search out of the queue, and cancels a running one.

mod search;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use tokio::sync::oneshot;

use super::metrics::Metrics;
use crate::api::{Error, ErrorCode, Job, Progress, Result};
use crate::budget::Cancel;
use crate::models::{Inventory, ModelSettings, Models};
use search::Search;

/// The searches recurse, with boards in their frames. Pages that are never touched cost nothing.
const WORKER_STACK_BYTES: usize = 32 << 20;

pub struct Pool {
    workers: usize,
    queue_capacity: usize,
    state: Mutex<State>,
    work_arrived: Condvar,
    metrics: Arc<Metrics>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Search>,
    running: usize,
    last_id: u64,
}

impl Pool {
    /// Returns once every worker has loaded its models. The workers last as long as the process.
    pub fn start(
        workers: usize,
        queue_capacity: usize,
        settings: &ModelSettings,
        metrics: Arc<Metrics>,
    ) -> anyhow::Result<(Arc<Self>, Inventory)> {
        let pool =
            Arc::new(Self { workers, queue_capacity, state: Mutex::default(), work_arrived: Condvar::new(), metrics });
        let (report, reports) = mpsc::channel();
        for index in 0..workers {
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
        let inventory = inventories.pop().filter(|_| inventories.len() + 1 == workers);
        Ok((pool, inventory.context("a worker panicked while loading its models")?))
    }

    /// Queues a job, and waits for its reply.
    pub async fn run(&self, job: Box<dyn Job>, time_allowed: Duration) -> Result<Vec<u8>> {
        let (reply, mut replied) = oneshot::channel();
        let search = Search::new(job, time_allowed, reply);
        let deadline = search.deadline();
        let ticket = self.admit(search)?;
        let reply = match tokio::time::timeout_at(deadline.into(), &mut replied).await {
            Ok(reply) => reply,
            Err(_) => {
                if let Some(search) = self.withdraw(|search| search.id == ticket.id && search.had_to_wait) {
                    search.give_up(&self.metrics);
                }
                replied.await
            }
        };
        reply.unwrap_or_else(|_| Err(super::reply::internal_error()))
    }

    /// Fails if a job that came now would be refused.
    pub fn check_room(&self) -> Result<()> {
        self.searches_ahead(&self.lock()).map(drop)
    }

    /// Whether the queue is over half full.
    pub fn is_crowded(&self) -> bool {
        2 * self.lock().waiting.len() > self.queue_capacity
    }

    fn searches_ahead(&self, state: &State) -> Result<usize> {
        let ahead = state.waiting.len() + state.running;
        if ahead < self.workers + self.queue_capacity {
            return Ok(ahead);
        }
        Err(Error::new(ErrorCode::QueueFull, "every worker is busy and the queue is full; try again shortly"))
    }

    fn admit(&self, mut search: Search) -> Result<Ticket<'_>> {
        let mut state = self.lock();
        let ahead = self.searches_ahead(&state)?;
        state.last_id += 1;
        search.id = state.last_id;
        search.had_to_wait = ahead >= self.workers;
        let ticket = Ticket { pool: self, id: search.id, cancel: search.cancel.clone() };
        state.waiting.push_back(search);
        self.publish(state);
        self.work_arrived.notify_one();
        Ok(ticket)
    }

    fn withdraw(&self, is_wanted: impl Fn(&Search) -> bool) -> Option<Search> {
        let mut state = self.lock();
        let index = state.waiting.iter().position(is_wanted)?;
        let search = state.waiting.remove(index);
        self.publish(state);
        search
    }

    fn work(&self, models: &mut Models) -> ! {
        loop {
            let mut search = self.next();
            let progress = search.take_turn(models, &self.metrics);
            let mut state = self.lock();
            state.running -= 1;
            // Tested under the lock, so that `run` finds the search in the queue if its deadline passes there.
            if progress == Ok(Progress::More) && Instant::now() < search.deadline() && !search.cancel.is_raised() {
                search.had_to_wait |= !state.waiting.is_empty();
                state.waiting.push_back(search);
                self.publish(state);
            } else {
                self.publish(state);
                search.finish(progress.map(drop));
            }
        }
    }

    fn next(&self) -> Search {
        loop {
            let mut state =
                self.work_arrived.wait_while(self.lock(), |state| state.waiting.is_empty()).expect(UNPOISONED);
            let search = state.waiting.pop_front().expect("the queue is not empty");
            let is_too_late = search.is_too_late(!state.waiting.is_empty());
            state.running += usize::from(!is_too_late);
            self.publish(state);
            if !is_too_late {
                return search;
            }
            search.give_up(&self.metrics);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(UNPOISONED)
    }

    /// Updates the gauges, and unlocks.
    fn publish(&self, state: MutexGuard<State>) {
        self.metrics.queue_depth.set(state.waiting.len() as i64);
        self.metrics.busy_workers.set(state.running as i64);
    }
}

const UNPOISONED: &str = "no job runs under the queue's lock";

/// Held for as long as someone wants the reply.
struct Ticket<'a> {
    pool: &'a Pool,
    id: u64,
    cancel: Cancel,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.cancel.raise();
        self.pool.withdraw(|search| search.id == self.id);
    }
}
