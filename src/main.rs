//! The `pencilmark` binary: the HTTP service and the command line, both thin shells around
//! `pencilmark-engine`.

mod args;
mod calibration;
mod catalogue;
mod cli;
mod fetch;
mod http;
mod jobs;
mod ordered;
mod outbox;
mod pictures;
mod pool;
mod scheduler;
mod spelling;
mod store;
mod sync;

fn main() -> std::process::ExitCode {
    cli::main()
}
