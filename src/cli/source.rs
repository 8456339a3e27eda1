//! Input that can be read more than once, wherever it comes from.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

/// More than this from a pipe is kept in a temporary file.
const MOST_IN_MEMORY: usize = 1 << 20;

pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// The file at `path`, or else standard input.
pub fn open(path: Option<&Path>) -> io::Result<Box<dyn Source>> {
    let Some(path) = path else {
        return copy_of(io::stdin().lock());
    };
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    match metadata.is_file() && metadata.len() > 0 {
        // Results that are appended to the file must not be read in their turn.
        true => Ok(Box::new(file.take(metadata.len()))),
        false => copy_of(file),
    }
}

fn copy_of(mut pipe: impl Read) -> io::Result<Box<dyn Source>> {
    let mut bytes = Vec::new();
    (pipe.by_ref().take(MOST_IN_MEMORY as u64)).read_to_end(&mut bytes)?;
    if bytes.len() == MOST_IN_MEMORY {
        // A read-only container has nowhere to put one.
        if let Ok(mut file) = tempfile::tempfile() {
            let copied = (file.write_all(&bytes)).and_then(|()| io::copy(&mut pipe, &mut file));
            let uncopied = |error| format!("copying it to a temporary file failed: {error}");
            copied.map_err(|error| io::Error::other(uncopied(error)))?;
            return Ok(Box::new(file));
        }
        pipe.read_to_end(&mut bytes)?;
    }
    Ok(Box::new(Cursor::new(bytes)))
}
