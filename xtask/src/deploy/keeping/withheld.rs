//! What `exclude` names, and any secret, goes at once from all that a target keeps of other builds.

use std::{collections::BTreeSet, path::Path};

use anyhow::Result;
use perennial_site::{VersionName, layout::reserved::preview_folder, manifest::FileRecord};

use crate::{
    archive::FileList,
    deploy::{changes::lines, history::History},
    progress::note,
    project::Project,
    publish::{self, Choices, LeftOut, Reason},
};

/// A file of another build than the one that is being deployed.
struct OldFile<'a> {
    /// Within its game.
    path: &'a str,
    record: &'a FileRecord,
    /// Whether a release of Perennial with looser rules published it.
    is_unvetted: bool,
}

/// For a deploy, whose own build left out `left_out`. `previews` has the previews' files, and `read` finds bytes.
pub fn take_out_withheld(
    project: &Project,
    left_out: &LeftOut,
    history: &mut History,
    previews: &mut FileList,
    read: impl Fn(&FileRecord) -> Result<Option<Vec<u8>>>,
) -> Result<()> {
    let include = Some(project.settings.build.include.clone());
    let searches_bytes = std::mem::replace(&mut history.searched_with, include.clone()) != include;
    let mut failure = None;
    let is_secret = |choices: &Choices, file: &OldFile| -> Result<bool> {
        let is_read = searches_bytes && publish::may_have_secret_content(file.path, file.record.size);
        let Some(bytes) = is_read.then(|| read(file.record)).transpose()?.flatten() else {
            return Ok(choices.secret_in(file.path, Path::new("")).is_some());
        };
        let copy = tempfile::NamedTempFile::with_prefix("perennial-")?;
        fs_err::write(copy.path(), bytes)?;
        Ok(choices.secret_in(file.path, copy.path()).is_some())
    };
    let today = history.today.take();
    take_out(project, history, previews, |choices, file| {
        let is_private =
            |reason| file.is_unvetted || [Reason::Secret, Reason::Server, Reason::Excluded].contains(&reason);
        choices.excludes(file.path, false)
            || left_out.reason_for(file.path).is_some_and(is_private)
            || is_secret(choices, file).unwrap_or_else(|error| failure.replace(error).is_none())
    });
    history.today = today;
    failure.map_or(Ok(()), Err)
}

/// For a rollback. The checkout may be an old one that lacks an `include`, so only `exclude` counts.
pub fn take_out_excluded(project: &Project, history: &mut History) {
    take_out(project, history, &mut FileList::new(), |choices, file| choices.excludes(file.path, false));
}

fn take_out(
    Project { settings, .. }: &Project,
    history: &mut History,
    previews: &mut FileList,
    mut is_withheld: impl FnMut(&Choices, &OldFile) -> bool,
) {
    let choices_for = |version: Option<&VersionName>| {
        Choices::of(&version.map(|name| settings.version(name).build).unwrap_or_default().or(settings.build.clone()))
    };
    let mut gone = BTreeSet::new();
    let mut stays = |choices: &Choices, file: OldFile| {
        let stays = !is_withheld(choices, &file);
        gone.extend((!stays).then(|| file.path.to_owned()));
        stays
    };
    let mut dropped_hashes = BTreeSet::new();
    for build in history.today.iter_mut().chain(&mut history.earlier) {
        let (choices, is_unvetted) = (choices_for(build.game.listing.name.as_ref()), build.deployed_at.is_none());
        let gone = build.files.extract_if(.., |path, record| !stays(&choices, OldFile { path, record, is_unvetted }));
        dropped_hashes.extend(gone.map(|(path, file)| (path, file.sha256)));
    }
    let todays = choices_for(None);
    history.lingering.retain(|path, it| {
        let own = it.version.as_ref().map(|name| choices_for(Some(name)));
        let within = if own.is_some() { path.split_once('/').map_or("", |(_, within)| within) } else { path };
        !dropped_hashes.contains(&(path.clone(), it.file.sha256.clone()))
            && stays(own.as_ref().unwrap_or(&todays), OldFile { path: within, record: &it.file, is_unvetted: false })
    });
    for folder in history.previews.keys().map(|name| preview_folder(name.as_str())) {
        previews.retain(|path, record| {
            path.strip_prefix(&folder).is_none_or(|path| stays(&todays, OldFile { path, record, is_unvetted: false }))
        });
    }
    if !gone.is_empty() {
        note(format_args!("Left out of earlier builds and previews too:{}", lines(&Vec::from_iter(gone))));
    }
}
