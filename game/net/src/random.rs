use std::{f32::consts::TAU, ops::Range};

use fastrand::Rng;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A seeded generator that can be saved with a world. It is not for secrets.
///
/// Natively and in wasm it gives the same numbers, but not always the same directions: those use the platform's sine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.draw(|rng| rng.u64(..))
    }

    /// `limit` must not be 0.
    pub fn below(&mut self, limit: u32) -> u32 {
        self.draw(|rng| rng.u32(..limit))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.draw(Rng::f32)
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.share()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.share() < probability
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.share() * TAU)
    }

    /// Every part of the disc is equally likely.
    pub fn point_in_disc(&mut self, radius: f32) -> Vec2 {
        self.direction() * radius * self.share().sqrt()
    }

    fn draw<T>(&mut self, pick: impl FnOnce(&mut Rng) -> T) -> T {
        let mut rng = Rng::with_seed(self.0);
        let picked = pick(&mut rng);
        self.0 = rng.get_seed();
        picked
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec;

    #[test]
    fn a_saved_generator_carries_on_where_it_was() {
        let mut random = Random::new(1);
        let first = random.bits();
        let mut saved: Random = codec::decode(&codec::encode(&random)).unwrap();
        let second = random.bits();
        assert_ne!(first, second);
        assert_eq!(saved.bits(), second);
    }
}
