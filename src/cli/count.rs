//! `pencilmark count`.

use std::io;

use clap::{Args, value_parser};
use pencilmark_engine::{CountOptions, count};

use super::input::{Input, TimeLimit, json_line};

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// Stop counting at this many solutions, and print `>=N`
    #[arg(long, value_name = "N", default_value_t = CountOptions::default().limit)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Count {
    pub fn run(self) -> io::Result<()> {
        let mut options = CountOptions::default();
        options.limit = self.limit;
        self.input
            .print_each_within(self.json, &self.time, |puzzle, line, budget| {
                let counted = count(&puzzle, &options, budget)?;
                if self.json {
                    return json_line(line, &counted);
                }
                let bound = if counted.complete { "" } else { ">=" };
                Ok(format!("{bound}{}", counted.count))
            })
    }
}
