//! Looking things up in the repository that holds the project.

use std::path::{Path, PathBuf};

use anyhow::Result;
use git2::{ErrorCode, Oid};
use perennial_site::problem;

use super::{Revision, TagVersion};
use crate::{
    project::Project,
    settings::{self, nearest},
};

const MOST_SUGGESTIONS: usize = 3;
const IMPORT_HINT: &str = "to freeze a finished export without git, pass --from DIR_OR_ZIP";

pub struct Repository {
    pub(super) git: git2::Repository,
    /// The top of the user's checkout.
    pub(super) top: PathBuf,
    /// The project's folder within it; empty when the project is the whole repository.
    pub subfolder: PathBuf,
}

impl Repository {
    pub fn open(project: &Project) -> Result<Self> {
        Self::around(&project.root)
    }

    /// The nearest repository that holds `folder`.
    pub fn around(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let none = || {
            let help = format!("run this in your game's repository; {IMPORT_HINT}");
            problem(format!("{shown} is not in a git repository"), help)
        };
        let git = git2::Repository::discover(folder).map_err(|error| match error.code() {
            ErrorCode::NotFound => none(),
            _ => problem(
                format!("cannot open the git repository of {shown}: {}", error.message()),
                format!("see that `git status` works there, or use a plain clone; {IMPORT_HINT}"),
            ),
        })?;
        let top = git.workdir().ok_or_else(none)?.to_owned();
        let subfolder = fs_err::canonicalize(folder)?.strip_prefix(fs_err::canonicalize(&top)?)?.to_owned();
        Ok(Self { git, top, subfolder })
    }

    pub fn git_dir(&self) -> &Path {
        self.git.path()
    }

    pub fn git(&self) -> &git2::Repository {
        &self.git
    }

    pub fn into_git(self) -> git2::Repository {
        self.git
    }

    /// The tags that have a version in them, oldest version first.
    pub(super) fn version_tags(&self) -> Result<Vec<(TagVersion, String)>> {
        let mut tags: Vec<_> =
            self.tags()?.into_iter().filter_map(|tag| Some((TagVersion::parse(&tag)?, tag))).collect();
        tags.sort();
        Ok(tags)
    }

    pub fn tags(&self) -> Result<Vec<String>> {
        let names = self.git.tag_names(None)?;
        Ok(names.iter_bytes().filter_map(|name| str::from_utf8(name).ok()).map(String::from).collect())
    }

    pub fn tag(&self, name: &str) -> Result<Option<Revision>> {
        let reference = self.git.find_reference(&format!("refs/tags/{name}")).ok();
        reference.map(|reference| Revision::of_tag(name, &reference)).transpose()
    }

    /// Anything that git takes for a commit: an id, a branch, `HEAD~2`.
    pub fn revision(&self, typed: &str) -> Result<Revision> {
        let Ok((object, _)) = self.git.revparse_ext(typed) else { return Err(self.unknown(typed)?) };
        let as_tag = typed.trim_start_matches("refs/").strip_prefix("tags/").map(|name| self.tag(name));
        match as_tag.transpose()?.flatten() {
            Some(tag) => Ok(tag),
            None => object
                .peel_to_commit()
                .map(|commit| Revision::of_commit(&commit))
                .or_else(|_| Err(self.unknown(typed)?)),
        }
    }

    /// The commit with this id, or else any that has this tree, as after a rewrite of history.
    pub fn recorded(&self, commit: &str, tree: Option<&str>) -> Result<Option<Revision>> {
        if let Ok(commit) = Oid::from_str(commit).and_then(|id| self.git.find_commit(id)) {
            return Ok(Some(Revision::of_commit(&commit)));
        }
        let Some(tree) = tree.and_then(|tree| Oid::from_str(tree).ok()) else { return Ok(None) };
        let mut walk = self.git.revwalk()?;
        walk.push_glob("*")?;
        if self.git.head_detached()? {
            walk.push_head()?;
        }
        let mut commits = walk.map_while(|id| self.git.find_commit(id.ok()?).ok());
        Ok(commits.find(|commit| commit.tree_id() == tree).map(|commit| Revision::of_commit(&commit)))
    }

    pub(super) fn is_behind_head(&self, tag: &str) -> bool {
        self.is_behind(tag, "HEAD")
    }

    pub(super) fn is_behind(&self, tag: &str, reference: &str) -> bool {
        let commit = |name: &str| Some(self.git.find_reference(name).ok()?.peel_to_commit().ok()?.id());
        let ends = commit(reference).zip(commit(&format!("refs/tags/{tag}")));
        ends.is_some_and(|(head, tagged)| head == tagged || self.git.graph_descendant_of(head, tagged) == Ok(true))
    }

    /// Whether the commit `later` was made on top of `earlier`.
    pub fn descends_from(&self, later: &str, earlier: Oid) -> bool {
        Oid::from_str(later).and_then(|later| self.git.graph_descendant_of(later, earlier)) == Ok(true)
    }

    /// The remote's address as it is written, and as `insteadOf` rewrites it.
    pub fn remote_urls(&self, name: &str) -> Vec<String> {
        let written = self.git.config().and_then(|config| config.get_string(&format!("remote.{name}.url")));
        let used = self.git.find_remote(name).map(|remote| String::from_utf8_lossy(remote.url_bytes()).into_owned());
        [written, used].into_iter().flatten().collect()
    }

    /// Whether there is such a thing as `main:README.md`.
    pub fn has_object(&self, name: &str) -> bool {
        self.git.revparse_single(name).is_ok()
    }

    /// Whether the folder at `path`, which starts from the repository's top, is a project of its own.
    pub fn has_project_in(&self, path: &Path) -> bool {
        Project::is_marked(&self.top.join(path))
    }

    /// Whether the project is a subfolder, and another one is tracked or lies beside it.
    pub fn has_other_projects(&self) -> bool {
        let Some(above) = self.subfolder.parent() else { return false };
        let is_other = |folder: &Path| !folder.starts_with(&self.subfolder);
        let is_others_settings = |entry: git2::IndexEntry| {
            let path = PathBuf::from(&*String::from_utf8_lossy(&entry.path));
            path.ends_with(settings::FILE_NAME) && is_other(&path)
        };
        let mut beside = self.top.join(above).read_dir().into_iter().flatten().flatten();
        beside.any(|it| is_other(&above.join(it.file_name())) && Project::is_marked(&it.path()))
            || self.git.index().is_ok_and(|index| index.iter().any(is_others_settings))
    }

    /// How to get tags and commits that this clone lacks.
    pub fn fetch_hint(&self) -> &'static str {
        if self.git.is_shallow() {
            "this clone is shallow: run `git fetch --unshallow --tags` \
             (in GitHub Actions, check out with `fetch-depth: 0`)"
        } else {
            "`git fetch --tags` gets the tags that this clone lacks"
        }
    }

    fn unknown(&self, typed: &str) -> Result<anyhow::Error> {
        let tags = self.tags()?;
        let version = TagVersion::parse(typed);
        let mut near: Vec<_> = tags
            .iter()
            .filter(|tag| version.is_some() && TagVersion::parse(tag) == version)
            .map(String::as_str)
            .collect();
        if near.is_empty() {
            near = nearest(typed, tags.iter().map(String::as_str));
        }
        near.truncate(MOST_SUGGESTIONS);
        let guess = match (near.is_empty(), tags.is_empty()) {
            (false, _) => format!("did you mean {}? If not,", near.join(" or ")),
            (true, false) => "`git tag` lists the tags;".into(),
            (true, true) => "there are no tags here: `git tag NAME` makes one, and".into(),
        };
        Ok(problem(format!("there is no tag or commit {typed:?}"), format!("{guess} {}", self.fetch_hint())))
    }
}
