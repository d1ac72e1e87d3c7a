use glam::Vec2;
use orbita::{Planet, Steering, World, tuning::TICK};

/// How long a new mote or rival takes to appear, in seconds.
const ARRIVAL: f32 = 0.6;

/// The world at the moment of one frame, which lies between two ticks.
pub struct Scene<'a> {
    pub world: &'a World,
    /// From 0 at the tick before the last, to 1 at the last.
    pub phase: f32,
    pub steering: Steering,
    /// The player's name, once they have entered the game.
    pub name: Option<&'a str>,
}

impl Scene<'_> {
    pub fn seconds(&self) -> f32 {
        self.world.seconds() + self.phase * TICK
    }

    pub fn position(&self, planet: &Planet) -> Vec2 {
        planet.previous.lerp(planet.position, self.phase)
    }

    pub fn comet_position(&self) -> Vec2 {
        self.world.comet.position - self.world.comet.velocity * (1.0 - self.phase) * TICK
    }

    /// How far something born on that tick has appeared, from 0 to 1. What a level begins with is there at once.
    pub fn arrival(&self, born: u32) -> f32 {
        if born == 0 { 1.0 } else { ((self.seconds() - born as f32 * TICK) / ARRIVAL).clamp(0.0, 1.0) }
    }
}
