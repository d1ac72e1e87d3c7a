//! A git branch as a target. The site becomes one commit, made from objects alone: the working
//! tree, the index and HEAD are never touched, and until the branch moves nothing has happened.

mod blobs;
mod commit;
mod lock;
mod pack;
mod remote;
mod tip;
mod tree;

use std::collections::BTreeMap;

use anyhow::Result;
use git2::{FileMode, ObjectType, Oid, build::TreeUpdateBuilder};
use perennial_site::{BasePath, problem};

use super::{
    record::{RECORD_FILE, Record},
    site::PlannedSite,
    target::{ContentIds, Survey, Target},
};
use crate::{git::Repository, progress::note, project::Project};
use lock::Lock;
use remote::Remote;

pub const PAGES_BRANCH: &str = "gh-pages";

/// The name of the remote that `branch` goes to, or of the usual one.
pub fn remote_of(repository: &Repository, branch: Option<&str>) -> Option<String> {
    Remote::of(repository.git(), branch.unwrap_or(PAGES_BRANCH)).map(|remote| remote.name)
}

pub struct Branch {
    git: git2::Repository,
    name: String,
    /// The site's folder within it: empty, or ending in a slash.
    folder: String,
    /// Where the local branch was when this run began.
    local: Option<Oid>,
    /// The commit to build on.
    parent: Option<Oid>,
    /// The whole branch's tree so far.
    tree: Option<Oid>,
    /// The blob of each SHA-256 that the branch has, so that no bytes go into git twice.
    blobs: BTreeMap<String, Oid>,
    push_to: Option<Remote>,
    lock: Lock,
}

impl Branch {
    pub fn open(project: &Project, name: &str, push: bool) -> Result<Self> {
        let git = Repository::open(project)?.into_git();
        tip::refuse_unusable(&git, name)?;
        let lock = Lock::take(&git)?;
        let git = lock.repository()?;
        let remote = Remote::of(&git, name);
        let push_to = push.then(|| Remote::require(remote.clone())).transpose()?;
        push_to.as_ref().map_or(Ok(()), |remote| remote.fetch(&git))?;
        let local = git.refname_to_id(&format!("refs/heads/{name}")).ok();
        let parent = tip::choose(&git, name, local, remote.as_ref())?;
        let tree = parent.map(|parent| git.find_commit(parent).map(|commit| commit.tree_id())).transpose()?;
        Ok(Self {
            git,
            name: name.into(),
            folder: String::new(),
            local,
            parent,
            tree,
            blobs: BTreeMap::new(),
            push_to,
            lock,
        })
    }
}

impl Target for Branch {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.entry(&self.in_folder(path))?.filter(|entry| entry.kind() == Some(ObjectType::Blob));
        file.map(|file| Ok(self.git.find_blob(file.id())?.content().into())).transpose()
    }

    fn enter(&mut self, folder: &BasePath) -> Result<()> {
        self.folder = folder.as_str()[1..].into();
        for (end, _) in self.folder.match_indices('/') {
            let path = &self.folder[..end];
            if path.to_lowercase().ends_with(".git")
                || self.entry(path)?.is_some_and(|it| it.kind() != Some(ObjectType::Tree))
            {
                let what = format!("{path} cannot be a folder of the branch {}", self.name);
                return Err(problem(what, "set another `base`, or `folder` under [deploy]"));
            }
        }
        if !folder.is_root() {
            note(format_args!("The site goes to {} in the branch {}", self.folder, self.name));
        }
        tip::refuse_dropping_others(&self.git, &self.name, self.local, self.parent, &self.folder)
    }

    fn pushed_record(&self) -> Result<Option<Record>> {
        let Some(remote) = &self.push_to else { return Ok(None) };
        let found = self.git.revparse_single(&format!("{}:{}", remote.tracking(), self.in_folder(RECORD_FILE)));
        let is_behind = self.git.refname_to_id(&remote.tracking()).ok() != self.parent;
        found.ok().filter(|_| is_behind).map(|it| Record::parse(it.peel_to_blob()?.content())).transpose()
    }

    fn survey(&self, record: &Record, site: &PlannedSite) -> Result<Survey> {
        let mut survey = Survey::default();
        let Some(tree) = self.own_tree()? else { return Ok(survey) };
        self.walk(&tree, "", &mut |path, blob| {
            let held = blob.filter(|_| site.has(&path) || record.names(&path));
            let held = held.map(|blob| blobs::identify(&self.git, record, &path, blob)).transpose()?;
            survey.entries.insert(path, held);
            Ok(())
        })?;
        Ok(survey)
    }

    fn announce(&mut self, record: &Record) -> Result<()> {
        let known =
            record.files.values().filter_map(|it| Some((it.sha256.clone(), it.content_id.as_ref()?.parse().ok()?)));
        self.blobs = known.collect();
        Ok(())
    }

    fn send(&mut self, site: &PlannedSite, waves: &[Vec<&str>]) -> Result<ContentIds> {
        let paths = waves.concat();
        for (path, holder) in paths.iter().filter_map(|path| Some((path, site.holders.get(*path)?))) {
            if !self.blobs.contains_key(&site.file(path).sha256) {
                let blob = self.entry(&self.in_folder(holder))?.map(|entry| entry.id());
                self.blobs.extend(blob.map(|blob| (site.file(path).sha256.clone(), blob)));
            }
        }
        blobs::write(&self.lock, site, &paths, &mut self.blobs)?;
        let (mut edits, mut ids) = (TreeUpdateBuilder::new(), ContentIds::new());
        for path in paths {
            let blob = self.blobs[&site.file(path).sha256];
            edits.upsert(self.in_folder(path), blob, FileMode::Blob);
            ids.insert(path.into(), blob.to_string());
        }
        self.update(edits).map(|()| ids)
    }

    fn remove(&mut self, paths: &[String]) -> Result<()> {
        let mut edits = TreeUpdateBuilder::new();
        for path in paths {
            edits.remove(self.in_folder(path));
        }
        self.update(edits)
    }

    fn write_record(&mut self, record: &Record) -> Result<()> {
        let mut edits = TreeUpdateBuilder::new();
        edits.upsert(self.in_folder(RECORD_FILE), self.git.blob(&record.to_json()?)?, FileMode::Blob);
        self.update(edits)
    }

    fn finish(&mut self, site: &PlannedSite, subject: &str) -> Result<()> {
        self.turn_jekyll_off()?;
        let Some(tree) = self.tree()? else { return Ok(()) };
        let tip = commit::on_top_of(&self.git, self.parent, &tree, (subject, &site.manifest.layout), &self.folder)?;
        if Some(tip) != self.local {
            // The build took time, in which the branch may have been checked out.
            tip::refuse_unusable(&self.git, &self.name)?;
            self.lock.move_branch(&self.git, &self.name, self.local, tip)?;
        }
        self.push_to.as_ref().map_or(Ok(()), |remote| remote.push(&self.git))
    }
}
