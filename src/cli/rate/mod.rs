//! `pencilmark rate`.

mod report;
mod sheet;
mod template;

use std::io;

use clap::{ArgAction, Args};
use pencilmark_engine::{Budget, Imported, Importer, Levels, Puzzle, RateOptions, rate};

pub use self::report::step_lines;
use self::report::{Detail, report};
use self::template::Template;
use super::failure::Failure;
use super::input::{Form, Input, TimeLimit, json_line};
use crate::args::json_file;

const DEFAULT_FIELDS: [&str; 4] = ["difficulty", "time", "band", "contains"];
const CHECK_FIELDS: [&str; 3] = ["issues", "reject", "warning"];

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// The line to print for each puzzle [default: %b\t%d\t%m\t%h]
    ///
    /// %b band or failure, %l level, %d difficulty, %m minutes, %p minutes for 80% of players, %e Sudoku
    /// Explainer rating, %h hardest technique, %c chips, %n issue codes, %s ok or failure, %u
    /// unique, %o the grade is only an upper bound, %i line number, \t tab
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["report", "json"])]
    format: Option<Template>,

    /// Print a few lines for a person to read
    #[arg(long, conflicts_with = "json")]
    report: bool,

    /// Print each card as a line of JSON
    #[arg(long)]
    json: bool,

    /// Print a sheet. A catalogue keeps its separator, byte-order mark and column names
    #[arg(long, conflicts_with_all = ["format", "report", "json", "verbose"])]
    csv: bool,

    /// Report the steps: -v in notation and without singles, -vv a sentence each, -vvv a lesson each
    #[arg(short, long, action = ArgAction::Count, conflicts_with = "format")]
    verbose: u8,

    /// The card's keys to work out
    #[arg(long, value_name = "KEYS", value_delimiter = ',')]
    fields: Option<Vec<String>>,

    /// Add the Sudoku Explainer rating to the JSON or the report
    #[arg(long)]
    se: bool,

    /// Add the steps, with every level of explanation
    #[arg(long)]
    steps: bool,

    /// Add the outline: the solve as a person would write it up
    #[arg(long, conflicts_with = "format")]
    outline: bool,

    /// Add the steps, with these levels of explanation: notation, short, teach
    #[arg(long, value_name = "LEVELS", value_delimiter = ',')]
    explain: Option<Vec<String>>,

    /// Run the publishing checks with these changes, as in trivial.limit=0.5,trial.severity=off
    #[arg(long, value_name = "CHANGES")]
    quality: Option<String>,

    /// Add each puzzle's level, from the levels in this JSON file
    #[arg(long, value_name = "FILE", value_parser = json_file::<Levels>)]
    levels: Option<Levels>,

    /// Try only the techniques with these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    techniques: Option<Vec<String>>,

    /// Where no technique applies, give the band Unknown in place of trial and error
    #[arg(long)]
    allow_guessing: bool,

    /// Do not look for techniques that can stand in for those needed
    #[arg(long)]
    no_alternatives: bool,

    /// Changes nothing, since the forcing techniques are always tried
    #[arg(long)]
    computer: bool,
}

enum Style {
    Json,
    Report(Detail),
    Line(Template),
}

impl Rate {
    pub fn run(self) -> io::Result<()> {
        let style = self.style();
        let mut options = self.options(&style);
        if let Err(error) = options.validate() {
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{error}\n")).exit();
        }
        // Checked apart, since a bad one exits with 1 and other bad arguments with 2.
        options.quality = self.quality.as_deref().map(Into::into);
        options.validate().map_err(io::Error::other)?;
        if self.csv {
            return sheet::print(&self.input, &self.time, &options);
        }
        let print = |read: Imported, line, budget: &Budget| {
            self.text_for(&read.puzzle, line, &options, &style, budget)
        };
        let failed = |failure: &Failure, line| text_for_failure(failure, line, &style);
        let form = match style {
            Style::Json => Form::Json,
            Style::Report(_) => Form::Report,
            Style::Line(_) => Form::Line,
        };
        (self.input).print_with(form, Importer::default(), &self.time, print, failed)
    }

    fn style(&self) -> Style {
        let wants_steps = self.verbose > 0 || self.steps || self.explain.is_some();
        match &self.format {
            _ if self.json || self.csv => Style::Json,
            Some(template) => Style::Line(template.clone()),
            None if self.report || self.se || self.outline || wants_steps => {
                Style::Report(self.detail())
            }
            None if self.levels.is_some() => Style::Line(r"%b\t%d\t%m\t%h\t%l".into()),
            None => Style::Line(Template::default()),
        }
    }

    fn detail(&self) -> Detail {
        match self.verbose {
            0 => Detail::AsAsked,
            1 => Detail::Notation,
            2 => Detail::Short,
            _ => Detail::Teach,
        }
    }

    fn options(&self, style: &Style) -> RateOptions {
        let mut options = RateOptions::default();
        options.steps = self.steps;
        options.se = self.se;
        options.explain = self.explain.clone();
        options.techniques = self.techniques.clone();
        options.levels = self.levels.clone();
        options.allow_guessing = self.allow_guessing;
        options.alternatives = !self.no_alternatives;
        options.mode = self.computer.then(|| "computer".to_owned());
        if let Some(level) = self.detail().level() {
            options
                .explain
                .get_or_insert_default()
                .push(level.to_owned());
        }
        let printed = match style {
            Style::Json if self.fields.is_some() => Vec::new(),
            Style::Json | Style::Report(_) if self.quality.is_some() => {
                [&DEFAULT_FIELDS[..], &CHECK_FIELDS].concat()
            }
            Style::Json | Style::Report(_) => DEFAULT_FIELDS.into(),
            Style::Line(template) => template.fields(),
        };
        let asked = self.fields.iter().flatten().map(|field| field.trim());
        let asked = asked.chain(self.outline.then_some("outline"));
        options.fields = Some(asked.chain(printed).map(str::to_owned).collect());
        options
    }

    fn text_for(
        &self,
        puzzle: &Puzzle,
        line: usize,
        options: &RateOptions,
        style: &Style,
        budget: &Budget,
    ) -> Result<String, Failure> {
        let card = rate(puzzle, options, budget)?;
        match style {
            Style::Json => json_line(line, &card),
            Style::Report(detail) => Ok(report(line, &card, *detail)),
            Style::Line(template) => Ok(template.fill(line, Ok(&card))),
        }
    }
}

fn text_for_failure(failure: &Failure, line: usize, style: &Style) -> String {
    match (style, failure.verdict()) {
        (Style::Json, _) => failure.as_json(line),
        (Style::Report(_), Some(verdict)) => {
            let headline = Template::default().fill(line, Err(verdict));
            match failure {
                Failure::Broken(conflict) => format!("{headline}\n   {}", conflict.text),
                _ => headline,
            }
        }
        (Style::Line(template), Some(verdict)) => template.fill(line, Err(verdict)),
        (_, None) => failure.as_text(line),
    }
}
