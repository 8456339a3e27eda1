//! Reads the fields of one CSV record.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::cursor::{Cursor, trimmed};

/// Further fields stay together in the last one.
const MOST_FIELDS: usize = 1001;

#[derive(Debug)]
pub(super) struct Csv {
    pub delimiter: char,
    reader: Reader,
}

/// A cloned `csv_core::Reader` loses its tables.
impl Clone for Csv {
    fn clone(&self) -> Self {
        Self::new(self.delimiter)
    }
}

impl Csv {
    pub fn new(delimiter: char) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { delimiter, reader }
    }

    /// The cursor is on a line that is not empty. In a line with a stray quote all quotes are
    /// text, so that it cannot swallow later rows.
    pub fn fields(&mut self, cursor: &mut Cursor) -> Vec<String> {
        if let Some((fields, length)) = self.well_quoted(*cursor) {
            cursor.advance(length);
            return fields;
        }
        let line = cursor.peek().unwrap_or_default();
        cursor.skip_line();
        let fields = line.splitn(MOST_FIELDS, self.delimiter);
        fields.map(|field| trimmed(field).to_owned()).collect()
    }

    /// The record at the cursor, and its length.
    fn well_quoted(&mut self, cursor: Cursor) -> Option<(Vec<String>, usize)> {
        let text = cursor.rest.as_bytes();
        self.reader.reset();
        let (mut fields, mut end) = (Vec::new(), 0);
        while fields.len() < MOST_FIELDS {
            // People type a space after the separator, also before a quote.
            let start = end + text[end..].iter().take_while(|&&byte| byte == b' ').count();
            let (field, length, is_last) = self.field(&text[start..]);
            end = start + length;
            if end == text.len() {
                cursor.horizon.reach();
            }
            if has_stray_quote(&text[start..end], self.delimiter) {
                return None;
            }
            fields.push(trimmed(str::from_utf8(&field).ok()?).to_owned());
            if is_last {
                return Some((fields, end));
            }
        }
        None
    }

    /// The next field, how much of `text` it takes, and whether it ends its record.
    fn field(&mut self, text: &[u8]) -> (Vec<u8>, usize, bool) {
        let (mut field, mut length, mut buffer) = (Vec::new(), 0, [0; 256]);
        loop {
            let (result, read, written) = self.reader.read_field(&text[length..], &mut buffer);
            field.extend_from_slice(&buffer[..written]);
            length += read;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => return (field, length, record_end),
                ReadFieldResult::End => return (field, length, true),
            }
        }
    }
}

/// `written` is a field as the file has it, with its separator.
fn has_stray_quote(written: &[u8], delimiter: char) -> bool {
    let written = written.strip_suffix(&[delimiter as u8]).unwrap_or(written);
    let quotes = || written.iter().filter(|&&byte| byte == b'"').count();
    let is_closed = || written.trim_ascii_end().ends_with(b"\"") && quotes() % 2 == 0;
    written.starts_with(b"\"") && !is_closed()
}
