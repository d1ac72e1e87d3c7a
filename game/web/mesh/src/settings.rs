//! Where signalling and relaying are, as `[site]` in `perennial.toml` has it today.

use serde_json::Value;
use shell::site;

const DEFAULT_RELAY: &str = "api/relay";
const DEFAULT_TURN_URL: &str = "api/turn";

pub struct Settings {
    pub(crate) app_id: String,
    pub(crate) relays: Vec<String>,
    pub(crate) ice_servers: Vec<Value>,
    pub(crate) turn_url: Option<String>,
}

impl Settings {
    /// The error is a sentence for the page to show.
    pub fn of_site() -> Result<Self, String> {
        let no_address = |address: &str| format!("This site's settings name “{address}”, which is no address.");
        let relays: Vec<String> = site::setting("relays")?.unwrap_or_else(|| vec![DEFAULT_RELAY.to_owned()]);
        if relays.is_empty() {
            return Err("This site names no relay through which players could meet.".to_owned());
        }
        let relays = relays.iter().map(|relay| site::socket_url(relay).map_err(|_| no_address(relay)));
        let turn_url: String = site::setting("turn_url")?.unwrap_or_else(|| DEFAULT_TURN_URL.to_owned());
        let turn_url = Some(turn_url).filter(|url| !url.is_empty());
        Ok(Self {
            app_id: site::app_id().ok_or("This page was not built as part of a site.")?,
            relays: relays.collect::<Result<_, _>>()?,
            ice_servers: site::setting("ice_servers")?.unwrap_or_default(),
            turn_url: turn_url.map(|url| site::url(&url).map_err(|_| no_address(&url))).transpose()?,
        })
    }
}
