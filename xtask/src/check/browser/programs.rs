//! The browsers on this machine that `check` can drive.

use std::{env, path::PathBuf};

use anyhow::Result;
use perennial_site::problem;

pub const SETTING: &str = "PERENNIAL_CHROMIUM";
const ON_PATH: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];
const MAC_APPS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

/// In the order in which they are tried. There is at least one.
pub fn candidates() -> Result<Vec<PathBuf>> {
    let named = env::var_os(SETTING).map_or_else(usual_places, |named| vec![named.into()]);
    let mut found = Vec::new();
    for program in named.into_iter().filter_map(|program| which::which(program).ok()) {
        if !found.contains(&program) {
            found.push(program);
        }
    }
    if found.is_empty() {
        return Err(problem(
            "check needs Chromium, Chrome or Edge, and found none",
            format!("install one (on Debian: apt install chromium), or set {SETTING} to its program"),
        ));
    }
    Ok(found)
}

fn usual_places() -> Vec<PathBuf> {
    let app_folders = ["/".into()].into_iter().chain(dirs::home_dir()).map(|top: PathBuf| top.join("Applications"));
    let on_mac =
        app_folders.flat_map(|folder| MAC_APPS.map(|app| folder.join(format!("{app}.app/Contents/MacOS/{app}"))));
    let program_folders = WINDOWS_FOLDERS.into_iter().filter_map(env::var_os).map(PathBuf::from);
    let on_windows = program_folders.flat_map(|folder| WINDOWS_PROGRAMS.map(|program| folder.join(program)));
    ON_PATH.into_iter().map(PathBuf::from).chain(on_mac).chain(on_windows).collect()
}
