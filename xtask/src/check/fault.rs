//! Judges what a game did, and says what to do about it.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use perennial_site::manifest::{Manifest, Mount};
use serde::Serialize;
use url::Url;

use super::record::{Place, Record, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    FailedRequest,
    LeftFolder,
    OutsideHost,
    PageError,
    OutsideStorage,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Fault {
    pub kind: Kind,
    pub message: String,
    /// The game's file that caused it, as a path on the site.
    pub file: Option<String>,
    pub line: Option<u64>,
    pub remedy: String,
}

pub struct Judge<'a> {
    pub site: &'a Url,
    pub manifest: &'a Manifest,
    pub mount: &'a Mount,
    pub allowed_hosts: &'a BTreeSet<String>,
    /// Paths that `serve` hands to backends, which are not running now.
    pub backends: &'a [String],
}

impl Judge<'_> {
    pub fn faults(&self, record: &Record) -> BTreeSet<Fault> {
        let requests = record.requests.iter().filter_map(|request| self.request(request));
        let errors = record.errors.iter().map(|(message, place)| {
            let remedy = if message.contains("SharedArrayBuffer") {
                format!("threaded builds need `cross_origin_isolated = true` under {}", self.table())
            } else {
                self.mend("mend any fault above first, since it may be the cause; otherwise correct the game")
            };
            self.fault(Kind::PageError, message.clone(), place.as_ref(), remedy)
        });
        // Today's game keeps its plain names.
        let writes = record.stray_writes.iter().filter(|_| self.mount.name.is_some()).map(|write| {
            let remedy = "a document without the runtime did this, such as a blob: frame or an SVG with a script; \
                          make it an HTML file of the build";
            self.fault(Kind::OutsideStorage, format!("it {write}, outside its own storage"), None, self.mend(remedy))
        });
        requests.chain(errors).chain(writes).collect()
    }

    fn request(&self, request: &Request) -> Option<Fault> {
        let url = Url::parse(&request.url).ok()?;
        let fault = |kind, message, remedy| Some(self.fault(kind, message, request.asker.as_ref(), remedy));
        if url.authority() != self.site.authority() {
            let host = url.host_str()?;
            let remedy = format!(
                "save a copy in the project, name it in `local_copies` under {}; for a live service, pass --allow-host {host}",
                self.table()
            );
            return fault(Kind::OutsideHost, format!("it asks another host for {url}"), self.mend(&remedy))
                .filter(|_| !self.allowed_hosts.contains(host));
        }
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        // The browser asks for this by itself.
        if path == "/favicon.ico"
            || self.backends.iter().any(|backend| format!("{path}/").starts_with(&format!("{backend}/")))
        {
            return None;
        }
        let home = format!("{}{}", self.site.path(), self.mount.folder());
        let in_site = path.strip_prefix(self.site.path()).unwrap_or(&path[1..]);
        let is_sites = ["api/", "versions/", "versions.json"].iter().any(|start| in_site.starts_with(start));
        if !format!("{path}/").starts_with(&home) && !is_sites {
            let remedy = "this URL is made where the runtime cannot move it; make it relative, or start it with `perennial.base`";
            return fault(Kind::LeftFolder, format!("it asks for {path}, which is outside {home}"), self.mend(remedy));
        }
        let failure = request.failure.as_ref()?;
        let other_case =
            self.manifest.files.keys().find(|file| *file != in_site && file.to_lowercase() == in_site.to_lowercase());
        let remedy = match other_case {
            Some(file) => format!("hosts tell letter case apart, and the file is {file}: correct the URL"),
            None => "add the file to the build, or correct the URL".into(),
        };
        fault(Kind::FailedRequest, format!("{path} {failure}"), self.mend(&remedy))
    }

    fn fault(&self, kind: Kind, message: String, place: Option<&Place>, remedy: String) -> Fault {
        // The port differs from run to run, and says nothing.
        let origin = self.site.origin().ascii_serialization();
        let file = place.map(|place| {
            let path =
                place.url.strip_prefix(&origin).unwrap_or(&place.url).split(['?', '#']).next().unwrap_or_default();
            format!(
                "{}{}",
                percent_decode_str(path).decode_utf8_lossy(),
                if path.ends_with('/') { "index.html" } else { "" }
            )
        });
        Fault { kind, message: message.replace(&origin, ""), file, line: place.and_then(|place| place.line), remedy }
    }

    /// The table of the settings that holds this game's keys.
    fn table(&self) -> String {
        self.mount.name.as_ref().map_or("[build]".into(), |name| match name.as_str() {
            dotted if dotted.contains('.') => format!("[versions.\"{dotted}\"]"),
            plain => format!("[versions.{plain}]"),
        })
    }

    fn mend(&self, remedy: &str) -> String {
        format!("{remedy}{}", if self.mount.name.is_some() { " (then archive it again with --replace)" } else { "" })
    }
}
