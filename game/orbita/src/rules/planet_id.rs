//! Which planet is which.

use serde::{Deserialize, Serialize};

use crate::tuning::POPULATION;

/// The ids below [`POPULATION`] are the bots'. A player's is never given out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlanetId(pub u32);

impl PlanetId {
    /// Leaves room to count on, and for the kind of entity in a snapshot.
    const LIMIT: u32 = 1 << 24;

    pub fn is_bot(self) -> bool {
        (self.0 as usize) < POPULATION
    }

    pub fn is_player(self) -> bool {
        !self.is_bot() && self.0 < Self::LIMIT
    }
}
