//! A version as a returning player meets it: with the saves of today's game in the profile.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    blame,
    examine::Examiner,
    finding::{Cause, Finding, Kind, Screenshots},
    location::Location,
    results::{Examined, Folder},
    visit::{Plan, Saves, Visit},
};

#[derive(Default, Serialize, Deserialize)]
pub struct Returned {
    /// Set if the version starts only without some of the saves.
    pub fault: Option<Finding>,
    pub screen: Option<Screenshots>,
}

impl Examiner<'_> {
    /// `first` is what a new player met.
    pub fn come_back(&self, first: &Examined, saves: &Saves, folder: &Folder) -> Result<Returned> {
        let keys: Vec<_> = saves.keys().collect();
        let visit = self.visit_with(saves, &keys)?;
        let screen = folder.keep_returning_screen(&visit)?;
        let mut fails = |keys: &[&String]| Ok(self.new_symptom(first, &self.visit_with(saves, keys)?).is_some());
        let Some(symptom) = self.new_symptom(first, &visit) else { return Ok(Returned { fault: None, screen }) };
        let Some(harmful) = blame::harmful(&keys, &mut fails)? else { return Ok(Returned { fault: None, screen }) };
        let harmless: Vec<_> = keys.iter().copied().filter(|key| !harmful.contains(key)).collect();
        let named: Vec<_> = harmful.iter().map(|key| json!(key).to_string()).collect();
        let message =
            format!("with today's saves under {}, {symptom}; from an empty profile it starts", named.join(", "));
        let inherit = if harmless.is_empty() { "false".into() } else { toml::Value::try_from(harmless)?.to_string() };
        let remedy = format!("put this under {} in perennial.toml: inherit = {inherit}", self.game.table());
        let fault =
            Finding { screenshots: screen.clone(), ..Finding::new(Kind::NotStarted, Cause::Game, message, remedy) };
        Ok(Returned { fault: Some(fault), screen })
    }

    fn visit_with(&self, saves: &Saves, keys: &[&String]) -> Result<Visit> {
        let saves = keys.iter().map(|&key| (key.clone(), saves[key].clone())).collect();
        Visit::make(self.browser, Plan { saves: &saves, explores: false, audits: false, ..self.plan() })
    }

    /// What went wrong in `visit` that did not for a new player.
    fn new_symptom(&self, first: &Examined, visit: &Visit) -> Option<String> {
        let error = first.new_error(self.location, visit);
        let error = error.filter(|error| error.screen == 0 || (visit.pressed_start && error.screen == 1));
        let error = error.map(|error| format!("it stops at {}", self.location.without_server(&error.message)));
        self.new_stall(first, self.location, visit).or(error)
    }

    /// How `visit` failed to start, if a new player's did start.
    pub fn new_stall(&self, first: &Examined, location: &Location, visit: &Visit) -> Option<String> {
        let was_doubtful = first.findings.warnings.iter().any(|warning| warning.kind == Kind::NotStarted);
        let is_news = |is_certain| is_certain || !was_doubtful && visit.shortened.is_none();
        let stall = self.judge(None).stall_of(location, visit).filter(|stall| is_news(stall.is_certain));
        // A game may well greet a returning player with another screen than the one that `steps` expects.
        stall.filter(|_| visit.failed_step.is_none() || visit.screens[0].page.is_unready()).map(|stall| stall.symptom)
    }
}
