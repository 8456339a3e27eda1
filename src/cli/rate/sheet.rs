//! `pencilmark rate --csv`: the sheet that `/rate/batch` gives.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use pencilmark_engine::{Budget, Entry, Imported, Importer, RateOptions, rate};
use serde_json::{Value, json};

use crate::cli::failure::explained;
use crate::cli::input::{Input, TimeLimit};
use crate::http::{RateOperation, Sheet, SheetRow, distinct_names, identity_of};

pub fn print(input: &Input, time: &TimeLimit, options: &RateOptions) -> io::Result<()> {
    let file = input.open()?;
    let (names, dialect) = (distinct_names(file.header()), file.dialect().cloned());
    let sheet = Sheet::<RateOperation>::new(&names, dialect.as_ref(), options);
    let mut out = BufWriter::new(io::stdout());
    out.write_all(&sheet.heading()?)?;
    let grade = |read: Imported, _: &Entry, budget: &Budget| {
        explained(read, budget, |read| {
            let card = rate(&read.puzzle, options, budget)?;
            Ok((json!(card), identity_of(&read.puzzle)))
        })
    };
    let (mut index, mut first_with) = (0, HashMap::new());
    input.run_entries(file, Importer::default(), time, grade, |entry, outcome| {
        let (result, error, first) = match outcome {
            Ok((card, identity)) => (
                card,
                Value::Null,
                *first_with.entry(identity).or_insert(index),
            ),
            Err(failure) => (Value::Null, failure.as_problem(), index),
        };
        let row = sheet.write(&SheetRow {
            index,
            columns: entry.columns(),
            input: entry.text(),
            duplicate_of: Some(first).filter(|&first| first != index),
            result: &result,
            error: &error,
        })?;
        index += 1;
        out.write_all(&row)
    })?;
    out.flush()
}
