//! Plans the site: today's game at the root, the frozen versions beside it, and the gallery.

mod frozen;
mod gallery;
mod known_hashes;
mod made_from;
mod mount;
mod newest_frozen;
mod not_found;
mod offline;
mod patch;
mod shared_files;
mod shortcuts;
mod today;

use anyhow::Result;
use perennial_site::{
    VersionName, hosts,
    layout::{Layout, Mount, reserved::SWITCHER_BUTTON_FILE},
    plan::{Content, SitePlan},
    runtime,
};

pub use self::{made_from::MadeFrom, shared_files::SharedByVersion};
use crate::{
    adapt::{Cache, SiteState},
    archive::Archive,
    git, progress,
    project::Project,
    publish::Reason,
    recipe::{self, Built, Job},
    settings::RecipeKind,
};

/// A plan, and the files that it points at.
pub struct Assembly {
    pub plan: SitePlan,
    pub shared: SharedByVersion,
    _cache: Cache,
    pub built: Option<Built>,
    pub archive: Archive,
}

impl Assembly {
    /// Whether today's build has the file `path`, and a rule other than `exclude` keeps it off the site.
    pub fn holds_back(&self, path: &str) -> bool {
        self.built.as_ref().and_then(|built| built.left_out.reason_for(path)).is_some_and(|it| it != Reason::Excluded)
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
    if let Some((project, built, name)) = newest_frozen::as_today(project)? {
        return plan_around(&project, built, Some(name));
    }
    let current = git::current_version(project);
    plan_around(project, build_today(project, current.as_ref())?, current)
}

/// Plans a site with only the frozen versions `names`. Today's game is there if it needs no build, and is sound.
pub fn plan_versions(project: &Project, names: &[VersionName]) -> Result<Assembly> {
    let is_static = recipe::choose(&project.settings.build, &project.root).is_ok_and(|kind| kind == RecipeKind::Static);
    let current = git::current_version(project);
    let plan = |built| plan_part(project, built, current.clone(), Some(names));
    let with_today = is_static.then(|| plan(Some(build_today(project, current.as_ref())?)));
    with_today.and_then(Result::ok).map_or_else(|| plan(None), Ok)
}

fn build_today(project: &Project, current: Option<&VersionName>) -> Result<Built> {
    let settings = &project.settings;
    let job = Job::new(project, &project.root, &settings.base, current);
    recipe::build(&settings.build, &job)
}

/// Plans the site with `built`, which is of the version `current`, as today's game.
pub fn plan_around(project: &Project, built: Built, current: Option<VersionName>) -> Result<Assembly> {
    plan_part(project, Some(built), current, None)
}

fn plan_part(
    project: &Project,
    built: Option<Built>,
    current: Option<VersionName>,
    only: Option<&[VersionName]>,
) -> Result<Assembly> {
    let settings = &project.settings;

    let archive = Archive::read(project)?;
    archive.refuse_unlisted()?;
    let site = SiteState::new(project, &archive, current);
    warn_of_loose_ends(&site);
    let cache = Cache::open(project, &site.frozen)?;
    let sources = Sources { site, archive: &archive, cache: &cache };

    let mut plan =
        SitePlan { layout: Layout { base: settings.base.clone(), ..Layout::default() }, ..SitePlan::default() };
    let todays_digest = match &built {
        Some(built) => today::add(&mut plan, &sources, built)?,
        None => {
            plan.layout.mounts.push(Mount::default());
            String::new()
        }
    };
    let shared = frozen::add_all(&mut plan, &sources, only)?;

    today::retire_old_workers(&mut plan, &sources);
    shortcuts::add(&mut plan, &sources)?;
    plan.files.extend(runtime::site_files().map(|(path, content)| (path.into(), text(content))));
    let switcher = runtime::switcher_button_script(settings.switcher.unwrap_or_default());
    plan.files.insert(SWITCHER_BUTTON_FILE.into(), text(switcher));
    gallery::add(&mut plan, &sources)?;
    gallery::add_saves_script(&mut plan, &sources, &todays_digest);
    not_found::lead_routes_to_games(&mut plan)?;
    plan.layout.unpacked_by_game = hosts::unpacked_by_games(&plan)?;
    shared_files::move_to_shared_folder(&mut plan, &shared);
    hosts::configure(&mut plan, settings.deploy.host)?.iter().for_each(progress::warn);

    Ok(Assembly { plan, shared, _cache: cache, built, archive })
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
