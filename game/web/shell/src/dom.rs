//! The HTML around a canvas. Text goes in only as text, and only when it has changed.

use wasm_bindgen::JsCast;
use web_sys::{Document, Element};

use crate::Fallible;

pub fn document() -> Document {
    crate::window().document().expect("a page has a document")
}

pub fn element<T: JsCast>(id: &str) -> Fallible<T> {
    let found = document().get_element_by_id(id).and_then(|element| element.dyn_into().ok());
    found.ok_or_else(|| format!("the page has no #{id} of the right kind").into())
}

pub fn set_text(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// Adds an element with `text` in it to the end of `parent`.
pub fn append(parent: &Element, tag: &str, text: &str) -> Fallible<Element> {
    let child = document().create_element(tag)?;
    child.set_text_content(Some(text));
    parent.append_child(&child)?;
    Ok(child)
}

/// Sets or removes an attribute of `<body>`, such as `data-players`.
pub fn mark_body(attribute: &str, value: Option<&str>) -> Fallible {
    let body = document().body().ok_or("the page has no body")?;
    match value {
        _ if body.get_attribute(attribute).as_deref() == value => Ok(()),
        Some(value) => body.set_attribute(attribute, value),
        None => body.remove_attribute(attribute),
    }
}
