//! Puzzles that fit on one line, with whatever stands before and after them.

use super::imported::Imported;
use super::symbols::{self, empty_classic, is_spacer, shape_of_area};
use super::{alphabet, grid, links, solo, sudokuwiki};
use pencilmark_core::base::{Cell, Digits, Error};
use pencilmark_core::puzzle::{BoxShape, Limits, Puzzle, excerpt, require};

const CLASSIC: BoxShape = BoxShape {
    height: 3,
    width: 3,
};
const MARKS_LENGTH: usize = 729;

/// Fewer symbols than this are more likely a word, an id or a grid's row than a damaged puzzle.
pub(super) const SHORTEST_DAMAGED: usize = 28;

pub(super) fn read(line: &str, limits: Limits) -> Result<Imported, Error> {
    if let Some(puzzle) = symbols::bare_string(line) {
        return Ok(Imported::new(puzzle, "plain"));
    }
    let mention = mentioned_link(line);
    require!(
        mention.as_ref().is_none_or(|mention| mention.is_alone),
        "the line holds more than one link to a puzzle; give each its own line"
    );
    let line = mention.map_or(line, |mention| mention.link);
    if crate::iss::recognises(line) {
        return crate::iss::read(line, limits);
    }
    if links::recognises_text(line) {
        return links::read_text(line, limits);
    }
    if let Some(id) = solo_id(line) {
        return Ok(Imported::new(solo::read(id)?, "solo"));
    }
    if is_hodoku(line) {
        return Ok(Imported::new(hodoku(line)?, "hodoku"));
    }
    if let Some(rows) = slashed_rows(line) {
        let cells = rows
            .iter()
            .map(|row| grid::row_cells(row).unwrap_or_default());
        let cells = Vec::from_iter(cells);
        require!(
            cells.iter().all(|row| row.len() == rows.len()),
            "each of the {0} rows between the slashes must have {0} cells",
            rows.len()
        );
        let shape = symbols::shape_or_error(rows.len().pow(2))?;
        return Ok(Imported::new(
            grid::from_cells(&cells.concat(), shape)?,
            "plain",
        ));
    }
    if let Some(puzzle) = grid::flattened(line) {
        return Ok(Imported::new(puzzle, "grid"));
    }
    match best_word(line) {
        Some((word, Likeness::Full | Likeness::Puzzle)) => {
            let is_rival = |(other, likeness): (&str, _)| {
                likeness == Likeness::Puzzle && other.len() == word.len() && other != word
            };
            require!(
                !rated_words(line).any(is_rival),
                "the line holds more than one puzzle; give each its own line"
            );
            read_word(word)
        }
        Some((word, _)) if spaced_cells(line).is_none() => read_word(word),
        _ => read_spaced(line).map(|puzzle| Imported::new(puzzle, "plain")),
    }
}

/// Whether the line holds a whole puzzle, or what is left of one.
pub(super) fn recognises(line: &str) -> bool {
    links::recognises_text(line)
        || mentioned_link(line).is_some()
        || solo_id(line).is_some()
        || slashed_rows(line).is_some()
        || is_hodoku(line)
        || best_word(line).is_some()
        || spaced_cells(line).is_some()
}

/// A puzzle's link among other words, unless those hold the puzzle itself.
pub(super) fn mentioned_link(line: &str) -> Option<links::Mention<'_>> {
    let is_puzzle = |(_, likeness): (&str, _)| likeness == Likeness::Puzzle;
    links::mention(line).filter(|mention| !rated_words(&mention.label).any(is_puzzle))
}

fn solo_id(line: &str) -> Option<&str> {
    line.split_whitespace().find(|word| solo::recognises(word))
}

/// The whole line may be the rows, or one word of it.
fn slashed_rows(line: &str) -> Option<Vec<&str>> {
    line.find('/')?;
    let words = line.split_whitespace().map(unwrapped);
    words.chain([line]).find_map(grid::slashed)
}

/// Whether the line is 81 digits and dots, as most are.
pub(super) fn is_plain_classic(line: &str) -> bool {
    let is_cell = |byte: u8| (byte == b'.') | byte.is_ascii_digit();
    line.len() == 81 && symbols::all_bytes(line, is_cell)
}

/// Whether the line's likeliest puzzle has no blank.
pub(super) fn is_full(line: &str) -> bool {
    let is_plainly_not = line.len() == 81 && line.contains(['.', '0']);
    !is_plainly_not && matches!(best_word(line), Some((_, Likeness::Full)))
}

/// How much a word looks like a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// It has no blank, so it is a solution if anything better stands beside it.
    Full,
    /// It has a wrong length or symbol, or a spreadsheet has rounded it.
    Damaged,
    Puzzle,
}

pub(super) fn likeness(word: &str) -> Option<Likeness> {
    let word = unwrapped(word);
    if word.len() < 16 {
        return is_rounded(word).then_some(Likeness::Damaged);
    }
    if sudokuwiki::recognises(word) || is_hodoku(word) {
        return Some(Likeness::Puzzle);
    }
    let values = || word.chars().map(symbols::value);
    let length = values().count();
    let side = if length == MARKS_LENGTH {
        Some(9)
    } else {
        shape_of_area(length).map(BoxShape::area)
    };
    let fits =
        |side: usize| values().all(|value| value.is_some_and(|digit| usize::from(digit) <= side));
    let is_lettered = |_| alphabet::is_lettered(&Vec::from_iter(symbols::split(word)));
    if side.is_some_and(fits) || side.filter(|&side| side > 4).is_some_and(is_lettered) {
        let has_blank = values().any(|value| value == Some(0));
        return Some(if has_blank {
            Likeness::Puzzle
        } else {
            Likeness::Full
        });
    }
    // A hexadecimal id has too many letters to pass for a damaged puzzle.
    let plain = values()
        .filter(|value| value.is_some_and(|digit| digit <= 9))
        .count();
    let blanks = word.matches('.').count();
    let is_close = length >= SHORTEST_DAMAGED && (plain * 10 >= length * 9 || blanks * 3 >= length);
    (is_close || is_rounded(word) || sudokuwiki::has_header(word)).then_some(Likeness::Damaged)
}

fn rated_words(line: &str) -> impl DoubleEndedIterator<Item = (&str, Likeness)> {
    let uncommented = line.split('#').next().unwrap_or(line);
    let words = uncommented.split(|symbol| is_spacer(symbol) || matches!(symbol, ',' | ';' | ':'));
    words
        .map(unwrapped)
        .filter_map(|word| Some((word, likeness(word)?)))
}

/// The likeliest puzzle among a line's words; of equals, the longest and then the first.
fn best_word(line: &str) -> Option<(&str, Likeness)> {
    // A short id of small digits must not win over the damaged puzzle beside it.
    let rank = |&(word, likeness): &(&str, Likeness)| {
        (word.len() > 36 || is_rounded(word), likeness, word.len())
    };
    rated_words(line).rev().max_by_key(rank)
}

/// A word without the quotes, formula or `.0` that a spreadsheet puts around it.
fn unwrapped(word: &str) -> &str {
    let word = word
        .trim_start_matches(['=', '"', '\'', '`'])
        .trim_end_matches(['"', '\'', '`']);
    let is_whole_grid = |digits: &&str| is_digits(digits) && shape_of_area(digits.len()).is_some();
    word.strip_suffix(".0")
        .filter(is_whole_grid)
        .unwrap_or(word)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is a huge number in the style of `5.3E+80`.
fn is_rounded(word: &str) -> bool {
    let Some((mantissa, exponent)) = word.split_once(['e', 'E']) else {
        return false;
    };
    let is_decimal = mantissa
        .split_once(['.', ','])
        .is_some_and(|(whole, part)| whole.len() == 1 && is_digits(whole) && is_digits(part));
    let is_signed = exponent.starts_with('+') && is_digits(mantissa);
    (is_decimal || is_signed) && exponent.parse().is_ok_and(|power: u16| power >= 12)
}

fn read_word(word: &str) -> Result<Imported, Error> {
    if sudokuwiki::recognises(word) || sudokuwiki::has_header(word) {
        return Ok(Imported::new(sudokuwiki::read(word)?, "sudokuwiki"));
    }
    if word.len() == MARKS_LENGTH {
        return Ok(Imported::new(marks(word)?, "pencil-marks"));
    }
    refuse_spreadsheet_damage(word)?;
    Ok(Imported::new(symbols::read_string(word)?, "plain"))
}

pub(super) fn refuse_spreadsheet_damage(word: &str) -> Result<(), Error> {
    const CURE: &str =
        "format the column as text and enter the puzzle again, or write blanks as dots";
    require!(
        !is_rounded(word),
        "a spreadsheet has turned the puzzle into the number {} and lost its digits; {CURE}",
        excerpt(word)
    );
    let may_lack_zeros =
        is_digits(word) && !word.starts_with('0') && (65..81).contains(&word.len());
    require!(
        !may_lack_zeros,
        "found {} cells, but a 9x9 puzzle has 81; if a spreadsheet has dropped its leading zeros, {CURE}",
        word.len()
    );
    Ok(())
}

/// The cells of a whole puzzle that is written with spaces or commas between them.
fn spaced_cells(line: &str) -> Option<Vec<&str>> {
    let row = grid::row_cells(line)?;
    let is_whole = shape_of_area(row.len()).is_some() || row.len() >= SHORTEST_DAMAGED;
    is_whole.then_some(row)
}

fn read_spaced(line: &str) -> Result<Puzzle, Error> {
    let cells = grid::row_cells(line).ok_or_else(|| {
        Error::format(format!(
            "'{}' is not a puzzle in any known format",
            excerpt(line)
        ))
    })?;
    grid::from_cells(&cells, symbols::shape_or_error(cells.len())?)
}

/// Nine characters a cell, in which place k shows k if it is a candidate.
fn marks(word: &str) -> Result<Puzzle, Error> {
    let mut puzzle = empty_classic(CLASSIC);
    for (cell, places) in puzzle.board.positions().zip(word.as_bytes().chunks(9)) {
        let mut marks = Digits::NONE;
        for (digit, &byte) in (1..).zip(places) {
            match symbols::value(byte.into()) {
                Some(0) => {}
                Some(shown) if shown == digit => marks |= Digits::only(digit),
                _ => {
                    let name = puzzle.board.name(cell);
                    return Err(Error::format(format!(
                        "place {digit} of {name} must be {digit} or a blank"
                    )));
                }
            }
        }
        symbols::set_marks(&mut puzzle, cell, marks)?;
    }
    Ok(puzzle)
}

fn is_hodoku(line: &str) -> bool {
    line.starts_with(':')
        && line
            .split(':')
            .nth(3)
            .is_some_and(|cells| cells.len() >= SHORTEST_DAMAGED)
}

/// `:code:digits:puzzle:removed:…`, where a `+` marks a digit as placed rather than given.
fn hodoku(line: &str) -> Result<Puzzle, Error> {
    let mut fields = line.split(':').skip(3);
    let cells = fields.next().unwrap_or_default();
    let mut puzzle = symbols::read_string(&cells.replace('+', ""))?;
    require!(puzzle.digits == 9, "a HoDoKu line holds a 9x9 puzzle");
    let pluses = cells
        .chars()
        .filter(|&symbol| !is_spacer(symbol))
        .enumerate()
        .filter(|&(_, symbol)| symbol == '+');
    for (earlier, (index, _)) in pluses.enumerate() {
        let digit = puzzle
            .givens
            .get_mut(index - earlier)
            .map_or(0, std::mem::take);
        require!(
            digit != 0,
            "a '+' in a HoDoKu line must stand before a digit"
        );
        puzzle.placed.insert(Cell::new(index - earlier), digit);
    }
    for token in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = token.as_bytes() else {
            let token = excerpt(token);
            return Err(Error::format(format!(
                "removed candidate '{token}' is not a digit, a row and a column"
            )));
        };
        let cell = puzzle.board.cell((row - b'1').into(), (col - b'1').into());
        *puzzle.candidates.entry(cell).or_insert(Digits::up_to(9)) -= Digits::only(digit - b'0');
    }
    Ok(puzzle)
}
