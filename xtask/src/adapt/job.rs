//! One game to adapt, the site that it goes on, and what its runtime is told of both.

use perennial_site::{
    Switcher, VersionName,
    layout::{Game, Routes},
    runtime::{self, BackupSettings, Config, Release, Today},
};

use super::{Build, routes::Placement, scan::Rules};
use crate::{
    archive::{Archive, Version},
    git::{self, Head, TagVersion},
    project::Project,
    publish::Choices,
    settings::{Address, BuildSettings, Inherit},
};

/// Enough of a digest or a commit's id to tell one project's builds apart.
const ID_LENGTH: usize = 12;

/// The site as it is today.
pub struct SiteState<'a> {
    pub project: &'a Project,
    /// The version at the root, when the tags or the settings tell.
    pub current: Option<VersionName>,
    pub frozen: Vec<VersionName>,
    /// The frozen versions and their aliases.
    pub names: Vec<VersionName>,
    /// Empty where today's game may be other code than the working tree's.
    pub(crate) head: Head,
    archive: &'a Archive,
}

impl<'a> SiteState<'a> {
    pub fn new(project: &'a Project, archive: &'a Archive, current: Option<VersionName>) -> Self {
        let frozen = archive.versions().iter().map(|version| version.name.clone()).collect();
        let names = archive.versions().iter().flat_map(Version::names).cloned().collect();
        let is_todays = |head: &Head| {
            project.settings.current.is_none()
                || (head.tagged && head.version.as_ref().map(TagVersion::name) == current)
        };
        let head = Some(git::head(project)).filter(is_todays).unwrap_or_default();
        Self { project, current, frozen, names, head, archive }
    }

    /// What the site alone decides for a game whose files have `digest`.
    pub fn config(&self, game: &Game, digest: &str) -> Config {
        let SiteState { project, current, frozen, .. } = self;
        let (settings, name) = (&project.settings, game.name());
        let version = name.or(current.as_ref());
        let own_choice = name.and_then(|name| settings.version(name).switcher);
        let is_preview = matches!(game, Game::Preview(_));
        let inherit = match game {
            Game::Today => Vec::new(),
            Game::Frozen(name) => settings.version(name).inherit.globs(),
            Game::Preview(_) => Inherit::default().globs(),
        };
        let has_list = !is_preview && frozen.iter().any(|name| settings.version(name).is_listed());
        let (release, superseded) = self.standing(game, digest);
        Config {
            routes: Routes { home: game.home(&settings.base), site: settings.base.clone(), ..Routes::default() },
            version: version.cloned(),
            frozen: *game != Game::Today,
            preview: game.label().filter(|_| is_preview).map(ToString::to_string),
            release,
            superseded,
            inherit,
            switcher: if has_list { own_choice.or(settings.switcher).unwrap_or_default() } else { Switcher::On(false) },
            aliases: self
                .archive
                .versions()
                .iter()
                .filter(|it| Some(&it.name) == name)
                .flat_map(|it| it.aliases.clone())
                .collect(),
            server: settings
                .serve
                .origin()
                .filter(|_| name.is_some_and(|name| !settings.version(name).backend.is_empty())),
            app: settings.app_id.clone().unwrap_or_else(|| project.title()),
            backups: BackupSettings {
                has_app_id: settings.app_id.is_some(),
                backup_megabytes: settings.backup_megabytes,
                credentials: settings.credentials.clone(),
            },
            settings: settings.site.clone(),
            ..Config::default()
        }
    }

    /// Which code a game is, and whether a later line of releases has taken its place at the root.
    fn standing(&self, game: &Game, digest: &str) -> (Release, bool) {
        let short = |id: &str| id.chars().take(ID_LENGTH).collect::<String>();
        let release = |commit: &Option<String>, number: &Option<TagVersion>, tagged, tag: Option<&String>| Release {
            build: short(digest),
            commit: commit.as_deref().map(short),
            number: number.as_ref().map(|number| number.numbers().to_vec()),
            tagged,
            tag: tag.filter(|_| tagged).cloned(),
        };
        let Head { commit, version: at_head, tagged, tag } = &self.head;
        let Some(name) = game.name() else { return (release(commit, at_head, *tagged, tag.as_ref()), false) };
        let version = self.archive.versions().iter().find(|version| version.name == *name);
        let number = version.and_then(Version::number).or_else(|| TagVersion::parse(name.as_str()));
        let at_root = at_head.clone().or_else(|| TagVersion::parse(self.current.as_ref()?.as_str()));
        let superseded = match (&at_root, &number) {
            (Some(at_root), Some(number)) => at_root > number && !at_root.is_in_line(name),
            _ => self.current.is_some(),
        };
        let commit = version.and_then(|version| version.commit.clone());
        let tag = version.map(|version| &version.tag);
        (release(&commit, &number, true, tag), superseded && self.current.as_ref() != Some(name))
    }
}

pub struct Job<'a> {
    pub site: &'a SiteState<'a>,
    pub game: Game,
    pub build: Build,
    pub settings: BuildSettings,
}

impl Job<'_> {
    /// All but what adapting finds.
    pub fn config(&self) -> Config {
        Config { routes: self.placement().for_scripts(), ..self.site.config(&self.game, self.build.identity()) }
    }

    /// All of the site that decides the bytes of the game's own files. The cache is keyed by it.
    pub(super) fn rules(&self, config: &Config) -> Rules {
        let choices = Choices::of(&self.settings);
        Rules {
            routes: if self.build.original { config.routes.clone() } else { self.placement().for_adapted_markup() },
            runtime_tag: runtime::tag(config),
            hooks_address: self.build.original && !config.routes.in_place,
            shares_files: false,
            spellings: None,
            shared: Default::default(),
            today: (!config.routes.move_anything()).then(|| Today::of(config)),
            checks_start: config.frozen,
            is_unlisted: config.preview.is_some()
                || self.game.name().is_some_and(|name| !self.site.project.settings.version(name).is_listed()),
            allows_inline_scripts: self.site.project.settings.inline_scripts.unwrap_or(true),
            drop_source_maps: !self
                .build
                .files
                .keys()
                .any(|path| path.ends_with(".map") && choices.includes(path, false)),
        }
    }

    fn placement(&self) -> Placement<'_> {
        let (settings, neighbours) = (&self.site.project.settings, &self.site.names[..]);
        Placement {
            settings,
            game: &self.game,
            neighbours,
            own_settings: &self.settings,
            build: &self.build,
            shows_real_address: self.settings.address == Some(Address::Real),
        }
    }
}
