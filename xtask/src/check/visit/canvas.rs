//! The way past menus that are drawn on a canvas: try likely places and keys, and keep each that changes the
//! picture more than waiting does.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::{
    AFTER_ACTION, Player, Reach,
    scene::{BETWEEN_GLANCES, Glance},
};
use crate::{
    check::browser::Point,
    settings::{Action, Key},
};

const MOST_SCENES: usize = 4;
const MOST_TRIES: usize = 24;
/// Waiting for an answer is most of a try's cost, so after the first few presses several make one try.
const PRESSES_ALONE: usize = 4;
const PRESSES_TOGETHER: usize = 4;
/// They are tried after the first `PLACES_BEFORE_KEYS` places, since a click gives the canvas the focus.
const START_KEYS: [&str; 4] = ["Enter", "Space", "z", "x"];
const PLACES_BEFORE_KEYS: usize = 2;
/// Each set is held in turn. A menu would answer to the up arrow too.
const STEERING_KEYS: [&[&str]; 2] = [&["ArrowRight", "d"], &["w"]];
/// Where no press leads on there is no menu, so the arrows that one would answer to count as well.
const KEYS_WITHOUT_MENU: [&[&str]; 3] =
    [&["ArrowRight", "d"], &["ArrowUp", "w"], &["ArrowLeft", "ArrowDown", "a", "s"]];
/// As a share of the canvas.
const LEAST_ANSWER: f64 = 0.002;
/// How many times as much as waiting a press must change.
const MORE_THAN_WAITING: f64 = 2.5;

struct Tries {
    left: usize,
    /// How many were made in each scene, which its places tell from others. Back from the credits, the next one is due.
    by_scene: HashMap<String, usize>,
}

enum Press {
    Key(&'static str),
    /// As `probe/places.js` names it.
    Place(Value),
}

impl Player<'_> {
    pub(super) fn press_canvas(&mut self) -> Result<()> {
        let mut tries = Tries { left: MOST_TRIES, by_scene: HashMap::new() };
        for _ in 0..MOST_SCENES {
            let Some(waiting) = self.watch_scene()? else { break };
            if self.visit.reach > Reach::TitleOnly && self.steer(waiting, &STEERING_KEYS)? {
                break;
            }
            let Some(press) = self.find_way_on(waiting, &mut tries)? else {
                // Some games have no title.
                if self.visit.reach == Reach::TitleOnly {
                    self.steer(waiting, &KEYS_WITHOUT_MENU)?;
                }
                break;
            };
            self.settle(AFTER_ACTION)?;
            self.tab.run_smoothly(AFTER_ACTION)?;
            self.visit.reach = Reach::PastTitle;
            if !self.read_screen_of_play(press)?.on_server {
                return self.open(&self.plan.location.entry);
            }
        }
        Ok(())
    }

    /// Returns what was pressed, in words.
    fn find_way_on(&mut self, waiting: Glance, tries: &mut Tries) -> Result<Option<String>> {
        let places: Vec<Value> = self.tab.probe("ask", &[json!("likelyPlaces")])?.unwrap_or_default();
        let made = tries.by_scene.entry(json!(places).to_string()).or_default();
        let mut presses: Vec<_> = places.into_iter().map(Press::Place).collect();
        let keys_at = PLACES_BEFORE_KEYS.min(presses.len());
        presses.splice(keys_at..keys_at, START_KEYS.map(Press::Key));
        let (likely, unlikely) = presses.split_at(PRESSES_ALONE.min(presses.len()));
        for together in likely.chunks(1).chain(unlikely.chunks(PRESSES_TOGETHER)).skip(*made).take(tries.left) {
            (tries.left, *made) = (tries.left - 1, *made + 1);
            let mut done = Vec::new();
            for press in together {
                let Some(action) = self.action_for(press)? else { continue };
                self.press(&action)?;
                done.push(action.to_string());
            }
            if self.wait_and_glance()?.changed > waiting.new_scene().max(waiting.changed * MORE_THAN_WAITING) {
                return Ok(Some(done.join(" and ")));
            }
        }
        Ok(None)
    }

    fn action_for(&mut self, press: &Press) -> Result<Option<Action>> {
        Ok(match press {
            Press::Key(name) => Some(Action::Press(Key::named(name))),
            Press::Place(place) => {
                let point: Option<Point> = self.tab.probe("ask", &[json!("pointAt"), place.clone()])?;
                point.map(|it| Action::ClickAt([it.x as u16, it.y as u16]))
            }
        })
    }

    /// Returns whether something in the picture answers to the keys that move a player.
    fn steer(&mut self, waiting: Glance, sets: &[&[&str]]) -> Result<bool> {
        for keys in sets {
            self.tab.hold(&Vec::from_iter(keys.iter().map(|name| Key::named(name))), BETWEEN_GLANCES)?;
            if self.glance(false)?.is_some_and(|it| it.changed > LEAST_ANSWER.max(waiting.changed * MORE_THAN_WAITING))
            {
                self.visit.reach = Reach::Play;
                return self.read_screen_of_play("steering".into()).map(|_| true);
            }
        }
        Ok(false)
    }
}
