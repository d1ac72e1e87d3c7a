//! The ways in which a tool gets into the cache.

use std::path::Path;

use anyhow::Result;
use perennial_site::problem;

use super::{Tool, cache, command, has_failed, run};
use crate::{files::remove_folder, progress::note};

/// Where a conda package keeps its programs.
const CONDA_PROGRAMS: &str = if cfg!(windows) { "Library/bin" } else { "bin" };

/// `program` out of conda-forge's `packages`, kept under `name`. `None` without micromamba.
pub fn from_conda(name: &str, packages: &[&str], program: &str) -> Result<Option<Tool>> {
    if cache::find(name).is_none() && which::which("micromamba").is_err() {
        return Ok(None);
    }
    let folder = cache::get(name, |folder| {
        let mut micromamba = command("micromamba");
        micromamba.args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        let label = format!("micromamba create {}", packages.join(" "));
        run(&label, micromamba.arg(folder).args(packages), &by_hand(program))
    })?;
    installed(&folder, &Path::new(CONDA_PROGRAMS).join(program)).map(Some)
}

/// `program`, compiled from `version` of `package` on crates.io with cargo's `flags`.
pub fn from_crates_io(package: &str, version: &str, program: &str, flags: &[&str]) -> Result<Tool> {
    let folder = cache::get(&format!("{program}-{version}"), |folder| {
        let target_dir = folder.join("target");
        let install = |locking: &[&str]| {
            let mut cargo = command("cargo");
            // Away from the project, whose toolchain, target and flags are meant for the game.
            cargo.current_dir(cache::root()?).env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
            for name in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET"] {
                cargo.env_remove(name);
            }
            cargo.args(["install", package, "--version", version, "--bin", program]).args(flags).args(locking);
            cargo.arg("--root").arg(folder).arg("--target-dir").arg(&target_dir);
            let label = [&["cargo install", &format!("{package}@{version}")], locking].concat().join(" ");
            run(&label, &mut cargo, &by_hand(&format!("{program} {version}")))
        };
        match install(&["--locked"]) {
            Err(error) if has_failed(&error) => {
                note("Installing again, unlocked: what its makers locked may be gone, or too old for this compiler");
                install(&[])?;
            }
            other => other?,
        }
        remove_folder(&target_dir)
    })?;
    installed(&folder, &Path::new("bin").join(program))
}

/// `program`, out of `version` of `package` on npm.
pub fn from_npm(package: &str, version: &str, program: &str) -> Result<Tool> {
    let folder = cache::get(&format!("{program}-{version}"), |folder| {
        // Some clients put their binary in place by an install script, which npm may want allowed.
        let manifest = serde_json::json!({ "dependencies": { package: version }, "allowScripts": { package: true } });
        fs_err::create_dir_all(folder)?;
        fs_err::write(folder.join("package.json"), manifest.to_string())?;
        let mut npm = command("npm");
        npm.current_dir(folder).args(["install", "--no-audit", "--no-fund", "--ignore-scripts=false"]);
        run(&format!("npm install {package}@{version}"), &mut npm, &by_hand(&format!("{program} {version}")))
    })?;
    installed(&folder, &Path::new("node_modules/.bin").join(program))
}

fn installed(folder: &Path, program: &Path) -> Result<Tool> {
    Tool::probe(folder.join(program), folder).ok_or_else(|| {
        problem(
            format!("{} does not run", folder.join(program).display()),
            format!("delete {} to have it installed again", folder.display()),
        )
    })
}

fn by_hand(what: &str) -> String {
    format!("check your connection, or install {what} yourself and put it on PATH")
}
