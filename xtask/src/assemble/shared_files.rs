//! `share_files`: whether the site stores once what several frozen versions have.

use std::collections::BTreeMap;

use perennial_site::{
    VersionName,
    layout::portal,
    plan::{Content, SitePlan},
};

use crate::adapt::{Build, SharedFiles};

/// What GitHub Pages and the free plan of Cloudflare Pages take.
const MOST_BYTES: u64 = 1_000_000_000;
const MOST_FILES: usize = 20_000;
/// More than the site adds for each version: its runtime, its picture and its shortcuts.
const ADDED_FILES: usize = 16;
const ADDED_BYTES: u64 = 300_000;

pub type SharedByVersion = BTreeMap<VersionName, SharedFiles>;

/// Whether a site with the `frozen` builds beside today's game in `plan` needs it.
pub fn is_needed<'a>(plan: &SitePlan, frozen: impl Iterator<Item = &'a Build>) -> bool {
    let size_of = |content: &Content| match content {
        Content::Unchanged { size, .. } | Content::Frozen { size, .. } | Content::Deployed { size, .. } => *size,
        Content::Bytes(_) | Content::File(_) => 0,
    };
    let (mut files, mut bytes) = (plan.files.len() + ADDED_FILES, plan.files.values().map(size_of).sum::<u64>());
    for build in frozen {
        files += build.files.len() + ADDED_FILES;
        bytes += build.files.values().map(|file| file.record.size).sum::<u64>() + ADDED_BYTES;
    }
    match plan.layout.base.is_on_portal() {
        true => files > portal::MOST_FILES || bytes > portal::MOST_BYTES,
        false => files > MOST_FILES || bytes > MOST_BYTES,
    }
}

/// Takes each shared file out of its version's folder. Equal ones meet at one address.
pub fn move_to_shared_folder(plan: &mut SitePlan, by_version: &SharedByVersion) {
    for (name, shared) in by_version {
        for (path, address) in shared {
            let own = format!("{name}/{path}");
            plan.layout.unpacked_by_game.remove(&own);
            if let Some(content) = plan.files.remove(&own) {
                plan.files.entry(address.path()).or_insert(content);
            }
        }
    }
}
