//! The files that a visit asked the site for, beside the original's.
//!
//! A sound, a later level or a picture that is not yet shown looks like any other on a screen. So each is fetched
//! again, from the address that the game used.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Read},
};

use anyhow::Result;
use perennial_site::{
    layout::rules,
    manifest::{FileRecord, Manifest},
    media::Media,
};
use sha2::{Digest, Sha256};
use ureq::Agent;

use super::{location::Location, visit::Visit};
use crate::archive::FileList;

/// The kinds of file that adapting has no reason to edit. SVG is markup.
const NEVER_EDITED: [&str; 5] = ["image/", "audio/", "video/", "font/", "application/wasm"];

pub struct WrongFile {
    /// How many of the visit's screens had been read when the game asked for it.
    pub screen: usize,
    pub message: String,
}

/// The first that the site lacks, or sends with other bytes than the original's and than adapting made.
pub fn wrong_file(visit: &Visit, at: &Location, manifest: &Manifest, built: &FileList) -> Result<Option<WrongFile>> {
    let client: Agent = Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false).build().into();
    // A file that the site is meant to lack, such as an excluded one, has no plan.
    let plan_of = |url| {
        let path = at.served_path_of(url)?;
        manifest.files.get(&*rules::stored_as(&manifest.layout, path.strip_prefix(&at.site)?))
    };
    let mut done = HashSet::new();
    for request in visit.record.requests.iter().filter(|it| it.url.starts_with("http") && !it.is_browsers_own()) {
        let Some(name) = at.within(&request.url).filter(|name| done.insert(name.clone())) else { continue };
        let (Some(built), Some(planned)) = (built.get(&name), plan_of(&request.url)) else { continue };
        // With no `Accept-Encoding`, a file comes as it is stored.
        let answer = client.get(request.url.split(['?', '#']).next().unwrap_or_default()).call()?;
        let message = match answer.status().as_u16() {
            300..400 => continue,
            status @ 400.. => format!("the site answers {status} for `{name}`, which the original has"),
            _ => match record_of(answer.into_body().into_reader())? {
                sent if sent == *built || (sent == *planned && may_be_edited(&name)) => continue,
                sent => {
                    format!("the site's `{name}` ({} bytes) is not the original's ({} bytes)", sent.size, built.size)
                }
            },
        };
        return Ok(Some(WrongFile { screen: request.screen, message }));
    }
    Ok(None)
}

fn may_be_edited(name: &str) -> bool {
    let kind = Media::of(name).content_type;
    kind.contains("svg") || !NEVER_EDITED.iter().any(|family| kind.starts_with(family))
}

fn record_of(body: impl Read) -> Result<FileRecord> {
    let (mut body, mut hasher, mut size) = (BufReader::new(body), Sha256::new(), 0);
    while let chunk @ [_, ..] = body.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        body.consume(length);
        size += length as u64;
    }
    Ok(FileRecord { size, sha256: hex::encode(hasher.finalize()) })
}
