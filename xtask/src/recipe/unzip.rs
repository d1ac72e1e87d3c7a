//! Unpacks a zip that anyone may have made. Every entry is checked before the first is written.

use std::{
    collections::HashSet,
    fmt::Display,
    io::{self, BufReader, Read},
    path::Path,
};

use anyhow::Result;
use jiff::{
    Timestamp,
    civil::{Date, Time},
    tz::Offset,
};
use perennial_site::problem;
use zip::ZipArchive;

use super::{collect, limits::Tally, zip_names};

type Zip = ZipArchive<BufReader<fs_err::File>>;

const REPACK: &str = "zip the export again, or pass its folder to --from";

/// Returns the times at which its files were written.
pub fn unpack(path: &Path, into: &Path, encoding: Option<&str>) -> Result<Vec<Timestamp>> {
    let mut zip = ZipArchive::new(BufReader::new(fs_err::File::open(path)?)).map_err(|cause| {
        problem(format!("it is not a whole zip file ({cause})"), "pass --from the export's folder, or a .zip of it")
    })?;
    let names = zip_names::read(&mut zip, encoding)?;
    let mut times = Vec::new();
    for (index, name) in files_in(&mut zip, names, fs_err::metadata(path)?.len())? {
        extract(&mut zip, index, &into.join(&name))
            .map_err(|cause| refuse(&name, format_args!("cannot be unpacked: {cause}")))?;
        times.extend(zip.by_index_data(index)?.last_modified().and_then(timestamp));
    }
    Ok(times)
}

/// A zip has its author's local time. Taken as UTC, it keeps their day.
fn timestamp(time: zip::DateTime) -> Option<Timestamp> {
    let day = Date::new(time.year() as i16, time.month() as i8, time.day() as i8).ok()?;
    let clock = Time::new(time.hour() as i8, time.minute() as i8, time.second() as i8, 0).ok()?;
    Offset::UTC.to_timestamp(day.to_datetime(clock)).ok()
}

/// The place in the zip and the safe name of each file to unpack.
fn files_in(zip: &mut Zip, written_names: Vec<String>, zip_bytes: u64) -> Result<Vec<(usize, String)>> {
    if zip.metadata().has_duplicate_names() {
        return Err(problem("two of its entries have the same name", REPACK));
    }
    let (mut files, mut names, mut tally) = (Vec::new(), HashSet::new(), Tally::default());
    for (index, written) in written_names.into_iter().enumerate() {
        let entry = zip.by_index_data(index)?;

        let name = enclosed(&written).ok_or_else(|| refuse(&written, "leaves its folder"))?;
        tally.add(&name, entry.size())?;
        if written.ends_with(['/', '\\']) || Path::new(&name).ancestors().any(collect::is_housekeeping) {
            continue;
        }
        if entry.is_symlink() {
            return Err(refuse(&name, "is a link"));
        }
        if entry.encrypted() {
            return Err(refuse(&name, "needs a password"));
        }
        if !names.insert(name.clone()) {
            return Err(refuse(&written, "has the same name as another"));
        }
        files.push((index, name));
    }
    if files.is_empty() {
        return Err(problem("it holds no files", REPACK));
    }
    tally.check_expansion(zip_bytes)?;
    Ok(files)
}

/// `name` as a path that stays inside its folder on every platform. Windows PowerShell writes `\`
/// between folders, so that counts as `/`.
fn enclosed(name: &str) -> Option<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let escapes = |part: &&str| *part == ".." || part.contains('\0') || part.as_bytes().get(1) == Some(&b':');
    (!name.starts_with(['/', '\\']) && !parts.iter().any(escapes)).then(|| parts.join("/"))
}

fn extract(zip: &mut Zip, index: usize, path: &Path) -> io::Result<()> {
    let entry = zip.by_index(index)?;
    let size = entry.size();
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    // The limits were checked against the stated size, so an entry is held to it.
    if io::copy(&mut entry.take(size + 1), &mut std::fs::File::create_new(path)?)? != size {
        return Err(io::Error::other("its size is not the one that the zip states"));
    }
    Ok(())
}

fn refuse(name: &str, cause: impl Display) -> anyhow::Error {
    problem(format!("its entry `{name:.200}` {cause}"), REPACK)
}
