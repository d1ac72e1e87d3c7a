//! Source maps, which publish a game's source and are of no use to its players.

use std::{collections::BTreeSet, io::BufRead};

use anyhow::Result;
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    adapt::{Build, build::File, compressed_copies, scan::Rules},
    files::extension,
};

const LONGEST_PREAMBLE: usize = 64;

/// Whether a comment, without its delimiters, must be taken out. In a game that is left as it was built, only one
/// that holds the map itself must.
pub fn must_go(rules: &Rules, comment: &str) -> bool {
    let leads_to_map =
        comment.strip_prefix(['#', '@']).is_some_and(|it| it.trim_start().starts_with("sourceMappingURL="));
    leads_to_map && rules.drop_source_maps && (!rules.routes.in_place || is_inline(comment))
}

pub fn is_inline(comment: &str) -> bool {
    comment.contains("sourceMappingURL=data:")
}

/// The build's source maps, with their compressed copies.
pub fn find(build: &Build) -> Result<BTreeSet<String>> {
    let mut maps = BTreeSet::new();
    for (path, file) in build.files.iter().filter(|(path, _)| extension(path) == "map") {
        if is_map(file)? {
            maps.extend(compressed_copies::ENDINGS.iter().chain(&[""]).map(|ending| format!("{path}{ending}")));
        }
    }
    Ok(maps)
}

/// Levels and tile maps end in `.map` too.
fn is_map(file: &File) -> Result<bool> {
    #[derive(Deserialize)]
    struct Shape {
        #[serde(rename = "version")]
        _version: IgnoredAny,
        mappings: Option<IgnoredAny>,
        sections: Option<Vec<Section>>,
    }
    #[derive(Deserialize)]
    struct Section {
        #[serde(rename = "offset")]
        _offset: IgnoredAny,
        #[serde(rename = "map", alias = "url")]
        _map: IgnoredAny,
    }

    let mut text = std::io::BufReader::new(file.open()?);
    // The format allows a line of `)]}'` before the JSON.
    let start = text.fill_buf()?.iter().take(LONGEST_PREAMBLE).position(|&byte| byte == b'{');
    text.consume(start.unwrap_or(0));
    let shape = serde_json::from_reader::<_, Shape>(text);
    Ok(shape.is_ok_and(|shape| shape.mappings.is_some() || shape.sections.is_some_and(|all| !all.is_empty())))
}
