//! A planet's life: who flies it, and whether it is in play.

use serde::{Deserialize, Serialize};

use super::{Body, PlanetId, Progress, bot::Bot};
use crate::tuning::{BOT_APPETITE, RESPAWN_TIME, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Eater {
    Planet(PlanetId),
    BlackHole,
}

/// Each wait is in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    Flying { shield: u16 },
    Swallowed { by: Eater, wait: u16 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Pilot {
    Player(Progress),
    Bot(Bot),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planet {
    pub id: PlanetId,
    pub body: Body,
    pub life: Life,
    /// How often it has been swallowed, counting round.
    pub deaths: u8,
    /// How often it has collided, counting round.
    pub knocks: u8,
    /// Out of play and unchanging, while its player is away.
    pub is_parked: bool,
    pub(super) pilot: Pilot,
}

impl Planet {
    pub fn is_in_play(&self) -> bool {
        !self.is_parked && matches!(self.life, Life::Flying { .. })
    }

    /// A bot has none.
    pub fn progress(&self) -> Option<Progress> {
        match self.pilot {
            Pilot::Player(progress) => Some(progress),
            Pilot::Bot(_) => None,
        }
    }

    pub(super) fn can_be_eaten(&self) -> bool {
        !self.is_parked && self.life == Life::Flying { shield: 0 }
    }

    pub(super) fn lose_to(&mut self, eater: Eater) {
        self.life = Life::Swallowed { by: eater, wait: ticks(RESPAWN_TIME) };
        self.deaths = self.deaths.wrapping_add(1);
    }

    pub(super) fn feed(&mut self, mass: f32) {
        match &mut self.pilot {
            Pilot::Player(progress) => {
                progress.add(mass);
                self.body.grow(mass);
            }
            Pilot::Bot(_) => self.body.grow(mass * BOT_APPETITE),
        }
    }
}
