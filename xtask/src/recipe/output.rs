//! Finds a build's output by watching what it writes, which works for any bundler and any settings.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::{disk::stamp::Stamp, problem};

use super::{
    Built, Job, collect,
    folders::{self, OUTPUT_FOLDERS},
    import, plain, source, spread, start,
};
use crate::settings::{BuildSettings, RecipeKind};

const WATCH_DEPTH: usize = 16;
/// Written by test runs within a build, with an index page of their own.
const REPORTS: [&str; 2] = ["coverage", "playwright-report"];

/// The project's files before a build.
pub struct Watch<'a> {
    source: &'a Path,
    before: HashMap<PathBuf, Stamp>,
}

/// The files that a build wrote.
pub struct Written(BTreeSet<PathBuf>);

impl<'a> Watch<'a> {
    pub fn start(source: &'a Path) -> Self {
        Self { source, before: stamps(source).collect() }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.before.keys().map(PathBuf::as_path)
    }

    /// Whether `file` was there before the build, and still is as it was.
    pub fn is_unchanged(&self, file: &Path) -> bool {
        self.before.get(file).is_some_and(|before| file.metadata().is_ok_and(|now| Stamp::of(&now) == *before))
    }

    pub fn written(&self) -> Written {
        let changed = stamps(self.source).filter(|(path, stamp)| self.before.get(path) != Some(stamp));
        Written(changed.map(|(path, _)| path).collect())
    }
}

impl Written {
    pub fn built(&self, kind: RecipeKind, settings: &BuildSettings, job: &Job) -> Result<Built> {
        let entry = settings.entry.as_deref();
        let folder = folders::named(settings, job.source)?.or_else(|| self.folder(job.source, entry));
        let is_unbuilt = |folder: &PathBuf| settings.dist.is_none() && start::obstacle_in(folder, entry).is_some();
        if let Some(zipped) = folder.as_ref().is_none_or(is_unbuilt).then(|| self.zipped_game(kind)).flatten() {
            return Ok(zipped);
        }
        let folder = folders::existing(folder.ok_or_else(no_page)?, job.source)?;
        let mut built = self.listed(kind, &folder, settings, job)?;
        if settings.dist.is_none() {
            let top = |file: &PathBuf| Some(job.source.join(file.strip_prefix(job.source).ok()?.components().next()?));
            spread::gather(&mut built, job.source, self.0.iter().filter_map(top).collect::<BTreeSet<_>>().into_iter())?;
            if let Some(script) = start::missing_script(&folder, entry) {
                spread::place_bundle(&mut built, &script, &self.0)?;
            }
        }
        Ok(built)
    }

    /// The content of the only zip, if it has a page. A build for a contest or a portal may leave nothing else.
    fn zipped_game(&self, kind: RecipeKind) -> Option<Built> {
        let mut zips = self.0.iter().filter(|file| file.extension().is_some_and(|it| it == "zip"));
        let zip = zips.next().filter(|_| zips.next().is_none() && !self.has_page())?;
        let built = import(zip, None).ok().filter(|built| built.files.contains_key("index.html"))?;
        Some(Built { kind: Some(kind), made: None, ..built })
    }

    fn listed(&self, kind: RecipeKind, folder: &Path, settings: &BuildSettings, job: &Job) -> Result<Built> {
        let package = folder.join("package.json");
        let is_source = folder == job.source || package.exists() && !self.0.contains(&package);
        if !is_source {
            return Ok(Built { folder: Some(folder.into()), ..Built::new(kind, collect::whole(folder)?) });
        }
        // Git ignores a bundle along with things that must stay private.
        let is_written =
            |path: &Path| self.0.range(path.to_owned()..).next().is_some_and(|file| file.starts_with(path));
        source::list(kind, folder, settings, job, is_written)
    }

    pub fn has_page(&self) -> bool {
        self.0.iter().any(|file| folders::is_page(file))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn folder(&self, source: &Path, entry: Option<&str>) -> Option<PathBuf> {
        let holders = self.0.iter().flat_map(|file| file.ancestors().skip(1).take_while(|up| up.starts_with(source)));
        let is_report =
            |folder: &Path| folder.strip_prefix(source).is_ok_and(|name| REPORTS.iter().any(|r| name.starts_with(r)));
        let mut touched: Vec<_> = holders.collect::<BTreeSet<_>>().into_iter().filter(|up| !is_report(up)).collect();
        let rank = |folder: &Path| OUTPUT_FOLDERS.iter().position(|name| folder.starts_with(source.join(name)));
        touched.sort_by_key(|folder| (rank(folder).unwrap_or(usize::MAX), folder.components().count()));

        let page = |folder: &Path| folders::entry_page(folder, entry);
        let with_new_page = || touched.iter().find(|folder| page(folder).is_some_and(|page| self.0.contains(&page)));
        // The root holds every written file, so it counts only when no folder within it does.
        let with_old_page = || touched.iter().filter(|folder| page(folder).is_some()).min_by_key(|up| **up == source);
        let with_other_page =
            || touched.iter().find(|up| self.0.iter().any(|file| folders::is_page(file) && file.parent() == Some(up)));
        (with_new_page().or_else(with_old_page).or_else(with_other_page).map(|folder| folder.to_path_buf()))
            // Nuxt's output is hidden, and so not watched.
            .or_else(|| folders::first_with_entry(source, &[".output/public"], entry))
            // An incremental build may have had nothing to write.
            .or_else(|| folders::first_with_entry(source, &OUTPUT_FOLDERS, entry))
            .or_else(|| plain::find(source, entry))
    }
}

pub fn no_page() -> anyhow::Error {
    problem(
        "the build succeeded, but left no page in the project",
        "name its output folder with --dist DIR, or `dist` under [build] in perennial.toml; \
         a framework must be set to export a static site",
    )
}

fn stamps(source: &Path) -> impl Iterator<Item = (PathBuf, Stamp)> {
    folders::survey(source, WATCH_DEPTH)
        .filter_map(|file| Some((file.path().to_owned(), Stamp::of(&file.metadata().ok()?))))
}
