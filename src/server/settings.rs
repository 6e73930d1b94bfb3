//! Every setting of `tasksmith serve`. docs/settings.md lists them too.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use axum::http::uri::Authority;
use axum::http::{HeaderValue, Uri};
use clap::builder::{BoolishValueParser, RangedU64ValueParser};

use super::system::memory_limit;
use crate::models::ModelSettings;

/// At the usual 10 to 20 ms a search, a worker clears this many well within the default deadline.
const QUEUE_PLACES_PER_WORKER: usize = 64;

const IN_FLIGHT_MIB_PER_WORKER: usize = 32;
const LEAST_DEFAULT_IN_FLIGHT_MIB: usize = 64;

/// The most that one search for list programs takes. Together they leave a third of the memory to everything else.
const LIST_SEARCH_BYTES: u64 = 300_000_000;

#[derive(clap::Args)]
pub struct Settings {
    /// The address to listen on. Any but loopback needs API keys, or --no-auth
    #[arg(long, env = "TASKSMITH_BIND", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    pub bind: SocketAddr,

    /// Searches that run at once [default: the CPUs that this process may use]
    #[arg(long, env = "TASKSMITH_WORKERS", value_name = "N", value_parser = count(1, 1024))]
    pub workers: Option<usize>,

    /// Searches that may wait for a worker [default: 64 for each worker, up to half of --max-connections]
    #[arg(long, env = "TASKSMITH_QUEUE", value_name = "N", value_parser = count(0, 1_000_000))]
    pub queue: Option<usize>,

    /// Searches for list programs that run at once [default: one for each 450 MB of the container's memory limit]
    #[arg(long, env = "TASKSMITH_LIST_SEARCHES", value_name = "N", value_parser = count(1, 1024))]
    pub list_searches: Option<usize>,

    /// Memory for bodies, waiting requests and unsent replies [default: 32 for each worker, and at least 64]
    #[arg(long, env = "TASKSMITH_MAX_IN_FLIGHT_MIB", value_name = "MIB", value_parser = count(2, 1_000_000))]
    pub max_in_flight_mib: Option<usize>,

    #[command(flatten)]
    pub models: ModelSettings,

    /// A file of translated messages, named after its language, such as fr.ftl. Separate several by commas
    #[arg(long, env = "TASKSMITH_LANGUAGE", value_name = "FILE", value_delimiter = ',')]
    pub language: Vec<PathBuf>,

    /// A file of API keys, one on each line
    #[arg(long, env = "TASKSMITH_API_KEYS_FILE", value_name = "FILE")]
    pub api_keys_file: Option<PathBuf>,

    /// API keys, separated by commas. Prefer the variable or the file: other users can see a command line
    #[arg(long, env = "TASKSMITH_API_KEYS", value_name = "KEYS", hide_env_values = true)]
    pub api_keys: Option<String>,

    /// Secrets for students' links, separated by commas. The first signs [default: the API key that asks for the link]
    #[arg(long, env = "TASKSMITH_LINK_SECRETS", value_name = "SECRETS", hide_env_values = true)]
    pub link_secrets: Option<String>,

    /// Serves any address without keys, for when a gateway checks them
    #[arg(long, env = "TASKSMITH_NO_AUTH", value_parser = BoolishValueParser::new())]
    pub no_auth: bool,

    /// With no keys: the service's names besides localhost, separated by commas, such as tasks.school.example
    #[arg(long, env = "TASKSMITH_HOSTS", value_name = "NAMES", value_delimiter = ',', value_parser = host)]
    pub hosts: Vec<String>,

    /// Origins whose pages may show the student's page in a frame, separated by commas
    #[arg(long, env = "TASKSMITH_FRAME_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub frame_origins: Vec<HeaderValue>,

    /// Origins whose pages may call the service, separated by commas, such as https://school.example
    #[arg(long, env = "TASKSMITH_CORS_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub cors_origins: Vec<HeaderValue>,

    /// Open connections. Past this, probes are still answered and other requests get 503
    #[arg(long, env = "TASKSMITH_MAX_CONNECTIONS", value_name = "N", default_value = "900")]
    #[arg(value_parser = count(1, 1_000_000))]
    pub max_connections: usize,

    /// Time for a new connection to send its first request's headers
    #[arg(long, env = "TASKSMITH_HEADER_TIMEOUT", value_name = "SECONDS", default_value = "10", value_parser = timeout)]
    pub header_timeout: Duration,

    /// Time for a request's body to arrive, and for a client that has stopped reading its reply to go on
    #[arg(long, env = "TASKSMITH_BODY_TIMEOUT", value_name = "SECONDS", default_value = "10", value_parser = timeout)]
    pub body_timeout: Duration,

    /// Time from a reply to the end of the next request's headers. Keep it above the proxy's idle timeout
    #[arg(long, env = "TASKSMITH_IDLE_TIMEOUT", value_name = "SECONDS", default_value = "65", value_parser = timeout)]
    pub idle_timeout: Duration,

    /// Time after SIGTERM in which /readyz fails but requests are still served, so that a balancer can move away
    #[arg(long, env = "TASKSMITH_DRAIN_DELAY", value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    pub drain_delay: Duration,

    /// Time after that for accepted requests to finish
    #[arg(long, env = "TASKSMITH_DRAIN_TIMEOUT", value_name = "SECONDS", default_value = "35", value_parser = timeout)]
    pub drain_timeout: Duration,

    /// off, error, warn, info (a line for each request) or debug (probes too)
    #[arg(long, env = "TASKSMITH_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: tracing::level_filters::LevelFilter,
}

impl Settings {
    pub fn workers(&self) -> usize {
        self.workers.unwrap_or_else(cpus)
    }

    pub fn list_searches(&self) -> usize {
        let fitting = || memory_limit().map(|bytes| (bytes / 3 * 2 / LIST_SEARCH_BYTES).max(1) as usize);
        self.list_searches.or_else(fitting).unwrap_or(usize::MAX)
    }

    pub fn is_on_loopback(&self) -> bool {
        self.bind.ip().to_canonical().is_loopback()
    }

    pub fn max_in_flight_bytes(&self) -> usize {
        let default = (IN_FLIGHT_MIB_PER_WORKER * self.workers()).max(LEAST_DEFAULT_IN_FLIGHT_MIB);
        self.max_in_flight_mib.unwrap_or(default) << 20
    }

    /// Waiting searches each hold a connection, and must leave some for the quick calls.
    pub fn queue(&self) -> usize {
        self.queue.unwrap_or((QUEUE_PLACES_PER_WORKER * self.workers()).min(self.max_connections / 2))
    }
}

/// The one count that sizes every pool. It honours the affinity mask and a cgroup's CPU quota.
pub fn cpus() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

fn count(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected a host and a port, such as 127.0.0.1:8080 or [::]:8080")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 10 or 0.5, up to a day")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|timeout| !timeout.is_zero()).ok_or("a timeout must be above 0")
}

/// A port is dropped: a proxy may or may not pass it on.
fn host(text: &str) -> Result<String, &'static str> {
    let authority = text.trim().parse::<Authority>().ok().filter(|_| !text.contains('*'));
    let name = authority.map(|authority| authority.host().to_owned());
    name.ok_or("expected a name with no scheme, path or `*`, such as tasks.school.example")
}

/// A browser sends its origin in lower case and with no path, so any other spelling would never match.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin = |uri: Uri| uri.scheme().is_some() && uri.path_and_query().is_some_and(|path| path == "/");
    HeaderValue::from_str(&origin)
        .ok()
        .filter(|_| !origin.contains(['*', ';']) && origin.parse().is_ok_and(is_origin))
        .ok_or("expected a scheme and a host with no path or `*`, such as https://school.example")
}
