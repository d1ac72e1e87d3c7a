//! What a canvas does while nothing is pressed.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;

use super::Player;

/// In the game's time, from one glance to the next.
pub const BETWEEN_GLANCES: Duration = Duration::from_millis(600);
/// A scene is watched until it has shown little that is new for this many glances, or for the most.
const CALM_GLANCES: usize = 3;
const MOST_GLANCES: usize = 12;
/// These are shares of the canvas. A new scene changes this much, or in a sparse picture a third of what it shows.
const NEW_SCENE: f64 = 0.08;
const LEAST_NEW_SCENE: f64 = 0.01;

/// As `probe/glances.js` takes it.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Glance {
    pub changed: f64,
    filled: f64,
}

impl Glance {
    pub fn new_scene(self) -> f64 {
        (self.filled / 3.0).clamp(LEAST_NEW_SCENE, NEW_SCENE)
    }

    fn is_new_scene(&self) -> bool {
        self.changed >= self.new_scene()
    }
}

impl Player<'_> {
    /// Waits out splash screens and fades, and returns what waiting changes after that.
    pub(super) fn watch_scene(&mut self) -> Result<Option<Glance>> {
        if self.glance(true)?.is_none() {
            return Ok(None);
        }
        let has_changed = self.wait_for_calm()?;
        if has_changed {
            self.read_screen_of_play("waiting".into())?;
        }
        let mut waiting = self.two_glances_anew()?;
        // A splash screen may stand still for all that time, and end only now.
        if !has_changed && waiting.iter().any(Glance::is_new_scene) {
            self.wait_for_calm()?;
            self.read_screen_of_play("waiting".into())?;
            waiting = self.two_glances_anew()?;
        }
        Ok(Some(waiting[1]))
    }

    /// Returns whether a new scene came meanwhile.
    fn wait_for_calm(&mut self) -> Result<bool> {
        let mut are_new = Vec::new();
        while are_new.len() < MOST_GLANCES && !are_new.ends_with(&[false; CALM_GLANCES]) {
            are_new.push(self.wait_and_glance()?.is_new_scene());
        }
        Ok(are_new.contains(&true))
    }

    /// What the splash screens showed says nothing of this scene.
    fn two_glances_anew(&mut self) -> Result<[Glance; 2]> {
        self.glance(true)?;
        Ok([self.wait_and_glance()?, self.wait_and_glance()?])
    }

    /// A canvas that has gone has changed altogether.
    pub(super) fn wait_and_glance(&mut self) -> Result<Glance> {
        self.tab.run_smoothly(BETWEEN_GLANCES)?;
        Ok(self.glance(false)?.unwrap_or(Glance { changed: 1.0, filled: 0.0 }))
    }

    pub(super) fn glance(&mut self, begins_scene: bool) -> Result<Option<Glance>> {
        self.tab.probe::<()>("browserFrame", &[])?;
        self.tab.probe("ask", &[json!("glance"), json!(begins_scene)])
    }
}
