#![doc = include_str!("../README.md")]

mod base;
pub mod draw;
mod formats;
mod generate;
mod grade;
mod import;
mod logic;
mod model;
mod proof;
mod puzzle;
mod se;
mod search;
#[cfg(test)]
mod testing;

pub use base::{Addend, Budget, Error, Link, LinkEnd, NamedHouse, Pattern, Place};
pub use formats::{
    Entry, ExportFormat, Imported, PuzzleFile, RemoteKind, RemoteLink, decode_text, export,
    portal_link, read_file,
};
pub use generate::{Generated, GenerationInfo, Preset, Series, Spec, generate, spec_schema};
pub use grade::{
    Card, CardBand, Contained, Entries, Explanation, Fit, Grader, Hint, HintRequest, Issue,
    Mistake, MistakeKind, Parameters, Prediction, RateOptions, Severity, Step, Symmetry,
    TechniqueInfo, TimeDistribution, Timing, grader_version, hint, rate, solve_with_proof,
    techniques,
};
pub use import::{ImportCheck, Importer, read_json, read_text};
pub use logic::Band;
pub use proof::{Proof, ProofStep, Verdict, verify, verify_solution};
pub use puzzle::{Description, Limits, Puzzle, document_schema};
pub use se::SeRating;
pub use search::{CountOptions, Counted, SearchStats, Solved, count, solve};
