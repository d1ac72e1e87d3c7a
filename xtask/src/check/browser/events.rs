//! The DevTools events that a check listens to, with only the fields that it reads.
//!
//! Users have any release of the browser. Types made from one release of the protocol refuse another's events
//! for a field that has gone or a value that is new, and an event that is dropped could hide a fault.

use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
pub enum Event {
    #[serde(rename = "Target.attachedToTarget")]
    Attached { session_id: String, target_info: Target },
    #[serde(rename = "Target.detachedFromTarget")]
    Detached { session_id: String },
    #[serde(rename = "Inspector.targetCrashed")]
    Crashed {},
    #[serde(rename = "Page.javascriptDialogOpening")]
    DialogOpened {
        #[serde(rename = "type")]
        kind: String,
        message: String,
        default_prompt: Option<String>,
    },
    #[serde(rename = "Page.frameNavigated")]
    Navigated { frame: Frame },
    #[serde(rename = "Fetch.requestPaused")]
    RequestPaused { request_id: String, request: Address },
    #[serde(rename = "Network.requestWillBeSent")]
    RequestSent {
        request_id: String,
        request: Address,
        #[serde(rename = "documentURL")]
        document_url: Option<String>,
        #[serde(rename = "type")]
        kind: Option<String>,
        initiator: Option<Origin>,
    },
    #[serde(rename = "Network.webSocketCreated")]
    SocketCreated { request_id: String, url: String, initiator: Option<Origin> },
    #[serde(rename = "Network.responseReceived", alias = "Network.dataReceived")]
    Received { request_id: String, response: Option<Response> },
    #[serde(rename = "Network.loadingFailed")]
    Failed { request_id: String, canceled: Option<bool>, blocked_reason: Option<String>, error_text: Option<String> },
    #[serde(rename = "Network.webSocketFrameError")]
    SocketFailed { request_id: String },
    #[serde(rename = "Network.loadingFinished")]
    #[serde(alias = "Network.webSocketHandshakeResponseReceived", alias = "Network.webSocketClosed")]
    Finished { request_id: String },
    #[serde(rename = "Runtime.exceptionThrown")]
    Thrown { exception_details: Exception },
    #[serde(rename = "Runtime.consoleAPICalled")]
    Printed {
        #[serde(rename = "type")]
        kind: String,
        args: Vec<RemoteValue>,
    },
    #[serde(rename = "Runtime.bindingCalled")]
    BindingCalled { payload: String },
    #[serde(rename = "Log.entryAdded")]
    Logged { entry: LogEntry },
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Target {
    pub target_id: String,
    /// `page`, `worker` and so on.
    #[serde(rename = "type")]
    pub kind: String,
    pub url: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub parent_id: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Address {
    pub url: String,
    pub method: String,
}

#[derive(Debug, Deserialize)]
pub struct Response {
    pub status: i64,
}

/// Where in a page or a script something happened, and the calls that led there.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    pub url: Option<String>,
    /// From 0. It is negative where there is none.
    pub line_number: Option<i64>,
    #[serde(alias = "stackTrace")]
    pub stack: Option<Stack>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stack {
    /// Innermost first.
    pub call_frames: Vec<Origin>,
}

#[derive(Debug, Deserialize)]
pub struct Exception {
    pub text: String,
    pub exception: Option<RemoteValue>,
    #[serde(flatten)]
    pub origin: Origin,
}

#[derive(Debug, Deserialize)]
pub struct LogEntry {
    pub level: String,
    pub source: String,
    pub text: String,
    #[serde(flatten)]
    pub origin: Origin,
}

/// A value in the page.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct RemoteValue {
    description: Option<String>,
    value: Value,
}

impl RemoteValue {
    pub fn first_line(&self) -> Option<String> {
        Some(self.description.as_deref().or(self.value.as_str())?.lines().next()?.into())
    }
}
