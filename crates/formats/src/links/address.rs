//! Tells from its text what a link is, and where its puzzle lies.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

use super::classic::{self, Site};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::excerpt;

const SUDOKUPAD_HOSTS: [&str; 7] = [
    "sudokupad.app",
    "beta.sudokupad.app",
    "alpha.sudokupad.app",
    "sudokupad.svencodes.com",
    "app.crackingthecryptic.com",
    "test.crackingthecryptic.com",
    "cracking-the-cryptic.web.app",
];
const SHORTENERS: [&str; 4] = ["tinyurl.com", "tinypuz.com", "git.io", "bit.ly"];
const OTHER_HOSTS: [&str; 5] = [
    "f-puzzles.com",
    "sudokumaker.app",
    "logic-masters.de",
    SUDOCLE,
    WRAPPER,
];
const SUDOCLE: &str = "michelkraemer.com";
const SOLO: &str = "chiark.greenend.org.uk";

/// TinyURL sends some links by way of this advertiser, whose address holds the real one.
const WRAPPER: &str = "redirect.viglink.com";

/// Where TinyURL shows a page before it goes on.
const PREVIEW: &str = "preview/deprecated/";

/// A SudokuPad id up to this long is a name, even if it starts like a payload.
const LONGEST_NAME: usize = 60;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A link that only names its puzzle, which must be fetched from a site.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RemoteLink {
    /// What the answer will be.
    pub kind: RemoteKind,
    /// Where to ask, in order: each is a fallback for the one before.
    pub urls: Vec<String>,
}

/// What fetching a [`RemoteLink`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RemoteKind {
    /// SudokuPad's data, for [`Importer::fetched`](crate::Importer::fetched).
    ShortLink,
    /// A redirect, whose `Location` is another link, or a page for
    /// [`preview_link`](crate::preview_link).
    Shortener,
    /// A page of Logic Masters Deutschland, for [`portal_link`](crate::portal_link).
    Portal,
}

impl RemoteLink {
    /// What to fetch for this text; `None` if it is no link, or a link that holds its puzzle.
    pub fn of(text: &str) -> Option<Self> {
        match Address::of(text.trim())? {
            Address::Remote(link) => Some(link),
            _ => None,
        }
    }

    /// The host, if the text is a link to a site that is not known to have puzzles.
    pub fn unknown_host(text: &str) -> Option<String> {
        match Address::of(text.trim())? {
            Address::UnknownSite(host) if !crate::iss::is_link(text.trim()) => Some(host),
            _ => None,
        }
    }
}

/// Payloads are percent-decoded, and still compressed.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Address {
    SudokuPad(String),
    /// SudokuPad's data as plain text.
    SudokuPadText(String),
    /// SudokuPad's `scf` notation, without its prefix.
    Compact(String),
    FPuzzles(String),
    SudokuMaker(String),
    Penpa {
        problem: String,
        answer: Option<String>,
    },
    Classic(Site, Url),
    /// A code of sudoku.coach without its link.
    CoachCode(String),
    /// The game id in a link to Solo.
    Solo(String),
    Remote(RemoteLink),
    UnknownSite(String),
    Unusable(Error),
}

impl Address {
    /// `None` if the text is neither a link nor a payload.
    pub fn of(text: &str) -> Option<Self> {
        if is_shortened_notation(text) {
            return Some(Self::SudokuPadText(text.to_owned()));
        }
        if text.contains('\n') {
            return None;
        }
        match parse_url(text) {
            Some(Ok(url)) => Some(Self::of_url(&unwrapped(url))),
            Some(Err(cause)) => Some(Self::Unusable(Error::format(format!(
                "the link is malformed: {cause}"
            )))),
            None if classic::is_coach_code(text) => Some(Self::CoachCode(text.to_owned())),
            None if is_bare_compact(text) => Some(Self::of_sudokupad_id(&decode(text))),
            None if is_bare_payload(text) => Self::of_payload(&decode(text)),
            None => None,
        }
    }

    fn of_url(url: &Url) -> Self {
        match host_of(url) {
            host if SUDOKUPAD_HOSTS.contains(&host) => Self::of_sudokupad_id(&puzzle_id(url)),
            host if SHORTENERS.contains(&host) => {
                shortened(host, &decode(path_of(url).trim_end_matches('/')))
            }
            "f-puzzles.com" => match (parameter(url, "load"), parameter(url, "id")) {
                (Some(payload), _) => Self::FPuzzles(payload),
                (None, Some(alias)) => shortened(SHORTENERS[0], &alias),
                (None, None) => no_puzzle(),
            },
            "sudokumaker.app" => parameter(url, "puzzle").map_or_else(no_puzzle, Self::SudokuMaker),
            "logic-masters.de" => portal_page(url),
            SUDOCLE if path_of(url).starts_with("sudocle") => sudocle(url),
            SOLO if url.path().ends_with("/solo.html") => {
                (url.fragment()).map_or_else(no_puzzle, |id| Self::Solo(decode(id)))
            }
            host => {
                Site::at(host).map_or_else(|| penpa(url), |site| Self::Classic(site, url.clone()))
            }
        }
    }

    fn of_payload(id: &str) -> Option<Self> {
        let after = |prefixes: [&str; 2]| {
            let rest = prefixes.iter().find_map(|prefix| id.strip_prefix(prefix));
            rest.filter(|_| id.len() > LONGEST_NAME).map(str::to_owned)
        };
        (after(["fpuzzles", "fpuz"]).map(Self::FPuzzles))
            .or_else(|| after(["scl", "ctc"]).map(Self::SudokuPad))
    }

    fn of_sudokupad_id(id: &str) -> Self {
        if let Some(data) = id.strip_prefix("scf") {
            return Self::Compact(data.to_owned());
        }
        let is_unsupported = id.starts_with("classic") || id.starts_with("pack");
        let is_path = id.split('/').all(|part| !["", ".", ".."].contains(&part));
        match Self::of_payload(id) {
            Some(address) => address,
            None if is_unsupported && id.len() > LONGEST_NAME => Self::Unusable(
                Error::not_supported("SudokuPad's 'classic' and 'pack' links are not supported"),
            ),
            None if is_path => short_link(id),
            None => no_puzzle(),
        }
    }
}

fn is_shortened_notation(text: &str) -> bool {
    let after_key = text.strip_prefix('{').map(|rest| {
        let key_length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        &rest[key_length..]
    });
    after_key.is_some_and(|rest| rest.starts_with(':')) && text.contains("ce:[[")
}

/// Even an empty grid takes 14 characters.
fn is_bare_compact(text: &str) -> bool {
    let givens = text
        .strip_prefix("scf")
        .and_then(|rest| rest.split('*').next());
    givens.is_some_and(|givens| {
        givens.len() >= 14 && givens.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

fn is_bare_payload(text: &str) -> bool {
    let is_payload_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=% ".contains(&byte);
    let first_word = text.split(' ').next().unwrap_or_default();
    text.starts_with(['f', 's', 'c'])
        && first_word.len() > "fpuzzles".len()
        && first_word.bytes().any(|byte| byte.is_ascii_uppercase())
        && text.bytes().all(is_payload_symbol)
}

pub(super) fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED_IN_PATHS).to_string()
}

fn remote(kind: RemoteKind, urls: Vec<String>) -> Address {
    Address::Remote(RemoteLink { kind, urls })
}

fn no_puzzle() -> Address {
    Address::Unusable(Error::format("the link names no puzzle"))
}

fn short_link(id: &str) -> Address {
    let path = Vec::from_iter(id.split('/').map(escape)).join("/");
    let storage = "https://firebasestorage.googleapis.com/v0/b/sudoku-sandbox.appspot.com/o";
    let urls = vec![
        format!("https://sudokupad.app/api/puzzle/{path}"),
        format!("https://sudokupad.svencodes.com/ctclegacy/{}", escape(id)),
        format!("{storage}/{}?alt=media", escape(id)),
    ];
    remote(RemoteKind::ShortLink, urls)
}

fn shortened(host: &str, path: &str) -> Address {
    let (folder, alias) = match path.strip_prefix(PREVIEW) {
        Some(alias) => (PREVIEW, alias),
        None => ("", path),
    };
    if alias.trim_matches('.').is_empty() {
        return no_puzzle();
    }
    let url = format!("https://{host}/{folder}{}", escape(alias));
    remote(RemoteKind::Shortener, vec![url])
}

/// `None` if the text is not meant as an address. People leave out the scheme of a known site.
fn parse_url(text: &str) -> Option<Result<Url, url::ParseError>> {
    let (first, rest) = text.split_once(['/', '?', '#']).unwrap_or((text, ""));
    let is_first = |known: &&str| first.eq_ignore_ascii_case(known);
    if ["http:", "https:", "sudokupad:"].iter().any(is_first) && rest.starts_with('/') {
        return Some(Url::parse(text));
    }
    let mut hosts = SUDOKUPAD_HOSTS
        .iter()
        .chain(&SHORTENERS)
        .chain(&OTHER_HOSTS);
    let is_link = first.starts_with("www.")
        || first.contains('.') && rest.starts_with("penpa-edit")
        || Site::at(first).is_some()
        || hosts.any(is_first);
    is_link.then(|| Url::parse(&format!("https://{text}")))
}

fn unwrapped(url: Url) -> Url {
    if host_of(&url) != WRAPPER {
        return url;
    }
    let inner = parameter(&url, "u").and_then(|inner| parse_url(&inner)?.ok());
    inner.unwrap_or(url)
}

/// Without `www.`.
pub(super) fn host_of(url: &Url) -> &str {
    match url.scheme() {
        "sudokupad" => SUDOKUPAD_HOSTS[0],
        _ => url
            .host_str()
            .unwrap_or_default()
            .trim_start_matches("www."),
    }
}

/// Without its first slash.
fn path_of(url: &Url) -> &str {
    url.path().strip_prefix('/').unwrap_or_default()
}

/// From the query or the fragment. A `+` stays one, since payloads are Base64.
pub(super) fn parameter(url: &Url, name: &str) -> Option<String> {
    let parts = [url.query(), url.fragment()].into_iter().flatten();
    let mut pairs = parts.flat_map(|part| part.split(['&', '#', '?']));
    let value = pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    value.map(decode)
}

fn puzzle_id(url: &Url) -> String {
    let path = path_of(url);
    let folders = [
        "sudoku/",
        "webapp/",
        "api/puzzle/",
        "ctclegacy/",
        "sudocle/",
    ];
    let id = folders.iter().find_map(|folder| path.strip_prefix(folder));
    let id = parameter(url, "puzzleid").unwrap_or_else(|| decode(id.unwrap_or(path)));
    match id.strip_suffix('/') {
        Some(name) if name.len() <= LONGEST_NAME => name.to_owned(),
        _ => id,
    }
}

/// Sudocle takes SudokuPad's ids, and payloads in a parameter that is named for their prefix.
fn sudocle(url: &Url) -> Address {
    let payload = ["fpuzzles", "fpuz", "scl", "ctc"]
        .into_iter()
        .find_map(|prefix| {
            let payload = parameter(url, prefix)?;
            Some(format!("{prefix}{}", payload.trim_start_matches(prefix)))
        });
    match payload.unwrap_or_else(|| puzzle_id(url)).as_str() {
        "sudocle" => no_puzzle(),
        id => Address::of_sudokupad_id(id),
    }
}

fn portal_page(url: &Url) -> Address {
    const PAGE: &str = "Raetselportal/Raetsel/zeigen.php";
    let is_id = |id: &String| id.len() == 6 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match parameter(url, "id").filter(is_id) {
        Some(id) if path_of(url) == PAGE => {
            let url = format!("https://logic-masters.de/{PAGE}?id={id}&chlang=en");
            remote(RemoteKind::Portal, vec![url])
        }
        _ => no_puzzle(),
    }
}

/// Anyone may host Penpa+, so its links are known by their parameters.
fn penpa(url: &Url) -> Address {
    match (parameter(url, "m"), parameter(url, "p")) {
        (_, Some(wrapped)) if wrapped.starts_with("http") => Address::Unusable(
            Error::not_supported("this link wraps one of puzz.link; send that link itself"),
        ),
        (Some(_), Some(problem)) => Address::Penpa {
            problem,
            answer: parameter(url, "a"),
        },
        _ => Address::UnknownSite(excerpt(host_of(url)).to_string()),
    }
}
