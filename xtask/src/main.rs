//! Development commands, run as `cargo xtask`.

mod bench;
mod generate;
mod records;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Development commands
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Time the engine on a file of puzzles, in this process and on one core
    Bench(bench::Bench),
    /// Time the generator on a file of requests, in this process and on one core
    Generate(generate::Generate),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Bench(command) => command.run(),
        Command::Generate(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error}");
            ExitCode::FAILURE
        }
    }
}
