//! The command line: one file a command, and one line each in `Command` and in `main`.

mod book;
mod calibrate;
mod count;
mod describe;
mod draw;
mod export;
mod failure;
mod fingerprint;
mod fit;
mod generate;
mod health;
mod hint;
mod import;
mod input;
mod keys;
mod links;
mod output;
mod player;
mod rate;
mod review;
mod solve;
mod source;
mod techniques;
mod verify;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use pencilmark_engine::draw::Font;

use crate::http;

/// Grades, solves, generates and converts classic and variant sudoku
#[derive(Parser)]
#[command(name = "pencilmark", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Grade with the parameters in this file, from `pencilmark calibrate` or `fit`
    #[arg(
        long,
        global = true,
        env = "PENCILMARK_PARAMETERS",
        value_name = "FILE"
    )]
    parameters: Option<PathBuf>,

    /// Set characters that the built-in font lacks, such as Chinese, in this font
    #[arg(long, global = true, env = "PENCILMARK_FONT", value_name = "FILE")]
    font: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP service
    Serve(Box<http::Settings>),
    /// Grade each puzzle: its band, difficulty, time and techniques
    Rate(rate::Rate),
    /// Print each puzzle's only solution
    Solve(solve::Solve),
    /// Check each puzzle's proof or solution, and exit with 1 unless all pass
    Verify(verify::Verify),
    /// Count each puzzle's solutions
    Count(count::Count),
    /// Review each draft: the steps so far, and clues to add, to drop or to mend
    Review(review::Review),
    /// Print a player's mistakes, or else the next step in each puzzle
    Hint(hint::Hint),
    /// Make puzzles to order
    Generate(generate::Generate),
    /// Print each puzzle's type and rules in words
    Describe(describe::Describe),
    /// Print a hash of each puzzle that ignores how it was written
    Fingerprint(fingerprint::Fingerprint),
    /// Translate each link, or puzzle in any format, into a sudoku-puzzle document
    Import(import::Import),
    /// Write each puzzle in another format
    Export(export::Export),
    /// Draw each puzzle, its solution or a step of its solve, as SVG or PNG
    Draw(draw::Draw),
    /// Print the puzzles as a PDF, with the answers at the back
    Book(Box<book::Book>),
    /// List the techniques, in the order that they are tried
    Techniques(techniques::Techniques),
    /// Learn your own levels from labels, and parameters from times
    Calibrate(calibrate::Calibrate),
    /// Fit difficulty and time to players' solving times
    Fit(fit::Fit),
    /// Create, list and revoke the service's API keys
    Keys(keys::Keys),
    /// Print the service's OpenAPI spec
    Openapi,
    /// Exit with 0 if a running service is healthy, else with 1
    Health(health::Health),
}

fn run(arguments: Arguments) -> io::Result<()> {
    if let Some(path) = &arguments.parameters {
        fit::install(path)?;
    }
    if let Some(path) = &arguments.font {
        let named = |error| io::Error::other(format!("cannot use {}: {error}", path.display()));
        install_font(path).map_err(named)?;
    }
    match arguments.command {
        Command::Serve(settings) => http::serve(&settings),
        Command::Rate(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Hint(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Describe(command) => command.run(),
        Command::Fingerprint(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Draw(command) => command.run(),
        Command::Book(command) => command.run(),
        Command::Techniques(command) => command.run(),
        Command::Calibrate(command) => command.run(),
        Command::Fit(command) => command.run(),
        Command::Keys(command) => command.run(),
        Command::Openapi => writeln!(io::stdout(), "{:#}", http::openapi()),
        Command::Health(command) => command.run(),
    }
}

fn install_font(path: &Path) -> io::Result<()> {
    Font::install_fallback(fs::read(path)?.leak()).map_err(io::Error::other)
}

pub fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    if error.kind() != io::ErrorKind::BrokenPipe {
        // There is nowhere left to report a failure of this write.
        let _ = writeln!(io::stderr(), "pencilmark: {error}");
    }
    ExitCode::FAILURE
}
