#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| levelloom::probes::readers::import("map.ldtk", bytes));
