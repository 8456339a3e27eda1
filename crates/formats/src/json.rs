//! Parsing JSON without losing any of it.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// Refuses an object with a repeated key, where `serde_json` would keep the last: a second
/// `rules` must not silently replace the first.
pub(super) fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str::<DistinctKeys>(text)?;
    serde_json::from_str(text)
}

/// A bound on the values in `text`, which takes no memory to find.
pub(super) fn most_values(text: &str) -> usize {
    text.bytes().filter(|byte| b",[{".contains(byte)).count()
}

/// An object's members, unparsed. `None` for anything else, for a repeated key, and for more keys
/// than any record has.
pub(super) fn members(text: &str) -> Option<Vec<(String, &RawValue)>> {
    text.trim_start().strip_prefix('{')?;
    let mut reader = serde_json::Deserializer::from_str(text);
    let members = reader.deserialize_map(Members).ok()?;
    let keys = BTreeSet::from_iter(members.iter().map(|(key, _)| key));
    (reader.end().is_ok() && keys.len() == members.len()).then_some(members)
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        const MOST: usize = 1000;
        let members = std::iter::from_fn(|| entries.next_entry().transpose());
        members.take(MOST).collect()
    }
}

/// Any value in which no object repeats a key.
struct DistinctKeys;

impl<'de> Deserialize<'de> for DistinctKeys {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($scalar:ty)),*) => {$(
        fn $visit<E>(self, _: $scalar) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for DistinctKeys {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    accept!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!("the key '{key}' is repeated")));
            }
            entries.next_value::<Self>()?;
        }
        Ok(self)
    }
}
