//! The programs that install a Node project's packages.

use std::path::Path;

use anyhow::Result;
use perennial_site::problem;
use semver::{Version, VersionReq};

use super::{Tool, install};

/// Which release of a client a project needs.
#[derive(Debug, PartialEq)]
pub enum Release {
    /// The one in `packageManager`.
    Exactly(Version),
    /// One that keeps the lockfile's format: any in the range `fits`, or else the newest that starts with `fetch`.
    Range { fits: &'static str, fetch: &'static str },
}

impl Release {
    fn admits(&self, version: &Version) -> bool {
        match self {
            Self::Exactly(wanted) => wanted.cmp_precedence(version).is_eq(),
            Self::Range { fits, .. } => {
                let release = Version::new(version.major, version.minor, version.patch);
                VersionReq::parse(fits).is_ok_and(|range| range.matches(&release))
            }
        }
    }
}

/// The npm that came with `node`, or without one the npm on `PATH`.
pub fn npm(node: Option<&Tool>, folder: &Path) -> Result<Tool> {
    if let Some(node) = node {
        // Before 6.9 npm cannot install by date, and Node.js 10 and earlier may come with such a one.
        if node.semver().is_some_and(|version| version.major <= 10) {
            return install::from_npm("npm", "6", "npm");
        }
        let path = which::which(node.path.with_file_name("npm"))?;
        let mut asked = super::command(&path);
        super::prefer_on_path(&mut asked, &node.path)?;
        return Ok(Tool { version: super::ask(asked.arg("--version")).unwrap_or_default(), path });
    }
    Tool::probe("npm", folder).ok_or_else(|| {
        problem("this game is built with Node.js, and npm is not on PATH", "install Node.js from https://nodejs.org")
    })
}

/// pnpm, yarn or bun: the one on PATH if it will do, or else its makers' package from npm.
pub fn client(program: &str, release: &Release, folder: &Path) -> Result<Tool> {
    let will_do = |tool: &Tool| tool.semver().is_some_and(|version| release.admits(&version));
    if let Some(tool) = Tool::probe(program, folder).filter(will_do) {
        return Ok(tool);
    }
    let version = match release {
        Release::Exactly(version) => version.to_string(),
        Release::Range { fetch, .. } => fetch.to_string(),
    };
    let major: u64 = version.split('.').next().unwrap_or_default().parse()?;
    let package = if program == "yarn" && major > 1 { "@yarnpkg/cli-dist" } else { program };
    install::from_npm(package, &version, program)
}
