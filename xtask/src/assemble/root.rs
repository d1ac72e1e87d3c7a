//! The build that is to be today's game: the working tree's, or a release's.

use anyhow::Result;
use perennial_site::{VersionName, problem};

use super::frozen::settings_of;
use crate::{
    archive::{Archive, Version},
    freeze::{self, Checkout},
    git::{self, Head, Repository, TagVersion},
    progress::note,
    project::Project,
    recipe::{self, Built, Job},
};

pub struct Root {
    /// With the settings that made the build as its `[build]`.
    pub project: Project,
    pub built: Built,
    pub(super) current: Option<VersionName>,
    /// The release that it is, unless it is the working tree's.
    pub(super) release: Option<Head>,
    /// What the archive knows its files by, if they are from there.
    pub(super) digest: Option<String>,
    pub(super) checkout: Option<Checkout>,
}

impl Root {
    /// A project that has only exports has no game of today. Its newest frozen version stands at the root.
    pub fn usual(project: &Project) -> Result<Self> {
        if !recipe::has_no_game(&project.settings.build, &project.root)? {
            return Self::working_tree(project);
        }
        let archive = Archive::read(project)?;
        // A `demo` may be newer than every release, and is still not the game.
        let is_release = |it: &&Version| it.named_number().is_some() && project.settings.version(&it.name).is_listed();
        let newest = archive.versions().iter().find(is_release).or(archive.versions().first());
        // A folder that exports are made into may hold work in progress.
        let Some(version) = newest.filter(|it| it.export.is_some() || !recipe::has_nested_game(&project.root)) else {
            return Self::working_tree(project);
        };
        let name = &version.name;
        if !version.original {
            return Err(problem(
                format!(
                    "the project has no game of its own, and {name} is stored in a form that plays only at {}",
                    version.base
                ),
                format!("freeze it again, with `perennial archive {} --replace --from DIR_OR_ZIP`", version.tag),
            ));
        }
        archive.refuse_damage(project)?;
        note(format_args!("The project has no game of its own, so {name} is at the root"));
        Self::frozen(project, &archive, version, name.clone())
    }

    pub fn working_tree(project: &Project) -> Result<Self> {
        let (settings, current) = (&project.settings, git::current_version(project));
        let built =
            recipe::build(&settings.build, &Job::new(project, &project.root, &settings.base, current.as_ref()))?;
        Ok(Self { project: project.clone(), built, current, release: None, digest: None, checkout: None })
    }

    /// The archive's copy of `tag`, if it has the build's own files, and else a new build.
    pub fn tag(project: &Project, tag: &str) -> Result<Self> {
        let archive = Archive::read(project)?;
        let Some(version) = archive.frozen_from(tag, None).filter(|version| version.original) else {
            return Self::built_tag(project, tag);
        };
        note(format_args!("Taking {tag} from the archive, where it is {}", version.name));
        let current = version.number().map_or_else(|| version.name.clone(), |number| number.name());
        Self::frozen(project, &archive, version, current)
    }

    pub fn latest_tag(project: &Project) -> Result<Self> {
        Self::built_tag(project, &freeze::latest_tag(project)?)
    }

    fn built_tag(project: &Project, tag: &str) -> Result<Self> {
        let repository = Repository::open(project)?;
        let revision = repository.tag(tag)?.map_or_else(|| repository.revision(tag), Ok)?;
        let version = revision.tag.as_deref().and_then(TagVersion::parse);
        let name = version.as_ref().map(TagVersion::name).or_else(|| revision.tag.as_ref()?.parse().ok());
        let name = name.ok_or_else(|| {
            problem(
                format!("{tag:?} is not a tag that names a release"),
                "give a tag such as v1.2.0; or check it out, and deploy the working tree",
            )
        })?;
        let mut project = project.clone();
        let (built, checkout) = freeze::build_for_root(&mut project, &revision, name.clone())?;
        let release = Head { commit: Some(revision.commit.to_string()), version, tag: revision.tag, tagged: true };
        Ok(Self { project, built, current: Some(name), release: Some(release), digest: None, checkout: Some(checkout) })
    }

    fn frozen(project: &Project, archive: &Archive, version: &Version, current: VersionName) -> Result<Self> {
        let stored = archive.stored(version)?;
        let lists = [(&stored.folder, &stored.files), (&stored.copies_folder, &stored.copies)];
        let files = lists.iter().flat_map(|(folder, list)| list.keys().map(|path| (path.clone(), folder.join(path))));
        let mut project = project.clone();
        project.settings.build = settings_of(&project, version);
        project.settings.current = Some(current.clone());
        let Version { commit, tag, digest, built_for, .. } = version.clone();
        let mut built = Built::finished(files.collect(), built_for);
        built.frozen_as = Some(version.name.clone());
        Ok(Self {
            project,
            built,
            current: Some(current),
            release: Some(Head { commit, version: version.number(), tag: Some(tag), tagged: true }),
            digest: Some(digest),
            checkout: None,
        })
    }
}
