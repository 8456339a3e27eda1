//! Decodes a file a few whole lines at a time.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

use super::with_newlines;

const PIECE_BYTES: usize = 64 << 10;

pub(super) struct LineDecoder {
    decoder: Decoder,
    /// The start of a line whose end has not been read.
    unfinished: String,
    /// Whether the last piece ended in `\r`, to which a `\n` in the next belongs.
    is_after_return: bool,
    pub is_damaged: bool,
    pub is_finished: bool,
}

pub(super) fn read_piece(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(PIECE_BYTES);
    source.take(PIECE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl LineDecoder {
    /// A byte-order mark stays in the text.
    pub fn new(encoding: &'static Encoding) -> Self {
        Self {
            decoder: encoding.new_decoder_without_bom_handling(),
            unfinished: String::new(),
            is_after_return: false,
            is_damaged: false,
            is_finished: false,
        }
    }

    /// Adds whole lines to `text`, until it has `length` bytes or the file ends.
    pub fn fill(
        &mut self,
        source: &mut impl Read,
        text: &mut String,
        length: usize,
    ) -> io::Result<()> {
        while text.len() < length && !self.is_finished {
            let piece = self.decode(&read_piece(source)?);
            let end = match self.is_finished {
                true => Some(piece.len()),
                false => piece.rfind('\n').map(|newline| newline + 1),
            };
            if let Some(end) = end {
                text.extend([&self.unfinished, &piece[..end]]);
                self.unfinished.clear();
            }
            self.unfinished.push_str(&piece[end.unwrap_or(0)..]);
        }
        Ok(())
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        self.is_finished = bytes.len() < PIECE_BYTES;
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let mut piece = String::with_capacity(room.unwrap_or_default());
        let (_, _, is_damaged) =
            (self.decoder).decode_to_string(bytes, &mut piece, self.is_finished);
        self.is_damaged |= is_damaged;
        if self.is_after_return && piece.starts_with('\n') {
            piece.remove(0);
        }
        self.is_after_return = piece.ends_with('\r');
        with_newlines(piece)
    }
}
