//! Keeping runs out of each other's way.

use std::{fs::File, path::Path};

use anyhow::{Context, Result};

use super::ownership::ATTRIBUTES_FILE;

/// Keeps changes from being put in place. The lock is on a committed file that is never rewritten,
/// so a reader creates nothing and works on a read-only checkout.
pub fn for_reading(dir: &Path) -> Result<Option<File>> {
    let path = dir.join(ATTRIBUTES_FILE);
    let Ok(file) = File::open(&path) else { return Ok(None) };
    file.lock_shared().with_context(|| format!("cannot lock {}", path.display()))?;
    Ok(Some(file))
}
