//! A catalogue's other columns, by name.

pub struct Row<'a> {
    header: &'a [String],
    values: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn new(header: &'a [String], values: impl IntoIterator<Item = &'a str>) -> Self {
        let values = values.into_iter().collect();
        Self { header, values }
    }

    /// The value in the column of this name, in any case, unless it is empty.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let is_named = |column: &String| column.trim().eq_ignore_ascii_case(name);
        let value = self.values.get(self.header.iter().position(is_named)?)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }
}
