//! Cutting a file up takes room in proportion to the file, or through a window, constant room.

use std::alloc::System;
use std::io::Cursor;

use cap::Cap;
use pencilmark_formats::{Entry, PuzzleStream, read_file};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// One test, since the allocator counts for every thread. Going over the limit aborts it.
#[test]
fn entries_take_no_more_room_than_their_text() {
    let header = format!("puzzle{}\n", ",".repeat(999));
    let full_row = format!("1{}\n", ",x".repeat(999));
    for (file, entries) in [
        (header.clone() + &"1\n".repeat(5000), 5000),
        (header + &full_row.repeat(500), 500),
        (format!("[[{}0]]", "[0],".repeat(250_000)), 1),
        (format!("[[{}0]]", "0,".repeat(500_000)), 1),
        (format!("puzzle,a\n1{}", ",".repeat(1_000_000)), 1),
    ] {
        let room = 8 * file.len() + 4 * size_of::<Entry>() * entries + (1 << 20);
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
        let found = Vec::from_iter(read_file(file.into_bytes()).unwrap());
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        assert_eq!(found.len(), entries);
    }

    let (puzzle, note) = (".".repeat(81), "n".repeat(2000));
    for line in [
        format!("{puzzle}\n# {note}\n"),
        format!("{puzzle},{note}\r\n"),
        format!("{{\"puzzle\": \"{puzzle}\"}}\n# {note}\n"),
    ] {
        let file = line.repeat(4000);
        let room = file.len() * 2 / 3;
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
        let found = PuzzleStream::open(Cursor::new(&file)).unwrap().count();
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        assert_eq!(found, 4000);
    }
}
