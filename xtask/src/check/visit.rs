//! One short visit to one game, as a new player.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use perennial_site::runtime::{STORAGE_AUDIT, STORED_PREFIX};
use serde_json::{Value, json};

use super::{
    devtools::{DevTools, NoAnswer},
    record::Record,
};

/// The gallery's pictures have this shape.
const WINDOW: (u32, u32) = (960, 600);
const PICTURE_QUALITY: u32 = 82;
const QUIET: Duration = Duration::from_millis(700);
const LONGEST_LOAD: Duration = Duration::from_secs(30);
const LONGEST_AFTER_KEYS: Duration = Duration::from_secs(5);
const KEY_HELD: Duration = Duration::from_millis(70);
/// Each key's `key`, `code` and `keyCode`.
const KEYS: [(&str, &str, u32); 10] = [
    ("Enter", "Enter", 13),
    (" ", "Space", 32),
    ("ArrowUp", "ArrowUp", 38),
    ("ArrowLeft", "ArrowLeft", 37),
    ("ArrowDown", "ArrowDown", 40),
    ("ArrowRight", "ArrowRight", 39),
    ("w", "KeyW", 87),
    ("a", "KeyA", 65),
    ("s", "KeyS", 83),
    ("d", "KeyD", 68),
];

pub struct Visited {
    pub record: Record,
    /// A JPEG, unless the page stopped answering.
    pub picture: Option<Vec<u8>>,
}

/// Plays the game at `url` in a fresh profile. `plain_page` is a page of the site that has no runtime.
pub fn visit(tools: &mut DevTools, url: &str, plain_page: &str) -> Result<Visited> {
    let context = tools.call(None, "Target.createBrowserContext", json!({}))?;
    let mut tab = Tab::open(tools, &context)?;
    tab.audit(plain_page, "plant")?;
    let picture = match tab.play(url) {
        Ok(picture) => Some(picture),
        Err(error) if error.is::<NoAnswer>() => None,
        Err(error) => return Err(error),
    };
    tab.take_events();
    let mut record = std::mem::take(&mut tab.record);
    match picture {
        Some(_) => record.stray_writes = [tab.audit(plain_page, "inspect")?, tab.stray_cookies(&context)?].concat(),
        None => record.errors.push((format!("the page hangs: {NoAnswer}"), None)),
    }
    tools.call(None, "Target.disposeBrowserContext", context)?;
    Ok(Visited { record, picture })
}

struct Tab<'a> {
    tools: &'a mut DevTools,
    session: String,
    record: Record,
}

impl<'a> Tab<'a> {
    fn open(tools: &'a mut DevTools, context: &Value) -> Result<Self> {
        let in_context = json!({"url": "about:blank", "browserContextId": context["browserContextId"]});
        let target = tools.call(None, "Target.createTarget", in_context)?;
        // The browser tells of the attachment before it answers.
        let attached =
            tools.events.iter().find(|event| event["params"]["targetInfo"]["targetId"] == target["targetId"]);
        let session =
            attached.and_then(|event| event["params"]["sessionId"].as_str()).context("the browser opened no tab")?;
        let mut tab = Self { session: session.into(), tools, record: Record::default() };
        let window = json!({"width": WINDOW.0, "height": WINDOW.1, "deviceScaleFactor": 1, "mobile": false});
        tab.call("Emulation.setDeviceMetricsOverride", window)?;
        tab.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}))?;
        Ok(tab)
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.tools.call(Some(&self.session), method, params)
    }

    fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        Ok(self.call("Runtime.evaluate", params)?["result"]["value"].take())
    }

    fn take_events(&mut self) {
        self.tools.events.drain(..).for_each(|event| self.record.take_in(&event));
    }

    /// Waits until nothing has been loading for `quiet`, or for `longest` at most.
    fn settle(&mut self, quiet: Duration, longest: Duration) -> Result<()> {
        let (start, mut last_busy) = (Instant::now(), Instant::now());
        while (self.record.is_busy() || last_busy.elapsed() < quiet) && start.elapsed() < longest {
            self.tools.receive()?;
            self.take_events();
            if self.record.is_busy() {
                last_busy = Instant::now();
            }
        }
        Ok(())
    }

    fn go(&mut self, url: &str, quiet: Duration) -> Result<()> {
        self.tools.events.clear();
        self.record = Record::default();
        self.call("Page.navigate", json!({"url": url}))?;
        self.settle(quiet, LONGEST_LOAD)
    }

    fn play(&mut self, url: &str) -> Result<Vec<u8>> {
        self.go(url, QUIET)?;
        let (x, y) = (WINDOW.0 / 2, WINDOW.1 / 2);
        // Engines wait for a click on their canvas. Anything else there might be a link.
        if self.evaluate(&format!("document.elementFromPoint({x}, {y})?.localName"))? == "canvas" {
            for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
                self.call(
                    "Input.dispatchMouseEvent",
                    json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
                )?;
            }
        }
        for (key, code, number) in KEYS {
            let typed = if key == "Enter" {
                "\r"
            } else if key.len() == 1 {
                key
            } else {
                ""
            };
            let event =
                |kind| json!({"type": kind, "key": key, "code": code, "windowsVirtualKeyCode": number, "text": typed});
            self.call("Input.dispatchKeyEvent", event("keyDown"))?;
            self.settle(KEY_HELD, KEY_HELD)?;
            self.call("Input.dispatchKeyEvent", event("keyUp"))?;
        }
        self.settle(QUIET, LONGEST_AFTER_KEYS)?;
        self.evaluate("document.querySelector('perennial-switcher')?.remove()")?;
        let picture = self.call("Page.captureScreenshot", json!({"format": "jpeg", "quality": PICTURE_QUALITY}))?;
        Ok(STANDARD.decode(picture["data"].as_str().unwrap_or_default())?)
    }

    /// Runs a step of the storage audit, in the same tab so that it sees the same `sessionStorage`.
    fn audit(&mut self, plain_page: &str, step: &str) -> Result<Vec<String>> {
        self.go(plain_page, Duration::ZERO)?;
        let found = self.evaluate(&format!("{STORAGE_AUDIT}; storageAudit.{step}()"))?;
        serde_json::from_value(found).context("the browser's storage could not be read")
    }

    fn stray_cookies(&mut self, context: &Value) -> Result<Vec<String>> {
        let found = self.tools.call(None, "Storage.getCookies", context.clone())?;
        let names = found["cookies"].as_array().into_iter().flatten().filter_map(|cookie| cookie["name"].as_str());
        Ok(names
            .filter(|name| !name.starts_with(STORED_PREFIX))
            .map(|name| format!("wrote the cookie {name:?}"))
            .collect())
    }
}
