//! The JSON of f-puzzles, less its opening.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| pencilmark_fuzz::read(&format!("{{\"grid\":{text}")));
