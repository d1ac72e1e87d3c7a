//! One game to check, and all that decides its result.

use percent_encoding::percent_decode_str;
use perennial_site::{
    VersionName,
    layout::{
        Mount,
        reserved::{API_FOLDER, GALLERY},
    },
    manifest::Manifest,
};
use serde_json::json;
use url::{Position, Url};

use super::{browser::Substitutes, original::Original};
use crate::{
    assemble::MadeFrom,
    files::{Files, build_path},
    project::Project,
    settings::{Action, CheckSettings},
};

pub struct CheckedGame {
    pub mount: Mount,
    /// `None` for a version that format 1 stored.
    pub original: Option<Original>,
    /// Of its original.
    pub digest: String,
    pub settings: CheckSettings,
    pub is_export: bool,
    /// The entries at the top of the site that are not this game's.
    pub others: Vec<String>,
    /// The paths that its own backends answer.
    pub backends: Vec<String>,
    /// The patterns of its `inherit`.
    pub inherit: Vec<String>,
    /// Changes whenever its files on the site, its runtime, its original or its settings do.
    pub inputs: String,
}

impl CheckedGame {
    /// The game as the site has it, with nothing to compare it with.
    pub fn in_site(project: &Project, manifest: &Manifest, mount: &Mount) -> Self {
        let own = mount.name.as_ref().map(|name| project.settings.version(name)).unwrap_or_default();
        let backends = own.backend_paths();
        let settings = own.check.or(&project.settings.check);
        let (layout, folder) = (&manifest.layout, mount.folder());
        let names = layout.mounts.iter().filter_map(|it| it.name.as_ref()).chain(layout.aliases.keys());
        let others: Vec<_> =
            names.map(VersionName::as_str).chain(GALLERY).chain([API_FOLDER]).map(String::from).collect();
        let in_folder = manifest.files.range(folder.clone()..).take_while(|(path, _)| path.starts_with(&folder));
        let is_own =
            |path: &str| mount.name.is_some() || !others.iter().any(|other| path.split('/').next() == Some(other));
        let files: String =
            in_folder.filter(|(path, _)| is_own(path)).flat_map(|(path, file)| [path.as_str(), &file.sha256]).collect();
        let inputs =
            format!("{} {mount:?} {:?} {files}", layout.base, (&settings.steps, settings.depth(), settings.links()));
        Self {
            mount: mount.clone(),
            original: None,
            digest: String::new(),
            settings,
            is_export: false,
            others,
            backends,
            inherit: own.inherit.globs(),
            inputs,
        }
    }

    pub fn with_original(self, project: &Project, source: MadeFrom, manifest: &Manifest) -> Self {
        let MadeFrom { build, settings, is_export } = source;
        if !build.original {
            return Self { is_export, ..self };
        }
        let records = build.files.iter().map(|(name, file)| (name.clone(), file.record.clone())).collect();
        let files: Files = build.files.into_iter().map(|(name, file)| (name, file.path)).collect();
        let former_sites = project.settings.former_urls.iter().filter(|(_, name)| Some(*name) == self.name());
        let copies = settings.local_copies.iter().map(|(url, path)| (url, build_path(path)));
        let substitutes = substitutes(&files, copies.chain(former_sites.map(|(url, _)| (url, String::new()))));

        let (folder, app) = (self.mount.folder(), project.settings.app_id.clone().unwrap_or_else(|| project.title()));
        let version = self.name().cloned().or_else(|| crate::git::current_version(project));
        let frozen = self.name().is_some();
        let app_id =
            format!("{app}/{}{}", version.as_ref().map_or("", VersionName::as_str), if frozen { "" } else { "/today" });
        let global = json!({
            "version": version, "frozen": frozen, "base": build.built_for, "site": "/", "appId": app_id, "settings": project.settings.site,
        });
        let unpacked = manifest.layout.unpacked_by_game.iter().filter_map(|path| path.strip_prefix(&folder));
        let original = Original {
            files,
            records,
            substitutes,
            built_for: build.built_for,
            mount: self.mount.clone(),
            unpacked_by_game: unpacked.map(Into::into).collect(),
            script: format!("this.perennial = {global};"),
        };
        let inputs = format!("{} {} {}", self.inputs, build.digest, original.built_for);
        Self { original: Some(original), digest: build.digest, is_export, inputs, ..self }
    }

    /// `None` for today's game.
    pub fn name(&self) -> Option<&VersionName> {
        self.mount.name.as_ref()
    }

    pub fn names_what_to_see(&self) -> bool {
        self.settings.steps.iter().flatten().any(|step| matches!(step, Action::See(_)))
    }

    /// Whether `inherit` lets the key through. `*` stands for any text.
    pub fn inherits(&self, key: &str) -> bool {
        fn matches(pattern: &str, key: &str) -> bool {
            let Some((start, rest)) = pattern.split_once('*') else { return pattern == key };
            let tail = key.strip_prefix(start);
            tail.is_some_and(|tail| (0..=tail.len()).filter_map(|at| tail.get(at..)).any(|end| matches(rest, end)))
        }
        self.inherit.iter().any(|pattern| matches(pattern, key))
    }

    /// The table of the settings that holds this game's keys.
    pub fn table(&self) -> String {
        self.name().map_or("[build]".into(), |name| match name.as_str() {
            dotted if dotted.contains('.') => format!("[versions.\"{dotted}\"]"),
            plain => format!("[versions.{plain}]"),
        })
    }

    pub fn check_table(&self) -> String {
        if self.name().is_some() { self.table().replace(']', ".check]") } else { "[check]".into() }
    }
}

/// The original's other hosts cannot be reached, so it gets the same copies that the site has in their place.
fn substitutes<'a>(files: &Files, copies: impl Iterator<Item = (&'a Url, String)>) -> Substitutes {
    let mut found = Substitutes::new();
    for (url, copy) in copies {
        let address = percent_decode_str(&url[Position::BeforeHost..Position::AfterQuery]).decode_utf8_lossy();
        for (name, file) in files {
            match name.strip_prefix(copy.trim_end_matches('/')) {
                Some("") => found.insert(address.to_string(), file.clone()),
                Some(rest) if copy.is_empty() || rest.starts_with('/') => found.insert(
                    format!("{}/{}", address.trim_end_matches('/'), rest.trim_start_matches('/')),
                    file.clone(),
                ),
                _ => None,
            };
        }
    }
    found
}
