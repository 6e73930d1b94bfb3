//! The worker process: its limits, and its loop over requests.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::protocol::{Report, Request};
use super::session::{MEMORY_BYTES, Session};

/// A `while` loop notices by itself that the time is up, and so can name its line. This much later the kernel ends
/// whatever has not.
const GRACE: Duration = Duration::from_millis(20);

/// Answers requests from standard input, until that is closed.
pub fn serve() -> io::Result<()> {
    confine()?;
    let mut out = io::stdout().lock();
    let mut report = |report: Report| out.write_all((serde_json::to_string(&report)? + "\n").as_bytes());
    for line in io::stdin().lock().lines() {
        let Request { source, names, calls, time } = serde_json::from_str(&line?)?;
        end_after(time + GRACE)?;
        match Session::new(&source, &names, time) {
            Err(refusal) => report(Report::Refused(refusal))?,
            Ok(mut session) => {
                report(Report::Loaded)?;
                for inputs in calls {
                    match session.call(&inputs) {
                        Ok(call) => report(Report::Called(call))?,
                        Err(refusal) => {
                            report(Report::Refused(refusal))?;
                            break;
                        }
                    }
                }
            }
        }
        end_after(Duration::ZERO)?;
    }
    Ok(())
}

/// Leaves the process a little memory, and no way to open a file or a socket, to write a file, or to start a process.
fn confine() -> io::Result<()> {
    let nothing =
        [libc::RLIMIT_NOFILE, libc::RLIMIT_FSIZE, libc::RLIMIT_CORE, libc::RLIMIT_NPROC].map(|kind| (kind, 0));
    for (kind, most) in nothing.into_iter().chain([(libc::RLIMIT_DATA, MEMORY_BYTES as libc::rlim_t)]) {
        // SAFETY: the call only reads the limit.
        succeeded(unsafe { libc::setrlimit(kind, &libc::rlimit { rlim_cur: most, rlim_max: most }) })?;
    }
    Ok(())
}

/// Has the kernel end the process, with SIGPROF, once it has used this much more processor time. Zero calls that off.
fn end_after(time: Duration) -> io::Result<()> {
    let span = |time: Duration| libc::timeval { tv_sec: time.as_secs() as _, tv_usec: time.subsec_micros() as _ };
    let timer = libc::itimerval { it_interval: span(Duration::ZERO), it_value: span(time) };
    // SAFETY: the call only reads the timer, and takes null for the old one.
    succeeded(unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) })
}

/// The processor time that this process has used.
pub(super) fn time_used() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn succeeded(status: libc::c_int) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
