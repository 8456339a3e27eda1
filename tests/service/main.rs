//! Black-box tests of the `pencilmark` binary, over loopback and on the command line.

mod batches;
mod cli;
mod convert;
mod difficulty;
mod fetching;
mod generate;
mod harness;
mod limits;
mod links;
mod operations;
mod puzzles;
mod rate;
mod requests;
mod site;
mod solve;
mod spec;
mod verify;
