//! A world as it is shown: between its steps, and with the jumps of rollback smoothed away.

use lander::{
    History, PlayerId, Vec2, World,
    tuning::*,
    world::{Flash, Lander, Phase, Pilot, terrain::way},
};

/// The share of a jump that is left after a second.
const JUMP_LEFT: f32 = 0.0002;
/// A longer jump is shown as it is.
const LONGEST_JUMP: f32 = 80.0;

pub struct Scene<'a> {
    pub world: &'a World,
    /// How much of the next step has passed.
    pub phase: f32,
    pub player: Option<PlayerId>,
    pub smoothing: &'a Smoothing,
}

impl<'a> Scene<'a> {
    /// Wraps after an hour, while an `f32` can still tell frames apart.
    pub fn seconds(&self) -> f32 {
        ((self.world.step % (3600 * SECOND)) as f32 + self.phase) * STEP_SECONDS
    }

    /// In seconds.
    pub fn age(&self, flash: &Flash) -> f32 {
        ((self.world.step - flash.step) as f32 + self.phase) * STEP_SECONDS
    }

    /// Each lander, and where to show it.
    pub fn landers(&self) -> impl Iterator<Item = (&'a Pilot, &'a Lander, Vec2)> {
        self.world.pilots.iter().filter_map(|pilot| {
            let (lander, offset) = (pilot.lander.as_ref()?, self.smoothing.offsets[usize::from(pilot.colour)]);
            let is_moving = self.world.phase == Phase::Flight && lander.fate.is_none();
            let ahead = if is_moving { lander.body.velocity * self.phase * STEP_SECONDS } else { Vec2::ZERO };
            Some((pilot, lander, lander.body.position + ahead + offset))
        })
    }
}

#[derive(Default)]
pub struct Smoothing {
    /// From where each lander is to where it is shown, by its colour.
    offsets: [Vec2; MOST_PILOTS],
    shown: Option<World>,
}

impl Smoothing {
    /// Compares the world of the last frame with what the history now says of that step.
    pub fn follow(&mut self, history: &History, seconds: f32) {
        let shown = self.shown.replace(history.newest().clone());
        if let Some((shown, actual)) = shown.as_ref().and_then(|shown| Some((shown, history.at(shown.step)?))) {
            for pilot in &actual.pilots {
                let before = shown.pilot(pilot.id).and_then(|pilot| pilot.lander.as_ref());
                let jump = before.zip(pilot.lander.as_ref()).map(|(was, is)| way(is.body.position, was.body.position));
                self.offsets[usize::from(pilot.colour)] +=
                    jump.filter(|it| it.length() < LONGEST_JUMP).unwrap_or_default();
            }
        }
        self.offsets.iter_mut().for_each(|offset| *offset *= JUMP_LEFT.powf(seconds));
    }
}
