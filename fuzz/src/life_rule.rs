#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| fuzzers::life_rule(text));
