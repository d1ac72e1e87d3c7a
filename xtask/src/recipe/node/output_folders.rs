//! An output folder that its author made once by hand, and that no checkout has.

use std::path::Path;

use anyhow::Result;

use crate::{git::Repository, recipe::folders::OUTPUT_FOLDERS};

/// What Node.js, a shell and `cp` print for a file in a folder that is not there.
const SIGNS: [&str; 4] = ["ENOENT", "No such file", "Not a directory", "Directory nonexistent"];

/// Makes the one that a failed build's `log` misses in `package`, and returns its name.
pub fn create_missed(package: &Path, log: &str) -> Result<Option<&'static str>> {
    let lines: Vec<_> = log.lines().filter(|line| SIGNS.iter().any(|sign| line.contains(sign))).collect();
    create(package, |name| lines.iter().any(|line| line.contains(&format!("{name}/"))))
}

/// Makes one that git ignores, and returns its name.
pub fn create_ignored(package: &Path) -> Result<Option<&'static str>> {
    let repository = Repository::around(package).ok();
    create(package, |name| repository.as_ref().is_some_and(|it| it.ignores(&Path::new(name).join("index.html"))))
}

fn create(package: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Option<&'static str>> {
    let name = OUTPUT_FOLDERS.into_iter().find(|name| !package.join(name).exists() && is_wanted(name));
    name.map(|name| fs_err::create_dir(package.join(name))).transpose()?;
    Ok(name)
}
