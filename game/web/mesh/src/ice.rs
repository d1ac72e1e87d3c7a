//! The STUN and TURN servers: those that the settings list, and those that the site lends for a while.

use std::{cell::Cell, rc::Rc};

use serde::Deserialize;
use serde_json::{Value, json};
use shell::Fallible;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortSignal, RequestInit, Response, RtcConfiguration};

const FETCH_TIMEOUT_MS: u32 = 4000;
/// The share of their life after which credentials are renewed, which leaves time to try again.
const RENEW_AT: f64 = 0.5;
/// In seconds, like the one below.
const SOONEST_RENEWAL: f64 = 2.0;
const RETRY_AFTER: f64 = 60.0;

/// The answer of `/api/turn`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Loan {
    ice_servers: Vec<Value>,
    /// In seconds.
    ttl: Option<f64>,
}

pub struct Ice {
    listed: Vec<Value>,
    lent: Vec<Value>,
    turn_url: Option<String>,
    fetch_due: f64,
    fetched: Rc<Cell<Option<Fallible<Loan>>>>,
    is_known: bool,
}

impl Ice {
    pub fn new(listed: Vec<Value>, turn_url: Option<String>) -> Self {
        let is_known = turn_url.is_none();
        Self { listed, lent: Vec::new(), turn_url, fetch_due: 0.0, fetched: Rc::default(), is_known }
    }

    /// The site has answered once, or failed to.
    pub fn is_known(&self) -> bool {
        self.is_known
    }

    /// Returns whether there are new credentials.
    pub fn advance(&mut self, now: f64) -> bool {
        if let Some(url) = self.turn_url.as_ref().filter(|_| now >= self.fetch_due).cloned() {
            self.fetch_due = now + RETRY_AFTER;
            let fetched = self.fetched.clone();
            spawn_local(async move { fetched.set(Some(fetch(&url).await)) });
        }
        let Some(Ok(loan)) = self.fetched.take().inspect(|_| self.is_known = true) else { return false };
        let ttl = loan.ttl.filter(|_| !loan.ice_servers.is_empty()).unwrap_or(f64::INFINITY);
        (self.lent, self.fetch_due) = (loan.ice_servers, now + (ttl * RENEW_AT).max(SOONEST_RENEWAL));
        true
    }

    pub fn configuration(&self) -> Fallible<RtcConfiguration> {
        let servers = Vec::from_iter(self.listed.iter().chain(&self.lent));
        Ok(js_sys::JSON::parse(&json!({ "iceServers": servers }).to_string())?.unchecked_into())
    }
}

async fn fetch(url: &str) -> Fallible<Loan> {
    let options = RequestInit::new();
    options.set_signal(Some(&AbortSignal::timeout_with_u32(FETCH_TIMEOUT_MS)));
    let response: Response =
        JsFuture::from(shell::window().fetch_with_str_and_init(url, &options)).await?.dyn_into()?;
    let body = JsFuture::from(response.text()?).await?.as_string().unwrap_or_default();
    serde_json::from_str(&body).map_err(|_| "the answer holds no ICE servers".into())
}
