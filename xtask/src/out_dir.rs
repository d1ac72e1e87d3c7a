//! Which folder of a project the built site goes to.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use perennial_site::{manifest::is_marked, output, problem};

use crate::{files::read_text, project::Project};

/// Tools that copy `public/` into their own build. With a site there, each build would hold the last.
const READ_PUBLIC: [&str; 9] =
    ["vite", "astro", "next", "nuxt", "react-scripts", "vue-cli-service", "rsbuild", "snowpack", "ng"];

impl Project {
    /// The folder of the built site: `out` in the settings, or else `public/` where that is free.
    pub fn out_dir(&self) -> PathBuf {
        if let Some(out) = &self.settings.out {
            return self.root.join(out);
        }
        let (usual, other) = (self.root.join("public"), self.root.join("_site"));
        if is_marked(&other) || !output::is_ours(&usual) || self.reads_public() { other } else { usual }
    }

    /// The real path of `out`, unless replacing that folder would lose anything.
    pub fn replaceable(&self, out: &Path) -> Result<PathBuf> {
        let (real, root, archive) = (resolve(out)?, resolve(&self.root)?, resolve(&self.archive_dir())?);
        let cause = if root.starts_with(&real) {
            "holds the project itself"
        } else if real.starts_with(&archive) || archive.starts_with(&real) {
            "overlaps the archive"
        } else if real.starts_with(root.join(".git")) {
            "is git's own"
        } else {
            return output::require_ours(&real).map(|()| real);
        };
        Err(problem(
            format!("the site cannot be built in {}, which {cause}", real.display()),
            "give the site a folder of its own, such as --out _site",
        ))
    }

    pub(crate) fn reads_public(&self) -> bool {
        let package = read_text(&self.root.join("package.json")).unwrap_or_default();
        let package: serde_json::Value = serde_json::from_str(&package).unwrap_or_default();
        let scripts = package["scripts"].as_object().into_iter().flatten().filter_map(|(_, script)| script.as_str());
        let mut words = scripts.flat_map(|script| script.split([' ', '&', ';', '/']));
        let has_vite_config = |extension| self.root.join("vite.config").with_added_extension(extension).exists();
        words.any(|word| READ_PUBLIC.contains(&word)) || ["js", "ts", "mjs", "mts"].into_iter().any(has_vite_config)
    }
}

/// `path` with its links and `..` followed, though its last folders may not exist yet.
pub(crate) fn resolve(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real = dunce::canonicalize(&real).unwrap_or(real);
    }
    Ok(real)
}
