//! Points out a tag that has a server, which runs only if the settings declare it.

use std::path::Path;

use perennial_site::VersionName;

use crate::{
    files::build_path, parse::script::on_parser_threads, progress::note, publish::servers::is_server,
    settings::Settings,
};

const DEEPEST_SEARCH: usize = 3;
const USUAL_NAMES: [&str; 4] = ["app", "index", "main", "server"];

pub fn tell(source: &Path, name: &VersionName, tag: &str) {
    let declared =
        Settings::load(source).ok().and_then(|own| Some(format!("`{}`", own.serve.backend.first()?.command)));
    if let Some(server) = declared.or_else(|| on_parser_threads(|| Ok(find(source))).ok()?) {
        let key = if name.as_str().contains('.') { format!("\"{name}\"") } else { name.to_string() };
        note(format_args!(
            "{tag} has a server, {server}. If the game needs it, give its `path` and `command` under \
             [[versions.{key}.backend]] in perennial.toml; otherwise {name} talks to today's"
        ));
    }
}

fn find(source: &Path) -> Option<String> {
    let mut walk = ignore::WalkBuilder::new(source);
    walk.max_depth(Some(DEEPEST_SEARCH))
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|it| it.file_name() != "node_modules");
    walk.build().flatten().find_map(|entry| {
        let name = build_path(&entry.path().strip_prefix(source).ok()?.to_string_lossy());
        let is_usual = entry.path().file_stem().is_some_and(|stem| USUAL_NAMES.iter().any(|usual| stem == *usual));
        let is_likely = is_usual || name.starts_with("server/") || name.starts_with("backend/");
        (is_likely && is_server(&name, entry.path())).then_some(name)
    })
}
