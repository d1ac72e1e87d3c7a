//! `[serve]`: what runs beside the site.

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServeSettings {}

impl ServeSettings {
    /// The URL paths that backends answer. Relocation leaves them where they are.
    pub fn backend_paths(&self) -> Vec<String> {
        Vec::new()
    }
}
