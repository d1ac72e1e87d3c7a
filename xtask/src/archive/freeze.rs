//! Freezing one tag or export.

use std::path::PathBuf;

use anyhow::{Context, Result};
use perennial_site::VersionName;

use super::{
    Change, FileList, Version,
    build::{self, Checkout},
    file_list, naming,
    origin::{self, Found, Origin},
    recipe_order,
};
use crate::{progress::Step, project::Project, recipe::Job, settings::BuildSettings};

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A tag, a commit, or the label of an export.
    pub tag: String,
    pub name: Option<VersionName>,
    pub title: Option<String>,
    pub replace: bool,
    pub build: BuildSettings,
    /// A finished export to take in place of a build.
    pub from: Option<PathBuf>,
}

#[derive(Debug)]
pub enum Outcome {
    Frozen(Version, FileList),
    AlreadyFrozen(Version),
}

pub fn freeze(project: &Project, request: &Request) -> Result<Outcome> {
    let change = Change::begin(project)?;
    let archive = change.before();
    let already_frozen = |version: &Version| {
        archive.verify(version)?.ensure_none(version)?;
        Ok(Outcome::AlreadyFrozen(version.clone()))
    };
    let origin = match origin::find(project, archive, request)? {
        Found::Origin(origin) => origin,
        Found::Frozen(version) => return already_frozen(version),
    };
    let name = request.name.clone().map_or_else(|| naming::default_name(archive, &origin, request), Ok)?;
    if let Some(version) = archive.index.get(&name).filter(|held| !request.replace && origin.is_frozen_as(held)) {
        return already_frozen(version);
    }
    let label = origin.label();
    naming::ensure_free(archive, project, &name, &label, request.replace)?;
    let (version, files) =
        stage(project, request, &change, name, &origin).with_context(|| format!("cannot freeze {label}"))?;
    change.put(&version)?;
    origin.warn_if_ignored(project);
    Ok(Outcome::Frozen(version, files))
}

fn stage(
    project: &Project,
    request: &Request,
    change: &Change,
    name: VersionName,
    origin: &Origin,
) -> Result<(Version, FileList)> {
    let (archive, settings) = (change.before(), project.settings.version(&name));
    let given = request.build.clone().or(settings.build());
    let (tag, base) = (origin.label(), project.settings.base.join(&name));
    let from_source;
    let (recipe, built, checkout) = match origin {
        Origin::Commit(repository, revision) => {
            let checkout = Checkout::new(project, repository, revision, &given)?;
            let job = Job { project, source: &checkout.source, base: &base, version: Some(&name) };
            let recipe;
            (recipe, from_source) = recipe_order::build(given, &job, &name)?;
            (recipe, &from_source, Some(checkout))
        }
        Origin::Export { built, .. } => {
            (recipe_order::for_export(given, &project.settings.build, &built.files), built, None)
        }
    };
    let source = checkout.as_ref().map(|checkout| checkout.source.as_path());
    let relocated = build::relocate(project, &name, &recipe, built, source, &archive.neighbours(&name))?;

    let _step = Step::start(format_args!("Writing {name}"));
    let files = change.stage(&name, &relocated.files)?;
    let replaced = archive.index.get(&name);
    let earlier_title = replaced.filter(|old| old.title != old.tag).map(|old| old.title.clone());
    let revision = origin.revision();
    let now = || jiff::Timestamp::now().strftime("%FT%T%:z").to_string();
    let version = Version {
        title: request.title.clone().or(settings.title).or(earlier_title).unwrap_or_else(|| tag.clone()),
        aliases: replaced.map(|old| old.aliases.clone()).unwrap_or_default(),
        commit: revision.map(|revision| revision.commit.to_string()),
        tree: revision.map(|revision| revision.tree.to_string()),
        export: origin.export_digest().map(String::from),
        date: revision.map_or_else(now, |revision| revision.date.clone()),
        notes: revision.map(|revision| revision.notes.clone()).unwrap_or_default(),
        digest: file_list::digest(&files),
        tools: built.tools.clone(),
        entry: relocated.entry,
        service_workers: relocated.service_workers,
        name,
        tag,
        base,
        recipe,
    };
    Ok((version, files))
}
