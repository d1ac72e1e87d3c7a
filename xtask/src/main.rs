use std::process::ExitCode;

use clap::Parser;
use perennial::{commands::Cli, progress::report};

fn main() -> ExitCode {
    perennial::address_space::economise();
    let Err(error) = Cli::parse().run() else { return ExitCode::SUCCESS };
    report(&error);
    ExitCode::FAILURE
}
