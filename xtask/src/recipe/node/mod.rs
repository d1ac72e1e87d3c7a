//! The npm, pnpm, yarn and bun recipes: install, then build.

mod client;
mod era;
mod install;
mod next;
mod own_files;
mod package;
mod steps;

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::problem;

use super::{
    Built, Job, cargo, collect,
    output::{self, Watch},
    playable,
};
use crate::{
    progress::note,
    settings::{BuildSettings, RecipeKind},
    toolchain::{self, Tool},
};
use client::Client;
pub use era::Era;
pub use install::installed_with;
use package::Package;
use steps::Step;

fn find(source: &Path) -> Result<Option<Package>> {
    Package::find(source, |package| steps::first(package, source).is_some())
}

/// Where the game's package is, or would be.
pub fn package_folder(source: &Path) -> PathBuf {
    find(source).ok().flatten().map_or(source.into(), |package| package.folder)
}

pub fn detect(source: &Path) -> Result<Option<RecipeKind>> {
    let Some(package) = find(source)? else { return Ok(None) };
    let client = Client::of(&package, None)?;
    let is_cargos = package.only_builds_rust() && cargo::find_pages(source, None).is_some();
    if is_shipped_built(&package, &client) {
        note(format_args!(
            "Skipping the `build` script, whose result is committed; choose the {} recipe to run it",
            client.kind
        ));
        return Ok(None);
    }
    Ok((!is_cargos).then_some(client.kind))
}

/// Whether the project has a `build` script, whichever recipe it gets.
pub fn has_build(source: &Path) -> bool {
    find(source).is_ok_and(|package| package.is_some())
}

/// A package as npm publishes it: its built `main` is committed, and it has no lockfile to repeat
/// that build with. The committed files are then the release.
fn is_shipped_built(package: &Package, client: &Client) -> bool {
    let is_built = |main: &&str| ["dist", "lib", "build"].iter().any(|folder| Path::new(main).starts_with(folder));
    let Some(main) = package.text("main").map(|main| main.trim_start_matches("./")).filter(is_built) else {
        return false;
    };
    let mut git = toolchain::command("git");
    git.current_dir(&package.folder).args(["ls-files", "--error-unmatch", "--", main]);
    !client.lockfile.exists() && !package.takes_base() && toolchain::ask(&mut git).is_some()
}

pub fn build(kind: RecipeKind, settings: &BuildSettings, job: &Job) -> Result<Built> {
    let package = find(job.source)?.ok_or_else(|| {
        problem(
            format!("the {kind} recipe needs a package.json with a `build` script"),
            "pass --command CMD to run another script, or --recipe static if there is nothing to build",
        )
    })?;
    let client = Client::of(&package, Some(kind))?;
    let tool = client.tool(job.node.as_ref())?;
    let help = help(settings, job);
    let _unlocked = install::ensure(&package, &client, &tool, job, &help)?;

    if package.depends_on("next") && !job.is_working_tree() {
        next::make_static(&package, &client.root)?;
    }
    let reads_base = job.reads_base();
    let run = |step| {
        let (label, mut command) = match step {
            Step::Script(name) => (format!("{kind} run {name}"), job.command_of(&tool)?),
            Step::Program(line) => (line.to_owned(), job.shell(line)?),
        };
        match step {
            Step::Script(name) => drop(command.args(["run", name])),
            Step::Program(line) => {
                let program = client.root.join("node_modules/.bin").join(line.split(' ').next().unwrap_or(line));
                toolchain::prefer_on_path(&mut command, &program)?;
            }
        }
        if reads_base && package.takes_base() && step == Step::Script("build") {
            // npm keeps flags for itself unless they follow `--`; the others would hand that on as well.
            command.args((kind == RecipeKind::Npm).then_some("--")).arg(format!("--base={}", job.base));
        }
        // On a CI server, Create React App would fail on warnings that its author lived with.
        if package.depends_on("react-scripts") && !job.env.contains_key("CI") {
            command.env_remove("CI");
        }
        toolchain::run(&label, command.current_dir(&package.folder), &help)
    };
    let watch = Watch::start(job.source);
    run(steps::first(&package, job.source).expect("the package was found by its build"))?;
    if let Some(export) = steps::export(&package).filter(|_| !watch.written().has_page()) {
        run(export)?;
    }

    let written = watch.written();
    // Vite wrote somewhere else. The page at the root is its source, and would not play.
    if package.takes_base() && settings.dist.is_none() && written.is_empty() {
        return Err(output::no_page());
    }
    let mut built = written.built(kind, settings, job)?;
    if reads_base {
        built.built_for = job.base.clone();
    }
    built.record([&tool].into_iter().chain(&job.node.clone().or_else(|| Tool::probe("node", &package.folder))));
    Ok(built)
}

/// An old build often no longer runs, while its result is there in the tag.
fn help(settings: &BuildSettings, job: &Job) -> String {
    let ready = playable::folder(job.source, settings.entry.as_deref());
    let dist = ready.and_then(|folder| collect::name_within(job.source, &folder).ok());
    let other = match (job.is_working_tree(), dist.as_deref()) {
        (true, None) => "set `command` under [build] in perennial.toml".into(),
        (false, None) => {
            "build another way, with --command CMD or with `prepare` and `env` under [versions.NAME]".into()
        }
        (true, Some("")) => {
            "if the game needs no build, set recipe = \"static\" under [build] in perennial.toml".into()
        }
        (false, Some("")) => "freeze the page that the tag holds ready to play, with --recipe static --dist .".into(),
        (true, Some(dist)) => format!(
            "to publish {dist}/ as it is, set recipe = \"static\" and dist = {dist:?} under [build] in perennial.toml"
        ),
        (false, Some(dist)) => {
            format!("freeze the page that the tag holds ready to play, with --recipe static --dist {dist}")
        }
    };
    format!("correct what the log reports, or {other}")
}
