use anyhow::Result;
use perennial_site::Problem;

use super::target::{TargetArgs, TodayArgs, summary, verb};
use crate::{
    deploy::{Destination, Options, deploy, status},
    interrupt,
    progress::{note, say},
    project::Project,
};

const MOST_CHANGES_SHOWN: usize = 20;

/// Show what is live at a target, its earlier builds and previews, and what a deploy would change
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    today: TodayArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        let destination = self.target.destination(&project, "status")?;
        if matches!(destination, Destination::Branch { push: false, .. }) {
            note("This is the branch as this clone has it. With --push it is fetched first, and nothing is pushed");
        }
        status(&project, &destination)?.iter().try_for_each(say)?;

        let options = Options { dry_run: true, today: self.today.choice(), ..Options::default() };
        let outcome = deploy(&project, &destination, &options);
        interrupt::check()?;
        let changes = match outcome {
            Ok(outcome) => outcome.changes,
            Err(error) => {
                say(format_args!("A deploy would stop: {error:#}"))?;
                return error.downcast_ref::<Problem>().map_or(Ok(()), |it| say(format_args!("  help: {}", it.help)));
            }
        };
        say(summary(&changes, &destination, true))?;
        let mut list = changes.list();
        for (action, path) in list.by_ref().take(MOST_CHANGES_SHOWN) {
            say(format_args!("  {:6} {path}", verb(action)))?;
        }
        match list.count() {
            0 => Ok(()),
            more => say(format_args!("  and {more} more, which `deploy --dry-run` lists")),
        }
    }
}
