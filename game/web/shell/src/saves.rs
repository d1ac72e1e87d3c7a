//! `localStorage`, which may be blocked or full: a game then goes on unsaved.

use web_sys::Storage;

/// Empty if nothing is saved.
pub fn read(key: &str) -> String {
    storage().and_then(|storage| storage.get_item(key).ok()?).unwrap_or_default()
}

pub fn write(key: &str, value: &str) {
    if let Some(storage) = storage() {
        storage.set_item(key, value).ok();
    }
}

/// As [`read`], from `sessionStorage`: it outlasts a reload, and each tab has its own.
pub fn read_for_tab(key: &str) -> String {
    tab_storage().and_then(|storage| storage.get_item(key).ok()?).unwrap_or_default()
}

pub fn write_for_tab(key: &str, value: &str) {
    if let Some(storage) = tab_storage() {
        storage.set_item(key, value).ok();
    }
}

fn tab_storage() -> Option<Storage> {
    crate::window().session_storage().ok()?
}

fn storage() -> Option<Storage> {
    crate::window().local_storage().ok()?
}
