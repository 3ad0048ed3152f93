//! Checks what a C caller passes. `name` is what an error calls the argument.

use std::ffi::{CStr, c_char};

use levelloom::Error;

pub fn is_null(name: &str) -> Error {
    Error::invalid(format!("{name} is a null pointer"))
}

/// `pointer` is null, or points at text that ends in a NUL and outlives the call.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Error> {
    if pointer.is_null() {
        return Err(is_null(name));
    }
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|cause| Error::invalid(format!("{name} is not UTF-8: {cause}")))
}

/// `pointer` is null, or points at `count` items that outlive the call.
pub unsafe fn list<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Error> {
    match (pointer.is_null(), count) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(is_null(name)),
        // A length of -1 is how `ftell` reports a failure.
        _ if std::alloc::Layout::array::<T>(count).is_err() => {
            Err(Error::invalid(format!("{name} cannot be {count} long")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}
