//! Installs a project's packages as its lockfile has them, or else as they were on its date.

use std::path::Path;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use perennial_site::disk::stamp::Stamp;

use super::{
    client::Client,
    own_files::OwnFiles,
    package::Package,
    retry::{Lockfile, Way},
};
use crate::{
    files::{read_text, remove_folder},
    progress::{note, warn},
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
/// From release 11 on, pnpm fails an install in which it has passed over a package's script.
const PNPM_INSTALL: &str = "install --config.confirm-modules-purge=false --config.strict-dep-builds=false";

/// Keep the result until the build is over: Yarn runs no script without the lockfile that it made.
pub fn ensure(package: &Package, client: &Client, tool: &Tool, job: &Job, help: &str) -> Result<Option<Unlocked>> {
    let needs_nothing = package.dependencies().next().is_none() && !package.is_workspace();
    if !is_berry(client, tool) && (needs_nothing || job.is_working_tree() && is_up_to_date(package, client, job)) {
        return Ok(None);
    }
    let unlocked = Unlocked::if_missing(&client.lockfile);
    let _own_files = job.is_working_tree().then(|| OwnFiles::save(&client.root, &package.folder)).transpose()?;
    let lockfile = if unlocked.is_none() { Lockfile::Frozen } else { Lockfile::Unused };
    let mut way = Way { lockfile, by_date: true, checks_peers: true, runs_scripts: true };
    let mut line = line_for(way, package, client, tool, job)?.expect("each client can do the first way");
    let (modules, mut first_error) = (client.root.join("node_modules"), None);
    while let Err(error) = run(&line, client, job, help) {
        let next = way.after(&error.to_string()).filter(|_| toolchain::has_failed(&error));
        let next_line = next.map(|(way, _)| line_for(way, package, client, tool, job)).transpose()?.flatten();
        let Some(((next, reason), next_line)) = next.zip(next_line).filter(|(_, it)| it.1 != line.1) else {
            first_error.inspect(|first| warn(format_args!("{first:#}")));
            return Err(error);
        };
        note(format_args!("Installing again: {reason}"));
        (way, line) = (next, next_line);
        first_error.get_or_insert(error);
        if !job.is_working_tree() {
            remove_folder(&modules)?;
        }
    }
    if let Some(error) = first_error {
        let (tool, args) = line;
        let caveat =
            if way.lockfile == lockfile && way.by_date { "" } else { ", so some packages may not be of its day" };
        warn(format_args!("{error:#}\nInstalled with `{} {args}` instead{caveat}", tool.name()));
    }
    if modules.is_dir() {
        fs_err::write(modules.join(OUR_RECEIPT), major_of(job).map(|major| major.to_string()).unwrap_or_default())?;
    }
    Ok(unlocked)
}

fn run((tool, args): &(Tool, String), client: &Client, job: &Job, help: &str) -> Result<()> {
    let mut command = client.command(tool, job)?;
    // Hosts set NODE_ENV=production, under which the bundler itself would be left out.
    command.current_dir(&client.root).env_remove("NODE_ENV").args(args.split_whitespace());
    // A Yarn that is newer than the lockfile would want to raise its format, and so refuse a frozen install.
    command.envs(client.yarn_4_format().map(|format| ("YARN_LOCKFILE_VERSION_OVERRIDE", format.to_string())));
    let label = format!("{} {}", tool.name(), args.split(' ').next().unwrap_or_default());
    toolchain::run(&label, &mut command, help)
}

/// The program and its arguments, unless `way` is not open to this project. In the working tree, none writes to a lockfile.
fn line_for(way: Way, package: &Package, client: &Client, tool: &Tool, job: &Job) -> Result<Option<(Tool, String)>> {
    let (is_berry, is_tag) = (is_berry(client, tool), !job.is_working_tree());
    let leaves_lockfile = way.lockfile == Lockfile::Unused && client.lockfile.exists();
    // The project's own install script may patch its packages, and the developer's `node_modules` must stay whole.
    let needs_scripts = !is_tag || ["preinstall", "install", "postinstall"].iter().any(|it| package.has_script(it));
    // Only npm installs by date, and only a tag's `node_modules` may be laid out by another client than its own.
    let is_npms = client.kind == Npm || leaves_lockfile;
    if !way.runs_scripts && needs_scripts || client.kind != Npm && leaves_lockfile && (is_berry || !is_tag) {
        return Ok(None);
    }
    let mut args = match way.lockfile {
        Lockfile::Frozen if is_npms => "ci --no-audit --no-fund".into(),
        Lockfile::Loose if is_npms => "install --no-save --no-audit --no-fund".into(),
        Lockfile::Unused if is_npms => "install --no-save --no-audit --no-fund --no-package-lock".into(),
        Lockfile::Loose if !is_tag && (is_berry || client.kind == Pnpm) => return Ok(None),
        Lockfile::Frozen if client.kind == Pnpm => format!("{PNPM_INSTALL} --frozen-lockfile"),
        Lockfile::Loose if client.kind == Pnpm => format!("{PNPM_INSTALL} --no-frozen-lockfile"),
        Lockfile::Unused if client.kind == Pnpm => format!("{PNPM_INSTALL} --no-lockfile"),
        Lockfile::Frozen if is_berry => "install --immutable".into(),
        Lockfile::Frozen => "install --frozen-lockfile".into(),
        _ if is_berry => "install --no-immutable".into(),
        _ if client.kind == Bun => "install --no-save".into(),
        Lockfile::Loose => "install --pure-lockfile".into(),
        Lockfile::Unused => "install --no-lockfile".to_owned(),
    };
    let flags = [
        before(job).filter(|_| is_npms && way.by_date && way.lockfile != Lockfile::Frozen),
        // The other clients never refused a peer.
        (is_npms && (!way.checks_peers || client.kind != Npm)).then(|| "--legacy-peer-deps".into()),
        (!way.runs_scripts).then(|| if is_berry { "--mode=skip-build" } else { "--ignore-scripts" }.into()),
    ];
    args.extend(flags.into_iter().flatten().map(|flag| format!(" {flag}")));
    Ok(Some((if is_npms { node::npm(job.node.as_ref(), &client.root)? } else { tool.clone() }, args)))
}

/// npm's flag for the packages that there were when the source was committed.
pub fn before(job: &Job) -> Option<String> {
    Some((job.date()? + DATE_MARGIN).min(Timestamp::now()).strftime("--before=%FT%TZ").to_string())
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
