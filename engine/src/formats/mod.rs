//! Outside formats, to and from the document.

mod arrays;
mod encoding;
mod export;
mod file;
mod grid;
mod import;
mod ipuz;
mod json;
mod line;
mod links;
mod parts;
mod sudokuwiki;
mod symbols;

pub use encoding::decode_text;
pub use export::{ExportFormat, export};
pub use file::{Entry, PuzzleFile, read_file};
pub use import::Imported;
pub use links::{RemoteKind, RemoteLink, portal_link};
pub(crate) use links::{Unconfirmed, recognises_text as is_link};
