//! Today's game at the root.

use anyhow::Result;
use perennial_site::{
    layout::{Game, reserved::GALLERY},
    plan::SitePlan,
    problem,
};

use super::{Root, Sources, known_hashes, mount};
use crate::{
    adapt::{self, Build, Job},
    files::Files,
    inspect::{
        self,
        root_urls::{self, RootUrl},
    },
    progress,
    project::Project,
    recipe::Built,
    settings::Settings,
};

/// Returns the digest of its files, which starts from `frozen_digest` if they are the archive's.
pub fn add(plan: &mut SitePlan, sources: &Sources, built: &Built, frozen_digest: Option<String>) -> Result<String> {
    let Sources { site, cache, .. } = sources;
    let (project, settings) = (site.project, site.project.settings.build.clone());
    built.left_out.tell();
    refuse_clashes(sources, &built.files)?;
    adapt::refuse_built_site(&built.files)?;
    let mut build = build_of(project, built, frozen_digest)?;
    let misfit = misfit(project, built, &build)?;
    build.fits = misfit.is_none();
    tell_of_edits(project, misfit);
    let digest = build.identity().to_owned();

    let fallback = mount::chosen_fallback(&Game::Today, &settings, &build)?;
    let (files, adapted) = adapt::place(Job { site, game: Game::Today, build, settings }, cache, false)?;
    adapted.warnings.iter().for_each(progress::warn);
    plan.files = files;
    plan.layout.mounts.push(mount::describe(None, fallback, adapted));
    Ok(digest)
}

/// On a portal, a game that may name its saves after its address would lose them with each upload. So it moves, and
/// goes on seeing the address that it was built for.
pub fn keep_address_of_saves(Root { project, built, .. }: &mut Root) -> Result<()> {
    let Settings { base, build, .. } = &mut project.settings;
    if inspect::may_name_saves_after_address(&built.files)? {
        build.built_for = Some(inspect::built_base(&built.files, &built.built_for, build, base, base)?);
    }
    Ok(())
}

/// Why today's game cannot play as it is at the site's address, if it cannot.
fn misfit(project: &Project, built: &Built, Build { base, built_for, .. }: &Build) -> Result<Option<String>> {
    if built_for != base {
        return Ok(Some(format!("it was built for {built_for}")));
    }
    if base.is_root() || project.settings.build.built_for.is_some() {
        return Ok(None);
    }
    Ok(root_urls::find(&built.files, base)?.map(|RootUrl { file, url }| format!("its {file} names {url}")))
}

fn tell_of_edits(Project { settings, .. }: &Project, misfit: Option<String>) {
    let base = &settings.base;
    if misfit.is_some() && base.is_on_portal() {
        progress::note(
            "Today's game depends on its path, which changes with each upload. So its files are edited and it loads \
             the whole runtime",
        );
    } else if let Some(reason) = misfit {
        progress::note(format_args!(
            "Today's game has to move to {base}, because {reason}. So its files are edited and it loads the whole \
             runtime. If it plays there as it is, set built_for = \"{base}\" under [build]"
        ));
    } else if !settings.former_urls.is_empty() || !settings.build.local_copies.is_empty() {
        progress::note("Today's game loads the whole runtime, because `former_urls` or `local_copies` moves its URLs");
    }
}

pub fn build_of(project: &Project, built: &Built, frozen_digest: Option<String>) -> Result<Build> {
    let mut hashed = Build::hashed(&built.files, known_hashes::of(project, &built.files)?);
    hashed.digest = frozen_digest.unwrap_or(hashed.digest);
    let base = project.settings.base.clone();
    let built_for = inspect::built_base(&built.files, &built.built_for, &project.settings.build, &base, &base)?;
    let mut build = Build { base, built_for, ..hashed };
    build.add(adapt::local_copies(&build.files, &project.settings.build.local_copies, &[&project.root])?)?;
    if let Some(name) = &built.frozen_as {
        super::patch::lay_over(&mut build, project, name)?;
    }
    Ok(build)
}

fn refuse_clashes(sources: &Sources, built: &Files) -> Result<()> {
    for path in built.keys() {
        let top = path.split('/').next().unwrap_or_default().to_lowercase();
        let help = if GALLERY.contains(&top.as_str()) {
            "the gallery needs /versions/ and /versions.json: rename it in the game"
        } else if sources.site.names.iter().any(|name| name.as_str() == top) {
            "rename it in the game, or give the version another name: `perennial remove`, then `perennial archive --as`"
        } else {
            continue;
        };
        return Err(problem(format!("today's game has {path}, but /{top} is taken on the site"), help));
    }
    Ok(())
}
