//! What a target holds beyond the site: the earlier builds of today's game, and old files for tabs that are still open.
//!
//! A kept build is a list of hashes. Only bytes that no file of the site has are stored for it.

pub mod held;
pub mod lingering;
pub mod older_format;
mod withheld;

use std::collections::HashSet;

use anyhow::Result;
use perennial_site::{plan::Content, problem};

use self::held::kept_path;
pub use self::withheld::{take_out_excluded, take_out_withheld};
use super::{
    history::History,
    limits,
    record::{Record, is_kept},
    site::{PlannedSite, deployed},
    target::Survey,
};
use crate::{assemble::Draft, progress::warn};

/// `site`, which is `draft` finished, with all of `history` that the target has and the host has room for.
pub fn add_to(
    mut site: PlannedSite,
    draft: &Draft,
    history: &mut History,
    record: &Record,
    survey: &Survey,
) -> Result<PlannedSite> {
    forget_incomplete_builds(history, &site, record, survey);
    lingering::forget_unwanted(history, &site, survey);
    let host = draft.surroundings.host;
    let had_room = host.is_some_and(|host| host.takes_as_many_files(&site.whole()));
    let mut has_lingering = false;
    loop {
        // The hosts' rules must name a lingering file, or a fallback page would answer in its place.
        if has_lingering || !history.lingering.is_empty() {
            let plan = lingering::added_to(draft, history).finish(history.withdrawn())?.0;
            let untouched = site.untouched;
            site = PlannedSite::of(plan)?;
            (site.untouched, has_lingering) = (untouched, true);
        }
        add_kept_files(&mut site, draft, history);
        let is_full = |host| limits::is_refused(&site, host) || had_room && !host.takes_as_many_files(&site.whole());
        match host.filter(|host| is_full(*host)).and_then(|host| Some((host, history.make_room()?))) {
            Some((host, lost)) => warn(format_args!("{host} has no room for {lost}")),
            None => return Ok(site),
        }
    }
}

/// A deploy that was killed leaves such a build, and so does an edit in the target.
fn forget_incomplete_builds(history: &mut History, site: &PlannedSite, record: &Record, survey: &Survey) {
    if history.earlier.is_empty() {
        return;
    }
    let planned =
        site.manifest.files.iter().filter(|(path, _)| !matches!(site.content(path), Content::Deployed { .. }));
    let hashes: HashSet<_> =
        survey.files().map(|(_, it)| &it.sha256).chain(planned.map(|(_, it)| &it.sha256)).collect();
    history.earlier.retain(|build| {
        let lacking = build.files.iter().find(|(_, file)| !hashes.contains(&file.sha256));
        if let Some((path, _)) = lacking.filter(|_| record.pending.is_empty()) {
            warn(format_args!(
                "there is no way back to {}: its {path} was changed in the target",
                build.game.code.origin
            ));
        }
        lacking.is_none()
    });
    history.forget_oldest_builds();
}

fn add_kept_files(site: &mut PlannedSite, draft: &Draft, history: &History) {
    site.manifest.files.retain(|path, _| !is_kept(path));
    // A preview may be dropped at any time, so its files do not count.
    let live: HashSet<_> = site.manifest.files.values().map(|file| &file.sha256).collect();
    // The site's own `_headers` and 404 page stand where today's game had its own.
    let todays = history.today.iter().flat_map(|build| &build.files).map(|(path, file)| (file, draft.files.get(path)));
    let earlier = history.earlier.iter().flat_map(|build| build.files.values()).map(|file| (file, None));
    let needed: Vec<_> = earlier.chain(todays).filter(|(file, _)| !live.contains(&file.sha256)).collect();
    for (file, content) in needed {
        site.add(kept_path(file), file.clone(), content.cloned().unwrap_or_else(|| deployed(file)));
    }
}

pub fn missing(path: &str) -> anyhow::Error {
    problem(
        format!("the target no longer has the earlier build's {path}, so nothing was changed"),
        "`perennial deploy --tag TAG` makes any release today's game",
    )
}
