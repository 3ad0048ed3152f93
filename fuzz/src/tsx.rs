#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| levelloom::probes::readers::tileset("set.tsx", text));
