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
    /// Tells `plan` the hashes that are known.
    pub fn recall(project: &Project, plan: &mut SitePlan) -> Self {
        let memory = Memory::open(project, MEMORY_FILE);
        let look_at = |(path, content): (&String, &Content)| match content {
            Content::File(source) => Some((path.clone(), look(&source.metadata().ok()?)?)),
            _ => None,
        };
        let looks: Vec<_> = plan.files.par_iter().filter_map(look_at).collect();
        let hashes: HashMap<_, _> = memory.lines.iter().filter_map(|line| line.split_once(' ')).collect();
        let known = |(path, look): &(String, String)| Some((path.clone(), hashes.get(look.as_str())?.to_string()));
        plan.known_hashes = looks.iter().filter_map(known).collect();
        Self { memory, looks }
    }

    /// `written` is the site that came of the plan.
    pub fn remember(self, written: &Manifest) {
        let line = |(path, look): &(String, String)| Some(format!("{look} {}", written.files.get(path)?.sha256));
        self.memory.replace(self.looks.iter().filter_map(line).collect());
    }
}
