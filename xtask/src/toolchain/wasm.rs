//! The programs that turn a compiled wasm module into something that a page can load.

use std::path::Path;

use anyhow::Result;
use semver::Version;

use super::{Tool, install};
use crate::progress::{note, warn};

/// The release that wasm-pack uses. Some older ones break the tables that today's Rust makes.
const OLDEST_BINARYEN: u32 = 117;
/// Named exactly, so that two machines make the same bytes.
const BINARYEN: &str = "121";
const TRUNK: &str = "0.21.14";
const WASM_PACK: &str = "0.14.0";

/// Most of wasm-bindgen-cli is its test runner. Only the crates that read a module are worth
/// optimising, and the runner's TLS is not worth compiling.
const QUICK_BINDGEN: [&str; 4] = [
    "--no-default-features",
    "--config=profile.release.opt-level=0",
    "--config=profile.release.package.walrus.opt-level=1",
    "--config=profile.release.package.wasmparser.opt-level=1",
];

/// wasm-bindgen at exactly `version`: it refuses modules compiled against any other.
pub fn bindgen(version: &Version, folder: &Path) -> Result<Tool> {
    match Tool::probe("wasm-bindgen", folder) {
        Some(tool) if tool.semver().as_ref() == Some(version) => Ok(tool),
        _ => install::from_crates_io("wasm-bindgen-cli", &version.to_string(), "wasm-bindgen", &QUICK_BINDGEN),
    }
}

/// wasm-opt, if it can be had. A game works without it.
pub fn optimiser(folder: &Path) -> Option<Tool> {
    let is_recent = |tool: &Tool| tool.version.parse().is_ok_and(|version: u32| version >= OLDEST_BINARYEN);
    let found = Tool::probe("wasm-opt", folder).filter(is_recent).or_else(|| conda("binaryen", BINARYEN, "wasm-opt"));
    if found.is_none() {
        note(format_args!("Skipping wasm-opt: put binaryen {OLDEST_BINARYEN} or later on PATH for a smaller download"));
    }
    found
}

pub fn trunk(folder: &Path) -> Result<Tool> {
    let ready = Tool::probe("trunk", folder).or_else(|| conda("trunk", TRUNK, "trunk"));
    ready.map_or_else(|| install::from_crates_io("trunk", TRUNK, "trunk", &["--debug"]), Ok)
}

pub fn wasm_pack(folder: &Path) -> Result<Tool> {
    let ready = Tool::probe("wasm-pack", folder).or_else(|| conda("wasm-pack", WASM_PACK, "wasm-pack"));
    ready.map_or_else(|| install::from_crates_io("wasm-pack", WASM_PACK, "wasm-pack", &["--debug"]), Ok)
}

fn conda(package: &str, version: &str, program: &str) -> Option<Tool> {
    let result =
        install::from_conda(&format!("conda-{package}-{version}"), &[&format!("{package}={version}")], program);
    result.inspect_err(|error| warn(format_args!("{error:#}"))).ok().flatten()
}
