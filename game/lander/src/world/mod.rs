//! All that a room's parties must agree on, and the rules that lead from one step to the next.

mod flight;
mod lander;
mod physics;
mod pilots;
mod rocket;
mod rounds;
mod soundness;
pub mod terrain;

pub use lander::{Fate, Fault, Lander};
use netcode::{Random, codec};
pub use physics::Body;
pub use pilots::Pilot;
pub use rocket::Rocket;
pub use rounds::Phase;
use serde::{Deserialize, Serialize};
pub(crate) use soundness::LAST_STEP;
pub use terrain::Terrain;

pub use crate::calibre::Calibre;
use crate::{Action, Deed, PlayerId, Step, Vec2, tuning::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub step: Step,
    pub phase: Phase,
    /// The steps until the phase ends by itself.
    pub timer: Step,
    /// Of this match, from 1.
    pub round: u16,
    /// Whether the round began with several landers, and none has yet been named its last survivor.
    pub is_contested: bool,
    pub terrain: Terrain,
    /// In the order in which they joined.
    pub pilots: Vec<Pilot>,
    pub rockets: Vec<Rocket>,
    pub flashes: Vec<Flash>,
    random: Random,
}

/// Something to see and hear. It is part of the world so that a rollback takes it back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flash {
    pub step: Step,
    pub position: Vec2,
    pub kind: FlashKind,
    pub player: PlayerId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FlashKind {
    Launch(Calibre),
    Blast(Calibre),
    Bump,
    Wreck,
    Landing,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self {
            step: 0,
            phase: Phase::Lobby,
            timer: LOBBY_WAIT,
            round: 0,
            is_contested: false,
            terrain: random.bits().into(),
            pilots: Vec::new(),
            rockets: Vec::new(),
            flashes: Vec::new(),
            random,
        }
    }

    /// `actions` are this step's, in [`Action::order`].
    pub fn advance<'a>(&mut self, actions: impl IntoIterator<Item = &'a Action>) {
        for action in actions {
            self.apply(action.player, &action.deed);
        }
        // With nobody there to play it, the match waits.
        if self.people().next().is_some() || self.pilots.iter().all(|pilot| !pilot.is_away) {
            self.fly();
            self.keep_time();
        }
        self.step += 1;
        self.flashes.retain(|flash| self.step - flash.step < FLASH_LIFE);
    }

    /// FNV-1a of every bit of the world.
    pub fn checksum(&self) -> u32 {
        codec::encode(self).iter().fold(0x811c_9dc5, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    /// A deed that makes no sense, such as firing with no rocket, does nothing.
    pub fn apply(&mut self, player: PlayerId, deed: &Deed) {
        match (deed, self.pilots.iter().position(|pilot| pilot.id == player)) {
            (Deed::Join(name), None) => {
                self.seat(Pilot { is_ready: self.phase != Phase::Lobby, ..Pilot::new(player, name) })
            }
            (Deed::Return(former), None) => self.hand_back(*former, player),
            (Deed::Lapse, Some(seat)) => self.lapse(seat),
            (Deed::JoinAsBot(name), None) => {
                self.seat(Pilot { is_bot: true, is_ready: true, ..Pilot::new(player, name) })
            }
            (Deed::Leave, Some(seat)) => drop(self.pilots.remove(seat)),
            (Deed::Ready(is_ready), Some(seat)) => self.pilots[seat].is_ready = *is_ready,
            (Deed::Fire(calibre), Some(seat)) => self.launch(seat, *calibre),
            (_, Some(seat)) => self.pilots[seat].lander.iter_mut().for_each(|lander| lander.steer(deed)),
            (_, None) => {}
        }
    }

    fn flash(&mut self, kind: FlashKind, player: PlayerId, position: Vec2) {
        self.flashes.push(Flash { step: self.step, position, kind, player });
    }
}
