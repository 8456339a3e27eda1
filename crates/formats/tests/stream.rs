//! A file reads the same through a window as it does whole.

use std::io::Cursor;

use pencilmark_formats::{PuzzleStream, read_file};

const PUZZLE: &str =
    "9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5";

/// The first window is one piece, of 64 KiB.
const WINDOW: usize = 1 << 16;
const LOOKAHEAD: usize = 10_000;

fn assert_same(name: &str, bytes: &[u8]) {
    let stream = PuzzleStream::with_lookahead(Cursor::new(bytes), LOOKAHEAD);
    let (mut stream, file) = match (stream, read_file(bytes.to_vec())) {
        (Ok(stream), Ok(file)) => (stream, file),
        (stream, file) => {
            let expected = file.err().map(|error| error.to_string());
            return assert_eq!(
                stream.err().map(|error| error.to_string()),
                expected,
                "{name}"
            );
        }
    };
    assert_eq!(stream.header(), file.header(), "{name}");
    assert_eq!(stream.dialect(), file.dialect(), "{name}");
    for entry in file {
        let streamed = stream.next().unwrap().unwrap();
        assert_eq!(format!("{streamed:?}"), format!("{entry:?}"), "{name}");
    }
    assert!(stream.next().is_none(), "{name}");
}

/// About so many bytes of copies of a line.
fn copies(line: &str, bytes: usize) -> String {
    format!("{line}\n").repeat(bytes / (line.len() + 1))
}

fn grid() -> String {
    let rows = (0..9).map(|row| &PUZZLE[9 * row..][..9]);
    Vec::from_iter(rows).join("\n")
}

#[test]
fn whatever_crosses_the_end_of_a_window_reads_the_same() {
    let gap = copies(&" ".repeat(99), 30_000);
    let grid = grid();
    let (top, bottom) = grid.split_at(30);
    let parts = [
        (
            "record",
            format!("{{\"id\": 7,\n{gap}\"puzzle\": \"{PUZZLE}\"}}\n"),
        ),
        (
            "unindented JSON",
            format!("[\n{}0]\n", copies("0,", 30_000)),
        ),
        ("broken JSON", format!("{{\"id\": 7,\n{gap}{PUZZLE}\n")),
        ("block of grids", copies(&grid, 25_000)),
        ("bands apart", format!("{top}{gap}{bottom}\n")),
        (
            "titles",
            copies(&format!("A title\nand more\n{grid}\n"), 25_000),
        ),
        (
            "arrays",
            copies(
                "[[1, 0, 0, 0],\n[0, 0, 1, 0],\n[0, 2, 0, 0],\n[0, 0, 0, 3]]",
                25_000,
            ),
        ),
        ("long line", "?".repeat(3 * WINDOW) + "\n"),
    ];
    for (name, part) in parts {
        for before in [0, WINDOW - 2 * LOOKAHEAD, WINDOW - 100] {
            let text = copies(PUZZLE, before) + &part + &copies(PUZZLE, WINDOW);
            assert_same(name, text.as_bytes());
        }
    }
}

#[test]
fn what_is_known_only_from_the_end_of_a_file_reads_the_same() {
    let many = |line: &str| copies(line, 2 * WINDOW);
    let items = many(&format!("\"{PUZZLE}\","));
    let (row, blanks) = (format!("a,{PUZZLE}"), many(&" ".repeat(99)));
    let rows = copies(&row, WINDOW - 2 * LOOKAHEAD);
    let record = format!("{{\"puzzle\": \"{PUZZLE}\"}}");
    let files = [
        ("list", format!("[\n{items}\"{PUZZLE}\"]")),
        (
            "wrapped list",
            format!("{{\"puzzles\": [\n{items}\"{PUZZLE}\"]}}"),
        ),
        ("list and more", format!("[{record}]\n{blanks}{PUZZLE}")),
        ("ipuz", format!("ipuz(\n{})", many(PUZZLE))),
        (
            "XML",
            format!("<a>\n{}<game data=\"{PUZZLE}\"/></a>", many(PUZZLE)),
        ),
        (
            "late key",
            format!("{}{{\"id\": 1, \"puzzle\": \"{PUZZLE}\"}}", many(&record)),
        ),
        ("late sheet", format!("{blanks}name,puzzle\n{row}")),
        (
            "long cell",
            format!("{rows}\"b\n{}\",{PUZZLE}\n{rows}", many(&row)),
        ),
        ("stray quote", format!("{rows}\"b,{PUZZLE}\n{}", many(&row))),
    ];
    for (name, text) in files {
        assert_same(name, text.as_bytes());
    }
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    // Each length of the first name moves the ends of the pieces by one character.
    let row = "é€,1..4.4....4.4..1\r\n";
    for shift in 0..row.len() {
        let text = format!(
            "{},puzzle\r\n{}",
            "n".repeat(shift + 1),
            row.repeat(WINDOW / 20)
        );
        let utf_16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert_same("UTF-8", text.as_bytes());
        assert_same("UTF-16", &[&[0xff, 0xfe], &utf_16[..]].concat());
    }
    let text = copies(PUZZLE, 2 * WINDOW);
    assert_same("old Mac", text.replace('\n', "\r").as_bytes());
    for start in ["", "\u{feff}", "{}\n", "é\n"] {
        for end in [&b"caf\xe9"[..], b"\xe9\0", b"\xc3"] {
            assert_same(start, &[start.as_bytes(), text.as_bytes(), end].concat());
        }
    }
}
