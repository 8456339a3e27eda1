//! `pencilmark draw`.

use std::io;
use std::path::Path;

use clap::Args;
use pencilmark_engine::{Budget, Imported, Importer};

use super::input::{Input, TimeLimit};
use super::output::write_file;
use super::player::Player;
use crate::pictures::{PictureFormat, RenderOptions};

const LINE_NUMBER: &str = "%i";

#[derive(Args)]
pub struct Draw {
    /// The file to write, a PNG if it ends in .png. For several puzzles, %i in it stands for each
    /// one's line number [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,

    #[command(flatten)]
    options: RenderOptions,

    #[command(flatten)]
    player: Player,

    #[command(flatten)]
    time: TimeLimit,

    #[command(flatten)]
    input: Input,
}

impl Draw {
    pub fn run(mut self) -> io::Result<()> {
        let options = &mut self.options;
        (options.entries, options.marks, options.corner_marks) = self.player.written();
        if let Err(fault) = self.options.validate() {
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{fault}\n")).exit();
        }
        let name = self.output.as_deref().unwrap_or("-");
        if name.to_lowercase().ends_with(".png") {
            self.options.format.get_or_insert(PictureFormat::Png);
        }
        let Self { input, options, .. } = &self;
        let mut file = input.open()?;
        if input.count(&mut file, 2)? > 1 && !name.contains(LINE_NUMBER) {
            return Err(io::Error::other(
                "there are several puzzles: name their files as in --output puzzle-%i.svg",
            ));
        }
        let render = |Imported { puzzle, .. }, _, budget: &Budget| {
            Ok(options.render(&puzzle, || options.find_steps(&puzzle, budget), budget)?)
        };
        let mut importer = Importer::default();
        importer.draft = options.review;
        let mut failures = Vec::new();
        input.run_all(file, importer, &self.time, render, |line, file| {
            match file {
                Ok(file) => {
                    let path = name.replace(LINE_NUMBER, &line.to_string());
                    write_file(Some(Path::new(&path)), &file)?;
                }
                Err(failure) => failures.push(failure.as_error(line).to_string()),
            }
            Ok(())
        })?;
        match failures.is_empty() {
            true => Ok(()),
            false => Err(io::Error::other(failures.join("\npencilmark: "))),
        }
    }
}
