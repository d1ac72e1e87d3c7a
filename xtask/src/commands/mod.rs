//! The command line. Each command is a file that reads its flags and calls the library.

mod completions;
mod init;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Keeps every released version of a browser game playable from one static deploy.
#[derive(Debug, Parser)]
#[command(name = "perennial", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Init(init::Args),
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Init(args) => args.run(),
            Command::Completions(args) => args.run(),
        }
    }
}
