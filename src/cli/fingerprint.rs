//! `pencilmark fingerprint`.

use std::io;

use clap::Args;

use super::input::Input;

#[derive(Args)]
pub struct Fingerprint {
    #[command(flatten)]
    input: Input,
}

impl Fingerprint {
    pub fn run(self) -> io::Result<()> {
        let input = self.input;
        input.print_each(false, |puzzle, _| Ok(puzzle.fingerprint()))
    }
}
