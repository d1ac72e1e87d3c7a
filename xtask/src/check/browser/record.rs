//! What the browser saw a game do.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use perennial_site::layout::reserved::RUNTIME_FILE;

use super::events::{Address, Event, Exception, Origin, RemoteValue, Response};

/// How long a request may go unanswered before the visit carries on without it.
const LONGEST_REQUEST: Duration = Duration::from_secs(30);
/// A stream, a sound or a body that nobody reads has no end, so it counts as loaded after this much silence.
const SILENCE: Duration = Duration::from_millis(500);

const POLLING_REQUESTS: u32 = 60;
const WORDS_OF_FAILURE: [&str; 7] = ["error", "exception", "fatal", "abort", "failed", "panic", "corrupt"];

#[derive(Debug, Default)]
pub struct Request {
    pub url: String,
    /// As DevTools names it: `Script`, `Image`, `Document` and so on.
    pub kind: String,
    /// Whether it only asks if the file is there.
    pub is_head: bool,
    /// The page or script that asked, with the line when it is known.
    pub asker: Option<Place>,
    /// A status of 400 or more, or the browser's reason for giving up.
    pub failure: Option<String>,
    /// How many of the visit's screens had been read by then.
    pub screen: usize,
    pub by_service_worker: bool,
}

impl Request {
    /// Icons, manifests and hints, which the browser fetches for itself when it likes.
    pub fn is_browsers_own(&self) -> bool {
        let path = self.url.split('?').next().unwrap_or_default().to_ascii_lowercase();
        let is_icon = [".ico", ".png", ".svg", ".gif", ".jpg"].iter().any(|extension| path.ends_with(extension));
        matches!(self.kind.as_str(), "Manifest" | "Prefetch") || (self.kind == "Other" && is_icon)
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub url: String,
    pub line: Option<u64>,
}

#[derive(Debug)]
pub struct PageError {
    pub message: String,
    pub place: Option<Place>,
    /// As in [`Request`].
    pub screen: usize,
}

#[derive(Debug, Default)]
pub struct Record {
    pub requests: Vec<Request>,
    pub errors: Vec<PageError>,
    /// What went to `console.error`, as the errors that a framework catches do.
    pub logged_errors: Vec<String>,
    /// The console's other lines that have words of failure. Engines print their errors so, and much else.
    pub logged_failures: Vec<String>,
    /// The text of each `alert`.
    pub alerts: Vec<String>,
    /// What the recorder has told.
    pub(super) told: Vec<String>,
    pub screen: usize,
    /// How many requests and new workers have been waited for.
    pub(super) awaited: usize,
    by_id: HashMap<String, usize>,
    times_asked: HashMap<String, u32>,
    /// By each request's id, when to stop waiting for it.
    under_way: HashMap<String, Instant>,
}

impl Record {
    pub fn is_loading(&self) -> bool {
        self.under_way.values().any(|&deadline| Instant::now() < deadline)
    }

    pub fn add_error(&mut self, message: String, place: Option<Place>) {
        self.errors.push(PageError { message, place, screen: self.screen });
    }

    pub(super) fn add(&mut self, event: Event, by_service_worker: bool) {
        let request = Request { screen: self.screen, by_service_worker, ..Request::default() };
        match event {
            Event::RequestSent { request_id, request: Address { url, method }, document_url, kind, initiator } => {
                let page = document_url.filter(|page| *page != url).map(|url| Place { url, line: None });
                let asker = initiator.as_ref().and_then(place).or(page);
                let (kind, is_head) = (kind.unwrap_or("Other".into()), method == "HEAD");
                self.add_request(request_id, Request { url, kind, is_head, asker, ..request });
            }
            Event::SocketCreated { request_id, url, initiator } => {
                let asker = initiator.as_ref().and_then(place);
                self.add_request(request_id, Request { url, kind: "WebSocket".into(), asker, ..request });
            }
            Event::Received { request_id, response } => {
                if let Some(Response { status: status @ 400.. }) = response {
                    self.fail(&request_id, format!("answered {status}"));
                }
                let kind = self.by_id.get(&request_id).map(|&index| self.requests[index].kind.as_str());
                if matches!(kind, Some("Fetch" | "Media" | "Other" | "EventSource" | "Prefetch" | "Ping")) {
                    self.under_way.entry(request_id).and_modify(|deadline| *deadline = Instant::now() + SILENCE);
                }
            }
            Event::Failed { request_id, canceled: None | Some(false), blocked_reason, error_text } => {
                self.fail(&request_id, format!("failed ({})", blocked_reason.or(error_text).unwrap_or_default()));
            }
            Event::SocketFailed { request_id } => self.fail(&request_id, "refused the WebSocket".into()),
            Event::Failed { request_id, .. } | Event::Finished { request_id } => {
                self.under_way.remove(&request_id);
            }
            // The request for a worker's script has the worker's id, and its end is not always told.
            Event::Attached { target_info, .. } => drop(self.under_way.remove(&target_info.target_id)),
            // Nor is the end of the requests of a page that has been left, or of a worker that has been stopped.
            Event::Navigated { frame } if frame.parent_id.is_none() => self.under_way.clear(),
            Event::Detached { .. } => self.under_way.values_mut().for_each(|it| *it = Instant::now() + SILENCE),
            Event::Thrown { exception_details: Exception { text, exception, origin } } => {
                self.add_error(exception.and_then(|thrown| thrown.first_line()).unwrap_or(text), place(&origin));
            }
            Event::Printed { kind, args } => {
                let line = Vec::from_iter(args.iter().filter_map(RemoteValue::first_line)).join(" ");
                if kind == "error" {
                    self.logged_errors.push(line);
                } else if tells_of_failure(&line) {
                    self.logged_failures.push(line);
                }
            }
            Event::DialogOpened { kind, message, .. } if kind == "alert" => self.alerts.push(message),
            Event::BindingCalled { payload } => self.told.push(payload),
            // Refusals by a policy or an integrity hash throw nothing.
            Event::Logged { entry } if entry.level == "error" && entry.source == "security" => {
                self.add_error(entry.text, place(&entry.origin));
            }
            _ => {}
        }
    }

    fn add_request(&mut self, id: String, request: Request) {
        let url = &request.url;
        // A game that asks for the same thing again and again is polling, not loading.
        let times = self.times_asked.entry(url.split('?').next().unwrap_or_default().into()).or_default();
        *times += 1;
        if !url.starts_with("data:") && *times < POLLING_REQUESTS {
            self.awaited += 1;
            self.under_way.insert(id.clone(), Instant::now() + LONGEST_REQUEST);
        }
        if !url.starts_with("http") && !url.starts_with("ws") {
            self.under_way.entry(id).and_modify(|deadline| *deadline = Instant::now() + SILENCE);
            return;
        }
        self.by_id.insert(id, self.requests.len());
        self.requests.push(request);
    }

    fn fail(&mut self, id: &str, failure: String) {
        self.under_way.remove(id);
        if let Some(&index) = self.by_id.get(id) {
            self.requests[index].failure.get_or_insert(failure);
        }
    }
}

pub fn tells_of_failure(text: &str) -> bool {
    let text = text.to_lowercase();
    WORDS_OF_FAILURE.iter().any(|word| text.contains(word))
}

/// The innermost place that is the game's own: its calls pass through the runtime.
fn place(source: &Origin) -> Option<Place> {
    let frames = source.stack.iter().flat_map(|stack| &stack.call_frames);
    frames.chain([source]).find_map(|frame| {
        let url = frame.url.as_deref().filter(|url| url.starts_with("http") && !url.contains(RUNTIME_FILE))?;
        Some(Place {
            url: url.into(),
            line: frame.line_number.and_then(|line| u64::try_from(line).ok()).map(|line| line + 1),
        })
    })
}
