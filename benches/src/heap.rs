//! Counts the heap while it is asked to.
//!
//! The `peak_alloc` crate writes out every zeroed block and copies every one that grows, which
//! showed as stalls of 50 ms and more that the program does not have.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    hint::black_box,
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static MOST: AtomicIsize = AtomicIsize::new(0);

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        MOST.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

// SAFETY: each call goes to the system's allocator with its arguments unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// The most bytes that some work holds at once, beyond those held before.
pub fn peak<T>(work: impl FnOnce() -> T) -> f64 {
    [&HELD, &MOST].into_iter().for_each(|bytes| bytes.store(0, Relaxed));
    IS_COUNTING.store(true, Relaxed);
    black_box(work());
    IS_COUNTING.store(false, Relaxed);
    MOST.load(Relaxed) as f64
}
