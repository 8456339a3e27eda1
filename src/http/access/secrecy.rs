//! Keeps solutions from a key that may not have them.

use axum::extract::Request;
use axum::http::Method;
use pencilmark_engine::{Imported, Puzzle};

use crate::http::problem::{Code, Problem};
use crate::http::request::Options;

/// The routes that can answer without a solution. Any other is refused, so a new one is safe.
const DISCREET: [&str; 12] = [
    "/count",
    "/describe",
    "/export",
    "/hint",
    "/import",
    "/import/batch",
    "/rate",
    "/rate/batch",
    "/render",
    "/techniques",
    "/verify",
    "/generate",
];

/// A spec could have the generator fill in the givens of any puzzle, so only the GET is allowed.
pub(super) fn can_withhold(method: &Method, path: &str) -> bool {
    DISCREET.contains(&path) && (path != "/generate" || method != Method::POST)
}

pub(super) fn refusal(what: &str) -> Problem {
    let detail = format!("this key gets no solutions, and {what} could give one away");
    Problem::new(Code::Forbidden, detail)
}

/// Whether solutions are withheld from a request.
#[derive(Clone, Copy)]
pub struct Secrecy(pub(super) bool);

impl Secrecy {
    pub fn of(request: &Request) -> Self {
        request.extensions().get().copied().unwrap_or(Self(false))
    }

    pub fn check(self, options: &impl Options) -> Result<(), Problem> {
        match self.0.then(|| options.revealing_option()).flatten() {
            Some(name) => Err(refusal(&format!("'{name}'"))),
            None => Ok(()),
        }
    }

    /// Takes the solution out of a puzzle that a route would send back.
    pub fn screen_input<O: Options>(self, mut read: Imported) -> Result<Imported, Problem> {
        if O::SENDS_PUZZLE_BACK {
            self.screen_puzzle(&mut read.puzzle)?;
        }
        Ok(read)
    }

    pub fn screen_puzzle(self, puzzle: &mut Puzzle) -> Result<(), Problem> {
        if self.0 {
            puzzle.set_solution(None)?;
            if puzzle.stated_solution().is_some() {
                return Err(refusal("a document with fog"));
            }
        }
        Ok(())
    }

    pub fn screen_problem(self, problem: Problem) -> Problem {
        match self.0 {
            true => problem.without_digits(),
            false => problem,
        }
    }
}
