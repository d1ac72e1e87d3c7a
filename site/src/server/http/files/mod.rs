//! The site's own files: which one a URL means, and what to do when there is none.

mod asset;
mod charset;
mod coding;
mod file_bytes;
mod negotiate;
mod recheck;
mod served_folder;
mod store;
mod variants;

use std::{io, path::Path, sync::Arc};

use anyhow::Result;
use axum::{
    http::{Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{limits::Limits, reload::Reload};
use crate::{caching::REVALIDATE, layout::rules};
use asset::Asset;
use served_folder::{Folder, ServedFolder};
use store::{Found, Store};
use variants::Variants;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
/// A rebuild can change a file between its being found and opened three times: it links the file into
/// the new site, swaps the sites, and removes the old one.
const RETRIES: usize = 3;

pub struct Files {
    folder: Folder,
    store: Store,
    variants: Arc<Variants>,
    reload: Option<Reload>,
}

impl Files {
    pub fn open(folder: &Path, only_built_files: bool, limits: Limits, reload: Option<Reload>) -> Result<Self> {
        Ok(Self {
            folder: Folder::open(folder, only_built_files)?,
            store: Store::new(limits),
            variants: Arc::new(Variants::new(limits)),
            reload,
        })
    }

    pub fn site(&self) -> Arc<ServedFolder> {
        self.folder.site()
    }

    pub async fn answer(&self, site: Arc<ServedFolder>, request: Parts) -> Response {
        if !matches!(request.method, Method::GET | Method::HEAD) {
            return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response();
        }
        let mut answer = self.locate(&site, &request).await;
        for _ in 0..RETRIES {
            if answer.is_ok() {
                break;
            }
            answer = Box::pin(self.locate(&self.site(), &request)).await;
        }
        answer.unwrap_or_else(|error| {
            tracing::warn!("cannot serve {}: {error}", request.uri.path());
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        })
    }

    async fn locate(&self, site: &Arc<ServedFolder>, request: &Parts) -> io::Result<Response> {
        let Some(url_path) = normalize(request.uri.path()) else { return Ok(StatusCode::BAD_REQUEST.into_response()) };
        let base = site.base().as_str();
        let Some(path) = url_path.strip_prefix(base) else {
            return Ok(match url_path == "/" || base.strip_suffix('/') == Some(&url_path) {
                true => redirect(StatusCode::FOUND, base, request),
                false => (StatusCode::NOT_FOUND, format!("Not found. The site is at {base}\n")).into_response(),
            });
        };
        if let Some(target) = rules::redirect(site.layout(), path) {
            return Ok(redirect(StatusCode::FOUND, &format!("{base}{target}"), request));
        }
        let file = if url_path.ends_with('/') { &format!("{path}index.html") } else { path };
        let found = self.store.find(site, &rules::stored_as(site.layout(), file)).await?;
        match found {
            Found::File(asset) => self.send(&asset, StatusCode::OK, request).await,
            Found::Folder if !url_path.ends_with('/') => {
                // Next.js puts `play.html` beside a folder `play`.
                match Box::pin(self.store.find(site, &format!("{path}.html"))).await? {
                    Found::File(page) => self.send(&page, StatusCode::OK, request).await,
                    _ => Ok(redirect(StatusCode::MOVED_PERMANENTLY, &format!("{url_path}/"), request)),
                }
            }
            _ => Box::pin(self.page_for_missing(site, path, request)).await,
        }
    }

    /// The page for a path that has no file: `play.html` for `play`, the app's own for one of its routes, or else a 404.
    async fn page_for_missing(&self, site: &Arc<ServedFolder>, path: &str, request: &Parts) -> io::Result<Response> {
        let pages = rules::pages_for(site.layout(), path, asks_for_page(request));
        let not_found = rules::not_found_pages(site.layout(), path).map(|page| (page, StatusCode::NOT_FOUND));
        for (page, status) in pages.into_iter().map(|page| (page, StatusCode::OK)).chain(not_found) {
            if let Found::File(asset) = self.store.find(site, &page).await? {
                return self.send(&asset, status, request).await;
            }
        }
        Ok((StatusCode::NOT_FOUND, "Not found\n").into_response())
    }

    async fn send(&self, asset: &Arc<Asset>, status: StatusCode, request: &Parts) -> io::Result<Response> {
        // HTML that a script fetches is data, and gets no reload script.
        let is_data =
            || request.headers.get("sec-fetch-dest").is_some_and(|it| it == "empty") && !asks_for_page(request);
        match &self.reload {
            Some(reload) if asset.media.is_page() && asset.media.encoding.is_none() && !is_data() => {
                let page = reload.add_script(&tokio::fs::read(&asset.path).await?);
                Ok((status, asset.headers.clone(), [(header::CACHE_CONTROL, "no-store")], page).into_response())
            }
            _ => negotiate::respond(asset, status, request, &self.variants).await.inspect_err(|_| asset.expire()),
        }
    }
}

/// The decoded path with single slashes, or `None` for one that no file of a site can have.
fn normalize(path: &str) -> Option<String> {
    let decoded = percent_decode_str(path).decode_utf8().ok()?;
    let mut normal = String::with_capacity(decoded.len());
    for segment in decoded.split('/').filter(|segment| !segment.is_empty()) {
        if matches!(segment, "." | "..") || segment.contains(['\\', '\0']) {
            return None;
        }
        normal.extend(["/", segment]);
    }
    if decoded.ends_with('/') {
        normal.push('/');
    }
    Some(normal)
}

fn asks_for_page(request: &Parts) -> bool {
    request
        .headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|it| it.contains("text/html"))
}

fn redirect(status: StatusCode, path: &str, request: &Parts) -> Response {
    let query = request.uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    let location = format!("{}{query}", utf8_percent_encode(path, ESCAPED_IN_PATHS));
    (status, [(header::LOCATION, location.as_str()), (header::CACHE_CONTROL, REVALIDATE)]).into_response()
}
