//! Builds SvelteKit with the adapter in `sveltekit.mjs`.

use std::process::Command;

use anyhow::Result;
use perennial_site::problem;
use tempfile::TempDir;

use super::EXTENSIONS;
use crate::{
    files::read_text,
    progress::{note, warn},
    recipe::{
        Built, Job, collect, folders,
        node::{package::Package, tools::StaticSite},
    },
    settings::RecipeKind,
};

const FILES: [(&str, &str); 2] =
    [("preload.cjs", include_str!("preload.cjs")), ("sveltekit.mjs", include_str!("sveltekit.mjs"))];
const SETTINGS: &str = "svelte.config.js";
const WRAPPER: &str = "import own from './own.config.js';\nimport adapter from './perennial-adapter.mjs';\n\
    export default { ...own, kit: { ...own.kit, adapter: adapter() } };\n";
const OUTPUT: &str = "site";
const DEEPEST_ROUTE: usize = 16;

/// Holds the adapter, and then the site that it writes.
pub struct Adapter {
    folder: TempDir,
    /// Whether Node.js must put it in place, since the settings do not name it.
    needs_hook: bool,
}

impl Adapter {
    /// `None` unless the package's settings name an adapter for a server and no static one, or a tag's name none.
    pub fn of(package: &Package, job: &Job) -> Result<Option<Self>> {
        let files = ["svelte", "vite"].iter().flat_map(|name| EXTENSIONS.map(|it| format!("{name}.config.{it}")));
        let settings: String = files.filter_map(|name| read_text(&package.folder.join(name)).ok()).collect();
        let imports = || settings.lines().filter(|line| line.contains("@sveltejs/adapter-") && !is_comment(line));
        let own = package.folder.join(SETTINGS);
        let needs_hook = job.is_working_tree() || !own.exists();
        if !package.tools().any(|tool| matches!(tool.static_site, StaticSite::SvelteKitAdapter))
            || imports().next().is_none() && (needs_hook || settings.contains("adapter:"))
            || imports().any(|line| line.contains("adapter-static"))
        {
            return Ok(None);
        }
        refuse_server_code(package, job)?;
        note("SvelteKit is set up for a server here, so it is built with a static adapter instead");
        let folder = TempDir::with_prefix("perennial-build-")?;
        FILES.iter().try_for_each(|(name, text)| fs_err::write(folder.path().join(name), text))?;
        if !needs_hook {
            fs_err::rename(&own, own.with_file_name("own.config.js"))?;
            fs_err::write(own.with_file_name("perennial-adapter.mjs"), FILES[1].1)?;
            fs_err::write(own, WRAPPER)?;
        }
        Ok(Some(Self { folder, needs_hook }))
    }

    pub fn offer_to(&self, command: &mut Command, job: &Job) {
        if self.needs_hook {
            let own = job.env.get("NODE_OPTIONS").cloned().or_else(|| std::env::var("NODE_OPTIONS").ok());
            let preload = serde_json::Value::from(self.folder.path().join(FILES[0].0).to_string_lossy());
            command.env("NODE_OPTIONS", format!("{} --require {preload}", own.unwrap_or_default()).trim());
        }
        command.env("PERENNIAL_STATIC_SITE", self.folder.path().join(OUTPUT));
    }

    /// `None` if the build did not call the adapter.
    pub fn built(self, kind: RecipeKind) -> Result<Option<Built>> {
        let site = self.folder.path().join(OUTPUT);
        let files = site.is_dir().then(|| collect::whole(&site)).transpose()?;
        Ok(files.map(|files| Built { scratch: Some(self.folder), ..Built::new(kind, files) }))
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['/', '*'])
}

/// A page whose data a server loads cannot open without one. An endpoint is for a game to do without, unless it is live.
fn refuse_server_code(package: &Package, job: &Job) -> Result<()> {
    let routes = package.folder.join("src/routes");
    let files: Vec<_> = folders::survey(&routes, DEEPEST_ROUTE).map(walkdir::DirEntry::into_path).collect();
    let stem = |file: &std::path::Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let says_prerender = |file: &&std::path::PathBuf| read_text(file).is_ok_and(|it| it.contains("prerender = true"));
    for file in files.iter().filter(|file| stem(file).starts_with('+') && stem(file).ends_with("server")) {
        let is_endpoint = stem(file) == "+server";
        let is_above = |other: &&std::path::PathBuf| {
            let is_pages = other.parent() == file.parent() && stem(other).starts_with("+page");
            let is_layout = stem(other).starts_with("+layout") && other.parent().is_some_and(|it| file.starts_with(it));
            *other == file || !is_endpoint && (is_pages || is_layout)
        };
        if files.iter().filter(is_above).any(|other| says_prerender(&other)) {
            continue;
        }
        let name = collect::name_within(job.source, file)?;
        if !is_endpoint || job.is_working_tree() {
            return Err(problem(
                format!("this SvelteKit game is not static: {name} runs on a server"),
                "prerender that route, or build with @sveltejs/adapter-static if the game can do without it",
            ));
        }
        warn(format_args!("{name} runs on a server, so this version is without it"));
    }
    Ok(())
}
