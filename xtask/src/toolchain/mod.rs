//! Other people's programs: finding them, installing them into the user's cache, and running them.

pub mod cache;
mod credentials;
mod environment;
mod install;
pub mod node;
pub mod nodejs;
mod process;
mod process_group;
pub mod rust;
pub mod wasm;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use semver::Version;

pub use environment::{
    command, command_with_credentials, command_without_secrets, prefer_on_path, put_first_on_path, shell,
};
pub use process::{ask, has_failed, output, run, with_time_limit};
pub use process_group::ProcessGroup;

/// A program that was found and that runs.
#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
}

impl Tool {
    /// Asks `program` for its version. Version managers answer by the folder that it is asked in.
    pub fn probe(program: impl AsRef<Path>, folder: &Path) -> Option<Self> {
        let path = which::which(program.as_ref()).ok()?;
        let answer = ask(command(&path).arg("--version").current_dir(folder))?;
        let mut words = answer.split_whitespace().map(|word| word.trim_start_matches('v'));
        Some(Self { version: words.find(|word| word.starts_with(|c: char| c.is_ascii_digit()))?.to_owned(), path })
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn command(&self) -> Command {
        command(&self.path)
    }

    pub fn semver(&self) -> Option<Version> {
        self.version.parse().ok()
    }
}
