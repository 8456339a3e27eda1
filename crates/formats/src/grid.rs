//! Grids with a row on each line: plain, ruled, from a spreadsheet, or with pencil marks.

use super::alphabet;
use super::bars::{self, is_ruler};
use super::imported::Imported;
use super::symbols::{self, empty_classic, is_spacer, number, shape_of_side};
use pencilmark_core::base::{Cell, Digit, Digits, Error, Place};
use pencilmark_core::puzzle::{BoxShape, Puzzle, Under, excerpt};

/// More than a whole 25×25 grid needs on one line, and little enough to split into cells.
const LONGEST_ROW: usize = 1 << 15;

/// A line without the tags that forums put around a grid.
pub(super) fn untagged(line: &str) -> &str {
    const TAGS: [(&str, &str); 5] = [
        ("[code]", "[/code]"),
        ("[CODE]", "[/CODE]"),
        ("[Code]", "[/Code]"),
        ("<pre>", "</pre>"),
        ("<code>", "</code>"),
    ];
    if !line.trim_start().starts_with(['[', '<']) && !line.trim_end().ends_with([']', '>']) {
        return line;
    }
    TAGS.iter().fold(line, |line, (opening, closing)| {
        let line = line.trim_start().strip_prefix(opening).unwrap_or(line);
        line.trim_end().strip_suffix(closing).unwrap_or(line)
    })
}

/// A line's cells, each as it is written; `None` if the line is prose.
pub(super) fn row_cells(line: &str) -> Option<Vec<&str>> {
    let line = untagged(line.split('#').next().unwrap_or(line));
    if line.len() > LONGEST_ROW {
        return None;
    }
    if let Some(cells) = delimited_cells(line).or_else(|| bars::cells(line)) {
        return Some(cells);
    }
    let line = line.split(';').next().unwrap_or(line);
    let words: Vec<&str> = line
        .split(is_spacer)
        .filter(|word| !word.is_empty())
        .collect();
    if is_word_per_cell(&words) {
        return Some(words);
    }
    let symbols = || words.iter().flat_map(|word| word.split_inclusive(|_| true));
    let count: usize = words.iter().map(|word| word.chars().count()).sum();
    let side = symbols::shape_of_area(count)
        .map_or(0, BoxShape::area)
        .max(count.min(25));
    if count <= 625 && alphabet::is_lettered(&Vec::from_iter(symbols())) {
        return Some(symbols().collect());
    }
    let is_stray = |cell: &&str| number(cell).is_none_or(|digit| usize::from(digit) > side.max(9));
    // One slip leaves it a row, so that the error can name the slip.
    let slips = usize::from(count > 5);
    if count < 4 || symbols().filter(is_stray).nth(slips).is_some() {
        return None;
    }
    let is_plain = |cell: &&str| number(cell).is_some_and(|digit| digit <= 9);
    (symbols().filter(is_plain).count() * 4 > count).then(|| symbols().collect())
}

/// The cells of a spreadsheet's row, where an empty field is a blank.
fn delimited_cells(line: &str) -> Option<Vec<&str>> {
    let delimiter = [',', ';', '\t']
        .into_iter()
        .find(|&delimiter| line.matches(delimiter).nth(2).is_some())?;
    let mut cells: Vec<&str> = line
        .split(delimiter)
        .map(|cell| cell.trim().trim_matches('"'))
        .collect();
    let is_size = |count| {
        shape_of_side(count)
            .or(symbols::shape_of_area(count))
            .is_some()
    };
    // No puzzle has ten cells in a row often enough to outweigh a separator after the ninth.
    let is_padded = !is_size(cells.len())
        || cells.len() == 10 && cells[..9].iter().all(|cell| !cell.is_empty());
    if is_padded && cells.last() == Some(&"") {
        cells.pop();
    }
    let is_cell = |cell: &&str| number(cell).is_some() || marks(cell).is_some();
    // One short slip, such as `n/a`, leaves it a row, so that the error can name the slip.
    let is_row = match Vec::from_iter(cells.iter().filter(|cell| !is_cell(cell)))[..] {
        [] => true,
        [slip] => {
            cells.len() >= 9
                && slip.len() < 16
                && cells.iter().filter(|cell| !cell.is_empty()).count() > 1
        }
        _ => false,
    };
    is_row.then_some(cells)
}

/// Whether spaces part whole cells, as among pencil marks, rather than groups of cells.
fn is_word_per_cell(words: &[&str]) -> bool {
    let side = symbols::shape_of_area(words.len())
        .filter(|_| words.len() > 25)
        .map_or(words.len(), BoxShape::area);
    // Four words may also be a 4x4 puzzle's rows, which do not all rise as marks do.
    let fits = |word: &&str| {
        let as_marks = marks(word).filter(|_| side != 4 || word.as_bytes().is_sorted());
        let highest = number(word)
            .filter(|&digit| usize::from(digit) <= side)
            .or(as_marks.and_then(Digits::highest));
        highest
            .or(placed(word))
            .is_some_and(|digit| usize::from(digit) <= side.max(9))
    };
    words.len() >= 4 && words.iter().all(fits)
}

fn marks(cell: &str) -> Option<Digits> {
    let digits = cell
        .chars()
        .map(|symbol| symbols::value(symbol).filter(|digit| (1..=Digits::MAX).contains(digit)));
    let marks: Digits = digits.collect::<Option<_>>()?;
    (marks.len() == cell.chars().count()).then_some(marks)
}

/// SudoCue writes `u5` for a 5 that the player entered.
fn placed(cell: &str) -> Option<Digit> {
    number(cell.strip_prefix('u')?).filter(|&digit| digit > 0)
}

/// Whether a cell is neither a blank nor one digit up to `side`.
fn is_marked(cell: &str, side: usize) -> bool {
    number(cell).is_none_or(|digit| usize::from(digit) > side) && cell.chars().count() > 1
}

/// Reads the rows of one grid, each with its line number. `text` also has the rulers.
pub(super) fn read(rows: &[(usize, String)], text: &str) -> Result<Imported, Error> {
    let side = rows.len();
    let standard = symbols::shape_or_error(side * side)?;
    let mut cells = Vec::new();
    for (index, (line, text)) in rows.iter().enumerate() {
        let row = row_cells(text).unwrap_or_default();
        if row.len() != side {
            let message = format!(
                "row {} of the grid has {} cells instead of {side}",
                index + 1,
                row.len()
            );
            return Err(Error::format(message).at(Place::Line(*line)));
        }
        cells.extend(row);
    }
    let rows = Vec::from_iter(rows.iter().map(|(_, row)| untagged(row)));
    let mut shape = bars::box_shape(&rows, text, standard)?;
    if let Some(inner) = within_margin(&cells) {
        shape = symbols::shape_or_error(inner.len())?;
        cells = inner;
    }
    let has_marks = cells.iter().any(|cell| is_marked(cell, side));
    Ok(Imported::new(
        from_cells(&cells, shape)?,
        if has_marks { "pencil-marks" } else { "grid" },
    ))
}

/// With labels, or from the cell B2 on, a spreadsheet saves a 9×9 as if it were a 10×10.
fn within_margin<'a>(cells: &[&'a str]) -> Option<Vec<&'a str>> {
    let (top, rest) = cells.split_at_checked(10).filter(|_| cells.len() == 100)?;
    let left = Vec::from_iter(rest.iter().copied().step_by(10));
    let is_margin = |cells: &[&str]| {
        let counts_from = |first| {
            cells
                .iter()
                .zip(first..)
                .all(|(cell, place)| number(cell) == Some(place))
        };
        cells.iter().all(|cell| cell.is_empty()) || [0, 1, 10].into_iter().any(counts_from)
    };
    let inner = Vec::from_iter(rest.chunks(10).flat_map(|row| &row[1..]).copied());
    let has_ten = inner.iter().any(|cell| number(cell) == Some(10));
    (is_margin(&top[1..]) && is_margin(&left) && !has_ten).then_some(inner)
}

/// Whether the line is a spreadsheet's or a table's empty row.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars()
        .all(|symbol| is_spacer(symbol) || ",;\"".contains(symbol))
}

/// The rows of a grid that stands on one line, with a slash after each.
pub(super) fn slashed(line: &str) -> Option<Vec<&str>> {
    let rows = Vec::from_iter(line.trim_matches('/').splitn(26, '/'));
    shape_of_side(rows.len())?;
    let fits = |row: &&&str| row_cells(row).is_some_and(|cells| cells.len() == rows.len());
    (rows.iter().filter(fits).count() * 2 > rows.len()).then_some(rows)
}

/// A classic puzzle from all of its cells.
pub(super) fn from_cells(cells: &[&str], shape: BoxShape) -> Result<Puzzle, Error> {
    if let Some(givens) = alphabet::givens(cells)? {
        return Ok(Puzzle::classic(shape, givens));
    }
    let mut puzzle = empty_classic(shape);
    // On a large grid `12` is a number, unless other cells show that this one holds marks.
    let has_marks = cells.iter().any(|cell| is_marked(cell, shape.area()));
    for (cell, text) in puzzle.board.positions().zip(cells) {
        let name = puzzle.board;
        enter(&mut puzzle, cell, text, has_marks).map_err(|error| error.about(name.name(cell)))?;
    }
    Ok(puzzle)
}

fn enter(puzzle: &mut Puzzle, cell: Cell, text: &str, has_marks: bool) -> Result<(), Error> {
    let all = Digits::up_to(puzzle.digits);
    let fits = |digit: &Digit| *digit <= puzzle.digits;
    let pencilled =
        marks(text).filter(|marks| has_marks && !marks.is_empty() && marks.is_subset(all));
    if let Some(marks) = pencilled {
        symbols::set_marks(puzzle, cell, marks)?;
    } else if let Some(digit) = number(text).filter(fits) {
        puzzle.givens[cell] = digit;
    } else if let Some(digit) = placed(text).filter(fits) {
        puzzle.placed.insert(cell, digit);
    } else {
        let (text, side) = (excerpt(text), puzzle.digits);
        return Err(Error::format(format!(
            "'{text}' is neither a blank nor a digit of a {side}x{side} grid"
        )));
    }
    Ok(())
}

/// A ruled grid that has lost its line ends, as `curl -d @file` sends it.
pub(super) fn flattened(line: &str) -> Option<Puzzle> {
    if !line.contains("---") || line.len() > LONGEST_ROW {
        return None;
    }
    // A bare run of dashes may be glued to the cells around it; other borders are whole words.
    let is_border =
        |word: &&str| is_ruler(word) && (word.contains(['+', '*', '\'']) || word.contains("-.-"));
    let words = line
        .split_inclusive(is_spacer)
        .filter(|word| !is_border(word));
    let unruled = words.collect::<String>().replace('-', "");
    let cells = row_cells(&unruled)?;
    from_cells(&cells, symbols::shape_of_area(cells.len())?).ok()
}

/// A classic string broken over lines at any places.
pub(super) fn wrapped_string(text: &str) -> Option<Puzzle> {
    let lines = text
        .lines()
        .filter_map(|line| line.split(['#', ';']).next());
    let lines: Vec<&str> = lines.filter(|line| !is_ruler(line)).collect();
    let is_marks = |line: &&str| {
        row_cells(line).is_some_and(|cells| cells.iter().any(|cell| cell.chars().count() > 1))
    };
    let puzzle = symbols::read_string(&lines.concat()).ok()?;
    // As many lines as rows are a grid, and one of uneven rows has a cell out of place.
    let rows = lines.iter().filter(|line| !line.trim().is_empty()).count();
    (rows != puzzle.board.rows && !lines.iter().any(is_marks)).then_some(puzzle)
}

/// Writes givens with a bar between boxes and a ruler between bands.
pub(super) fn write(givens: &[Digit], shape: BoxShape) -> String {
    let row_text = |row: &[Digit]| {
        let box_text = |cells: &[Digit]| {
            Vec::from_iter(
                cells
                    .iter()
                    .map(|&digit| symbols::symbol(digit).to_string()),
            )
            .join(" ")
        };
        Vec::from_iter(row.chunks(shape.width).map(box_text)).join(" | ") + "\n"
    };
    let ruler = vec!["-".repeat(2 * shape.width - 1); shape.height].join("-+-") + "\n";
    let bands = givens.chunks(shape.area() * shape.height);
    let band_text = |band: &[Digit]| band.chunks(shape.area()).map(row_text).collect::<String>();
    Vec::from_iter(bands.map(band_text)).join(&ruler)
}
