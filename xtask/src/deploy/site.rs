//! The files that one run makes a target hold.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    io::Write,
};

use anyhow::Result;
use perennial_site::{
    manifest::{FORMAT, FileRecord, Manifest},
    output,
    plan::{Content, SitePlan},
    problem,
};
use rayon::prelude::*;

use crate::archive::FileList;

/// Only today's files are read, and they lie together, so a larger share would leave them all to one thread.
const FILES_PER_TASK: usize = 64;

pub struct PlannedSite {
    /// A preview's has no game in its layout.
    pub manifest: Manifest,
    contents: BTreeMap<String, Content>,
    /// The tool's other files in the target, which this run leaves as they are.
    pub untouched: FileList,
    /// For each file whose bytes only the target has, and at another path, that path.
    pub holders: HashMap<String, String>,
}

impl PlannedSite {
    /// No frozen file is touched unless it is sent.
    pub fn of(plan: SitePlan) -> Result<Self> {
        let identify = |(path, content): (&str, &Content)| Ok((path.into(), output::identify(content)?));
        let files = output::files_of(&plan)?.into_par_iter().with_max_len(FILES_PER_TASK);
        let files = files.map(identify).collect::<Result<_>>()?;
        let manifest = Manifest { format: FORMAT, layout: plan.layout, files };
        Ok(Self { manifest, contents: plan.files, untouched: FileList::new(), holders: HashMap::new() })
    }

    pub fn add(&mut self, path: String, file: FileRecord, content: Content) {
        self.manifest.files.insert(path.clone(), file);
        self.contents.insert(path, content);
    }

    /// With the files that it leaves as they are.
    pub fn whole(&self) -> Cow<'_, Manifest> {
        let mut whole = Cow::Borrowed(&self.manifest);
        if !self.untouched.is_empty() {
            whole.to_mut().files.append(&mut self.untouched.clone());
        }
        whole
    }

    pub fn has(&self, path: &str) -> bool {
        self.manifest.files.contains_key(path)
    }

    pub fn file(&self, path: &str) -> &FileRecord {
        &self.manifest.files[path]
    }

    pub fn content(&self, path: &str) -> &Content {
        &self.contents[path]
    }

    pub fn write_to(&self, path: &str, sink: &mut impl Write) -> Result<()> {
        self.confirm(path, &output::write_to(self.content(path), sink)?)
    }

    /// Another command may have built the game again since this one did.
    pub fn confirm(&self, path: &str, read: &FileRecord) -> Result<()> {
        if read == self.file(path) {
            return Ok(());
        }
        Err(problem(
            format!("{path} changed while it was being deployed"),
            "stop whatever else builds the game, such as `serve --watch`, and deploy again",
        ))
    }
}

/// Bytes that the target has, at some path.
pub fn deployed(FileRecord { size, sha256 }: &FileRecord) -> Content {
    Content::Deployed { size: *size, sha256: sha256.clone() }
}
