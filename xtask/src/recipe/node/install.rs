//! Installs a project's packages as its lockfile has them, or else as they were on its date.

use std::path::Path;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use perennial_site::disk::stamp::Stamp;

use super::{client::Client, own_files::OwnFiles, package::Package};
use crate::{
    files::{read_text, remove_folder},
    progress::warn,
    recipe::{Job, lockfile::Unlocked},
    settings::RecipeKind::{Bun, Npm, Pnpm},
    toolchain::{self, Tool, node},
};

/// Written after each install, since a client that has nothing to do writes nothing. It holds the major
/// version of Node.js, if that was not the one on `PATH`.
const OUR_RECEIPT: &str = ".perennial-installed";
/// What an install leaves in `node_modules`, whoever started it.
const RECEIPTS: [&str; 5] = [OUR_RECEIPT, ".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
/// A commit's clock may be behind the registry's.
const DATE_MARGIN: SignedDuration = SignedDuration::from_hours(24);
/// A package that is not what the lockfile says is no reason to take another.
const TAMPERING: [&str; 4] = ["EINTEGRITY", "Integrity check failed", "TARBALL_INTEGRITY", "expected checksum"];

/// One way to install: the program, and its arguments.
type Way = (Tool, Vec<String>);

/// Keep the result until the build is over: Yarn runs no script without the lockfile that it made.
pub fn ensure(package: &Package, client: &Client, tool: &Tool, job: &Job, help: &str) -> Result<Option<Unlocked>> {
    let needs_nothing = package.dependencies().next().is_none() && !package.is_workspace();
    if !is_berry(client, tool) && (needs_nothing || job.is_working_tree() && is_up_to_date(package, client, job)) {
        return Ok(None);
    }
    let unlocked = Unlocked::if_missing(&client.lockfile);
    let _own_files = job.is_working_tree().then(|| OwnFiles::save(&client.root, &package.folder)).transpose()?;
    let mut first_error = None;
    for (tool, args) in ways(client, tool, job, unlocked.is_none())? {
        let mut command = job.command_of(&tool)?;
        // Hosts set NODE_ENV=production, under which the bundler itself would be left out.
        command.current_dir(&client.root).env_remove("NODE_ENV").args(&args);
        // A Yarn that is newer than the lockfile would want to raise its format, and so refuse a frozen install.
        command.envs(client.yarn_4_format().map(|format| ("YARN_LOCKFILE_VERSION_OVERRIDE", format.to_string())));
        let label = format!("{} {}", tool.name(), args[0]);
        let Err(error) = toolchain::run(&label, &mut command, help) else {
            if let Some(error) = first_error {
                warn(format_args!(
                    "{error:#}\nInstalled with `{} {}` instead, so some packages may not be the ones of its day",
                    tool.name(),
                    args.join(" ")
                ));
            }
            let modules = client.root.join("node_modules");
            if modules.is_dir() {
                fs_err::write(
                    modules.join(OUR_RECEIPT),
                    major_of(job).map(|major| major.to_string()).unwrap_or_default(),
                )?;
            }
            return Ok(unlocked);
        };
        if !toolchain::has_failed(&error) || TAMPERING.iter().any(|sign| error.to_string().contains(sign)) {
            return Err(error);
        }
        first_error.get_or_insert(error);
        if !job.is_working_tree() {
            remove_folder(&client.root.join("node_modules"))?;
        }
    }
    Err(first_error.expect("there is a way to try"))
}

/// Most faithful first. In the working tree, none writes to a lockfile.
fn ways(client: &Client, tool: &Tool, job: &Job, is_locked: bool) -> Result<Vec<Way>> {
    let way = |tool: &Tool, line: &str| (tool.clone(), line.split_whitespace().map(String::from).collect());
    let before =
        job.date().map(|date| (date + DATE_MARGIN).min(Timestamp::now()).strftime("--before=%FT%TZ").to_string());
    let by_date = format!("install --no-save --no-audit --no-fund {}", before.unwrap_or_default());
    let afresh = format!("{by_date} --no-package-lock");
    let lines = match (client.kind, is_locked) {
        (Npm, true) => vec!["ci --no-audit --no-fund".into(), by_date, afresh.clone()],
        (Npm, false) => vec![afresh.clone()],
        (Pnpm, true) => vec!["install --frozen-lockfile --config.confirm-modules-purge=false".into()],
        (Pnpm, false) => vec!["install --no-lockfile --config.confirm-modules-purge=false".into()],
        (Bun, true) => vec!["install --frozen-lockfile".into(), "install --no-save".into()],
        (Bun, false) => vec!["install --no-save".into()],
        (_, true) if is_berry(client, tool) => vec!["install --immutable".into()],
        (_, false) if is_berry(client, tool) => vec!["install --no-immutable".into()],
        (_, true) => vec!["install --frozen-lockfile".into(), "install --pure-lockfile".into()],
        (_, false) => vec!["install --no-lockfile".into()],
    };
    let mut ways: Vec<Way> = lines.iter().map(|line| way(tool, line)).collect();
    if is_locked && !job.is_working_tree() {
        ways.extend((client.kind == Pnpm).then(|| way(tool, "install --no-frozen-lockfile")));
        ways.extend(is_berry(client, tool).then(|| way(tool, "install --no-immutable")));
    }
    // Only npm installs by date, and only a tag's `node_modules` may be laid out by another client than its own.
    if client.kind == Npm || !job.is_working_tree() && !is_berry(client, tool) {
        let npm = node::npm(job.node.as_ref(), &client.root)?;
        ways.push(way(&npm, &format!("{afresh} --legacy-peer-deps")));
        // The date is the last commit's, and the packages may have been chosen since.
        ways.extend((!is_locked).then(|| way(&npm, "install --no-save --no-audit --no-fund --no-package-lock")));
    }
    Ok(ways)
}

fn is_berry(client: &Client, tool: &Tool) -> bool {
    ![Npm, Pnpm, Bun].contains(&client.kind) && !tool.version.starts_with("1.")
}

fn major_of(job: &Job) -> Option<u64> {
    Some(job.node.as_ref()?.semver()?.major)
}

/// The major version of Node.js that the packages in `folder` were installed with, if not the one on `PATH`.
pub fn installed_with(folder: &Path) -> Option<u64> {
    read_text(&folder.join("node_modules").join(OUR_RECEIPT)).ok()?.parse().ok()
}

fn is_up_to_date(package: &Package, client: &Client, job: &Job) -> bool {
    let modified = |path: &Path| Stamp::at(path).map(|stamp| stamp.modified);
    let installed = RECEIPTS.iter().filter_map(|name| modified(&client.root.join("node_modules").join(name))).max();
    let changed = modified(&client.lockfile).max(modified(&package.folder.join("package.json")));
    let is_there =
        |name: &String| [&package.folder, &client.root].iter().any(|up| up.join("node_modules").join(name).exists());
    installed >= changed && package.dependencies().all(is_there) && installed_with(&client.root) == major_of(job)
}
