use anyhow::Result;

use crate::{project::Project, starter};

/// Write a perennial.toml for this project, and have git ignore the built site
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        println!("Wrote {}", starter::write_settings(&project)?.display());
        if let Some(line) = starter::ignore_output(&project)? {
            println!("Added {line} to .gitignore");
        }
        Ok(())
    }
}
