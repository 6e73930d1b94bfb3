//! In an overload, keeps refusals from interrupting the workers.
//!
//! Each request wakes a network thread, which normally takes a core from a worker at once. With ten times the capacity
//! arriving, those switches cost a sixth of the throughput. A batch thread waits out the worker's time slice, a few
//! milliseconds, and then answers all that has come.

/// Sets how the calling thread is woken, until the next call.
#[cfg(target_os = "linux")]
pub fn defer_to_workers(defers: bool) {
    thread_local!(static DEFERS: std::cell::Cell<Option<bool>> = const { std::cell::Cell::new(None) });
    if DEFERS.replace(Some(defers)) != Some(defers) {
        let policy = if defers { libc::SCHED_BATCH } else { libc::SCHED_OTHER };
        // SAFETY: the parameter outlives the call. A sandbox may refuse it, which costs only the gain.
        unsafe { libc::sched_setscheduler(0, policy, &libc::sched_param { sched_priority: 0 }) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn defer_to_workers(_: bool) {}
