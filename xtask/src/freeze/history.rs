//! What `archive --all` freezes, and under which names.

use anyhow::Result;
use perennial_site::{VersionName, problem};

use super::{
    Request,
    periods::{self, Period},
};
use crate::{
    archive::{Archive, Version},
    git::{Releases, Repository, TagVersion},
    progress::note,
    project::Project,
};

const MOST_SHOWN: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Every {
    /// The newest tag of each major version, as v2
    Major,
    /// The newest tag of each minor version, as v2.1
    Minor,
    /// Every stable tag, as v2.1.3
    Tag,
    /// The last commit of each year, as v2016
    Year,
    /// The last commit of each month, as v2016.3
    Month,
}

/// What is still to be frozen, oldest first, each as `asked` says. A `branch` has commits, and so goes by years.
pub fn due(
    project: &Project,
    every: Option<Every>,
    branch: Option<&str>,
    since: Option<&str>,
    asked: &Request,
) -> Result<Vec<Request>> {
    let every = every.unwrap_or(if branch.is_some() { Every::Year } else { Every::Major });
    let name_of: fn(&TagVersion) -> VersionName = match every {
        Every::Year => return periods::due(project, Period::Year, branch, since, asked),
        Every::Month => return periods::due(project, Period::Month, branch, since, asked),
        _ if branch.is_some() => {
            return Err(problem("tags belong to no branch", "leave the branch out, or go by `year` or `month`"));
        }
        Every::Major => TagVersion::name,
        Every::Minor => |version| version.name_with(2),
        Every::Tag => TagVersion::full_name,
    };
    let tags = tags_due(project, every, name_of, since, asked.replace)?;
    Ok(tags.into_iter().map(|(tag, name)| Request { tag, name: Some(name), ..asked.clone() }).collect())
}

/// The tags that are not frozen yet, oldest first. With `replace`, also each that is newer than the tag that
/// its version holds. Says which tags it passes over.
fn tags_due(
    project: &Project,
    every: Every,
    name_of: fn(&TagVersion) -> VersionName,
    since: Option<&str>,
    replace: bool,
) -> Result<Vec<(String, VersionName)>> {
    let (repository, archive) = (Repository::open(project)?, Archive::read(project)?);
    let mut releases = Releases::of(project, &repository)?;
    let (others, mut tags) = (std::mem::take(&mut releases.others), releases.certain()?);
    tell("as not this game's (the setting `tags` says which are)", others.iter());
    tell("with no version number", repository.tags()?.iter().filter(|tag| TagVersion::parse(tag).is_none()));
    if let Some(since) = since {
        let first = TagVersion::parse(since).ok_or_else(|| {
            problem(format!("{since:?} has no version number in it"), "start at a tag such as v1.2.0")
        })?;
        tags.retain(|(version, _)| *version >= first);
    }
    let (tags, previews): (Vec<_>, Vec<_>) = tags.into_iter().partition(|(version, _)| version.stable);
    tell("as previews", previews.iter().map(|(_, tag)| tag));
    if tags.is_empty() && archive.versions().is_empty() {
        let hint = repository.fetch_hint();
        let branch = repository.deploy_branch().map(|branch| format!(" --branch {}", branch.name)).unwrap_or_default();
        return Err(problem(
            format!(
                "no tag of this game{} names a stable version, as v1.0.0 does",
                since.map(|tag| format!(" since {tag}")).unwrap_or_default()
            ),
            format!("tag a release, or freeze the last commit of each year with --every year{branch}; {hint}"),
        ));
    }
    let lines: Vec<_> =
        tags.chunk_by(|(a, _), (b, _)| name_of(a) == name_of(b)).filter_map(<[_]>::split_last).collect();
    let earlier = lines.iter().flat_map(|(_, earlier)| *earlier).map(|(_, tag)| tag);
    let finer = match every {
        Every::Major => " (--every minor or --every tag keeps more)",
        Every::Minor => " (--every tag keeps more)",
        _ => "",
    };
    tell(
        &format!("for a newer tag of the same version{finer}"),
        earlier.filter(|tag| archive.frozen_from(tag, None).is_none()),
    );

    let is_due = |(version, tag): &&(TagVersion, String)| {
        let name = name_of(version);
        if archive.frozen_from(tag, None).is_some() {
            return false;
        }
        if archive.is_removed(&name) {
            note(format_args!(
                "Passing over {tag}: {name} was removed, and `perennial archive {tag} --as {name}` brings it back"
            ));
            return false;
        }
        let is_behind = |held: &Version| {
            held.name == name && held.commit.is_some() && held.number().is_some_and(|held| held < *version)
        };
        match archive.find(&name) {
            Some(held) if is_behind(held) && !replace => {
                note(format_args!("Passing over {tag}: {name} holds {}, and --replace moves it forward", held.tag));
                false
            }
            held => held.is_none_or(is_behind),
        }
    };
    Ok(lines
        .iter()
        .map(|(newest, _)| *newest)
        .filter(is_due)
        .map(|(version, tag)| (tag.clone(), name_of(version)))
        .collect())
}

fn tell<'a>(why: &str, tags: impl Iterator<Item = &'a String>) {
    let mut tags: Vec<_> = tags.cloned().collect();
    if tags.len() > MOST_SHOWN {
        let more = tags.split_off(MOST_SHOWN).len();
        tags.push(format!("and {more} more"));
    }
    if !tags.is_empty() {
        note(format_args!("Passing over {why}: {}", tags.join(", ")));
    }
}
