//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use pencilmark_core::base::{Error, Place};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Other text is read as
/// Windows-1252, unless it is JSON.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let may_be_legacy = || str::from_utf8(bytes).is_err() && !bytes.contains(&0);
    let (text, encoding, is_damaged) = encoding_of(bytes, may_be_legacy)?.decode(bytes);
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next();
        let line = 1 + before.unwrap_or_default().matches('\n').count();
        let message = format!("the text is not valid {}", encoding.name());
        return Err(Error::format(message).at(Place::Line(line)));
    }
    Ok(text)
}

/// The encoding of the text that begins with `start`. `may_be_legacy` says whether the whole of it
/// is neither UTF-8 nor binary.
pub(crate) fn encoding_of(
    start: &[u8],
    may_be_legacy: impl FnOnce() -> bool,
) -> Result<&'static Encoding, Error> {
    let unless_marked = match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::format("the text is UTF-32; save it as UTF-8"));
        }
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            return Err(Error::format(
                "this is a workbook or an archive, not text; save the sheet as CSV, or unpack the file",
            ));
        }
        [1..=0xff, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=0xff, 0, ..] => UTF_16BE,
        _ if may_be_legacy() && !start.trim_ascii().starts_with(b"{") => WINDOWS_1252,
        _ => UTF_8,
    };
    Ok(Encoding::for_bom(start).map_or(unless_marked, |(marked, _)| marked))
}
