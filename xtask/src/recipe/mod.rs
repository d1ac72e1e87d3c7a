//! From a project's source to the files that a browser loads.

mod attempts;
mod base_mentions;
mod cargo;
mod collect;
mod command;
mod detect;
mod folders;
mod import;
mod job;
mod limits;
mod lockfile;
mod nested;
mod node;
mod output;
mod patch;
mod plain;
mod select;
mod source;
mod spread;
mod start;
mod trunk;
mod unzip;
mod usage;
mod zip_names;

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use anyhow::Result;
use perennial_site::{BasePath, VersionName};
use tempfile::TempDir;

use crate::{
    files::Files,
    publish::LeftOut,
    settings::{BuildSettings, RecipeKind},
    toolchain::{self, Tool},
};

pub use attempts::node_of_the_day;
pub use collect::is_hidden;
pub use detect::{choose, detect, has_nested_game, has_no_game, pages_folder};
pub use folders::has_pages;
pub use import::import;
pub use job::Job;
use output::Watch;
pub use patch::of as patch_of;
pub use start::{can_start, refuse_unbuilt};

/// How long one step of a build may run, unless `timeout_seconds` says.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(3600);

/// A finished build. Its files can be read for as long as it and the job's source live.
#[derive(Debug, Default)]
pub struct Built {
    pub files: Files,
    /// The folder of the source that the files were found in, if they were.
    folder: Option<PathBuf>,
    /// Whether that folder holds source too, and not only what a build wrote.
    holds_source: bool,
    /// Files and folders beside them that were not looked into.
    passed_over: Files,
    pub(crate) left_out: LeftOut,
    /// `None` for an import.
    pub kind: Option<RecipeKind>,
    /// The version of each program that had a hand in the files.
    pub tools: BTreeMap<String, String>,
    /// The URL path that the recipe made it for.
    pub built_for: BasePath,
    /// The frozen version that these files are of, where one stands in for today's game.
    pub frozen_as: Option<VersionName>,
    /// When an export's newest file was written, if that is known.
    pub made: Option<jiff::Timestamp>,
    scratch: Option<TempDir>,
}

impl Built {
    /// Files that were built at another time.
    pub fn finished(files: Files, built_for: BasePath) -> Self {
        Self { files, built_for, ..Self::default() }
    }

    fn new(kind: RecipeKind, files: Files) -> Self {
        Self { files, kind: Some(kind), ..Self::default() }
    }

    /// A new folder that lasts as long as this build.
    fn scratch(&mut self) -> Result<PathBuf> {
        Ok(self.scratch.insert(TempDir::with_prefix("perennial-build-")?).path().to_owned())
    }

    fn record<'a>(&mut self, tools: impl IntoIterator<Item = &'a Tool>) {
        self.tools.extend(tools.into_iter().map(|tool| (tool.name(), tool.version.clone())));
    }
}

/// Builds by the recipe that `settings` choose, or else the one that the source suggests.
pub fn build(settings: &BuildSettings, job: &Job) -> Result<Built> {
    // A `dist` that leaves the project is refused before a long build, not after it.
    folders::named(settings, job.source)?;
    let kind = choose(settings, job.source)?;
    let settings = &BuildSettings { dist: detect::dist(kind, settings, job.source), ..settings.clone() };
    let job = &Job { env: settings.env.clone(), ..job.clone() };
    let runs_programs = kind != RecipeKind::Static || settings.prepare.is_some();
    let before = (job.is_working_tree() && runs_programs).then(|| Watch::start(job.source));
    let limit = settings.timeout_seconds.map_or(USUAL_TIME_LIMIT, |seconds| Duration::from_secs(seconds.get().into()));
    let may_run_node =
        settings.prepare.is_some() || ![RecipeKind::Static, RecipeKind::Cargo, RecipeKind::Trunk].contains(&kind);
    let build = |job: &Job| run(kind, settings, job);
    let mut built = toolchain::with_time_limit(limit, || {
        if may_run_node { attempts::with_fitting_node(job, build) } else { build(job) }
    })?;
    select::the_game(&mut built, settings, job, before.as_ref())?;
    Ok(built)
}

fn run(kind: RecipeKind, settings: &BuildSettings, job: &Job) -> Result<Built> {
    if let Some(line) = &settings.prepare {
        toolchain::run(line, &mut job.shell(line)?, "correct `prepare` in perennial.toml")?;
    }
    match kind {
        RecipeKind::Cargo => cargo::build(settings, job),
        RecipeKind::Trunk => trunk::build(job),
        RecipeKind::Static => plain::build(settings, job),
        RecipeKind::Command => command::build(settings, job),
        client @ (RecipeKind::Npm | RecipeKind::Pnpm | RecipeKind::Yarn | RecipeKind::Bun) => {
            node::build(client, nested::package_folder(job.source).as_deref(), settings, job)
        }
    }
}
