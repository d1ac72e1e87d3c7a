use anyhow::Result;

use crate::{deploy, progress::say, starter};

/// Write a perennial.toml for this project, have git ignore the built site, and show what there is to freeze
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut project = starter::project_here()?;
        let suggested = deploy::suggested_base(&project);
        if let Some((base, _)) = &suggested {
            (project.settings.base, project.settings.has_base) = (base.clone(), true);
        }
        say(format_args!("Wrote {}", starter::write_settings(&project)?.display()))?;
        if let Some((base, reason)) = suggested {
            say(format_args!("Set base = \"{base}\", going by {reason}; at the root of a domain, make it \"/\""))?;
        }
        if let Some(line) = starter::ignore_output(&project)? {
            say(format_args!("Added {line} to .gitignore"))?;
        }
        starter::offer_to_freeze(&project)
    }
}
