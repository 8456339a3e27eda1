//! Where a command writes a whole file.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Writes to `path`; without one, or for `-`, to standard output.
pub fn write_file(path: Option<&Path>, bytes: &[u8]) -> io::Result<()> {
    if let Some(path) = path.filter(|path| *path != "-") {
        let unwritable = |error| format!("cannot write {}: {error}", path.display());
        return fs::write(path, bytes).map_err(|error| io::Error::other(unwritable(error)));
    }
    let mut out = io::stdout();
    if out.is_terminal() && str::from_utf8(bytes).is_err() {
        let message = "this file is not text: name one with --output, or redirect it";
        return Err(io::Error::other(message));
    }
    out.write_all(bytes)?;
    out.flush()
}
