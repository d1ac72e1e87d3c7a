//! Credentials from Cloudflare's TURN service.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Semaphore;

use super::{Credentials, IceServer};

pub const API: &str = "https://rtc.live.cloudflare.com";
const TIMEOUT: Duration = Duration::from_secs(5);
/// Calls share their threads with the reading of files, which a slow API must not hold up.
const CALLS_AT_ONCE: usize = 8;

pub struct Cloudflare {
    agent: ureq::Agent,
    endpoint: String,
    token: String,
    ttl: u32,
    calls: Semaphore,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    ice_servers: Vec<IceServer>,
}

impl Cloudflare {
    pub fn new(api: &str, key_id: &str, token: String, ttl: u32) -> Self {
        let endpoint = format!("{}/v1/turn/keys/{key_id}/credentials/generate-ice-servers", api.trim_end_matches('/'));
        let agent = ureq::Agent::config_builder()
            .tls_config(crate::tls::config())
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .build()
            .into();
        Self { agent, endpoint, token, ttl, calls: Semaphore::new(CALLS_AT_ONCE) }
    }

    pub async fn issue(&self) -> Result<Credentials> {
        let _turn = tokio::time::timeout(TIMEOUT, self.calls.acquire()).await.context("Cloudflare is too slow")??;
        let request = self.agent.post(&self.endpoint).header("authorization", format!("Bearer {}", self.token));
        let body = json!({ "ttl": self.ttl });
        let call = move || request.send_json(body)?.body_mut().read_to_vec();
        let answer = tokio::task::spawn_blocking(call).await?.context("the call to Cloudflare failed")?;
        // The parser's own message would quote the answer, which is not for a log.
        let answer: Answer = serde_json::from_slice(&answer).ok().context("Cloudflare's answer has no iceServers")?;

        let mut servers = answer.ice_servers;
        // Browsers block port 53, and wait out a timeout before they give up on it.
        for server in &mut servers {
            server.urls.retain(|url| !url.split('?').next().is_some_and(|address| address.ends_with(":53")));
        }
        servers.retain(|server| !server.urls.is_empty());
        ensure!(servers.iter().any(|server| server.credential.is_some()), "Cloudflare's answer has no credential");
        Ok(Credentials::new(servers, self.ttl))
    }
}
