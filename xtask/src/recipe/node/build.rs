//! Installs a package, builds it, and finds what the build wrote.

use anyhow::Result;
use perennial_site::problem;

use super::{
    calls::Step,
    client::Client,
    globals::Globals,
    install, letter_case, output_folders,
    package::Package,
    sass,
    static_site::{self, Adapter},
    steps,
    wasm_pack::{Need, WasmPack},
};
use crate::{
    progress::note,
    recipe::{
        Built, Job,
        cargo::BuildDir,
        collect,
        output::{self, Watch},
        start,
    },
    settings::{BuildSettings, RecipeKind},
    toolchain::{self, Tool},
};

/// An installed package, and all that its build is run with.
struct Builder<'a> {
    job: &'a Job<'a>,
    package: &'a Package,
    client: &'a Client,
    tool: Tool,
    globals: Globals,
    adapter: Option<Adapter>,
    wasm_pack: Option<WasmPack<'a>>,
    reads_base: bool,
    help: String,
}

pub fn build(package: Option<Package>, kind: RecipeKind, settings: &BuildSettings, job: &Job) -> Result<Built> {
    let first = package.as_ref().and_then(|package| steps::first(package, job.source));
    let (Some(package), Some(first)) = (&package, first) else {
        return Err(problem(
            format!("the {kind} recipe needs a package.json with a `build` script"),
            "pass --command CMD to run another script, or choose the static recipe if there is nothing to build",
        ));
    };
    let adapter = if settings.dist.is_none() { Adapter::of(package, job)? } else { None };
    let client = Client::of(package, Some(kind))?;
    let (tool, help) = (client.tool(job)?, help(settings, job));
    // The crate comes first, since the package may depend on its bindings.
    let need = Need::of(package, &first, job);
    let dir = need.as_ref().map(|_| BuildDir::lock(job.project)).transpose()?;
    let wasm_pack =
        need.zip(dir.as_ref()).map(|(need, dir)| WasmPack::prepare(&need, package, job, dir)).transpose()?;
    let _unlocked = install::ensure(package, &client, &tool, job, &help)?;
    let supply = |log: &str| Globals::supply(&package.programs_of(&first), package, &client.root, job, log);
    if !job.is_working_tree() {
        static_site::overrule_settings(package, &client.root)?;
    }
    let (globals, reads_base) = (supply("")?, job.reads_base());
    let mut builder = Builder { job, package, client: &client, tool, globals, adapter, wasm_pack, reads_base, help };

    let watch = Watch::start(job.source);
    let mut remedies = Vec::new();
    while let Err(error) = builder.run(&first) {
        let log = if toolchain::has_failed(&error) { error.to_string() } else { return Err(error) };
        let remedy = if let Some(program) = builder.globals.too_new(&log) {
            builder.globals = supply(&log)?;
            Some(format!("the project was written for an earlier {program}"))
        } else if job.is_working_tree() {
            None
        } else {
            mend_checkout(job, package, &log)?
        };
        let remedy = remedy.filter(|remedy| !remedies.contains(remedy)).ok_or(error)?;
        note(format_args!("Building again: {remedy}"));
        remedies.push(remedy);
    }
    // Before Node.js 15, a script whose promise is rejected ends as if it had succeeded.
    let writes_here = first != Step::InstallOnly && builder.adapter.is_none();
    let may_have_failed = !job.is_working_tree() && writes_here && watch.written().is_empty();
    if may_have_failed && let Some(name) = output_folders::create_ignored(&package.folder)? {
        note(format_args!("Building again: it wrote nothing, and may expect {name}/, which git ignores"));
        builder.run(&first)?;
    }
    if !watch.written().has_page() {
        let advice = static_site::advice(package, &builder.client.root);
        match (advice.filter(|_| job.is_working_tree() && !package.has_script("export")), steps::export(package)) {
            (Some(advice), _) => return Err(advice),
            (None, Some(export)) => builder.run(&export)?,
            (None, None) => {}
        }
    }
    builder.output(&watch, settings)
}

/// Makes a tag's checkout more like its author's disk, if a failed build's `log` shows how they differ, and says how.
fn mend_checkout(job: &Job, package: &Package, log: &str) -> Result<Option<String>> {
    if let Some(import) = letter_case::correct(job.source, log)? {
        return Ok(Some(format!("{import}, so letter case is corrected")));
    }
    if sass::is_missed_in(log) {
        sass::stand_in(&package.folder, job)?;
        return Ok(Some("node-sass is missing or cannot run here, so Dart Sass stands in".into()));
    }
    let folder = output_folders::create_missed(&package.folder, log)?;
    Ok(folder.map(|name| format!("it writes into {name}/, which the tag lacks, so that is made")))
}

impl Builder<'_> {
    fn run(&self, step: &Step) -> Result<()> {
        let Self { job, package, client, .. } = self;
        let (label, mut command) = match step {
            Step::Script(name) => {
                let mut command = client.command(&self.tool, job)?;
                command.args(["run", name]);
                (format!("{} run {name}", client.kind), command)
            }
            Step::Program(line) => {
                let mut command = job.shell(line)?;
                for folder in [&client.root, &package.folder] {
                    toolchain::put_first_on_path(&mut command, &folder.join("node_modules/.bin"))?;
                }
                (line.to_owned(), command)
            }
            Step::InstallOnly => return Ok(()),
        };
        if self.reads_base && package.takes_base() && *step == Step::Script("build") {
            // npm keeps flags for itself unless they follow `--`; the others would hand that on as well.
            command.args((client.kind == RecipeKind::Npm).then_some("--")).arg(format!("--base={}", job.base));
        }
        for name in package.tools().flat_map(|tool| tool.unset).filter(|name| !job.env.contains_key(**name)) {
            command.env_remove(name);
        }
        // What a script fetches for itself, as `npx` does, is of the tag's day too.
        if let Some(flag) = install::before(job).filter(|_| !job.is_working_tree()) {
            command.env("npm_config_before", flag.trim_start_matches("--before="));
        }
        self.globals.offer_to(&mut command)?;
        self.wasm_pack.iter().try_for_each(|tools| tools.offer_to(&mut command))?;
        self.adapter.iter().for_each(|adapter| adapter.offer_to(&mut command, job));
        toolchain::run(&label, command.current_dir(&package.folder), &self.help)
    }

    fn output(self, watch: &Watch, settings: &BuildSettings) -> Result<Built> {
        let Self { job, package, client: &Client { kind, .. }, .. } = self;
        let written = watch.written();
        let mut built = match self.adapter.map(|adapter| adapter.built(kind)).transpose()?.flatten() {
            Some(built) => built,
            // Vite wrote somewhere else. The page at the root is its source, and would not play.
            None if package.takes_base() && settings.dist.is_none() && written.is_empty() => {
                return Err(output::no_page());
            }
            None => written.built(kind, settings, job)?,
        };
        if self.reads_base {
            built.built_for = job.base.clone();
        }
        let node = job.node.clone().or_else(|| Tool::probe("node", &package.folder));
        built.record([&self.tool].into_iter().chain(&node).chain(&self.globals.tools()));
        built.record(self.wasm_pack.iter().flat_map(WasmPack::tools));
        Ok(built)
    }
}

/// An old build often no longer runs, while its result is there in the tag.
fn help(settings: &BuildSettings, job: &Job) -> String {
    let ready = start::ready_folder(job.source, settings.entry.as_deref());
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
