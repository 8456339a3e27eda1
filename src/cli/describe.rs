//! `pencilmark describe`.

use std::io;

use clap::Args;

use super::input::Input;

#[derive(Args)]
pub struct Describe {
    #[command(flatten)]
    input: Input,
}

impl Describe {
    pub fn run(self) -> io::Result<()> {
        self.input.print_each(false, |puzzle, _| {
            Ok(serde_json::to_string(&puzzle.describe())?)
        })
    }
}
