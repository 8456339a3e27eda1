//! `pencilmark solve`.

use std::io;

use clap::Args;
use pencilmark_engine::solve;

use super::input::{Input, TimeLimit, json_line};
use crate::spelling;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> io::Result<()> {
        self.input
            .print_each_within(self.json, &self.time, |puzzle, line, budget| {
                let solved = solve(&puzzle, budget)?;
                if self.json {
                    return json_line(line, &solved);
                }
                Ok(spelling::digits(solved.solution.into_iter().flatten()))
            })
    }
}
