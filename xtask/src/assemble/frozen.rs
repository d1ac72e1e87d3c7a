//! Each frozen version in its folder.

use anyhow::{Context, Result};
use perennial_site::{VersionName, layout::Game, pages, plan::SitePlan, runtime::Offline};

use rayon::prelude::*;

use super::{SharedByVersion, Sources, mount, offline, shared_files, text};
use crate::{
    adapt::{self, Build, Job, SharedFiles},
    archive::{Archive, Version},
    progress,
    project::Project,
    settings::BuildSettings,
};

/// A version, with its build and settings if its file list could be read.
type Read<'a> = (&'a Version, Result<(Build, BuildSettings)>);

/// One version's part of the site.
struct Part {
    plan: SitePlan,
    shared: SharedFiles,
    /// A version that keeps its own service worker has none.
    offline: Option<Offline>,
}

pub fn add_all(plan: &mut SitePlan, sources: &Sources, only: Option<&[VersionName]>) -> Result<SharedByVersion> {
    let Sources { site, archive, .. } = sources;
    let is_wanted = |(version, _): &Read| only.is_none_or(|names| names.contains(&version.name));
    let mut all: Vec<Read> =
        archive.versions().par_iter().map(|it| (it, build_of(site.project, archive, it))).collect();
    let builds = all.iter().filter_map(|(_, read)| Some(&read.as_ref().ok()?.0));
    let shares = site.project.settings.share_files.unwrap_or_else(|| shared_files::is_needed(plan, builds));
    all.retain(is_wanted);
    let versions: Vec<_> = all.iter().map(|(version, _)| *version).collect();
    let parts = parts_of(sources, all, shares)?;

    let (mut folders, mut by_version, mut kept_offline) = (Vec::new(), SharedByVersion::new(), Vec::new());
    for (version, Part { plan: SitePlan { layout, files }, shared, offline }) in versions.iter().zip(parts) {
        folders.push(files);
        kept_offline.extend(offline);
        plan.layout.mounts.extend(layout.mounts);
        plan.layout.aliases.extend(layout.aliases);
        by_version.insert(version.name.clone(), shared);
    }
    // A map is made quickest from keys that are in order.
    folders.sort_by_cached_key(|files| files.keys().next_back().cloned());
    plan.files.append(&mut folders.into_iter().flatten().collect());
    offline::add_to_gallery(plan, &kept_offline)?;
    Ok(by_version)
}

fn parts_of(sources: &Sources, versions: Vec<Read>, shares_files: bool) -> Result<Vec<Part>> {
    let parts_for =
        |some: Vec<Read>| Vec::from_iter(some.into_iter().map(|read| part_for(sources, read, shares_files)));
    // Threads of their own: rayon's would take up another version while they wait for the first one's files.
    let share = versions.len().div_ceil(rayon::current_num_threads());
    let mut versions = versions.into_iter();
    let shares =
        std::iter::repeat_with(|| Vec::from_iter(versions.by_ref().take(share))).take_while(|it| !it.is_empty());
    std::thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|some| scope.spawn(move || parts_for(some))).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("adapting does not panic")).collect()
    })
}

fn part_for(sources: &Sources, (version, read): Read, shares_files: bool) -> Result<Part> {
    read.and_then(|(build, settings)| place(sources, version, build, settings, shares_files))
        .with_context(|| format!("cannot add {} to the site", version.name))
}

fn place(
    Sources { site, cache, .. }: &Sources,
    version: &Version,
    build: Build,
    settings: BuildSettings,
    shares_files: bool,
) -> Result<Part> {
    let Version { name, original, .. } = version;
    let game = Game::Frozen(name.clone());
    let fallback = mount::chosen_fallback(&game, &settings, &build)?;
    let (mut files, mut adapted) =
        adapt::place(Job { site, game: game.clone(), build, settings }, cache, shares_files)?;
    let shared = std::mem::take(&mut adapted.shared);
    for path in &adapted.secrets {
        progress::warn(format_args!(
            "{name}/{path} is left out of the site as a secret or a page that a server runs; it is still in the archive, \
             and may have been deployed"
        ));
    }
    let offline_bytes = adapted.offline_bytes;
    let mut mount = mount::describe(Some(name), fallback, adapted);
    // Format 1 kept only the stand-ins of its workers, and the entry's record of them.
    if !original {
        mount.service_workers = version.service_workers.clone();
    }

    let add_offline = |bytes| offline::add_to_version(&mut files, (&game, &mount), bytes, &site.project.settings);
    let offline = offline_bytes.map(add_offline).transpose()?;

    let on_site = |(path, content): (String, _)| ([name.as_str(), &path].join("/"), content);
    let mut plan = SitePlan { files: files.into_iter().map(on_site).collect(), ..SitePlan::default() };
    for alias in &version.aliases {
        plan.files.insert(format!("{alias}/index.html"), text(pages::redirect(&format!("../{name}/{}", mount.entry))?));
        plan.layout.aliases.insert(alias.clone(), name.clone());
    }
    plan.layout.mounts.push(mount);
    Ok(Part { plan, shared, offline })
}

pub fn build_of(project: &Project, archive: &Archive, version: &Version) -> Result<(Build, BuildSettings)> {
    let Version { base, built_for, original, digest, .. } = version;
    let settings = settings_of(project, version);
    let stored = Build::stored(archive.stored(version)?, digest);
    let built_for = settings.built_for.as_ref().filter(|_| *original).unwrap_or(built_for);
    let mut build = Build { base: base.clone(), built_for: built_for.clone(), original: *original, ..stored };
    build.add(adapt::local_copies(&build.files, &settings.local_copies, &[&project.root])?)?;
    super::patch::lay_over(&mut build, project, &version.name)?;
    Ok((build, settings))
}

/// Today's settings for the version, in the order that `archive` takes them in.
pub fn settings_of(project: &Project, version: &Version) -> BuildSettings {
    let (own, for_all) = (project.settings.version(&version.name).build, project.settings.build.for_every_version());
    let mut settings = version.flags.clone().or(own).or(version.recipe.clone()).or(for_all);
    let lost_its_worker = !version.original && version.recipe.keep_service_worker != Some(true);
    if lost_its_worker && settings.keep_service_worker.take() == Some(true) && !version.service_workers.is_empty() {
        progress::warn(format_args!(
            "{} was frozen in format 1 without its service worker; `perennial archive {} --replace` brings it back",
            version.name, version.tag
        ));
    }
    settings
}
