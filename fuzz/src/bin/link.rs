//! Whole links, with their lz-string or deflated payloads, and Logic Masters pages.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    pencilmark_fuzz::read(&format!("https://{text}"));
    drop(pencilmark_fuzz::portal_link(text));
});
