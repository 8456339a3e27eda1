//! From a route to what users get: cards, hints and the list of techniques.

mod alternatives;
#[cfg(test)]
mod audit;
mod calibration;
mod canonical;
mod card;
mod catalogue;
mod checks;
mod contains;
mod effort;
mod hidden;
mod hint;
mod levels;
mod look_up;
mod options;
mod outline;
mod prove;
mod rate;
mod rounds;
mod so_far;
mod steps;
mod story;
mod symmetry;
mod times;

pub use calibration::{Calibration, CatalogueRecord, LevelFit, calibrate};
pub use card::{Card, CardBand, Grader};
pub use catalogue::{TechniqueInfo, techniques};
pub(crate) use checks::usual_difficulty;
pub use checks::{Issue, Severity};
pub use contains::Contained;
pub use effort::{Fit, Parameters, Prediction, Timing, grader_version};
pub use hint::{Entries, Hint, HintRequest, Mistake, MistakeKind, Until, hint};
pub(crate) use hint::{read_marks, values_with};
pub use levels::{Level, Levels, Measure};
pub use options::RateOptions;
pub(crate) use options::{explanations, names};
pub use outline::OutlineEntry;
pub use prove::solve_with_proof;
pub use rate::rate;
pub use rounds::FogReport;
pub(crate) use rounds::Progress;
pub(crate) use so_far::steps_so_far;
pub use steps::{Explanation, Step};
pub use symmetry::Symmetry;
pub use times::TimeDistribution;
