//! `pencilmark solve`.

use std::io;

use clap::Args;
use pencilmark_engine::{solution_digits, solve, solve_with_proof};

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

    /// Add a proof of uniqueness, for `verify`; implies --json
    #[arg(long)]
    proof: bool,
}

impl Solve {
    pub fn run(self) -> io::Result<()> {
        let json = self.json || self.proof;
        let solve = if self.proof { solve_with_proof } else { solve };
        self.input
            .print_each_within(json, &self.time, |puzzle, line, budget| {
                if json {
                    return json_line(line, &solve(&puzzle, budget)?);
                }
                Ok(spelling::digits(solution_digits(&puzzle, budget)?))
            })
    }
}
