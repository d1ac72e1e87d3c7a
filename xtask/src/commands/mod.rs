//! The command line. Each command is a file that reads its flags and calls the library.

mod alias;
mod archive;
mod build_site;
mod check;
mod completions;
mod deploy;
mod init;
mod list;
mod remove;
mod rollback;
mod serve;
mod status;
mod target;
mod verify;

use anyhow::Result;
use clap::{Parser, Subcommand};
use perennial_site::{VersionName, problem};

use crate::{
    interrupt,
    progress::{note, report},
    project::Project,
};

/// Keeps every released version of a browser game playable from one static deploy.
#[derive(Debug, Parser)]
#[command(name = "perennial", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Init(init::Args),
    Archive(archive::Args),
    BuildSite(build_site::Args),
    Serve(serve::Args),
    Deploy(deploy::Args),
    Rollback(rollback::Args),
    Status(status::Args),
    List(list::Args),
    Verify(verify::Args),
    Check(check::Args),
    Remove(remove::Args),
    Alias(alias::Args),
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Init(args) => args.run(),
            Command::Archive(args) => args.run(),
            Command::BuildSite(args) => args.run(),
            Command::Serve(args) => args.run(),
            Command::Deploy(args) => args.run(),
            Command::Rollback(args) => args.run(),
            Command::Status(args) => args.run(),
            Command::List(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Remove(args) => args.run(),
            Command::Alias(args) => args.run(),
            Command::Completions(args) => args.run(),
        }
    }
}

/// A name as typed, or as copied from a URL: `v1`, `/v1/`.
fn version_name(typed: &str) -> Result<VersionName> {
    let name = typed.strip_prefix('/').and_then(|path| path.strip_suffix('/')).unwrap_or(typed);
    name.parse().map_err(|cause| problem(cause, "`perennial list` shows the names that are in use"))
}

fn tell_where_kept(project: &Project, folder: &std::path::Path) {
    let folder = folder.strip_prefix(&project.root).unwrap_or(folder);
    note(format_args!("Git does not have the old files, so they are kept in {}", folder.display()));
}

fn files(count: usize) -> String {
    format!("{count} file{}", if count == 1 { "" } else { "s" })
}

/// Does `job` for every item, so that one failure does not hide the rest. The errors come last.
fn each<T>(items: impl IntoIterator<Item = T>, mut job: impl FnMut(T) -> Result<()>) -> Result<()> {
    let mut errors = Vec::new();
    for item in items {
        errors.extend(job(item).err());
        interrupt::check()?;
    }
    let last = errors.pop();
    errors.iter().for_each(report);
    last.map_or(Ok(()), Err)
}
