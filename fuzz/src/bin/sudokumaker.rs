//! The JSON of SudokuMaker, less its opening.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    pencilmark_fuzz::read(&format!("{{\"formatVersion\":\"1.5.0\",\"puzzle\":{text}"));
});
