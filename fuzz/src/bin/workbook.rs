//! The parts of an xlsx workbook, with a zero byte after each. They are zipped here, since no
//! mutated archive would pass its checksums.

#![no_main]

use std::io::{Cursor, Write};

use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

const PARTS: [&str; 7] = [
    "xl/worksheets/sheet1.xml",
    "xl/sharedStrings.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
    "xl/worksheets/_rels/sheet1.xml.rels",
    "xl/styles.xml",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, part) in PARTS.iter().zip(bytes.split(|&byte| byte == 0)) {
        archive.start_file(name, stored).unwrap();
        archive.write_all(part).unwrap();
    }
    pencilmark_fuzz::read_file(archive.finish().unwrap().into_inner());
});
