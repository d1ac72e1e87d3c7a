//! The way past menus that are drawn on a canvas: try likely places and keys, and keep each that changes the
//! picture more than waiting does.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;

use super::{AFTER_ACTION, Player, Reach};
use crate::{
    check::browser::Point,
    settings::{Action, Key},
};

const MOST_SCENES: usize = 4;
const MOST_TRIES: usize = 32;
/// They are tried after the first `PLACES_BEFORE_KEYS` places, since a click gives the canvas the focus.
const START_KEYS: [&str; 4] = ["Enter", "Space", "z", "x"];
const PLACES_BEFORE_KEYS: usize = 2;
/// Each set is held in turn. A menu would answer to the up arrow too.
const STEERING_KEYS: [&[&str]; 2] = [&["ArrowRight", "d"], &["w"]];
/// In the game's time, from one glance to the next.
const BETWEEN_GLANCES: Duration = Duration::from_millis(600);
/// A scene is watched until it has shown little that is new for this many glances, or for the most.
const CALM_GLANCES: usize = 3;
const MOST_GLANCES: usize = 12;
/// These are shares of the canvas. A new scene changes this much, or in a sparse picture a third of what it shows.
const NEW_SCENE: f64 = 0.08;
const LEAST_NEW_SCENE: f64 = 0.01;
const LEAST_ANSWER: f64 = 0.002;
/// How many times as much as waiting a press must change.
const MORE_THAN_WAITING: f64 = 2.5;

/// As `probe/glances.js` takes it.
#[derive(Clone, Copy, Default, Deserialize)]
struct Glance {
    changed: f64,
    filled: f64,
}

impl Glance {
    fn new_scene(self) -> f64 {
        (self.filled / 3.0).clamp(LEAST_NEW_SCENE, NEW_SCENE)
    }
}

impl Player<'_> {
    pub(super) fn press_canvas(&mut self) -> Result<()> {
        let mut tries_left = MOST_TRIES;
        for _ in 0..MOST_SCENES {
            let Some(waiting) = self.watch_scene()? else { break };
            if self.visit.reach > Reach::TitleOnly && self.steer(waiting)? {
                break;
            }
            let Some(press) = self.find_way_on(waiting, &mut tries_left)? else {
                // Some games have no title.
                return if self.visit.reach == Reach::TitleOnly { self.steer(waiting).map(drop) } else { Ok(()) };
            };
            self.settle(AFTER_ACTION)?;
            self.tab.run_smoothly(AFTER_ACTION)?;
            self.visit.reach = Reach::PastTitle;
            if !self.read_screen_of_play(press.to_string())?.on_server {
                return self.open(&self.plan.location.entry);
            }
        }
        Ok(())
    }

    /// Waits out splash screens and fades, and returns the most that waiting changes after that.
    fn watch_scene(&mut self) -> Result<Option<Glance>> {
        if self.glance(true)?.is_none() {
            return Ok(None);
        }
        let mut glances = Vec::new();
        while glances.len() < MOST_GLANCES {
            glances.push(self.wait_and_glance()?);
            if glances
                .last_chunk::<CALM_GLANCES>()
                .is_some_and(|last| last.iter().all(|it| it.changed < it.new_scene()))
            {
                break;
            }
        }
        if glances.iter().any(|it| it.changed >= it.new_scene()) {
            self.read_screen_of_play("waiting".into())?;
        }
        // What the splash screens showed says nothing of this scene.
        self.glance(true)?;
        let calm = [self.wait_and_glance()?, self.wait_and_glance()?];
        Ok(Some(calm[1]))
    }

    fn find_way_on(&mut self, waiting: Glance, tries_left: &mut usize) -> Result<Option<Action>> {
        let places: Vec<Point> = self.tab.probe("ask", &[json!("likelyPlaces")])?.unwrap_or_default();
        let mut presses: Vec<_> = places.iter().map(|it| Action::ClickAt([it.x as u16, it.y as u16])).collect();
        let keys_at = PLACES_BEFORE_KEYS.min(presses.len());
        presses.splice(keys_at..keys_at, START_KEYS.map(|name| Action::Press(Key::named(name))));
        for press in presses.into_iter().take(*tries_left) {
            *tries_left -= 1;
            self.press(&press)?;
            if self.wait_and_glance()?.changed > waiting.new_scene().max(waiting.changed * MORE_THAN_WAITING) {
                return Ok(Some(press));
            }
        }
        Ok(None)
    }

    /// Returns whether something in the picture answers to the keys that move a player.
    fn steer(&mut self, waiting: Glance) -> Result<bool> {
        for keys in STEERING_KEYS {
            self.tab.hold(&Vec::from_iter(keys.iter().map(|name| Key::named(name))), BETWEEN_GLANCES)?;
            if self.glance(false)?.is_some_and(|it| it.changed > LEAST_ANSWER.max(waiting.changed * MORE_THAN_WAITING))
            {
                self.visit.reach = Reach::Play;
                return self.read_screen_of_play("steering".into()).map(|_| true);
            }
        }
        Ok(false)
    }

    /// A canvas that has gone has changed altogether.
    fn wait_and_glance(&mut self) -> Result<Glance> {
        self.tab.run_smoothly(BETWEEN_GLANCES)?;
        Ok(self.glance(false)?.unwrap_or(Glance { changed: 1.0, filled: 0.0 }))
    }

    fn glance(&mut self, begins_scene: bool) -> Result<Option<Glance>> {
        self.tab.probe::<()>("browserFrame", &[])?;
        self.tab.probe("ask", &[json!("glance"), json!(begins_scene)])
    }
}
