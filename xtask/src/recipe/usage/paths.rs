//! The file of a build that a URL names.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use perennial_site::{BasePath, layout::folder_of};

use crate::files::{Files, ORIGIN, fold, url_path, with_single_slashes};

pub struct Paths<'a> {
    files: &'a Files,
    /// An author's disk may let another letter case or Unicode form pass.
    by_folded_name: HashMap<String, &'a str>,
    bases: Vec<BasePath>,
}

impl<'a> Paths<'a> {
    pub fn new(files: &'a Files, bases: Vec<BasePath>) -> Self {
        Self { files, by_folded_name: files.keys().map(|path| (fold(path), path.as_str())).collect(), bases }
    }

    /// `url` is written in a file that goes by `folder`.
    pub fn file(&self, url: &str, folder: &str) -> Option<&'a str> {
        self.meanings(url, folder).into_iter().find_map(|path| {
            let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
            self.exactly(&(path + index))
        })
    }

    /// As [`Self::file`], where a script's `.js` may be left out of a path.
    pub fn module(&self, text: &str, folder: &str) -> Option<&'a str> {
        self.file(text, folder).or_else(|| self.file(&format!("{text}.js"), folder))
    }

    /// The build's folder that a page's `<base>` names, or else its top.
    pub fn folder(&self, url: &str, folder: &str) -> &'a str {
        let find = |path: String| {
            let folder = folder_of(&path);
            let (file, _) = self.files.range(folder.to_owned()..).next()?;
            file.starts_with(folder).then(|| &file[..folder.len()])
        };
        self.meanings(url, folder).into_iter().find_map(find).unwrap_or_default()
    }

    /// The paths in the build that `url` may stand for, best first.
    fn meanings(&self, url: &str, folder: &str) -> Vec<String> {
        let whole = ORIGIN.join(&url_path(folder)).and_then(|base| base.join(url));
        let Some(whole) = whole.ok().filter(|whole| whole.origin() == ORIGIN.origin()) else { return Vec::new() };
        let path = with_single_slashes(&percent_decode_str(whole.path()).decode_utf8_lossy());
        let bases = self.bases.iter().map(BasePath::as_str).filter(|_| url.trim_start().starts_with('/'));
        bases.chain(["/"]).filter_map(|base| path.strip_prefix(base)).map(String::from).collect()
    }

    fn exactly(&self, path: &str) -> Option<&'a str> {
        let exact = self.files.get_key_value(path).map(|(path, _)| path.as_str());
        exact.or_else(|| self.by_folded_name.get(&fold(path)).copied())
    }
}
