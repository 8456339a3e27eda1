//! Just enough of a PDF reader for the books that we write.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::ZlibDecoder;

pub struct Page {
    /// As in `0 0 612 792`.
    pub media_box: String,
    pub operators: String,
    /// Each piece of text, in the order painted.
    pub texts: Vec<String>,
}

impl Page {
    /// The last number before each use of an operator: `Tf` for type sizes, `w` for line widths.
    pub fn operands(&self, operator: &str) -> impl Iterator<Item = f64> {
        let operand = move |line: &str| {
            let before = line.strip_suffix(operator)?.strip_suffix(' ')?;
            before.rsplit(' ').next()?.parse().ok()
        };
        self.operators.lines().filter_map(operand)
    }

    pub fn has(&self, text: &str) -> bool {
        self.texts.iter().any(|own| own == text)
    }
}

struct File<'a> {
    bytes: &'a [u8],
    /// One ASCII character for each byte.
    text: String,
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let after = text.split_once(start).expect(start).1;
    after.split_once(end).expect(end).0
}

impl File<'_> {
    /// Found through the cross-reference table, as a viewer would.
    fn start_of(&self, id: &str) -> usize {
        let table = self.text.rsplit_once("\nxref\n").unwrap().1;
        let entry = table.lines().nth(1 + id.parse::<usize>().unwrap()).unwrap();
        entry[..10].parse().unwrap()
    }

    fn object(&self, id: &str) -> &str {
        let from = &self.text[self.start_of(id)..];
        between(from, &format!("{id} 0 obj"), "endobj")
    }

    fn follow(&self, object: &str, key: &str) -> &str {
        self.object(between(object, &format!("/{key} "), " "))
    }

    fn inflated(&self, id: &str) -> String {
        let start = self.start_of(id);
        let data = start + self.text[start..].find("stream\n").unwrap() + 7;
        let mut text = String::new();
        let mut decoder = ZlibDecoder::new(&self.bytes[data..]);
        decoder.read_to_string(&mut text).unwrap();
        text
    }

    fn characters(&self, resources: &str, font: &str) -> HashMap<u32, char> {
        let map = self.follow(self.follow(resources, font), "ToUnicode");
        let hex = |text: &str| u32::from_str_radix(text.trim_matches(['<', '>']), 16).ok();
        let pair = |line: &str| {
            let (code, character) = line.split_once(' ')?;
            let digits = character.trim_matches(['<', '>']);
            let unit = |at| u16::from_str_radix(digits.get(at..at + 4)?, 16).ok();
            let units = [0, 4].into_iter().map_while(unit);
            Some((hex(code)?, char::decode_utf16(units).next()?.ok()?))
        };
        map.lines().filter_map(pair).collect()
    }

    fn page(&self, id: &str) -> Page {
        let page = self.object(id);
        let resources = self.follow(page, "Resources");
        let operators = self.inflated(between(page, "/Contents ", " "));
        let mut fonts = HashMap::new();
        let text = |block: &str| {
            let font = between(block, "/", " ").to_owned();
            let characters =
                (fonts.entry(font.clone())).or_insert_with(|| self.characters(resources, &font));
            let bytes = string_bytes(between(block, "Tm\n", " TJ"));
            let codes = bytes.chunks(2).map(|two| two[0] * 256 + two[1]);
            codes.map(|code| characters[&code]).collect()
        };
        Page {
            media_box: between(page, "/MediaBox [", "]").to_owned(),
            texts: operators.split("BT\n").skip(1).map(text).collect(),
            operators,
        }
    }
}

/// The bytes of all the strings in an array.
fn string_bytes(array: &str) -> Vec<u32> {
    let (mut bytes, mut depth, mut symbols) = (Vec::new(), 0, array.chars());
    while let Some(symbol) = symbols.next() {
        depth -= i32::from(symbol == ')');
        match symbol {
            '<' if depth == 0 => {
                let digits = symbols.by_ref().map_while(|digit| digit.to_digit(16));
                let digits = Vec::from_iter(digits);
                bytes.extend(digits.chunks(2).map(|two| two[0] * 16 + two[1]));
            }
            _ if depth == 0 => {}
            '\\' => bytes.push(escaped(&mut symbols)),
            _ => bytes.push(symbol.into()),
        }
        depth += i32::from(symbol == '(');
    }
    bytes
}

fn escaped(symbols: &mut impl Iterator<Item = char>) -> u32 {
    match symbols.next().unwrap() {
        'b' => 8,
        't' => 9,
        'n' => 10,
        'f' => 12,
        'r' => 13,
        first @ '0'..='3' => {
            let octal = String::from_iter([first].into_iter().chain(symbols.take(2)));
            u32::from_str_radix(&octal, 8).unwrap()
        }
        other => other.into(),
    }
}

pub fn pages(bytes: &[u8]) -> Vec<Page> {
    assert!(bytes.starts_with(b"%PDF-"));
    let text = bytes
        .iter()
        .map(|&byte| char::from(byte.min(127)))
        .collect();
    let file = File { bytes, text };
    let catalogue = file.follow(file.text.rsplit_once("trailer").unwrap().1, "Root");
    let kids = between(file.follow(catalogue, "Pages"), "/Kids [", "]");
    kids.split(' ').step_by(3).map(|id| file.page(id)).collect()
}
