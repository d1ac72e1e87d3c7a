//! A frozen version's source in the user's cache, and the commands that run there.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use perennial_site::problem;
use sha2::{Digest, Sha256};

use crate::{
    archive::Version,
    freeze::{Checkout, recorded_revision},
    git::Repository,
    project::Project,
    recipe,
    settings::{BuildSettings, FrozenBackendSettings},
    toolchain::{self, Tool, cache},
};

pub struct ServerCheckout {
    /// The project's folder, as it was.
    pub folder: PathBuf,
    node: Option<Tool>,
    env: BTreeMap<String, String>,
}

impl ServerCheckout {
    /// Checks the version's commit out and runs `prepare` there, unless an earlier run has.
    pub fn prepared(project: &Project, version: &Version, settings: &FrozenBackendSettings) -> Result<Self> {
        let commit = commit_of(version)?;
        // Its own, since a server may write beside its code.
        let inputs = format!("{:?}", (&project.root, &version.name, &settings.path, &settings.prepare, &settings.env));
        let name = format!("backend-{commit:.12}-{:.12}", hex::encode(Sha256::digest(inputs)));
        let open = |folder: &Path| -> Result<Self> {
            let node = recipe::node_of_the_day(folder, version.date.parse().ok())?;
            Ok(Self { folder: folder.into(), node, env: settings.env.clone() })
        };
        open(&cache::get(&name, |folder| {
            let repository = Repository::open(project)?;
            let revision = recorded_revision(&repository, version, commit)?;
            let from_the_top = BuildSettings { command: Some(settings.command.clone()), ..BuildSettings::default() };
            copy(&Checkout::new(project, &repository, &revision, &from_the_top)?.source, folder)?;
            let Some(line) = &settings.prepare else { return Ok(()) };
            let help = format!("correct `prepare` under [[versions.{}.backend]]", version.name);
            toolchain::run(line, &mut open(folder)?.command(line)?, &help)
        })?)
    }

    pub fn command(&self, line: &str) -> Result<Command> {
        let mut command = toolchain::shell(line, toolchain::command_without_secrets);
        if let Some(node) = &self.node {
            toolchain::prefer_on_path(&mut command, &node.path)?;
        }
        command.current_dir(&self.folder).envs(&self.env);
        Ok(command)
    }
}

pub fn commit_of(version: &Version) -> Result<&str> {
    version.commit.as_deref().ok_or_else(|| {
        problem(
            format!("{} was frozen from an export, so there is no source for its backend", version.name),
            "freeze it from its tag, or run its server yourself under [[serve.backend]]",
        )
    })
}

/// Without git's own entries, which lead to the project and to the credentials in its remotes.
fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from).into_iter().filter_entry(|entry| entry.file_name() != ".git") {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        match entry.file_type() {
            kind if kind.is_dir() => fs_err::create_dir_all(target)?,
            #[cfg(unix)]
            kind if kind.is_symlink() => fs_err::os::unix::fs::symlink(fs_err::read_link(entry.path())?, target)?,
            _ => drop(fs_err::copy(entry.path(), target)?),
        }
    }
    Ok(())
}
