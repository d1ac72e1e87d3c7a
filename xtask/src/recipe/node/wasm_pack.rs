//! A package whose bundle takes in a Rust crate, by way of wasm-pack.

use std::process::Command;

use anyhow::Result;
use semver::Version;

use super::{calls::Step, package::Package};
use crate::{
    files::{extension, read_text},
    recipe::{
        Job,
        cargo::{self, BuildDir, Target, Workspace},
        folders,
    },
    toolchain::{self, Tool, wasm},
};

/// Bundlers' plugins that run wasm-pack.
const PLUGINS: [&str; 2] = ["@wasm-tool/wasm-pack-plugin", "vite-plugin-rsw"];
const SOURCES: [&str; 9] = ["json", "js", "mjs", "ts", "jsx", "tsx", "vue", "svelte", "html"];
const SOURCE_DEPTH: usize = 5;
/// Keeps reference types out of the module's list of features. wasm-bindgen would use them, and webpack could not
/// read them before the end of 2024.
const WITHOUT_REFERENCE_TYPES: [&str; 2] = [
    "-Clink-arg=--no-check-features",
    "-Clink-arg=--features=mutable-globals,sign-ext,bulk-memory,nontrapping-fptoint,simd128",
];
/// A later wasm-bindgen cannot do without.
const LAST_WITHOUT_THEM: Version = Version::new(0, 2, 100);

/// The crate that a package needs, and who builds it.
pub struct Need {
    target: Target,
    built_by: BuiltBy,
}

enum BuiltBy {
    TheBuild,
    /// Its author ran this first: the line of another script. Unless it names the crate's folder, it is run there.
    Script(String),
    /// Its author ran `wasm-pack build` first, for this target.
    Hand(&'static str),
}

impl Need {
    pub fn of(package: &Package, build: &Step, job: &Job) -> Option<Self> {
        let target = cargo::targets(job.source).into_iter().find(|it| it.is_library && it.names_bindgen)?;
        if package.programs_of(build).contains("wasm-pack") || PLUGINS.iter().any(|name| package.depends_on(name)) {
            let is_developers = job.is_working_tree() && which::which("wasm-pack").is_ok();
            return (!is_developers).then_some(Self { target, built_by: BuiltBy::TheBuild });
        }
        if target.folder.join("pkg").exists() {
            return None;
        }
        let files = folders::survey(&package.folder, SOURCE_DEPTH).map(walkdir::DirEntry::into_path);
        let sources = files.filter(|file| SOURCES.contains(&extension(&file.to_string_lossy()).as_str()));
        let texts: Vec<_> = sources.filter_map(|file| read_text(&file).ok()).collect();
        let has = |signs: &[&str]| texts.iter().any(|text| signs.iter().any(|sign| text.contains(sign)));
        let built_by = match package.script_with("wasm-pack build") {
            Some(line) => BuiltBy::Script(line.into()),
            // Only the bindings for the `web` target have a default export.
            None if has(&["import init", "default as init"]) => BuiltBy::Hand("web"),
            None => BuiltBy::Hand("bundler"),
        };
        has(&["/pkg/", "/pkg\"", "/pkg'", "vite-plugin-wasm-pack"]).then_some(Self { target, built_by })
    }
}

/// A Rust toolchain, wasm-pack, and the programs that it would otherwise download.
pub struct WasmPack<'a> {
    workspace: Workspace<'a>,
    programs: Vec<Tool>,
}

impl<'a> WasmPack<'a> {
    /// Gets the tools, and builds the crate unless the package's build does.
    pub fn prepare(need: &Need, package: &Package, job: &'a Job<'a>, dir: &'a BuildDir) -> Result<Self> {
        let folder = &need.target.folder;
        let workspace = Workspace::open(folder, job, dir)?;
        let mut programs = vec![wasm::wasm_pack(folder)?, wasm::bindgen(&workspace.bindgen, folder)?];
        programs.extend(wasm::optimiser(folder));
        let tools = Self { workspace, programs };
        let (line, folder) = match &need.built_by {
            BuiltBy::TheBuild => return Ok(tools),
            BuiltBy::Script(line) if folder.file_name().is_some_and(|name| line.contains(&*name.to_string_lossy())) => {
                (line.clone(), &package.folder)
            }
            BuiltBy::Script(line) => (line.clone(), folder),
            BuiltBy::Hand(target) => (format!("wasm-pack build --target {target}"), folder),
        };
        let mut command = job.shell(&line)?;
        tools.offer_to(command.current_dir(folder))?;
        toolchain::run(&line, &mut command, cargo::BUILD_HELP)?;
        Ok(tools)
    }

    pub fn offer_to(&self, command: &mut Command) -> Result<()> {
        self.programs.iter().try_for_each(|tool| toolchain::prefer_on_path(command, &tool.path))?;
        let flags = if self.workspace.bindgen <= LAST_WITHOUT_THEM { &WITHOUT_REFERENCE_TYPES[..] } else { &[] };
        self.workspace.offer_to(command, flags)
    }

    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.programs.iter().chain([&self.workspace.rust.rustc])
    }
}
