//! Freezing one tag or export.

mod checkout;
pub mod exports;
mod history;
mod latest;
mod naming;
pub(crate) mod notes;
mod origin;
mod periods;
mod portability;
mod rebuild;
mod recipe_order;
mod replace;
mod request;
mod server_hint;
mod vendor;

use anyhow::{Context, Result};
use perennial_site::{VersionName, disk::sync::HeadStart, layout::Game};

use self::origin::{Found, Origin};
pub use self::{
    checkout::{Checkout, recorded_revision},
    history::{Every, due},
    latest::{build_for_root, latest_tag},
    rebuild::{Rebuilt, rebuild},
    request::{Outcome, Request},
};
use crate::{
    adapt::{self, Build, SiteState},
    archive::{Change, FileList, Transfer, Version},
    inspect,
    progress::{Step, warn},
    project::Project,
    publish,
    recipe::{self, Job},
};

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
    if let Some(version) = archive.get(&name).filter(|held| !request.replace && origin.is_frozen_as(held)) {
        return already_frozen(version);
    }
    let label = origin.label();
    naming::ensure_free(archive, project, &name, &label, request.replace)?;
    if let Some(held) = archive.get(&name).filter(|_| !request.downgrade) {
        replace::refuse_downgrade(project, held, &origin)?;
    }
    let (version, files) =
        stage(project, request, &change, name, &origin).with_context(|| format!("cannot freeze {label}"))?;
    if let Some(earlier) = archive.holder_of(&version.digest).filter(|it| request.skips_equal && **it != version.name) {
        return Ok(Outcome::Equal { earlier: earlier.clone(), name: version.name });
    }
    let kept = change.put(&version)?;
    origin.warn_if_ignored(project);
    Ok(Outcome::Frozen { version, files, kept })
}

fn stage(
    project: &Project,
    request: &Request,
    change: &Change,
    name: VersionName,
    origin: &Origin,
) -> Result<(Version, FileList)> {
    let (archive, settings) = (change.before(), project.settings.version(&name));
    let replaced = archive.get(&name);
    let (given, flags) = replace::with_earlier_flags(&request.build, settings.build, replaced, origin);
    let (tag, base) = (origin.label(), project.settings.base.join(&name));
    let mut syncing = None;
    let from_source;
    let (mut recipe, built, checkout) = match origin {
        Origin::Commit(repository, revision) => {
            let checkout = Checkout::new(project, repository, revision, &given)?;
            syncing = Some(HeadStart::on(&project.archive_dir()));
            let job = Job::new(project, &checkout.source, &base, Some(&name));
            let is_served_as_it_is = request.is_deploy
                && given.kind().is_none()
                && recipe::can_start(&checkout.source, given.entry.as_deref());
            let given = if is_served_as_it_is { recipe_order::as_served(given) } else { given };
            let recipe;
            (recipe, from_source) = recipe_order::build(given, &job, &name)?;
            (recipe, &from_source, Some(checkout))
        }
        Origin::Export { built, .. } => {
            (recipe_order::for_export(given, &project.settings.build, &built.files), built, None)
        }
    };
    let (mut files, mut left_out) = (built.files.clone(), built.left_out.clone());
    if checkout.is_none() {
        publish::withhold(&mut files, &recipe, &mut left_out);
    }
    adapt::refuse_built_site(&files)?;
    let roots: Vec<_> = checkout.iter().map(|checkout| checkout.source.as_path()).chain([&*project.root]).collect();
    let revision = origin.revision();
    let chosen_date = request.date.clone().or(settings.date);
    let dated = revision.is_none() && (chosen_date.is_some() || built.made.is_some());
    let date = chosen_date.map_or_else(|| origin.date(), |date| date.0);
    let scratch = tempfile::TempDir::with_prefix("perennial-vendor-")?;
    let earlier = replaced.and_then(|old| Some((old, archive.stored(old).ok()?.copies_folder)));
    let copy_roots: Vec<_> = roots.iter().copied().chain(earlier.iter().map(|(_, folder)| folder.as_path())).collect();
    let mut copies = adapt::local_copies(&files, &recipe.local_copies, &copy_roots)?;
    publish::withhold(&mut copies, &recipe, &mut left_out);
    let earlier = earlier.map(|(old, folder)| vendor::copies_of(old, &folder)).unwrap_or_default();
    if request.vendor || !earlier.is_empty() {
        let sources = vendor::Sources { earlier, date: &date, scratch: scratch.path() };
        copies.extend(vendor::gather(&files, &mut recipe, &sources)?);
    }
    left_out.tell();
    portability::warn_of_names(&files);
    if let Some(checkout) = checkout.as_ref().filter(|_| settings.backend.is_empty()) {
        server_hint::tell(&checkout.source, &name, &tag);
    }
    let as_on_site =
        files.clone().into_iter().chain(copies.clone()).chain(recipe::patch_of(project, &name)?.0).collect();
    recipe::refuse_unbuilt(built, &as_on_site, recipe.entry.as_deref(), checkout.as_ref().map(|it| &*it.source))?;
    let stored = {
        let _step = Step::start(format_args!("Writing {name}"));
        // A build may link to files anywhere, so only what a checkout holds is known to be disposable.
        let is_disposable = |checkout: &Checkout| files.values().all(|file| file.starts_with(&checkout.source));
        let transfer = if checkout.as_ref().is_some_and(is_disposable) { Transfer::Link } else { Transfer::Copy };
        change.stage(&name, &files, &copies, transfer)?
    };
    let (digest, files) = (stored.digest(), stored.files.clone());
    let known = replaced.map_or(&project.settings.base, |old| &old.built_for);
    let built_for = inspect::built_base(&built.files, &built.built_for, &recipe, &base, known)?;
    let build = Build { base: base.clone(), built_for: built_for.clone(), ..Build::stored(stored, &digest) };
    let site = SiteState::new(project, archive, None);
    let notes = notes::of(&tag, revision, &roots);
    let job = adapt::Job { site: &site, game: Game::Frozen(name.clone()), build, settings: recipe.clone() };
    let adapted = std::thread::scope(|beside| {
        beside.spawn(|| drop(checkout));
        adapt::dry_run(&job)
    })?;
    syncing.map(HeadStart::finish).transpose().context("cannot write to the disk")?;
    let told =
        |warning: &String| if request.vendor { warning.replace(adapt::VENDOR_ADVICE, "") } else { warning.clone() };
    adapted.warnings.iter().map(told).for_each(warn);

    let earlier_title = replaced.filter(|old| old.title != old.tag).map(|old| old.title.clone());

    let version = Version {
        title: request.title.clone().or(settings.title).or(earlier_title).unwrap_or_else(|| tag.clone()),
        aliases: replaced.map(|old| old.aliases.clone()).unwrap_or_default(),
        commit: revision.map(|revision| revision.commit.to_string()),
        tree: revision.map(|revision| revision.tree.to_string()),
        export: origin.export_digest().map(String::from),
        date,
        dated,
        notes,
        built_for,
        original: true,
        tools: built.tools.clone(),
        entry: adapted.entry,
        service_workers: adapted.service_workers,
        name,
        tag,
        base,
        recipe,
        flags,
        digest,
    };
    Ok((version, files))
}
