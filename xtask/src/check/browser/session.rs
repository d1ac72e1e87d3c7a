//! A tab's commands and events, and those of its frames and workers.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use percent_encoding::percent_decode_str;
use perennial_site::{layout::reserved::WORKER_FILE, media::Media};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    NoAnswer, Record,
    devtools::{Profile, auto_attach},
    events::{Event, Target},
    probe,
};

const LONGEST_ANSWER: Duration = Duration::from_secs(60);
const LONGEST_WORKER_TASK: Duration = Duration::from_secs(5);
const WAIT_FOR_WORKERS_SCRIPT: Duration = Duration::from_millis(10);
const MOST_PAGE_LOADS: u32 = 12;
pub const BUSY_WORKER: &str = "busy worker";
/// One that has taken the driver's clock.
pub const DRAWING_WORKER: &str = "drawing worker";
pub const POP_UP: &str = "pop-up";

/// Addresses on other hosts, decoded and without their scheme, and the files that answer for them.
pub type Substitutes = BTreeMap<String, PathBuf>;

pub struct Sessions<'a> {
    pub profile: Profile,
    pub record: Record,
    /// By the id of each session, its target's kind: `page`, `worker` and so on.
    pub kinds: BTreeMap<String, String>,
    pub substitutes: &'a Substitutes,
    /// Where a worker's clock starts, in milliseconds since 1970.
    pub date: i64,
    /// Since the player last did anything.
    pub page_loads: u32,
}

impl Sessions<'_> {
    /// The command's result, or the browser's reason for refusing it.
    pub fn call(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<Result<Value, String>> {
        let (id, sent) = (self.profile.request(session, method, params)?, Instant::now());
        while sent.elapsed() < LONGEST_ANSWER {
            if session.is_some_and(|session| !self.kinds.contains_key(session)) {
                return Ok(Err("its target has closed".into()));
            }
            let Some(mut answer) = self.receive()?.filter(|answer| answer["id"] == id) else { continue };
            let result = answer["result"].take();
            return Ok(answer["error"]["message"].as_str().map_or(Ok(result), |refusal| Err(refusal.into())));
        }
        bail!(NoAnswer("the page hangs: it gave no answer for a minute"))
    }

    /// Waits a moment for one message. It returns an answer, and deals with an event.
    pub fn receive(&mut self) -> Result<Option<Value>> {
        let Some(message) = self.profile.receive()? else { return Ok(None) };
        if message.get("method").is_none() {
            return Ok(Some(message));
        }
        let Ok(event) = Event::deserialize(&message) else { return Ok(None) };
        let session = message["sessionId"].as_str();
        let is_page = self.kind_of(session) == "page";
        match &event {
            Event::Attached { session_id, target_info } => {
                self.watch(session_id, target_info)?;
                if target_info.kind == "worker" {
                    self.record.awaited += 1;
                    self.profile.send(session, "Runtime.evaluate", json!({"expression": probe::WORKER_IS_WATCHED}))?;
                }
            }
            Event::Detached { session_id } => drop(self.kinds.remove(session_id)),
            Event::Crashed {} if is_page => bail!(NoAnswer("the page crashed")),
            Event::DialogOpened { default_prompt, .. } => {
                let answer = json!({"accept": true, "promptText": default_prompt.as_deref().unwrap_or_default()});
                self.profile.send(session, "Page.handleJavaScriptDialog", answer)?;
            }
            Event::Navigated { frame } if is_page && frame.parent_id.is_none() => {
                self.page_loads += 1;
                ensure!(self.page_loads < MOST_PAGE_LOADS, NoAnswer("the page reloads itself over and over"));
            }
            Event::BindingCalled { .. } if self.kind_of(session).ends_with("worker") => {
                self.kinds.extend(session.map(|session| (session.into(), DRAWING_WORKER.into())));
            }
            Event::RequestPaused { request_id, request } => self.substitute(session, request_id, &request.url)?,
            _ => {}
        }
        let by_service_worker = self.kind_of(session) == "service_worker";
        self.record.add(event, by_service_worker);
        Ok(None)
    }

    /// The sessions whose targets are of `kind`.
    pub fn of_kind(&self, kind: &str) -> Vec<String> {
        self.kinds.iter().filter(|(_, it)| *it == kind).map(|(session, _)| session.clone()).collect()
    }

    /// A worker answers once it has finished what it was doing. One that never does, such as a thread
    /// that waits on shared memory, is not asked again.
    pub fn wait_for_workers(&mut self) -> Result<()> {
        let question = json!({"expression": probe::WORKER_IS_IDLE, "awaitPromise": true});
        let mut asked = BTreeMap::new();
        for session in self.of_kind("worker") {
            asked.insert(self.profile.request(Some(&session), "Runtime.evaluate", question.clone())?, session);
        }
        let began = Instant::now();
        while !asked.is_empty() && began.elapsed() < LONGEST_WORKER_TASK {
            let answer = self.receive()?.unwrap_or_default();
            let answered = answer["id"].as_u64().and_then(|id| asked.remove(&id));
            // It has no timers until its script runs.
            if let Some(session) = answered.filter(|_| answer["result"].get("exceptionDetails").is_some()) {
                std::thread::sleep(WAIT_FOR_WORKERS_SCRIPT);
                asked.insert(self.profile.request(Some(&session), "Runtime.evaluate", question.clone())?, session);
            }
            asked.retain(|_, session| self.kinds.get(session).is_some_and(|it| it == "worker"));
        }
        self.kinds.extend(asked.into_values().map(|session| (session, BUSY_WORKER.into())));
        Ok(())
    }

    fn kind_of(&self, session: Option<&str>) -> &str {
        session.and_then(|session| self.kinds.get(session)).map_or("", String::as_str)
    }

    /// Not every kind of target has every domain, so the answers are not waited for.
    fn watch(&mut self, session: &str, Target { kind, url, .. }: &Target) -> Result<()> {
        let kind = if kind == "page" && !self.of_kind("page").is_empty() { POP_UP } else { kind };
        self.kinds.insert(session.into(), kind.into());
        let send = |method: &str, params| self.profile.send(Some(session), method, params);
        // What the site's own worker fetches for playing offline is no doing of the game's.
        if url.ends_with(WORKER_FILE) {
            return send("Runtime.runIfWaitingForDebugger", json!({}));
        }
        // The browser would otherwise keep a second copy of each response.
        send("Network.enable", json!({"maxTotalBufferSize": 0, "maxResourceBufferSize": 0}))?;
        for domain in ["Runtime", "Log", "Page", "Inspector"] {
            send(&format!("{domain}.enable"), json!({}))?;
        }
        if !self.substitutes.is_empty() {
            let hosts: BTreeSet<_> = self.substitutes.keys().filter_map(|address| address.split('/').next()).collect();
            let patterns: Vec<_> = hosts.iter().map(|host| json!({"urlPattern": format!("*://{host}/*")})).collect();
            send("Fetch.enable", json!({"patterns": patterns}))?;
        }
        if kind == "worker" {
            // The site has a service worker that the original lacks, so only these count.
            let seed = ["worker", BUSY_WORKER, DRAWING_WORKER].iter().map(|kind| self.of_kind(kind).len() as u32).sum();
            send("Runtime.addBinding", json!({"name": probe::BINDING}))?;
            send("Runtime.evaluate", json!({"expression": probe::for_workers(self.date, seed)}))?;
        }
        send("Target.setAutoAttach", auto_attach())?;
        send("Runtime.runIfWaitingForDebugger", json!({}))
    }

    fn substitute(&self, session: Option<&str>, request_id: &str, url: &str) -> Result<()> {
        let asked = url.split_once("://").unwrap_or_default().1;
        let asked = percent_decode_str(asked).decode_utf8_lossy();
        let file = self.substitutes.get(&*asked).or(asked.split_once('?').and_then(|(it, _)| self.substitutes.get(it)));
        let file = file.and_then(|file| Some((std::fs::read(file).ok()?, Media::of(&file.to_string_lossy()))));
        let Some((bytes, media)) = file else {
            return self.profile.send(session, "Fetch.continueRequest", json!({"requestId": request_id}));
        };
        let headers = [("Content-Type", media.content_type), ("Access-Control-Allow-Origin", "*")];
        let response = json!({
            "requestId": request_id,
            "responseCode": 200,
            "responseHeaders": headers.map(|(name, value)| json!({"name": name, "value": value})),
            "body": STANDARD.encode(bytes),
        });
        self.profile.send(session, "Fetch.fulfillRequest", response)
    }
}
