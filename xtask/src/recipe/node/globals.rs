//! The tools that a build calls and its package does not list, because its author had them installed globally.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use jiff::Timestamp;
use tempfile::TempDir;

use super::{
    install,
    package::Package,
    tools::{KnownTool, TOOLS},
};
use crate::{
    progress::note,
    recipe::Job,
    toolchain::{self, Tool, cache, node},
};

#[derive(Default)]
pub struct Globals {
    /// Each package, with the `node_modules` that it is in.
    installed: Vec<(&'static str, PathBuf)>,
    /// Those of the tools that had another package before the one that was installed.
    with_a_former: Vec<&'static KnownTool>,
    /// A tag's tools are of its own day, and not worth keeping.
    _scratch: Vec<TempDir>,
}

impl Globals {
    /// Installs the known tools among the `called` programs that `package` lacks. `root` has its `node_modules`.
    /// A tool that refused the project in `log`, which is of an earlier build, gives way to its former package.
    pub fn supply(called: &BTreeSet<&str>, package: &Package, root: &Path, job: &Job, log: &str) -> Result<Self> {
        let workspace = Package::read(root)?;
        let is_lacking = |tool: &&KnownTool| {
            let has_program = |folder: &Path| folder.join("node_modules/.bin").join(tool.program).exists();
            // Yarn's Plug'n'Play has no `node_modules`.
            let mut names = tool.global.iter().flat_map(|(_, packages)| packages.first());
            let is_listed = names.any(|name| workspace.iter().chain([package]).any(|it| it.depends_on(name)));
            let is_developers = job.is_working_tree() && which::which(tool.program).is_ok();
            !has_program(&package.folder) && !has_program(root) && !is_listed && !is_developers
        };
        let day = job.date().unwrap_or_else(Timestamp::now).strftime("%F").to_string();
        let mut globals = Self::default();
        for tool in TOOLS.iter().filter(|tool| called.contains(tool.program)).filter(is_lacking) {
            let mut released = tool.global.iter().filter(|(since, _)| **since <= *day).rev();
            if let Some((_, packages)) = released.nth(usize::from(tool.refused(log))) {
                let program = tool.program;
                note(format_args!(
                    "The build calls {program}, which no package.json lists; using {} of {day}",
                    packages[0]
                ));
                globals.add(packages, &day, job)?;
                globals.with_a_former.extend(released.next().map(|_| tool));
            }
        }
        Ok(globals)
    }

    fn add(&mut self, packages: &'static [&'static str], day: &str, job: &Job) -> Result<()> {
        let install = |folder: &Path| {
            let all = |value: serde_json::Value| {
                serde_json::Map::from_iter(packages.iter().map(|it| (it.to_string(), value.clone())))
            };
            fs_err::create_dir_all(folder)?;
            let manifest = serde_json::json!({ "dependencies": all("*".into()), "allowScripts": all(true.into()) });
            fs_err::write(folder.join("package.json"), manifest.to_string())?;
            let mut npm = job.command_of(&node::npm(job.node.as_ref(), folder)?)?;
            npm.current_dir(folder).args(["install", "--no-audit", "--no-fund", "--legacy-peer-deps"]);
            let help = format!("check your connection, or add {} to the project's devDependencies", packages[0]);
            toolchain::run(&format!("npm install {}", packages.join(" ")), npm.args(install::before(job)), &help)
        };
        let folder = if job.is_working_tree() {
            let (month, _) = day.rsplit_once('-').unwrap_or_default();
            let node = job.node.as_ref().map(|node| format!("-node-{}", node.version)).unwrap_or_default();
            cache::get(&format!("global-{}-{month}{node}", packages[0].replace(['@', '/'], "")), install)?
        } else {
            let scratch = TempDir::with_prefix("perennial-tools-")?;
            install(scratch.path())?;
            let folder = scratch.path().to_owned();
            self._scratch.push(scratch);
            folder
        };
        self.installed.push((packages[0], folder.join("node_modules")));
        Ok(())
    }

    /// The program that refused, in a failed build's `log`, a project that its former package may build.
    pub fn too_new(&self, log: &str) -> Option<&'static str> {
        self.with_a_former.iter().find(|tool| tool.refused(log)).map(|tool| tool.program)
    }

    /// Lets `command` run the tools, and their settings files `require` them.
    pub fn offer_to(&self, command: &mut Command) -> Result<()> {
        let modules = self.installed.iter().map(|(_, modules)| modules);
        modules.clone().try_for_each(|modules| toolchain::put_first_on_path(command, &modules.join(".bin")))?;
        if !self.installed.is_empty() {
            command.env("NODE_PATH", std::env::join_paths(modules)?);
        }
        Ok(())
    }

    /// Their versions, for the record.
    pub fn tools(&self) -> Vec<Tool> {
        let tool = |(name, modules): &(&str, PathBuf)| {
            let package = Package::read(&modules.join(name)).ok()??;
            Some(Tool { path: name.replace('/', "-").into(), version: package.text("version")?.into() })
        };
        self.installed.iter().filter_map(tool).collect()
    }
}
