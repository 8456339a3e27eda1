//! `pencilmark review`.

use std::collections::BTreeMap;
use std::io;

use clap::{ArgAction, Args, value_parser};
use pencilmark_engine::{self as engine, Budget, Clues, ImportCheck, Imported, Importer};
use pencilmark_engine::{Puzzle, ReviewOptions, ReviewPart, Step, Suggestion};
use serde_json::{Value, json};

use super::input::{Input, TimeLimit, json_line};
use super::rate::step_lines;
use crate::args::keyword;

#[derive(Args)]
#[command(mut_arg("max_seconds", |flag| flag.help(
    "The most time to spend on each draft [default: its check, and then two seconds]"
)))]
pub struct Review {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// Count no further than this, in all and for each candidate
    #[arg(long, value_name = "N", default_value_t = ReviewOptions::default().limit)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// The only parts to work out: candidates, steps, suggestions, redundant, conflict
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = keyword::<ReviewPart>)]
    fields: Option<Vec<ReviewPart>>,

    /// A kind of clue to suggest, as in '{"type": "cage", "size": 2}', or a type alone, such as
    /// cage or given; repeatable [default: the draft's own kinds]
    #[arg(long, value_name = "TEMPLATE", value_parser = template)]
    template: Option<Vec<Value>>,

    /// Try only the techniques with these codes [default: all that test no cases]
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    techniques: Option<Vec<String>>,

    /// List the steps: -v in notation, -vv a sentence each, -vvv a lesson each
    #[arg(short, long, action = ArgAction::Count, conflicts_with = "json")]
    verbose: u8,

    /// Print each review as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Review {
    pub fn run(self) -> io::Result<()> {
        let mut options = ReviewOptions::default();
        options.limit = self.limit;
        options.fields = self.fields;
        options.templates = self.template;
        options.techniques = self.techniques;
        options.time = self.time.max_seconds.unwrap_or(options.time);
        let level = ["notation", "notation", "short", "teach"][usize::from(self.verbose.min(3))];
        options.explain = (!self.json).then(|| vec![level.to_owned()]);
        if let Err(error) = options.validate() {
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{error}\n")).exit();
        }
        let mut importer = Importer::default();
        importer.draft = true;
        let print = |read: Imported, line, budget: &Budget| {
            let mut review = engine::review(&read.puzzle, &options, budget)?;
            review.dropped = read.dropped;
            match self.json {
                true => json_line(line, &review),
                false => Ok(report(line, &read.puzzle, &review, self.verbose > 0)),
            }
        };
        (self.input).print_imported(self.json, importer, &self.time, print)
    }
}

fn template(text: &str) -> serde_json::Result<Value> {
    match text.trim_start().starts_with('{') {
        true => serde_json::from_str(text),
        false => Ok(json!({"type": text})),
    }
}

fn report(line: usize, puzzle: &Puzzle, review: &engine::Review, lists_steps: bool) -> String {
    let mut lines = vec![format!("#{line}  {}", verdict(review))];
    lines.extend(
        review
            .dropped
            .iter()
            .map(|part| format!("left out: {part}")),
    );
    if let Some(conflict) = &review.conflict {
        lines.push(conflict.text.clone());
        let headings = [
            "removing any one of these mends it:",
            "no single removal was found to mend it",
        ];
        lines.extend(clue_lines(&conflict.repairs, review, headings));
    }
    if let Some(steps) = &review.steps {
        lines.push(progress(steps));
        lines.extend(steps.iter().filter(|_| lists_steps).flat_map(step_lines));
    }
    if let Some(candidates) = review
        .candidates
        .as_ref()
        .filter(|_| review.check == ImportCheck::NotUnique)
    {
        lines.push("the digits that each cell has in some solution:".to_owned());
        lines.extend(grid_lines(puzzle, candidates));
    }
    match review.suggestions.as_deref() {
        Some([]) => lines.push("no additions were found that make it unique".to_owned()),
        Some(suggestions) => {
            lines.push("adding any one of these makes it unique:".to_owned());
            lines.extend(suggestions.iter().flat_map(suggestion_lines));
        }
        None => {}
    }
    if let Some(redundant) = &review.redundant {
        let headings = ["any one of these can go:", "no clue was found that can go"];
        lines.extend(clue_lines(redundant, review, headings));
    }
    if !review.cut_short.is_empty() {
        let parts = Vec::from_iter(review.cut_short.iter().map(|part| format!("{part:?}")));
        let parts = parts.join(", ").to_lowercase();
        lines.push(format!(
            "cut short: {parts} (a higher --max-seconds may give more)"
        ));
    }
    lines.join("\n   ")
}

fn verdict(review: &engine::Review) -> String {
    match (review.check, review.complete) {
        (ImportCheck::Verified, _) => "one solution, the stated one".to_owned(),
        (ImportCheck::Unique, _) => "one solution".to_owned(),
        (ImportCheck::NoSolution, _) => "no solution".to_owned(),
        (ImportCheck::NotUnique, true) => format!("{} solutions", review.count),
        (ImportCheck::NotUnique, false) => format!("at least {} solutions", review.count.max(2)),
        _ => "undecided".to_owned(),
    }
}

fn progress(steps: &[Step]) -> String {
    let digits = steps.iter().filter(|step| step.placement.is_some()).count();
    match steps.iter().max_by_key(|step| step.band) {
        Some(hardest) => format!(
            "steps so far: {}; digits placed: {digits}; hardest: {}",
            steps.len(),
            hardest.name
        ),
        None => "steps so far: none".to_owned(),
    }
}

/// The first heading goes above the clues, and the second stands in their place.
fn clue_lines(clues: &Clues, review: &engine::Review, [some, none]: [&str; 2]) -> Vec<String> {
    let rule = |index| format!("  {} (rule {index})", review.rule_names[index]);
    let givens = clues
        .givens
        .iter()
        .map(|cell| format!("  the given in {cell}"));
    let mut lines = Vec::from_iter(clues.rules.iter().map(rule).chain(givens));
    lines.insert(0, if lines.is_empty() { none } else { some }.to_owned());
    lines
}

fn suggestion_lines(suggestion: &Suggestion) -> impl Iterator<Item = String> {
    let rules = suggestion.rules.iter().map(|rule| format!("    {rule}"));
    [format!("  {}", suggestion.text)].into_iter().chain(rules)
}

/// A gap, or a cell that time left unfinished, is a dot.
fn grid_lines(puzzle: &Puzzle, candidates: &BTreeMap<String, BTreeMap<u8, u64>>) -> Vec<String> {
    let text = |row: usize, col: usize| match candidates.get(&format!("r{row}c{col}")) {
        Some(counts) => crate::spelling::digits(counts.keys().copied()),
        None => ".".to_owned(),
    };
    let width = |col| (1..=puzzle.rows()).map(|row| text(row, col).len()).max();
    let widths = Vec::from_iter((1..=puzzle.cols()).filter_map(width));
    let line = |row| {
        let cells = (1..)
            .zip(&widths)
            .map(|(col, width)| format!("  {:width$}", text(row, col)));
        String::from_iter(cells).trim_end().to_owned()
    };
    (1..=puzzle.rows()).map(line).collect()
}
