//! What the service asks of Linux and of glibc's allocator. Elsewhere, these do nothing.

/// The container's limit in bytes, where it has one, under version 2 or version 1 of cgroups.
pub fn memory_limit() -> Option<u64> {
    let files = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    files.into_iter().find_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok())
}

/// Sets how the calling thread is woken, until the next call.
///
/// Each request wakes a network thread, which normally takes a core from a worker at once. In an overload those
/// switches cost about a tenth of the throughput. A batch thread waits out the worker's time slice, a few
/// milliseconds, and then answers all that has come.
pub fn defer_to_workers(defers: bool) {
    thread_local!(static DEFERS: std::cell::Cell<Option<bool>> = const { std::cell::Cell::new(None) });
    if DEFERS.replace(Some(defers)) != Some(defers) {
        // SAFETY: the parameter outlives the call. A sandbox may refuse it, which costs only the gain.
        #[cfg(target_os = "linux")]
        unsafe {
            let policy = if defers { libc::SCHED_BATCH } else { libc::SCHED_OTHER };
            libc::sched_setscheduler(0, policy, &libc::sched_param { sched_priority: 0 });
        }
    }
}

/// Has the tables of a large search given back to the system when it ends. Left alone, glibc raises this threshold to
/// the largest block freed so far, and each worker then keeps its peak for ever.
pub fn release_large_blocks() {
    // SAFETY: these set numbers in the allocator, and are called before any thread starts.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        // That also fixes this one, at a size that would shrink and grow the heap for every request.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}
