//! Starts the real binary on a free port, and calls it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

/// How long a test waits for something that should take moments, before it calls that a hang.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A `/synthesize` request that keeps a worker busy for the longest deadline.
pub fn longest_search() -> Value {
    serde_json::json!({
        "domain": "maze", "sketch": "RepeatUntil{If}",
        "code_rollouts": 100_000, "puzzle_rollouts": 1_000_000, "deadline_ms": 30_000,
    })
}

pub struct Service {
    pub client: Client,
    process: Child,
    log: Option<JoinHandle<Vec<String>>>,
}

pub fn tasksmith() -> Command {
    Command::new(env!("CARGO_BIN_EXE_tasksmith"))
}

impl Service {
    pub fn start(flags: &[&str]) -> Self {
        Self::start_with(tasksmith().arg("serve").args(flags))
    }

    pub fn start_with(command: &mut Command) -> Self {
        let mut process = command.env("TASKSMITH_BIND", "127.0.0.1:0").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let first = lines.next().unwrap_or_default();
        let listening: Value = serde_json::from_str(&first).unwrap_or_else(|_| panic!("it did not start: {first}"));
        let client = Client::new(listening["url"].as_str().unwrap().trim_start_matches("http://"));
        let log = thread::spawn(move || {
            let kept = lines.by_ref().take(1000).collect();
            lines.for_each(drop);
            kept
        });
        Self { client, process, log: Some(log) }
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn terminate(&self) {
        assert!(Command::new("sh").args(["-c", &format!("kill -TERM {}", self.pid())]).status().unwrap().success());
    }

    /// Waits for the process to end, and gives the first thousand lines of its log.
    pub fn wait(mut self) -> (ExitStatus, Vec<String>) {
        (self.process.wait().unwrap(), self.log.take().unwrap().join().unwrap())
    }
}

impl std::ops::Deref for Service {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Client {
    pub address: String,
    agent: Agent,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}

impl Client {
    /// A client with connections of its own, which it keeps open.
    pub fn new(address: &str) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        Self { address: address.to_owned(), agent: config.build().into() }
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match method {
            "POST" => self.agent.run(request.body(body)?),
            _ => self.agent.run(request.body(())?),
        };
        let (head, mut body) = response?.into_parts();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text: body.with_config().read_to_string()? })
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        self.try_send(method, path, headers, body).unwrap_or_else(|error| panic!("{method} {path}: {error}"))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send("POST", path, &[], body.to_string().as_bytes())
    }

    /// Opens a connection and sends this text. Dropping the stream hangs up.
    pub fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// Sends a request without waiting for its reply.
    pub fn begin_post(&self, path: &str, body: &Value) -> TcpStream {
        self.open(&post_text(path, body))
    }

    /// The sum of the series whose name and labels start with `tasksmith_` and this.
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").text;
        let lines = text.lines().filter_map(|line| line.strip_prefix("tasksmith_")?.strip_prefix(series));
        lines.map(|rest| rest.rsplit_once(' ').unwrap().1.parse::<f64>().unwrap()).sum()
    }

    pub fn await_metric(&self, series: &str, value: f64) {
        await_that(&format!("{series} is {value}"), || self.metric(series) == value);
    }
}

/// A request as it goes over the wire.
pub fn post_text(path: &str, body: &Value) -> String {
    let body = body.to_string();
    let length = body.len();
    format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
}

pub fn await_that(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}
