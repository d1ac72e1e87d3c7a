//! URLs in import maps and web app manifests.

use jsonc_parser::ast::{Object, ObjectPropName, StringLit, Value};
use perennial_site::VersionName;

use crate::{
    adapt::{
        scan::{Scan, Use},
        urls,
    },
    parse::edit::Edit,
};

fn parse<'a>(scan: &mut Scan, text: &'a str) -> Option<Object<'a>> {
    match jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()).map(|parsed| parsed.value) {
        Ok(Some(Value::Object(object))) => return Some(object),
        Ok(_) => scan.found.unread.push("it is not a JSON object".into()),
        Err(error) => scan.found.unread.push(format!("it is not valid JSON: {error}")),
    }
    None
}

fn replace(text: &str, literal: &StringLit, new: Option<String>) -> Option<Edit> {
    Some(Edit::of_literal(text, literal.range.start..literal.range.end, &new?))
}

/// Moves keys as well as targets, because the specifiers that must match the keys move too.
pub fn relocate_import_map(scan: &mut Scan, text: &str) -> Vec<Edit> {
    let map = parse(scan, text);
    let mut edits = Vec::new();
    let mut pending: Vec<_> = map.iter().flat_map(|map| &map.properties).collect();
    while let Some(property) = pending.pop() {
        let target = property.value.as_string_lit().map(|url| &*url.value);
        let folders = [property.name.as_str()].into_iter().chain(target).filter(|url| url.ends_with('/'));
        let folders: Vec<_> = folders.filter_map(|url| scan.file(url)).collect();
        scan.found.mapped_folders.extend(folders);
        if let ObjectPropName::String(key) = &property.name {
            edits.extend(replace(text, key, scan.follow_specifier(&key.value, Use::MapKey)));
        }
        match &property.value {
            Value::StringLit(url) => edits.extend(replace(text, url, scan.follow_specifier(&url.value, Use::Import))),
            Value::Object(inner) => pending.extend(&inner.properties),
            _ => {}
        }
    }
    edits
}

/// Makes the manifest that of an app of its own, whose name shows `version`.
pub fn relocate_manifest(scan: &mut Scan, text: &str, version: Option<&VersionName>) -> Vec<Edit> {
    let Some(manifest) = parse(scan, text) else { return Vec::new() };
    let mut edits = Vec::new();
    if let Some(id) = manifest.get_string("id") {
        edits.extend(replace(text, id, urls::app_id(&scan.rules.routes, &id.value)));
    }
    if let Some(version) = version {
        let names = ["name", "short_name"].into_iter().filter_map(|key| manifest.get_string(key));
        let names = names.filter(|name| !name.value.trim().is_empty());
        let plain = names.filter(|name| !name.value.split_whitespace().any(|word| word == version.as_str()));
        edits.extend(plain.map(|name| Edit::insert(name.range.end - 1, format!(" {version}"))));
    }
    let mut pending: Vec<_> = manifest.properties.iter().map(|member| (member.name.as_str(), &member.value)).collect();
    while let Some((key, value)) = pending.pop() {
        match (key, value) {
            ("src", Value::StringLit(url)) => edits.extend(replace(text, url, scan.follow(&url.value, Use::Asset))),
            ("start_url" | "scope" | "url" | "action" | "new_note_url", Value::StringLit(url)) => {
                edits.extend(replace(text, url, scan.follow(&url.value, Use::Link)));
            }
            // These name other apps, and form fields.
            ("related_applications" | "params", _) => {}
            (_, Value::Array(list)) => pending.extend(list.elements.iter().map(|element| (key, element))),
            (_, Value::Object(inner)) => {
                pending.extend(inner.properties.iter().map(|member| (member.name.as_str(), &member.value)));
            }
            _ => {}
        }
    }
    edits
}
