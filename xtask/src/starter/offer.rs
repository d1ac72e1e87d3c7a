//! What `init` offers to freeze: the tags, or else a branch of deploys, or else the project's own years.

use anyhow::Result;
use perennial_site::Problem;

use crate::{
    freeze::{self, Every, Request},
    git::{Releases, Repository},
    progress::say,
    project::Project,
};

pub fn offer_to_freeze(project: &Project) -> Result<()> {
    let Ok(repository) = Repository::open(project) else { return offer_a_first_release() };
    let tags = match Releases::of(project, &repository).map_or(Ok(Vec::new()), Releases::certain) {
        Ok(tags) => tags,
        Err(doubt) => {
            let help = doubt.downcast::<Problem>()?.help;
            return say(format_args!("\nThe tags may be of several games. Before you freeze them, {help}"));
        }
    };
    let deploys = repository.deploy_branch().map(|branch| branch.name);
    if tags.iter().any(|(version, _)| version.stable) {
        offer(project, "These releases", &freeze::due(project, None, None, None, &Request::default())?, "")?;
        return deploys.map_or(Ok(()), |branch| {
            say(format_args!("\nFor the deploys on {branch}, add `--every year --branch {branch}` to `archive --all`."))
        });
    }
    let due = |every| freeze::due(project, Some(every), deploys.as_deref(), None, &Request::default());
    let (every, due) = match due(Every::Year).unwrap_or_default() {
        years if years.len() > 1 => ("year", years),
        _ => ("month", due(Every::Month).unwrap_or_default()),
    };
    match &deploys {
        Some(branch) => {
            let what = format!("No release is tagged, but {branch} holds deploys. The last of each {every}");
            offer(project, &what, &due, &format!(" --every {every} --branch {branch}"))
        }
        None if due.len() > 1 => {
            let what = format!("No release is tagged, but the last commit of each {every}");
            offer(project, &what, &due, &format!(" --every {every}"))
        }
        None => offer_a_first_release(),
    }
}

fn offer(project: &Project, what: &str, due: &[Request], flags: &str) -> Result<()> {
    if due.is_empty() {
        return say("\nEvery version is frozen already. `perennial serve` shows them.");
    }
    say(format_args!("\n{what} can be frozen:\n"))?;
    due.iter().try_for_each(|request| say(format_args!("  {}", request.plan(project))))?;
    say("\nThis freezes them, and plays each beside its original:\n")?;
    say(format_args!("  perennial archive --all{flags} --vendor && perennial check"))
}

fn offer_a_first_release() -> Result<()> {
    say("\nNo release is tagged yet. Freeze one with either of these:\n\n  \
         git tag v1.0.0 && perennial archive v1.0.0\n  perennial archive v1.0.0 --from EXPORT.zip")
}
