//! Sites whose links spell out a grid, with no drawings or prose to interpret.

mod coach;
mod puzzlink;
mod sudokuwiki;

use url::Url;

use super::address::{host_of, parameter};
use super::sites::scf;
use crate::imported::Imported;
use crate::symbols;
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::Puzzle;

pub(super) use self::coach::{is_code as is_coach_code, read_code as read_coach_code};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    Coach,
    Exchange,
    PuzzLink,
    SudokuWiki,
}

impl Site {
    pub fn at(host: &str) -> Option<Self> {
        match host {
            "sudoku.coach" => Some(Self::Coach),
            "sudokuexchange.com" => Some(Self::Exchange),
            "puzz.link" | "pzv.jp" | "pzprxs.vercel.app" => Some(Self::PuzzLink),
            "sudokuwiki.org" | "scanraid.com" => Some(Self::SudokuWiki),
            _ => None,
        }
    }

    pub fn read(self, url: &Url) -> Result<Imported, Error> {
        Ok(match self {
            Self::Coach => Imported::new(coach::read(url)?, "sudoku.coach"),
            Self::Exchange => Imported::new(exchange(url)?, "sudokuexchange"),
            Self::PuzzLink => Imported::new(puzzlink::read(url)?, "puzz.link"),
            Self::SudokuWiki => Imported::new(sudokuwiki::read(url)?, "sudokuwiki"),
        })
    }

    /// Whether the link is to a puzzle, readable or not, rather than to another of the site's pages.
    pub fn names_puzzle(self, url: &Url) -> bool {
        match self {
            Self::Coach => coach::code_in(url).is_some(),
            Self::Exchange => parameter(url, "s").is_some(),
            Self::PuzzLink => url.query().is_some(),
            Self::SudokuWiki => parameter(url, "bd").is_some(),
        }
    }
}

/// `s` holds the 81 cells, or their compact form.
fn exchange(url: &Url) -> Result<Puzzle, Error> {
    let cells = parameter(url, "s").ok_or_else(|| no_puzzle(url))?;
    if !cells.contains(|symbol: char| symbol.is_ascii_alphabetic()) {
        return symbols::read_string(&cells);
    }
    let runs = cells.chars().map(scf::expand);
    let givens = runs.collect::<Result<Vec<_>, _>>()?.concat();
    Ok(Puzzle::classic(
        symbols::shape_or_error(givens.len())?,
        givens,
    ))
}

fn no_puzzle(url: &Url) -> Error {
    Error::format(format!("the link to {} holds no puzzle", host_of(url)))
}
