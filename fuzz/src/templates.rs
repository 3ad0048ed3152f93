#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| levelloom::fuzz::templates(text));
