//! SudokuPad's data, as JSON or in the shortened notation.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| pencilmark_fuzz::read(text));
