//! Turns an xlsx workbook into the CSV of its sheet of puzzles.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::ops::RangeInclusive;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Form, PuzzleFile, column};
use crate::{links, symbols};
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::puzzle::excerpt;

/// A workbook may unpack to so many times its size, within these bounds. Real ones reach about 20.
const MOST_GROWTH: usize = 50;
const UNPACKED_BYTES: RangeInclusive<usize> = 4 << 20..=256 << 20;

/// About what a cell takes in memory beside its text.
const CELL_BYTES: usize = 16;
const MOST_SHEETS: usize = 64;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// By row and column, from 0. A cell that has only a style, such as a border, is empty.
type Cells = BTreeMap<(u32, u32), String>;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Each row of the sheet starts on the line of its number, unless a cell above has line breaks.
pub(super) fn to_csv(bytes: &[u8]) -> Result<String, Error> {
    let growth = bytes.len().saturating_mul(MOST_GROWTH);
    let most = growth.clamp(*UNPACKED_BYTES.start(), *UNPACKED_BYTES.end());
    check_unpacked_size(bytes, Room::new(most))?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let names = Vec::from_iter(shown.map(|sheet| sheet.name.clone()));
    if names.len() > MOST_SHEETS {
        return Err(Error::too_large(format!(
            "the workbook has more than the limit of {MOST_SHEETS} sheets"
        )));
    }
    let (mut room, mut sheets) = (Room::new(most), Vec::new());
    for name in names {
        let cells = cells(&mut workbook, &name, &mut room)?;
        sheets.push((name, write(&cells, &mut room)?));
    }
    match Vec::from_iter(sheets.iter().filter(|(_, csv)| has_puzzles(csv)))[..] {
        [] => Ok(sheets.into_iter().next().unwrap_or_default().1),
        [(_, csv)] => Ok(csv.clone()),
        [(first, _), (second, _), ..] => Err(Error::format(format!(
            "the sheets '{}' and '{}' both hold puzzles; save each as a file of its own",
            excerpt(first),
            excerpt(second)
        ))),
    }
}

struct Room {
    limit: usize,
    left: usize,
}

impl Room {
    fn new(limit: usize) -> Self {
        Self { limit, left: limit }
    }

    fn take(&mut self, bytes: usize) -> Result<(), Error> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| {
            Error::too_large(format!(
                "the workbook unpacks to more than the limit of {} MiB for its size; save it as CSV",
                self.limit >> 20
            ))
        })?;
        Ok(())
    }
}

/// The sizes that an archive states may be false, so each part is unpacked to count it.
fn check_unpacked_size(bytes: &[u8], mut room: Room) -> Result<(), Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(room.left as u64 + 1), &mut io::sink());
        room.take(size.map_err(unreadable)? as usize)?;
    }
    Ok(())
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::format(format!(
        "this archive is not a readable xlsx workbook ({}); save the sheet as CSV, or unpack the file",
        excerpt(&cause.to_string())
    ))
}

fn cells(workbook: &mut Workbook, sheet: &str, room: &mut Room) -> Result<Cells, Error> {
    let mut cells = Cells::new();
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let text = text_of(cell.get_value());
        room.take(CELL_BYTES + text.len())?;
        cells.insert(cell.get_position(), text);
    }
    drop(reader);
    // A cell may show "Play" and link to the puzzle.
    for link in workbook
        .hyperlinks_by_sheet_name(sheet)
        .map_err(unreadable)?
    {
        if let (Some(mut target), Some(text)) = (link.target, cells.get_mut(&link.range.start)) {
            target.extend(link.location.map(|fragment| format!("#{fragment}")));
            room.take(target.len())?;
            if links::names_puzzle(&target) && column::weight(text) == 0 {
                *text = format!("{text} {target}");
            }
        }
    }
    Ok(cells)
}

fn text_of(value: &DataRef) -> String {
    match value {
        // As the spreadsheet would save it, so that the reader can say that digits are lost.
        DataRef::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        DataRef::DateTime(moment)
            if moment.is_datetime() && (1.0..3e6).contains(&moment.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").to_owned()
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// The rows and columns that the cells span.
fn span<'a>(
    places: impl Iterator<Item = &'a (u32, u32)> + Clone,
) -> Option<[RangeInclusive<u32>; 2]> {
    let rows = places.clone().map(|place| place.0);
    let columns = places.map(|place| place.1);
    Some([
        rows.clone().min()?..=rows.max()?,
        columns.clone().min()?..=columns.max()?,
    ])
}

/// Where a sheet has one grid, without its titles. Borders show where it ends, even if its outer
/// cells are blank.
fn grid_span(cells: &Cells) -> Option<[RangeInclusive<u32>; 2]> {
    let digits = cells
        .iter()
        .filter(|(_, text)| symbols::number(text).is_some());
    let [rows, columns] = span(digits.map(|(place, _)| place))?;
    let side = rows.clone().count();
    let is_square = side == columns.clone().count() && symbols::shape_of_side(side).is_some();
    let is_catalogue = || cells.values().any(|text| column::weight(text) > 0);
    (is_square && !is_catalogue()).then_some([rows, columns])
}

fn write(cells: &Cells, room: &mut Room) -> Result<String, Error> {
    let filled = cells.iter().filter(|(_, text)| !text.is_empty());
    let Some([rows, columns]) = grid_span(cells).or(span(filled.map(|(place, _)| place))) else {
        return Ok(String::new());
    };
    let (height, width) = (rows.clone().count(), columns.clone().count());
    room.take(
        height
            .saturating_mul(width)
            .saturating_add(*rows.start() as usize),
    )?;
    // A lone column is a plain file, in which quotes would be text.
    let quotes = match width {
        1 => csv::QuoteStyle::Never,
        _ => csv::QuoteStyle::Necessary,
    };
    let above = vec![b'\n'; *rows.start() as usize];
    let mut writer = csv::WriterBuilder::new()
        .quote_style(quotes)
        .from_writer(above);
    for row in rows {
        let text = |column| match cells.get(&(row, column)) {
            Some(text) if !text.is_empty() => text.as_str(),
            _ if width == 1 => " ",
            _ => "",
        };
        writer
            .write_record(columns.clone().map(text))
            .map_err(unreadable)?;
    }
    String::from_utf8(writer.into_inner().map_err(unreadable)?).map_err(unreadable)
}

fn has_puzzles(csv: &str) -> bool {
    let file = PuzzleFile::new(csv.to_owned(), Budget::unlimited());
    file.take(30)
        .any(|entry| matches!(entry.form, Form::Grid(_)) || column::weight(entry.text()) > 0)
}
