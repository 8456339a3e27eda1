//! The engine's readers without its solver, so that all of a run's time goes to decoding and
//! translating.

use pencilmark_core::puzzle::Limits;
use pencilmark_formats::import_text;
pub use pencilmark_formats::portal_link;

/// Reads a link or a site's data. A refusal is fine; a panic or an invalid puzzle is not.
pub fn read(text: &str) {
    if let Ok(imported) = import_text(text, Limits::default()) {
        imported.puzzle.validate().unwrap();
    }
}

/// Cuts a file up and reads each entry's text. Entries stay in order, with a value for each column.
pub fn read_file(bytes: Vec<u8>) {
    let Ok(file) = pencilmark_formats::read_file(bytes) else {
        return;
    };
    let (width, mut line) = (file.header().len(), 0);
    for entry in file {
        assert!(entry.line() >= line);
        assert_eq!(entry.columns().len(), width);
        line = entry.line();
        read(entry.text());
    }
}
