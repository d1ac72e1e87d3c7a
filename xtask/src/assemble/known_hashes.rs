//! The hashes of those files of today's game that have not changed since the last build.

use std::collections::HashMap;

use perennial_site::{
    manifest::Manifest,
    plan::{Content, SitePlan},
};
use rayon::prelude::*;

use crate::{
    memory::{Memory, look},
    project::Project,
};

/// On each line, how a file looked and its SHA-256.
const MEMORY_FILE: &str = "perennial-hashes";

pub struct KnownHashes {
    memory: Memory,
    /// By path within the site, how each file looked before anything hashed it.
    looks: Vec<(String, String)>,
}

impl KnownHashes {
    /// Marks the files of `plan` whose hashes are known as unchanged.
    pub fn recall(project: &Project, plan: &mut SitePlan) -> Self {
        let memory = Memory::open(project, MEMORY_FILE);
        let hashes: HashMap<_, _> = memory.lines.iter().filter_map(|line| line.split_once(' ')).collect();
        let recognise = |(path, content): (&String, &mut Content)| {
            let Content::File(source) = content else { return None };
            let metadata = source.metadata().ok()?;
            let look = look(&metadata)?;
            if let Some(&sha256) = hashes.get(look.as_str()) {
                *content = Content::Unchanged { path: source.clone(), size: metadata.len(), sha256: sha256.into() };
            }
            Some((path.clone(), look))
        };
        let looks = plan.files.par_iter_mut().filter_map(recognise).collect();
        Self { memory, looks }
    }

    /// `written` is the site that came of the plan.
    pub fn remember(&self, written: &Manifest) {
        let line = |(path, look): &(String, String)| Some(format!("{look} {}", written.files.get(path)?.sha256));
        self.memory.replace(self.looks.iter().filter_map(line).collect());
    }
}
