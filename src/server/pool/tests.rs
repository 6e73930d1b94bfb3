use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use super::*;
use crate::api::{Context, JsonSeries, Needs};

const LONG: Duration = Duration::from_secs(600);
const BLOCKS: Needs = Needs { time_allowed: LONG, is_for_lists: false };
const LISTS: Needs = Needs { time_allowed: LONG, is_for_lists: true };
const TEACHER: Party = Party::Key(0);
const CLASS: Party = Party::Link(Some(1));
const OTHER_CLASS: Party = Party::Link(Some(2));

struct FakeSeries<F>(F);

impl<F: FnMut(&mut Context) -> Result<Progress> + Send> JsonSeries for FakeSeries<F> {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        self.0(context)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok(b"reply".to_vec())
    }
}

type Running = JoinHandle<Result<Vec<u8>>>;

fn start(capacity: Capacity) -> Arc<Pool> {
    let metrics = Arc::new(Metrics::new(capacity.workers, capacity.places));
    Pool::start(capacity, &ModelSettings::default(), metrics).unwrap().0
}

fn one_worker(places: usize) -> Arc<Pool> {
    start(Capacity { workers: 1, places, list_searches: 1 })
}

trait Turn: FnMut(&mut Context) -> Result<Progress> + Send + 'static {}
impl<F: FnMut(&mut Context) -> Result<Progress> + Send + 'static> Turn for F {}

async fn submit(pool: &Arc<Pool>, time_allowed: Duration, turn: impl Turn) -> Running {
    submit_as(TEACHER, pool, Needs { time_allowed, is_for_lists: false }, turn).await
}

/// Returns once the pool has accepted or refused the series.
async fn submit_as(party: Party, pool: &Arc<Pool>, needs: Needs, turn: impl Turn) -> Running {
    let (pool, order) =
        (Arc::clone(pool), Order { series: Box::new(FakeSeries(turn)), needs, party, arrived: Instant::now() });
    let (begins, begun) = oneshot::channel();
    // The test has one thread, so this goes on into the queue before the signal is seen.
    let running = tokio::spawn(async move {
        begins.send(()).unwrap();
        pool.run(order).await
    });
    begun.await.unwrap();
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
    assert_eq!(
        error_of(submit(&pool, LONG, |_: &mut Context| panic!("a fault")).await).await,
        Some(ErrorCode::InternalError)
    );
    assert_eq!(error_of(submit(&pool, LONG, instant).await).await, None);
}

#[tokio::test]
async fn a_series_lets_others_in_and_keeps_its_work_if_they_use_up_its_time() {
    let pool = one_worker(1);
    let turns = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&turns);
    let series = submit(&pool, Duration::from_secs(1), move |_: &mut Context| {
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

#[tokio::test]
async fn a_key_does_not_wait_for_links_that_hold_every_worker_and_place() {
    let pool = one_worker(2);
    let mut flood = Vec::new();
    for party in [CLASS, OTHER_CLASS, CLASS] {
        flood.push(submit_as(party, &pool, BLOCKS, endless).await);
    }
    assert!(pool.check_room(CLASS).is_err() && pool.check_room(TEACHER).is_ok());
    assert_eq!(error_of(submit(&pool, LONG, instant).await).await, None);
    assert!(flood.iter().all(|running| !running.is_finished()));
}

#[tokio::test]
async fn a_newcomer_takes_the_last_place_of_the_longest_line_and_the_next_turn() {
    let pool = one_worker(3);
    let running = submit_as(CLASS, &pool, BLOCKS, endless).await;
    let _second = submit_as(CLASS, &pool, BLOCKS, endless).await;
    let _third = submit_as(CLASS, &pool, BLOCKS, endless).await;
    let last = submit_as(CLASS, &pool, BLOCKS, endless).await;
    assert!(pool.check_room(CLASS).is_err() && pool.check_room(OTHER_CLASS).is_ok());

    let newcomer = submit_as(OTHER_CLASS, &pool, BLOCKS, instant).await;
    assert_eq!(error_of(last).await, Some(ErrorCode::QueueFull));
    running.abort();
    assert_eq!(error_of(newcomer).await, None);
}

#[tokio::test]
async fn busy_keys_leave_a_link_its_turn() {
    let pool = one_worker(4);
    let mut keys = Vec::new();
    for key in [0, 1, 0, 1] {
        keys.push(submit_as(Party::Key(key), &pool, BLOCKS, endless).await);
    }
    let link = submit_as(CLASS, &pool, BLOCKS, instant).await;
    assert_eq!(pool.lock().running(), 2);
    keys[0].abort();
    assert_eq!(error_of(link).await, None);
}

#[tokio::test]
async fn a_list_search_waits_for_memory_and_lets_other_searches_by() {
    let pool = start(Capacity { workers: 3, places: 4, list_searches: 1 });
    let first = submit_as(TEACHER, &pool, LISTS, endless).await;
    let second = submit_as(TEACHER, &pool, LISTS, instant).await;
    assert_eq!(error_of(submit(&pool, LONG, instant).await).await, None);
    assert_eq!(pool.lock().waiting(), 1);
    first.abort();
    assert_eq!(error_of(second).await, None);
}
