//! A worktree's own `.git`, laid out as gitrepository-layout(5) describes.
//!
//! A build may install hooks, change settings or move tags. So it gets a repository of its own, which reads
//! the user's history in place and shares nothing that git writes to.

use std::path::Path;

use anyhow::Result;
use git2::{Config, ConfigLevel, Oid, Repository};
use url::Url;

use super::program::settings;
use crate::toolchain;

const LINK_FILE: &str = "commondir";
/// Where a shallow clone's history ends, and the attributes that are not committed.
const COPIED_FILES: [&str; 2] = ["shallow", "info/attributes"];
/// What decides whether a file counts as changed, and what builds stamp into a game. None holds a credential.
const COPIED_SETTINGS: &str = r"^(filter\..*|core\.symlinks|user\.(name|email)|remote\..*\.url)$";

/// Makes `git_dir` a view of the user's repository, with its own HEAD and index. That is for checking files out,
/// which may need the user's filters, or their access to what a partial clone or Git LFS has not fetched yet.
pub fn link(git_dir: &Path, users: &Repository, commit: Oid) -> Result<()> {
    fs_err::create_dir_all(git_dir.join("info"))?;
    fs_err::write(git_dir.join("HEAD"), format!("{commit}\n"))?;
    write_path(&git_dir.join(LINK_FILE), users.commondir())
}

/// Turns that view into a repository of its own.
pub fn separate(git_dir: &Path, users: &Repository) -> Result<()> {
    fs_err::remove_file(git_dir.join(LINK_FILE))?;
    let mut options = git2::RepositoryInitOptions::new();
    Repository::init_opts(git_dir.parent().unwrap_or(git_dir), options.external_template(false))?;
    write_path(&git_dir.join("objects/info/alternates"), &users.commondir().join("objects"))?;
    fs_err::write(git_dir.join("packed-refs"), references(users)?)?;
    for name in COPIED_FILES.into_iter().filter(|name| users.commondir().join(name).is_file()) {
        fs_err::copy(users.commondir().join(name), git_dir.join(name))?;
    }
    configure(git_dir, users)
}

fn write_path(file: &Path, path: &Path) -> Result<()> {
    Ok(fs_err::write(file, [dunce::canonicalize(path)?.as_os_str().as_encoded_bytes(), b"\n"].concat())?)
}

/// The tags and branches, one to a line.
fn references(users: &Repository) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for reference in users.references()?.flatten().filter(|reference| reference.name_bytes() != b"refs/stash") {
        if let Some(id) = reference.resolve().ok().and_then(|direct| direct.target()) {
            lines.extend([format!("{id} ").as_bytes(), reference.name_bytes(), b"\n"].concat());
        }
    }
    Ok(lines)
}

fn configure(git_dir: &Path, users: &Repository) -> Result<()> {
    let mut own = Config::open(&git_dir.join("config"))?;
    let local = users.config()?.open_level(ConfigLevel::Local)?;
    let mut entries = local.entries(Some(COPIED_SETTINGS))?;
    while let Some(entry) = entries.next() {
        let entry = entry?;
        let value = if entry.has_value() { String::from_utf8_lossy(entry.value_bytes()) } else { "true".into() };
        own.set_str(&String::from_utf8_lossy(entry.name_bytes()), &without_login(&value))?;
    }
    for (key, value) in settings() {
        own.set_str(key, value)?;
    }
    own.set_str("submodule.active", ".")?;
    // Installers write to the folder that this names, and the user's may be one for all their repositories.
    if toolchain::ask(toolchain::command("git").current_dir(git_dir).args(["config", "core.hooksPath"])).is_some() {
        own.set_str("core.hooksPath", &git_dir.join("hooks").to_string_lossy())?;
    }
    Ok(())
}

fn without_login(value: &str) -> String {
    let Some(mut url) = Url::parse(value).ok().filter(Url::has_authority) else { return value.into() };
    let _ = url.set_password(None);
    if url.scheme().starts_with("http") {
        let _ = url.set_username("");
    }
    url.into()
}
