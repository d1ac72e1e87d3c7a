//! Which package manager a project uses, and which release of it.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use perennial_site::problem;

use super::package::Package;
use crate::{
    files::read_text,
    recipe::Job,
    settings::RecipeKind::{self, Bun, Npm, Pnpm, Yarn},
    toolchain::{
        Tool,
        node::{self, Release},
    },
};

/// npm's come last: people who use another client leave one behind by mistake.
const LOCKFILES: [(RecipeKind, &str); 6] = [
    (Pnpm, "pnpm-lock.yaml"),
    (Yarn, "yarn.lock"),
    (Bun, "bun.lock"),
    (Bun, "bun.lockb"),
    (Npm, "package-lock.json"),
    (Npm, "npm-shrinkwrap.json"),
];

const SIGNS_OF_PNPM_10: [&str; 3] = ["BuiltDependencies", "dangerouslyAllowAllBuilds", "Checksum: sha256-"];

pub struct Client {
    pub kind: RecipeKind,
    /// Where packages are installed: the package's folder, or its workspace's.
    pub root: PathBuf,
    /// The lockfile, or where it would be.
    pub lockfile: PathBuf,
    pinned: Option<String>,
}

impl Client {
    /// The client of `package`: `chosen`, or the one in `packageManager`, or the lockfile's, or npm.
    pub fn of(package: &Package, chosen: Option<RecipeKind>) -> Result<Self> {
        let root = workspace(&package.folder)?;
        let root = root.as_ref().unwrap_or(package);
        let declared = root.text("packageManager").and_then(|text| text.split_once('@'));
        let kinds = LOCKFILES.map(|(kind, _)| kind);
        let declared_kind = declared.and_then(|(name, _)| kinds.into_iter().find(|kind| kind.to_string() == name));
        let mut lockfiles = LOCKFILES.map(|(kind, name)| (kind, root.folder.join(name)));
        lockfiles.sort_by_key(|(_, path)| !path.exists());
        let locked_kind = lockfiles[0].1.exists().then_some(lockfiles[0].0);
        let configured_kind = root.folder.join(".yarnrc.yml").exists().then_some(Yarn);
        let kind = chosen.or(declared_kind).or(locked_kind).or(configured_kind).unwrap_or(Npm);
        let (_, lockfile) =
            lockfiles.into_iter().find(|(owner, _)| *owner == kind).expect("each client has a lockfile");
        let pinned = declared.filter(|_| declared_kind == Some(kind)).map(|(_, version)| version.to_owned());
        Ok(Self { kind, root: root.folder.clone(), lockfile, pinned })
    }

    pub fn tool(&self, job: &Job) -> Result<Tool> {
        if self.kind == Npm {
            node::npm(job.node.as_ref(), &self.root)
        } else {
            node::client(&self.kind.to_string(), &self.release(job)?, &self.root)
        }
    }

    /// `tool`, which is this client or npm. A tag's `engines` may name the very release of Node.js, and gets
    /// only its major version.
    pub fn command(&self, tool: &Tool, job: &Job) -> Result<Command> {
        let mut command = job.command_of(tool)?;
        if !job.is_working_tree() {
            command.env("npm_config_engine_strict", "false");
            command
                .envs((self.kind == Yarn && tool.version.starts_with("1.")).then_some(("YARN_IGNORE_ENGINES", "true")));
        }
        Ok(command)
    }

    /// The format of a lockfile of Yarn 4's. Later releases differ from it only in their default settings.
    pub fn yarn_4_format(&self) -> Option<u32> {
        let text = read_text(&self.lockfile).ok().filter(|_| self.kind == Yarn)?;
        text.lines().find_map(|line| line.strip_prefix("  version:")?.trim().parse().ok()).filter(|format| *format >= 8)
    }

    fn release(&self, job: &Job) -> Result<Release> {
        let Some(pinned) = &self.pinned else {
            if self.kind == Yarn && !self.lockfile.exists() && self.root.join(".yarnrc.yml").exists() {
                return Ok(Release::Range { fits: ">=2", fetch: "4" });
            }
            let lockfile = read_text(&self.lockfile).unwrap_or_default();
            return Ok(release_that_reads(self.kind, &lockfile).unwrap_or_else(|| self.recent_pnpm(&lockfile, job)));
        };
        // A hash may follow the version.
        let version = pinned.split('+').next().unwrap_or_default().parse().map_err(|_| {
            problem(
                format!("`packageManager` in package.json has {pinned:?} in place of a version"),
                format!("give an exact version, as in \"{}@1.2.3\", or remove the key", self.kind),
            )
        })?;
        Ok(Release::Exactly(version))
    }

    /// pnpm 9 and all later releases write one format, but only 9 runs packages' install scripts unasked, and 11
    /// no longer reads the settings of 10. In the working tree, the developer's own release stays.
    fn recent_pnpm(&self, lockfile: &str, job: &Job) -> Release {
        let [manifest, workspace] =
            ["package.json", "pnpm-workspace.yaml"].map(|name| read_text(&self.root.join(name)).unwrap_or_default());
        let has = |sign: &str| [lockfile, &manifest, &workspace].iter().any(|text| text.contains(sign));
        let (fits, fetch) = if has("allowBuilds") {
            (">=10.26", "10")
        } else if SIGNS_OF_PNPM_10.into_iter().any(has) || !workspace.is_empty() && !workspace.contains("packages:") {
            ("10", "10")
        } else {
            ("9", "9")
        };
        Release::Range { fits: if job.is_working_tree() { ">=9" } else { fits }, fetch }
    }
}

/// The workspace around `folder`, within its repository, unless `folder` has a lockfile of its own.
fn workspace(folder: &Path) -> Result<Option<Package>> {
    for up in folder.ancestors() {
        if LOCKFILES.iter().any(|(_, name)| up.join(name).exists()) {
            return Ok(Package::read(up)?.filter(Package::is_workspace));
        }
        if up.join(".git").exists() {
            break;
        }
    }
    Ok(None)
}

/// A frozen install fails on a lockfile that the client would want to convert. `None` where its format does not tell.
fn release_that_reads(kind: RecipeKind, lockfile: &str) -> Option<Release> {
    let value =
        |key: &str| lockfile.lines().find_map(|line| Some(line.strip_prefix(key)?.trim().trim_matches(['\'', '"'])));
    let (fits, fetch) = match (kind, value("lockfileVersion:"), value("  version:")) {
        (Pnpm, Some("5" | "5.0" | "5.1" | "5.2" | "5.3"), _) => ("6", "6"),
        (Pnpm, Some("5.4"), _) => ("7", "7"),
        (Pnpm, Some("6.0" | "6.1"), _) => ("8", "8"),
        (Pnpm, ..) => return None,
        (Yarn, _, Some("4")) => ("2", "2"),
        (Yarn, _, Some("5" | "6")) => ("3", "3"),
        (Yarn, _, Some("7" | "8")) => (">=4, <4.14", "4.13"),
        (Yarn, _, Some("9")) => ("~4.14", "4.14"),
        (Yarn, _, Some(_)) => (">=4.15", "4"),
        (Yarn, _, None) => ("1", "1"),
        _ => (">=1", "1"),
    };
    Some(Release::Range { fits, fetch })
}
