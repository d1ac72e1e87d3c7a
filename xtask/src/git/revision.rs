//! A commit to freeze, and what its tag says of it.

use anyhow::Result;
use git2::{Commit, Oid, Reference, Time};
use jiff::{Timestamp, tz::Offset};
use perennial_site::problem;

/// The lines by which git itself finds a tag's signature (`gpg-interface.c`).
const SIGNATURE_STARTS: [&str; 4] = [
    "-----BEGIN PGP SIGNATURE-----",
    "-----BEGIN PGP MESSAGE-----",
    "-----BEGIN SIGNED MESSAGE-----",
    "-----BEGIN SSH SIGNATURE-----",
];

#[derive(Clone, Debug)]
pub struct Revision {
    pub tag: Option<String>,
    pub commit: Oid,
    pub tree: Oid,
    /// RFC 3339, in the time zone of whoever made the tag or commit.
    pub date: String,
    pub notes: String,
}

impl Revision {
    pub(super) fn of_commit(commit: &Commit) -> Self {
        Self { tag: None, commit: commit.id(), tree: commit.tree_id(), date: date(commit.time()), notes: String::new() }
    }

    pub(super) fn of_tag(name: &str, reference: &Reference) -> Result<Self> {
        let commit = reference.peel_to_commit().map_err(|_| {
            problem(
                format!("the tag {name:?} does not lead to a commit"),
                "name a tag of a commit; `git show` tells which it is",
            )
        })?;
        let mut revision = Self { tag: Some(name.into()), ..Self::of_commit(&commit) };
        if let Ok(annotation) = reference.peel_to_tag() {
            revision.notes = notes(&String::from_utf8_lossy(annotation.message_bytes().unwrap_or_default()));
            if let Some(tagger) = annotation.tagger() {
                revision.date = date(tagger.when());
            }
        }
        Ok(revision)
    }

    /// The tag, or else the commit's short id: `HEAD` or a branch would mean nothing later.
    pub fn label(&self) -> String {
        self.tag.clone().unwrap_or_else(|| format!("{:.7}", self.commit.to_string()))
    }
}

fn date(time: Time) -> String {
    let offset = Offset::from_seconds(time.offset_minutes() * 60).unwrap_or(Offset::UTC);
    Timestamp::from_second(time.seconds()).unwrap_or_default().display_with_offset(offset).to_string()
}

fn notes(message: &str) -> String {
    let lines: Vec<_> = message.lines().collect();
    let signature = lines.iter().rposition(|line| SIGNATURE_STARTS.iter().any(|start| line.starts_with(start)));
    lines[..signature.unwrap_or(lines.len())].join("\n").trim().to_owned()
}
