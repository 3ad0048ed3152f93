//! What the benchmarks and the fuzzers call. It is no part of the API, and any release may change it.

pub mod readers;
pub mod subjects;
#[cfg(feature = "app")]
pub mod window;
