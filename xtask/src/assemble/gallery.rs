//! The gallery and the 404 page, from the archive's index and the project's templates.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::{
    layout::{Game, reserved::in_gallery},
    pages::{self, Gallery, Listing, OtherGame},
    plan::{Content, SitePlan},
    problem, runtime,
};

use super::{Sources, text};
use crate::{
    adapt::SiteState,
    archive::Version,
    files::{build_path, read_text, url_path},
    freeze::notes,
    git::{Repository, TagVersion},
    progress::warn,
    publish,
    settings::ListedGame,
};

pub fn add(plan: &mut SitePlan, sources: &Sources) -> Result<()> {
    let Sources { site: SiteState { project, current, .. }, archive, .. } = sources;
    let versions: Vec<_> = archive.versions().iter().map(|version| listing(plan, sources, version)).collect();
    let today = Listing {
        name: current.clone(),
        title: "Today’s game".into(),
        tag: current.as_ref().map(ToString::to_string),
        entry: plan.layout.mounts[0].entry.clone(),
        notes: project.settings.notes.clone().or_else(|| notes_of_newest_tag(&sources.site)).unwrap_or_default(),
        games: other_games(plan, "", &project.settings.games, true),
        picture: add_picture(plan, &archive.todays_picture_path(current.as_ref())),
        ..Listing::default()
    };
    let gallery = Gallery { title: project.title(), base: project.settings.base.clone(), today, versions };
    let overrides = match &project.settings.templates {
        Some(folder) => read_templates(plan, &project.root.join(folder))?,
        None => BTreeMap::new(),
    };
    for (path, page) in pages::render(&gallery, &overrides)? {
        // A game's own 404 page wins, unless the project has a template for it.
        if !plan.files.contains_key(&path) || overrides.contains_key(&path) {
            plan.files.insert(path, text(page));
        }
    }
    Ok(())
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
        Some(OtherGame { title: title.clone(), path: url_path(&found?) })
    };
    listed.iter().filter_map(find).collect()
}

pub fn add_saves_script(plan: &mut SitePlan, Sources { site, archive, .. }: &Sources, todays_digest: &str) {
    let frozen =
        archive.versions().iter().map(|version| site.config(&Game::Frozen(version.name.clone()), &version.digest));
    let games: Vec<_> = std::iter::once(site.config(&Game::Today, todays_digest)).chain(frozen).collect();
    plan.files.entry(in_gallery("saves.js")).or_insert_with(|| text(runtime::saves_script(&games)));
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
