//! Today's game as the last release's players meet it: on the same origin, with all that the release stored.
//!
//! Both are played as they were built, so what is found is the game's own doing.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    blame,
    browser::RETIRE_SERVICE_WORKERS,
    examine::Examiner,
    finding::{Cause, Finding, Findings, Kind, Screenshots},
    game::CheckedGame,
    location::Location,
    original::Original,
    results::{Examined, Folder},
    visit::{Plan, Player, Visit},
};

/// By a label such as `the key "hero"`, a text's value or the count of a database's records.
type Stored = BTreeMap<String, String>;

#[derive(Default, Serialize, Deserialize)]
pub struct Upgraded {
    pub findings: Findings,
    pub screen: Option<Screenshots>,
}

impl Examiner<'_> {
    /// `first` is what a new player met in today's game.
    pub fn upgrade_from(&self, release: &CheckedGame, first: &Examined, folder: &Folder) -> Result<Upgraded> {
        let (Some(old), Some(new), Some(name)) = (&release.original, &self.game.original, release.name()) else {
            return Ok(Upgraded::default());
        };
        let host = old.serve()?;
        let substitutes = old.substitutes.clone().into_iter().chain(new.substitutes.clone()).collect();
        let (then, now) = (host.location.clone(), new.location_on(&host));
        let [old_script, new_script] = [old, new].map(|it: &Original| format!("{}{RETIRE_SERVICE_WORKERS}", it.script));
        let plan = Plan { substitutes: &substitutes, explores: false, audits: false, ..self.plan() };
        let release_plan = Plan { location: &then, script: &old_script, settings: &release.settings, ..plan };
        let todays_plan = Plan { location: &now, script: &new_script, ..plan };

        let mut profile = Player::new(self.browser, release_plan)?;
        let before = profile.visit(release_plan)?;
        // A page that hangs takes its profile with it, and the release's own check tells of that.
        if before.stuck.is_some() {
            return Ok(Upgraded::default());
        }
        let saved: Stored = profile.ask_storage("stashSaves", &[])?.unwrap_or_default();
        if saved.is_empty() {
            return Ok(Upgraded::default());
        }
        host.show(new);
        let labels: Vec<_> = saved.keys().collect();
        let after = profile.visit(todays_plan)?;
        let screen = folder.keep_upgrade_screens(name, &before, &after)?;
        let mut findings = Findings::default();
        let mut add = |message, remedy: &str, is_fault| {
            let finding = Finding::new(Kind::Upgrade, Cause::Game, message, remedy.into());
            findings.add(Finding { screenshots: Some(screen.clone()), ..finding }, is_fault);
        };

        if let Some(symptom) = self.upgrade_symptom(first, &now, &after) {
            let is_stuck = after.stuck.is_some();
            let mut fails = |labels: &[&String]| {
                profile
                    .ask_storage::<bool>("restoreSaves", &[json!(labels)])?
                    .context("the saves could not be put back")?;
                Ok(self.upgrade_symptom(first, &now, &profile.visit(todays_plan)?).is_some())
            };
            // A page that hangs takes its profile with it.
            if let Some(harmful) = if is_stuck { Some(labels) } else { blame::harmful(&labels, &mut fails)? } {
                let named = Vec::from_iter(harmful.iter().map(|label| label.as_str())).join(" and ");
                let message =
                    format!("with what {name} stored under {named}, {symptom}; from an empty profile it does not");
                add(message, "make today's game read or migrate that save before you deploy it", true);
            }
        } else {
            let left: Stored = profile.ask_storage("listSaves", &[])?.unwrap_or_default();
            for label in wiped(&saved, &left, first) {
                let message = format!("today's game wipes what {name} stored under {label}");
                add(message, "if that was progress, and is not kept under another name, migrate it", false);
            }
        }
        Ok(Upgraded { findings, screen: Some(screen) })
    }

    fn upgrade_symptom(&self, first: &Examined, location: &Location, visit: &Visit) -> Option<String> {
        let error = first.new_error(location, visit).map(|error| location.without_server(&error.message));
        match (self.new_stall(first, location, visit), error) {
            (Some(stall), Some(error)) => Some(format!("{stall} after {error}")),
            (stall, error) => stall.or(error.map(|error| format!("it throws {error}"))),
        }
    }
}

/// What has gone, is empty, or is again as a new player has it.
fn wiped<'a>(saved: &'a Stored, left: &Stored, first: &Examined) -> Vec<&'a String> {
    let fresh: Stored =
        first.saves.iter().map(|(key, value)| (format!("the key {}", json!(key)), value.clone())).collect();
    let is_wiped = |(label, old): &(&String, &String)| {
        let new = left.get(*label).filter(|new| !new.is_empty());
        !old.is_empty() && new != Some(old) && (new.is_none() || new == fresh.get(*label))
    };
    saved.iter().filter(is_wiped).map(|(label, _)| label).collect()
}
