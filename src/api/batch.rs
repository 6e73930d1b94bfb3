//! `POST /synthesize/batch`, for any domain: one task a turn, each with a seed of its own.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Context, Error, Progress, Result, Series, Stopped, seed_or_random};

const MAX_COUNT: usize = 100;

/// Makes tasks that differ from those it has made before.
pub trait Maker: Send + 'static {
    type Task: Send;
    type Reply: Serialize + ToSchema;

    fn make(&mut self, seed: u64, context: &mut Context) -> Result<Self::Task>;
    /// There is at least one result.
    fn reply(results: Vec<Self::Task>, stopped: Stopped) -> Self::Reply;
}

pub struct Batch<M: Maker> {
    maker: M,
    count: usize,
    seed: u64,
    seeds: Xoshiro256PlusPlus,
    results: Vec<M::Task>,
    stopped: Stopped,
}

impl<M: Maker> Batch<M> {
    pub fn new(maker: M, count: usize, seed: Option<u64>) -> Result<Self> {
        if !(1..=MAX_COUNT).contains(&count) {
            return Err(Error::invalid("count", format!("must be from 1 to {MAX_COUNT}, not {count}")));
        }
        let seed = seed_or_random(seed);
        let seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        Ok(Self { maker, count, seed, seeds, results: Vec::new(), stopped: Stopped::Deadline })
    }
}

impl<M: Maker> Series for Batch<M> {
    type Reply = M::Reply;

    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        let seed = std::mem::replace(&mut self.seed, self.seeds.random::<u64>() >> 11);
        let ending = match self.maker.make(seed, context) {
            Ok(task) => {
                self.results.push(task);
                (self.results.len() == self.count).then_some(Stopped::Done)
            }
            Err(error) if self.results.is_empty() => return Err(error),
            Err(_) => Some(Stopped::Exhausted),
        };
        let ending = if context.budget.poll().is_err() { Some(Stopped::Deadline) } else { ending };
        self.stopped = ending.unwrap_or(Stopped::Deadline);
        Ok(if ending.is_some() { Progress::Done } else { Progress::More })
    }

    fn finish(self: Box<Self>) -> M::Reply {
        M::reply(self.results, self.stopped)
    }
}
