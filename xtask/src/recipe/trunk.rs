//! The trunk recipe.

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::problem;

use super::{
    Built, Job,
    cargo::{self, BuildDir, Workspace},
    collect, folders,
};
use crate::{
    files::read_text,
    settings::RecipeKind,
    toolchain::{self, wasm},
};

const SEARCH_DEPTH: usize = 3;
/// A binary that depends on one of these runs in a page.
const WEB_CRATES: [&str; 7] = ["yew", "leptos", "sycamore", "seed", "dioxus-web", "web-sys", "wasm-bindgen"];

/// The folder to run trunk in: the highest with its settings, or with a page written for it.
pub fn find(source: &Path) -> Option<PathBuf> {
    let is_for_trunk = |file: &walkdir::DirEntry| match file.file_name().to_str() {
        Some("Trunk.toml" | "Trunk.yaml" | "Trunk.json") => true,
        Some("index.html") => read_text(file.path()).is_ok_and(|page| {
            let is_bare = !page.to_lowercase().contains("<script");
            page.contains("data-trunk") || is_bare && file.path().parent().is_some_and(has_web_binary)
        }),
        _ => false,
    };
    // Below a page of another kind, it would be a tool such as a level editor.
    let depth = if folders::entry_page(source, None).is_some() { 1 } else { SEARCH_DEPTH };
    let file = folders::survey(source, depth).filter(is_for_trunk).min_by_key(walkdir::DirEntry::depth)?;
    file.path().parent().filter(|folder| crate_folder(folder, source).is_ok()).map(Path::to_owned)
}

/// Beside such a crate, a page with no script is one that trunk adds the script to.
fn has_web_binary(folder: &Path) -> bool {
    let manifest = cargo::read_toml(&folder.join("Cargo.toml"));
    let dependencies = manifest.as_ref().and_then(|toml| toml.get("dependencies"));
    folder.join("src/main.rs").is_file()
        && dependencies.is_some_and(|all| WEB_CRATES.iter().any(|name| all.get(name).is_some()))
}

pub fn build(job: &Job) -> Result<Built> {
    // trunk needs neither mark: a crate and a plain index.html are enough for it.
    let folder = find(job.source).unwrap_or_else(|| job.source.to_owned());
    let crate_folder = crate_folder(&folder, job.source)?;
    let dir = BuildDir::lock(job.project)?;
    let workspace = Workspace::open(&crate_folder, job, &dir)?;
    let trunk = wasm::trunk(&folder)?;
    // trunk downloads these two unless it finds them on PATH.
    let helpers: Vec<_> =
        wasm::optimiser(&folder).into_iter().chain([wasm::bindgen(&workspace.bindgen, &folder)?]).collect();

    let mut built = Built::new(RecipeKind::Trunk, Default::default());
    let out = built.scratch()?;
    let mut command = workspace.command(&trunk.path)?;
    helpers.iter().try_for_each(|tool| toolchain::prefer_on_path(&mut command, &tool.path))?;
    command.current_dir(&folder).env("TRUNK_SKIP_VERSION_CHECK", "true");
    // Its backtrace would push the cause of a failure out of the end of the log.
    command.env("RUST_BACKTRACE", "0");
    // trunk takes only `true` or `false` here, where other programs take any value.
    command.env("NO_COLOR", "true");
    command.args(["build", "--release", "--locked", "--dist"]).arg(&out);
    if job.reads_base() {
        command.args(["--public-url", job.base.as_str()]);
        built.built_for = job.base.clone();
    }
    toolchain::run("trunk build", &mut command, cargo::BUILD_HELP)?;

    built.files = collect::whole(&out)?;
    built.record([&workspace.rust.rustc, &trunk].into_iter().chain(&helpers));
    Ok(built)
}

/// A folder in the workspace that trunk will build: where its page is, or the nearest with a manifest.
fn crate_folder(folder: &Path, source: &Path) -> Result<PathBuf> {
    let settings = cargo::read_toml(&folder.join("Trunk.toml"));
    let page = settings.as_ref().and_then(|toml| toml.get("build")?.get("target")?.as_str()).unwrap_or("index.html");
    let page = folder.join(page);
    let above = page.ancestors().take_while(|up| up.starts_with(source)).map(Path::to_owned);
    let below = folders::survey(folder, SEARCH_DEPTH).filter_map(|file| Some(file.path().parent()?.to_owned()));
    above.chain(below).find(|candidate| candidate.join("Cargo.toml").is_file()).ok_or_else(|| {
        problem("the trunk recipe found no Cargo.toml", "pass another --recipe, or correct `recipe` in perennial.toml")
    })
}
