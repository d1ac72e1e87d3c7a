//! What the gallery is to show, from the archive's index and the project's templates.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::Result;
use perennial_site::{
    layout::{Game, Layout, reserved::in_gallery},
    pages::{self, Listing, OtherGame},
    plan::{Content, SitePlan},
    problem, runtime,
};

use super::{
    Sources,
    code::Code,
    draft::{ListedVersion, Surroundings, TodaysGame},
    shortcuts,
};
use crate::{
    adapt::SiteState,
    archive::Version,
    files::{build_path, read_text, url_path},
    freeze::notes,
    git::{Repository, TagVersion, source_of},
    progress::warn,
    publish,
    settings::ListedGame,
};

pub const TODAYS_TITLE: &str = "Today’s game";

/// Adds its picture. `digest` is that of its files.
pub fn describe_today(plan: &mut SitePlan, sources: &Sources, code: Code, digest: &str) -> TodaysGame {
    let Sources { site, archive, .. } = sources;
    let SiteState { project, current, .. } = site;
    let mount = plan.layout.mounts[0].clone();
    let listing = Listing {
        name: current.clone(),
        title: TODAYS_TITLE.into(),
        tag: code.tag.clone().or(current.as_ref().map(ToString::to_string)),
        entry: mount.entry.clone(),
        notes: project.settings.notes.clone().or_else(|| notes_of_newest_tag(site)).unwrap_or_default(),
        games: other_games(plan, "", &project.settings.games, true),
        picture: add_picture(plan, &archive.todays_picture_path(current.as_ref())),
        ..Listing::default()
    };
    let saving = runtime::saving_game(&site.config(&Game::Today, digest));
    TodaysGame { code, mount, listing, saving, unpacked_by_game: BTreeSet::new() }
}

/// Adds the versions' pictures, and the project's own files for the gallery. The layout is left to be filled in.
pub fn describe_rest(plan: &mut SitePlan, sources: &Sources) -> Result<Surroundings> {
    let Sources { site, archive, .. } = sources;
    let (project, repository) = (site.project, Repository::open(site.project).ok());
    let config_of = |version: &Version| site.config(&Game::Frozen(version.name.clone()), &version.digest);
    let code_of = |version: &Version| Code {
        build: config_of(version).release.build,
        source: repository.as_ref().and_then(|it| source_of(project, it, version.commit.as_ref()?)),
        tag: Some(version.tag.clone()),
        origin: version.origin(),
    };
    let listed = archive.versions().iter().filter(|version| project.settings.version(&version.name).is_listed());
    let listed = listed.map(|it| ListedVersion { listing: listing(plan, sources, it), code: code_of(it) }).collect();
    let templates = match &project.settings.templates {
        Some(folder) => read_templates(plan, &project.root.join(folder))?,
        None => BTreeMap::new(),
    };
    let saving = archive.versions().iter().map(|version| runtime::saving_game(&config_of(version)));
    Ok(Surroundings {
        title: project.title(),
        host: project.settings.deploy.host,
        layout: Layout::default(),
        listed,
        saving: (!plan.files.contains_key(&in_gallery("saves.js"))).then(|| saving.collect()),
        shortcuts: shortcuts::of(archive),
        removed: archive.removals().iter().map(|it| it.name.clone()).filter(|it| archive.is_removed(it)).collect(),
        templates,
    })
}

fn notes_of_newest_tag(SiteState { project, head, .. }: &SiteState) -> Option<String> {
    let tag = head.tag.as_ref()?;
    Some(notes::of(tag, Repository::open(project).ok()?.tag(tag).ok()?.as_ref(), &[&project.root]))
}

/// Those of `listed` that the game in `folder` has. `are_its_own` tells whether the settings name them for this game.
fn other_games(plan: &SitePlan, folder: &str, listed: &[ListedGame], are_its_own: bool) -> Vec<OtherGame> {
    let is_planned = plan.files.contains_key(&format!("{folder}index.html"));
    let find = |ListedGame { title, path }: &ListedGame| {
        let path = build_path(path);
        let has = |file: String| plan.files.contains_key(&format!("{folder}{file}"));
        let found = if has(format!("{path}/index.html")) {
            Some(format!("{path}/"))
        } else {
            has(path.clone()).then(|| path.clone())
        };
        if found.is_none() && are_its_own && is_planned {
            warn(format_args!("`games` lists {title} at {folder}{path}, where the site has no page"));
        }
        Some(OtherGame { title: title.clone(), path: plan.layout.base.page_url(&url_path(&found?)) })
    };
    listed.iter().filter_map(find).collect()
}

fn listing(plan: &mut SitePlan, sources: &Sources, version: &Version) -> Listing {
    let settings = sources.site.project.settings.version(&version.name);
    let mount = plan.layout.mounts.iter().find(|mount| mount.name.as_ref() == Some(&version.name));
    let (folder, for_all) = (format!("{}/", version.name), &sources.site.project.settings.games);
    Listing {
        name: Some(version.name.clone()),
        major: version
            .number()
            .or_else(|| version.named_number().filter(TagVersion::is_date))
            .and_then(|number| number.numbers().first().copied()),
        games: other_games(plan, &folder, settings.games.as_ref().unwrap_or(for_all), settings.games.is_some()),
        title: settings.title.unwrap_or_else(|| version.title.clone()),
        frozen: true,
        patched: settings.patch.is_some(),
        folder,
        entry: mount.map(|mount| mount.entry.clone()).unwrap_or_default(),
        tag: Some(version.tag.clone()),
        date: Some(version.date.clone()),
        notes: settings.notes.unwrap_or_else(|| version.notes.clone()),
        aliases: version.aliases.clone(),
        picture: add_picture(plan, &sources.archive.picture_path(&version.name)),
        inherit: settings.inherit.globs(),
    }
}

fn add_picture(plan: &mut SitePlan, file: &Path) -> Option<String> {
    let path = in_gallery(&format!("pictures/{}", file.file_name()?.to_str()?));
    file.is_file().then(|| {
        plan.files.insert(path.clone(), Content::File(file.into()));
        path
    })
}

/// The project's templates by name. Its other files there, such as a logo, go to `/versions/`.
fn read_templates(plan: &mut SitePlan, folder: &Path) -> Result<BTreeMap<String, String>> {
    if !folder.is_dir() {
        let names = pages::TEMPLATES.map(|(name, _)| name).join(", ");
        return Err(problem(
            format!("the `templates` folder {} does not exist", folder.display()),
            format!("make it and put any of {names} in it, or remove the setting"),
        ));
    }
    let mut templates = BTreeMap::new();
    let visible =
        |found: &walkdir::DirEntry| found.depth() == 0 || !found.file_name().to_string_lossy().starts_with('.');
    for found in walkdir::WalkDir::new(folder).into_iter().filter_entry(visible) {
        let found = found?;
        let name = build_path(&found.path().strip_prefix(folder)?.to_string_lossy());
        if !found.file_type().is_file() || publish::is_private(&name, found.path()) {
            continue;
        }
        let key = name.to_lowercase();
        if key.ends_with(".html") || pages::TEMPLATES.iter().any(|(known, _)| *known == key) {
            templates.insert(key, read_text(found.path())?);
        } else {
            plan.files.insert(in_gallery(&name), Content::File(found.into_path()));
        }
    }
    Ok(templates)
}
