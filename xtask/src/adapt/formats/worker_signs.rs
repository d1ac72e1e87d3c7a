//! What a script shows of service workers: that it is one, registers one, or lists files to precache.

use oxc_ast::ast::{ArrayExpression, CallExpression, Expression, ObjectExpression, ObjectProperty};
use oxc_span::GetSpan;

use crate::{
    adapt::scan::{Precached, Scan, Use},
    parse::syntax::{constant, range},
};

const WORKER_EVENTS: [&str; 2] = ["fetch", "install"];
const WORKBOX_CALLS: [&str; 2] = ["precacheAndRoute", "createHandlerBoundToURL"];
const GLOBALS: [&str; 2] = ["self", "globalThis"];
const MD5_LENGTH: usize = 32;

/// The last name of `a.b.c`, and what stands before it.
fn split<'e, 'a>(expression: &'e Expression<'a>) -> Option<(Option<&'e Expression<'a>>, &'e str)> {
    match expression.without_parentheses() {
        Expression::Identifier(identifier) => Some((None, identifier.name.as_str())),
        Expression::ThisExpression(_) => Some((None, "this")),
        other => {
            let member = other.as_member_expression()?;
            Some((Some(member.object()), member.static_property_name()?))
        }
    }
}

/// `this` is the global object only outside every function and class.
fn is_global(name: &str, at_top_level: bool) -> bool {
    GLOBALS.contains(&name) || (at_top_level && name == "this")
}

pub fn in_call(scan: &mut Scan, call: &CallExpression, at_top_level: bool) {
    let Some((object, method)) = split(&call.callee) else { return };
    let owner = object.map(|object| split(object).map_or("", |(_, name)| name));
    let on_global = owner.is_none_or(|owner| is_global(owner, at_top_level));
    let arguments = || call.arguments.iter().filter_map(|argument| argument.as_expression());
    let first = arguments().next().and_then(constant);
    match method {
        "register" if owner == Some("serviceWorker") => {
            // The runtime moves these URLs, so they are only noted.
            first.and_then(|url| scan.follow(url, Use::ServiceWorker));
        }
        "importScripts" => arguments().filter_map(constant).for_each(|url| drop(scan.follow(url, Use::Import))),
        // Workbox brings in its library as `define(["./workbox-1a2b"], …)`.
        "define" if on_global => {
            if let Some(Expression::ArrayExpression(names)) = arguments().next() {
                for name in names.elements.iter().filter_map(|name| constant(name.as_expression()?)) {
                    scan.follow_specifier(&format!("{name}.js"), Use::Import);
                }
            }
        }
        "addEventListener" if on_global => {
            scan.found.acts_as_service_worker |= first.is_some_and(|event| WORKER_EVENTS.contains(&event));
        }
        "skipWaiting" if on_global => scan.found.acts_as_service_worker = true,
        "registerRoute" if owner == Some("routing") => scan.found.acts_as_service_worker = true,
        _ => scan.found.acts_as_service_worker |= WORKBOX_CALLS.contains(&method),
    }
}

pub fn in_expression(scan: &mut Scan, expression: &Expression, at_top_level: bool) {
    if let Expression::AssignmentExpression(assignment) = expression {
        let target = assignment.left.get_identifier_name();
        let on_global = (assignment.left.as_member_expression())
            .is_none_or(|member| split(member.object()).is_some_and(|(_, name)| is_global(name, at_top_level)));
        scan.found.acts_as_service_worker |= on_global && matches!(target, Some("onfetch" | "oninstall"));
    }
}

fn is_md5(expression: &Expression) -> bool {
    constant(expression).is_some_and(|text| text.len() == MD5_LENGTH && text.bytes().all(|c| c.is_ascii_hexdigit()))
}

fn note_revision(scan: &mut Scan, url: &str, revision: &Expression) {
    let file =
        scan.file(url).map(|file| if file.is_empty() || file.ends_with('/') { file + "index.html" } else { file });
    scan.found.precached.extend(file.map(|file| Precached { file, revision: range(revision.span()) }));
}

/// Workbox's `{url, revision}`, and Flutter's `{"index.html": "<md5>"}`.
pub fn in_object(scan: &mut Scan, object: &ObjectExpression) {
    let properties = || object.properties.iter().filter_map(|property| property.as_property());
    let value = |key: &str| {
        let has_key = |property: &&ObjectProperty| property.key.is_specific_static_name(key);
        properties().find(has_key).map(|property| &property.value)
    };
    if let (Some(url), Some(revision)) = (value("url").and_then(constant), value("revision")) {
        return note_revision(scan, url, revision);
    }
    for property in properties().filter(|property| is_md5(&property.value)) {
        note_revision(scan, &property.key.static_name().unwrap_or_default(), &property.value);
    }
}

/// sw-precache's `["/index.html", "<md5>"]`.
pub fn in_array(scan: &mut Scan, array: &ArrayExpression) {
    if let [url, revision] = &array.elements[..]
        && let Some(url) = url.as_expression().and_then(constant)
        && let Some(revision) = revision.as_expression().filter(|revision| is_md5(revision))
    {
        note_revision(scan, url, revision);
    }
}
