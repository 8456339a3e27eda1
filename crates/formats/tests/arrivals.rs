//! Puzzles as other programs print them, and as people paste them.

use std::io::{Cursor, Write};

use data_encoding::BASE32HEX_NOPAD;
use flate2::write::ZlibEncoder;
use pencilmark_core::base::Budget;
use pencilmark_formats::{Entry, ExportFormat, Importer, export, read_file, read_text};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

const PUZZLE: &str =
    "9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5";
const SOLVED: &str =
    "917562834683471259254938761431297586568143972729856413175624398892315647346789125";
const OTHER: &str =
    ".1....4...4..26...29...7...6........7..1...9..24.......3..7..14...5.132...2.9.5..";
const OTHER_SOLVED: &str =
    "816953472347826159295417683681239745753148296924765831538672914469581327172394568";

/// Each entry as a classic string, or as its error. A job keeps only an entry's text, so that must
/// read alike.
fn readings(file: impl Into<Vec<u8>>) -> Vec<String> {
    let reading = |entry: Entry| match Importer::default().entry(&entry, &Budget::unlimited()) {
        Ok(read) => {
            let again = read_text(entry.text()).unwrap();
            assert_eq!(again.fingerprint(), read.puzzle.fingerprint());
            export(&read.puzzle, ExportFormat::Plain).unwrap()
        }
        Err(error) => error.to_string(),
    };
    match read_file(file.into()) {
        Ok(entries) => entries.map(reading).collect(),
        Err(error) => vec![error.to_string()],
    }
}

#[track_caller]
fn assert_refused(file: impl Into<Vec<u8>>, cause: &str) {
    let read = readings(file);
    assert!(read.len() == 1 && read[0].contains(cause), "{read:?}");
}

fn zeros() -> String {
    PUZZLE.replace('.', "0")
}

/// `frame` is a line, with `#` for the row's number from 0 and `@` for its cells.
fn grid(cells: &str, blank: &str, between: &str, frame: &str) -> String {
    let cells = Vec::from_iter(
        cells
            .chars()
            .map(|cell| cell.to_string().replace('.', blank)),
    );
    let line = |(index, row): (usize, &[String])| {
        frame
            .replace('#', &index.to_string())
            .replace('@', &row.join(between))
    };
    cells
        .chunks(cells.len().isqrt())
        .enumerate()
        .map(line)
        .collect()
}

fn rules(text: &str) -> Vec<Value> {
    json!(read_text(text).unwrap())["rules"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn tables_labels_and_arrays_read_as_their_grid() {
    let table = grid(PUZZLE, " ", " | ", "| @ |\n");
    let in_boxes = export(&read_text(PUZZLE).unwrap(), ExportFormat::Grid).unwrap();
    let framed = String::from_iter(in_boxes.lines().map(|row| format!("| {row} |\n")));
    let lettered = in_boxes
        .lines()
        .filter(|row| !row.contains('+'))
        .zip("ABCDEFGHJ".chars());
    for text in [
        format!("{}|\n{}|\n{table}", "|   ".repeat(9), "|---".repeat(9)),
        table.replace('9', "**9**"),
        grid(PUZZLE, " ", " │ ", "├───┼───┤\n║ @ ║\n"),
        framed.replace('.', " "),
        format!(",0,1,2,3,4,5,6,7,8\n{}", grid(PUZZLE, "0", ",", "#,@\n")),
        format!(",,,,,,,,,\n{},,,,,,,,,", grid(PUZZLE, "", ",", "#,@\n")),
        format!(
            ",0.0,1,2,3,4,5,6,7,8\n{}",
            grid(PUZZLE, "0", ",", "#.0,@\n")
        ),
        format!("0,1,2,3,4,5,6,7,8\n{}", grid(PUZZLE, "", ",", "@\n")),
        format!(
            "   A B C D E F G H I\n{}",
            grid(PUZZLE, "NaN", "  ", "#  @\n")
        ),
        grid(PUZZLE, ".", "", "r#: @\n"),
        String::from_iter(lettered.map(|(row, label)| format!("{label} | {row} | {label}\n"))),
        format!(",,,,,,,,,\n{}", grid(PUZZLE, "", ",", ",@\n")),
        format!("[code]{}[/code]", grid(PUZZLE, ".", "", "@\n").trim()),
        format!("[{}]", grid(PUZZLE, "0", " ", " [@]\n").trim()),
        format!(
            "array([{}], dtype=float32)",
            grid(PUZZLE, "0", "., ", "  [@.],\n")
        ),
        format!("board = [\n{}]", grid(PUZZLE, ".", "', '", "  ['@'],\n")),
        format!(
            "int[][] a = new int[][]{{\n{}}};",
            grid(PUZZLE, "0", ",", "{@},\n")
        ),
        grid(PUZZLE, "0", ", ", "[@]\n"),
        grid(PUZZLE, ".", "", "@/"),
        grid(PUZZLE, ".", " ", "@ / ")
            .trim_end_matches([' ', '/'])
            .to_owned(),
    ] {
        assert_eq!(readings(text.as_str()), [PUZZLE], "{text}");
        assert_eq!(readings(format!("{text}\n\n{text}")), [PUZZLE; 2], "{text}");
    }
    assert_refused(&grid(PUZZLE, ".", "", "@/")[1..], "between the slashes");
}

#[test]
fn a_first_row_or_column_in_order_is_no_label() {
    let in_row = format!("123456789{}", ".".repeat(72));
    let in_column = String::from_iter("12345678.".chars().map(|digit| format!("{digit}........")));
    for cells in [in_row, in_column] {
        let text = grid(&cells, ".", " ", "@\n");
        assert_eq!(readings(format!("{text}\n{text}")), [cells.as_str(); 2]);
    }
}

#[test]
fn the_first_symbol_of_any_alphabet_is_one() {
    let spelled = |alphabet: &str| {
        let symbol = |cell: usize| match cell % 3 {
            0 => char::from(alphabet.as_bytes()[(cell / 16 * 4 + cell / 64 + cell) % 16]),
            _ => '.',
        };
        String::from_iter((0..256).map(symbol))
    };
    let usual = spelled("123456789ABCDEFG");
    for alphabet in ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "abcdefghijklmnop"] {
        let cells = spelled(alphabet);
        let rows = json!(Vec::from_iter(grid(&cells, ".", "", "@\n").lines()));
        for text in [
            grid(&cells, ".", "", "@\n"),
            grid(&cells, "", ",", "@\n"),
            format!("id,puzzle\n1,{cells}"),
            rows.to_string(),
            cells,
        ] {
            assert_eq!(readings(text.as_str()), [usual.as_str()], "{text}");
        }
    }
    let without_top = usual.replace('G', ".");
    assert_eq!(readings(without_top.replace('.', "0")), [without_top]);
    assert_refused(PUZZLE.replace('9', "0"), "0 may be a digit");
}

#[test]
fn bars_and_rulers_give_the_shape_of_the_boxes() {
    let bands = |row: &str, rows: usize, ruler: &str| {
        vec![format!("{row}\n").repeat(rows); 6 / rows].join(ruler)
    };
    for (text, shape) in [
        (bands(". . | . . | . .", 3, "----+-----+----\n"), [3, 2]),
        (bands("..|..|..", 6, ""), [3, 2]),
        (bands("......", 3, "\n"), [3, 2]),
        (bands("║   │   ║   │   ║   │ 1 ║", 6, ""), [3, 2]),
        (bands(". . . | . . .", 2, "------+------\n"), [2, 3]),
        (bands("......", 6, ""), [2, 3]),
    ] {
        assert_eq!(rules(&text)[0]["box"], json!(shape), "{text}");
    }
    assert_refused(bands("...|...", 3, "---+---\n"), "3 high and 3 wide");
    assert_refused(".|.....\n..|....\n....|..\n".repeat(2), "jigsaw");
}

#[test]
fn answers_and_statistics_are_not_puzzles() {
    let [puzzle, solved, other] = [PUZZLE, SOLVED, OTHER].map(|cells| grid(cells, ".", "", "@\n"));
    let statistics =
        "The solution to the puzzle is unique.\nNumber of Givens: 26\nDifficulty: Easy";
    for text in [
        format!("{PUZZLE}\n{SOLVED}\n{OTHER}\n{OTHER_SOLVED}"),
        format!("{SOLVED}\n{PUZZLE}\n{OTHER_SOLVED}\n{OTHER}"),
        format!("{PUZZLE}\n{OTHER}\nSolutions:\n{SOLVED}\n{OTHER_SOLVED}"),
        format!("{puzzle}\n{solved}\n{statistics}\n{other}\n{statistics}\n"),
        format!("[Puzzle]\n{puzzle}[State]\n{other}[Puzzle]\n{other}"),
        format!("grid,start\n{SOLVED},{PUZZLE}\n{OTHER_SOLVED},{OTHER}\n2 puzzles solved in 1 s."),
        format!("grid,start\n#N/A,{PUZZLE}\n{OTHER_SOLVED},{OTHER}"),
        format!("grid,givens\n{OTHER},{PUZZLE}\n{PUZZLE},{OTHER}"),
    ] {
        assert_eq!(readings(text.as_str()), [PUZZLE, OTHER], "{text}");
    }
    assert_eq!(readings(format!("{OTHER}\n{SOLVED}")), [OTHER, SOLVED]);
    assert_eq!(readings(format!("{OTHER}\nPuzzle 2: 12345")).len(), 2);
}

fn coach_link(data: &Value) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(data.to_string().as_bytes()).unwrap();
    let code = BASE32HEX_NOPAD.encode(&packer.finish().unwrap());
    format!(
        "https://sudoku.coach/en/play/SCv7_32_{}",
        code.to_lowercase()
    )
}

#[test]
fn links_that_hold_a_grid_are_read_alone_or_among_words() {
    let puzzle = read_text(PUZZLE).unwrap();
    let [packed, fpuzzles] = [ExportFormat::Sudokuwiki, ExportFormat::Fpuzzles]
        .map(|format| export(&puzzle, format).unwrap());
    let payload = fpuzzles.split_once("load=").unwrap().1;
    for link in [
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", zeros()),
        format!("sudokuwiki.org/Sudoku.htm?bd={packed}"),
        format!("https://sudokuexchange.com/play/?s={}&d=2", zeros()),
        "https://sudokuexchange.com/play/?s=JHQXXMM9NuAZGBDbxAR2OSWaOIB5".to_owned(),
        format!("https://sudoku.coach/de/solver/{PUZZLE}/"),
        coach_link(&json!({"gridSize": 9, "givenDigits": zeros(), "userDigits": SOLVED})),
        format!("https://michelkraemer.com/sudocle/?fpuzzles={payload}"),
        "http://pzv.jp/p.html?sudoku/9/9/9g7g6h3i3i2h2h93h6m5i6g1g3g7i9m7h24h8h2i6i4h8g1g5"
            .to_owned(),
    ] {
        for frame in [
            "@",
            "Monday: @",
            "[Monday](@)",
            "@ (easy)",
            "day,url\nMonday,@",
        ] {
            let text = frame.replace('@', &link);
            assert_eq!(readings(text.as_str()), [PUZZLE], "{text}");
        }
    }
}

#[test]
fn a_link_keeps_its_variant_or_is_refused() {
    let wiki = |page: &str| format!("https://www.sudokuwiki.org/{page}bd={}", zeros());
    assert_eq!(rules(&wiki("SudokuX.aspx?")).len(), 3);
    let map = String::from_iter((1..=9).map(|label| label.to_string().repeat(9)));
    assert_eq!(rules(&wiki(&format!("jigsaw.htm?jigmap={map}&"))).len(), 10);
    let totals = format!("45{}", "00".repeat(8)).repeat(9);
    let killer = format!("https://www.sudokuwiki.org/killersudoku.htm?bd={map},{totals}");
    assert_eq!(rules(&killer)[9]["sum"], 45);
    let in_progress = format!(
        "https://www.sudokuwiki.org/sudoku.htm?bd=03040o{}",
        "vu".repeat(78)
    );
    let read = json!(read_text(&in_progress).unwrap());
    assert_eq!(
        json!([read["givens"][0], read["placed"], read["candidates"]]),
        json!([1, {"r1c2": 2}, {"r1c3": [3, 4]}])
    );

    let thermo = json!({"givenDigits": zeros(), "givenConstraints": [{"type": "thermometer"}]});
    assert_refused(coach_link(&thermo), "givenConstraints");
    assert_refused(wiki("jigsaw.htm?shape=3&"), "jigsaw's shape");
    assert_refused(wiki("str8ts.htm?"), "are not known");
    assert_refused("https://puzz.link/p?nurikabe/9/9/9g7", "nurikabe");
    assert_refused("https://puzz.link/p?sudoku/9/9/9g7", "cut short");
    assert_refused(
        format!("{} or {}", wiki("?"), wiki("SudokuX.aspx?")),
        "more than one",
    );
}

#[test]
fn solo_ids_keep_their_boxes_diagonals_and_cages() {
    assert_eq!(
        readings("3x3:9a7a6b3c3c2b2b9_3b6g5c6a1a3a7c9g7b2_4b8b2c6c4b8a1a5"),
        [PUZZLE]
    );
    assert_eq!(rules("3x2:6zi")[0]["box"], json!([3, 2]));
    assert_eq!(rules("2x2x:p").len(), 3);
    // Each row is a box, and then each is a cage.
    let rows = "l____________";
    assert_eq!(
        rules(&format!("4j:p,{rows}"))[2]["cells"],
        json!(["r2c1", "r2c2", "r2c3", "r2c4"])
    );
    assert_eq!(
        rules(&format!("2x2k:p,{rows},10c10c10c10c"))[4],
        json!({"type": "cage", "sum": 10, "cells": ["r4c1", "r4c2", "r4c3", "r4c4"]})
    );
    assert_refused("3x3db#123456", "random seed");
    assert_refused("3x3:9a7", "3 cells");
}

#[test]
fn a_saved_opensudoku_game_gives_its_givens_alone() {
    for (version, notes) in [(1, "1,2,|"), (2, "3||"), (3, "3|"), (5, "3|0|0|")] {
        let cell = |(given, digit)| format!("{digit}|{notes}{}|", u8::from(given == '.'));
        let cells = String::from_iter(PUZZLE.chars().zip(SOLVED.chars()).map(cell));
        let game = |cells: &str| format!("<game data=\"version: {version}&#10;{cells}\"/>");
        assert_eq!(readings(game(&cells)), [PUZZLE]);
        assert_refused(game(&cells[20..]), "81 cells");
    }
}

#[test]
fn a_records_other_keys_are_its_columns() {
    let document = read_text(OTHER).unwrap();
    let records = [
        json!({"id": 1, "grid": SOLVED, "question": PUZZLE}),
        json!({"id": "b", "result": {"puzzle": document, "check": "unique"}}),
    ];
    for text in [
        format!("{}\n{:#}", records[0], records[1]),
        json!(records).to_string(),
        json!({"results": records, "summary": {}}).to_string(),
    ] {
        assert_eq!(readings(text.as_str()), [PUZZLE, OTHER]);
        let file = read_file(text.into()).unwrap();
        assert_eq!(file.header(), ["id", "grid", "result.check"]);
        let columns = Vec::from_iter(file.map(|entry| entry.columns().to_vec()));
        assert_eq!(columns, [["1", SOLVED, ""], ["b", "", "unique"]]);
    }
    let rows = grid(PUZZLE, "0", ",", "[@],");
    assert_eq!(
        readings(format!("{{\"board\": [{}]}}", rows.trim_end_matches(','))),
        [PUZZLE]
    );
    assert_refused(
        json!({"puzzle": PUZZLE, "cages": [1]}).to_string(),
        "'cages'",
    );

    let mut week = read_file(format!("Monday: sudoku.coach/en/play/{}", zeros()).into()).unwrap();
    assert_eq!(week.header(), ["label"]);
    assert_eq!(week.next().unwrap().columns(), ["Monday"]);
}

/// Each sheet is the XML of its rows.
fn workbook(sheets: &[String]) -> Vec<u8> {
    let each = |frame: &str| {
        String::from_iter((0..sheets.len()).map(|index| frame.replace('#', &index.to_string())))
    };
    let relation = |kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="r#" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, root: &str, content: &str| {
        archive
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        write!(archive, "<{root}>{content}</{root}>").unwrap();
    };
    add(
        "_rels/.rels",
        "Relationships",
        &relation("officeDocument", "xl/workbook.xml"),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        "Relationships",
        &each(&relation("worksheet", "worksheets/s#.xml")),
    );
    let listed = each(r#"<sheet name="Sheet #" r:id="r#"/>"#);
    add(
        "xl/workbook.xml",
        "workbook",
        &format!("<sheets>{listed}</sheets>"),
    );
    for (index, rows) in sheets.iter().enumerate() {
        add(
            &format!("xl/worksheets/s{index}.xml"),
            "worksheet",
            &format!("<sheetData>{rows}</sheetData>"),
        );
    }
    archive.finish().unwrap().into_inner()
}

fn row(cells: &[&str]) -> String {
    let cell = |text: &&str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    format!("<row>{}</row>", String::from_iter(cells.iter().map(cell)))
}

#[test]
fn a_workbook_reads_like_its_sheet_of_puzzles() {
    let catalogue = row(&["name", "puzzle"]) + &row(&["Ebb, flow", &zeros()]);
    let file = workbook(&[row(&["Read me"]), catalogue.clone()]);
    assert_eq!(readings(file.clone()), [PUZZLE]);
    assert_eq!(
        read_file(file).unwrap().next().unwrap().columns(),
        ["Ebb, flow"]
    );

    let cells = grid(
        PUZZLE,
        "0",
        "</v></c><c><v>",
        "<row r=\"1#\"><c r=\"C1#\"><v>@</v></c></row>",
    );
    assert_eq!(
        readings(workbook(
            &[row(&["Title"]) + &cells.replace("<v>0</v>", "")]
        )),
        [PUZZLE]
    );

    let number = format!("<row><c><v>1</v></c><c><v>{}</v></c></row>", zeros());
    assert_refused(
        workbook(&[row(&["id", "puzzle"]) + &number]),
        "lost its digits",
    );
    assert_refused(
        workbook(&[catalogue.clone(), catalogue]),
        "both hold puzzles",
    );
    assert_refused(b"PK\x03\x04 and no more".as_slice(), "not a readable xlsx");
}

#[test]
fn a_small_workbook_cannot_unpack_to_much() {
    assert_refused(workbook(&[" ".repeat(5 << 20)]), "limit of 4 MiB");
    let corners = r#"<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>"#;
    assert_refused(workbook(&[corners.to_owned()]), "limit of 4 MiB");
}
