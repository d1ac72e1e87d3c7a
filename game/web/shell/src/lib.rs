//! What every game's browser front end needs, and nothing of any one game.

pub mod canvas;
pub mod controls;
pub mod dom;
pub mod events;
pub mod room_link;
pub mod room_socket;
pub mod saves;
pub mod site;
pub mod sound;

use wasm_bindgen::JsValue;
use web_sys::Window;

/// The result of a call into the browser.
pub type Fallible<T = ()> = Result<T, JsValue>;

pub fn window() -> Window {
    web_sys::window().expect("a front end runs in a page")
}

/// Seconds since the page was opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}

/// Good enough for secrets.
pub fn random_bytes<const N: usize>() -> Fallible<[u8; N]> {
    let mut bytes = [0; N];
    window().crypto()?.get_random_values_with_u8_array(&mut bytes)?;
    Ok(bytes)
}

pub fn random_seed() -> Fallible<u64> {
    random_bytes().map(u64::from_le_bytes)
}

/// Whether a media query holds, such as `(prefers-reduced-motion: reduce)`.
pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}
