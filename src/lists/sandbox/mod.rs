//! Runs students' Python in a process apart from the service.
//!
//! The worker is this same binary, with the `monty` interpreter in it. That has no way to reach files, the network or
//! the environment, and the process is also denied them. It is only near to CPython, so a program is first translated
//! into one that does there what the original does in CPython. What cannot be translated is refused, never graded.

mod expressions;
mod protocol;
mod session;
mod shims;
mod statements;
mod worker;

pub use protocol::{Call, Cause, Failure, Reason, Refusal, Returned};
pub use worker::serve;

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use self::protocol::{Report, Request};
use super::grade::Ungraded;
use super::interpret::Value;
use crate::budget::Budget;

/// The hidden command that makes the binary a worker.
pub const WORKER_COMMAND: &str = "python-worker";

/// Processor time for one request. Long lists add to it, enough for a loop within a loop.
const TIME: Duration = Duration::from_millis(200);
const TIME_FOR_EACH_PAIR_OF_ITEMS: Duration = Duration::from_micros(3);
/// How soon the service notices a deadline or a client that has left.
const POLL: Duration = Duration::from_millis(10);
/// A report holds at most one list of a task's size. The worker is not trusted to keep to that.
const LONGEST_REPORT: u64 = 1 << 20;

/// One worker process at a time. It starts when it is first needed, and again after a program has ended it.
pub struct Sandbox {
    binary: PathBuf,
    worker: Option<Worker>,
}

impl Sandbox {
    /// `binary` is a build of Tasksmith.
    pub fn new(binary: impl Into<PathBuf>) -> Self {
        Self { binary: binary.into(), worker: None }
    }

    /// One whose workers are the running binary. On Linux that holds even if its file has since been replaced.
    pub fn of_this_binary() -> io::Result<Self> {
        Ok(Self::new(if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? }))
    }

    /// Loads the program, and calls its function on each of `calls` in turn. `names` are those of the inputs.
    pub fn run(
        &mut self,
        source: &str,
        names: &[String],
        calls: Vec<Vec<Value>>,
        budget: &mut Budget,
    ) -> Result<Vec<Call>, Ungraded> {
        let items = |inputs: &Vec<Value>| inputs.iter().map(|input| input.items().len() as u32).sum::<u32>();
        let time =
            TIME + calls.iter().map(|inputs| TIME_FOR_EACH_PAIR_OF_ITEMS * items(inputs).pow(2)).sum::<Duration>();
        let request = Request { source: source.into(), names: names.to_vec(), calls, time };
        let mut worker = match self.worker.take().and_then(Worker::if_alive) {
            Some(worker) => worker,
            None => Worker::start(&self.binary).map_err(Ungraded::NoWorker)?,
        };
        worker.send(&request).map_err(Ungraded::NoWorker)?;

        let (mut calls, mut is_loaded) = (Vec::<Call>::new(), false);
        let stopped = |cause| Call { result: Err(Failure { cause, line: None }), printed: String::new() };
        while calls.len() < request.calls.len() {
            match worker.receive(budget)? {
                Some(Report::Loaded) => is_loaded = true,
                Some(Report::Called(call)) => calls.push(call),
                Some(Report::Refused(refusal)) => {
                    self.worker = Some(worker);
                    return Err(Ungraded::Refused(refusal));
                }
                None => calls.push(stopped(worker.cause_of_death().filter(|_| is_loaded).ok_or_else(too_complex)?)),
            }
            if calls.last().is_some_and(Call::has_used_up_a_limit) {
                calls.resize(request.calls.len(), stopped(Cause::NotRun));
                return Ok(calls);
            }
        }
        self.worker = Some(worker);
        Ok(calls)
    }
}

/// The interpreter itself has failed, which says nothing about the program.
fn too_complex() -> Ungraded {
    Ungraded::Refused(Refusal { reason: Reason::Lacks("…".into()), line: 1, column: 1 })
}

impl Call {
    fn has_used_up_a_limit(&self) -> bool {
        matches!(self.result, Err(Failure { cause: Cause::Time | Cause::Memory, .. }))
    }
}

/// Dropping it ends the process.
struct Worker {
    process: Child,
    channel: BufReader<UnixStream>,
}

impl Worker {
    fn start(binary: &Path) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL))?;
        let process = Command::new(binary)
            .arg(WORKER_COMMAND)
            .env_clear()
            .stdin(OwnedFd::from(theirs.try_clone()?))
            .stdout(OwnedFd::from(theirs))
            // A panic's message could quote the student's code.
            .stderr(Stdio::null())
            // Ctrl-C must not end it while the service drains.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, channel: BufReader::new(ours) })
    }

    fn if_alive(mut self) -> Option<Self> {
        matches!(self.process.try_wait(), Ok(None)).then_some(self)
    }

    fn send(&mut self, request: &Request) -> io::Result<()> {
        self.channel.get_mut().write_all((serde_json::to_string(request)? + "\n").as_bytes())
    }

    /// `None` if the worker has died.
    fn receive(&mut self, budget: &mut Budget) -> Result<Option<Report>, Ungraded> {
        let (mut line, mut channel) = (Vec::new(), self.channel.by_ref().take(LONGEST_REPORT));
        loop {
            budget.poll()?;
            match channel.read_until(b'\n', &mut line) {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                _ => return Ok(serde_json::from_slice(&line).ok()),
            }
        }
    }

    /// The limit that ended it, if one did.
    fn cause_of_death(&mut self) -> Option<Cause> {
        self.process.kill().ok();
        match self.process.wait().ok()?.signal()? {
            libc::SIGPROF => Some(Cause::Time),
            // Rust aborts when it is refused memory, for the heap or the stack.
            libc::SIGABRT => Some(Cause::Memory),
            _ => None,
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
