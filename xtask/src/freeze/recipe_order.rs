//! Where a tag's recipe comes from: flags, today's `[versions.NAME]`, the tag's own settings,
//! detection on the tag's files, and last today's `[build]`.

use std::path::Path;

use anyhow::Result;
use perennial_site::{Problem, VersionName, problem};

use crate::{
    files::{Files, build_path},
    inspect::find_entry,
    progress::{note, warn},
    recipe::{self, Built, Job},
    settings::{self, BuildSettings, RecipeKind, Settings},
};

/// Builds a tag, and returns the settings that build it the same way again. `given` holds the flags
/// and today's `[versions.NAME]`.
pub fn build(given: BuildSettings, job: &Job, name: &VersionName) -> Result<(BuildSettings, Built)> {
    let today = &job.project.settings.build;
    let own = tags_own(job.source, &given, name)?;
    // A tag that says how it is built means the defaults where it is silent.
    let last_resort = if own == BuildSettings::default() { today.clone() } else { today.for_every_version() };
    let given = given.or(own);
    let (settings, built) = match kind(&given, job.source)? {
        None => {
            let settings = given.or(last_resort);
            let built = recipe::build(&settings, job)?;
            (settings, built)
        }
        Some(kind) => {
            if given.kind().is_none() && last_resort.kind().is_some_and(|todays| todays != kind) {
                note(format_args!(
                    "Using the {kind} recipe, which the tag's files suggest; \
                     --recipe or [versions.\"{name}\"] picks another"
                ));
            }
            build_as(kind, given, &last_resort, job)?
        }
    };
    Ok((BuildSettings { recipe: built.kind, ..settings }, built))
}

/// The settings of a commit that a host served as it is, whatever source or settings lie in it.
pub fn as_served(given: BuildSettings) -> BuildSettings {
    let whole = BuildSettings { recipe: Some(RecipeKind::Static), dist: Some(".".into()), ..BuildSettings::default() };
    given.or(whole)
}

/// The settings of an export, which has its files already.
pub fn for_export(given: BuildSettings, today: &BuildSettings, files: &Files) -> BuildSettings {
    BuildSettings {
        recipe: None,
        command: None,
        dist: None,
        prepare: None,
        env: Default::default(),
        ..given.or(fitting(today.clone(), files))
    }
}

fn tags_own(source: &Path, given: &BuildSettings, name: &VersionName) -> Result<BuildSettings> {
    let error = match Settings::load(source) {
        Ok(settings) => return Ok(settings.build),
        Err(error) => error,
    };
    if given.kind().is_some() {
        warn(format_args!("passing over the tag's own {error:#}"));
        return Ok(BuildSettings::default());
    }
    let hint = error.downcast_ref::<Problem>().map(|problem| format!(" ({})", problem.help)).unwrap_or_default();
    Err(problem(
        format!("the tag's own settings cannot be read: {error:#}{hint}"),
        format!(
            "pass --recipe KIND or --command CMD, or set either under [versions.\"{name}\"] in today's {}; \
             the tag's file is then passed over",
            settings::FILE_NAME
        ),
    ))
}

/// The recipe that is given or detected. A `dist` that was committed needs no build.
fn kind(given: &BuildSettings, source: &Path) -> Result<Option<RecipeKind>> {
    if given.kind().is_some() {
        return Ok(given.kind());
    }
    Ok(recipe::detect(source)?.or(has_dist(given, source).then_some(RecipeKind::Static)))
}

/// Builds by `kind`, with as much of today's `[build]` as turns out to fit this tag.
fn build_as(
    kind: RecipeKind,
    given: BuildSettings,
    today: &BuildSettings,
    job: &Job,
) -> Result<(BuildSettings, Built)> {
    let given = BuildSettings { recipe: Some(kind), ..given };
    let mut hints = today.clone();
    if today.kind().is_some_and(|todays| todays != kind) {
        hints = BuildSettings { entry: hints.entry, fallback: hints.fallback, ..today.for_every_version() };
    }
    // Builds are watched for their output, which is surer than today's name for it.
    let same_command =
        today.command.is_some() && given.command.as_ref().is_none_or(|own| Some(own) == today.command.as_ref());
    if !(same_command || kind == RecipeKind::Static && has_dist(today, job.source)) {
        hints.dist = None;
    }
    // Today's preparation is for today's source, as its command is.
    if !same_command {
        hints.prepare = None;
    }
    let build = |hints: &BuildSettings| recipe::build(&given.clone().or(hints.clone()), job);
    let mut built = build(&hints)?;
    // For the static recipe the hints chose the folder, and choosing again costs nothing.
    while kind == RecipeKind::Static
        && find_entry(&built.files, given.entry.as_deref().or(hints.entry.as_deref())).is_err()
        && hints.entry.take().or_else(|| hints.dist.take()).is_some()
    {
        built = build(&hints)?;
    }
    Ok((given.or(fitting(hints, &built.files)), built))
}

/// `hints` without the pages that this version does not have.
fn fitting(mut hints: BuildSettings, files: &Files) -> BuildSettings {
    hints.entry.take_if(|entry| find_entry(files, Some(entry)).is_err());
    hints.fallback.take_if(|fallback| find_entry(files, Some(fallback)).is_err());
    hints
}

fn has_dist(settings: &BuildSettings, source: &Path) -> bool {
    settings.dist.as_ref().is_some_and(|dist| source.join(build_path(dist)).is_dir())
}
