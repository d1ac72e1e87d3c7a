//! Which folder of a branch a site goes to, so that several games can share the branch.

use anyhow::Result;
use perennial_site::{BasePath, problem};

use super::{Address, root};
use crate::{
    deploy::{
        deployed::project_of,
        record::{RECORD_FILE, Record},
        target::Target,
    },
    git::Repository,
};

pub fn choose(address: &Address, repository: &Repository, branch: &dyn Target) -> Result<BasePath> {
    let settings = &address.project.settings;
    if let Some(chosen) = &settings.deploy.folder {
        return Ok(chosen.clone());
    }
    let own_record = |folder: &BasePath| -> Result<Option<Record>> {
        let record = branch.read(&format!("{}{RECORD_FILE}", &folder.as_str()[1..]))?;
        let record = record.map(|json| Record::parse(&json)).transpose()?;
        Ok(record.filter(|it| it.deployed.as_ref().is_none_or(|live| live.project == project_of(repository))))
    };
    let (at_top, has_other_games) = (own_record(&root())?, repository.has_other_projects());
    if !settings.has_base {
        let is_there = |folder: &BasePath| own_record(folder).is_ok_and(|record| record.is_some());
        let needs_folder = has_other_games || named_after(repository).as_ref().is_ok_and(is_there);
        let takes_folder = address.is_pages_branch() && at_top.is_none() && needs_folder;
        return if takes_folder { named_after(repository) } else { Ok(root()) };
    }
    let base = settings.base.as_str();
    // A site stays at the top for as long as its base does.
    let recorded_base = at_top.as_ref().map(|record| record.deployed.as_ref().and_then(|live| live.base.as_ref()));
    let stays = recorded_base.is_some_and(|live| live.map_or(!has_other_games, |live| *live == settings.base));
    let folder = match address.top() {
        _ if stays => "",
        Some(top) => {
            let (start, rest) = base.split_at_checked(top.as_str().len()).unwrap_or_default();
            if start.eq_ignore_ascii_case(top.as_str()) { rest } else { "" }
        }
        None if at_top.is_some() || !has_other_games => "",
        // On GitHub Pages, the first of several names is the repository's.
        None => match base[1..].split_once('/') {
            Some((_, rest)) if address.is_github && !rest.is_empty() => rest,
            _ => base,
        },
    };
    folder.parse().map_err(anyhow::Error::msg)
}

/// The folder that is called as the project's is.
pub fn named_after(repository: &Repository) -> Result<BasePath> {
    let name = repository.subfolder.file_name().unwrap_or_default().to_string_lossy();
    name.parse().map_err(|_| {
        problem(
            format!("the repository has several games, and {name:?} cannot name this one's folder on the site"),
            "set `base` in perennial.toml, such as \"/REPOSITORY/my-game/\"",
        )
    })
}
