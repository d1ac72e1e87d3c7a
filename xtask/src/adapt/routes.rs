//! Works out a game's routes from the settings and from the names in its build.

use std::collections::BTreeSet;

use perennial_site::{
    BasePath, VersionName,
    layout::{
        Game, Routes,
        reserved::{API_FOLDER, API_ROUTES, BLOCKED_FILE, GALLERY, PREVIEWS_FOLDER, preview_name},
    },
};
use url::{Position, Url};

use super::Build;
use crate::{
    files::{build_path, url_path},
    settings::{BuildSettings, Host, Settings},
};

/// Where a game goes on the site.
pub struct Placement<'a> {
    pub settings: &'a Settings,
    pub game: &'a Game,
    /// The frozen versions and their aliases.
    pub neighbours: &'a [VersionName],
    pub own_settings: &'a BuildSettings,
    pub build: &'a Build,
    pub shows_real_address: bool,
}

impl Placement<'_> {
    /// For the URLs that the game's own code and markup hold.
    pub fn for_scripts(&self) -> Routes {
        let site = self.settings.base.clone();
        let home = self.game.home(&site);
        let entries_of = |folder: &str| -> BTreeSet<&str> {
            let inside = self.build.files.range(folder.to_owned()..).map_while(|(path, _)| path.strip_prefix(folder));
            inside.filter_map(|path| path.split('/').next()).collect()
        };
        let top = entries_of("");
        let names = self.neighbours.iter().chain(self.settings.former_urls.values()).map(VersionName::as_str);
        let unnumbered: BTreeSet<_> = names.chain(GALLERY).filter(|name| !Routes::is_numbered(name)).collect();
        let api =
            if top.contains(API_FOLDER) { API_ROUTES.map(String::from).into() } else { vec![format!("/{API_FOLDER}")] };
        let mut former_bases = self.former_bases();
        // A path that the game has a folder for is that folder, unless the build is known to be made for it.
        let is_known = |base: &BasePath| *base == self.build.built_for;
        former_bases.retain(|base| is_known(base) || entries_of(&base.as_str()[1..]).is_empty());
        let is_built_in_place = self.build.original && is_known(&home);
        let nested =
            if home.is_root() || is_built_in_place { BTreeSet::new() } else { entries_of(&home.as_str()[1..]) };
        let numbered = top.iter().copied().filter(|name| Routes::is_numbered(name));
        Routes {
            shared: unnumbered.into_iter().filter(|name| !top.contains(name)).map(Into::into).collect(),
            own: numbered.map(Into::into).chain(self.named_like_previews()).collect(),
            nested: nested.into_iter().map(url_path).collect(),
            services: api.into_iter().chain(self.settings.serve.backend_paths()).collect(),
            backends: self.game.name().map(|name| self.settings.version(name).backend_paths()).unwrap_or_default(),
            outside: self.outside(&home),
            former_bases,
            in_place: self.build.fits,
            built: if self.sees_real_address() { home.clone() } else { self.build.built_for.clone() },
            home,
            site,
        }
    }

    /// The folders in a `preview/` of today's game, and the addresses without an extension that lead to files there.
    fn named_like_previews(&self) -> BTreeSet<String> {
        let folder = format!("{PREVIEWS_FOLDER}/");
        let entry = |path: &String| {
            let file = path.strip_prefix(&folder)?.trim_end_matches(".html");
            Some(format!("{folder}{}", preview_name(path).or((!file.contains('.')).then_some(file))?))
        };
        self.build.files.keys().filter(|_| *self.game == Game::Today).filter_map(entry).collect()
    }

    /// A build that was made for its folder on the site asked where that is, so it is told again when the site moves.
    fn sees_real_address(&self) -> bool {
        self.shows_real_address || self.build.built_for == self.build.base
    }

    /// For markup that format 1 has moved once already, where no path can mean a folder of the game's.
    pub fn for_adapted_markup(&self) -> Routes {
        Routes { nested: Vec::new(), former_bases: self.former_bases(), ..self.for_scripts() }
    }

    /// Where the build may think that it lives, other than at the root and in its home. Longest first.
    fn former_bases(&self) -> Vec<BasePath> {
        let (Build { base, built_for, .. }, site) = (self.build, &self.settings.base);
        let site_then = match self.game {
            Game::Today => base.clone(),
            Game::Frozen(_) => base.parent(),
            Game::Preview(_) => site.clone(),
        };
        let mut bases = vec![built_for.clone(), base.clone(), site_then, site.clone()];
        bases.retain(|base| !base.is_root() && *base != self.game.home(site));
        bases.sort_by(|a, b| (b.as_str().len(), b.as_str()).cmp(&(a.as_str().len(), a.as_str())));
        bases.dedup();
        bases
    }

    /// Longest address first, so that a file beats the folder that it is in.
    fn outside(&self, home: &BasePath) -> Vec<(String, String)> {
        let address = |url: &Url| url[Position::BeforeHost..Position::AfterQuery].to_owned();
        let copies = self.own_settings.local_copies.iter().map(|(url, path)| {
            let slash = if url.path().ends_with('/') && url.query().is_none() { "/" } else { "" };
            (address(url), format!("{home}{}{slash}", url_path(&build_path(path))))
        });
        let former = self.settings.former_urls.iter().map(|(url, name)| {
            (address(url).trim_end_matches("index.html").to_owned(), self.settings.base.join(name).to_string())
        });
        let mut table: Vec<_> = copies.chain(former).collect();
        table.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        // A copy of one of a host's files beats blocking the host.
        let blocked = self.own_settings.block.iter().map(Host::as_str).chain(Host::TAKEN_OVER);
        let blocked = blocked.filter(|_| *self.game != Game::Today);
        table.extend(blocked.map(|host| (format!(".{host}"), format!("{home}{BLOCKED_FILE}"))));
        table
    }
}
