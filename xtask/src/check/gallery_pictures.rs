//! Keeps the gallery's pictures with the archive, so that a site is built without a browser.

use std::io::Write;

use anyhow::Result;

use super::Verdict;
use crate::{archive::Archive, git, progress::note, project::Project};

/// Returns whether any was written. One that exists stays, since it may be the project's own choice.
pub fn keep(project: &Project, verdicts: &[Verdict], retake: bool) -> Result<bool> {
    let archive = Archive::read(project)?;
    if archive.versions().is_empty() {
        return Ok(false);
    }
    let mut any = false;
    for Verdict { name, picture, .. } in verdicts {
        let path = match name {
            Some(name) => archive.picture_path(name),
            None => archive.todays_picture_path(git::current_version(project).as_ref()),
        };
        let Some((picture, folder)) = picture.as_ref().zip(path.parent()) else { continue };
        if retake || !path.exists() {
            fs_err::create_dir_all(folder)?;
            let mut file =
                tempfile::Builder::new().prefix(".").make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(&fs_err::read(picture)?)?;
            file.persist(&path)?;
            note(format_args!("Saved {}", path.strip_prefix(&project.root).unwrap_or(&path).display()));
            any = true;
        }
    }
    Ok(any)
}
