//! A site before it is written: every file, and where its bytes come from.

use std::{collections::BTreeMap, path::PathBuf};

use crate::layout::Layout;

#[derive(Debug, Default)]
pub struct SitePlan {
    pub layout: Layout,
    /// By path within the site, with `/` between folders.
    pub files: BTreeMap<String, Content>,
}

impl SitePlan {
    /// Whether a file can go at `path` without meeting a file of today's game or a version's folder.
    pub fn is_free(&self, path: &str) -> bool {
        let folder = format!("{path}/");
        let has_folder = self.files.range(folder.clone()..).next().is_some_and(|(next, _)| next.starts_with(&folder));
        let mut above = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        !has_folder && !above.any(|part| self.files.contains_key(part) || self.layout.has_version(part))
    }
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Made or edited by the tool.
    Bytes(Vec<u8>),
    /// A file of today's build.
    File(PathBuf),
    /// A file of today's build that has not changed since it was last hashed.
    Unchanged { path: PathBuf, size: u64, sha256: String },
    /// A file of the archive. It need not be read when the previous site holds these bytes, and
    /// is refused as damaged when it is read and they differ.
    Frozen { path: PathBuf, size: u64, sha256: String },
    /// Bytes that only a deploy's target has. They cannot be read through the plan.
    Deployed { size: u64, sha256: String },
}
