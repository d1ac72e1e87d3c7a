//! The cargo recipe: a folder of pages, and the bindings of each crate that they load.

mod bindings;
mod build_dir;
mod crates;
mod loads;
mod locked;
mod pages;
mod workspace;

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::problem;

use super::{Built, Job, collect, folders, source};
use crate::{
    progress::warn,
    settings::{BuildSettings, RecipeKind},
    toolchain::{self, rust::WASM_TARGET, wasm},
};
use bindings::Binder;

pub use build_dir::BuildDir;
pub use crates::{Target, read_toml, targets};
pub use workspace::Workspace;

pub const BUILD_HELP: &str = "correct what the log reports, and commit an up-to-date Cargo.lock; if the game needs \
                              other flags, pass --command CMD --dist DIR, or set both under [build]";

/// The folder of pages, if the project has one that loads a crate.
pub fn find_pages(source: &Path, entry: Option<&str>) -> Option<PathBuf> {
    let targets = targets(source);
    if targets.is_empty() { None } else { pages::find(source, &targets, entry) }
}

pub fn build(settings: &BuildSettings, job: &Job) -> Result<Built> {
    let targets = targets(job.source);
    let pages = folders::named(settings, job.source)?.or_else(|| find_pages(job.source, settings.entry.as_deref()));
    let pages = folders::existing(pages.ok_or_else(|| nothing_loaded(&targets))?, job.source)?;
    let mut built = source::list(RecipeKind::Cargo, &pages, settings, job, |_| false)?;
    built.files.retain(|name, _| !is_source(name));
    let all_wanted = pages::wanted(&pages, &targets, |name| built.files.contains_key(name));
    if all_wanted.is_empty() {
        return Err(nothing_loaded(&targets));
    }

    let (dir, scratch) = (BuildDir::lock(job.project)?, built.scratch()?);
    let optimiser = wasm::optimiser(job.source);
    for (index, wanted) in all_wanted.iter().enumerate() {
        let workspace = Workspace::open(&wanted.target.folder, job, &dir)?;
        let module = compile(&wanted.target, &workspace, &dir)?;
        let bindgen = wasm::bindgen(&workspace.bindgen, job.source)?;
        let binder = Binder { bindgen: &bindgen, optimiser: optimiser.as_ref(), wanted };
        let out = scratch.join(index.to_string());
        if job.is_working_tree() {
            binder.bind_cached(&module, &out, &dir.path.join("bindings"))?;
        } else {
            binder.bind(&module, &out)?;
            warn_of_checkout_path(&out.join(format!("{}_bg.wasm", wanted.stem)), job)?;
        }
        built.files.extend(collect::whole(&out)?.into_iter().map(|(name, path)| (wanted.folder.clone() + &name, path)));
        built.record([&workspace.rust.rustc, &bindgen].into_iter().chain(&optimiser));
    }
    Ok(built)
}

/// One crate to a run of cargo, which would otherwise give each the features of all.
fn compile(target: &Target, workspace: &Workspace, dir: &BuildDir) -> Result<PathBuf> {
    let mut cargo = workspace.command(&workspace.rust.cargo)?;
    cargo.args(["build", "--locked", "--profile", workspace.profile, "--target", WASM_TARGET]);
    // Without this, a crate at the root of a workspace would stand for its default members.
    cargo.arg("--package").arg(&target.package);
    cargo.arg(if target.is_library { "--lib".into() } else { format!("--bin={}", target.name) });
    toolchain::run(&format!("cargo build -p {}", target.package), &mut cargo, BUILD_HELP)?;
    Ok(dir.target().join(WASM_TARGET).join(workspace.profile).join(format!("{}.wasm", target.name)))
}

fn warn_of_checkout_path(module: &Path, job: &Job) -> Result<()> {
    if memchr::memmem::find(&fs_err::read(module)?, job.source.as_os_str().as_encoded_bytes()).is_some() {
        warn(format_args!(
            "{} holds the path that it was built in, as env!(\"CARGO_MANIFEST_DIR\") gives it, so a rebuild will differ",
            module.file_name().unwrap_or_default().display()
        ));
    }
    Ok(())
}

fn is_source(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    ["Cargo.toml", "Cargo.lock", "rust-toolchain.toml", "rustfmt.toml"].contains(&file)
        || [".rs", ".d.ts"].iter().any(|ending| file.ends_with(ending))
        || ["tsconfig", "jsconfig"].iter().any(|start| file.starts_with(start) && file.ends_with(".json"))
}

fn nothing_loaded(targets: &[Target]) -> anyhow::Error {
    match targets.first() {
        Some(target) => problem(
            "no page loads the bindings of a crate of this project",
            format!("name the folder of pages with --dist DIR, and have one of them import ./pkg/{}.js", target.name),
        ),
        None => problem(
            "the cargo recipe found no cdylib or binary crate",
            "check that Cargo.toml is valid, and has `crate-type = [\"cdylib\"]` under [lib]",
        ),
    }
}
