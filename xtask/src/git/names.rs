//! What tags may call the project, and the other things in its repository.

use std::{collections::BTreeSet, path::Path};

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::Repository;
use crate::{files::read_text, project::Project};

/// Each name is [`plain`].
#[derive(Default)]
pub struct Names {
    pub own: BTreeSet<String>,
    /// Of the folders beside the project's, and beside those that it is in.
    pub neighbours: BTreeSet<String>,
    pub is_whole_repository: bool,
}

impl Names {
    pub fn of(project: &Project, repository: &Repository) -> Self {
        let is_whole_repository = repository.subfolder.as_os_str().is_empty();
        let folders = repository.subfolder.iter().chain(project.root.file_name());
        let remote = repository.remote_urls("origin").into_iter().filter(|_| is_whole_repository);
        let own = (folders.map(|name| name.to_string_lossy().into_owned()))
            .chain(remote.map(|url| url.trim_end_matches('/').trim_end_matches(".git").to_owned()))
            .chain(package_names(&project.root))
            .map(|name| plain(name.rsplit(['/', ':']).next().unwrap_or_default()))
            .chain([plain(&project.title())]);
        let above = repository.subfolder.ancestors().skip(1);
        let beside = above.flat_map(|folder| repository.top.join(folder).read_dir()).flatten().flatten();
        let neighbours = beside.filter(|it| it.path().is_dir()).map(|it| plain(&it.file_name().to_string_lossy()));
        Self {
            own: own.filter(|name| !name.is_empty()).collect(),
            neighbours: neighbours.collect(),
            is_whole_repository,
        }
    }
}

fn package_names(folder: &Path) -> impl Iterator<Item = String> {
    let text = |file: &str| read_text(&folder.join(file)).unwrap_or_default();
    let npm: serde_json::Value = serde_json::from_str(&text("package.json")).unwrap_or_default();
    let cargo: serde_json::Value = toml::from_str(&text("Cargo.toml")).unwrap_or_default();
    [&npm["name"], &cargo["package"]["name"]].map(|name| name.as_str().map(String::from)).into_iter().flatten()
}

/// Only the letters and digits, in lower case and with no accents.
pub fn plain(name: &str) -> String {
    let apart = DecomposingNormalizerBorrowed::new_nfd().normalize(name);
    apart.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}
