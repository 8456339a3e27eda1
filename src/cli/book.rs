//! `pencilmark book`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use pencilmark_engine::draw::{self, BookPuzzle};
use pencilmark_engine::{Budget, Entry, Imported, Importer};

use super::failure::explained;
use super::input::{Input, TimeLimit};
use super::output::write_file;
use crate::catalogue::Row;
use crate::pictures::book::{self, BookOptions, Part};

#[derive(Args)]
pub struct Book {
    /// The PDF to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// A chapter, in place of the one file; repeatable. With `:N`, it has N puzzles a page
    #[arg(long, value_name = "TITLE=FILE[:N]", conflicts_with = "file")]
    #[arg(value_parser = chapter)]
    chapter: Vec<Part<PathBuf>>,

    #[command(flatten)]
    options: BookOptions,

    #[command(flatten)]
    time: TimeLimit,

    #[command(flatten)]
    input: Input,
}

fn chapter(text: &str) -> Result<Part<PathBuf>, &'static str> {
    let (title, file) = text.rsplit_once('=').ok_or("expected TITLE=FILE")?;
    let counted = (file.rsplit_once(':')).filter(|(_, count)| count.parse::<u64>().is_ok());
    Ok(Part {
        title: title.to_owned(),
        per_page: counted
            .map(|(_, count)| book::per_page(count))
            .transpose()?,
        puzzles: counted.map_or(file, |(file, _)| file).into(),
    })
}

impl Book {
    pub fn run(mut self) -> io::Result<()> {
        let design = self.options.design();
        design.validate().map_err(io::Error::other)?;
        let mut parts = Vec::new();
        if self.chapter.is_empty() {
            parts.push(Part::untitled(self.prepare(&design)?));
        }
        for chapter in std::mem::take(&mut self.chapter) {
            self.input.file = Some(chapter.puzzles.clone());
            let placed = |error| io::Error::other(format!("chapter '{}': {error}", chapter.title));
            let puzzles = self.prepare(&design).map_err(placed)?;
            parts.push(chapter.with(puzzles));
        }
        let file = book::print(&design, &parts, &Budget::unlimited());
        write_file(self.output.as_deref(), &file.map_err(io::Error::other)?)
    }

    fn prepare(&self, design: &draw::Book) -> io::Result<Vec<BookPuzzle>> {
        let Self { input, time, .. } = self;
        let file = input.open()?;
        let header = file.header().to_vec();
        let prepare = |read: Imported, entry: &Entry, budget: &Budget| {
            let row = Row::new(&header, entry.column_values());
            explained(read, budget, |read| {
                Ok(book::prepare(design, read.puzzle, &row, budget)?)
            })
        };
        let mut puzzles = Vec::new();
        input.run_entries(file, Importer::default(), time, prepare, |entry, puzzle| {
            puzzles.push(puzzle.map_err(|failure| failure.as_error(entry.line()))?);
            Ok(())
        })?;
        Ok(puzzles)
    }
}
