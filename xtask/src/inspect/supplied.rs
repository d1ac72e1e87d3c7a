//! What a page names and its build lacks, since something else supplies it. A game does without it.

const HOSTS_FOLDERS: [&str; 2] = ["/cdn-cgi/", "/_vercel/"];
/// In the addresses of scripts that an app's shell, a development server, a host or a portal supplies.
const SCRIPTS: [&str; 8] =
    ["cordova", "phonegap", "capacitor", "livereload", "browser-sync", "webpack-dev-server", "/__/", "/sdk.js"];

/// Only a script is known by its name, since `capacitor.png` is the game's own.
pub fn is_supplied(path: &str, is_script: bool) -> bool {
    let path = path.to_lowercase();
    let has_any = |signs: &[&str]| signs.iter().any(|sign| path.contains(sign));
    has_any(&HOSTS_FOLDERS) || is_script && has_any(&SCRIPTS)
}

#[test]
fn only_a_script_is_known_by_its_name() {
    assert!(is_supplied("/Cordova.js", true) && is_supplied("/cdn-cgi/rum", false));
    assert!(!is_supplied("/capacitor.png", false) && !is_supplied("/game.js", true));
}
