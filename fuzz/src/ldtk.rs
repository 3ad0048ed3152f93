#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzers::import("map.ldtk", bytes));
