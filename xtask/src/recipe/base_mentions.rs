//! Looks through a project's source for code that asks where the game lives.

use std::path::Path;

use super::collect;
use crate::inspect::base_mentions::{reads_runtime_base, reads_variable};

/// Code that people write is far smaller.
const LARGEST_SOURCE_BYTES: u64 = 1 << 20;
const PROSE: [&str; 4] = ["md", "txt", "rst", "adoc"];

/// Whether a file of the project, other than its documents and comments, reads the base.
pub fn in_source(source: &Path) -> bool {
    let is_source = |entry: &ignore::DirEntry| {
        let is_others = entry.file_name() == ".git" || entry.file_name() == "node_modules";
        let is_ours = entry.file_type().is_some_and(|kind| kind.is_dir()) && collect::is_ours(entry.path());
        !is_others && !is_ours
    };
    let mut walk = ignore::WalkBuilder::new(source);
    walk.hidden(false)
        .git_global(false)
        .parents(false)
        .max_filesize(Some(LARGEST_SOURCE_BYTES))
        .filter_entry(is_source);
    let is_prose =
        |path: &Path| path.extension().is_some_and(|it| PROSE.iter().any(|kind| it.eq_ignore_ascii_case(kind)));
    let files = walk.build().flatten().filter(|entry| entry.path().is_file() && !is_prose(entry.path()));
    files
        .filter_map(|entry| std::fs::read(entry.path()).ok())
        .any(|bytes| reads_variable(&bytes) || reads_runtime_base(&bytes))
}
