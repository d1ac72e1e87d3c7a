//! Which Node.js a project was written for.

use std::path::Path;

use jiff::{Timestamp, tz::TimeZone};
use nodejs_semver::Range;

use super::package::Package;
use crate::files::read_text;

/// The oldest that today's machines run, and that npm can install by date on.
const OLDEST: u64 = 8;
/// The last of the yearly even-numbered releases, whose dates follow from their numbers.
const NEWEST: u64 = 26;
/// An even version N came out in April of this year plus N / 2, and became long-term that October.
const YEAR_ZERO: i16 = 2013;
/// How many major versions behind the long-term release people still are.
const MOST_BEHIND: u64 = 6;
/// The long-term releases from 4 on, as `.nvmrc` may name them.
const CODE_NAMES: [&str; 11] =
    ["argon", "boron", "carbon", "dubnium", "erbium", "fermium", "gallium", "hydrogen", "iron", "jod", "krypton"];
/// What a failed build's log holds when this Node.js lacks something that it needs, and one that has it.
const SYMPTOMS: [(&str, u64); 5] = [
    ("--openssl-legacy-provider is not allowed", 18),
    ("ERR_OSSL_EVP_UNSUPPORTED", 16),
    ("digital envelope routines", 16),
    ("ERR_INVALID_THIS", 16),
    ("primordials is not defined", 10),
];

/// What a tool prints when it crashes on a Node.js that is too old or too new for it, or says so itself. Separated by `|`.
const SIGNS_OF_ANOTHER: &str = "SyntaxError: Unexpected|SyntaxError: Cannot use import|does not provide an export|\
    TypeError|ReferenceError|ERR_REQUIRE_ESM|ERR_UNKNOWN_|ERR_UNSUPPORTED_|ERR_PACKAGE_|No such module|module 'node:|\
    Cannot find native binding|NODE_MODULE_VERSION|gyp ERR|Node Sass|bad option|NODE_OPTIONS|Segmentation fault|\
    Assertion|code EBADENGINE|UNSUPPORTED_ENGINE|engine \"node\"|Node.js version|Node version|node version|version of Node|\
    requires Node|at least Node|using Node|run on Node|Unsupported URL Type";

#[derive(Clone, Debug, PartialEq)]
pub struct Era {
    pub major: u64,
    pub exact: Option<semver::Version>,
    /// What tells, for a message.
    pub source: &'static str,
}

impl Era {
    /// `folders` are the package's and those above it. `installed` is the major version on `PATH`, which is
    /// chosen whenever the project leaves room for it.
    pub fn of(folders: &[&Path], date: Option<Timestamp>, installed: Option<u64>) -> Option<Self> {
        let packages: Vec<_> = folders.iter().filter_map(|folder| Package::read(folder).ok()?).collect();
        let volta =
            || packages.iter().find_map(|package| Self::pinned(package.nested_text("volta", "node")?, "Volta's pin"));
        let in_files = || folders.iter().find_map(|folder| Self::in_files(folder));
        if let Some(pinned) = Self::depended_on(folders).or_else(in_files).or_else(volta) {
            return Some(pinned);
        }
        let range = packages.iter().find_map(|package| Range::parse(package.nested_text("engines", "node")?).ok());
        let allows = |major: &u64| {
            range.as_ref().is_none_or(|range| Range::parse(major.to_string()).is_ok_and(|all| range.allows_any(&all)))
        };
        let date = date.unwrap_or_else(Timestamp::now).to_zoned_datetime(TimeZone::UTC);
        let by = |month: i8| {
            (2 * (date.year() - YEAR_ZERO - i16::from(date.month() < month)).max(0) as u64).clamp(OLDEST, NEWEST)
        };
        let (long_term, newest) = (by(10), if by(4) == NEWEST { u64::MAX } else { by(4) + 1 });
        let was_in_use = |major: &u64| (long_term.saturating_sub(MOST_BEHIND)..=newest).contains(major);
        let nearest = || (OLDEST..=NEWEST).filter(allows).min_by_key(|major| (major % 2, major.abs_diff(long_term)));
        let major =
            installed.filter(was_in_use).filter(allows).or_else(nearest).or(packages.first().map(|_| long_term))?;
        let source = if major == long_term { "its date" } else { "`engines`" };
        (!packages.is_empty()).then_some(Self { major, exact: None, source })
    }

    /// npm's `node` package puts that version first on the `PATH` of every script, where another's npm may not run.
    pub fn depended_on(folders: &[&Path]) -> Option<Self> {
        let pinned = |package: Package| Self::pinned(package.range_of("node")?, "its `node` package");
        folders.iter().find_map(|folder| pinned(Package::read(folder).ok()??))
    }

    /// The line of a failed build's log which shows that another Node.js might do better.
    pub fn blame_in(log: &str) -> Option<&str> {
        let signs = || SYMPTOMS.iter().map(|(sign, _)| *sign).chain(SIGNS_OF_ANOTHER.split('|'));
        let mut lines = log.lines().skip(1).map(|line| line.trim_start_matches([' ', '|']).trim());
        lines.find(|line| signs().any(|sign| line.contains(sign)))
    }

    pub fn from_log(log: &str) -> Option<Self> {
        let (_, major) = SYMPTOMS.into_iter().find(|(symptom, _)| log.contains(symptom))?;
        Some(Self { major, exact: None, source: "the way that it failed" })
    }

    fn in_files(folder: &Path) -> Option<Self> {
        [".nvmrc", ".node-version", ".tool-versions"].into_iter().find_map(|name| {
            let text = read_text(&folder.join(name)).ok()?;
            let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
            let version = lines.find_map(|mut words| match words.next()? {
                "nodejs" | "node" if name == ".tool-versions" => words.next(),
                word => (name != ".tool-versions").then_some(word),
            });
            Self::pinned(version?, name)
        })
    }

    /// `None` for a moving name such as `lts/*`, whose meaning the date gives.
    fn pinned(typed: &str, source: &'static str) -> Option<Self> {
        let typed = typed.to_ascii_lowercase();
        let number = typed.trim_start_matches(['v', '=', '^', '~']);
        let by_name = CODE_NAMES.iter().position(|name| typed.strip_prefix("lts/").unwrap_or(&typed) == *name);
        let major = by_name.map(|place| 4 + 2 * place as u64).or_else(|| number.split('.').next()?.parse().ok())?;
        Some(Self { major: major.max(OLDEST), exact: number.parse().ok(), source })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn major(files: &[(&str, &str)], day: &str, installed: u64) -> Option<u64> {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Era::of(&[folder.path()], format!("{day}T00:00Z").parse().ok(), Some(installed)).map(|era| era.major)
    }

    #[test]
    fn a_pin_is_read_in_each_of_its_spellings() {
        for pin in [
            (".nvmrc", "\u{feff}# ours\r\nV14.17.0\r\n"),
            (".nvmrc", "lts/Fermium"),
            (".node-version", "14\n"),
            (".tool-versions", "ruby 3.0.0\nnodejs 14.1.0 # old\n"),
            ("package.json", r#"{"volta": {"node": "14.2.0"}, "engines": {"node": ">=10"}}"#),
            ("package.json", r#"{"engines": {"node": "12.x || >= 14.1 <15"}}"#),
        ] {
            assert_eq!(major(&[pin], "2024-01-01", 20), Some(14), "{pin:?}");
        }
    }

    #[test]
    fn without_a_pin_the_date_decides_within_engines_and_the_installed_one_serves_if_it_was_in_use() {
        let (plain, open) = (("package.json", "{}"), ("package.json", r#"{"engines": {"node": ">= 12"}}"#));
        assert_eq!(major(&[plain, (".nvmrc", "lts/*")], "2021-09-08", 20), Some(14));
        assert_eq!(major(&[plain], "2021-11-01", 20), Some(16));
        assert_eq!(major(&[plain], "2014-01-01", 20), Some(8));
        assert_eq!(major(&[open], "2019-01-01", 20), Some(12));
        assert_eq!(major(&[open], "2023-05-01", 20), Some(20));
        assert_eq!(major(&[plain], "2025-11-01", 14), Some(24));
        assert_eq!(major(&[plain], "2027-06-01", 27), Some(27));
        assert_eq!(major(&[], "2019-01-01", 20), None);
    }
}
