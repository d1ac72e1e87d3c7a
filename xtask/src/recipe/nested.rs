//! A game that is in none of the usual folders.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::problem;

use super::{
    collect,
    folders::{self, OUTPUT_FOLDERS},
    node, start,
};
use crate::{
    git::Repository,
    settings::{RecipeKind, Settings},
};

/// How many folders down a game is looked for.
const DEPTH: usize = 5;
const MOST_LISTED: usize = 12;
/// Folders whose pages belong to a test, a report, a manual, a template or someone else's code.
const NOT_GAMES: &str = "test tests spec e2e fixtures coverage htmlcov reports doc documentation templates views \
                         webgltemplates library packagecache addons plugins vendor third_party bower_components";

pub struct Game {
    pub folder: PathBuf,
    pub kind: RecipeKind,
}

/// The packages that build a page, and the other folders whose page would start as it is.
pub fn games(source: &Path) -> Vec<Game> {
    let files = files(source);
    let pages: Vec<_> = files.iter().filter(|file| folders::is_page(file)).collect();
    let has_page = |folder: &Path| pages.iter().any(|page| page.starts_with(folder));
    let holders = |test: &dyn Fn(&Path) -> bool| {
        BTreeSet::from_iter(files.iter().filter(|file| test(file)).filter_map(|file| file.parent()))
    };
    let mut games = Vec::<Game>::new();
    // A folder comes before those that are in it, and they are part of its game.
    for folder in holders(&|file| folders::is_index(file) || file.ends_with("package.json")) {
        if folder != source && !games.iter().any(|game| folder.starts_with(&game.folder)) {
            let is_ready = || folders::entry_page(folder, None).is_some() && start::obstacle_in(folder, None).is_none();
            let kind = node::builder_of(folder, has_page(folder)).or_else(|| is_ready().then_some(RecipeKind::Static));
            games.extend(kind.map(|kind| Game { folder: folder.into(), kind }));
        }
    }
    if games.is_empty() {
        // Engines name the page after the game.
        let is_export = |folder: &&Path| {
            let mut own = folders::names_in(folder, folders::is_page);
            own.retain(|page| !page.ends_with(".offline.html"));
            matches!(&own[..], [page] if start::is_ready(folder, Some(page)))
        };
        let exports = holders(&folders::is_page).into_iter().filter(is_export);
        games.extend(exports.map(|folder| Game { folder: folder.into(), kind: RecipeKind::Static }));
    }
    games
}

/// The project's game, if it has exactly one.
pub fn only(source: &Path) -> Option<Game> {
    let mut games = games(source);
    games.pop().filter(|_| games.is_empty())
}

/// Where the game's package is: in a usual folder, or else in that of the only game.
pub fn package_folder(source: &Path) -> Option<PathBuf> {
    node::package_folder(source).or_else(|| only(source).filter(|it| it.kind != RecipeKind::Static).map(|it| it.folder))
}

/// The files that may show a game. What git does not have counts only where builds go, since it may be private.
fn files(source: &Path) -> Vec<PathBuf> {
    let own: Vec<_> = Settings::load(source).unwrap_or_default().own_folders().collect();
    let repository = Repository::around(source).ok();
    let counts = |path: &Path| {
        let names: Vec<_> = path.iter().map(|name| name.to_string_lossy().to_lowercase()).collect();
        let is_output = OUTPUT_FOLDERS.iter().any(|output| names[0].trim_end_matches('s') == *output);
        !names.iter().any(|name| NOT_GAMES.split_whitespace().any(|other| other == name))
            && !own.iter().any(|folder| path.starts_with(folder))
            && (is_output || repository.as_ref().is_none_or(|repository| repository.tracks(path)))
    };
    let all = folders::survey(source, DEPTH + 1).map(walkdir::DirEntry::into_path);
    let telling = all.filter(|file| folders::is_page(file) || file.ends_with("package.json"));
    telling.filter(|file| file.strip_prefix(source).is_ok_and(counts)).collect()
}

/// The recipe of the project's only game, or why there is none to choose.
pub fn choose(source: &Path) -> Result<RecipeKind> {
    let games = games(source);
    let name = |game: &Game| collect::name_within(source, &game.folder).unwrap_or_default();
    match &games[..] {
        [] => Err(none_found(source)),
        [only] => Ok(only.kind),
        [first, ..] => {
            let mut names: Vec<_> = games.iter().take(MOST_LISTED).map(name).collect();
            names.extend((games.len() > MOST_LISTED).then(|| format!("and {} more", games.len() - MOST_LISTED)));
            let ready = games.iter().find(|game| game.kind == RecipeKind::Static);
            let or_flag = ready.map(|game| format!("; or name one that needs no build, as in --dist {:?}", name(game)));
            Err(problem(
                format!("there are {} games here: {}", games.len(), names.join(", ")),
                format!(
                    "make one a project of its own, as in `cd {:?} && perennial init`, and run Perennial there{}",
                    name(first),
                    or_flag.unwrap_or_default()
                ),
            ))
        }
    }
}

fn none_found(source: &Path) -> anyhow::Error {
    let unbuilt = files(source).into_iter().filter(|file| folders::is_index(file)).find_map(|page| {
        let obstacle = start::obstacle_in(page.parent()?, None)?;
        Some(format!("{} {obstacle}", collect::name_within(source, &page).ok()?))
    });
    let cause = "there is no page that plays as it is, no package that builds one, and no Rust crate that a page loads";
    problem(
        format!("cannot tell how to build this game: {}", unbuilt.as_deref().unwrap_or(cause)),
        "pass --command CMD --dist DIR for a build of your own, or --from DIR_OR_ZIP for a finished export; \
         `command` and `dist` under [build] in perennial.toml do the same",
    )
}
