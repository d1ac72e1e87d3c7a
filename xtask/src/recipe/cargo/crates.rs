//! The crates of a project that could be a web game. Manifests are read directly, so that
//! detection needs no toolchain and finds crates outside any workspace.

use std::path::{Path, PathBuf};

use toml::Value;

use crate::{files::read_text, recipe::folders};

const SEARCH_DEPTH: usize = 5;

/// A `cdylib` or a binary.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The folder of its `Cargo.toml`.
    pub folder: PathBuf,
    pub package: String,
    /// The stem of the `.wasm` file that cargo writes.
    pub name: String,
    pub is_library: bool,
    pub names_bindgen: bool,
}

impl Target {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.replace('-', "_") == name.replace('-', "_")
    }
}

/// The likelier of two targets with one name comes first: a crate with both a library and a binary
/// keeps its web entry point in the library only if it uses wasm-bindgen itself.
pub fn targets(source: &Path) -> Vec<Target> {
    let manifests = folders::survey(source, SEARCH_DEPTH).filter(|file| file.file_name() == "Cargo.toml");
    let mut targets: Vec<_> = manifests.filter_map(|file| targets_of(file.path().parent()?)).flatten().collect();
    targets.sort_by_key(|target| target.is_library != target.names_bindgen);
    targets
}

pub fn read_toml(path: &Path) -> Option<Value> {
    toml::from_str(&read_text(path).ok()?).ok()
}

fn targets_of(folder: &Path) -> Option<Vec<Target>> {
    let manifest = read_toml(&folder.join("Cargo.toml"))?;
    let name_of = |table: &Value| Some(table.get("name")?.as_str()?.to_owned());
    let package = name_of(manifest.get("package")?)?;

    let platforms = manifest.get("target").and_then(Value::as_table).into_iter().flat_map(|table| table.values());
    let mut dependencies = platforms.chain([&manifest]).filter_map(|table| table.get("dependencies"));
    let names_bindgen = dependencies.any(|table| table.get("wasm-bindgen").is_some());

    let is_cdylib = |library: &&Value| {
        let kinds = library.get("crate-type").or(library.get("crate_type")).and_then(Value::as_array);
        kinds.is_some_and(|kinds| kinds.contains(&"cdylib".into()))
    };
    let library = manifest.get("lib").filter(is_cdylib).map(|lib| name_of(lib).unwrap_or(package.replace('-', "_")));

    let declared = manifest.get("bin").and_then(Value::as_array).into_iter().flatten().filter_map(name_of);
    let main = folder.join("src/main.rs").exists().then(|| package.clone());
    let others = folders::names_in(&folder.join("src/bin"), |_| true);
    let binaries = declared.chain(main).chain(others.iter().map(|name| name.trim_end_matches(".rs").to_owned()));

    let target = |name, is_library| Target {
        folder: folder.to_owned(),
        package: package.clone(),
        name,
        is_library,
        names_bindgen,
    };
    Some(library.map(|name| target(name, true)).into_iter().chain(binaries.map(|name| target(name, false))).collect())
}
