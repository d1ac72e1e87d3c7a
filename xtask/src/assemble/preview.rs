//! The working tree as a preview: a frozen version in a folder of its own, which no other file of the site knows of.

use anyhow::Result;
use perennial_site::{
    VersionName, hosts,
    layout::{Game, Layout},
    plan::SitePlan,
};

use super::{Root, code::Code, mount, offline, today};
use crate::{
    adapt::{self, Build, Cache, Job, SiteState},
    archive::Archive,
    progress::warn,
};

/// A preview's files, and those that they point at.
pub struct Preview {
    /// Its layout has no game.
    pub plan: SitePlan,
    pub code: Code,
    _cache: Cache,
    _root: Root,
}

pub fn plan_preview(root: Root, name: &VersionName) -> Result<Preview> {
    let Root { project, built, current, .. } = &root;
    let (archive, game) = (Archive::read(project)?, Game::Preview(name.clone()));
    let site = SiteState::new(project, &archive, current.clone());
    let cache = Cache::open(project, &site.frozen)?;
    built.left_out.tell();
    adapt::refuse_built_site(&built.files)?;

    // It is the build that a deploy would ship, and it sees the address that today's game does.
    let build = Build { base: game.home(&project.settings.base), ..today::build_of(project, built, None)? };
    let code = Code::of(&site, site.config(&game, &build.digest).release.build, built, false);
    let settings = project.settings.build.clone();
    let fallback = mount::chosen_fallback(&game, &settings, &build)?;
    let (mut files, adapted) = adapt::place(Job { site: &site, game: game.clone(), build, settings }, &cache, false)?;
    adapted.warnings.iter().for_each(warn);
    if let Some(bytes) = adapted.offline_bytes {
        let mount = mount::describe(None, fallback, adapted);
        offline::add_to_version(&mut files, (&game, &mount), bytes, &project.settings)?;
    }

    let on_site = |path: &str| game.folder() + path;
    let unpacked = hosts::unpacked_by_game(&files.iter().map(|(path, content)| (path.as_str(), content)).collect())?;
    let unpacked_by_game = unpacked.into_iter().map(on_site).collect();
    let layout = Layout { base: project.settings.base.clone(), unpacked_by_game, ..Layout::default() };
    let files = files.into_iter().map(|(path, content)| (on_site(&path), content)).collect();
    Ok(Preview { plan: SitePlan { layout, files }, code, _cache: cache, _root: root })
}
