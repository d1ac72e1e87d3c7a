//! What a page loads. A link that a player may follow is no load.

use serde_json::Value;

use super::{Base, Loads, in_style, script};
use crate::parse::{
    markup::{Markup, Tag},
    script::Unparsed,
    srcset,
};

pub fn read(text: &str, loads: &mut Loads) -> Result<(), Unparsed> {
    for tag in Markup::parse(text).unwrap_or_default().tags {
        in_attributes(&tag, loads);
        let content = tag.content.clone().map_or("", |range| &text[range]);
        match (tag.name.as_str(), tag.keyword("type").unwrap_or_default().as_str()) {
            ("style", _) => in_style(content, loads),
            ("script", "importmap" | "importmap-shim") => in_import_map(content, loads),
            ("script", kind) if matches!(kind, "" | "module") || kind.ends_with("javascript") => {
                if let Err(Unparsed::LacksMemory) = script::read(content, loads) {
                    return Err(Unparsed::LacksMemory);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn in_attributes(tag: &Tag, loads: &mut Loads) {
    for attribute in &tag.attributes {
        let value = attribute.value.as_str();
        match (tag.name.as_str(), attribute.name.as_str()) {
            ("base", "href") => _ = loads.base.get_or_insert_with(|| value.into()),
            (_, "src" | "poster") | ("link", "href") | ("object", "data") => loads.add(value, Base::Page),
            (_, "srcset") => srcset::candidates(value).into_iter().for_each(|url| loads.add(&value[url], Base::Page)),
            (_, "style") => in_style(value, loads),
            _ => {}
        }
    }
}

fn in_import_map(text: &str, loads: &mut Loads) {
    let map: Value = serde_json::from_str(text).unwrap_or_default();
    let scopes = map["scopes"].as_object().into_iter().flat_map(|scopes| scopes.values());
    let targets = scopes.chain([&map["imports"]]).filter_map(Value::as_object).flat_map(|imports| imports.values());
    targets.filter_map(Value::as_str).for_each(|url| loads.add(url, Base::Page));
}
