//! The command recipe: the user's own line, run by the platform's shell.

use anyhow::Result;
use perennial_site::problem;

use super::{Built, Job, output::Watch};
use crate::{
    inspect::base_mentions,
    settings::{BuildSettings, RecipeKind},
    toolchain,
};

pub fn build(settings: &BuildSettings, job: &Job) -> Result<Built> {
    let Some(line) = settings.command.as_deref().filter(|line| !line.trim().is_empty()) else {
        return Err(problem(
            "the command recipe has no command to run",
            "pass --command CMD, or set `command` under [build] in perennial.toml",
        ));
    };
    let help = if job.is_working_tree() {
        "correct the build, or `command` in perennial.toml"
    } else {
        "the command runs in a fresh checkout, so it must install what it needs"
    };
    let reads_base = base_mentions::reads_variable(line.as_bytes()) || job.reads_base();
    let watch = Watch::start(job.source);
    toolchain::run(line, &mut job.shell(line)?, help)?;
    let mut built = watch.written().built(RecipeKind::Command, settings, job)?;
    if reads_base {
        built.built_for = job.base.clone();
    }
    Ok(built)
}
