//! What each game of a planned site was made from, for `check` to compare it with.

use anyhow::Result;
use perennial_site::VersionName;

use super::{Assembly, frozen, today};
use crate::{adapt::Build, project::Project, settings::BuildSettings};

pub struct MadeFrom {
    pub build: Build,
    pub settings: BuildSettings,
    pub is_export: bool,
}

impl Assembly {
    /// Of the version `name`, or else of today's game, unless that was left out.
    pub fn made_from(&self, project: &Project, name: Option<&VersionName>) -> Result<Option<MadeFrom>> {
        let Some(name) = name else {
            let build = self.built.as_ref().map(|built| today::build_of(project, built, None)).transpose()?;
            return Ok(build.map(|build| MadeFrom {
                build,
                settings: project.settings.build.clone(),
                is_export: false,
            }));
        };
        let version = self.archive.require(name)?;
        let (build, settings) = frozen::build_of(project, &self.archive, version)?;
        Ok(Some(MadeFrom { build, settings, is_export: version.export.is_some() }))
    }
}
