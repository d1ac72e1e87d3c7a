//! Requests that failed, or went where they should not.

use perennial_site::layout::reserved::{API_FOLDER, GALLERY};
use url::Url;

use super::{Judge, Side};
use crate::{
    check::{
        browser::Request,
        finding::{Cause, Findings, Kind},
        location::Location,
        visit::Visit,
    },
    inspect::is_supplied,
};

/// Words in the addresses of analytics and advertising.
const TRACKERS: [&str; 9] = [
    "analytics",
    "googletagmanager",
    "googlesyndication",
    "doubleclick",
    "cloudflareinsights",
    "plausible",
    "matomo",
    "sentry",
    "//stats.",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// In the game's folder, or one of the site's own files and routes.
    Own,
    OutsideFolder,
    OutsideHost,
    /// A backend, or a host that the project allows.
    Service,
}

impl Judge<'_> {
    pub(super) fn target(&self, location: &Location, request: &Request) -> Target {
        let Some(path) = location.path_of(&request.url) else {
            let host = Url::parse(&request.url).ok().and_then(|url| url.host_str().map(String::from));
            return if host.is_some_and(|it| self.services.hosts.contains(&it)) {
                Target::Service
            } else {
                Target::OutsideHost
            };
        };
        // Services answer both under the site's base and at the root.
        let in_site = format!("/{}/", path.strip_prefix(&location.site).unwrap_or(&path[1..]));
        let is_under = |top: &str| in_site.starts_with(&format!("/{}/", top.trim_matches('/')));
        let in_game = location.within(&request.url).map(|rest| format!("/{rest}/")).unwrap_or_default();
        let is_own_backend = |path: &String| is_under(path) || in_game.starts_with(&format!("{path}/"));
        if self.services.backends.iter().any(|it| is_under(it)) || self.game.backends.iter().any(is_own_backend) {
            Target::Service
        } else if location.within(&request.url).is_some() || GALLERY.into_iter().chain([API_FOLDER]).any(is_under) {
            Target::Own
        } else {
            Target::OutsideFolder
        }
    }

    pub(super) fn judge_requests(&self, started: bool, findings: &mut Findings) {
        let location = self.version.location;
        for request in &self.version.visits[0].record.requests {
            let path = location.path_of(&request.url).unwrap_or_default();
            let finding = |kind, cause, message: String, remedy| {
                self.finding(kind, cause, &message, request.asker.as_ref(), remedy)
            };
            match (self.target(location, request), &request.failure) {
                // The browser asks for this by itself.
                _ if path == "/favicon.ico" => {}
                (Target::Service, _) | (Target::Own, None) => {}
                (Target::OutsideHost, _) => {
                    let url = request.url.split('?').next().unwrap_or_default();
                    let message = format!("it asks another host for {url}");
                    let matters = !started && may_be_needed(request);
                    findings.add(finding(Kind::OutsideHost, Cause::Game, message, self.outside_remedy(url)), matters);
                }
                (Target::OutsideFolder, _) => {
                    let message = format!("it asks for {path}, which is outside {}", location.home);
                    let remedy = "this URL is made where the runtime cannot move it; make it relative, or start it with `perennial.base`";
                    let original_left = self
                        .original
                        .as_ref()
                        .is_some_and(|side| asked(side, &side.visits[0], &path.to_lowercase()).is_some());
                    let cause = if original_left { Cause::Game } else { Cause::Perennial };
                    findings.add(
                        finding(Kind::LeftFolder, cause, message, self.in_game(remedy)),
                        !request.is_browsers_own(),
                    );
                }
                (Target::Own, Some(failure)) => {
                    let name = location.name_of(&request.url);
                    let fails =
                        |side: &Side, visit: &Visit| asked(side, visit, &name).is_some_and(|it| it.failure.is_some());
                    // How far a dead game gets with its requests is a matter of chance.
                    let is_games = self.original.as_ref().is_none_or(|side| {
                        asked(side, &side.visits[0], &name)
                            .map_or_else(|| self.is_dead(side), |it| it.failure.is_some())
                    });
                    let every_time = self.version.visits.iter().all(|visit| fails(&self.version, visit));
                    let (cause, remedy) = if is_games {
                        (Cause::Game, self.missing_remedy(request, &path))
                    } else {
                        (Cause::Perennial, self.in_perennial())
                    };
                    let is_optional = request.is_head || is_supplied(&format!("/{name}"), request.kind == "Script");
                    let does_without = started && is_games && is_optional;
                    let is_fault = (is_games || every_time) && !request.is_browsers_own() && !does_without;
                    findings.add(finding(Kind::FailedRequest, cause, format!("{path} {failure}"), remedy), is_fault);
                }
            }
        }
    }

    fn outside_remedy(&self, url: &str) -> String {
        let host = Url::parse(url).ok().and_then(|url| url.host_str().map(String::from)).unwrap_or_default();
        format!(
            "if the game needs it, save a copy in the project and name it in `local_copies` under {}; for a live service, pass --allow-host {host}",
            self.game.table()
        )
    }

    fn missing_remedy(&self, request: &Request, path: &str) -> String {
        let in_site = path.strip_prefix(&self.version.location.site).unwrap_or(path);
        let other_case = |file: &&String| *file != in_site && file.to_lowercase() == in_site.to_lowercase();
        match self.manifest.files.keys().find(other_case) {
            Some(file) => {
                self.in_game(&format!("hosts tell letter case apart, and the file is {file}: correct the URL"))
            }
            None if is_for_server(request) => {
                let table =
                    self.game.name().map_or("[serve.backend]".into(), |_| self.game.table().replace(']', ".backend]"));
                format!("the game calls a server of its own: name that under [{table}]")
            }
            None => self.in_game("add the file to the build, or correct the URL"),
        }
    }
}

/// Whether the lack of this file from another host could keep a game from starting.
pub fn may_be_needed(request: &Request) -> bool {
    let address = request.url.split('?').next().unwrap_or_default();
    !matches!(request.kind.as_str(), "Font" | "Ping" | "Stylesheet")
        && !TRACKERS.iter().any(|word| address.contains(word))
}

pub fn is_for_server(request: &Request) -> bool {
    matches!(request.kind.as_str(), "WebSocket" | "EventSource") || request.url.contains("/socket.io/")
}

/// The visit's request for `name`: one that failed, if any did.
pub fn asked<'a>(side: &Side, visit: &'a Visit, name: &str) -> Option<&'a Request> {
    let requests = visit.record.requests.iter().filter(|request| side.location.name_of(&request.url) == name);
    requests.max_by_key(|request| request.failure.is_some())
}
