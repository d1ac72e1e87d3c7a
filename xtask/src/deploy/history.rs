//! What a target's record keeps of its releases: the builds of today's game, the rollbacks and the previews.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use jiff::Timestamp;
use perennial_site::{VersionName, layout::reserved::preview_name, manifest::FileRecord, problem};
use serde::{Deserialize, Serialize};

use crate::{
    archive::FileList,
    assemble::{Code, Surroundings, TodaysGame, Withdrawn},
    settings::Globs,
};

const MOST_EARLIER_BUILDS: usize = 3;
const MOST_TAKEN_BACK: usize = 16;
/// Of one release, which a workflow may build again at each run.
const MOST_REBUILDS: usize = 8;

/// Times are in seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// Formats 1 and 2 had neither this nor the next.
    pub today: Option<KeptBuild>,
    pub surroundings: Option<Surroundings>,
    /// Newest first.
    pub earlier: Vec<KeptBuild>,
    /// Oldest first.
    pub taken_back: Vec<TakenBack>,
    /// The service workers of builds that a rollback or `--tag` replaced. The build that came back may have none.
    pub former_workers: BTreeSet<String>,
    /// Whether a rollback was cut short, so that the next one finishes it and goes no further.
    pub is_rolling_back: bool,
    /// By path, files that the site no longer has, and that a tab which is still open may ask for.
    pub lingering: BTreeMap<String, Lingering>,
    pub previews: BTreeMap<VersionName, Preview>,
    /// The `include` under which the bytes of all these were last searched for secrets.
    pub searched_with: Option<Globs>,
}

/// A build of today's game as it was deployed. The target has the bytes of each file, at some path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptBuild {
    pub game: TodaysGame,
    /// Unknown for one that a record of format 1 or 2 had.
    pub deployed_at: Option<i64>,
    /// Builds of the same release that it took the place of.
    pub rebuilt_from: Vec<String>,
    pub files: FileList,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TakenBack {
    pub code: Code,
    pub rebuilt_from: Vec<String>,
    pub at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lingering {
    pub file: FileRecord,
    pub since: i64,
    /// The frozen version that had it, if today's game did not.
    pub version: Option<VersionName>,
    pub is_unpacked_by_game: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub code: Code,
    pub deployed_at: i64,
}

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

pub fn in_words(time: i64) -> String {
    Timestamp::from_second(time).unwrap_or_default().strftime("%Y-%m-%d %H:%M UTC").to_string()
}

impl History {
    /// The live preview that `path` is in.
    pub fn preview_at(&self, path: &str) -> Option<&VersionName> {
        let name = preview_name(path)?;
        self.previews.keys().find(|known| known.as_str() == name)
    }

    pub fn withdrawn(&self) -> Withdrawn {
        let builds = self.taken_back.iter().flat_map(|it| it.rebuilt_from.iter().chain([&it.code.build]));
        Withdrawn { builds: builds.cloned().collect(), service_workers: self.former_workers.clone() }
    }

    pub fn retire_todays_workers(&mut self) {
        self.former_workers.extend(self.today.iter().flat_map(|live| live.game.mount.service_workers.clone()));
    }

    /// Fails if a rollback took `code` back. With `force`, forgets that it did.
    pub fn admit(&mut self, code: &Code, force: bool) -> Result<()> {
        let live = self.today.as_ref().map(|live| &live.game.code);
        // One source may have given the good build too, under other variables.
        let goes_by_source = !live.is_some_and(|live| live.has_source_of(code));
        let is_it = |it: &TakenBack| {
            it.code.build == code.build
                || it.rebuilt_from.contains(&code.build)
                || goes_by_source && it.code.has_source_of(code)
        };
        if let Some(found) = self.taken_back.iter().rfind(|it| !force && is_it(it)) {
            let (origin, when) = (&found.code.origin, in_words(found.at));
            return Err(problem(
                format!("today's game would be {origin}, which a rollback took back on {when}, so nothing was changed"),
                "deploy a newer release, or another with --tag; or pass --force if this one should be live again",
            ));
        }
        self.taken_back.retain(|it| !is_it(it));
        Ok(())
    }

    /// Makes `game` today's. The one before it is kept, unless it is the same build, or `is_tag` and the same source.
    pub fn release(&mut self, game: TodaysGame, files: FileList, is_tag: bool) {
        let is_same =
            |it: &KeptBuild| it.game.code.build == game.code.build || is_tag && it.game.code.has_source_of(&game.code);
        let (mut deployed_at, mut rebuilt_from) = (None, Vec::new());
        match self.today.take() {
            Some(live) if is_same(&live) => {
                (deployed_at, rebuilt_from) = (live.deployed_at, live.rebuilt_from);
                rebuilt_from.push(live.game.code.build);
                rebuilt_from.retain(|build| *build != game.code.build);
                keep_last(&mut rebuilt_from, MOST_REBUILDS);
            }
            live => drop(self.earlier.splice(..0, live)),
        }
        self.earlier.retain(|build| !is_same(build));
        self.is_rolling_back = false;
        self.today = Some(KeptBuild { game, deployed_at: deployed_at.or(Some(now())), rebuilt_from, files });
    }

    pub fn forget_oldest_builds(&mut self) {
        self.earlier.truncate(MOST_EARLIER_BUILDS);
    }

    /// Makes the build before today's the live one. Returns the one that it takes back, if there was one before that.
    pub fn roll_back(&mut self) -> Option<KeptBuild> {
        self.retire_todays_workers();
        let bad = self.today.take_if(|_| !self.earlier.is_empty())?;
        self.today = Some(self.earlier.remove(0));
        let (code, rebuilt_from) = (bad.game.code.clone(), bad.rebuilt_from.clone());
        self.taken_back.push(TakenBack { code, rebuilt_from, at: now() });
        keep_last(&mut self.taken_back, MOST_TAKEN_BACK);
        Some(bad)
    }

    /// Gives up what is least likely to be missed, and says what that was. The way back one step goes last.
    pub fn make_room(&mut self) -> Option<String> {
        let oldest = self.lingering.values().map(|it| it.since).min();
        if let Some(since) = oldest.filter(|_| self.earlier.len() <= 1) {
            self.lingering.retain(|_, it| it.since != since);
            return Some(format!("the files that were kept for tabs opened before {}", in_words(since)));
        }
        let build = self.earlier.pop().or_else(|| self.today.take())?;
        Some(format!("the way back to {}", build.game.code.origin))
    }
}

fn keep_last<T>(list: &mut Vec<T>, most: usize) {
    list.drain(..list.len().saturating_sub(most));
}
