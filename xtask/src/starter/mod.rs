//! What `init` puts in a project.

mod offer;

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use perennial_site::problem;

pub use self::offer::offer_to_freeze;
use crate::{
    progress::note,
    project::Project,
    recipe,
    settings::{self, RecipeKind},
};

const TEMPLATE: &str = include_str!("perennial.toml.in");

/// The project around the working directory, unless that has no game and the working directory has one,
/// as in a repository of several games.
pub fn project_here() -> Result<Project> {
    let (around, folder) = (Project::here()?, std::env::current_dir()?);
    let is_empty = !around.root.join(settings::FILE_NAME).exists() && !around.archive_dir().exists();
    if is_empty
        && around.root != folder
        && recipe::detect(&around.root)?.is_none()
        && recipe::detect(&folder)?.is_some()
    {
        return Ok(Project { root: folder, ..around });
    }
    Ok(around)
}

pub fn write_settings(project: &Project) -> Result<PathBuf> {
    let path = project.root.join(settings::FILE_NAME);
    if path.symlink_metadata().is_ok() {
        return Err(problem(format!("{} already exists", path.display()), "edit it, or delete it to start again"));
    }
    let nested = || recipe::choose(&Default::default(), &project.root).ok();
    let kind = recipe::detect(&project.root)?.or_else(|| recipe::has_nested_game(&project.root).then(nested)?);
    let detected = match kind {
        Some(kind) => format!("Detected the {kind} recipe."),
        None => "Detected no game: set `dist`, and `command` if it needs a build.".into(),
    };
    note(&detected);
    let dist = kind.and_then(|kind| recipe::pages_folder(kind, &project.root));
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let base = match project.settings.has_base {
        true => format!("base = {}", quoted(project.settings.base.as_str())),
        false => format!("# base = {}", quoted("/my-game/")),
    };
    // The title goes in last: it is the user's text, and may look like a placeholder.
    let text = TEMPLATE
        .replace("{detected}", &detected)
        .replace("{recipe}", &quoted(&kind.unwrap_or(RecipeKind::Command).to_string()))
        .replace("{dist}", &quoted(dist.as_deref().unwrap_or("dist")))
        .replace("{base}", &base)
        .replace("{out}", &quoted(&out_name(project)))
        .replace("{title}", &quoted(&project.title()));
    fs_err::File::create_new(&path)?.write_all(text.as_bytes())?;
    Ok(path)
}

/// Adds the output folder to `.gitignore` unless it is there, and returns the new line.
pub fn ignore_output(project: &Project) -> Result<Option<String>> {
    let (path, name) = (project.root.join(".gitignore"), out_name(project));
    let text = if path.exists() { crate::files::read_text(&path)? } else { String::new() };
    if text.lines().any(|line| line.trim().trim_end_matches("/*").trim_matches('/') == name) {
        return Ok(None);
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
    let line = format!("/{name}/");
    write!(fs_err::OpenOptions::new().create(true).append(true).open(path)?, "{gap}{line}{newline}")?;
    Ok(Some(line))
}

/// With no settings yet, the output folder is one of the defaults, directly in the project.
fn out_name(project: &Project) -> String {
    project.out_dir().file_name().unwrap_or_default().to_string_lossy().into_owned()
}
