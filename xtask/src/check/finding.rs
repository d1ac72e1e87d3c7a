//! What `check` reports. These are the fields of `--json`.

use std::path::PathBuf;

use perennial_site::VersionName;
use serde::{Deserialize, Serialize};

use super::visit::Reach;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    FailedRequest,
    LeftFolder,
    OutsideHost,
    PageError,
    OutsideStorage,
    NotStarted,
    Differs,
    Upgrade,
    Shortened,
}

/// Whose fault a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Perennial,
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub message: String,
    /// The game's file that caused it, as a path on the site.
    pub file: Option<String>,
    pub line: Option<u64>,
    pub remedy: String,
    pub cause: Cause,
    /// The screen that shows it.
    pub screenshots: Option<Screenshots>,
}

impl Finding {
    pub fn new(kind: Kind, cause: Cause, message: String, remedy: String) -> Self {
        Self { kind, cause, message, remedy, file: None, line: None, screenshots: None }
    }

    /// As it is printed, and as `accept` matches it: `page_error: /v1/game.js:3: Error: no left`.
    pub fn headline(&self) -> String {
        let kind = serde_json::to_value(self.kind).unwrap_or_default();
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = self.file.as_ref().map(|file| format!("{file}{line}: ")).unwrap_or_default();
        format!("{}: {place}{}", kind.as_str().unwrap_or_default(), self.message)
    }
}

/// One screen of a visit, as JPEG files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Screenshots {
    pub after: String,
    pub original: Option<PathBuf>,
    pub version: Option<PathBuf>,
    /// The version's, with the places marked where the two differ.
    pub difference: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub faults: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

impl Findings {
    pub fn add(&mut self, finding: Finding, is_fault: bool) {
        let list = if is_fault { &mut self.faults } else { &mut self.warnings };
        // The first place stands for all that say the same.
        if let Err(at) = list.binary_search_by_key(&(finding.kind, &finding.message), |it| (it.kind, &it.message)) {
            list.insert(at, finding);
        }
    }
}

/// All that was found in one game.
#[derive(Debug, Serialize)]
pub struct Verdict {
    /// `None` for today's game.
    pub name: Option<VersionName>,
    pub path: String,
    #[serde(flatten)]
    pub findings: Findings,
    /// The findings that `[check] accept` names.
    pub accepted: Vec<Finding>,
    /// False where there is no original to compare with.
    pub compared: bool,
    /// Whether this is the result of an earlier run.
    pub unchanged: bool,
    pub reached: Reach,
    pub screens: Vec<Screenshots>,
    /// The game being played, for the gallery.
    #[serde(skip)]
    pub picture: Option<PathBuf>,
}
