//! How large a build may be. `docs/first-archive.md` states the same figures.

use anyhow::Result;
use indicatif::HumanBytes;
use perennial_site::problem;

const MOST_ENTRIES: u64 = 100_000;
const MOST_BYTES: u64 = 16 << 30;
const DEEPEST: usize = 64;
/// A zip may unpack to this size however small it is, and past it to `MOST_EXPANSION` times its own.
const FREE_EXPANSION_BYTES: u64 = 256 << 20;
const MOST_EXPANSION: u64 = 200;

/// A running count of a build's files, folders and bytes.
#[derive(Default)]
pub struct Tally {
    entries: u64,
    bytes: u64,
}

impl Tally {
    pub fn add(&mut self, name: &str, bytes: u64) -> Result<()> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        let excess = if self.entries > MOST_ENTRIES {
            format!("holds more than {MOST_ENTRIES} files and folders")
        } else if self.bytes > MOST_BYTES {
            format!("is larger than {}", HumanBytes(MOST_BYTES))
        } else if name.split('/').count() > DEEPEST {
            format!("is nested more than {DEEPEST} levels deep")
        } else {
            return Ok(());
        };
        Err(problem(
            format!("the build {excess}; the limit was passed at {name:.200}"),
            "give a folder or zip that holds only what the game loads",
        ))
    }

    pub fn check_expansion(&self, zip_bytes: u64) -> Result<()> {
        if self.bytes <= FREE_EXPANSION_BYTES.max(zip_bytes.saturating_mul(MOST_EXPANSION)) {
            return Ok(());
        }
        Err(problem(
            format!("it would unpack to {}, more than {MOST_EXPANSION} times its size", HumanBytes(self.bytes)),
            "if you trust the zip, unpack it yourself and pass the folder to --from",
        ))
    }
}
