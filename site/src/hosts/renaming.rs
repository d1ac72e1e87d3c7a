//! Files that a host would not publish under their own names. Each is stored under a name that the
//! host takes, and a rewrite rule keeps its URL.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Host, game::text_of};
use crate::{layout::rules, plan::SitePlan, problem};

const FUNCTIONS_FOLDER: &str = "functions/";
/// The name of each handler of a Cloudflare Pages Function starts with this.
const FUNCTION_HANDLER: &str = "onRequest";

/// Each file and folder that `host` rejects, and the path that it is to be stored at.
pub fn choose(plan: &SitePlan, host: Host) -> Result<BTreeMap<String, String>> {
    let keeps_functions = host == Host::Cloudflare && has_pages_functions(plan)?;
    let mut renamed = BTreeMap::new();
    for path in plan.files.keys().filter(|path| entries(path).any(|entry| host.rejects(entry))) {
        if keeps_functions && path.starts_with(FUNCTIONS_FOLDER) {
            continue;
        }
        let mut stored = String::new();
        for (entry, name) in entries(path).zip(path.split_inclusive('/')) {
            if host.rejects(entry) {
                stored.extend(["~", &name.replace('#', "~23").replace('?', "~3F")]);
                renamed.insert(entry.to_owned(), stored.clone());
            } else {
                stored.push_str(name);
            }
        }
    }
    Ok(renamed)
}

/// Moves the files of `plan` to where its layout says that they are stored.
pub fn apply(plan: &mut SitePlan) -> Result<()> {
    let layout = &mut plan.layout;
    if layout.renamed.is_empty() {
        return Ok(());
    }
    for (path, content) in std::mem::take(&mut plan.files) {
        let stored = rules::stored_as(layout, &path).into_owned();
        if plan.files.insert(stored.clone(), content).is_some() {
            return Err(problem(
                format!("the site has {stored}, and needs that name for a file that the host would not publish"),
                "rename it in the game, or leave it out with `exclude`",
            ));
        }
    }
    let stored = layout.unpacked_by_game.iter().map(|path| rules::stored_as(layout, path).into_owned());
    layout.unpacked_by_game = stored.collect();
    Ok(())
}

/// Each folder that `path` is in, with its last `/`, and then `path` itself.
pub fn entries(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..=end]).chain([path])
}

pub fn may_be_function(path: &str) -> bool {
    path.starts_with(FUNCTIONS_FOLDER) && (path.ends_with(".js") || path.ends_with(".ts"))
}

/// Such code is for Cloudflare to run, and must not be published as files.
fn has_pages_functions(plan: &SitePlan) -> Result<bool> {
    for (_, content) in plan.files.iter().filter(|(path, _)| may_be_function(path)) {
        if text_of(content)?.lines().any(|line| line.contains("export") && line.contains(FUNCTION_HANDLER)) {
            return Ok(true);
        }
    }
    Ok(false)
}
