//! The HTTP service. This is the only module that knows axum and tokio.

mod auth;
mod call;
mod connections;
mod heap;
mod in_flight;
mod languages;
mod metrics;
mod observe;
mod playground;
mod pool;
mod reply;
mod routes;
mod settings;
mod sites;
mod system;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::{RwLock, Semaphore, watch};
use tokio::time::{Instant, sleep, timeout_at};

use crate::api::ENDPOINTS;
use crate::models::Inventory;
use auth::Keys;
pub use heap::CountingAllocator;
use in_flight::InFlight;
use metrics::Metrics;
use pool::{Capacity, Pool};
pub use settings::Settings;

struct Service {
    settings: Settings,
    keys: Keys,
    pool: Arc<Pool>,
    metrics: Arc<Metrics>,
    inventory: Inventory,
    in_flight: Arc<InFlight>,
    /// Bounds the large requests that are being checked or answered, each of which can take many times its size.
    large_bodies: Semaphore,
    is_stopping: AtomicBool,
    /// Each accepted request holds this for reading. Draining asks to write, which refuses new ones and awaits the rest.
    accepted_work: RwLock<()>,
}

/// Serves until SIGTERM or SIGINT, and then finishes the accepted work.
pub fn serve(mut settings: Settings) -> Result<()> {
    let keys = Keys::from_settings(&settings)?;
    let added_languages = settings.language.iter().map(|file| languages::add(file)).collect::<Result<_>>()?;
    system::release_large_blocks();
    let (workers, queue) = (*settings.workers.insert(settings.workers()), settings.queue());
    let capacity = Capacity { workers, places: queue, list_searches: settings.list_searches() };
    let metrics = Arc::new(Metrics::new(workers, queue));
    // Listing the jobs takes a moment, which the first request should not wait for.
    let listing = std::thread::spawn(|| drop(crate::api::catalog::catalog(Default::default())));
    let (pool, inventory) = Pool::start(capacity, &settings.models, Arc::clone(&metrics))?;
    listing.join().map_err(|_| anyhow::anyhow!("the jobs of the catalog could not be listed"))?;
    metrics.loaded(&inventory);
    let in_flight = InFlight::new(settings.max_in_flight_bytes());
    metrics.in_flight_capacity.set(in_flight.capacity as i64);
    let _flush_on_return = observe::start_logging(settings.log_level);
    let service = Service {
        settings,
        keys,
        pool,
        metrics,
        inventory,
        in_flight,
        large_bodies: Semaphore::new(workers.min(settings::cpus()).div_ceil(2)),
        is_stopping: false.into(),
        accepted_work: RwLock::new(()),
    };
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_name("network")
        .worker_threads(settings::cpus().div_ceil(4))
        // Enough for every place in `call`, or the network would wait for a thread. They start only when needed.
        .max_blocking_threads((ENDPOINTS.len() + 2) * settings::cpus())
        .enable_all()
        .build()?;
    // Spawned, so that accepting and serving a connection share a thread.
    runtime.block_on(runtime.spawn(run(Arc::new(service), added_languages)))?
}

async fn run(service: Arc<Service>, added_languages: Vec<languages::Added>) -> Result<()> {
    let settings = &service.settings;
    let mut signals = StopSignals([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]);
    let listener = connections::listen(settings.bind)
        .with_context(|| format!("cannot listen on {}; choose another address with --bind", settings.bind))?;
    tracing::info!(
        url = format!("http://{}", listener.local_addr()?),
        workers = settings.workers(),
        queue = settings.queue(),
        list_searches = settings.list_searches().min(settings.workers()),
        execution_provider = service.inventory.device.execution_provider(),
        keys_required = service.keys.are_required(),
        "listening"
    );
    added_languages.iter().for_each(languages::Added::log_gaps);
    let closing = watch::Sender::new(());
    let (deadline, _closed_to_work) = tokio::select! {
        never = connections::accept(listener, &service, &closing) => never,
        drained = drain(&service, &mut signals) => drained?,
    };
    // The last replies may still be on their way out.
    closing.send_replace(());
    if timeout_at(deadline, closing.closed()).await.is_err() {
        tracing::warn!("closing connections that are still open");
    }
    tracing::info!("stopped");
    Ok(())
}

/// Waits for a signal, and then for the accepted work. Gives the deadline for closing, and a guard that refuses work.
async fn drain<'a>(service: &'a Service, signals: &mut StopSignals) -> Result<(Instant, impl Sized + use<'a>)> {
    signals.next().await;
    tracing::info!("draining");
    service.is_stopping.store(true, Ordering::Relaxed);
    let deadline = Instant::now() + service.settings.drain_delay + service.settings.drain_timeout;
    let finished = async {
        if !service.settings.drain_delay.is_zero() {
            sleep(service.settings.drain_delay).await;
        }
        service.accepted_work.write().await
    };
    tokio::select! {
        guard = timeout_at(deadline, finished) => {
            Ok((deadline, guard.context("requests were still running after --drain-timeout")?))
        }
        () = signals.next() => bail!("stopped by a second signal, with requests still running"),
    }
}

struct StopSignals([Signal; 2]);

impl StopSignals {
    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}
