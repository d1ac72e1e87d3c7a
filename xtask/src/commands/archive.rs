use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use indicatif::HumanBytes;
use perennial_site::{VersionName, problem};

use crate::{
    archive::Change,
    check,
    freeze::{self, Every, Outcome, Request},
    interrupt,
    progress::{note, say},
    project::Project,
    settings::{BuildSettings, Date, RecipeKind},
};

/// Build a tag and freeze it in the archive
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A tag such as v2.0.0, any commit with --as, or only a label with --from
    #[arg(required_unless_present_any = ["all", "from"], value_parser = NonEmptyStringValueParser::new())]
    tag: Option<String>,
    /// Freeze the newest stable tag of each major version that is not frozen yet
    #[arg(long, conflicts_with_all = ["tag", "name", "title", "date", "downgrade", "from"])]
    all: bool,
    /// With --all: which releases to keep [default: major, or year with --branch]
    #[arg(long, value_name = "KIND", requires = "all", conflicts_with = "tag", ignore_case = true)]
    every: Option<Every>,
    /// With --all: take each year's or month's commit from this branch, such as gh-pages
    #[arg(long, value_name = "NAME", requires = "all", conflicts_with = "tag")]
    branch: Option<String>,
    /// With --all: start at this tag, year or month
    #[arg(long, value_name = "START", requires = "all", conflicts_with = "tag")]
    since: Option<String>,
    /// With --all, or with exports that are named from their files: say what would be frozen, and change nothing
    #[arg(long, conflicts_with = "tag")]
    dry_run: bool,
    /// The version's folder on the site [default: v2 for v2.1.0, v0.3 for v0.3.1]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    /// What the gallery calls the version [default: its tag]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// When it was released, as 2017-05-04 [default: the date of its tag, or of an export's newest file]
    #[arg(long, value_name = "DATE")]
    date: Option<Date>,
    /// Freeze over the version that has this name, keeping its aliases, its flags and players' saves
    #[arg(long)]
    replace: bool,
    /// Let --replace put an older release over a newer one
    #[arg(long, requires = "replace")]
    downgrade: bool,
    /// How to build [default: from the settings, or detected]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    recipe: Option<RecipeKind>,
    /// A shell command that builds the game
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// The folder that holds the built game
    #[arg(long, value_name = "DIR")]
    dist: Option<String>,
    /// Where the game starts, if not at index.html
    #[arg(long, value_name = "PAGE")]
    entry: Option<String>,
    /// Freeze in copies of the scripts, styles, fonts and pictures that it loads from other hosts
    #[arg(long)]
    vendor: bool,
    /// Freeze finished exports, and build nothing. Without a label, each is named from its file
    #[arg(long, value_name = "DIR_OR_ZIP", num_args = 1.., conflicts_with_all = ["recipe", "command", "dist"])]
    from: Vec<PathBuf>,
    /// The code page of the names in a zip that does not say, such as shift_jis, cp866, gbk or cp437
    #[arg(long, value_name = "NAME", requires = "from")]
    zip_encoding: Option<String>,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        self.take_label_from_exports();
        let project = Project::here()?;
        let due = self.due(&project)?;
        if self.dry_run {
            return due.iter().try_for_each(|request| say(format_args!("Would freeze {}", request.plan(&project))));
        }
        if due.is_empty() {
            // There may still be a killed run to clear up after.
            drop(Change::begin(&project)?);
            return say("Every version here is already frozen");
        }
        let mut frozen = Vec::new();
        let freeze_one = |request| freeze(&project, &request).map(|name| frozen.extend(name));
        interrupt::deferred(|| super::each(due, freeze_one))?;
        if !frozen.is_empty() && check::has_browser() {
            let names: Vec<_> = frozen.iter().map(VersionName::as_str).collect();
            note(format_args!("To see that it plays as it did, run `perennial check {}`", names.join(" ")));
        }
        Ok(())
    }

    /// In `--from web.zip v1.0.0`, the last word is the label.
    fn take_label_from_exports(&mut self) {
        if let (None, [_, last]) = (&self.tag, &self.from[..])
            && !last.exists()
            && !freeze::exports::is_zip(last)
        {
            self.tag = self.from.pop().map(|label| label.to_string_lossy().into());
        }
    }

    fn due(&self, project: &Project) -> Result<Vec<Request>> {
        let (recipe, command, dist, entry) = (self.recipe, self.command.clone(), self.dist.clone(), self.entry.clone());
        let asked = Request {
            name: self.name.as_deref().map(super::version_name).transpose()?,
            title: self.title.clone(),
            date: self.date.clone(),
            replace: self.replace,
            downgrade: self.downgrade,
            build: BuildSettings { recipe, command, dist, entry, ..BuildSettings::default() },
            zip_encoding: self.zip_encoding.clone(),
            vendor: self.vendor,
            ..Request::default()
        };
        if self.all {
            return freeze::due(project, self.every, self.branch.as_deref(), self.since.as_deref(), &asked);
        }
        let mut exports: Vec<_> = self.from.iter().flat_map(|path| freeze::exports::in_folder(path)).collect();
        let is_for_one = self.tag.is_some() || self.name.is_some() || self.title.is_some() || self.date.is_some();
        match &self.tag {
            _ if is_for_one && exports.len() > 1 => Err(problem(
                format!("a label, a name, a title or a date is for one export, and there are {}", exports.len()),
                "leave it out, and each is named from its file; or freeze them one at a time",
            )),
            Some(tag) => Ok(vec![Request { tag: tag.clone(), from: exports.pop(), ..asked }]),
            None => freeze::exports::due(project, exports, &asked),
        }
    }
}

/// Returns the version's name, unless it was frozen already.
fn freeze(project: &Project, request: &Request) -> Result<Option<VersionName>> {
    match freeze::freeze(project, request)? {
        Outcome::Frozen { version, files, kept } => {
            kept.inspect(|folder| super::tell_where_kept(project, folder));
            let size = HumanBytes(files.values().map(|file| file.size).sum());
            say(format_args!(
                "Froze {} at {} ({}, {size})",
                version.origin(),
                version.base,
                super::files(files.len())
            ))?;
            Ok(Some(version.name))
        }
        Outcome::Equal { name, earlier } => {
            say(format_args!("Passing over {name}: its build equals that of {earlier}")).map(|()| None)
        }
        Outcome::AlreadyFrozen(version) => {
            if request.title.is_some()
                || request.date.is_some()
                || request.vendor
                || request.build != BuildSettings::default()
            {
                note("Pass --replace to freeze it again with these flags");
            }
            say(format_args!("{} is already frozen at {}", version.origin(), version.base))?;
            Ok(None)
        }
    }
}
