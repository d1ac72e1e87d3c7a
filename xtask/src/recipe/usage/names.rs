//! The names and parts of names that a game's text holds. This is a guess, so it is asked only of files that can
//! harm nobody by being published.

use std::collections::{HashMap, HashSet};

use aho_corasick::AhoCorasick;
use anyhow::Result;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::Proof;
use crate::{files::extension, publish::kinds};

const QUOTES: &[u8] = b"\"'`";
/// What stands before a name that is used, and not only spoken of.
const OPENERS: &[u8] = b"\"'`(=/\\}>";
const ESCAPED_IN_URLS: &AsciiSet = &CONTROLS.add(b' ');
/// Compiled code has no quotes, and holds shorter words by chance.
const SHORTEST_IN_COMPILED_CODE: usize = 4;

/// Words in lower case, each with whether it ends a string, as `hero` does in `"hero" + ".png"`. One that ends a
/// path, as in `"sprites/" + name`, is there a second time with a `/` after it.
pub type Words = HashMap<String, bool>;

pub struct Names<'a> {
    finder: AhoCorasick,
    /// For each of the finder's patterns, the word that it spells.
    spelled: Vec<String>,
    held: Words,
    /// The folders that hold a file which the game uses, each with its last `/`.
    entered: HashSet<String>,
    /// The files that each word, or the entering of a folder, may complete the name of.
    waiting: HashMap<String, Vec<(&'a str, Proof)>>,
}

impl<'a> Names<'a> {
    pub fn new(proofs: &HashMap<&'a str, Proof>) -> Result<Self> {
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (&path, &proof) in proofs.iter().filter(|(_, it)| matches!(it, Proof::PartsOfName | Proof::WholeName)) {
            let lower = path.to_ascii_lowercase();
            let Parts { name, stem, unnumbered, ending } = Parts::of(&lower);
            let keys =
                folders(&lower).flat_map(|(folder, name)| [folder, name]).chain([name, stem, unnumbered, ending]);
            for key in keys.filter(|key| !key.is_empty()) {
                waiting.entry(key.to_owned()).or_default().push((path, proof));
            }
        }
        let words = waiting.keys().filter(|key| !key.ends_with('/'));
        let spellings = |word: &String| {
            let in_url = Some(utf8_percent_encode(word, ESCAPED_IN_URLS).to_string()).filter(|it| it != word);
            Vec::from_iter(in_url.into_iter().chain([word.clone()]).map(|spelling| (spelling, word.clone())))
        };
        let (patterns, spelled): (Vec<_>, _) = words.flat_map(spellings).unzip();
        let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(patterns)?;
        Ok(Self { finder, spelled, held: Words::new(), entered: HashSet::new(), waiting })
    }

    /// The words that `text`, which is the file `path`'s, uses as names.
    pub fn find_in(&self, path: &str, text: &[u8]) -> Words {
        let (is_compiled, has_prose) = (extension(path) == "wasm", kinds::is_page_or_code(path));
        let (mut found, mut folders) = (HashMap::<&str, bool>::new(), HashSet::new());
        for hit in self.finder.find_overlapping_iter(text) {
            let (before, after) = (&text[..hit.start()], &text[hit.end()..]);
            let is_name = match is_compiled {
                true => hit.len() >= SHORTEST_IN_COMPILED_CODE,
                false => opens(before, has_prose) && closes(after),
            };
            if is_name {
                let rest = after.strip_prefix(b"/").unwrap_or(after);
                let ends_string = rest.starts_with(b"${") || rest.first().is_some_and(|it| QUOTES.contains(it));
                if is_compiled || ends_string && (after.starts_with(b"/") || before.ends_with(b"/")) {
                    folders.insert(&self.spelled[hit.pattern()]);
                }
                // A dot folder has no meaning in prose, so its name counts wherever a path goes on from it.
                let is_hidden_folder = text[hit.start()] == b'.' && after.starts_with(b"/");
                *found.entry(&self.spelled[hit.pattern()]).or_default() |=
                    is_compiled || ends_string || is_hidden_folder;
            }
        }
        let folders = folders.into_iter().map(|word| (format!("{word}/"), true));
        found.into_iter().map(|(word, ends_string)| (word.to_owned(), ends_string)).chain(folders).collect()
    }

    /// Takes in that the game uses `path`, which holds `words`. Returns the files that it can name since then.
    pub fn learn(&mut self, path: &str, mut words: Words) -> Vec<&'a str> {
        words.retain(|word, ends_string| self.held.get(word).is_none_or(|known| *ends_string && !known));
        let lower = path.to_ascii_lowercase();
        let entered = folders(&lower).map(|(folder, _)| folder.to_owned()).filter(|it| self.entered.insert(it.clone()));
        let news: Vec<_> = entered.chain(words.keys().map(|word| word.trim_end_matches('/').to_owned())).collect();
        self.held.extend(words);
        let waiting = news.iter().filter_map(|key| self.waiting.get(key)).flatten();
        waiting.filter(|(path, proof)| self.names(path, *proof)).map(|(path, _)| *path).collect()
    }

    pub fn holds_hidden_names(&self, path: &str) -> bool {
        path.split('/').filter(|name| kinds::is_hidden(name)).all(|name| self.ends_string(&name.to_ascii_lowercase()))
    }

    fn ends_string(&self, word: &str) -> bool {
        self.held.get(word) == Some(&true)
    }

    fn names(&self, path: &str, proof: Proof) -> bool {
        let lower = path.to_ascii_lowercase();
        let Parts { name, stem, unnumbered, ending } = Parts::of(&lower);
        let is_known = |(folder, name): &(&str, &str)| self.entered.contains(*folder) || self.held.contains_key(*name);
        let knows_the_way = folders(&lower).all(|folder| is_known(&folder)) && self.holds_hidden_names(path);
        if proof == Proof::WholeName {
            return knows_the_way && self.ends_string(name);
        }
        let has_ending = self.held.contains_key(ending);
        let by_stem = self.ends_string(stem) || self.ends_string(unnumbered) || unnumbered.is_empty() && has_ending;
        // A library holds many a bare word, such as "private", that is also the name of a folder.
        let by_folder = folders(&lower).take_while(is_known).any(|(_, name)| self.ends_string(&format!("{name}/")));
        // Servers give this ending to their own files too.
        let by_parts = (knows_the_way && by_stem || by_folder) && (ending != ".data" || has_ending);
        knows_the_way && self.held.contains_key(name) || by_parts && self.holds_hidden_names(path)
    }
}

/// The pieces of a file's name that a game may write.
struct Parts<'a> {
    name: &'a str,
    stem: &'a str,
    /// `frame_` for `frame_12.png`.
    unnumbered: &'a str,
    /// The extension, with its dot.
    ending: &'a str,
}

impl<'a> Parts<'a> {
    fn of(path: &'a str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path);
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        Self { name, stem, unnumbered: stem.trim_end_matches(|letter: char| letter.is_ascii_digit()), ending }
    }
}

/// Each folder on the way to `path`: its own path with the last `/`, and its name.
fn folders(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.match_indices('/').map(|(end, _)| (&path[..=end], path[..end].rsplit('/').next().unwrap_or_default()))
}

/// Lists such as `.mtl` files put a name after a space. In code and pages that is prose.
fn opens(before: &[u8], has_prose: bool) -> bool {
    before
        .last()
        .map_or(!has_prose, |last| OPENERS.contains(last) || *last == b',' || last.is_ascii_whitespace() && !has_prose)
}

fn closes(after: &[u8]) -> bool {
    let continues = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte) || !byte.is_ascii();
    !after.strip_prefix(b".").unwrap_or(after).first().is_some_and(continues)
}
