//! The `base` that `init` fills in, before any target is named.

use perennial_site::{BasePath, hosts::DOMAIN_FILE};

use super::{below, folder, root};
use crate::{
    deploy::branch::{PAGES_BRANCH, remote_of},
    git::Repository,
    inspect,
    project::Project,
    recipe::{self, Job},
    settings::{BuildSettings, RecipeKind},
};

/// Where projects keep a `CNAME` so that it reaches the site.
const DOMAIN_FOLDERS: [&str; 3] = [".", "public", "static"];
/// The settings of hosts that serve a project at the root of a domain.
const OTHER_HOSTS_FILES: [&str; 6] =
    ["netlify.toml", "vercel.json", "wrangler.toml", "wrangler.json", "wrangler.jsonc", "firebase.json"];

/// The path, and what it goes by. `None` when nothing speaks against the root.
pub fn suggested_base(project: &Project) -> Option<(BasePath, &'static str)> {
    let kind = recipe::detect(&project.root).ok().flatten();
    let pages = kind.and_then(|kind| recipe::pages_folder(kind, &project.root));
    let mut folders = DOMAIN_FOLDERS.into_iter().chain(pages.as_deref());
    if folders.any(|folder| project.root.join(folder).join(DOMAIN_FILE).exists())
        || OTHER_HOSTS_FILES.iter().any(|name| project.root.join(name).exists())
    {
        return None;
    }
    let made_for = (kind == Some(RecipeKind::Static)).then(|| made_for(project)).flatten();
    let found = match (on_github(project), made_for) {
        (Some(base), Some(path)) if path.as_str().eq_ignore_ascii_case(base.as_str()) => (path, "GitHub Pages"),
        (Some(base), _) => (base, "GitHub Pages"),
        (None, path) => (path?, "the game's page"),
    };
    Some(found).filter(|(base, _)| !base.is_root())
}

fn on_github(project: &Project) -> Option<BasePath> {
    let repository = Repository::open(project).ok()?;
    let remote = remote_of(&repository, Some(PAGES_BRANCH))?;
    let mut top = repository.github_pages_path(&remote)?;
    let branches = [format!("refs/heads/{PAGES_BRANCH}"), format!("refs/remotes/{remote}/{PAGES_BRANCH}")];
    if branches.iter().any(|branch| repository.has_object(&format!("{branch}:{DOMAIN_FILE}"))) {
        top = root();
    }
    // The other games may have no settings yet.
    let beside = project.root.parent().filter(|_| repository.subfolder.file_name().is_some());
    let mut beside = beside.into_iter().flat_map(|folder| folder.read_dir()).flatten().flatten().map(|it| it.path());
    let is_one_of_several = repository.has_other_projects()
        || beside.any(|folder| folder != project.root && folder.join("index.html").is_file());
    Some(if is_one_of_several { below(&top, &folder::named_after(&repository).ok()?) } else { top })
}

/// A game that needs no build shows the path that it was written for.
fn made_for(project: &Project) -> Option<BasePath> {
    let (root, settings) = (root(), BuildSettings::default());
    let built = recipe::build(&settings, &Job::new(project, &project.root, &root, None)).ok()?;
    inspect::built_base(&built.files, &root, &settings, &root, &root).ok().filter(|path| !path.is_root())
}
