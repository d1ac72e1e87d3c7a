//! The npm, pnpm, yarn and bun recipes: install, then build.

mod build;
mod calls;
mod client;
mod era;
mod globals;
mod install;
mod letter_case;
mod output_folders;
mod own_files;
mod package;
mod retry;
mod sass;
mod static_site;
mod steps;
mod tools;
mod wasm_pack;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Built, Job, cargo};
use crate::{
    progress::note,
    settings::{BuildSettings, RecipeKind},
    toolchain,
};
use client::Client;
pub use era::Era;
pub use install::installed_with;
use package::Package;

/// The package with a build in a usual folder.
fn find(source: &Path) -> Result<Option<Package>> {
    Package::find(source, |package| steps::first(package, source).is_some())
}

/// The client of the package in `folder`, if that builds a game, and not a server or a library.
pub fn builder_of(folder: &Path, has_page: bool) -> Option<RecipeKind> {
    let package = Package::at(folder).ok()?;
    let is_game = has_page || package.tools().any(|tool| tool.makes_page);
    steps::first(&package, folder).filter(|_| is_game)?;
    Client::of(&package, None).ok().map(|client| client.kind)
}

/// Where the game's package is, if it is in a usual folder.
pub fn package_folder(source: &Path) -> Option<PathBuf> {
    find(source).ok().flatten().map(|package| package.folder)
}

pub fn detect(source: &Path) -> Result<Option<RecipeKind>> {
    let Some(package) = find(source)? else { return Ok(None) };
    let client = Client::of(&package, None)?;
    let is_cargos = package.only_builds_rust() && cargo::find_pages(source, None).is_some();
    if is_shipped_built(&package, &client) {
        note(format_args!(
            "Skipping the `build` script, whose result is committed; choose the {} recipe to run it",
            client.kind
        ));
        return Ok(None);
    }
    Ok((!is_cargos).then_some(client.kind))
}

/// Whether the project has a `build` script, whichever recipe it gets.
pub fn has_build(source: &Path) -> bool {
    find(source).is_ok_and(|package| package.is_some())
}

/// A package as npm publishes it: its built `main` is committed, and it has no lockfile to repeat
/// that build with. The committed files are then the release.
fn is_shipped_built(package: &Package, client: &Client) -> bool {
    let is_built = |main: &&str| ["dist", "lib", "build"].iter().any(|folder| Path::new(main).starts_with(folder));
    let Some(main) = package.text("main").map(|main| main.trim_start_matches("./")).filter(is_built) else {
        return false;
    };
    let mut git = toolchain::command("git");
    git.current_dir(&package.folder).args(["ls-files", "--error-unmatch", "--", main]);
    !client.lockfile.exists() && !package.takes_base() && toolchain::ask(&mut git).is_some()
}

/// Builds the package in a usual folder, or else the one in `elsewhere`.
pub fn build(kind: RecipeKind, elsewhere: Option<&Path>, settings: &BuildSettings, job: &Job) -> Result<Built> {
    let package = match (find(job.source)?, elsewhere) {
        (None, Some(folder)) => Some(Package::at(folder)?),
        (usual, _) => usual,
    };
    build::build(package, kind, settings, job)
}
