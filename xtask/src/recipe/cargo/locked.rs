//! What `Cargo.lock` says.

use std::path::Path;

use anyhow::Result;
use cargo_lock::Lockfile;
use perennial_site::problem;
use semver::Version;

use crate::files::read_text;

pub struct Locked(Lockfile);

impl Locked {
    pub fn read(path: &Path) -> Result<Self> {
        read_text(path)?.parse().map(Self).map_err(|cause| {
            problem(
                format!("Cargo.lock cannot be read: {cause}"),
                "make it anew with `cargo generate-lockfile`, or update Perennial if it is in a new format",
            )
        })
    }

    pub fn bindgen(&self) -> Result<Version> {
        let bindgen = self.0.packages.iter().find(|package| package.name.as_str() == "wasm-bindgen");
        bindgen.map(|package| package.version.clone()).ok_or_else(|| {
            problem(
                "Cargo.lock has no wasm-bindgen, so there is nothing to make bindings with",
                "if the game is built another way, pass --command CMD --dist DIR, or set both under [build]",
            )
        })
    }

    /// The packages that are the project's own files, as opposed to downloads.
    pub fn own_packages(&self) -> Vec<&str> {
        self.0.packages.iter().filter(|package| package.source.is_none()).map(|package| package.name.as_str()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_and_the_newest_format_are_read() {
        let source = "registry+https://example.com/index";
        let bindgen = format!("[[package]]\r\nname = 'wasm-bindgen'\r\nversion = '0.2.50'\r\nsource = '{source}'\r\n");
        let game = "[[package]]\nname = 'game'\nversion = '0.1.0'\n";
        let from_git =
            "[[package]]\nname = 'a'\nversion = '1.0.0'\nsource = 'git+https://example.com/a?branch=b%2Fc#12'\n";
        for text in [
            format!("\u{feff}{bindgen}{game}dependencies = ['wasm-bindgen 0.2.50 ({source})']\n[metadata]\n"),
            format!("version = 4\n{bindgen}{from_git}{game}dependencies = ['a', 'wasm-bindgen']\n"),
        ] {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs_err::write(&file, &text).unwrap();
            let locked = Locked::read(file.path()).unwrap();
            assert_eq!((locked.bindgen().unwrap(), locked.own_packages()), (Version::new(0, 2, 50), vec!["game"]));
        }
    }
}
