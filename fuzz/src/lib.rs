//! The engine's readers without its solver, so that all of a run's time goes to decoding and
//! translating.

#![allow(unused, unexpected_cfgs, reason = "only a part of the engine is built")]

#[path = "../../engine/src/base/mod.rs"]
mod base;
#[path = "../../engine/src/formats/mod.rs"]
mod formats;
#[path = "../../engine/src/puzzle/mod.rs"]
mod puzzle;

pub use formats::portal_link;

/// Reads a link or a site's data. A refusal is fine; a panic or an invalid puzzle is not.
pub fn read(text: &str) {
    if let Ok(imported) = puzzle::Limits::default().import_text(text) {
        imported.puzzle.validate().unwrap();
    }
}
