//! Where each file of a build came from: git, the build, or neither.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    io::{Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{
    archive::file_list::record_of_file,
    git,
    publish::kinds,
    recipe::{Built, Job, output::Watch},
    toolchain,
};

/// Folders that bundlers copy into their output as they are.
const COPIED_FOLDERS: [&str; 3] = ["public", "static", "assets"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameFrom {
    /// Or from a project that has no repository.
    Git,
    /// Or from an engine that exported into a folder of its own.
    Build,
    /// A database, log or backup in a folder where git cannot tell what belongs.
    LeftBehind,
    /// It lay in the project untracked, or is the build's copy of a file that did.
    Elsewhere,
}

pub struct Provenance<'a> {
    job: &'a Job<'a>,
    real_source: PathBuf,
    /// From the project's folder. `None` when no repository covers the project.
    tracked: Option<BTreeSet<PathBuf>>,
    /// The working tree before the build, if anything was built there.
    before: Option<&'a Watch<'a>>,
    /// The untracked files that the build may have copied, by their last name.
    loose: HashMap<&'a std::ffi::OsStr, Vec<&'a Path>>,
    is_export: bool,
    holds_source: bool,
}

impl<'a> Provenance<'a> {
    pub fn new(built: &Built, job: &'a Job<'a>, before: Option<&'a Watch<'a>>) -> Result<Self> {
        let real_source = fs_err::canonicalize(job.source)?;
        let mut all = Self {
            job,
            real_source,
            tracked: git::tracked_files(job.source)?,
            before,
            loose: HashMap::new(),
            is_export: false,
            holds_source: built.holds_source,
        };
        let folder = built.folder.as_deref().filter(|folder| *folder != job.source);
        all.is_export = folder.is_some_and(|folder| all.tracked.is_some() && !all.tracks_in(folder));
        for file in before.into_iter().flat_map(Watch::files) {
            if all.tracked.is_some() && !all.is_tracked(file) && !folder.is_some_and(|folder| file.starts_with(folder))
            {
                all.loose.entry(file.file_name().unwrap_or_default()).or_default().push(file);
            }
        }
        Ok(all)
    }

    pub fn of(&self, name: &str, file: &Path) -> CameFrom {
        if self.is_tracked(file) {
            return CameFrom::Git;
        }
        // Nothing watches a folder of source for the dot files that a build writes.
        let was_there = self.holds_source && kinds::is_hidden(name)
            || self.job.is_working_tree() && self.before.is_none_or(|before| before.is_unchanged(file));
        let is_taken_whole = self.is_export || self.tracked.is_none();
        if self.is_copy_of_untracked(name, file) {
            CameFrom::Elsewhere
        } else if !was_there || name.starts_with("node_modules/") {
            CameFrom::Build
        } else if !is_taken_whole {
            CameFrom::Elsewhere
        } else if kinds::is_record(name) {
            CameFrom::LeftBehind
        } else if self.is_export && !kinds::is_hidden(name) {
            CameFrom::Build
        } else {
            CameFrom::Git
        }
    }

    fn is_tracked(&self, file: &Path) -> bool {
        let Some(tracked) = &self.tracked else { return false };
        let is_in = |source: &Path, file: &Path| file.strip_prefix(source).is_ok_and(|path| tracked.contains(path));
        is_in(self.job.source, file) || fs_err::canonicalize(file).is_ok_and(|real| is_in(&self.real_source, &real))
    }

    fn tracks_in(&self, folder: &Path) -> bool {
        let (Some(tracked), Ok(folder)) = (&self.tracked, folder.strip_prefix(self.job.source)) else { return false };
        let mut inside = tracked.range(folder.to_owned()..).take_while(|path| path.starts_with(folder));
        // A `.gitkeep` or a `.gitignore` only holds the folder open.
        inside.any(|path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".git")))
    }

    /// An equal file in an old output folder is no source, so the original must lie among the project's own files.
    fn is_copy_of_untracked(&self, name: &str, file: &Path) -> bool {
        let is_source_folder =
            |folder: &Path| self.tracks_in(folder) || COPIED_FOLDERS.iter().any(|it| folder.ends_with(it));
        let is_original = |loose: &&Path| {
            *loose != file
                && loose.ends_with(name)
                && loose.ancestors().nth(name.split('/').count()).is_some_and(is_source_folder)
                && self.before.is_some_and(|before| before.is_unchanged(loose))
                && record_of_file(loose).is_ok_and(|record| record_of_file(file).is_ok_and(|other| other == record))
        };
        file.file_name().and_then(|name| self.loose.get(name)).is_some_and(|all| all.iter().any(is_original))
    }
}

/// Those of `names`, which are paths from `folder`, that `git archive` would leave out.
pub fn export_ignored<'n>(folder: &Path, names: &[&'n str]) -> Result<HashSet<&'n str>> {
    let with_folders = |name: &'n str| name.match_indices('/').map(move |(end, _)| &name[..=end]).chain([name]);
    let paths: BTreeSet<_> = names.iter().flat_map(|name| with_folders(name)).collect();
    let mut list = tempfile::tempfile()?;
    list.write_all(paths.into_iter().flat_map(|path| [path, "\0"]).collect::<String>().as_bytes())?;
    list.rewind()?;
    let mut git = toolchain::command("git");
    git.current_dir(folder).args(["check-attr", "-z", "--stdin", "export-ignore"]).stdin(list);
    let answer = toolchain::ask(&mut git).unwrap_or_default();
    let fields: Vec<_> = answer.split('\0').collect();
    let marked: HashSet<_> = fields.chunks_exact(3).filter(|row| row[2] == "set").map(|row| row[0]).collect();
    Ok(names.iter().copied().filter(|name| with_folders(name).any(|path| marked.contains(path))).collect())
}
