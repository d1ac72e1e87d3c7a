//! A Rust toolchain that can compile for the web.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use perennial_site::problem;
use semver::Version;

use super::{Tool, ask, command, install, prefer_on_path, run};
use crate::progress::warn;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has no wasm library for the release before this one.
const OLDEST_CONDA_RUST: Version = Version::new(1, 96, 0);

pub struct Rust {
    pub rustc: Tool,
    pub cargo: PathBuf,
}

impl Rust {
    /// The toolchain that is active in `folder` if it has the wasm target, or else one that does.
    pub fn for_wasm(folder: &Path) -> Result<Self> {
        let active = Self::active(folder);
        let version = active.as_ref().and_then(|rust| rust.rustc.semver());
        if let Some(rust) = active.filter(|rust| rust.has_wasm(folder)) {
            return Ok(rust);
        }
        let conda = || Self::from_conda(version.as_ref());
        let rustup = || Self::from_rustup(folder);
        // A project that pins its compiler, or needs a nightly one, should get that one if it can.
        let has_pin = |up: &Path| ["rust-toolchain.toml", "rust-toolchain"].iter().any(|pin| up.join(pin).exists());
        let is_particular = folder.ancestors().any(has_pin) || version.as_ref().is_some_and(|v| !v.pre.is_empty());
        let ways: [&dyn Fn() -> Result<Option<Self>>; 2] =
            if is_particular { [&rustup, &conda] } else { [&conda, &rustup] };
        for way in ways {
            match way() {
                Ok(Some(rust)) => return Ok(rust),
                Ok(None) => {}
                Err(error) => warn(format_args!("{error:#}")),
            }
        }
        Err(problem(
            format!("no Rust toolchain here has the {WASM_TARGET} target, and none could be installed"),
            format!("install Rust with rustup and run `rustup target add {WASM_TARGET}`, or put micromamba on PATH"),
        ))
    }

    fn active(folder: &Path) -> Option<Self> {
        let rustc = Tool::probe(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()), folder)?;
        Some(Self { rustc, cargo: which::which("cargo").ok()? })
    }

    fn has_wasm(&self, folder: &Path) -> bool {
        self.print(folder, &["target-libdir", "--target", WASM_TARGET]).is_some_and(|libraries| libraries.is_dir())
    }

    /// A path that `rustc --print` knows.
    pub fn print(&self, folder: &Path, what: &[&str]) -> Option<PathBuf> {
        ask(self.rustc.command().current_dir(folder).arg("--print").args(what)).map(PathBuf::from)
    }

    fn from_conda(active: Option<&Version>) -> Result<Option<Self>> {
        let oldest = OLDEST_CONDA_RUST;
        let version = active.filter(|active| active.pre.is_empty() && **active > oldest).unwrap_or(&oldest);
        let packages = [&*format!("rust={version}"), &*format!("rust-std-{WASM_TARGET}={version}")];
        let rustc = install::from_conda(&format!("rust-{version}"), &packages, "rustc")?;
        rustc.map(|rustc| Ok(Self { cargo: which::which(rustc.path.with_file_name("cargo"))?, rustc })).transpose()
    }

    fn from_rustup(folder: &Path) -> Result<Option<Self>> {
        if which::which("rustup").is_err() {
            return Ok(None);
        }
        let mut rustup = command("rustup");
        rustup.current_dir(folder).args(["target", "add", WASM_TARGET]);
        run(&format!("rustup target add {WASM_TARGET}"), &mut rustup, "check your connection")?;
        Ok(Self::active(folder).filter(|rust| rust.has_wasm(folder)))
    }

    /// Makes `command`, and any cargo that it starts, use this toolchain.
    pub fn select(&self, command: &mut Command) -> Result<()> {
        command.env("RUSTC", &self.rustc.path).env("CARGO", &self.cargo);
        prefer_on_path(command, &self.cargo)
    }
}
