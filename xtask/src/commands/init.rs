use anyhow::Result;
use perennial_site::Problem;

use crate::{
    deploy,
    freeze::{self, Every},
    git::{Releases, Repository},
    progress::say,
    project::Project,
    starter,
};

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
        offer_to_freeze(&project)
    }
}

fn offer_to_freeze(project: &Project) -> Result<()> {
    let releases = Repository::open(project).and_then(|repository| Releases::of(project, &repository));
    let tags = match releases.map_or(Ok(Vec::new()), Releases::certain) {
        Ok(tags) => tags,
        Err(doubt) => {
            return say(format_args!(
                "\nThe tags may be of several games. Before you freeze them, {}",
                doubt.downcast::<Problem>()?.help
            ));
        }
    };
    if !tags.iter().any(|(version, _)| version.stable) {
        return say("\nNo release is tagged yet. Freeze one with either of these:\n\n  \
                    git tag v1.0.0 && perennial archive v1.0.0\n  perennial archive v1.0.0 --from EXPORT.zip");
    }
    let due = freeze::due(project, Every::Major, None, false)?;
    if due.is_empty() {
        return say("\nEvery major version is frozen already. `perennial serve` shows them.");
    }
    say("\nThese releases can be frozen:\n")?;
    for (tag, name) in due {
        say(format_args!("  {tag} at {}", project.settings.base.join(&name)))?;
    }
    say(
        "\nThis freezes them, and plays each beside its original:\n\n  perennial archive --all --vendor && perennial check",
    )
}
