//! What `package.json` says about the build.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::problem;
use serde_json::Value;

use super::{
    calls::{self, Step},
    tools::{KnownTool, TOOLS},
};
use crate::{
    files::read_text,
    recipe::{folders, plain, start},
};

/// Where a repository with a server, or a Rust crate, at its root keeps the game's package.
const PACKAGE_FOLDERS: [&str; 6] = ["client", "frontend", "web", "www", "game", "app"];

pub struct Package {
    pub folder: PathBuf,
    json: Value,
}

impl Package {
    /// The package that `builds`: the root's, or where the root has no page, a usual folder's.
    pub fn find(source: &Path, builds: impl Fn(&Self) -> bool) -> Result<Option<Self>> {
        let mut folders = vec![source.to_owned()];
        if folders::entry_page(source, None).is_none() {
            folders.extend(PACKAGE_FOLDERS.map(|name| source.join(name)));
            folders.extend(plain::find(source, None).filter(|pages| start::obstacle_in(pages, None).is_some()));
        }
        folders.sort_by_key(|folder| !folder.join("package.json").exists());
        for folder in &folders {
            if let Some(package) = Some(Self::at(folder)?).filter(&builds) {
                return Ok(Some(package));
            }
        }
        Ok(None)
    }

    /// A project that was built with a global tool alone has no `package.json`, and counts as an empty one.
    pub fn at(folder: &Path) -> Result<Self> {
        Ok(Self::read(folder)?.unwrap_or_else(|| Self { folder: folder.into(), json: Value::Null }))
    }

    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join("package.json");
        if !path.is_file() {
            return Ok(None);
        }
        let json = serde_json::from_str(&read_text(&path)?).map_err(|cause| {
            problem(format!("package.json is not valid JSON: {cause}"), "correct it, or pass --recipe static")
        })?;
        Ok(Some(Self { folder: folder.to_owned(), json }))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.json[key].as_str().map(str::trim)
    }

    pub fn nested_text(&self, table: &str, key: &str) -> Option<&str> {
        self.json[table][key].as_str().map(str::trim)
    }

    pub fn has_script(&self, name: &str) -> bool {
        self.nested_text("scripts", name).is_some_and(|script| !script.is_empty())
    }

    pub fn depends_on(&self, package: &str) -> bool {
        self.dependencies().any(|name| name == package)
    }

    /// The known tools that it depends on.
    pub fn tools(&self) -> impl Iterator<Item = &'static KnownTool> {
        TOOLS.iter().filter(|tool| tool.packages.iter().any(|name| self.depends_on(name)))
    }

    /// The range of `package` that it asks for.
    pub fn range_of(&self, package: &str) -> Option<&str> {
        self.nested_text("dependencies", package).or_else(|| self.nested_text("devDependencies", package))
    }

    /// The programs that `step` may call, with those of the scripts that it leads to.
    pub fn programs_of<'a>(&'a self, step: &'a Step) -> BTreeSet<&'a str> {
        match step {
            Step::Script(name) => calls::programs_from(&self.scripts(), name),
            Step::Program(line) => calls::programs(line).collect(),
            Step::InstallOnly => BTreeSet::new(),
        }
    }

    pub fn programs_of_all_scripts(&self) -> BTreeSet<&str> {
        self.scripts().into_values().flat_map(calls::programs).collect()
    }

    /// The shortest script that has `words` in it, since the longer ones add a watcher or a server.
    pub fn script_with(&self, words: &str) -> Option<&str> {
        self.scripts().into_values().filter(|line| line.contains(words)).min_by_key(|line| line.len())
    }

    pub fn scripts(&self) -> BTreeMap<&str, &str> {
        let scripts = self.json["scripts"].as_object().into_iter().flatten();
        scripts.filter_map(|(name, line)| Some((name.as_str(), line.as_str()?))).collect()
    }

    pub fn build_script(&self) -> &str {
        self.json["scripts"]["build"].as_str().unwrap_or_default().trim()
    }

    pub fn dependencies(&self) -> impl Iterator<Item = &String> {
        ["dependencies", "devDependencies"]
            .into_iter()
            .filter_map(|key| self.json[key].as_object())
            .flat_map(|all| all.keys())
    }

    pub fn is_workspace(&self) -> bool {
        !self.json["workspaces"].is_null() || self.folder.join("pnpm-workspace.yaml").exists()
    }

    /// The words of each command in the build script.
    fn steps(&self) -> impl Iterator<Item = Vec<&str>> {
        self.build_script()
            .split(['&', ';', '|'])
            .map(|step| step.split_whitespace().collect::<Vec<_>>())
            .filter(|step| !step.is_empty())
    }

    /// Whether `--base` can be added. Arguments go to the script's last command, so that must be Vite.
    pub fn takes_base(&self) -> bool {
        let is_launcher = |word: &&&str| {
            word.contains('=')
                || word.starts_with('-')
                || ["npx", "bunx", "cross-env", "pnpm", "exec", "yarn"].contains(word)
        };
        self.steps().last().is_some_and(|words| {
            let mut command = words.iter().skip_while(is_launcher);
            command.next() == Some(&"vite") && command.any(|word| *word == "build") && !words.contains(&"--")
        })
    }

    /// Whether the script does only what the cargo recipe does, which also gets the tools for it.
    pub fn only_builds_rust(&self) -> bool {
        self.has_script("build")
            && self.steps().all(|words| ["cargo", "wasm-pack", "wasm-bindgen", "wasm-opt"].contains(&words[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_base_is_added_only_where_vite_would_get_it() {
        let takes_base = |script: &str| {
            Package { folder: PathBuf::new(), json: serde_json::json!({ "scripts": { "build": script } }) }.takes_base()
        };
        for script in [
            "vite build",
            "tsc -b && vite build --mode web",
            "cross-env A=1 npx vite build",
            "vite --config a.js build",
        ] {
            assert!(takes_base(script), "{script}");
        }
        for script in
            ["vite build && cp a b", "vite build | tee log", "run-p vite build", "echo vite build", "webpack", ""]
        {
            assert!(!takes_base(script), "{script}");
        }
    }
}
