//! A build's own bytes on an origin of their own, served as its author would have seen them.
//!
//! This shares no rule with the site's server, so that a mistake in one shows as a difference.

use std::{
    collections::{BTreeSet, HashMap},
    net::Ipv4Addr,
    sync::{Arc, Mutex},
};

use anyhow::Result;
use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use percent_encoding::percent_decode_str;
use perennial_site::{
    BasePath,
    layout::Mount,
    manifest::ISOLATION_HEADERS,
    media::Media,
    server::http::{self, Backend, Port, Server},
};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{
    browser::Substitutes,
    location::{Location, plain_path},
};
use crate::{
    archive::FileList,
    files::{Files, fold},
};

#[derive(Clone, Default)]
pub struct Original {
    pub files: Files,
    pub records: FileList,
    pub built_for: BasePath,
    pub mount: Mount,
    /// Compressed files that the game unpacks itself.
    pub unpacked_by_game: BTreeSet<String>,
    pub substitutes: Substitutes,
    /// Defines `window.perennial`, which a game may rely on.
    pub script: String,
}

/// It stops when dropped.
pub struct Host {
    pub location: Location,
    shown: Shown,
    _api: Server,
    _files: Runtime,
    _empty: TempDir,
}

type Shown = Arc<Mutex<Arc<Build>>>;

impl Host {
    /// Serves another build from the same origin, as a deploy would.
    pub fn show(&self, original: &Original) {
        *self.shown.lock().expect("no holder panics") = Build::of(original);
    }
}

impl Original {
    pub fn location_on(&self, host: &Host) -> Location {
        Location { home: self.built_for.to_string(), entry: self.mount.entry.clone(), ..host.location.clone() }
    }

    pub fn serve(&self) -> Result<Host> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let listener = runtime.block_on(tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
        let everything = Backend {
            path: BasePath::default(),
            version: None,
            port: Port::Fixed(listener.local_addr()?.port(), Arc::default()),
        };
        let shown = Shown::new(Build::of(self).into());
        let files = Router::new().fallback(answer).with_state(shown.clone());
        runtime.spawn(async { axum::serve(listener, files).await });

        // A game may call `/api/`, so the server of that stands in front.
        let (empty, front) = (TempDir::new()?, http::bind("127.0.0.1", 0)?);
        let location = Location {
            server: front.local_addr()?.to_string(),
            site: "/".into(),
            home: self.built_for.to_string(),
            entry: self.mount.entry.clone(),
            shared: Arc::default(),
        };
        let api =
            Server::start(front, empty.path(), http::Options { backends: vec![everything], ..Default::default() })?;
        Ok(Host { location, shown, _api: api, _files: runtime, _empty: empty })
    }
}

struct Build {
    original: Original,
    by_folded_name: HashMap<String, String>,
}

impl Build {
    fn of(original: &Original) -> Arc<Self> {
        let by_folded_name = original.files.keys().map(|path| (fold(path), path.clone())).collect();
        Arc::new(Self { original: original.clone(), by_folded_name })
    }

    /// Most authors' disks do not tell letter case or Unicode forms apart.
    fn find(&self, path: &str) -> Option<&String> {
        let exact = self.original.files.get_key_value(path).map(|(path, _)| path);
        exact.or_else(|| self.by_folded_name.get(&fold(path)))
    }

    /// A route has no file. Only a page that has loaded is ever reloaded, so a reload's address is a route.
    fn page_for_route(&self, headers: &HeaderMap) -> Option<&String> {
        let has = |name: &str, value: &str| headers.get(name).is_some_and(|it| it == value);
        let Mount { fallback, entry, .. } = &self.original.mount;
        let page = fallback.as_ref().or(has("cache-control", "max-age=0").then_some(entry))?;
        self.find(page).or(self.find(&format!("{page}index.html"))).filter(|_| has("sec-fetch-mode", "navigate"))
    }
}

async fn answer(State(shown): State<Shown>, request: Request) -> Response {
    let build = shown.lock().expect("no holder panics").clone();
    let (original, asked) = (&build.original, request.uri().path());
    let not_found = || (StatusCode::NOT_FOUND, "Not found").into_response();
    let decoded = percent_decode_str(asked).decode_utf8_lossy().replace("//", "/");
    let Some(path) = decoded.strip_prefix(original.built_for.as_str()) else { return not_found() };
    if build.find(&format!("{path}/index.html")).is_some() && build.find(&format!("{path}.html")).is_none() {
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::permanent(&format!("{asked}/{query}")).into_response();
    }
    let index = if decoded.ends_with('/') { "index.html" } else { ".html" };
    // A visit opens this to set up storage, where the game must not run.
    let route = build.page_for_route(request.headers()).filter(|_| path != plain_path());
    let found = build.find(path).or(build.find(&format!("{path}{index}"))).or(route);
    let Some(file) = found.filter(|_| request.method().is_safe()) else { return not_found() };
    let Ok(bytes) = tokio::fs::read(&original.files[file]).await else { return not_found() };

    let is_utf8 = !bytes.is_ascii() && str::from_utf8(&bytes).is_ok();
    let mut response = in_range(bytes, request.headers());
    let media = if original.unpacked_by_game.contains(file) { Media::as_stored(file) } else { Media::of(file) };
    let isolation = ISOLATION_HEADERS.into_iter().filter(|_| original.mount.cross_origin_isolated);
    for (name, value) in media.headers().into_iter().chain(isolation).chain([("Accept-Ranges", "bytes")]) {
        response
            .headers_mut()
            .insert(header::HeaderName::try_from(name).expect("a name"), HeaderValue::from_static(value));
    }
    // Hosts say so, and a page that declares no encoding relies on that.
    if is_utf8 && media.content_type.starts_with("text/") {
        let value = format!("{}; charset=utf-8", media.content_type);
        response.headers_mut().insert(header::CONTENT_TYPE, value.parse().expect("a media type"));
    }
    response
}

/// Sounds are asked for in ranges, and cannot be sought in without them.
fn in_range(bytes: Vec<u8>, headers: &HeaderMap) -> Response {
    let range = || {
        let (first, last) = headers.get(header::RANGE)?.to_str().ok()?.strip_prefix("bytes=")?.split_once('-')?;
        let (first, last) = (first.parse().ok()?, last.parse().unwrap_or(usize::MAX).min(bytes.len().checked_sub(1)?));
        Some((format!("bytes {first}-{last}/{}", bytes.len()), bytes.get(first..=last)?.to_vec()))
    };
    match range() {
        Some((range, part)) => (StatusCode::PARTIAL_CONTENT, [(header::CONTENT_RANGE, range)], part).into_response(),
        None => bytes.into_response(),
    }
}
