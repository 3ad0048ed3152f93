#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| levelloom::fuzz::import("map.txt", bytes));
