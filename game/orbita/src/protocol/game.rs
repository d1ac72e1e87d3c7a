//! The game channel.

use glam::Vec2;
use netcode::{codec, delta::Delta};
use serde::{Deserialize, Serialize};

use super::{Channel, Packet, PeerId};
use crate::rules::Steering;

/// Steering on the wire, where it cannot be infinite or NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Nudge(pub i8, pub i8);

impl From<Steering> for Nudge {
    fn from(steering: Steering) -> Self {
        let scaled = (steering.vector() * f32::from(i8::MAX)).round();
        Self(scaled.x as i8, scaled.y as i8)
    }
}

impl From<Nudge> for Steering {
    fn from(Nudge(x, y): Nudge) -> Self {
        Self::new(Vec2::new(x.into(), y.into()) / f32::from(i8::MAX))
    }
}

/// All that a player may do to the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub visit: u8,
    /// The number of the first of `nudges`, counted from 1.
    pub sequence: u32,
    /// Newest first. The older ones make up for lost packets.
    pub nudges: [Nudge; 3],
    /// The tick of the last snapshot that arrived.
    pub seen: Option<u32>,
    /// The screen's width, in hundredths of its height.
    pub aspect: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub visit: u8,
    /// The number of the last nudge that it reflects.
    pub applied: u32,
    pub delta: Delta,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Game {
    Input(Input),
    Snapshot(Snapshot),
}

impl Game {
    pub fn to(&self, peer: PeerId) -> Packet {
        Packet { peer, channel: Channel::Game, bytes: codec::encode(self) }
    }
}
