//! What the site tells a page through `window.perennial`. No address is compiled into a game.

use js_sys::{JSON, Reflect};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::Url;

use crate::{Fallible, window};

/// Differs for each frozen version, and for today's game.
pub fn app_id() -> Option<String> {
    field("appId")?.as_string()
}

/// A key of `[site]` in `perennial.toml`. The error is a sentence for the page to show.
pub fn setting<T: DeserializeOwned>(key: &str) -> Result<Option<T>, String> {
    let Some(value) = field("settings").and_then(|settings| property(&settings, key)) else { return Ok(None) };
    let json = JSON::stringify(&value).map(String::from).unwrap_or_default();
    serde_json::from_str(&json).map(Some).map_err(|_| format!("This site's setting “{key}” has the wrong form."))
}

/// The whole form of `address`, which may be relative to the site's base, as `api/turn` is.
pub fn url(address: &str) -> Fallible<String> {
    let base = field("site").and_then(|base| base.as_string()).unwrap_or_else(|| "/".to_owned());
    Ok(Url::new_with_base(address, &(window().location().origin()? + &base))?.href())
}

/// As [`url`], for a WebSocket.
pub fn socket_url(address: &str) -> Fallible<String> {
    let url = url(address)?;
    Ok(url.strip_prefix("http").map(|rest| format!("ws{rest}")).unwrap_or(url))
}

fn field(name: &str) -> Option<JsValue> {
    property(&property(&window(), "perennial")?, name)
}

fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_undefined() && !value.is_null())
}
