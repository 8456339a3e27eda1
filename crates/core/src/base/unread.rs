//! What a refused link holds that was not understood.

use serde::Serialize;

/// The parts of a link that have no reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Unread {
    /// From the rules text, as they are written.
    pub sentences: Vec<String>,
    /// Drawings that look alike are one entry.
    pub drawings: Vec<UnreadDrawings>,
}

/// Drawings that look alike and have no rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct UnreadDrawings {
    /// What a reading calls them, such as `green-lines`. It is the same on every request.
    pub id: String,
    /// Such as "green lines".
    pub name: String,
    /// How many there are.
    pub count: usize,
    /// The cells of one drawing after another.
    pub cells: Vec<String>,
}
