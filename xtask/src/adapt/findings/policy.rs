//! What the Content Security Policy that a game asks its host for allows.

use anyhow::Result;
use perennial_site::hosts::{HEADERS_FILE, VERCEL_FILE};

use crate::adapt::Build;

const HEADER: &str = "content-security-policy";
/// The first of these that a policy has decides about script elements.
const DIRECTIVES: [&str; 3] = ["script-src-elem", "script-src", "default-src"];
/// A browser ignores `'unsafe-inline'` beside any of these.
const STRICTER_SOURCES: [&str; 3] = ["'nonce-", "'sha", "'strict-dynamic'"];

pub fn allows_inline_scripts(build: &Build) -> Result<bool> {
    for file in [HEADERS_FILE, VERCEL_FILE].iter().filter_map(|name| build.files.get(*name)) {
        if !all_allow_inline_scripts(&file.read_text()?.to_ascii_lowercase()) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A policy is one line of `_headers`, or one string of `vercel.json`.
fn all_allow_inline_scripts(file: &str) -> bool {
    let lines = || file.lines().filter(|line| !line.trim_start().starts_with('#'));
    !lines().any(|line| line.contains(HEADER)) || lines().flat_map(|line| line.split(['"', ','])).all(allows_inline)
}

fn allows_inline(policy: &str) -> bool {
    let sources_of = |name: &&str| {
        let has_name = |directive: &&str| directive.split([' ', '\t', ':']).any(|word| word == *name);
        policy.split(';').find(has_name)
    };
    DIRECTIVES.iter().find_map(sources_of).is_none_or(|sources| {
        sources.contains("'unsafe-inline'") && !STRICTER_SOURCES.iter().any(|source| sources.contains(source))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_policy_that_binds_script_elements_forbids_inline_ones() {
        let header = |policy: &str| format!("/*\n  {HEADER}: {policy}\n");
        let vercel = |policy: &str| format!(r#"{{"headers":[{{"key":"{HEADER}","value":"{policy}"}}]}}"#);
        for (policy, expected) in [
            ("frame-ancestors 'none'", true),
            ("default-src 'self'; script-src 'self' 'unsafe-inline'", true),
            ("default-src 'self'; style-src 'unsafe-inline'", false),
            ("script-src 'unsafe-inline' 'sha256-abc'", false),
            ("script-src 'unsafe-inline'; script-src-elem 'self'", false),
        ] {
            assert_eq!([header(policy), vercel(policy)].map(|it| all_allow_inline_scripts(&it)), [expected; 2]);
        }
        assert!(all_allow_inline_scripts(&format!("# {HEADER}: default-src 'self'")));
    }
}
