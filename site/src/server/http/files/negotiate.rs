//! Which variant of a file, and how much of it, a request gets (RFC 9110).

use std::{
    io,
    ops::{Bound, Range},
    sync::Arc,
};

use axum::{
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts},
    response::Response,
};
use headers::{ContentRange, HeaderMapExt, IfNoneMatch, IfRange};

use super::{asset::Asset, file_bytes::FileBytes, variants::Variants};
use crate::media::Encoding;

pub async fn respond(
    asset: &Arc<Asset>,
    status: StatusCode,
    request: &Parts,
    variants: &Arc<Variants>,
) -> io::Result<Response> {
    let (asked, mut headers) = (&request.headers, asset.headers.clone());
    let wanted = best_encoding(asset, asked);
    let variant = if wanted == asset.media.encoding { None } else { variants.get(asset, wanted).await? };
    let (encoding, source) = variant.as_deref().map_or((asset.media.encoding, &asset.stored), |it| (wanted, it));

    let (mut status, mut part) = (status, 0..source.size);
    if status == StatusCode::OK {
        headers.typed_insert(source.etag.clone());
        if asked.typed_get::<IfNoneMatch>().is_some_and(|held| !held.precondition_passes(&source.etag)) {
            return Ok(headed(Response::default(), StatusCode::NOT_MODIFIED, headers));
        }
        if let Some(range) = range(asked, source) {
            if range.is_empty() {
                let mut extent = HeaderMap::new();
                extent.typed_insert(ContentRange::unsatisfied_bytes(source.size));
                return Ok(headed(Response::default(), StatusCode::RANGE_NOT_SATISFIABLE, extent));
            }
            headers.typed_insert(ContentRange::bytes(range.clone(), source.size).map_err(io::Error::other)?);
            (status, part) = (StatusCode::PARTIAL_CONTENT, range);
        }
    }
    if let Some(encoding) = encoding {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static(encoding.token()));
    }
    headers.insert(header::CONTENT_LENGTH, (part.end - part.start).into());
    let body = if request.method == Method::HEAD { Response::default() } else { source.part(part)? };
    Ok(headed(body, status, headers))
}

fn headed(mut response: Response, status: StatusCode, headers: HeaderMap) -> Response {
    (*response.status_mut(), *response.headers_mut()) = (status, headers);
    response
}

fn best_encoding(asset: &Asset, asked: &HeaderMap) -> Option<Encoding> {
    match asset.media.encoding {
        own if !asked.contains_key(header::ACCEPT_ENCODING) => own,
        // Browsers take brotli only over HTTPS, and a phone that tries a build over the LAN has none.
        Some(own) => (quality(asked, own) > 0.0).then_some(own),
        // A part of a compressed body cannot be unpacked.
        None if !asset.may_compress || asked.contains_key(header::RANGE) => None,
        None => {
            let rated = Encoding::ALL.into_iter().rev().map(|encoding| (encoding, quality(asked, encoding)));
            rated.filter(|(_, quality)| *quality > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(best, _)| best)
        }
    }
}

/// The `headers` crate has no type for `Accept-Encoding`.
fn quality(asked: &HeaderMap, encoding: Encoding) -> f32 {
    let of = |token: &str| {
        let lines = asked.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|line| line.to_str().ok());
        lines.flat_map(|line| line.split(',')).find_map(|item| {
            let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            name.trim().eq_ignore_ascii_case(token).then(|| weight.split_once('=')?.1.trim().parse().ok())?
        })
    };
    of(encoding.token()).or_else(|| of("*")).unwrap_or(0.0)
}

/// The part that is asked for, which is empty if it lies beyond the end.
fn range(asked: &HeaderMap, source: &FileBytes) -> Option<Range<u64>> {
    let range = asked.typed_get()?;
    let condition = asked.typed_try_get::<IfRange>().ok()?;
    let is_stale = condition.is_some_and(|held| held.is_modified(Some(&source.etag), None));
    if is_stale { None } else { only_part(&range, source.size) }
}

/// `None` for a malformed range, for several at once and for more than the file, which all get the whole.
fn only_part(range: &headers::Range, size: u64) -> Option<Range<u64>> {
    let mut parts = range.satisfiable_ranges(size);
    match (parts.next()?, parts.next()) {
        ((Bound::Included(first), Bound::Unbounded), None) => Some(first..size),
        ((Bound::Included(first), Bound::Included(last)), None) if first <= last => {
            Some(first..size.min(last.saturating_add(1)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_clamped_to_the_file_and_a_malformed_one_is_ignored() {
        for (text, wanted) in [
            ("bytes=2-4", Some(2..5)),
            ("bytes=2-18446744073709551615", Some(2..10)),
            ("bytes=-3", Some(7..10)),
            ("bytes=-30", None),
            ("bytes=10-", Some(10..10)),
            ("bytes=-0", Some(10..10)),
            ("bytes=4-2", None),
            ("bytes=0-1,4-5", None),
            ("lines=1-2", None),
        ] {
            let asked = HeaderMap::from_iter([(header::RANGE, HeaderValue::from_static(text))]);
            assert_eq!(asked.typed_get().and_then(|range| only_part(&range, 10)), wanted, "{text}");
        }
    }
}
