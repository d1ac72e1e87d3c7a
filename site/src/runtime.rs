//! The scripts that run in a game's pages and workers, and what they are told.
//!
//! Their source is in `runtime/`; `scripts/bundle` makes the files embedded here.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use crate::{
    BasePath, Switcher, VersionName,
    layout::{
        Routes,
        reserved::{
            BACKUPS_FILE, FILE_WRITER_FILE, GUARD_FILE, ONLINE_FILE, PREPARE_FILE, RESTORE_FILE, RESTORE_PAGE,
            RUNTIME_FILE, TODAY_FILE, WAIT_FILE,
        },
    },
};

/// Stands where a service worker once was, and unregisters it.
pub const RETIRED_WORKER: &str = include_str!("../runtime/retired-worker.js");

/// Follows the runtime's tag in a frozen page, and stops the page if the runtime has not run.
pub const START_CHECK: &str = include_str!("../runtime/start-check.html").trim_ascii_end();
/// Follows it in today's page, which plays all the same. Its saves must then not pass for the earlier build's.
pub const UNPREPARED_CHECK: &str = include_str!("../runtime/unprepared-check.html").trim_ascii_end();
/// Defines `storageAudit`, by which `check` finds writes that escaped the runtime.
pub const STORAGE_AUDIT: &str = include_str!("../runtime/storage-audit.js");
/// What the stored name of anything that belongs to a frozen version starts with.
pub const STORED_PREFIX: &str = "perennial_";

/// Has Chromium compile the whole file while it downloads, and not each function as the page waits.
const COMPILE_EAGERLY: &str = "//# allFunctionsCalledOnLoad\n";
const FROZEN_RUNTIME: &str = include_str!("../generated/frozen.min.js");
const MOVED_TODAYS_RUNTIME: &str = include_str!("../generated/moved-today.min.js");
const TODAY: &str = include_str!("../generated/today.min.js");
/// Each is in a function of its own, since the two may give one name to different things.
const TODAY_WITH_WORKERS: &str = concat!(
    "(()=>{",
    include_str!("../generated/today.min.js"),
    "})();(()=>{",
    include_str!("../generated/todays-workers.min.js"),
    "})()"
);
const GUARD: &str = include_str!("../generated/guard.min.js");
const NOT_FOUND: &str = include_str!("../generated/not-found.min.js");
const PREVIEW_LABEL: &str = include_str!("../generated/preview-label.min.js");
const OFFLINE: &str = include_str!("../generated/offline.min.js");
const SWITCHER: &str = include_str!("../generated/switcher.min.js");
const SWITCHER_BUTTON: &str = include_str!("../generated/switcher-button.min.js");
const SIGNPOST: &str = include_str!("../generated/signpost.min.js");
const WORKER: &str = include_str!("../generated/worker.min.js");
const SAVES: &str = include_str!("../generated/saves.min.js");
const ON_PORTAL: &str = include_str!("../generated/on-portal.min.js");

/// The files that every site has, by path.
pub fn site_files(site: &BasePath) -> [(&'static str, String); 8] {
    let script = |bundle| call(bundle, "{}");
    let todays_config =
        located("JSON.parse(document.currentScript.dataset.config)".into(), site, &format!("{site}{TODAY_FILE}"));
    [
        (TODAY_FILE, call(TODAY_WITH_WORKERS, &todays_config)),
        (PREPARE_FILE, script(include_str!("../generated/prepare.min.js"))),
        (BACKUPS_FILE, script(include_str!("../generated/backups.min.js"))),
        (RESTORE_FILE, script(include_str!("../generated/restore.min.js"))),
        (RESTORE_PAGE, include_str!("../runtime/restore.html").into()),
        (FILE_WRITER_FILE, script(include_str!("../generated/file-writer.min.js"))),
        (ONLINE_FILE, script("")),
        (WAIT_FILE, script("")),
    ]
}

/// The site's settings that bear on backups. Each page has them, so a default is left out.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BackupSettings {
    /// Whether `app` was chosen, and so is no other project's by chance.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_app_id: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backup_megabytes: Option<u32>,
    /// Globs for the names that hold credentials, beyond those that the runtime knows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub credentials: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    #[serde(flatten)]
    pub routes: Routes,
    #[serde(flatten)]
    pub files: FileFacts,
    /// Its files that are stored once for all versions: by folder and name, each one's hash, and after a slash its
    /// name there if that is another.
    pub shared_files: BTreeMap<String, BTreeMap<String, String>>,
    /// Unknown for today's game in a clone without tags.
    pub version: Option<VersionName>,
    pub frozen: bool,
    /// The name of a preview, which is a frozen copy of the working tree with today's `version`.
    pub preview: Option<String>,
    pub release: Release,
    /// Whether a later line of releases is known to be at the root.
    pub superseded: bool,
    /// Globs for the keys of today's saves that a frozen version starts from.
    pub inherit: Vec<String>,
    pub keeps_service_worker: bool,
    /// Whether the page needs COOP and COEP, and has no service worker of its own to add them.
    pub needs_isolation: bool,
    /// The origin of the version's own backends, where that is not the site's.
    pub server: Option<String>,
    pub switcher: Switcher,
    /// The other names of a frozen version.
    pub aliases: Vec<VersionName>,
    /// What every version's `appId` starts with.
    pub app: String,
    #[serde(flatten)]
    pub backups: BackupSettings,
    pub settings: serde_json::Map<String, serde_json::Value>,
}

/// What the small script in today's pages is told. A page may be older than the file of that script, so a later release
/// must do without any field that it adds.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Today {
    site: BasePath,
    shared: Vec<String>,
    own: Vec<String>,
    version: Option<VersionName>,
    release: Release,
    switcher: bool,
    app: String,
    #[serde(flatten)]
    backups: BackupSettings,
    settings: serde_json::Map<String, serde_json::Value>,
    /// The workers that list the origin's storage, as URLs from the game's folder. They get the whole runtime.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub listing_workers: Vec<String>,
}

impl Today {
    pub fn of(config: &Config) -> Self {
        let Config {
            routes: Routes { site, shared, own, .. }, version, release, switcher, app, backups, settings, ..
        } = config.clone();
        Self {
            site,
            shared,
            own,
            version,
            release,
            switcher: switcher.is_on(),
            app,
            backups,
            settings,
            listing_workers: Vec::new(),
        }
    }
}

/// Which code a game is. Browsers store it beside the saves that the code wrote, so its fields are permanent.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Release {
    /// How the digest of the build's files starts.
    pub build: String,
    pub commit: Option<String>,
    /// Of its tag, or else of the newest tag before it.
    pub number: Option<Vec<u64>>,
    /// Whether that tag is its own.
    pub tagged: bool,
    /// That tag, if so.
    pub tag: Option<String>,
}

/// What the gallery's script is told of a game: the fields of [`Config`] that decide where its saves come from.
#[derive(Debug, Serialize)]
struct SavingGame<'a> {
    home: &'a BasePath,
    site: &'a BasePath,
    version: &'a Option<VersionName>,
    frozen: bool,
    release: &'a Release,
    superseded: bool,
    inherit: &'a [String],
    app: &'a str,
    #[serde(flatten)]
    backups: &'a BackupSettings,
}

impl<'a> SavingGame<'a> {
    fn of(Config { routes, version, frozen, release, superseded, inherit, app, backups, .. }: &'a Config) -> Self {
        let Routes { home, site, .. } = routes;
        Self { home, site, version, frozen: *frozen, release, superseded: *superseded, inherit, app, backups }
    }
}

/// What adapting has learnt of a game's files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileFacts {
    /// Edited URLs with what was written, where that does not follow from the two bases.
    pub originals: Vec<(String, String)>,
    /// How the digests of edited files started, in base64.
    pub edited_digests: BTreeSet<String>,
    /// By folder, the names that are not in lower case and NFC. `None` where spellings are not corrected.
    pub spellings: Option<BTreeMap<String, BTreeSet<String>>>,
}

/// A game that has routes, as the site's 404 page knows it. Its pages are URLs from its folder.
#[derive(Debug, Serialize)]
pub struct RoutedGame {
    #[serde(flatten)]
    pub routes: Routes,
    pub frozen: bool,
    pub fallback: String,
    /// The one folder in which that page works, if it does not in all.
    #[serde(rename = "onlyFolder")]
    pub only_folder: Option<String>,
    pub pages: Vec<String>,
}

/// A frozen version or the gallery, as the worker that keeps it offline knows it.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offline {
    pub home: BasePath,
    pub site: BasePath,
    /// Its list of files leaves the runtime out. The two hashes together name an edition of it.
    pub list_hash: String,
    pub runtime_hash: String,
    pub bytes: u64,
    /// This and the next are URLs from its folder.
    pub entry: String,
    pub fallback: Option<String>,
    /// Paths that a server answers.
    pub services: Vec<String>,
    /// Whether the worker adds COOP and COEP.
    pub isolates: bool,
}

/// A name at the top of the site, and where it leads.
#[derive(Debug, Serialize)]
pub struct Signpost {
    pub name: String,
    /// From the site's folder.
    pub folder: String,
    /// A URL from that folder.
    pub entry: String,
}

/// The element that loads the runtime. Names and base paths need no escaping.
pub fn tag(config: &Config) -> String {
    let Config { version, release, routes, .. } = config;
    // A service worker may keep a page for longer than the runtime's file, so today's pages name their own code.
    let version = version.as_ref().map(|version| format!(r#" data-version="{version}""#)).unwrap_or_default();
    let site = if routes.site.is_on_portal() { format!(r#" data-site="{}""#, routes.site) } else { String::new() };
    let code = if config.frozen { String::new() } else { format!(r#"{version} data-build="{}"{site}"#, release.build) };
    format!(r#"<script src="{}{RUNTIME_FILE}"{code}></script>"#, routes.home)
}

/// All that today's page gets where the game fits its address. `page` is its path from the root.
pub fn todays_tag(today: &Today, page: &str) -> String {
    let bundle = if today.listing_workers.is_empty() { TODAY } else { TODAY_WITH_WORKERS };
    format!("<script>{}</script>", call(bundle, &located(to_json(today), &today.site, page)))
}

/// The same, for a page that may have no inline script.
pub fn todays_file_tag(today: &Today, page: &str) -> String {
    let src = today.site.url_between(page, &format!("{}{TODAY_FILE}", today.site));
    format!("<script src=\"{src}\" data-config='{}'></script>", to_json(today))
}

pub fn script(config: &Config) -> String {
    let Routes { site, home, .. } = &config.routes;
    let bundle = if config.frozen { FROZEN_RUNTIME } else { MOVED_TODAYS_RUNTIME };
    let runtime = call(bundle, &located(to_json(config), site, home.as_str()));
    let label = config.preview.as_ref().map(|name| configured(PREVIEW_LABEL, name)).unwrap_or_default();
    format!("{COMPILE_EAGERLY}{runtime}{label}")
}

/// The code that keeps the service worker at the path `worker` to its own version. It is told only the routes, so
/// that a changed setting does not make every player install the worker again.
pub fn guard(routes: &Routes, frozen: bool, worker: &str) -> String {
    let config = Config { routes: routes.clone(), frozen, ..Config::default() };
    call(GUARD, &located(to_json(&config), &routes.site, worker))
}

/// The script by which the 404 page leads a route to its game. Of two that match, the earlier wins.
pub fn not_found_script(games: &[RoutedGame]) -> String {
    configured(NOT_FOUND, &games)
}

/// What the gallery's dialog for saves is told of a game. A deploy's record keeps it, for a rollback.
pub fn saving_game(config: &Config) -> serde_json::Value {
    serde_json::json!(SavingGame::of(config))
}

/// The script of that dialog.
pub fn saves_script(games: &[&serde_json::Value]) -> String {
    configured(SAVES, &games)
}

pub fn worker_script(game: &Offline) -> String {
    configured(WORKER, game)
}

/// The script of the gallery's buttons for keeping a version offline.
pub fn offline_script(site: &BasePath, versions: &[Offline], signposts: &[Signpost]) -> String {
    configured(OFFLINE, &serde_json::json!({ "site": site, "versions": versions, "signposts": signposts }))
}

/// The worker that leads `/v1` and aliases to their folders when there is no network.
pub fn signpost_script(site: &BasePath, signposts: &[Signpost]) -> String {
    configured(SIGNPOST, &serde_json::json!({ "site": site, "signposts": signposts }))
}

/// The switcher of today's pages. Its corner is here, since each of those pages would otherwise carry it.
pub fn switcher_button_script(switcher: Switcher) -> String {
    configured(SWITCHER_BUTTON, &serde_json::json!({ "switcher": switcher }))
}

pub(crate) fn switcher_script(list: &impl Serialize) -> String {
    configured(SWITCHER, list)
}

/// Where a worker's script has the guard that format 1 froze into it: a line of its own, between two line breaks.
pub fn earlier_guard(script: &str) -> Option<Range<usize>> {
    if let Some(start) = script.find("\n;(function perennialRuntime(PERENNIAL_CONFIG){") {
        let config = start + script[start..].find("})({\"home\":")?;
        return Some(start..config + script[config..].find('\n')?);
    }
    let end = script.find(&format!("/{GUARD_FILE}\";\n"))?;
    Some(script[..end].rfind("\n;import\"")?..end + script[end..].find('\n')?)
}

/// The expression `config`, for a script in the file at the path `from`. On a portal it first finds the site's path.
fn located(config: String, site: &BasePath, from: &str) -> String {
    if !site.is_on_portal() {
        return config;
    }
    let up = site.url_between(from, site.as_str());
    format!("({ON_PORTAL})({config},\"{up}\")")
}

fn configured(bundle: &str, config: &impl Serialize) -> String {
    call(bundle, &to_json(config))
}

fn call(bundle: &str, argument: &str) -> String {
    format!("(function perennialRuntime(PERENNIAL_CONFIG){{\"use strict\";{bundle}}})({argument});")
}

/// JSON that means the same in any encoding, inside a `<script>`, and in an attribute between single quotes.
fn to_json(config: &impl Serialize) -> String {
    let json = serde_json::to_string(config).expect("a config is plain data");
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte < 0x7f && !b"<&'".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escape).collect()
}
