//! Black-box tests of the `pencilmark` binary, over loopback and on the command line.

mod access;
mod batches;
mod books;
mod cache;
mod cli;
mod convert;
mod database;
mod difficulty;
mod fetching;
mod generate;
mod harness;
mod jobs;
mod limits;
mod links;
mod operations;
mod pdf;
mod pictures;
mod puzzles;
mod rate;
mod replicas;
mod requests;
mod site;
mod solve;
mod spec;
mod verify;
