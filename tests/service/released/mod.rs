//! What was released keeps working. `tests/released` holds what each release printed and stored,
//! and those files are never edited.

mod commands;
mod databases;
mod spec;

struct Release {
    version: &'static str,
    /// What `-h` printed for each command, under a line such as `$ pencilmark keys list`.
    help: &'static str,
    openapi: &'static str,
    /// Dumps of its databases.
    sqlite: &'static str,
    postgres: &'static str,
    /// Their keys, the requests for their jobs, and the release's answers about them.
    answers: &'static str,
}

macro_rules! release {
    ($version:literal) => {
        Release {
            version: $version,
            help: release!($version, "help.txt"),
            openapi: release!($version, "openapi.json"),
            sqlite: release!($version, "sqlite.sql"),
            postgres: release!($version, "postgres.sql"),
            answers: release!($version, "answers.json"),
        }
    };
    ($version:literal, $file:literal) => {
        include_str!(concat!("../../released/", $version, "/", $file))
    };
}

const RELEASES: [Release; 2] = [release!("0.1.0"), release!("0.2.0")];
