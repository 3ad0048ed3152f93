#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| fuzzers::tileset("set.ldtk", text));
