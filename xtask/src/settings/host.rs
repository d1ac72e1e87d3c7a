//! A host in `block`.

use serde::{Deserialize, Serialize};
use url::Url;

/// A domain name in lower case. It stands for its subdomains too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct Host(String);

impl Host {
    /// No frozen version calls these. The first was sold in 2024 and then sent players to other sites,
    /// and the rest are its new owner's.
    pub const TAKEN_OVER: [&str; 6] =
        ["polyfill.io", "polyfill.com", "bootcdn.net", "bootcss.com", "staticfile.net", "staticfile.org"];

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn taken_over(url: &Url) -> Option<&'static str> {
        Self::TAKEN_OVER.into_iter().find(|host| Self::covers(host, url))
    }

    pub fn covers(host: &str, url: &Url) -> bool {
        url.host_str()
            .and_then(|own| own.trim_end_matches('.').strip_suffix(host))
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

impl TryFrom<String> for Host {
    type Error = String;

    /// People paste addresses, so a scheme, a `*.` and a path are passed over.
    fn try_from(typed: String) -> Result<Self, String> {
        let address = typed.trim().split_once("//").map_or(typed.trim(), |(_, rest)| rest).trim_start_matches("*.");
        let host = Url::parse(&format!("https://{address}")).ok().and_then(|url| url.host_str().map(String::from));
        host.filter(|host| !host.contains('*'))
            .map(Self)
            .ok_or(format!("{typed:?} is not a host, such as \"ads.example.com\""))
    }
}
