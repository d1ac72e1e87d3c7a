//! A project that has only exports has no game of today. Its newest frozen version stands at the root.

use anyhow::Result;
use perennial_site::{VersionName, problem};

use super::frozen::settings_of;
use crate::{
    archive::Archive,
    progress::note,
    project::Project,
    recipe::{self, Built},
};

/// The project with that version's settings as its `[build]`, the version's files, and its name.
pub fn as_today(project: &Project) -> Result<Option<(Project, Built, VersionName)>> {
    if !recipe::has_no_game(&project.settings.build, &project.root)? {
        return Ok(None);
    }
    let archive = Archive::read(project)?;
    // A `demo` may be newer than every release, and is still not the game.
    let newest_release = archive.versions().iter().find(|version| version.named_number().is_some());
    let Some(version) = newest_release.or(archive.versions().first()) else { return Ok(None) };
    // A folder that exports are made into may hold work in progress.
    if version.export.is_none() && recipe::has_nested_game(&project.root) {
        return Ok(None);
    }
    let name = version.name.clone();
    if !version.original {
        return Err(problem(
            format!(
                "the project has no game of its own, and {name} is stored in a form that plays only at {}",
                version.base
            ),
            format!("freeze it again, with `perennial archive {} --replace --from DIR_OR_ZIP`", version.tag),
        ));
    }
    archive.refuse_damage(project)?;
    note(format_args!("The project has no game of its own, so {name} is at the root"));
    let stored = archive.stored(version)?;
    let lists = [(&stored.folder, &stored.files), (&stored.copies_folder, &stored.copies)];
    let files = lists.iter().flat_map(|(folder, list)| list.keys().map(|path| (path.clone(), folder.join(path))));
    let mut project = project.clone();
    project.settings.build = settings_of(&project, version);
    project.settings.current = Some(name.clone());
    let mut built = Built::finished(files.collect(), version.built_for.clone());
    built.frozen_as = Some(name.clone());
    Ok(Some((project, built, name)))
}
