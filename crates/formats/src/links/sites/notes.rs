//! The metadata of SudokuPad, which f-puzzles and older puzzles keep in cages valued `key: text`.

use serde_json::Value;

use crate::links::colour::Colour;
use crate::links::source::{Source, is_blank, items, text_of};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::puzzle::excerpt;

#[derive(Default)]
pub struct Notes(Vec<(String, String)>);

impl Notes {
    /// Takes the value of a cage; false if it is an ordinary one.
    pub fn take_cage(&mut self, value: &str) -> bool {
        let is_key =
            |key: &str| key.len() > 3 && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let (key, text) = match value.split_once(':') {
            Some((key, text)) if is_key(key) => (key, text),
            _ => return false,
        };
        let text = text.strip_prefix(' ').unwrap_or(text);
        self.0.push((key.to_ascii_lowercase(), text.to_owned()));
        true
    }

    /// The members of a `metadata` object override the cages.
    pub fn take_object(&mut self, metadata: &Value) {
        let members = metadata.as_object().into_iter().flatten();
        let mut notes = Vec::new();
        for (key, value) in members.filter(|(_, value)| !is_blank(value)) {
            let text = match value {
                Value::Array(_) => Vec::from_iter(items(value).map(text_of)).join("\n"),
                _ => text_of(value),
            };
            notes.push((key.to_ascii_lowercase(), text));
        }
        self.0.retain(|(key, _)| is_blank(&metadata[key]));
        self.0.extend(notes);
    }

    /// One entry per character. Spaces are fillers if that makes `length` entries.
    pub fn solution(&self, length: usize) -> Option<Vec<String>> {
        let (_, text) = self.0.iter().rfind(|(key, _)| key == "solution")?;
        let text = if text.len() == length {
            text
        } else {
            text.trim()
        };
        Some(text.chars().map(String::from).collect())
    }

    /// Applies everything but the solution.
    pub fn apply(&self, source: &mut Source) {
        for (key, text) in &self.0 {
            match key.as_str() {
                "title" | "author" => source.set_meta(key, text),
                "rules" => source.add_rules_text(text),
                "foglight" => source.light(None),
                _ if text.trim() == "false" => {}
                "antiknight" => source.state(Subject::Knight, Demand::Distinct),
                "antiking" => source.state(Subject::King, Demand::Distinct),
                "bgimage" => source.add_picture("background image", Vec::new(), Colour::BLACK),
                "norowcol" => source.report("a grid whose rows and columns are not houses"),
                "pencilmark" | "solution" | "source" | "bgimageopacity" | "bgimagetarget"
                | "giftmessage" => {}
                _ if key.starts_with("msg") => {}
                _ => source.report(format!("the metadata '{}'", excerpt(key))),
            }
        }
    }
}
