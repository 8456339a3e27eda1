//! Reads a long file through a window on its text, in constant memory.
//!
//! The readers take the end of the window for the end of the file. So if one looks that far, what
//! it found is thrown away, and the file is read again through a wider window. Only a huge JSON
//! value or the like makes it do so.

use std::io::{self, Read, Seek};

use encoding_rs::Encoding;
use memchr::memchr;

use super::cursor::Horizon;
use super::decoder::{LineDecoder, read_piece};
use super::record::Keys;
use super::{Dialect, Entry, PuzzleFile, may_hold_records, read_file};
use crate::encoding::encoding_of;
use pencilmark_core::base::Budget;

/// How much text lies ahead of an entry's start, at first. The longest block of 9×9 grids fits.
const FIRST_LOOKAHEAD: usize = 1 << 19;
const GROWTH: usize = 8;

/// The same entries as [`read_file`] gives.
#[doc(hidden)]
pub struct PuzzleStream<R> {
    source: R,
    /// `None`, like the decoder, if the file is not plain text and so is read whole.
    encoding: Option<&'static Encoding>,
    decoder: Option<LineDecoder>,
    lookahead: usize,
    /// Its text is the window.
    file: PuzzleFile,
    entries_read: usize,
}

/// What a pass over the whole text shows.
#[derive(Default)]
struct Survey {
    is_damaged: bool,
    has_nul: bool,
    may_hold_records: bool,
}

impl<R: Read + Seek> PuzzleStream<R> {
    /// Reads through the file first, since any line may show its encoding or bring a new key.
    pub fn open(source: R) -> io::Result<Self> {
        Self::with_lookahead(source, FIRST_LOOKAHEAD)
    }

    pub fn with_lookahead(mut source: R, lookahead: usize) -> io::Result<Self> {
        let found = find_encoding(&mut source)?;
        let mut stream = Self {
            source,
            encoding: found.as_ref().map(|(encoding, _)| *encoding),
            decoder: None,
            lookahead,
            file: PuzzleFile::new(String::new(), Budget::unlimited()),
            entries_read: 0,
        };
        stream.rewind()?;
        let has_records = found.is_some_and(|(_, survey)| survey.may_hold_records);
        if has_records && stream.file.layout.takes_records() {
            let mut keys = Keys::default();
            while let Some(entry) = stream.next_bare()? {
                keys.add(&entry);
            }
            stream.file.keys = Some(keys);
            stream.rewind()?;
        }
        Ok(stream)
    }

    pub fn header(&self) -> &[String] {
        self.file.header()
    }

    pub fn dialect(&self) -> Option<&Dialect> {
        self.file.dialect()
    }

    /// Goes back to the first entry.
    pub fn rewind(&mut self) -> io::Result<()> {
        self.entries_read = 0;
        self.source.rewind()?;
        let Some(encoding) = self.encoding else {
            let mut bytes = Vec::new();
            self.source.read_to_end(&mut bytes)?;
            self.file = read_file(bytes).map_err(io::Error::other)?;
            return Ok(());
        };
        let (mut decoder, mut text) = (LineDecoder::new(encoding), String::new());
        loop {
            decoder.fill(&mut self.source, &mut text, self.lookahead)?;
            let horizon = Horizon::default();
            let file = PuzzleFile::without_keys(text.clone(), Budget::unlimited(), &horizon);
            if decoder.is_finished || !horizon.is_reached() {
                let keys = self.file.keys.take();
                self.file = PuzzleFile { keys, ..file };
                self.decoder = Some(decoder);
                return Ok(());
            }
            self.widen();
        }
    }

    fn widen(&mut self) {
        self.lookahead = self.lookahead.saturating_mul(GROWTH);
    }

    /// The next entry, with a record still in one piece.
    fn next_bare(&mut self) -> io::Result<Option<Entry>> {
        let wanted = self.entries_read;
        loop {
            let is_last_window = self.slide()?;
            let horizon = Horizon::default();
            let entry = self.file.next_bare(&horizon);
            if horizon.is_reached() && !is_last_window {
                self.widen();
                self.rewind()?;
                continue;
            }
            self.entries_read += 1;
            if self.entries_read > wanted {
                return Ok(entry);
            }
        }
    }

    /// Reads on if too little text lies ahead. Says whether the window ends where the file does.
    fn slide(&mut self) -> io::Result<bool> {
        let (Some(decoder), file) = (&mut self.decoder, &mut self.file) else {
            return Ok(true);
        };
        if file.text.len() - file.offset < self.lookahead && !decoder.is_finished {
            file.drop_passed_text();
            let length = self.lookahead.saturating_mul(2);
            decoder.fill(&mut self.source, &mut file.text, length)?;
        }
        Ok(decoder.is_finished)
    }
}

impl<R: Read + Seek> Iterator for PuzzleStream<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.next_bare().transpose()?;
        Some(entry.map(|entry| self.file.as_row(entry)))
    }
}

/// `None` for a workbook, and for what is not text: [`read_file`] deals with those.
fn find_encoding(
    source: &mut (impl Read + Seek),
) -> io::Result<Option<(&'static Encoding, Survey)>> {
    source.rewind()?;
    let start = read_piece(source)?;
    for may_be_legacy in [false, true] {
        let Ok(encoding) = encoding_of(&start, || may_be_legacy) else {
            break;
        };
        match survey(source, encoding)? {
            survey if !survey.is_damaged => return Ok(Some((encoding, survey))),
            survey if survey.has_nul => break,
            _ => {}
        }
    }
    Ok(None)
}

fn survey(source: &mut (impl Read + Seek), encoding: &'static Encoding) -> io::Result<Survey> {
    source.rewind()?;
    let (mut decoder, mut lines) = (LineDecoder::new(encoding), String::new());
    let mut survey = Survey::default();
    while !decoder.is_finished {
        lines.clear();
        decoder.fill(source, &mut lines, 1)?;
        survey.has_nul |= memchr(0, lines.as_bytes()).is_some();
        survey.may_hold_records |= may_hold_records(&lines);
    }
    survey.is_damaged = decoder.is_damaged;
    Ok(survey)
}
