//! A window in which a person plays, for `check --record`.

use std::{collections::BTreeMap, time::Duration};

use anyhow::Result;
use serde_json::json;

use super::{Chromium, Setup, Tab, probe};

/// What `probe/recorder.js` tells until the window is closed.
pub fn watch_player(browser: &Chromium, server: &str, url: &str) -> Result<Vec<String>> {
    let substitutes = BTreeMap::new();
    let setup = Setup { server, date: 0, script: String::new(), substitutes: &substitutes, pace: Duration::ZERO };
    let mut tab = Tab::open(browser, setup)?;
    tab.call("Runtime.addBinding", json!({"name": probe::BINDING}))?;
    tab.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": probe::recorder()}))?;
    tab.call("Page.navigate", json!({"url": url}))?;
    tab.wait_until_closed()?;
    Ok(std::mem::take(&mut tab.record().told))
}
