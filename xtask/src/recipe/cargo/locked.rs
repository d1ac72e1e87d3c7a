//! What `Cargo.lock` says.

use std::path::Path;

use anyhow::Result;
use perennial_site::problem;
use semver::Version;
use serde::Deserialize;

use crate::files::read_text;

#[derive(Deserialize)]
pub struct Locked {
    package: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: Version,
    source: Option<String>,
}

impl Locked {
    pub fn read(path: &Path) -> Result<Self> {
        toml::from_str(&read_text(path)?).map_err(|cause| {
            problem(
                format!("Cargo.lock cannot be read: {}", cause.message()),
                "make it anew with `cargo generate-lockfile`",
            )
        })
    }

    pub fn bindgen(&self) -> Result<Version> {
        let bindgen = self.package.iter().find(|package| package.name == "wasm-bindgen");
        bindgen.map(|package| package.version.clone()).ok_or_else(|| {
            problem(
                "Cargo.lock has no wasm-bindgen, so there is nothing to make bindings with",
                "if the game is built another way, pass --command CMD --dist DIR, or set both under [build]",
            )
        })
    }

    /// The packages that are the project's own files, as opposed to downloads.
    pub fn own_packages(&self) -> Vec<&str> {
        self.package.iter().filter(|package| package.source.is_none()).map(|package| &*package.name).collect()
    }
}
