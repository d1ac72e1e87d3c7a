//! A major version of Node.js: from a version manager's folder, or installed into the cache.

use std::{
    env,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use perennial_site::problem;
use sha2::{Digest, Sha256};

use super::{Tool, cache, install};
use crate::{interrupt, progress::warn};

/// For each version manager: the variable that moves it, its usual folders under home, and where its installs are.
const MANAGERS: [(&str, &[&str], &str); 7] = [
    ("NVM_DIR", &[".nvm", ".config/nvm"], "versions/node"),
    ("NVM_HOME", &["AppData/Roaming/nvm"], ""),
    (
        "FNM_DIR",
        &[".local/share/fnm", ".fnm", "Library/Application Support/fnm", "AppData/Roaming/fnm"],
        "node-versions",
    ),
    ("VOLTA_HOME", &[".volta", "AppData/Local/Volta"], "tools/image/node"),
    ("ASDF_DATA_DIR", &[".asdf"], "installs/nodejs"),
    ("MISE_DATA_DIR", &[".local/share/mise", "AppData/Local/mise"], "installs/node"),
    ("NODENV_ROOT", &[".nodenv"], "versions"),
];
/// Where an install keeps its programs.
const PROGRAM_FOLDERS: [&str; 4] = ["bin", "installation/bin", "installation", ""];
const LAST_WITH_OPENSSL_1: u64 = 16;
const MIRROR_VARIABLE: &str = "NODEJS_ORG_MIRROR";
const DOWNLOADS: &str = "https://nodejs.org/dist";
const LARGEST_DOWNLOAD_BYTES: u64 = 256 << 20;

/// Node.js `major`; `exact` if a version manager has that very release.
pub fn get(major: u64, exact: Option<&semver::Version>) -> Result<Tool> {
    if let Some(tool) = managed(major, exact) {
        return Ok(tool);
    }
    // conda-forge also links old versions to OpenSSL 3, whose lack of md4 is what they are wanted for.
    let package = format!("nodejs={major}");
    let packages: Vec<_> =
        [package.as_str()].into_iter().chain((major <= LAST_WITH_OPENSSL_1).then_some("openssl<3")).collect();
    let downloaded = format!("node-{major}");
    if cache::find(&downloaded).is_none() && env::var_os(MIRROR_VARIABLE).is_none() && !cfg!(windows) {
        match install::from_conda(&format!("conda-node-{major}"), &packages, "node") {
            Ok(Some(tool)) => return Ok(tool),
            Ok(None) => {}
            Err(error) => {
                interrupt::check()?;
                warn(format_args!("{error:#}\nTaking Node.js {major} from its makers instead"));
            }
        }
    }
    let folder = cache::get(&downloaded, |folder| {
        download(major, folder).map_err(|cause| {
            let help = format!("check your connection, or install Node.js {major} with nvm, fnm, Volta, asdf or mise");
            problem(format!("cannot download Node.js {major}: {cause:#}"), help)
        })
    })?;
    let mut unpacked = folder.read_dir()?.flatten().filter_map(|entry| probe(&entry.path()));
    unpacked.next().ok_or_else(|| {
        problem(
            format!("the Node.js in {} does not run", folder.display()),
            "delete that folder to have it installed again",
        )
    })
}

/// The managers' folders are only read: a version that is added to one could become the user's default.
fn managed(major: u64, exact: Option<&semver::Version>) -> Option<Tool> {
    let home = dirs::home_dir().unwrap_or_default();
    let folders = MANAGERS.iter().flat_map(|(variable, usual, installs)| {
        let roots = env::var_os(variable).map(PathBuf::from).into_iter().chain(usual.iter().map(|it| home.join(it)));
        roots.flat_map(move |root| root.join(installs).read_dir().into_iter().flatten().flatten())
    });
    let numbered = |entry: std::fs::DirEntry| {
        let version: semver::Version = entry.file_name().to_str()?.trim_start_matches('v').parse().ok()?;
        (version.major == major).then(|| (Some(&version) == exact, version, entry.path()))
    };
    let mut installs: Vec<_> = folders.filter_map(numbered).collect();
    installs.sort();
    installs.iter().rev().find_map(|(_, _, folder)| probe(folder))
}

fn probe(install: &Path) -> Option<Tool> {
    let install = Some(install).filter(|folder| folder.is_dir())?;
    PROGRAM_FOLDERS.iter().find_map(|programs| Tool::probe(install.join(programs).join("node"), install))
}

/// The makers' own build, checked against the hash that they publish with it.
fn download(major: u64, folder: &Path) -> Result<()> {
    let mirror = env::var(MIRROR_VARIABLE).unwrap_or_else(|_| DOWNLOADS.into());
    let agent = ureq::Agent::from(ureq::Agent::config_builder().tls_config(perennial_site::tls::config()).build());
    let get = |name: &str| -> Result<Vec<u8>> {
        let url = format!("{}/latest-v{major}.x/{name}", mirror.trim_end_matches('/'));
        let mut bytes = Vec::new();
        agent
            .get(&url)
            .call()
            .context(url)?
            .into_body()
            .into_reader()
            .take(LARGEST_DOWNLOAD_BYTES)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let sums = String::from_utf8(get("SHASUMS256.txt")?)?;
    let listed = |ending: &String| sums.lines().find(|line| line.ends_with(ending))?.split_once("  ");
    let (sha256, name) = file_endings().iter().find_map(listed).context("there is no build for this machine")?;
    let bytes = get(name)?;
    anyhow::ensure!(hex::encode(Sha256::digest(&bytes)) == sha256, "{name} does not have its published hash");
    if name.ends_with(".zip") {
        Ok(zip::ZipArchive::new(Cursor::new(bytes))?.extract(folder)?)
    } else {
        Ok(tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..])).unpack(folder)?)
    }
}

/// Best first. Old releases have no Arm build for macOS or Windows, and both run the Intel one.
fn file_endings() -> Vec<String> {
    let (system, extension, emulates) = match env::consts::OS {
        "macos" => ("darwin", "tar.gz", true),
        "windows" => ("win", "zip", true),
        other => (other, "tar.gz", false),
    };
    let own = match env::consts::ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    [own]
        .into_iter()
        .chain(emulates.then_some("x64"))
        .map(|processor| format!("-{system}-{processor}.{extension}"))
        .collect()
}
