//! The version number in a tag, and the name that it gives.

use perennial_site::VersionName;

/// What may stand before a date that is a release's name, and not a backup's or a jam's.
const BEFORE_A_DATE: [&str; 5] = ["release-", "release/", "release_", "v", ""];
const YEARS: std::ops::Range<u64> = 1990..2200;

/// Ordered from oldest to newest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TagVersion {
    /// Without trailing zeros, so that `2.0` and `2.0.0` are equal.
    numbers: Vec<u64>,
    /// False when something other than build metadata follows the numbers, as in `2.0.0-rc.1`.
    pub stable: bool,
}

impl TagVersion {
    /// The first number that follows a lone `v`, or stands alone and has a dot. Other numbers may
    /// belong to a name, as in `game-2048` and `godot4.2-v1`, so one with a dot counts only last.
    pub fn parse(tag: &str) -> Option<Self> {
        Self::split(tag).map(|(_, version)| version)
    }

    /// What stands before the version, and the version.
    pub fn split(tag: &str) -> Option<(&str, Self)> {
        if let Some(date) = Self::of_date(tag) {
            return Some((&tag[..tag.find(|c: char| c.is_ascii_digit())?], date));
        }
        let mut glued = None;
        let mut rest = tag;
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let (before, from_digit) = rest.split_at(start);
            let end = from_digit.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(from_digit.len());
            let digits = from_digit[..end].trim_end_matches('.');
            rest = &from_digit[digits.len()..];
            let found = || Some((&tag[..tag.len() - from_digit.len()], Self::new(digits, rest)?));
            let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            match (word, digits.contains('.')) {
                ("v" | "V", _) | ("", true) => return found(),
                (_, true) => glued = glued.or_else(found),
                (_, false) => {}
            }
        }
        glued
    }

    /// `2024-05-01`, `2024-05`, `20240501` or `2024-05-01.2`.
    fn of_date(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let date = BEFORE_A_DATE.iter().find_map(|start| tag.strip_prefix(start)).filter(|date| date.is_ascii())?;
        let is_compact = date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit());
        let dotted =
            if is_compact { [&date[..4], &date[4..6], &date[6..]].join(".") } else { date.replace(['-', '_'], ".") };
        Self::new(&dotted, "").filter(|version| version.is_date() && (1..=12).contains(&version.number(1)))
    }

    pub fn is_date(&self) -> bool {
        YEARS.contains(&self.number(0))
    }

    /// Whether this is 1.4.2 to the 1 or 1.4 of `shorter`.
    pub fn starts_with(&self, shorter: &Self) -> bool {
        self.numbers.starts_with(&shorter.numbers)
    }

    pub fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    /// Whether `name` is for this version's line of releases, as `v1` and `v1.4` are for 1.4.2.
    pub fn is_in_line(&self, name: &VersionName) -> bool {
        self.name_with(name.as_str().split('.').count().min(4)) == *name
    }

    /// `v2.1.0` for 2.1.
    pub fn full_name(&self) -> VersionName {
        self.name_with(self.numbers.len().clamp(3, 4))
    }

    fn new(digits: &str, suffix: &str) -> Option<Self> {
        let mut numbers =
            digits.split('.').map(|number| number.parse::<u32>().ok().map(u64::from)).collect::<Option<Vec<_>>>()?;
        while numbers.pop_if(|number| *number == 0).is_some() {}
        Some(Self { numbers, stable: suffix.is_empty() || suffix.starts_with('+') })
    }

    /// `v2` for 2.1.0. Before 1.0 each minor version may break things, so 0.3.1 is `v0.3`.
    pub fn name(&self) -> VersionName {
        self.name_with(if self.number(0) == 0 { 2 } else { 1 })
    }

    /// Ever longer names that tell this version from others of its major: `v2.1`, `v2.1.3`.
    pub fn finer_names(&self) -> impl Iterator<Item = VersionName> {
        (2..=3).map(|parts| self.name_with(parts))
    }

    fn number(&self, place: usize) -> u64 {
        self.numbers.get(place).copied().unwrap_or(0)
    }

    pub fn name_with(&self, parts: usize) -> VersionName {
        let numbers: Vec<_> = (0..parts).map(|place| self.number(place).to_string()).collect();
        format!("v{}", numbers.join(".")).parse().expect("a v and four numbers fit in a name")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(tag: &str) -> Option<String> {
        TagVersion::parse(tag).map(|version| version.name().into())
    }

    #[test]
    fn a_tag_is_named_for_its_major_version() {
        let plain = ["v2.0.0", "2.0.0", "V2.1", "v2", "v02.1", "v.2.0", "2.1.3.4", "v2.0.0-rc.1", "2.0+5.1"];
        let prefixed = ["mygame-v2.0.0", "release/2.0", "@me/game@2.3.4", "game-2048-2.0", "godot4.2-v2", "version2.1"];
        for tag in plain.into_iter().chain(prefixed) {
            assert_eq!(name(tag).as_deref(), Some("v2"), "{tag}");
        }
        assert_eq!(name("v0.3.1").as_deref(), Some("v0.3"));
        assert_eq!(name("0.0.7").as_deref(), Some("v0.0"));
    }

    #[test]
    fn a_date_is_a_version_of_its_year() {
        for tag in ["2024-05-01", "v2024-05-01", "2024.05.01", "20240501", "Release/2024_5_1"] {
            assert_eq!(
                TagVersion::parse(tag).filter(|it| it.stable).map(|it| it.full_name().into()),
                Some("v2024.5.1".to_owned()),
                "{tag}"
            );
        }
    }

    #[test]
    fn a_number_in_a_name_is_no_version() {
        for tag in
            ["", "launch", "game-2048", "jam2024", "dev2", "jam-2024-05-01", "2048-16", "v", "v99999999999999999999999"]
        {
            assert_eq!(name(tag), None, "{tag}");
        }
    }

    #[test]
    fn versions_order_by_number_with_previews_first() {
        let tags = ["v0.9", "v1.9.0", "v1.10.0-rc.1", "1.10", "v1.10.1+build", "v10"];
        let versions = tags.map(|tag| TagVersion::parse(tag).unwrap());
        assert!(versions.is_sorted_by(|a, b| a < b));
        assert_eq!(versions.map(|version| version.stable), [true, true, false, true, true, true]);
    }
}
