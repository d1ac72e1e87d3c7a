//! What to run to get a static game out of a package.

use std::path::{Path, PathBuf};

use super::{
    calls::{self, Step},
    package::Package,
    tools::{KnownTool, StaticSite, TOOLS},
};
use crate::{
    files::read_text,
    recipe::{folders, start},
};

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
    // A framework adds the scripts to its page, so the one in `src` only looks whole.
    let is_template = |folder: PathBuf| folder.ends_with("src") && package.tools().any(|tool| tool.makes_page);
    let is_needed =
        |_: &Step| [source, &package.folder].iter().all(|it| start::ready_folder(it, None).is_none_or(is_template));
    let install = || {
        (package.dependencies().next().is_some() && start::lacks_packages(&package.folder)).then_some(Step::InstallOnly)
    };
    script
        .or_else(|| by_tool(package).map(|line| Step::Program(with_earlier_commands(package, &line))))
        .filter(is_needed)
        .or_else(install)
}

/// The line of the tool that the package depends on, or that its scripts call, or whose settings it has.
fn by_tool(package: &Package) -> Option<String> {
    let build = |tool: &KnownTool| {
        tool.builds.iter().find_map(|&(file, line)| {
            let settings = read_text(&folders::file_in_any_case(&package.folder, file)?).unwrap_or_default();
            let task = tool.tasks.iter().find(|task| defines(&settings, task));
            Some((file, task.map_or(line.into(), |task| format!("{line} {task}"))))
        })
    };
    let mut sure = package.tools().filter(|tool| !tool.only_compiles).filter_map(build);
    // These are weaker signs, and count only beside a page that plainly lacks its build.
    let called = package.programs_of_all_scripts();
    let by_call = TOOLS.iter().filter(|tool| called.contains(tool.program)).filter_map(build);
    let by_settings = TOOLS.iter().filter_map(build).filter(|(file, _)| !file.ends_with(".html"));
    let weak = || by_call.chain(by_settings).next().filter(|_| start::has_unbuilt_page(&package.folder));
    sure.next().or_else(weak).map(|(_, line)| line)
}

/// `line`, after the known tools that a script runs before that program, as `tsc && parcel index.html` does.
fn with_earlier_commands(package: &Package, line: &str) -> String {
    let program = calls::programs(line).next();
    let is_known = |command: &&str| calls::programs(command).any(|name| TOOLS.iter().any(|tool| tool.program == name));
    let earlier = package.scripts().into_values().find_map(|script| {
        let commands: Vec<_> = script.split("&&").map(str::trim).collect();
        let place = commands.iter().position(|command| calls::programs(command).next() == program)?;
        Some(commands[..place].iter().copied().filter(is_known).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    });
    [earlier.unwrap_or_default(), vec![line]].concat().join(" && ")
}

/// Whether a task runner's `settings` have `task`.
fn defines(settings: &str, task: &str) -> bool {
    let text: String = settings.to_lowercase().replace('"', "'").split_whitespace().collect();
    let exported = text.split_once("module.exports={").and_then(|(_, rest)| rest.split('}').next());
    let forms = ["task('NAME'", "task'NAME'", "exports.NAME=", "exportconstNAME=", "exportfunctionNAME("];
    forms.iter().any(|form| text.contains(&form.replace("NAME", task)))
        || exported.is_some_and(|members| members.split(',').any(|it| it.split(':').next() == Some(task)))
}

/// What makes pages of a build that left none, as Next.js before 13.3 and Sapper do.
pub fn export(package: &Package) -> Option<Step> {
    let line = package.tools().find_map(|tool| match &tool.static_site {
        StaticSite::Settings(overrule) => overrule.export,
        _ => None,
    });
    package.has_script("export").then_some(Step::Script("export")).or(line.map(|line| Step::Program(line.into())))
}

fn script_or(package: &Package, script: &'static str, line: &'static str) -> Step {
    if package.has_script(script) { Step::Script(script) } else { Step::Program(line.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_is_found_however_it_is_defined() {
        for settings in [
            "gulp.task( \"build\", ['js'])",
            "grunt.registerTask 'build', ['coffee']",
            "exports.build = series(js)",
            "export const build = series(js)",
            "module.exports = {\n  js,\n  build,\n  default: watch }",
        ] {
            assert!(defines(settings, "build"), "{settings}");
        }
        assert!(!defines("gulp.task('build-js', () => gulp.dest('build')); exports.buildAll = 1", "build"));
    }
}
