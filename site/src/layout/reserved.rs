//! The names at the top of a site that are no game's. Every other module takes them from here.

/// The gallery's folder.
pub const GALLERY_FOLDER: &str = "versions";
/// The list of versions for programs.
pub const VERSION_LIST: &str = "versions.json";
pub const GALLERY: [&str; 2] = [GALLERY_FOLDER, VERSION_LIST];

/// Holds the files that frozen versions share, each under a hash of its content.
pub const SHARED_FOLDER: &str = "versions/shared/";

/// The path within the site of the gallery's file `name`.
pub fn in_gallery(name: &str) -> String {
    format!("{GALLERY_FOLDER}/{name}")
}

/// Holds a folder for each preview. A game may have files and routes of its own in it, and a version may have its name.
pub const PREVIEWS_FOLDER: &str = "preview";

pub fn preview_folder(name: &str) -> String {
    format!("{PREVIEWS_FOLDER}/{name}/")
}

/// The name of the preview that `path` is in, if a preview of that name is live.
pub fn preview_name(path: &str) -> Option<&str> {
    Some(path.strip_prefix(PREVIEWS_FOLDER)?.strip_prefix('/')?.split_once('/')?.0)
}

/// The service's folder. A game may have files of its own in it.
pub const API_FOLDER: &str = "api";
/// What the service answers even then. Frozen games call these, so none may ever change.
pub const API_ROUTES: [&str; 3] = [TURN_ROUTE, RELAY_ROUTE, HEALTH_ROUTE];
pub const TURN_ROUTE: &str = "/api/turn";
pub const RELAY_ROUTE: &str = "/api/relay";
pub const HEALTH_ROUTE: &str = "/api/health";

/// Frozen pages load the runtime by this name, so it can never change.
pub const RUNTIME_FILE: &str = "perennial-runtime.js";
/// The guard as a file, for a service worker that is a module.
pub const GUARD_FILE: &str = "perennial-guard.js";
/// In a frozen version's folder, the gallery's and the site's: a service worker for playing offline. Browsers have
/// registered this name.
pub const WORKER_FILE: &str = "perennial-worker.js";
/// In a frozen version's folder: its files and their hashes, for keeping all of it offline.
pub const LIST_FILE: &str = "perennial-files.json";

/// From the site's folder: scripts that pages load when they need them. Browsers keep pages that name these.
pub const TODAY_FILE: &str = "versions/today.js";
pub const PREPARE_FILE: &str = "versions/prepare.js";
pub const BACKUPS_FILE: &str = "versions/backups.js";
pub const RESTORE_PAGE: &str = "versions/restore.html";
pub const RESTORE_FILE: &str = "versions/restore.js";
pub const WAIT_FILE: &str = "versions/wait.js";
pub const FILE_WRITER_FILE: &str = "versions/file-writer.js";
pub const SWITCHER_BUTTON_FILE: &str = "versions/switcher-button.js";
/// Empty. No worker keeps it, so it loads only when the site answers.
pub const ONLINE_FILE: &str = "versions/online.js";

/// In a game's folder: the copies that `--vendor` made.
pub const VENDOR_FOLDER: &str = "perennial-vendor";
/// In a game's folder: the empty script that answers for each host in `block`.
pub const BLOCKED_FILE: &str = "perennial-blocked.js";

/// Whether the site needs the entry `name` at its top, so that no version or alias may have it.
pub fn is_taken(name: &str) -> bool {
    GALLERY.contains(&name)
        || [API_FOLDER, RUNTIME_FILE, GUARD_FILE, WORKER_FILE, "index.html", "404.html", "vercel.json"].contains(&name)
}
