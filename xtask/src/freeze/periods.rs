//! A history with no tags: the last commit of each year or month.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use jiff::civil::Date;
use perennial_site::{VersionName, problem};

use super::Request;
use crate::{
    archive::Archive,
    git::{Repository, Revision, TagVersion},
    progress::{note, warn},
    project::Project,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    Year,
    Month,
}

impl Period {
    fn first_day(self, day: Date) -> Date {
        if self == Self::Year { day.first_of_year() } else { day.first_of_month() }
    }

    fn name(self, day: Date) -> VersionName {
        let name = day.strftime(if self == Self::Year { "v%Y" } else { "v%Y.%-m" }).to_string();
        name.parse().expect("a year and a month fit in a name")
    }

    fn title(self, day: Date) -> String {
        day.strftime(if self == Self::Year { "%Y" } else { "%B %Y" }).to_string()
    }
}

/// What is not frozen yet, oldest first. With `replace` in `asked`, also each period that has gained commits.
pub fn due(
    project: &Project,
    period: Period,
    branch: Option<&str>,
    since: Option<&str>,
    asked: &Request,
) -> Result<Vec<Request>> {
    let (repository, archive) = (Repository::open(project)?, Archive::read(project)?);
    let branch = repository.branch(branch)?;
    if repository.git().is_shallow() {
        warn(format_args!("earlier commits may be missing, since {}", repository.fetch_hint()));
    }
    let mut lasts = BTreeMap::new();
    for revision in repository.line_of(&branch) {
        // A clock that was never set gives 1970.
        if let Some(day) = day_of(&revision).filter(|day| period.name(*day).as_str() >= "v1990") {
            lasts.entry(period.first_day(day)).or_insert(revision);
        }
    }
    if let Some(since) = since {
        lasts = lasts.split_off(&period.first_day(start(&repository, since)?));
    }
    if lasts.is_empty() {
        let since = since.map(|start| format!(" since {start}")).unwrap_or_default();
        return Err(problem(
            format!("{} has no commit{since}, other than Perennial's own deploys", branch.name),
            format!("`git log {}` shows what it has", branch.name),
        ));
    }

    let is_deploy = repository.holds_deploys(&branch);
    let (mut due, mut trees) = (Vec::new(), HashSet::new());
    for (day, revision) in lasts {
        let name = period.name(day);
        if !trees.insert(revision.tree) {
            note(format_args!("Passing over {name}: its files are those of an earlier one"));
        } else if is_due(&repository, &archive, &name, &revision, asked.replace) {
            due.push(Request {
                tag: revision.commit.to_string(),
                title: archive.get(&name).is_none().then(|| period.title(day)),
                name: Some(name),
                is_deploy,
                skips_equal: true,
                ..asked.clone()
            });
        }
    }
    Ok(due)
}

fn is_due(repository: &Repository, archive: &Archive, name: &VersionName, last: &Revision, replace: bool) -> bool {
    let (commit, label) = (last.commit.to_string(), last.label());
    let is_behind = |held: &String| held.parse().is_ok_and(|held| repository.descends_from(&commit, held));
    let reason = match archive.find(name) {
        _ if archive.versions().iter().any(|version| version.commit.as_ref() == Some(&commit)) => return false,
        None if archive.is_removed(name) => {
            format!("{name} was removed, and `perennial archive {label} --as {name}` brings it back")
        }
        None => return true,
        // A version that was frozen from a tag is not this history's to move.
        Some(held) if held.name != *name || held.number().is_some() || !held.commit.as_ref().is_some_and(is_behind) => {
            format!("{name} holds {}", held.origin())
        }
        Some(_) if replace => return true,
        Some(held) => format!("{name} holds {}, and --replace moves it forward", held.origin()),
    };
    note(format_args!("Passing over commit {label}: {reason}"));
    false
}

/// As it was where the commit was made.
fn day_of(revision: &Revision) -> Option<Date> {
    revision.date.split('T').next()?.parse().ok()
}

/// The day that `--since` means: a year, a month, a day, or that of a tag or commit.
fn start(repository: &Repository, since: &str) -> Result<Date> {
    let typed = TagVersion::parse(since).or_else(|| TagVersion::parse(&format!("v{}", since.trim())));
    let as_date = typed.filter(TagVersion::is_date).and_then(|date| {
        let month = date.numbers().get(1).map_or(Ok(1), |&month| month.try_into()).ok()?;
        Date::new(date.numbers()[0].try_into().ok()?, month, 1).ok()
    });
    as_date.or_else(|| day_of(&repository.revision(since).ok()?)).ok_or_else(|| {
        problem(format!("{since:?} is neither a date nor a commit"), "write a year or a month, as in 2018 or 2018-06")
    })
}
