//! The `git` program, for the work that libgit2 cannot do.

use std::{ffi::OsString, path::Path, process::Command};

use anyhow::Result;
use perennial_site::problem;

use super::claim::Claim;
use crate::{interrupt, toolchain};

const MOST_LINES: usize = 15;
/// A checkout must have the committed bytes, all of them, on every machine.
const SETTINGS: [&str; 11] = [
    "core.autocrlf=false",
    "core.eol=lf",
    "core.sparseCheckout=false",
    "core.sparseCheckoutCone=false",
    "index.sparse=false",
    "core.fsmonitor=false",
    // The temporary folder makes each path longer, and Windows otherwise stops at 260 characters.
    "core.longpaths=true",
    "submodule.recurse=false",
    // One worker for each core.
    "checkout.workers=0",
    // Otherwise each keeps all that it has read of a pack mapped.
    "core.packedGitLimit=32m",
    "core.packedGitWindowSize=8m",
];
/// As `git lfs install` sets them, which the user may have skipped.
const LFS_SETTINGS: [&str; 2] = ["filter.lfs.process=git-lfs filter-process", "filter.lfs.required=true"];

/// The keys and values that hold in a worktree, whatever the user has set.
pub fn settings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lfs = which::which("git-lfs").is_ok().then_some(LFS_SETTINGS);
    SETTINGS.into_iter().chain(lfs.into_iter().flatten()).filter_map(|setting| setting.split_once('='))
}

/// `git` in `folder`, apart from the user's hooks and ways of checking out.
pub fn git(folder: &Path, claim: &Claim) -> Result<Command> {
    let mut git = toolchain::command_with_credentials("git");
    git.current_dir(folder).stdin(claim.share()?).env_remove("GIT_LFS_SKIP_SMUDGE");
    for (key, value) in settings() {
        git.arg("-c").arg(format!("{key}={value}"));
    }
    // Git LFS installs hooks wherever this points, so it must be a folder that we remove.
    set_path(&mut git, "core.hooksPath", &claim.git_dir().join("hooks"));
    Ok(git)
}

pub fn set_path(git: &mut Command, key: &str, path: &Path) {
    let mut setting = OsString::from(format!("{key}="));
    setting.push(path);
    git.arg("-c").arg(setting);
}

/// Runs `git`. If it fails, the error says that it could not do `job`, in git's words, with `help`.
pub fn run(git: &mut Command, job: &str, help: &str) -> Result<()> {
    answer(git, job, help).map(drop)
}

/// As [`run`], and returns what git printed.
pub fn answer(git: &mut Command, job: &str, help: &str) -> Result<String> {
    let output = toolchain::output(git)
        .map_err(|cause| problem(format!("cannot start git: {cause}"), "install git and put it on PATH"))?;
    interrupt::check()?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let log = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = log.lines().filter(|line| !line.trim().is_empty()).collect();
    let ending = &lines[lines.len().saturating_sub(MOST_LINES)..];
    Err(problem(format!("git could not {job} ({}):\n  | {}", output.status, ending.join("\n  | ")), help))
}
