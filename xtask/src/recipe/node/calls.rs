//! Which programs a package's scripts call.

use std::collections::{BTreeMap, BTreeSet};

/// Words that only start the program which follows them.
const LAUNCHERS: [&str; 7] = ["cross-env", "env", "time", "yarn", "pnpm", "exec", "concurrently"];

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Script(&'static str),
    /// The command line of a known tool.
    Program(String),
    /// The page loads its packages as they are.
    InstallOnly,
}

/// The first word of each command in `line`, and the one after each launcher. `npx` fetches its own.
pub fn programs(line: &str) -> impl Iterator<Item = &str> {
    line.split(['&', ';', '|', '(', ')', '"', '\'']).flat_map(|command| {
        let mut follows_launcher = true;
        let words = command.split_whitespace().filter(|word| !word.contains('=') && !word.starts_with('-'));
        words.take_while(move |word| std::mem::replace(&mut follows_launcher, LAUNCHERS.contains(word)))
    })
}

/// The programs of the script `start`, of its `pre` and `post`, and of each script that those name.
pub fn programs_from<'a>(scripts: &BTreeMap<&'a str, &'a str>, start: &str) -> BTreeSet<&'a str> {
    let (mut pending, mut reached) = (vec![start], BTreeMap::new());
    while let Some(word) = pending.pop() {
        // `run-s build:*` runs several.
        let is_meant =
            |name: &str| word.strip_suffix('*').map_or(name == word, |it| it.ends_with(':') && name.starts_with(it));
        for (&name, &line) in scripts {
            let hooked = name.strip_prefix("pre").or(name.strip_prefix("post"));
            if (is_meant(name) || hooked.is_some_and(is_meant)) && reached.insert(name, line).is_none() {
                pending.extend(line.split([' ', '&', ';', '|', '"', '\'']).map(|word| word.trim_start_matches("npm:")));
            }
        }
    }
    reached.into_values().flat_map(programs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_programs_of_a_build_are_found_through_hooks_launchers_and_other_scripts() {
        let scripts = BTreeMap::from([
            ("prebuild", "rimraf dist"),
            ("build", "npm run types&&run-s pack:* && echo parcel && npx vite build"),
            ("types", "NODE_ENV=production tsc -p . ; npm run types"),
            ("pack:js", "cross-env A=1 rollup -c | terser > sass"),
            ("start", "webpack serve"),
        ]);
        let found = Vec::from_iter(programs_from(&scripts, "build")).join(" ");
        assert_eq!(found, "cross-env echo npm npx rimraf rollup run-s terser tsc");
    }
}
