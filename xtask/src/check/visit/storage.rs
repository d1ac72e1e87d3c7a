//! The profile's storage before and after a visit, as a page without the runtime sees it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use perennial_site::runtime::{STORAGE_AUDIT, STORED_PREFIX};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Player;

/// `localStorage`, less the runtime's own keys: what a frozen version can inherit.
pub type Saves = BTreeMap<String, String>;

/// These run in the game's own tab, so that they see its `sessionStorage`.
impl Player<'_> {
    /// Calls a function of `probe/stash.js`.
    pub fn ask_storage<T: DeserializeOwned>(&mut self, function: &str, arguments: &[Value]) -> Result<Option<T>> {
        self.tab.go(&self.plan.location.plain_page())?;
        self.tab.probe(function, arguments)
    }

    pub(super) fn prepare_storage(&mut self) -> Result<()> {
        // Only the runtime hides the audit's key, so an original must not get it.
        if self.plan.audits {
            self.audit("plant")?;
        } else {
            self.tab.go(&self.plan.location.plain_page())?;
        }
        self.tab.probe::<bool>("isIdle", &[])?.context("this browser is too old for check")?;
        let saves = json!(self.plan.saves.iter().collect::<Vec<_>>());
        self.tab.evaluate::<()>(&format!("for (const entry of {saves}) localStorage.setItem(...entry)"))?;
        Ok(())
    }

    pub(super) fn inspect_storage(&mut self) -> Result<()> {
        if !self.plan.audits {
            return Ok(());
        }
        let writes = self.audit("inspect")?;
        let cookies = self.tab.cookie_names()?.into_iter().filter(|name| !name.starts_with(STORED_PREFIX));
        self.visit.stray_writes =
            writes.into_iter().chain(cookies.map(|name| format!("wrote the cookie {name:?}"))).collect();
        let entries = "Object.entries(localStorage).map((entry) => entry.map((text) => text.toWellFormed()))";
        let saves: Vec<(String, String)> = self.tab.evaluate(entries)?.unwrap_or_default();
        self.visit.saves = saves.into_iter().filter(|(key, _)| !key.starts_with(STORED_PREFIX)).collect();
        Ok(())
    }

    fn audit(&mut self, step: &str) -> Result<Vec<String>> {
        self.tab.go(&self.plan.location.plain_page())?;
        let found = self.tab.evaluate(&format!("{{ {STORAGE_AUDIT} }} storageAudit.{step}()"))?;
        found.context("the browser's storage could not be read")
    }
}
