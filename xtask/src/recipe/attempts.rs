//! Building with the Node.js that a project was written for, and trying again with another when its log blames that one.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;

use super::{
    Built, Job, nested,
    node::{self, Era},
};
use crate::{
    interrupt,
    progress::{note, warn},
    toolchain::{self, Tool, nodejs},
};

/// A tag gets the Node.js of its day, then the one on `PATH`. The working tree is the developer's own, so
/// there the order is the other way round, unless an earlier run installed its packages with another.
pub fn with_fitting_node(job: &Job, build: impl Fn(&Job) -> Result<Built>) -> Result<Built> {
    let folder = nested::package_folder(job.source).unwrap_or_else(|| job.source.into());
    let installed = Tool::probe("node", &folder).and_then(|tool| tool.semver()).map(|version| version.major);
    let folders: Vec<_> = folder.ancestors().take_while(|up| up.starts_with(job.source)).collect();
    let Some(era) = Era::of(&folders, job.date(), installed) else { return build(job) };
    // `None` stands for the one on `PATH`.
    let other = |era: Era| (Some(era.major) != installed).then_some(era);
    let mut pending = match node::installed_with(&folder).filter(|_| job.is_working_tree()) {
        Some(major) => vec![other(Era { major, exact: None, source: "the last build" }), None, other(era)],
        None if job.is_working_tree() && Era::depended_on(&folders).is_none() => vec![None, other(era)],
        None => vec![other(era), None],
    };
    let (mut tried, mut first_error, mut blame) = (Vec::new(), None, String::new());
    while !pending.is_empty() {
        let era = pending.remove(0);
        let major = era.as_ref().map(|era| era.major).or(installed);
        if tried.contains(&major) || major.is_none() && first_error.is_some() {
            continue;
        }
        tried.push(major);
        let node = match era.as_ref().map(|era| nodejs::get(era.major, era.exact.as_ref())).transpose() {
            Ok(node) => node,
            Err(error) => {
                interrupt::check()?;
                warn(format_args!("{error:#}"));
                continue;
            }
        };
        if first_error.is_some() {
            note(format_args!("Building again, since this may be the fault of that Node.js: {blame}"));
        }
        match (&era, &node, &first_error) {
            (Some(era), Some(node), _) => {
                note(format_args!("Building with Node.js {}, going by {}", node.version, era.source))
            }
            (_, _, Some(_)) => note("Building with the Node.js on PATH"),
            _ => {}
        }
        if first_error.is_some() && !job.is_working_tree() {
            clean(job)?;
        }
        match build(&Job { node, ..job.clone() }) {
            Ok(built) => return Ok(built),
            Err(error) if !toolchain::has_failed(&error) => return Err(error),
            Err(error) => {
                let log = error.to_string();
                let first = first_error.get_or_insert(error);
                let Some(line) = Era::blame_in(&log) else {
                    // The first error is the one reported, but this one may be what the user must mend.
                    if first.to_string() != log {
                        warn(format_args!("{log}"));
                    }
                    break;
                };
                blame = line.into();
                pending.splice(..0, Era::from_log(&log).map(other));
            }
        }
    }
    Err(first_error.expect("the Node.js on PATH is tried unless another has failed"))
}

/// The Node.js for the project in `folder` as of `date`, if that is not the one on `PATH`.
pub fn node_of_the_day(folder: &Path, date: Option<Timestamp>) -> Result<Option<Tool>> {
    let installed = Tool::probe("node", folder).and_then(|tool| tool.semver()).map(|version| version.major);
    let era = Era::of(&[folder], date, installed).filter(|era| Some(era.major) != installed);
    era.map(|era| nodejs::get(era.major, era.exact.as_ref())).transpose()
}

/// Takes a tag's worktree back to how it was checked out.
fn clean(job: &Job) -> Result<()> {
    for args in [["clean", "-qffdx", "."], ["checkout", "-q", "."]] {
        let mut git = toolchain::command("git");
        git.current_dir(job.source).args(["-c", "core.hooksPath=/dev/null", "-c", "core.autocrlf=false"]).args(args);
        toolchain::run(&format!("git {}", args[0]), &mut git, "see that the temporary folder may be written to")?;
    }
    Ok(())
}
