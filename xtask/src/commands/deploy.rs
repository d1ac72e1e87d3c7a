use anyhow::Result;
use perennial_site::problem;

use super::target::{TargetArgs, TodayArgs, report, report_zip};
use crate::{
    deploy::{Destination, Options, deploy, preview, write_zip},
    project::Project,
};

/// Build the site, and send what changed to a folder, a bucket, a branch or a zip
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    today: TodayArgs,
    /// Publish the working tree at /preview/NAME/, and change nothing else. It runs on the site's origin, so it is
    /// only for code that you trust
    #[arg(long, value_name = "NAME", conflicts_with_all = ["tag", "latest_tag", "drop", "force"])]
    preview: Option<String>,
    /// List what would change, and leave the target as it is
    #[arg(long)]
    dry_run: bool,
    /// Overwrite files that Perennial did not put there, where the site needs their paths
    #[arg(long)]
    replace: bool,
    /// Remove these previews, and change nothing else; or deploy, and let these live versions go or leave them out of a zip
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    drop: Vec<String>,
    /// Deploy a build that a rollback took back
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        let destination = self.target.destination(&project, "deploy")?;
        let Self { dry_run, replace, force, .. } = self;
        let drop = self.drop.iter().map(|name| super::version_name(name)).collect::<Result<_>>()?;
        let options = Options { dry_run, replace, drop, force, today: self.today.choice() };
        if let (Destination::Zip(path), None) = (&destination, &self.preview) {
            return report_zip(&write_zip(&project, path, &options)?, &destination, dry_run);
        }
        let outcome = match &self.preview {
            Some(name) => {
                let name = name.parse().map_err(|cause| problem(cause, "give the preview a name such as pr-12"))?;
                preview(&project, &destination, &name, &options)?
            }
            None => deploy(&project, &destination, &options)?,
        };
        report(&outcome, &destination, dry_run)
    }
}
