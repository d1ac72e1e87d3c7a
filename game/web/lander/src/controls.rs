//! From keys and fingers to deeds.

use lander::{
    Deed, Turn,
    tuning::*,
    world::{Calibre, Lander},
};

/// In seconds: before a held throttle key repeats, and between its repeats.
const REPEAT_AFTER: f64 = 0.22;
const REPEAT_EVERY: f64 = 0.07;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Left,
    Right,
    Level,
    More,
    Less,
    Hover,
    Fire(Calibre),
}

impl Control {
    /// The letters other than WASD are in the same place on the common layouts.
    pub fn of_key(code: &str) -> Option<Self> {
        Some(match code {
            "ArrowLeft" | "KeyA" => Self::Left,
            "ArrowRight" | "KeyD" => Self::Right,
            "ArrowUp" | "KeyW" => Self::More,
            "ArrowDown" | "KeyS" => Self::Less,
            "KeyX" => Self::Level,
            "KeyC" => Self::Hover,
            "Space" => Self::Fire(Calibre::Small),
            "KeyB" => Self::Fire(Calibre::Big),
            _ => return None,
        })
    }
}

/// What the player wants. It is compared with the lander, so a deed that a rate limit held back is tried again.
#[derive(Default)]
pub struct Controls {
    held: Vec<Control>,
    /// A tap on Level lasts until the next turn.
    is_levelling: bool,
    /// Where a finger or the hover key has put the throttle, until the lander's is there.
    lever: Option<u8>,
    next_notch: Option<f64>,
    next_shot: f64,
}

impl Controls {
    pub fn press(&mut self, control: Control) {
        if !self.held.contains(&control) {
            self.held.push(control);
            match control {
                Control::Left | Control::Right | Control::Level => self.is_levelling = control == Control::Level,
                Control::More | Control::Less => (self.next_notch, self.lever) = (None, None),
                Control::Hover => self.lever = Some(HOVER_THROTTLE),
                Control::Fire(_) => {}
            }
        }
    }

    pub fn release(&mut self, control: Control) {
        self.held.retain(|held| *held != control);
    }

    /// `share` is from 0 to 1.
    pub fn set_lever(&mut self, share: f64) {
        self.lever = Some((share.clamp(0.0, 1.0) * f64::from(FULL_THROTTLE)).round() as u8);
    }

    /// Call it after each change, and in each frame. `lander` is `None` while there is none to fly.
    pub fn deeds(&mut self, now: f64, lander: Option<&Lander>) -> Vec<Deed> {
        self.lever = self.lever.filter(|&lever| lander.is_some_and(|lander| lander.throttle != lever));
        let Some(lander) = lander else { return Vec::new() };
        let turn = Some(self.turn()).filter(|turn| *turn != lander.turn);
        let throttle = self.lever.or_else(|| self.nudge(now, lander.throttle)).filter(|it| *it != lander.throttle);
        let deeds = [turn.map(Deed::Turn), throttle.map(Deed::Throttle), self.shot(now, lander).map(Deed::Fire)];
        deeds.into_iter().flatten().collect()
    }

    /// Of two opposite controls, the later wins.
    fn latest(&self, pair: [Control; 2]) -> Option<Control> {
        self.held.iter().rev().find(|held| pair.contains(held)).copied()
    }

    fn turn(&self) -> Turn {
        match self.latest([Control::Left, Control::Right]) {
            Some(Control::Left) => Turn::Left,
            Some(_) => Turn::Right,
            None if self.is_levelling => Turn::Level,
            None => Turn::Hold,
        }
    }

    fn nudge(&mut self, now: f64, throttle: u8) -> Option<u8> {
        let held =
            self.latest([Control::More, Control::Less]).filter(|_| self.next_notch.is_none_or(|due| now >= due))?;
        self.next_notch = Some(now + self.next_notch.map_or(REPEAT_AFTER, |_| REPEAT_EVERY));
        Some(throttle.saturating_add_signed(if held == Control::More { 1 } else { -1 }).min(FULL_THROTTLE))
    }

    fn shot(&mut self, now: f64, lander: &Lander) -> Option<Calibre> {
        let is_wanted = |&calibre: &Calibre| self.held.contains(&Control::Fire(calibre)) && lander.can_fire(calibre);
        let calibre = Calibre::ALL.into_iter().rfind(is_wanted).filter(|_| now >= self.next_shot)?;
        self.next_shot = now + f64::from(BETWEEN_SHOTS) / f64::from(SECOND);
        Some(calibre)
    }
}
