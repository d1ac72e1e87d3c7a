use serde::{Deserialize, Serialize};

use crate::{Step, calibre::Calibre};

/// Given by the server, and never twice in one room.
pub type PlayerId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// It is applied to the world of this step, and shows in the next.
    pub step: Step,
    pub player: PlayerId,
    /// Each player numbers its own actions from 1.
    pub sequence: u32,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Turn(Turn),
    Throttle(u8),
    Fire(Calibre),
    Ready(bool),
    /// With the pilot's name. Only the server may say this, or any of those below.
    Join(String),
    Leave,
    /// The pilot's line has broken.
    Lapse,
    /// Takes over the seat of the pilot who had this id.
    Return(PlayerId),
    JoinAsBot(String),
}

impl Deed {
    pub fn is_a_players(&self) -> bool {
        matches!(self, Self::Turn(_) | Self::Throttle(_) | Self::Fire(_) | Self::Ready(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    #[default]
    Hold,
    Left,
    Right,
    /// The shorter way round, until the lander is upright.
    Level,
}

impl Action {
    /// Actions are applied in this order, however they arrived.
    pub fn order(&self) -> (Step, PlayerId, u32) {
        (self.step, self.player, self.sequence)
    }
}
