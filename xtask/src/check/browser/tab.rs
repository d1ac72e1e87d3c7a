//! One tab in a profile of its own, whose page runs on the probe's clock.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    Chromium, Record, Substitutes, probe,
    session::{BUSY_WORKER, DRAWING_WORKER, POP_UP, Sessions},
};

/// The gallery's pictures have this shape.
const WINDOW: (u32, u32) = (960, 600);
const PICTURE_QUALITY: u32 = 82;
/// The game's time from one frame to the next. Drawing without a graphics card is most of a visit's cost.
const FRAME: Duration = Duration::from_millis(100);
/// Engines slow down when a frame takes longer than this, so their fades and menus need frames this short.
const SMOOTH_FRAME: Duration = Duration::from_millis(33);
/// The real time that all of a visit's frames may take.
const LONGEST_DRAWING: Duration = Duration::from_secs(60);
/// How much later the clock starts in a page that the next action opens.
const BETWEEN_ACTIONS_MS: i64 = 60_000;
/// A page that is still busy after this long is taken to be always busy, and from then on gets the shorter wait.
const LONGEST_WAIT: Duration = Duration::from_secs(45);
const WAIT_WHEN_ALWAYS_BUSY: Duration = Duration::from_millis(100);

/// The game's frames have used up a visit's time. It holds the real time of one.
#[derive(Debug)]
pub struct TooSlow(pub Duration);

impl std::fmt::Display for TooSlow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a frame takes {:.1} s here", self.0.as_secs_f64())
    }
}

pub struct Setup<'a> {
    /// The host and port that the tab may reach.
    pub server: &'a str,
    /// Where the clock starts, in milliseconds since 1970.
    pub date: i64,
    /// Runs in each document, after the probe and before the game.
    pub script: String,
    pub substitutes: &'a Substitutes,
    /// The least real time that a frame takes.
    pub pace: Duration,
}

pub struct Tab<'a> {
    sessions: Sessions<'a>,
    session: String,
    setup: Setup<'a>,
    actions: u32,
    longest_wait: Duration,
    /// The frames of this visit, and the real time that they took.
    frames: u32,
    drawing_time: Duration,
    /// The game's time that has passed in this tab.
    played: Duration,
    /// The browser's name for the script that it runs in each new document.
    installed: Option<Value>,
}

impl<'a> Tab<'a> {
    pub fn open(browser: &Chromium, setup: Setup<'a>) -> Result<Self> {
        let profile = browser.new_profile(setup.server)?;
        let blank = json!({"url": "about:blank", "browserContextId": profile.id});
        let mut sessions = Sessions {
            profile,
            record: Record::default(),
            kinds: BTreeMap::new(),
            substitutes: setup.substitutes,
            date: setup.date,
            page_loads: 0,
        };
        let no_downloads = json!({"behavior": "deny", "browserContextId": sessions.profile.id});
        sessions.profile.send(None, "Browser.setDownloadBehavior", no_downloads)?;
        sessions.call(None, "Target.createTarget", blank)?.map_err(|refusal| anyhow!(refusal))?;
        // The browser tells of the attachment before it answers.
        let session = sessions.kinds.iter().find(|(_, kind)| *kind == "page").context("the browser opened no tab")?.0;
        let mut tab = Self {
            session: session.clone(),
            sessions,
            setup,
            actions: 0,
            longest_wait: LONGEST_WAIT,
            frames: 0,
            drawing_time: Duration::ZERO,
            played: Duration::ZERO,
            installed: None,
        };
        let window = json!({"width": WINDOW.0, "height": WINDOW.1, "deviceScaleFactor": 1, "mobile": false});
        tab.call("Emulation.setDeviceMetricsOverride", window)?;
        tab.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}))?;
        Ok(tab)
    }

    /// Begins another visit with the same profile, at a later time.
    pub fn begin_visit(&mut self, script: &str) {
        (self.setup.script, self.frames, self.drawing_time) = (script.into(), 0, Duration::ZERO);
        self.sessions.record = Record::default();
    }

    pub fn record(&mut self) -> &mut Record {
        &mut self.sessions.record
    }

    /// The result is null when the browser refuses, as it does while one page gives way to the next.
    pub(super) fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        Ok(self.sessions.call(Some(&self.session), method, params)?.unwrap_or_default())
    }

    /// The value of `expression`, unless it throws or its page goes away.
    pub fn evaluate<T: DeserializeOwned>(&mut self, expression: &str) -> Result<Option<T>> {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut answer = self.call("Runtime.evaluate", params)?;
        Ok(serde_json::from_value(answer["result"]["value"].take()).ok())
    }

    /// Calls a function of `probe/main.js`.
    pub fn probe<T: DeserializeOwned>(&mut self, function: &str, arguments: &[Value]) -> Result<Option<T>> {
        let arguments: Vec<_> = arguments.iter().map(Value::to_string).collect();
        self.evaluate(&format!("{}.{function}({})", probe::GLOBAL, arguments.join(",")))
    }

    /// Gives any page that opens from now on a later clock and other random numbers than the last.
    pub(super) fn begin_action(&mut self) -> Result<()> {
        if let Some(installed) = self.installed.take() {
            self.call("Page.removeScriptToEvaluateOnNewDocument", installed)?;
        }
        let date = self.setup.date + i64::from(self.actions) * BETWEEN_ACTIONS_MS;
        let source = probe::for_pages(date, self.actions) + &self.setup.script;
        self.installed = Some(self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}))?);
        self.sessions.date = date;
        (self.actions, self.sessions.page_loads) = (self.actions + 1, 0);
        Ok(())
    }

    pub fn go(&mut self, url: &str) -> Result<()> {
        self.begin_action()?;
        self.call("Page.navigate", json!({"url": url}))?;
        self.wait_until_idle()
    }

    pub fn reload(&mut self) -> Result<()> {
        self.begin_action()?;
        self.evaluate::<Value>("void location.reload()")?;
        self.wait_until_idle()
    }

    /// Lets `time` pass in the game.
    pub fn run_for(&mut self, time: Duration) -> Result<()> {
        self.run(time, FRAME)
    }

    /// The same in more frames, for a game that goes by its frames.
    pub fn run_smoothly(&mut self, time: Duration) -> Result<()> {
        self.run(time, SMOOTH_FRAME)
    }

    /// Only the last frame is seen.
    pub fn run(&mut self, time: Duration, frame: Duration) -> Result<()> {
        let count = time.as_millis().div_ceil(frame.as_millis());
        let pace = self.setup.pace.mul_f64(frame.div_duration_f64(FRAME).min(1.0));
        (1..=count).try_for_each(|at| self.advance(frame, pace, at == count))
    }

    pub(super) fn frame(&mut self) -> Result<()> {
        self.advance(FRAME, self.setup.pace, false)
    }

    /// Lets `elapsed` pass in the game as one frame, which takes at least `real` time.
    pub fn step(&mut self, elapsed: Duration, real: Duration) -> Result<()> {
        self.advance(elapsed, real, true)
    }

    fn advance(&mut self, elapsed: Duration, real: Duration, is_seen: bool) -> Result<()> {
        ensure!(self.drawing_time < LONGEST_DRAWING, TooSlow(self.drawing_time / self.frames));
        let (began, requests) = (Instant::now(), self.sessions.record.awaited);
        let expression =
            format!("{}.advance({}, {is_seen}, {})", probe::GLOBAL, elapsed.as_millis(), self.played.as_millis());
        self.played += elapsed;
        for worker in self.sessions.of_kind(DRAWING_WORKER) {
            let params = json!({"expression": expression, "awaitPromise": true});
            let _closed = self.sessions.call(Some(&worker), "Runtime.evaluate", params)?;
        }
        let idle = self.evaluate(&expression)? == Some(true);
        (self.frames, self.drawing_time) = (self.frames + 1, self.drawing_time + began.elapsed());
        while began.elapsed() < real {
            self.sessions.receive()?;
        }
        let is_alone = ["worker", POP_UP].iter().all(|kind| self.sessions.of_kind(kind).is_empty());
        if idle && is_alone && self.has_asked_nothing_since(requests) { Ok(()) } else { self.wait_until_idle() }
    }

    fn has_asked_nothing_since(&self, requests: usize) -> bool {
        self.sessions.record.awaited == requests && !self.sessions.record.is_loading()
    }

    /// Waits until the page has all that it asked for, and its workers have done what they were given.
    fn wait_until_idle(&mut self) -> Result<()> {
        let began = Instant::now();
        while began.elapsed() < self.longest_wait {
            if !self.sessions.record.is_loading() {
                let requests = self.sessions.record.awaited;
                self.sessions.wait_for_workers()?;
                // A page of the browser's own, such as one for an error, may have no probe.
                let is_idle = format!("{}?.isIdle() ?? document.readyState === 'complete'", probe::GLOBAL);
                let idle = self.evaluate(&is_idle)?.unwrap_or(false);
                if idle && self.has_asked_nothing_since(requests) {
                    self.longest_wait = LONGEST_WAIT;
                    return self.close_pop_ups();
                }
            }
            self.sessions.receive()?;
        }
        self.longest_wait = WAIT_WHEN_ALWAYS_BUSY;
        Ok(())
    }

    /// A pop-up has loaded by now, and the game behind it would get no frames.
    fn close_pop_ups(&mut self) -> Result<()> {
        for pop_up in self.sessions.of_kind(POP_UP) {
            self.sessions.profile.send(Some(&pop_up), "Page.close", json!({}))?;
            self.call("Page.bringToFront", json!({}))?;
        }
        Ok(())
    }

    pub(super) fn wait_until_closed(&mut self) -> Result<()> {
        // Closing the last window may end the browser.
        while self.sessions.kinds.contains_key(&self.session) && self.sessions.receive().is_ok() {
            self.sessions.page_loads = 0;
        }
        crate::interrupt::check()
    }

    /// Whether a worker has been at one task for too long to wait for it at each frame.
    pub fn has_busy_worker(&self) -> bool {
        self.sessions.kinds.values().any(|kind| kind == BUSY_WORKER)
    }

    /// A JPEG.
    pub fn screenshot(&mut self) -> Result<Option<Vec<u8>>> {
        let picture = self.call("Page.captureScreenshot", json!({"format": "jpeg", "quality": PICTURE_QUALITY}))?;
        Ok(picture["data"].as_str().and_then(|data| STANDARD.decode(data).ok()))
    }

    pub fn cookie_names(&mut self) -> Result<Vec<String>> {
        let profile = json!({"browserContextId": self.sessions.profile.id});
        let found = self.sessions.call(None, "Storage.getCookies", profile)?.unwrap_or_default();
        let cookies = found["cookies"].as_array().into_iter().flatten();
        Ok(cookies.filter_map(|cookie| cookie["name"].as_str().map(Into::into)).collect())
    }
}
