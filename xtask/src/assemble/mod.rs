//! Plans the site: today's game at the root, the frozen versions beside it, and the gallery.

mod code;
mod draft;
mod frozen;
mod gallery;
mod known_hashes;
mod made_from;
mod mount;
mod not_found;
mod offline;
mod patch;
mod preview;
mod root;
mod shared_files;
mod shortcuts;
mod today;

use std::collections::BTreeSet;

use anyhow::Result;
use perennial_site::{
    BasePath, VersionName, hosts,
    layout::{Game, Layout, Mount, reserved::SWITCHER_BUTTON_FILE},
    plan::{Content, SitePlan},
    runtime,
};

pub use self::{
    code::Code,
    draft::{Draft, Surroundings, TodaysGame, Withdrawn},
    gallery::TODAYS_TITLE,
    made_from::MadeFrom,
    preview::plan_preview,
    root::Root,
    shared_files::SharedByVersion,
};
use crate::{
    adapt::{Cache, SiteState},
    archive::Archive,
    freeze::Checkout,
    git, progress,
    project::Project,
    recipe::{self, Built},
    settings::RecipeKind,
};

/// A plan or a draft, and the files that it points at.
pub struct Assembly<Plan = SitePlan> {
    pub plan: Plan,
    /// The paths of today's game's own files.
    pub todays_paths: Vec<String>,
    pub shared: SharedByVersion,
    _cache: Cache,
    pub built: Option<Built>,
    _checkout: Option<Checkout>,
    pub archive: Archive,
}

impl Assembly<Draft> {
    fn finish(self) -> Result<Assembly> {
        let Self { plan, todays_paths, shared, _cache, built, _checkout, archive } = self;
        let (plan, warnings) = plan.finish(Withdrawn::default())?;
        warnings.iter().for_each(progress::warn);
        Ok(Assembly { plan, todays_paths, shared, _cache, built, _checkout, archive })
    }
}

/// What every part of the plan is made from.
struct Sources<'a> {
    site: SiteState<'a>,
    archive: &'a Archive,
    cache: &'a Cache,
}

/// Builds today's game, and plans the site around it.
pub fn plan(project: &Project) -> Result<Assembly> {
    draft(Root::usual(project)?)?.finish()
}

/// Plans a site with only the frozen versions `names`. Today's game is there if it needs no build, and is sound.
pub fn plan_versions(project: &Project, names: &[VersionName]) -> Result<Assembly> {
    let is_static = recipe::choose(&project.settings.build, &project.root).is_ok_and(|kind| kind == RecipeKind::Static);
    let plan = |root| draft_part(project, whole_archive(project)?, root, Some(names))?.finish();
    let with_today = is_static.then(|| plan(Some(Root::working_tree(project)?)));
    with_today.and_then(Result::ok).map_or_else(|| plan(None), Ok)
}

pub fn draft(root: Root) -> Result<Assembly<Draft>> {
    draft_part(&root.project.clone(), whole_archive(&root.project)?, Some(root), None)
}

/// Plans a site that plays under any path, and has no trace of the versions that are `left_out`.
pub fn plan_for_portal(mut root: Root, app_id: &str, left_out: &[VersionName]) -> Result<Assembly> {
    today::keep_address_of_saves(&mut root)?;
    root.project.settings.base = BasePath::on_portal(app_id);
    let mut archive = whole_archive(&root.project)?;
    BTreeSet::from_iter(left_out).into_iter().try_for_each(|name| archive.pass_over(name))?;
    draft_part(&root.project.clone(), archive, Some(root), None)?.finish()
}

fn whole_archive(project: &Project) -> Result<Archive> {
    let archive = Archive::read(project)?;
    archive.refuse_unlisted()?;
    Ok(archive)
}

fn draft_part(
    project: &Project,
    archive: Archive,
    mut root: Option<Root>,
    only: Option<&[VersionName]>,
) -> Result<Assembly<Draft>> {
    let current = root.as_ref().map_or_else(|| git::current_version(project), |root| root.current.clone());
    let mut site = SiteState::new(project, &archive, current);
    let release = root.as_mut().and_then(|root| root.release.take());
    let is_release = release.is_some();
    site.head = release.unwrap_or(site.head);
    warn_of_loose_ends(&site);
    let cache = Cache::open(project, &site.frozen)?;
    let sources = Sources { site, archive: &archive, cache: &cache };

    let layout = Layout { base: project.settings.base.clone(), ..Layout::default() };
    let mut plan = SitePlan { layout, ..SitePlan::default() };
    let (code, digest) = match &root {
        Some(Root { built, digest, .. }) => {
            let digest = today::add(&mut plan, &sources, built, digest.clone())?;
            let build = sources.site.config(&Game::Today, &digest).release.build;
            (Code::of(&sources.site, build, built, is_release), digest)
        }
        None => {
            plan.layout.mounts.push(Mount::default());
            Default::default()
        }
    };
    let todays_paths = plan.files.keys().cloned().collect();
    let shared = frozen::add_all(&mut plan, &sources, only)?;
    let switcher = runtime::switcher_button_script(project.settings.switcher.unwrap_or_default());
    plan.files.insert(SWITCHER_BUTTON_FILE.into(), text(switcher));
    plan.files.extend(runtime::site_files(&project.settings.base).map(|(path, content)| (path.into(), text(content))));
    let surroundings = gallery::describe_rest(&mut plan, &sources)?;
    // Committing the archive takes HEAD past the tag, and changes no game.
    let mut frozen = surroundings.listed.iter().map(|version| &version.code);
    let code = match frozen.find(|it| it.tag == sources.site.head.tag && it.is_same_as(&code)) {
        Some(release) => Code { tag: release.tag.clone(), origin: release.origin.clone(), ..code },
        None => code,
    };
    let mut today = gallery::describe_today(&mut plan, &sources, code, &digest);
    plan.layout.unpacked_by_game = hosts::unpacked_by_games(&plan)?;
    shared_files::move_to_shared_folder(&mut plan, &shared);

    let SitePlan { mut layout, files } = plan;
    layout.mounts.remove(0);
    let unpacked = std::mem::take(&mut layout.unpacked_by_game);
    (layout.unpacked_by_game, today.unpacked_by_game) =
        unpacked.into_iter().partition(|path| layout.mount_of(path).is_some());
    let plan = Draft { files, today, surroundings: Surroundings { layout, ..surroundings } };
    let (built, _checkout) = root.map_or((None, None), |root| (Some(root.built), root.checkout));
    Ok(Assembly { plan, todays_paths, shared, _cache: cache, built, _checkout, archive })
}

fn warn_of_loose_ends(site: &SiteState) {
    for (url, name) in &site.project.settings.former_urls {
        if !site.names.contains(name) {
            progress::warn(format_args!("former_urls sends {url} to /{name}/, and no version has that name yet"));
        }
    }
    if site.current.is_none() && !site.frozen.is_empty() {
        progress::warn(
            "no version tag is behind HEAD, so saves can be handed over only to a version of this very build; \
             fetch the tags, or set `tags` or `current` in perennial.toml",
        );
    }
}

fn text(text: impl Into<String>) -> Content {
    Content::Bytes(text.into().into_bytes())
}
