//! A static game out of a framework that was set up for a host with a server.

mod sveltekit;

use std::path::Path;

use anyhow::Result;
use perennial_site::problem;

pub use self::sveltekit::Adapter;
use super::{
    package::Package,
    tools::{Overrule, StaticSite},
};

const WRAPPER: &str = include_str!("config.template");
const EXTENSIONS: [&str; 5] = ["js", "mjs", "ts", "mts", "cjs"];

/// The settings that make the package's framework static, if its release has them. `root` has its `node_modules`.
fn overrule(package: &Package, root: &Path) -> Option<&'static Overrule> {
    package.tools().filter(|_| !package.build_script().contains("export")).find_map(|tool| {
        let StaticSite::Settings(overrule) = &tool.static_site else { return None };
        let installed = [&package.folder, root].map(|folder| folder.join("node_modules").join(tool.packages[0]));
        let framework = installed.iter().find_map(|folder| Package::read(folder).ok()?)?;
        (framework.text("version")?.parse::<semver::Version>().ok()? >= overrule.since).then_some(overrule)
    })
}

/// Wraps the settings of a package that is in a tag's worktree.
pub fn overrule_settings(package: &Package, root: &Path) -> Result<()> {
    overrule(package, root).map_or(Ok(()), |overrule| wrap(package, overrule))
}

fn wrap(package: &Package, Overrule { name, members, .. }: &Overrule) -> Result<()> {
    let file = |name: &str, extension: &str| package.folder.join(format!("{name}.config.{extension}"));
    let found = EXTENSIONS.into_iter().find(|extension| file(name, extension).exists());
    let (own, export) = match found {
        None => ("const own = {};".into(), "export default"),
        Some(extension) => {
            fs_err::rename(file(name, extension), file("own", extension))?;
            match extension {
                "ts" => ("import own from './own.config';".into(), "export default"),
                "cjs" | "js" if extension == "cjs" || package.text("type") != Some("module") => {
                    (format!("const own = require('./own.config.{extension}');"), "module.exports =")
                }
                _ => (format!("import own from './own.config.{extension}';"), "export default"),
            }
        }
    };
    let text = WRAPPER.replace("OWN_SETTINGS", &own).replace("MEMBERS", members).replace("EXPORT", export);
    Ok(fs_err::write(file(name, found.unwrap_or("mjs")), text)?)
}

/// For a working tree whose build left no page. Its settings are the developer's to change.
pub fn advice(package: &Package, root: &Path) -> Option<anyhow::Error> {
    let Overrule { name, advice, .. } = overrule(package, root)?;
    Some(problem(
        "the build made a server, and no page",
        format!(
            "set {advice} in {name}.config.js; a tag gets that by itself, so `deploy --latest-tag` needs no change"
        ),
    ))
}
