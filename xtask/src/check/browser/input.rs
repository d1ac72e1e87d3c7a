//! The player's keys and mouse.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;

use super::Tab;
use crate::settings::Key;

/// A place in the window, and what a player would call the thing there.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub label: String,
    /// Whether it is named like a start button.
    pub says_start: bool,
}

/// Engines poll their input, so each press lasts a frame.
impl Tab<'_> {
    pub fn click(&mut self, &Point { x, y, .. }: &Point) -> Result<()> {
        self.begin_action()?;
        for (kind, buttons) in [("mouseMoved", 0), ("mousePressed", 1), ("mouseReleased", 0)] {
            let button = if kind == "mouseMoved" { "none" } else { "left" };
            let event = json!({"type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event)?;
            self.frame()?;
        }
        Ok(())
    }

    pub fn press(&mut self, key: &Key) -> Result<()> {
        self.send_key("keyDown", key)?;
        self.frame()?;
        self.send_key("keyUp", key)
    }

    pub fn hold(&mut self, keys: &[Key], time: Duration) -> Result<()> {
        keys.iter().try_for_each(|key| self.send_key("keyDown", key))?;
        self.run_smoothly(time)?;
        keys.iter().try_for_each(|key| self.send_key("keyUp", key))
    }

    fn send_key(&mut self, kind: &str, Key { code, key, text, number }: &Key) -> Result<()> {
        let event = json!({"type": kind, "key": key, "code": code, "windowsVirtualKeyCode": number, "text": text});
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    pub fn type_text(&mut self, text: &str) -> Result<()> {
        self.call("Input.insertText", json!({"text": text})).map(drop)
    }
}
