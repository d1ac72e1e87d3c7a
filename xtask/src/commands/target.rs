//! The flags that name a target, and the report of what changed there.

use anyhow::Result;
use clap::{CommandFactory, error::ErrorKind};
use indicatif::HumanBytes;
use perennial_site::{manifest::Manifest, problem};

use super::Cli;
use crate::{
    deploy::{Action, Changes, Destination, Outcome, Today},
    progress::say,
    project::Project,
};

#[derive(Debug, clap::Args)]
pub struct TargetArgs {
    /// A folder, s3://BUCKET/PREFIX, or NAME.zip for itch.io and other portals
    #[arg(long, value_name = "DIR_OR_URL", conflicts_with_all = ["branch", "push"])]
    to: Option<String>,
    /// A git branch, such as gh-pages
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// Fetch the branch first, and push any change to it
    #[arg(long)]
    push: bool,
}

#[derive(Debug, clap::Args)]
pub struct TodayArgs {
    /// Make this release today's game, from the archive if it is there
    #[arg(long, value_name = "TAG", conflicts_with = "latest_tag")]
    tag: Option<String>,
    /// Build today's game from the newest stable tag, not from the working tree
    #[arg(long)]
    latest_tag: bool,
}

impl TodayArgs {
    pub fn choice(&self) -> Today {
        match &self.tag {
            Some(tag) => Today::Tag(tag.trim().into()),
            None if self.latest_tag => Today::LatestTag,
            None => Today::WorkingTree,
        }
    }
}

impl TargetArgs {
    pub fn destination(&self, project: &Project, command: &str) -> Result<Destination> {
        let settings = &project.settings.deploy;
        match (&self.to, self.branch.as_ref().or(settings.branch.as_ref()), &settings.to) {
            (Some(to), ..) => Destination::parse(to),
            (_, Some(_), Some(_)) if self.branch.is_none() => {
                Err(problem("[deploy] in perennial.toml has both `to` and `branch`", "keep one of them"))
            }
            (_, Some(name), _) => Ok(Destination::Branch { name: name.clone(), push: self.push }),
            (_, None, _) if self.push => wrong_usage(command, "--push needs --branch NAME"),
            (_, None, Some(to)) => Ok(match Destination::parse(to)? {
                Destination::Folder(folder) => Destination::Folder(project.root.join(folder)),
                Destination::Zip(file) => Destination::Zip(project.root.join(file)),
                other => other,
            }),
            (_, None, None) => wrong_usage(
                command,
                "say where the site goes: --to DIR, --to NAME.zip, --to s3://BUCKET/PREFIX, --branch NAME, or [deploy] in perennial.toml",
            ),
        }
    }
}

fn wrong_usage(command: &str, message: &str) -> ! {
    let mut cli = Cli::command();
    cli.build();
    cli.find_subcommand_mut(command).expect("it is a command").error(ErrorKind::MissingRequiredArgument, message).exit()
}

pub fn report(Outcome { changes, result }: &Outcome, destination: &Destination, dry_run: bool) -> Result<()> {
    if dry_run {
        changes.list().try_for_each(|(action, path)| say(format_args!("{:6} {path}", verb(action))))?;
    }
    say(summary(changes, destination, dry_run))?;
    result.iter().try_for_each(say)
}

pub fn report_zip(Manifest { files, .. }: &Manifest, destination: &Destination, dry_run: bool) -> Result<()> {
    let amount = format!("{} ({})", super::files(files.len()), HumanBytes(files.values().map(|it| it.size).sum()));
    if dry_run {
        files.keys().try_for_each(|path| say(format_args!("{:6} {path}", verb(Action::Add))))?;
    }
    say(format_args!("{} {amount} to {destination}", if dry_run { "Would write" } else { "Wrote" }))
}

pub fn verb(action: Action) -> &'static str {
    match action {
        Action::Add => "add",
        Action::Update => "update",
        Action::Remove => "remove",
    }
}

pub fn summary(changes: &Changes, destination: &Destination, dry_run: bool) -> String {
    let removed = changes.list().filter(|(action, _)| *action == Action::Remove).count();
    let sent = changes.list().count() - removed;
    let amount = format!("{} ({}) to {destination}", super::files(sent), HumanBytes(changes.bytes));
    match (sent + removed, dry_run) {
        (0, _) => format!("Nothing to send: {destination} is up to date"),
        (_, true) => format!("Would send {amount}, and remove {removed}"),
        (_, false) => format!("Sent {amount}, and removed {removed}"),
    }
}
