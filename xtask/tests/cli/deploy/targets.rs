//! A folder and a branch, for tests that must hold for both.

use serde_json::Value;

use super::*;
use crate::scratch::Outcome;

pub const RECORD: &str = ".perennial/deploy/record.json";

pub struct Target {
    pub game: Scratch,
    pub flags: &'static [&'static str],
}

impl Target {
    pub fn both(make: impl Fn() -> Scratch) -> [Self; 2] {
        [TO_FOLDER, TO_BRANCH].map(|args| Self { game: make(), flags: &args[1..] })
    }

    pub fn is_folder(&self) -> bool {
        self.flags[0] == "--to"
    }

    /// `line` is a command with its other flags.
    pub fn args<'a>(&self, line: &'a str) -> Vec<&'a str> {
        line.split(' ').chain(self.flags.iter().copied()).collect()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Outcome {
        self.game.ok(&self.args(line))
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let before = self.everything();
        self.game.fails(&self.args(line), words);
        assert!(self.everything() == before, "{line} changed the target");
    }

    /// Tags, freezes and deploys a release whose level names it.
    pub fn ship(&self, tag: &str, files: &[(&str, &str)]) {
        self.game.write("level.txt", tag).release(tag, files).ok(&["archive", "--all", "--replace"]);
        self.game.commit();
        self.ok("deploy");
    }

    pub fn everything(&self) -> Tree {
        if self.is_folder() {
            return everything(&self.game.path("../www"));
        }
        let (git, mut files) = (git2::Repository::open(&self.game.root).unwrap(), Tree::new());
        let Ok(tip) = git.revparse_single("gh-pages") else { return files };
        let read = |folder: &str, entry: &git2::TreeEntry| {
            if let Ok(blob) = git.find_blob(entry.id()) {
                files.insert(format!("{folder}{}", String::from_utf8_lossy(entry.name_bytes())), blob.content().into());
            }
            0
        };
        tip.peel_to_tree().unwrap().walk(git2::TreeWalkMode::PreOrder, read).unwrap();
        files
    }

    /// The files that players can ask for, of those whose path passes `test`.
    pub fn site_where(&self, test: impl Fn(&str) -> bool) -> Tree {
        self.everything().into_iter().filter(|(path, _)| !path.starts_with(".perennial/") && test(path)).collect()
    }

    pub fn site(&self) -> Tree {
        self.site_where(|_| true)
    }

    pub fn has(&self, path: &str) -> bool {
        self.everything().contains_key(path)
    }

    #[track_caller]
    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(self.everything().get(path).unwrap_or_else(|| panic!("there is no {path}"))).into()
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.text(path)).unwrap()
    }

    pub fn paths_with(&self, text: &str) -> Vec<String> {
        let has_it = |(_, bytes): &(String, Vec<u8>)| String::from_utf8_lossy(bytes).contains(text);
        self.everything().into_iter().filter(has_it).map(|(path, _)| path).collect()
    }
}

#[track_caller]
pub fn assert_same(held: &Tree, expected: &Tree) {
    let differing = Vec::from_iter(held.keys().chain(expected.keys()).filter(|it| held.get(*it) != expected.get(*it)));
    assert!(differing.is_empty(), "{differing:?}");
}

/// The `build` that a page or a runtime is told.
pub fn build_in(script: &str) -> String {
    script.split_once(r#""release":{"build":""#).unwrap().1[..12].into()
}
