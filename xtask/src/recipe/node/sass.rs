//! node-sass is a native module that today's machines cannot install. Dart Sass has the same interface.

use std::path::Path;

use anyhow::Result;

use crate::{
    files::remove_folder,
    recipe::Job,
    toolchain::{self, node},
};

const SIGNS: [&str; 4] =
    ["Cannot find module 'node-sass'", "node-sass/vendor", "node-sass\\vendor", "Node Sass does not yet support"];
/// The last that runs on Node.js 8, and that does not warn of the syntax of node-sass's day.
const DART_SASS: &str = "1.32.13";
/// Loaders ask for the version, and most take only this major one.
const NODE_SASS: &str = "4.14.1";

pub fn is_missed_in(log: &str) -> bool {
    SIGNS.iter().any(|sign| log.contains(sign))
}

/// Puts Dart Sass under node-sass's name in the `node_modules` of `root`.
pub fn stand_in(root: &Path, job: &Job) -> Result<()> {
    let folder = root.join("node_modules/node-sass");
    remove_folder(&folder)?;
    fs_err::create_dir_all(&folder)?;
    let manifest =
        serde_json::json!({ "name": "node-sass", "version": NODE_SASS, "dependencies": { "sass": DART_SASS } });
    fs_err::write(folder.join("package.json"), manifest.to_string())?;
    fs_err::write(folder.join("index.js"), "module.exports = require('sass');\n")?;
    let mut npm = job.command_of(&node::npm(job.node.as_ref(), &folder)?)?;
    npm.current_dir(&folder).args(["install", "--no-audit", "--no-fund", "--prefix", "."]);
    toolchain::run("npm install sass", &mut npm, "check your connection")
}
