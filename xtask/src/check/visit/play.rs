//! The way into play: the developer's steps, or what a new player would try.

use anyhow::Result;
use serde_json::json;

use super::{AFTER_ACTION, LONG_FRAME, Player, Reach, Screen};
use crate::{
    check::browser::Point,
    settings::{Action, Key},
};

const MOST_PRESSES: usize = 3;
const KEYS: [&str; 10] = ["Enter", "Space", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "w", "a", "s", "d"];
/// Frames of `LONG_FRAME` after the keys, for what a game loads some seconds into play.
const LATER_FRAMES: u32 = 10;

impl Player<'_> {
    pub(super) fn play(&mut self) -> Result<()> {
        self.open(&self.plan.location.entry)?;
        self.read_screen_of_play("opening the game".into())?;
        self.visit.first_links = self.links()?;
        match &self.plan.settings.steps {
            Some(steps) => self.take_steps(steps)?,
            None => self.press_start().and_then(|()| self.press_canvas())?,
        }
        if self.visit.failed_step.is_some() {
            return Ok(());
        }
        for key in KEYS {
            self.tab.press(&Key::named(key))?;
        }
        self.tab.run(LONG_FRAME * LATER_FRAMES, LONG_FRAME)?;
        self.read_screen_of_play("pressing some keys".into())?;
        // What a canvas writes changes by itself, and has been looked at already.
        if self.has_led_on() && self.visit.screens.last().is_some_and(|screen| screen.page.main_canvas.is_none()) {
            self.visit.reach = self.visit.reach.max(Reach::Play);
        }
        Ok(())
    }

    pub(super) fn read_screen_of_play(&mut self, action: String) -> Result<&Screen> {
        self.read_screen(action)?;
        self.visit.played = self.visit.screens.len();
        Ok(&self.visit.screens[self.visit.played - 1])
    }

    fn has_led_on(&self) -> bool {
        self.visit.screens.last_chunk().is_some_and(|[before, after]| after.looks_unlike(before))
    }

    /// A key or a click at a place. Any other step does nothing here.
    pub(super) fn press(&mut self, step: &Action) -> Result<()> {
        match step {
            &Action::ClickAt([x, y]) => self.tab.click(&Point { x: x.into(), y: y.into(), ..Point::default() }),
            Action::Press(key) => self.tab.press(key),
            _ => Ok(()),
        }
    }

    fn press_start(&mut self) -> Result<()> {
        let mut pressed = Vec::new();
        while pressed.len() < MOST_PRESSES {
            if let Some(name) = self.tab.probe::<String>("ask", &[json!("focusEmptyField")])? {
                self.tab.type_text(&name)?;
            }
            let Some(point) = self.tab.probe::<Point>("ask", &[json!("findStart"), json!(pressed)])? else { break };
            self.tab.click(&point)?;
            self.settle(AFTER_ACTION)?;
            self.read_screen_of_play(format!("pressing {:?}", self.plan.location.without_server(&point.label)))?;
            self.visit.pressed_start |= point.says_start;
            if self.has_led_on() {
                self.visit.reach = Reach::PastTitle;
            }
            pressed.push(point.label);
            if self.visit.screens.last().is_some_and(|screen| !screen.on_server) {
                self.open(&self.plan.location.entry)?;
            }
        }
        Ok(())
    }

    fn take_steps(&mut self, steps: &[Action]) -> Result<()> {
        for step in steps {
            let done = self.take_step(step)?;
            self.read_screen_of_play(step.to_string())?;
            if let (false, Action::Click(wanted) | Action::See(wanted)) = (done, step) {
                self.visit.failed_step = Some(wanted.0.clone());
                return Ok(());
            }
        }
        self.visit.reach = Reach::EndOfSteps;
        Ok(())
    }

    /// Returns false if what the step names never showed.
    fn take_step(&mut self, step: &Action) -> Result<bool> {
        match step {
            Action::Click(wanted) => {
                let mut point = None;
                self.wait_until(|tab| {
                    point = tab.probe::<Point>("ask", &[json!("find"), json!(wanted.0)])?;
                    Ok(point.is_some())
                })?;
                let Some(point) = point else { return Ok(false) };
                self.tab.click(&point)?;
            }
            Action::ClickAt(_) | Action::Press(_) => self.press(step)?,
            Action::Type(text) => self.tab.type_text(text)?,
            Action::Wait(time) => return self.tab.run_smoothly(time.0).map(|()| true),
            Action::Open(address) => return self.open(address).map(|()| true),
            Action::See(wanted) => {
                return self.wait_until(|tab| Ok(tab.probe("ask", &[json!("sees"), json!(wanted.0)])? == Some(true)));
            }
        }
        self.settle(AFTER_ACTION).map(|()| true)
    }
}
