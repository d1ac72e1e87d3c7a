//! Scripts that a page names and its build lacks, since something else supplies them. A game does without them.

/// In the addresses of what an app's shell, a development server, a host or a portal supplies.
const SIGNS: [&str; 10] = [
    "cordova",
    "phonegap",
    "capacitor",
    "livereload",
    "browser-sync",
    "webpack-dev-server",
    "/cdn-cgi/",
    "/_vercel/",
    "/__/",
    "/sdk.js",
];

pub fn is_supplied(path: &str) -> bool {
    SIGNS.iter().any(|sign| path.to_lowercase().contains(sign))
}
