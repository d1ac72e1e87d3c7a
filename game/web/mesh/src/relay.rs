//! The socket to one Nostr relay, which is opened again for as long as it keeps failing.

use std::{cell::RefCell, rc::Rc};

use serde::Deserialize;
use serde_json::{Value, json};
use shell::{Fallible, events::Listener};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};

use crate::envelope::Event;

/// How long a relay has to take the subscription, or to answer an announcement, in seconds.
const ANSWER_WITHIN: f64 = 8.0;
/// An answer that takes longer than this puts the relay in doubt, in seconds.
const LATE: f64 = 2.0;
/// The wait before another try doubles from the first of these to the second, in seconds.
const RETRY_AFTER: (f64, f64) = (1.0, 30.0);
/// In UTF-16 units.
const LARGEST_FRAME: u32 = 64 << 10;
/// The most frames, and the most events, that wait to be read.
const BACKLOG: usize = 256;

pub struct Relay {
    url: String,
    subscription: String,
    socket: Option<Socket>,
    /// When to open a socket, or to give up on one that is not ready.
    deadline: f64,
    retry_after: f64,
    is_ready: bool,
    /// Since when an announcement has had no answer of any kind.
    silent_since: Option<f64>,
    /// Since it last accepted an event.
    has_failed: bool,
    pub events: Vec<Event>,
}

impl Relay {
    pub fn new(url: String, subscription: String) -> Self {
        let (retry_after, events) = (RETRY_AFTER.0, Vec::new());
        Self {
            url,
            subscription,
            socket: None,
            deadline: 0.0,
            retry_after,
            is_ready: false,
            silent_since: None,
            has_failed: false,
            events,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether it is passing signals on, as far as can be told.
    pub fn is_working(&self, now: f64) -> bool {
        self.is_ready && !self.has_failed && self.silent_since.is_none_or(|since| now - since < LATE)
    }

    /// For an event to a topic of this page's own, which comes back even from a relay that confirms nothing.
    pub fn expect_answer(&mut self, now: f64) {
        if self.is_ready {
            self.silent_since.get_or_insert(now);
        }
    }

    /// Returns whether it has just become ready.
    pub fn advance(&mut self, now: f64) -> bool {
        let was_ready = self.is_ready;
        if self.socket.is_none() && now >= self.deadline {
            self.deadline = now + ANSWER_WITHIN;
            match Socket::open(&self.url, self.subscription.clone()) {
                Ok(socket) => self.socket = Some(socket),
                Err(_) => self.fail(now),
            }
        }
        let Some(socket) = &self.socket else { return false };
        let is_closed = socket.socket.ready_state() > WebSocket::OPEN;
        let is_willing = socket.frames.take().iter().all(|frame| self.read(frame));
        let is_hung = self.silent_since.is_some_and(|since| now - since > ANSWER_WITHIN);
        if is_closed || is_hung || !is_willing || !self.is_ready && now >= self.deadline {
            self.fail(now);
        }
        self.is_ready && !was_ready
    }

    pub fn publish(&self, event: &Event) {
        if let Some(Socket { socket, .. }) = self.socket.as_ref().filter(|_| self.is_ready) {
            socket.send_with_str(&json!(["EVENT", event]).to_string()).ok();
        }
    }

    /// Returns false if the relay refuses to serve this page.
    fn read(&mut self, frame: &str) -> bool {
        self.silent_since = None;
        let frame: Value = serde_json::from_str(frame).unwrap_or_default();
        match frame[0].as_str() {
            Some("EOSE") => self.is_ready = true,
            // What comes before EOSE was stored, and is from peers who may be long gone.
            Some("EVENT") if self.is_ready && self.events.len() < BACKLOG => {
                self.events.extend(Event::deserialize(&frame[2]));
            }
            Some("OK") if frame[2] == true => (self.has_failed, self.retry_after) = (false, RETRY_AFTER.0),
            Some("OK") => {
                let reason = frame[3].as_str().unwrap_or_default();
                return ["rate-limited:", "duplicate:", "mute:"].iter().any(|passing| reason.starts_with(passing));
            }
            Some("CLOSED") => return false,
            _ => {}
        }
        true
    }

    fn fail(&mut self, now: f64) {
        (self.socket, self.is_ready, self.silent_since, self.has_failed) = (None, false, None, true);
        self.deadline = now + self.retry_after;
        self.retry_after = (self.retry_after * 2.0).min(RETRY_AFTER.1);
    }
}

struct Socket {
    socket: WebSocket,
    frames: Rc<RefCell<Vec<String>>>,
    _listeners: [Listener; 2],
}

impl Socket {
    fn open(url: &str, greeting: String) -> Fallible<Self> {
        let (socket, frames) = (WebSocket::new(url)?, Rc::new(RefCell::new(Vec::new())));
        let (sender, inbox) = (socket.clone(), frames.clone());
        let greet = Listener::new(&socket, "open", move |_: &web_sys::Event| sender.send_with_str(&greeting))?;
        let collect = Listener::new(&socket, "message", move |message: &MessageEvent| {
            let Ok(text) = message.data().dyn_into::<js_sys::JsString>() else { return Ok(()) };
            if text.length() <= LARGEST_FRAME && inbox.borrow().len() < BACKLOG {
                inbox.borrow_mut().extend(text.as_string());
            }
            Ok(())
        })?;
        Ok(Self { socket, frames, _listeners: [greet, collect] })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.socket.close().ok();
    }
}
