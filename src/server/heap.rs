//! Measures what a piece of work leaves on the heap. A checked task can be far larger than the body that it came in,
//! and a batch grows as it goes, so no estimate from a request's length would be true.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes that this thread has taken, less those that it has given back.
    static BALANCE: Cell<isize> = const { Cell::new(0) };
}

/// Runs `work`, and gives the bytes by which it grew the heap.
pub fn growth_during<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let before = BALANCE.get();
    let result = work();
    (result, BALANCE.get().wrapping_sub(before))
}

/// A program that calls [`serve`](super::serve) makes this its global allocator, or requests are not charged for what they hold.
pub struct CountingAllocator;

#[cfg(test)]
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn count(taken: usize, given_back: usize) {
    BALANCE.set(BALANCE.get().wrapping_add_unsigned(taken).wrapping_sub_unsigned(given_back));
}

// SAFETY: each call goes to the system's allocator as it came. The counter neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size, layout.size());
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}
