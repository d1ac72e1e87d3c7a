//! `--from`: a build that was finished elsewhere.

use std::path::Path;

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use perennial_site::problem;

use super::{Built, collect, folders, unzip};
use crate::progress::Step;

/// The start of 1990.
const EARLIEST: Timestamp = Timestamp::constant(631_152_000, 0);

pub fn import(folder_or_zip: &Path, zip_encoding: Option<&str>) -> Result<Built> {
    let shown = folder_or_zip.display();
    if folder_or_zip.is_dir() {
        let files = collect::whole(folder_or_zip)?;
        return Ok(Built { made: newest(files.values().filter_map(|file| modified(file))), files, ..Built::default() });
    }
    if !folder_or_zip.is_file() {
        return Err(problem(
            format!("there is no folder or zip at {shown}"),
            "give the path of a finished web export, from the working directory",
        ));
    }
    let _step = Step::start(format_args!("Unpacking {shown}"));
    let scratch = tempfile::Builder::new().prefix("perennial-import-").tempdir()?;
    let (times, files) = unzip::unpack(folder_or_zip, scratch.path(), zip_encoding)
        .and_then(|times| Ok((times, collect::whole(&unwrapped(scratch.path()))?)))
        .with_context(|| format!("cannot import {shown}"))?;
    let made = newest(times).or_else(|| newest(modified(folder_or_zip)));
    Ok(Built { files, made, scratch: Some(scratch), ..Built::default() })
}

fn modified(file: &Path) -> Option<Timestamp> {
    file.metadata().ok()?.modified().ok()?.try_into().ok()
}

/// Tools that want the same bytes each time give all files a day in the 1970s or 1980s, and a wrong clock one to come.
fn newest(times: impl IntoIterator<Item = Timestamp>) -> Option<Timestamp> {
    // A zip's times have no zone, so they may seem up to a day ahead.
    let believable = EARLIEST..Timestamp::now() + SignedDuration::from_hours(24);
    times.into_iter().filter(|time| believable.contains(time)).max()
}

/// The folder that holds the game, inside any that only wrap it.
fn unwrapped(folder: &Path) -> std::path::PathBuf {
    match folders::names_in(folder, |_| true).as_slice() {
        [only] if folder.join(only).is_dir() => unwrapped(&folder.join(only)),
        _ => folder.to_owned(),
    }
}
