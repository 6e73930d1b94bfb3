//! Accepts connections, caps them, and gives each its deadlines. `axum::serve` does neither of the last two.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{future, io};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::task::yield_now;
use tokio::time::{sleep, timeout};

use super::{Service, routes};

/// Past the cap, this many more connections get one brief request each, so that probes still get through.
const OVERFLOW_CONNECTIONS: usize = 64;
const OVERFLOW_LIFETIME: Duration = Duration::from_millis(500);
const LARGEST_HEADERS: usize = 64 << 10;
/// The kernel would otherwise take megabytes of each unread reply, which count against a container's memory too.
#[cfg(target_os = "linux")]
const LARGEST_UNSENT: u32 = 64 << 10;
const BACKLOG: u32 = 4096;

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves until this future is dropped. The connections go on until `closing` is sent, and each holds a receiver.
pub async fn accept(listener: TcpListener, service: &Arc<Service>, closing: &watch::Sender<()>) -> ! {
    let (router, overflow_router) = (routes::router(service), routes::overflow_router(service));
    let places = Arc::new(Semaphore::new(service.settings.max_connections));
    let overflow_places = Arc::new(Semaphore::new(OVERFLOW_CONNECTIONS));
    loop {
        let overflow_place = Arc::clone(&overflow_places).acquire_owned().await.expect("it is never closed");
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                // Usually the limit on open files, which an instant retry would only spin on.
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let (service, closing) = (Arc::clone(service), closing.subscribe());
        let (place, router, is_overflow) = match Arc::clone(&places).try_acquire_owned() {
            Ok(place) => (place, router.clone(), false),
            Err(_) => (overflow_place, overflow_router.clone(), true),
        };
        tokio::spawn(async move {
            service.metrics.connections.inc();
            let serving = serve(stream, router, &service, closing, !is_overflow);
            if is_overflow {
                timeout(OVERFLOW_LIFETIME, serving).await.ok();
            } else {
                serving.await;
            }
            service.metrics.connections.dec();
            drop(place);
        });
    }
}

async fn serve(
    mut stream: TcpStream,
    router: Router,
    service: &Service,
    mut closing: watch::Receiver<()>,
    keep_alive: bool,
) {
    let settings = &service.settings;
    // These fail only on a socket that is already dead, which the first read reports.
    stream.set_nodelay(true).ok();
    #[cfg(target_os = "linux")]
    {
        let socket = socket2::SockRef::from(&stream);
        socket.set_tcp_user_timeout(Some(settings.body_timeout)).ok();
        socket.set_tcp_notsent_lowat(LARGEST_UNSENT).ok();
    }

    let has_asked = AtomicBool::new(false);
    let router = TowerToHyperService::new(router);
    let handler = service_fn(|request| {
        has_asked.store(true, Ordering::Relaxed);
        router.call(request)
    });
    // Hyper's one timer for headers also runs while a connection is idle, so the first request gets a shorter one.
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(settings.idle_timeout)
        .max_header_size(LARGEST_HEADERS)
        .max_buf_size(LARGEST_HEADERS)
        .keep_alive(keep_alive)
        .serve_connection(TokioIo::new(&mut stream), handler);
    let never_asks = async {
        sleep(settings.header_timeout).await;
        if has_asked.load(Ordering::Relaxed) {
            future::pending().await
        }
    };
    // A connection's error is the client's own business: it left, stalled or sent no HTTP.
    tokio::select! {
        _ = &mut connection => {}
        () = never_asks => return,
        _ = closing.changed() => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            (&mut connection).await.ok();
        }
    }
    drop(connection);
    timeout(settings.body_timeout, discard_unread(&stream)).await.ok();
}

/// Closing with unread input resets the connection, and a client still sending a refused body would never see why.
async fn discard_unread(stream: &TcpStream) {
    // Hundreds of refused clients may each have a megabyte ready. They take turns, so that others wait for only a few.
    static TURNS: Semaphore = Semaphore::const_new(4);
    while let Ok(Ok(())) = timeout(Duration::from_millis(250), stream.readable()).await {
        let _turn = TURNS.acquire().await;
        let read = stream.try_read(&mut [0; 32 << 10]).map_err(|error| error.kind());
        if !matches!(read, Ok(1..) | Err(io::ErrorKind::WouldBlock)) {
            return;
        }
        yield_now().await;
    }
}
