//! The DevTools protocol: commands, their answers, and the events in between.

use std::{
    fmt,
    io::ErrorKind,
    net::TcpStream,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::interrupt;

const LONGEST_ANSWER: Duration = Duration::from_secs(30);
const READ_SLICE: Duration = Duration::from_millis(20);

/// The page's main thread is stuck.
#[derive(Debug)]
pub struct NoAnswer;

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it gave no answer for {} seconds", LONGEST_ANSWER.as_secs())
    }
}

impl std::error::Error for NoAnswer {}

pub struct DevTools {
    socket: WebSocket<TcpStream>,
    last_id: u64,
    /// Events that have come and that nobody has taken yet.
    pub events: Vec<Value>,
}

impl DevTools {
    /// Connects, and watches every page, frame and worker from before its first request.
    pub fn connect(address: &str, path: &str) -> Result<Self> {
        let (socket, _) = tungstenite::client(format!("ws://{address}{path}"), TcpStream::connect(address)?)?;
        socket.get_ref().set_nodelay(true)?;
        socket.get_ref().set_read_timeout(Some(READ_SLICE))?;
        let mut tools = Self { socket, last_id: 0, events: Vec::new() };
        tools.call(None, "Target.setAutoAttach", auto_attach())?;
        Ok(tools)
    }

    pub fn send(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<u64> {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        self.socket.send(Message::text(command.to_string()))?;
        Ok(self.last_id)
    }

    pub fn call(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<Value> {
        let (id, sent) = (self.send(session, method, params)?, Instant::now());
        while sent.elapsed() < LONGEST_ANSWER {
            let Some(mut answer) = self.receive()?.filter(|answer| answer["id"] == id) else { continue };
            if let Some(refusal) = answer["error"]["message"].as_str() {
                bail!("the browser refused {method}: {refusal}");
            }
            return Ok(answer["result"].take());
        }
        bail!(NoAnswer)
    }

    /// Waits a moment for one message. It returns an answer, and keeps an event.
    pub fn receive(&mut self) -> Result<Option<Value>> {
        interrupt::check()?;
        let message: Value = match self.socket.read() {
            Ok(Message::Text(text)) => serde_json::from_str(&text).unwrap_or_default(),
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) =>
            {
                return Ok(None);
            }
            other => return other.map(|_| None).context("the browser has gone"),
        };
        match message["method"].as_str() {
            None => return Ok(Some(message)),
            Some("Target.attachedToTarget") => self.watch(message["params"]["sessionId"].as_str())?,
            Some("Page.javascriptDialogOpening") => {
                self.send(message["sessionId"].as_str(), "Page.handleJavaScriptDialog", json!({"accept": true}))?;
            }
            Some(_) => {}
        }
        self.events.push(message);
        Ok(None)
    }

    /// Not every kind of target has every domain, so the answers are not waited for.
    fn watch(&mut self, session: Option<&str>) -> Result<()> {
        for domain in ["Network", "Runtime", "Log", "Page"] {
            self.send(session, &format!("{domain}.enable"), json!({}))?;
        }
        self.send(session, "Target.setAutoAttach", auto_attach())?;
        self.send(session, "Runtime.runIfWaitingForDebugger", json!({})).map(drop)
    }
}

fn auto_attach() -> Value {
    json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
}
