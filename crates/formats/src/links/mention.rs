//! Finds a puzzle's link among other words, as in `Monday: https://…` or `[Play](https://…)`.

use super::address::Address;
use crate::iss;

pub(crate) struct Mention<'a> {
    pub link: &'a str,
    /// The other words.
    pub label: String,
    /// Whether no different link to a puzzle follows.
    pub is_alone: bool,
}

/// `None` if the line has no such link, or is nothing else.
pub(crate) fn mention(line: &str) -> Option<Mention<'_>> {
    if !line.contains('/') || line.contains('\n') || line.starts_with('{') || is_whole(line) {
        return None;
    }
    let mut links = words(line).filter(|word| word.contains('/') && names_puzzle(word));
    let link = links.next().filter(|link| link.len() < line.len())?;
    let (before, after) = line.split_once(link)?;
    let is_filler = |symbol: char| {
        symbol.is_whitespace() || is_bracket(symbol) || ":-–—*•.,=|".contains(symbol)
    };
    let parts = [before, after].map(|part| part.trim_matches(is_filler));
    let label = parts.join(" ").trim().to_owned();
    let is_alone = links.all(|other| other == link);
    Some(Mention {
        link,
        label,
        is_alone,
    })
}

/// Whether the text is a link to a puzzle, rather than to any other page.
pub(crate) fn names_puzzle(text: &str) -> bool {
    match Address::of(text) {
        _ if iss::is_link(text) => true,
        Some(Address::Classic(site, url)) => site.names_puzzle(&url),
        Some(Address::UnknownSite(_) | Address::Unusable(_)) | None => false,
        Some(_) => true,
    }
}

/// A Base64 payload may have a space for each `+`, and other links may have any symbol but a space.
fn is_whole(line: &str) -> bool {
    let rest = line.split_once(char::is_whitespace).map(|(_, rest)| rest);
    let is_base64 = |symbol: char| symbol.is_ascii_alphanumeric() || "+/=%&".contains(symbol);
    match (Address::of(line), rest) {
        (None, _) => false,
        (Some(_), None) => !line.ends_with([',', ';', ')']),
        (Some(Address::Compact(_)), _) => true,
        (Some(Address::Classic(..) | Address::Solo(_) | Address::Remote(_)), _) => false,
        (Some(_), Some(rest)) => rest.trim_start().starts_with(is_base64),
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|symbol: char| symbol.is_whitespace() || is_bracket(symbol));
    words.map(|word| {
        let word = &word[word.find("http").unwrap_or(0)..];
        let word = word.trim_end_matches([',', ';', '!', '*']);
        // Dots are a full stop, unless they are blanks.
        match word.strip_suffix('.') {
            Some(rest) if !rest.contains("..") && !word.contains('~') => rest,
            _ => word,
        }
    })
}

fn is_bracket(symbol: char) -> bool {
    "()[]<>\"'`".contains(symbol)
}
