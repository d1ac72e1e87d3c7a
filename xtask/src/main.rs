use std::process::ExitCode;

use clap::Parser;
use perennial::{commands::Cli, progress::note};
use perennial_site::Problem;

fn main() -> ExitCode {
    let Err(error) = Cli::parse().run() else { return ExitCode::SUCCESS };
    note(format_args!("error: {error:#}"));
    if let Some(problem) = error.downcast_ref::<Problem>() {
        note(format_args!("  help: {}", problem.help));
    }
    ExitCode::FAILURE
}
