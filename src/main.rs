//! The `pencilmark` binary: the HTTP service and the command line, both thin shells around
//! `pencilmark-engine`.

mod args;
mod cli;
mod http;
mod ordered;
mod pool;
mod spelling;

fn main() -> std::process::ExitCode {
    cli::main()
}
