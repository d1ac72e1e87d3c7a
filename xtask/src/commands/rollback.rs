use anyhow::Result;

use super::target::{TargetArgs, report};
use crate::{
    deploy::{Options, rollback},
    project::Project,
};

/// Put the previous build of today's game back, with no build and no toolchain
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// List what would change, and leave the target as it is
    #[arg(long)]
    dry_run: bool,
    /// Overwrite files that Perennial did not put there, where that build needs their paths
    #[arg(long)]
    replace: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        let destination = self.target.destination(&project, "rollback")?;
        let options = Options { dry_run: self.dry_run, replace: self.replace, ..Options::default() };
        report(&rollback(&project, &destination, &options)?, &destination, self.dry_run)
    }
}
