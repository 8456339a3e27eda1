//! `pencilmark fit`.

mod accuracy;
mod plot;
mod records;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use pencilmark_engine::{Parameters, decode_text};

use super::input::{Input, TimeLimit};

#[derive(Args)]
#[command(mut_arg("file", |file| file.help(FILE_HELP)))]
pub struct Fit {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// Write the fitted parameters to this file, for use with --parameters
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write an SVG plot of measured against predicted times to this file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Also report how well the difficulty ranks the records' numbers under this key
    #[arg(long, value_name = "KEY")]
    compare: Option<String>,
}

const FILE_HELP: &str = "JSON Lines with `puzzle` and `seconds`, and optionally `players` and \
                         `group`; none or `-` is standard input";

impl Fit {
    pub fn run(self) -> io::Result<()> {
        let compare = self.compare.as_deref();
        let (timings, records) = records::read(&self.input, &self.time, compare)?;
        let fit = (Parameters::in_use().fit(&timings)).map_err(io::Error::other)?;
        let results: Vec<_> = records.into_iter().zip(fit.held_out).collect();
        if let Some(path) = &self.output {
            write(path, serde_json::to_string_pretty(&fit.parameters)? + "\n")?;
        }
        if let Some(path) = &self.plot {
            write(path, plot::svg(&results))?;
        }
        write!(io::stdout(), "{}", accuracy::report(&results, compare))
    }
}

/// Makes a file that `fit` wrote the parameters of this process.
pub fn install(path: &Path) -> io::Result<()> {
    let install = || -> Result<(), Box<dyn std::error::Error>> {
        Ok(Parameters::read(&decode_text(&fs::read(path)?)?)?.install()?)
    };
    install().map_err(|error| io::Error::other(format!("cannot use {}: {error}", path.display())))
}

fn write(path: &Path, text: String) -> io::Result<()> {
    fs::write(path, text)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}
