//! Each game's last result and screenshots, kept so that an unchanged game is not played again.
//! Losing them costs only time.

use std::path::PathBuf;

use anyhow::Result;
use perennial_site::VersionName;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::{
    browser::PageError,
    finding::{Findings, Screenshots},
    game::CheckedGame,
    location::Location,
    picture::{Picture, Squares},
    visit::{Reach, Saves, Screen, Visit},
};
use crate::{git::Repository, project::Project};

/// What a new player's visits showed.
#[derive(Serialize, Deserialize)]
pub struct Examined {
    pub findings: Findings,
    pub screens: Vec<Screenshots>,
    pub picture: Option<PathBuf>,
    pub errors: Vec<String>,
    /// What today's game stored.
    pub saves: Saves,
    pub started: bool,
    pub reach: Reach,
}

impl Examined {
    /// The first error on the way into play that a new player did not meet.
    pub fn new_error<'a>(&self, location: &Location, visit: &'a Visit) -> Option<&'a PageError> {
        let mut errors = visit.record.errors.iter().filter(|error| error.screen < visit.played);
        errors.find(|error| !self.errors.contains(&location.without_home(&error.message)))
    }
}

pub struct Folder(PathBuf);

impl Folder {
    /// In git's folder, or outside a repository in the user's cache.
    pub fn of(project: &Project, game: &CheckedGame) -> Result<Self> {
        let above = Repository::open(project).map(|repository| repository.git_dir().join("perennial-check"));
        let above = above.unwrap_or_else(|_| dirs::cache_dir().unwrap_or(std::env::temp_dir()).join("perennial/check"));
        // One repository may hold several projects.
        let project = &digest(&project.root.to_string_lossy())[..8];
        let folder = above.join(project).join(game.name().map_or("_today", |name| name.as_str()));
        fs_err::create_dir_all(&folder)?;
        Ok(Self(folder))
    }

    /// What was kept as `name`, if it was made from the same `inputs`.
    pub fn recall<T: DeserializeOwned>(&self, name: &str, inputs: &str) -> Option<T> {
        let (made_from, result): (String, T) = serde_json::from_slice(&std::fs::read(self.0.join(name)).ok()?).ok()?;
        (made_from == digest(inputs)).then_some(result)
    }

    pub fn keep(&self, name: &str, inputs: &str, result: &impl Serialize) -> Result<()> {
        Ok(fs_err::write(self.0.join(name), serde_json::to_vec(&(digest(inputs), result))?)?)
    }

    /// Takes the place of all that the folder held.
    pub fn keep_screens(&self, version: &Visit, original: Option<&Visit>) -> Result<Vec<Screenshots>> {
        crate::files::remove_folder(&self.0)?;
        fs_err::create_dir_all(&self.0)?;
        let pair = |(at, screen): (usize, &Screen)| {
            let counterpart = original
                .and_then(|visit| visit.screens.get(at))
                .filter(|counterpart| counterpart.action == screen.action);
            Ok(Screenshots {
                after: screen.action.clone(),
                original: self.keep_picture(&format!("{at}-original"), counterpart)?,
                version: self.keep_picture(&format!("{at}-version"), Some(screen))?,
                difference: None,
            })
        };
        version.screens.iter().enumerate().map(pair).collect()
    }

    pub fn keep_returning_screen(&self, visit: &Visit) -> Result<Option<Screenshots>> {
        let version = self.keep_picture("returning", visit.screens_of_play().next_back())?;
        Ok(version.map(|it| Screenshots {
            after: "coming back with today's saves".into(),
            original: None,
            version: Some(it),
            difference: None,
        }))
    }

    /// The release's last screen stands as the original.
    pub fn keep_upgrade_screens(&self, release: &VersionName, before: &Visit, after: &Visit) -> Result<Screenshots> {
        Ok(Screenshots {
            after: format!("the update from {release}"),
            original: self.keep_picture("before-update", before.screens_of_play().next_back())?,
            version: self.keep_picture("after-update", after.screens_of_play().next_back())?,
            difference: None,
        })
    }

    pub fn keep_difference(&self, screen: &Screen, squares: &Squares) -> Result<Option<PathBuf>> {
        screen.picture.as_ref().map(|picture| self.write("difference", &picture.marked(squares)?)).transpose()
    }

    fn keep_picture(&self, name: &str, screen: Option<&Screen>) -> Result<Option<PathBuf>> {
        screen.and_then(|screen| screen.picture.as_ref()).map(|picture| self.write(name, picture)).transpose()
    }

    fn write(&self, name: &str, Picture(jpeg): &Picture) -> Result<PathBuf> {
        let path = self.0.join(format!("{name}.jpg"));
        fs_err::write(&path, jpeg)?;
        Ok(path)
    }
}

pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
