//! Many new blobs as one pack, written by `git fast-import`.
//!
//! libgit2 would make a file of each blob, and deflate the pictures and sounds that are most of a
//! game. That takes several times as long as all the rest of a deploy.

use std::{
    io::{self, BufWriter, ErrorKind, Write},
    path::Path,
    process::Stdio,
};

use anyhow::Result;
use git2::{Oid, Repository, RepositoryInitOptions};
use perennial_site::{disk::sync, problem};

use crate::{deploy::site::PlannedSite, toolchain};

const BUFFER_BYTES: usize = 256 << 10;

/// Adds a pack of the site's files at `paths` to the folder `packs`, and returns their ids. It is made in
/// a repository of its own in `staging`, so that a kill leaves nothing in the user's.
pub fn write(staging: &Path, packs: &Path, site: &PlannedSite, paths: &[&str], compress: bool) -> Result<Vec<Oid>> {
    let scratch = tempfile::tempdir_in(staging)?;
    Repository::init_opts(&scratch, RepositoryInitOptions::new().bare(true).external_template(false))?;
    let ids = import(scratch.path(), site, paths, compress)?;

    let made = scratch.path().join("objects/pack").read_dir()?;
    let mut files = made.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    // Git sees a pack once its index is there, so that comes last.
    files.sort_by_key(|file| file.extension().is_some_and(|extension| extension == "idx"));
    fs_err::create_dir_all(packs)?;
    for file in files {
        let target = packs.join(file.file_name().unwrap_or_default());
        // A pack is named by its content.
        if !target.exists() {
            // Git makes them read-only, which Windows cannot force to disk. There, git's own syncing has to do.
            if !cfg!(windows) {
                sync::entry(&file)?;
            }
            fs_err::rename(file, target)?;
        }
        sync::entry(packs)?;
    }
    Ok(ids)
}

/// Speaks the format of git-fast-import(1).
fn import(git_dir: &Path, site: &PlannedSite, paths: &[&str], compress: bool) -> Result<Vec<Oid>> {
    let mut git = toolchain::command("git");
    git.current_dir(git_dir).args(["--git-dir=.", "-c", "fastimport.unpackLimit=0", "-c"]);
    git.arg(format!("pack.compression={}", u8::from(compress)));
    git.args(["fast-import", "--quiet", "--done", "--depth=0", "--big-file-threshold=8m", "--export-marks=marks"]);
    let log = git_dir.join("log");
    let mut child = (git.stdin(Stdio::piped()).stderr(std::fs::File::create(&log)?).spawn())
        .map_err(|cause| problem(format!("cannot start git: {cause}"), "install git and put it on PATH"))?;
    let sent = send(BufWriter::with_capacity(BUFFER_BYTES, child.stdin.take().expect("it is piped")), site, paths);
    let has_failed = !child.wait()?.success();
    let is_cut_off = |error: &anyhow::Error| {
        error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|it| it.kind() == ErrorKind::BrokenPipe)
    };
    // When the sending fails git does too, and the other way round. The first to fail knows why.
    if has_failed && sent.as_ref().err().is_none_or(is_cut_off) {
        let said = std::fs::read_to_string(log).unwrap_or_default();
        let what = format!("git could not store the site's files: {}", said.lines().next().unwrap_or("it was stopped"));
        return Err(problem(what, "see that the repository has room and may be written to, and deploy again"));
    }
    sent?;
    // Each line is `:NUMBER ID`, in order.
    let marks = fs_err::read_to_string(git_dir.join("marks"))?;
    marks.lines().map(|line| Ok(line.rsplit(' ').next().unwrap_or_default().parse()?)).collect()
}

fn send(mut stream: impl Write, site: &PlannedSite, paths: &[&str]) -> Result<()> {
    for (number, path) in (1..).zip(paths) {
        write!(stream, "blob\nmark :{number}\ndata {}\n", site.file(path).size)?;
        site.write_to(path, &mut stream)?;
    }
    stream.write_all(b"done\n")?;
    Ok(stream.flush()?)
}
