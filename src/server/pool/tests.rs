use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::task::JoinHandle;

use super::*;
use crate::api::Context;

const LONG: Duration = Duration::from_secs(600);

struct FakeJob<F>(F);

impl<F: FnMut(&mut Context) -> Result<Progress> + Send> Job for FakeJob<F> {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        self.0(context)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok(b"reply".to_vec())
    }
}

type Running = JoinHandle<Result<Vec<u8>>>;

fn one_worker(queue: usize) -> Arc<Pool> {
    Pool::start(1, queue, &ModelSettings::default(), Arc::new(Metrics::new(1, queue))).unwrap().0
}

/// Returns once the pool has accepted or refused the job.
async fn submit(
    pool: &Arc<Pool>,
    time_allowed: Duration,
    turn: impl FnMut(&mut Context) -> Result<Progress> + Send + 'static,
) -> Running {
    let (owned, last_id) = (Arc::clone(pool), pool.lock().last_id);
    let running = tokio::spawn(async move { owned.run(Box::new(FakeJob(turn)), time_allowed).await });
    until(|| pool.lock().last_id > last_id || running.is_finished()).await;
    running
}

async fn until(condition: impl Fn() -> bool) {
    while !condition() {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
}

fn instant(_: &mut Context) -> Result<Progress> {
    Ok(Progress::Done)
}

fn endless(context: &mut Context) -> Result<Progress> {
    while context.budget.poll().is_ok() {
        thread::sleep(Duration::from_millis(1));
    }
    Ok(Progress::Done)
}

fn fruitless(_: &mut Context) -> Result<Progress> {
    Err(Error::new(ErrorCode::NoTaskFound, "nothing"))
}

async fn error_of(running: Running) -> Option<ErrorCode> {
    running.await.unwrap().err().map(|error| error.code)
}

#[tokio::test]
async fn a_full_queue_refuses_until_a_client_leaves() {
    let pool = one_worker(1);
    let running = submit(&pool, LONG, endless).await;
    let waiting = submit(&pool, LONG, endless).await;
    assert_eq!(error_of(submit(&pool, LONG, instant).await).await, Some(ErrorCode::QueueFull));

    waiting.abort();
    assert!(waiting.await.unwrap_err().is_cancelled());
    let admitted = submit(&pool, LONG, instant).await;
    running.abort();
    assert_eq!(error_of(admitted).await, None);
}

#[tokio::test]
async fn a_deadline_passes_in_the_queue_while_the_worker_is_still_busy() {
    let pool = one_worker(1);
    let running = submit(&pool, LONG, endless).await;
    let waiting = submit(&pool, Duration::from_millis(20), instant).await;
    assert_eq!(error_of(waiting).await, Some(ErrorCode::QueueTimeout));
    running.abort();
}

#[tokio::test]
async fn a_failure_is_blamed_on_the_queue_only_after_real_queueing() {
    let pool = one_worker(1);
    assert_eq!(error_of(submit(&pool, Duration::from_nanos(1), fruitless).await).await, Some(ErrorCode::NoTaskFound));

    let running = submit(&pool, LONG, endless).await;
    let waiting = submit(&pool, Duration::from_secs(2), fruitless).await;
    tokio::time::sleep(Duration::from_millis(250)).await;
    running.abort();
    assert_eq!(error_of(waiting).await, Some(ErrorCode::QueueTimeout));
}

#[tokio::test]
async fn a_search_that_is_nearly_out_of_time_yields_to_the_next() {
    let pool = one_worker(2);
    let running = submit(&pool, LONG, endless).await;
    let late = submit(&pool, Duration::from_millis(400), instant).await;
    let next = submit(&pool, LONG, instant).await;
    tokio::time::sleep(Duration::from_millis(310)).await;
    running.abort();
    assert_eq!((error_of(late).await, error_of(next).await), (Some(ErrorCode::QueueTimeout), None));
}

#[tokio::test]
async fn a_panic_fails_only_its_own_request() {
    let pool = one_worker(0);
    assert_eq!(error_of(submit(&pool, LONG, |_| panic!("a fault")).await).await, Some(ErrorCode::InternalError));
    assert_eq!(error_of(submit(&pool, LONG, instant).await).await, None);
}

#[tokio::test]
async fn a_series_lets_others_in_and_keeps_its_work_if_they_use_up_its_time() {
    let pool = one_worker(1);
    let turns = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&turns);
    let series = submit(&pool, Duration::from_secs(1), move |_| {
        counted.fetch_add(1, Ordering::Relaxed);
        thread::sleep(Duration::from_millis(1));
        Ok(Progress::More)
    });
    let series = series.await;
    until(|| turns.load(Ordering::Relaxed) > 0).await;
    let other = submit(&pool, LONG, endless).await;
    let turns_before = turns.load(Ordering::Relaxed);

    assert_eq!(series.await.unwrap(), Ok(b"reply".to_vec()));
    assert!(turns.load(Ordering::Relaxed) <= turns_before + 1);
    other.abort();
}
