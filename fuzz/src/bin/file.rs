//! Files of grids, catalogues, records, game ids and links, and the same as one puzzle.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    pencilmark_fuzz::read_file(text.into());
    pencilmark_fuzz::read(text);
});
