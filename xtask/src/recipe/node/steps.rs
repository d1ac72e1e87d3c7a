//! What to run to get a static game out of a package.

use std::path::Path;

use super::{
    calls::Step,
    package::Package,
    tools::{KnownTool, StaticSite, TOOLS},
};
use crate::recipe::start;

/// What projects call their build when they do not call it `build`.
const OTHER_SCRIPTS: [&str; 9] =
    ["build:prod", "build:production", "build-prod", "prod", "production", "dist", "bundle", "compile", "webpack"];

/// The build, if the package has one. One that is only guessed at is for a project that does not play without it.
pub fn first(package: &Package, source: &Path) -> Option<Step> {
    for tool in package.tools() {
        if let StaticSite::Command { script, line } = tool.static_site {
            return Some(script_or(package, script, line));
        }
    }
    if package.has_script("build") {
        return Some(Step::Script("build"));
    }
    let script = OTHER_SCRIPTS.into_iter().find(|name| package.has_script(name)).map(Step::Script);
    let is_needed = |_: &Step| [source, &package.folder].iter().all(|it| start::ready_folder(it, None).is_none());
    let install = || {
        (package.dependencies().next().is_some() && start::lacks_packages(&package.folder)).then_some(Step::InstallOnly)
    };
    script.or_else(|| by_tool(package).map(Step::Program)).filter(is_needed).or_else(install)
}

/// The line of the tool that the package depends on, or that its scripts call, or whose settings it has.
fn by_tool(package: &Package) -> Option<&'static str> {
    let build = |tool: &KnownTool| tool.builds.iter().find(|(file, _)| package.folder.join(file).exists()).copied();
    let mut sure = package.tools().filter(|tool| !tool.only_compiles).filter_map(build);
    // These are weaker signs, and count only beside a page that plainly lacks its build.
    let called = package.programs_of_all_scripts();
    let by_call = TOOLS.iter().filter(|tool| called.contains(tool.program)).filter_map(build);
    let by_settings = TOOLS.iter().filter_map(build).filter(|(file, _)| !file.ends_with(".html"));
    let weak = || by_call.chain(by_settings).next().filter(|_| start::has_unbuilt_page(&package.folder));
    sure.next().or_else(weak).map(|(_, line)| line)
}

/// What makes pages of a build that left none, as Next.js before 13.3 and Sapper do.
pub fn export(package: &Package) -> Option<Step> {
    let line = package.tools().find_map(|tool| match &tool.static_site {
        StaticSite::Settings(overrule) => overrule.export,
        _ => None,
    });
    package.has_script("export").then_some(Step::Script("export")).or(line.map(Step::Program))
}

fn script_or(package: &Package, script: &'static str, line: &'static str) -> Step {
    if package.has_script(script) { Step::Script(script) } else { Step::Program(line) }
}
