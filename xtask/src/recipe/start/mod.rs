//! Whether a page can start as it is, or is source that was never built.
//!
//! Many games that play well name a script that is gone, so one fault alone refuses nothing. It must be in what is
//! plainly the game's code.

mod scripts;

use std::{
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::problem;

use self::scripts::{Fault, Find, SOURCE_EXTENSIONS, Script};
use super::{
    Built, collect,
    folders::{self, OUTPUT_FOLDERS, PAGE_FOLDERS},
};
use crate::{
    files::{Files, fold, read_text},
    git::Repository,
    inspect::find_entry,
};

/// What a bundler or an engine fills in.
const PLACEHOLDERS: [&str; 7] =
    ["%PUBLIC_URL%", "htmlWebpackPlugin", "%sveltekit.", "$FLUTTER_BASE_HREF", "$GODOT_URL", "%UNITY_", "{{{ "];
/// Less code than this in a page only starts the game, or counts its visitors.
const SMALLEST_INLINE_GAME_BYTES: usize = 2000;
/// In the names of scripts that git ignores because they are private. A game often plays without them.
const PRIVATE_WORDS: [&str; 9] = ["config", "setting", "secret", "key", "env", "local", "analytics", "debug", "cheat"];
/// Where a package manager or a build puts scripts.
const FILLED_FOLDERS: [&str; 5] = ["node_modules", "bower_components", "dist", "build", "pkg"];

/// Why a page cannot start. It reads as the rest of a sentence that begins with the page.
pub enum Obstacle {
    Script(Fault),
    Template(&'static str),
    NoText,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Script(Fault::Missing(path)) => write!(f, "loads {path}, which is not there"),
            Self::Script(Fault::Source(path)) => write!(f, "loads {path}, which is source that no browser runs"),
            Self::Script(Fault::NeedsBundler(name)) => write!(f, "imports {name:?}, which only a bundler can follow"),
            Self::Template(mark) => write!(f, "is a template, in which {} was never filled in", mark.trim()),
            Self::NoText => write!(f, "is no HTML, but compressed or damaged"),
        }
    }
}

struct Page {
    has_code: bool,
    /// Whether every script is there, and nothing is left to fill in.
    is_whole: bool,
    obstacle: Option<Obstacle>,
}

impl Page {
    /// `source` is the game's folder in a project, if it is one of source and not a build's output.
    fn read(path: &str, file: &Path, find: Find, source: Option<&Path>) -> Result<Self> {
        let text = read_text(file)?;
        let scripts = scripts::of_page(path, &text, find)?;
        let is_code = |script: &Script| script.inline_bytes.is_none_or(|bytes| bytes >= SMALLEST_INLINE_GAME_BYTES);
        let has_other_code = scripts.iter().any(|script| script.fault.is_none() && is_code(script));
        let is_the_games = |script: &&Script| match &script.fault {
            None => false,
            Some(_) if !has_other_code => true,
            Some(Fault::Missing(path)) => source.is_some_and(|folder| is_made_by_a_build(path, folder)),
            Some(Fault::Source(path)) => !text.contains(&*Path::new(path).with_extension("js").to_string_lossy()),
            Some(Fault::NeedsBundler(_)) => script.inline_bytes.is_none(),
        };
        let fault = scripts.iter().filter(is_the_games).find_map(|script| script.fault.clone());
        let placeholder = PLACEHOLDERS.into_iter().find(|mark| !has_other_code && text.contains(mark));
        // A game that is packed into a picture starts itself by a handler.
        let no_text = scripts.is_empty() && text.contains('\0') && !text.contains("onload");
        let obstacle = placeholder.map(Obstacle::Template).or(fault.map(Obstacle::Script));
        let obstacle = obstacle.or(no_text.then_some(Obstacle::NoText));
        let is_template = PLACEHOLDERS.iter().chain(&["<%"]).any(|mark| text.contains(mark));
        let is_whole = !is_template && scripts.iter().all(|script| script.fault.is_none());
        Ok(Self { has_code: !scripts.is_empty(), is_whole, obstacle })
    }

    /// The entry page of a folder of source.
    fn in_folder(folder: &Path, entry: Option<&str>) -> Option<Self> {
        let page = folders::entry_page(folder, entry)?;
        let find = |path: &str| folders::file_in_any_case(folder, path);
        Self::read(&collect::name_within(folder, &page).ok()?, &page, &find, Some(folder)).ok()
    }
}

/// Whether the script at `path`, which `folder` lacks, is one that a build or an install would have put there.
fn is_made_by_a_build(path: &str, folder: &Path) -> bool {
    let file = folder.join(path);
    let has_source = SOURCE_EXTENSIONS.iter().any(|extension| file.with_extension(extension).is_file());
    let is_unfilled = |(top, _)| FILLED_FOLDERS.contains(&top) && !folder.join(top).exists();
    let is_private = PRIVATE_WORDS.iter().any(|word| path.to_lowercase().contains(word));
    let is_ignored = || Repository::around(folder).is_ok_and(|repository| repository.ignores(Path::new(path)));
    has_source || path.split_once('/').is_some_and(is_unfilled) || !is_private && is_ignored()
}

/// What keeps the entry page of `folder` from starting.
pub fn obstacle_in(folder: &Path, entry: Option<&str>) -> Option<Obstacle> {
    Page::in_folder(folder, entry)?.obstacle
}

/// Whether the entry page of `folder` has scripts, and nothing keeps it from starting.
pub fn can_start(folder: &Path, entry: Option<&str>) -> bool {
    Page::in_folder(folder, entry).is_some_and(|page| page.has_code && page.obstacle.is_none())
}

/// As [`can_start`], and with no sign at all that it lacks a build.
pub fn is_ready(folder: &Path, entry: Option<&str>) -> bool {
    Page::in_folder(folder, entry).is_some_and(|page| page.has_code && page.is_whole)
}

/// The script whose absence keeps the entry page of `folder` from starting.
pub fn missing_script(folder: &Path, entry: Option<&str>) -> Option<String> {
    if let Obstacle::Script(Fault::Missing(path)) = obstacle_in(folder, entry)? { Some(path) } else { None }
}

/// Whether the entry page of `folder` loads a package straight from `node_modules`, which is not there.
pub fn lacks_packages(folder: &Path) -> bool {
    missing_script(folder, None).is_some_and(|path| path.starts_with("node_modules/"))
}

/// Whether the page that the static recipe would take from `source` cannot start.
pub fn has_unbuilt_page(source: &Path) -> bool {
    let folder = folders::first_with_entry(source, &PAGE_FOLDERS, None);
    folder.is_some_and(|folder| obstacle_in(&folder, None).is_some())
}

/// The usual folder that [`is_ready`].
pub fn ready_folder(source: &Path, entry: Option<&str>) -> Option<PathBuf> {
    let names = OUTPUT_FOLDERS.iter().chain(&PAGE_FOLDERS);
    names.filter_map(|name| folders::first_with_entry(source, [name], entry)).find(|folder| is_ready(folder, entry))
}

/// Refuses a game that cannot start. `files` are those of `built` as the site will have them, and `source` is
/// the project that it was built from, unless it is an export.
pub fn refuse_unbuilt(built: &Built, files: &Files, entry: Option<&str>, source: Option<&Path>) -> Result<()> {
    let page = find_entry(files, entry)?.page;
    let by_folded_name: HashMap<_, _> = files.iter().map(|(path, file)| (fold(path), file)).collect();
    // A host may keep only a compressed copy.
    let find = |path: &str| {
        ["", ".gz", ".br"].iter().find_map(|ending| by_folded_name.get(&(fold(path) + ending))).map(PathBuf::from)
    };
    let own = built.folder.as_deref().filter(|_| built.holds_source);
    let Some(obstacle) = Page::read(&page, &files[&page], &find, own)?.obstacle else { return Ok(()) };

    let ready = source.and_then(|source| Some((source, ready_folder(source, entry)?)));
    let other = ready.filter(|(_, folder)| Some(folder) != built.folder.as_ref());
    let help = match (other, source) {
        (Some((source, folder)), _) => {
            let dist = Some(collect::name_within(source, &folder)?).filter(|name| !name.is_empty());
            format!("freeze the page that is ready to play, with --recipe static --dist {}", dist.unwrap_or(".".into()))
        }
        (None, Some(_)) if built.tools.is_empty() && built.kind != Some(crate::settings::RecipeKind::Command) => {
            "no build was run: give the one that makes the game with --command CMD, or a finished export with --from"
                .into()
        }
        (None, Some(_)) => "see that the build makes the whole game, in the folder that has this page".into(),
        (None, None) => "export the game again, whole and after its build".into(),
    };
    Err(problem(
        format!("the game cannot start: {page} {obstacle}"),
        format!("{help}; `patch` under [versions.NAME] can also supply or replace a file"),
    ))
}
