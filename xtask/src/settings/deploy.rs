//! `[deploy]`: where `deploy` goes when no flag says.

use perennial_site::{BasePath, hosts::Host};
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeploySettings {
    pub to: Option<String>,
    pub branch: Option<String>,
    /// The site's folder within the branch, where `base` does not tell.
    pub folder: Option<BasePath>,
    /// Whose limits the site must keep to, and whose rules for file names.
    pub host: Option<Host>,
}
