//! A site in one zip, for a portal such as itch.io. It plays under any path.

mod app_id;
mod fitting;

use std::{io::BufWriter, path::Path};

use anyhow::{Context, Result};
use perennial_site::{manifest::Manifest, problem};
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{Destination, Options, site::PlannedSite};
use crate::{archive::Archive, assemble, interrupt, out_dir::resolve, progress::Step, project::Project};

/// Tells a zip that may be written over from one of the author's, such as an export.
const COMMENT: &str = "A site made by Perennial";

/// Returns what the zip holds, or would.
pub fn write_zip(project: &Project, path: &Path, options: &Options) -> Result<Manifest> {
    refuse_taken(path, options)?;
    let app_id = app_id::of(project)?;
    Archive::read(project)?.refuse_damage(project)?;
    let mut assembly = interrupt::deferred(|| {
        let (mut root, zip) = (options.today.build(project)?, resolve(path)?);
        // An earlier one may have been committed.
        root.built
            .files
            .retain(|_, file| file.file_name() != zip.file_name() || resolve(file).is_ok_and(|it| it != zip));
        assemble::plan_for_portal(root, &app_id, &options.drop)
    })?;
    let site = PlannedSite::of(std::mem::take(&mut assembly.plan))?;
    fitting::check(&site.manifest, &assembly.shared, &options.drop, Destination::Zip(path.into()).host(project))?;
    if !options.dry_run {
        let _step = Step::start(format_args!("Writing {}", path.display()));
        interrupt::deferred(|| write(&site, path)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(site.manifest)
}

fn refuse_taken(path: &Path, options: &Options) -> Result<()> {
    let shown = path.display();
    if path.is_dir() {
        return Err(problem(format!("{shown} is a folder"), "move it away, or give the zip another name"));
    }
    let is_ours = |file| ZipArchive::new(file).is_ok_and(|zip| zip.comment() == COMMENT.as_bytes());
    if options.replace || !path.exists() || is_ours(fs_err::File::open(path)?) {
        return Ok(());
    }
    Err(problem(
        format!("{shown} is there already, and Perennial did not make it"),
        "give the zip another name, or pass --replace to write over it",
    ))
}

/// Nothing of the time or the machine goes in, so the same site gives the same bytes.
fn write(site: &PlannedSite, path: &Path) -> Result<()> {
    let path = resolve(path)?;
    let folder = path.parent().context("it names no file")?;
    fs_err::create_dir_all(folder)?;
    let mut staged =
        tempfile::Builder::new().prefix(".perennial-").make_in(folder, |it| std::fs::File::create_new(it))?;
    let mut zip = ZipWriter::new(BufWriter::new(staged.as_file_mut()));
    zip.set_comment(COMMENT)?;
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    for (name, file) in &site.manifest.files {
        zip.start_file(name, options.large_file(file.size >= u32::MAX.into()))?;
        site.write_to(name, &mut zip)?;
        interrupt::check()?;
    }
    zip.finish()?.into_inner().map_err(|error| error.into_error())?.sync_all()?;
    staged.persist(path)?;
    Ok(())
}
