//! The site that is checked, built and served.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use perennial_site::{
    VersionName,
    manifest::Manifest,
    output,
    server::http::{self, Server},
};
use tempfile::TempDir;

use super::{game::CheckedGame, location::Location};
use crate::{assemble, build_site::write_site, interrupt, progress::waiting, project::Project};

pub struct CheckedSite {
    pub manifest: Manifest,
    /// Today's game first, if it is there.
    pub games: Vec<CheckedGame>,
    address: String,
    _server: Server,
    /// The originals can be read for as long as this lives.
    assembly: Option<assemble::Assembly>,
    _scratch: Option<TempDir>,
}

impl CheckedSite {
    /// The whole site, in its usual folder.
    pub fn whole(project: &Project) -> Result<Self> {
        let out = project.replaceable(&project.out_dir())?;
        let assembly = assemble::plan(project)?;
        let manifest = write_site(project, &assembly, &out)?.manifest;
        Self::serve(project, &out, manifest, Some(assembly))
    }

    /// Only the versions that are named, in a temporary folder. Today's game is there if it needs no build.
    pub fn of_versions(project: &Project, names: &[VersionName]) -> Result<Self> {
        let assembly = assemble::plan_versions(project, names)?;
        let scratch = TempDir::with_prefix("perennial-check-")?;
        let out = scratch.path().join("site");
        let manifest =
            output::write(&assembly.plan, &out, waiting("another build of the site to finish"), interrupt::check)?
                .manifest;
        Ok(Self { _scratch: Some(scratch), ..Self::serve(project, &out, manifest, Some(assembly))? })
    }

    /// The site as it was last built, if it ever was.
    pub fn last_built(project: &Project) -> Result<Option<Self>> {
        let out = project.out_dir();
        Manifest::read(&out)?.map(|manifest| Self::serve(project, &out, manifest, None)).transpose()
    }

    fn serve(project: &Project, out: &Path, manifest: Manifest, assembly: Option<assemble::Assembly>) -> Result<Self> {
        let listener = http::bind("127.0.0.1", 0)?;
        let address = listener.local_addr()?.to_string();
        let server = Server::start(listener, out, http::Options { only_built_files: true, ..Default::default() })?;
        let mut games = Vec::new();
        for mount in &manifest.layout.mounts {
            let game = CheckedGame::in_site(project, &manifest, mount);
            games.extend(match &assembly {
                Some(assembly) => {
                    assembly.made_from(project, game.name())?.map(|it| game.with_original(project, it, &manifest))
                }
                None => Some(game),
            });
        }
        Ok(Self { manifest, games, address, _server: server, assembly, _scratch: None })
    }

    pub fn today(&self) -> Option<&CheckedGame> {
        self.games.first().filter(|game| game.name().is_none())
    }

    pub fn location(&self, game: &CheckedGame) -> Location {
        let site = self.manifest.layout.base.to_string();
        let home = format!("{site}{}", game.mount.folder());
        let shared = self.assembly.as_ref().and_then(|assembly| assembly.shared.get(game.name()?));
        let paths = shared.into_iter().flatten();
        let shared = paths.map(|(path, address)| (format!("{site}{}", address.path()), format!("{home}{path}")));
        let shared = Arc::new(shared.collect());
        Location { server: self.address.clone(), site, home, entry: game.mount.entry.clone(), shared }
    }
}
