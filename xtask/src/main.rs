use std::process::ExitCode;

use clap::Parser;
use perennial::{commands::Cli, progress::report};

fn main() -> ExitCode {
    let Err(error) = Cli::parse().run() else { return ExitCode::SUCCESS };
    report(&error);
    ExitCode::FAILURE
}
