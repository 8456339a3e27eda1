//! Outside formats, to and from the document.

mod alphabet;
mod arrays;
mod bars;
mod encoding;
mod export;
mod file;
mod grid;
mod html;
mod import;
mod imported;
mod importer;
mod incomplete;
mod ipuz;
mod iss;
mod json;
mod line;
mod links;
mod parts;
mod python;
mod solo;
mod sudokuwiki;
mod symbols;

pub use encoding::decode_text;
pub use export::{ExportFormat, export};
pub use file::{
    Dialect, Entry, PuzzleFile, PuzzleStream, decode_file, holds_records, read_file,
    read_file_within,
};
pub use import::import_text;
pub use imported::Imported;
pub use importer::{GuidedImporter, ImportCheck, Importer, read_json, read_text};
pub use links::{LinkReading, RemoteKind, RemoteLink, is_inferred, portal_link, preview_link};
