//! The site that is being shipped.

use std::io::Write;

use anyhow::Result;
use perennial_site::{
    BasePath,
    hosts::Host,
    manifest::{FORMAT, FileRecord, Manifest},
    output,
    plan::Content,
    problem,
};
use rayon::prelude::*;

use super::deployed::Deployed;
use crate::{
    archive::Archive,
    assemble::{self, Assembly},
    freeze::{Checkout, build_latest_tag},
    inspect,
    project::Project,
};

/// Only today's files are read, and they lie together, so a larger share would leave them all to one thread.
const FILES_PER_TASK: usize = 64;

pub struct PlannedSite {
    pub manifest: Manifest,
    /// What the target's record is to say of the archive.
    pub deployed: Deployed,
    /// The subpath that today's game spells out, if it does and no `base` is set.
    pub made_for: Option<BasePath>,
    assembly: Assembly,
    _checkout: Option<Checkout>,
}

impl PlannedSite {
    /// The site straight from the archive and today's build, so that no frozen file is touched unless it is sent.
    pub fn planned(project: &Project, host: Option<Host>, latest_tag: bool) -> Result<Self> {
        let mut project = project.clone();
        project.settings.deploy.host = host;
        let (assembly, _checkout) = if latest_tag {
            let (built, checkout) = build_latest_tag(&mut project)?;
            (assemble::plan_around(&project, built, project.settings.current.clone())?, Some(checkout))
        } else {
            (assemble::plan(&project)?, None)
        };
        let identify = |(path, content): (&str, &Content)| Ok((path.into(), output::identify(content)?));
        let files = output::files_of(&assembly.plan)?.into_par_iter().with_max_len(FILES_PER_TASK);
        let files = files.map(identify).collect::<Result<_>>()?;
        let manifest = Manifest { format: FORMAT, layout: assembly.plan.layout.clone(), files };
        let made_for = assembly.built.as_ref().filter(|_| !project.settings.has_base).and_then(|built| {
            let root = BasePath::default();
            inspect::built_base(&built.files, &root, &project.settings.build, &root, &root)
                .ok()
                .filter(|it| *it != root)
        });
        Ok(Self { manifest, deployed: Deployed::of(&project, &assembly.archive), made_for, assembly, _checkout })
    }

    pub fn archive(&self) -> &Archive {
        &self.assembly.archive
    }

    pub fn has(&self, path: &str) -> bool {
        self.manifest.files.contains_key(path)
    }

    pub fn holds_back(&self, path: &str) -> bool {
        self.assembly.holds_back(path)
    }

    pub fn file(&self, path: &str) -> &FileRecord {
        &self.manifest.files[path]
    }

    pub fn content(&self, path: &str) -> &Content {
        &self.assembly.plan.files[path]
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
