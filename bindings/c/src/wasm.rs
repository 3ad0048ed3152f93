//! Room in the module's memory for arguments, since JavaScript has no `malloc` of its own.

use std::ptr;

/// Returns room for `words` times eight bytes, which is aligned for any struct of the header.
#[unsafe(no_mangle)]
pub extern "C" fn levelloom_allocate(words: usize) -> *mut u64 {
    Box::into_raw(vec![0_u64; words].into_boxed_slice()).cast()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_deallocate(room: *mut u64, words: usize) {
    // SAFETY: `levelloom_allocate` returned it for this many words.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(room, words)) });
}
