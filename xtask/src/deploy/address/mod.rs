//! Where on its domain the site will be served, and so which folder of a branch it goes to.

mod folder;
mod suggestion;

use anyhow::Result;
use perennial_site::{
    BasePath,
    hosts::{DOMAIN_FILE, Host},
    problem,
};

pub use self::suggestion::suggested_base;
use super::{Destination, branch::remote_of, record::Record, target::Target};
use crate::{assemble::Root, git::Repository, inspect, progress::note, project::Project, settings};

/// What is known of the site's address before the game is built.
pub struct Address<'a> {
    project: &'a Project,
    destination: &'a Destination,
    is_github: bool,
    /// Whether the target has a `CNAME` at its top.
    has_domain: bool,
    /// Where GitHub Pages serves the remote, when that has no domain.
    remotes_path: Option<BasePath>,
    /// Within the target.
    folder: BasePath,
}

impl<'a> Address<'a> {
    /// From now on, `target` is the site's own folder of it.
    pub fn find(project: &'a Project, destination: &'a Destination, target: &mut dyn Target) -> Result<Self> {
        let branch = destination.branch();
        let repository = Repository::open(project).ok();
        let remotes_path = repository.as_ref().and_then(|it| it.github_pages_path(&remote_of(it, branch)?));
        let is_github = destination.host(project) == Some(Host::GitHub);
        let has_domain = is_github && names_a_domain(target)?;
        let mut address = Self { project, destination, is_github, has_domain, remotes_path, folder: root() };
        if let Some(repository) = repository.filter(|_| branch.is_some()) {
            address.folder = folder::choose(&address, &repository, target)?;
            target.enter(&address.folder)?;
        }
        Ok(address)
    }

    /// Today's game, built for the `base` that is set or else for the one that all the signs agree on.
    pub fn build(&self, project: &Project, live: &Record, build: impl Fn(&Project) -> Result<Root>) -> Result<Root> {
        let plan = |base: &BasePath| {
            let mut project = project.clone();
            (project.settings.base, project.settings.deploy.host) = (base.clone(), self.destination.host(&project));
            build(&project)
        };
        if project.settings.has_base {
            return plan(&project.settings.base);
        }
        // A build is told its base, so it is made again if it shows that the first answer was wrong.
        let first = below(&self.top().unwrap_or_default(), &self.folder);
        let built = plan(&first)?;
        let signs = Signs::of(&built);
        let base = if self.is_pages_branch() { self.on_pages(&signs, live)? } else { self.elsewhere(&signs)? };
        if !base.is_root() || base != first {
            note(format_args!(
                "Taking {base} as the site's path; to choose another, set `base` in {}",
                settings::FILE_NAME
            ));
        }
        if base == first {
            return Ok(built);
        }
        drop(built);
        plan(&base)
    }

    fn is_pages_branch(&self) -> bool {
        self.is_github && self.destination.branch().is_some()
    }

    /// The URL path of the target's top, where that is certain.
    fn top(&self) -> Option<BasePath> {
        self.has_domain.then(root).or(self.remotes_path.clone()).filter(|_| self.is_pages_branch())
    }

    fn on_pages(&self, game: &Signs, live: &Record) -> Result<BasePath> {
        if self.has_domain || self.folder.is_root() && game.has_domain {
            return Ok(self.folder.clone());
        }
        let made_for = game.made_for.as_ref();
        let Some(top) = &self.remotes_path else {
            let fits = |path: &&BasePath| path.as_str().ends_with(self.folder.as_str());
            return Ok(made_for.filter(fits).unwrap_or(&self.folder).clone());
        };
        let base = below(top, &self.folder);
        let other = match (made_for, live.base()) {
            // A remote's address may be in any letter case, and the site's may not.
            (Some(path), _) if path.as_str().eq_ignore_ascii_case(base.as_str()) => return Ok(path.clone()),
            (Some(path), _) => format!("the game is built for {path}"),
            (None, Some(path)) if path != base => format!("the live site was made for {path}"),
            (None, None) if !top.is_root() && self.folder.is_root() && self.project.root.join(DOMAIN_FILE).exists() => {
                format!("the project has a {DOMAIN_FILE} that is not part of the site")
            }
            (None, _) => return Ok(base),
        };
        Err(unclear(&format!("GitHub Pages would serve it at {base}, but {other}"), &base))
    }

    /// A folder or a bucket may be served anywhere. That is the root, unless two signs agree on another path.
    fn elsewhere(&self, game: &Signs) -> Result<BasePath> {
        let may_be_pages = self.is_github || self.destination.host(self.project).is_none();
        let project_page = self.remotes_path.as_ref().filter(|path| may_be_pages && !path.is_root());
        let ends_in = |path: &BasePath| {
            let target = format!("/{}/", self.destination.to_string().replace('\\', "/").trim_end_matches('/'));
            target.to_lowercase().ends_with(&path.as_str().to_lowercase())
        };
        match (&game.made_for, project_page) {
            _ if self.has_domain || game.has_domain || !self.folder.is_root() => Ok(self.folder.clone()),
            (Some(path), page) if ends_in(path) || page == Some(path) => {
                Err(unclear(&format!("the game is built for {path}, and would be moved to the root"), path))
            }
            (_, Some(page)) if self.is_github => {
                Err(unclear(&format!("GitHub Pages serves this repository at {page}"), page))
            }
            _ => Ok(root()),
        }
    }
}

/// What a build shows of its address.
struct Signs {
    has_domain: bool,
    /// The subpath that it spells out, if it does.
    made_for: Option<BasePath>,
}

impl Signs {
    fn of(Root { project, built, .. }: &Root) -> Self {
        let made_for = inspect::built_base(&built.files, &root(), &project.settings.build, &root(), &root());
        Self { has_domain: built.files.contains_key(DOMAIN_FILE), made_for: made_for.ok().filter(|it| !it.is_root()) }
    }
}

fn names_a_domain(target: &dyn Target) -> Result<bool> {
    Ok(target.read(DOMAIN_FILE)?.is_some_and(|name| name.iter().any(u8::is_ascii_alphanumeric)))
}

fn root() -> BasePath {
    BasePath::default()
}

fn below(top: &BasePath, folder: &BasePath) -> BasePath {
    format!("{top}{folder}").parse().expect("two paths make a path")
}

fn unclear(why: &str, likely: &BasePath) -> anyhow::Error {
    problem(
        format!("it is not clear where the site will be served, so nothing was changed: {why}"),
        format!(
            "put the site's path at the top of {}: base = \"{likely}\", or base = \"/\" for the root of a domain",
            settings::FILE_NAME
        ),
    )
}
