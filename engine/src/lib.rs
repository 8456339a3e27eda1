#![doc = include_str!("../README.md")]

pub mod draw;
mod generate;
mod grade;
mod review;

pub use generate::{Generated, GenerationInfo, Preset, Series, Spec, generate, spec_schema};
pub use grade::{
    Calibration, Card, CardBand, CatalogueRecord, Contained, Entries, Explanation, Fit, FogReport,
    Grader, Hint, HintRequest, Issue, Level, LevelFit, Levels, Measure, Mistake, MistakeKind,
    OutlineEntry, Parameters, Prediction, RateOptions, Severity, Step, Symmetry, TechniqueInfo,
    TimeDistribution, Timing, Until, calibrate, grader_version, hint, rate, solve_with_proof,
    techniques,
};
pub use pencilmark_core::base::{
    Addend, Budget, Error, Link, LinkEnd, NamedHouse, Pattern, Place, Tally, TallyGroup, Unread,
    UnreadDrawings,
};
pub use pencilmark_core::puzzle::{Description, Limits, Puzzle, document_schema};
pub use pencilmark_formats::{
    Dialect, Entry, ExportFormat, Imported, PuzzleFile, RemoteKind, RemoteLink, decode_text,
    export, portal_link, preview_link, read_file, read_file_within,
};
pub use pencilmark_formats::{
    GuidedImporter, ImportCheck, Importer, LinkReading, read_json, read_text,
};
#[doc(hidden)]
pub use pencilmark_formats::{PuzzleStream, decode_file, holds_records};
pub use pencilmark_logic::Band;
pub use pencilmark_proof::{Proof, ProofStep, Verdict, verify, verify_solution};
pub use pencilmark_se::SeRating;
#[doc(hidden)]
pub use pencilmark_search::solution_digits;
pub use pencilmark_search::{CountOptions, Counted, SearchStats, Solved, count, solve};
pub use review::{
    Clues, Conflict, Review, ReviewOptions, ReviewPart, Suggestion, conflict, review,
};
