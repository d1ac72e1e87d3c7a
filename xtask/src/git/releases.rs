//! Which of a repository's tags are this project's releases.
//!
//! Tags that have the same name before their number are a *series*: `snake-v1.0` and `snake-v2.0`.
//! The plain series, such as `v1.0` or `release/1.0`, has the empty name.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::problem;

use super::{
    Repository, TagVersion,
    names::{self, Names},
};
use crate::{project::Project, settings};

/// Words that mark a number as a release's, and name nothing.
const RELEASE_WORDS: [&str; 6] = ["v", "ver", "version", "rel", "release", "releases"];
/// A tag such as `unity-2022.3` notes the engine that the project moved to.
const ENGINES: [&str; 5] = ["unity", "godot", "unreal", "defold", "bevy"];

pub struct Releases {
    /// Oldest version first.
    tags: Vec<(TagVersion, String)>,
    /// The tags that have a version number and are not the project's.
    pub others: Vec<String>,
    /// One tag of each series, when there are several and nothing tells which are the project's.
    rivals: Vec<String>,
}

impl Releases {
    pub fn of(project: &Project, repository: &Repository) -> Result<Self> {
        let tags = repository.version_tags()?;
        Ok(match &project.settings.tags {
            Some(chosen) => Self::split(tags, |tag| chosen.matches(tag)),
            None => Self::by_name(tags, &Names::of(project, repository)),
        })
    }

    /// The project's releases, oldest version first. It fails where it would have to guess.
    pub fn certain(self) -> Result<Vec<(TagVersion, String)>> {
        let Some(example) = self.rivals.last() else { return Ok(self.tags) };
        Err(problem(
            format!("it is not clear which tags are this game's releases: there are {}", self.rivals.join(", ")),
            format!(
                "set `tags` at the top of {} to a pattern or a list of them, such as tags = {}",
                settings::FILE_NAME,
                toml::Value::from(format!("{}*", start_of(example)))
            ),
        ))
    }

    /// As [`certain`](Self::certain), but plain tags and one other series count as a game that changed its habit.
    pub fn likely(self) -> Vec<(TagVersion, String)> {
        let named = self.rivals.iter().filter(|tag| !series_of(tag).is_empty()).count();
        if self.rivals.is_empty() || self.rivals.len() == 2 && named == 1 { self.tags } else { Vec::new() }
    }

    fn split(tags: Vec<(TagVersion, String)>, is_own: impl Fn(&str) -> bool) -> Self {
        let (tags, others): (Vec<_>, Vec<_>) = tags.into_iter().partition(|(_, tag)| is_own(tag));
        Self { tags, others: others.into_iter().map(|(_, tag)| tag).collect(), rivals: Vec::new() }
    }

    fn by_name(tags: Vec<(TagVersion, String)>, names: &Names) -> Self {
        let newest: BTreeMap<_, _> = tags.iter().map(|(_, tag)| (series_of(tag), tag.clone())).collect();
        let marked: BTreeSet<_> =
            tags.iter().filter(|(_, tag)| is_marked(tag)).map(|(_, tag)| series_of(tag)).collect();
        let is_named = |series: &&String| !series.is_empty() && !names.own.contains(*series);
        let is_neighbours = |series: &&String| is_named(series) && names.neighbours.contains(*series);
        let has_neighbours = newest.keys().any(|series| is_neighbours(&series));

        if newest.keys().any(|series| names.own.contains(series)) {
            // Among several games, a plain tag could be any one's.
            let takes_plain = names.is_whole_repository || !has_neighbours && !marked.iter().any(|it| is_named(&it));
            let is_own = |series: String| names.own.contains(&series) || series.is_empty() && takes_plain;
            return Self::split(tags, |tag| is_own(series_of(tag)));
        }
        let mut left: BTreeSet<_> =
            newest.keys().filter(|series| !is_neighbours(series) && !ENGINES.contains(&series.as_str())).collect();
        if left.iter().any(|series| marked.contains(*series)) {
            left.retain(|series| marked.contains(*series));
        }
        let mut releases = Self::split(tags, |tag| left.contains(&series_of(tag)));
        if left.len() > 1 || has_neighbours && left.iter().any(is_named) {
            releases.rivals = left.iter().map(|series| newest[*series].clone()).collect();
        }
        releases
    }
}

fn start_of(tag: &str) -> &str {
    TagVersion::split(tag).map_or("", |(start, _)| start)
}

fn is_release_word(word: &str) -> bool {
    RELEASE_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// `snake` for `Snake-v1.0`, `games/snake/v1.0` and `@me/snake@1.0`.
fn series_of(tag: &str) -> String {
    let name = |part: &str| {
        let words = part.split(|letter: char| !letter.is_alphanumeric());
        names::plain(&words.filter(|word| !is_release_word(word)).collect::<String>())
    };
    start_of(tag).rsplit('/').map(name).find(|name| !name.is_empty()).unwrap_or_default()
}

/// Whether the number is plainly a release's, as that of `three-0.150` is not.
fn is_marked(tag: &str) -> bool {
    let start = start_of(tag);
    series_of(tag).is_empty()
        || start.ends_with('@')
        || start.split(|it: char| !it.is_alphabetic()).any(is_release_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The releases of `games/snake`, which has `games/pong` beside it, among `tags`.
    fn releases(tags: &str) -> Releases {
        let mut tags: Vec<_> = tags.split(' ').map(|tag| (TagVersion::parse(tag).unwrap(), tag.to_owned())).collect();
        tags.sort();
        let names = Names { own: ["snake".into()].into(), neighbours: ["pong".into()].into(), ..Names::default() };
        Releases::by_name(tags, &names)
    }

    #[test]
    fn a_project_takes_the_series_that_names_it_or_the_only_one() {
        for (tags, own) in [
            ("snake-v1.0 pong-v3.0 Snake_2.0 snake2-v4.0 v5.0", "snake-v1.0 Snake_2.0"),
            (
                "games/snake/v1.0 @me/snake@2.0 release/snake-3.0 @me/pong@4.0",
                "games/snake/v1.0 @me/snake@2.0 release/snake-3.0",
            ),
            ("v1.0 snake-v2.0", "v1.0 snake-v2.0"),
            ("1.0 release/2.0 pong-v3.0 unity-2022.3 three-0.150", "1.0 release/2.0"),
            ("dawn-1.0 dawn-2.0 godot-4.2", "dawn-1.0 dawn-2.0"),
            ("pong-v1.0", ""),
        ] {
            let found = releases(tags).certain().unwrap();
            assert_eq!(Vec::from_iter(found.into_iter().map(|(_, tag)| tag)).join(" "), own, "{tags}");
        }
    }

    #[test]
    fn series_that_could_each_be_the_projects_are_not_guessed_between() {
        for tags in ["red-v1.0 blue-v2.0", "red-1.0 blue-2.0", "worm-v1.0 pong-v1.0"] {
            assert!(releases(tags).certain().is_err() && releases(tags).likely().is_empty(), "{tags}");
        }
        assert!(releases("v1.0 dawn-v2.0").certain().is_err());
        assert_eq!(releases("v1.0 dawn-v2.0").likely().len(), 2);
    }
}
