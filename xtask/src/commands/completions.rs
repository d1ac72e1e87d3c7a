use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "perennial", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
