//! One message is one WebSocket frame. A client's are intent alone: none names a blob, a position or a mass.

use netcode::codec;
use serde::{Deserialize, Serialize};

use crate::{Spot, Window};

/// A player keeps theirs through death and reconnection.
pub type BlobId = u8;
pub type PelletId = u16;

/// The secret with which a player takes their blob back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub u128);

/// From a client. A connection begins with `Watch`, `Play` or `Resume`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// From a player, this also gives up their blob for good.
    Watch,
    Play {
        name: String,
    },
    Resume(Token),
    Steer {
        dx: f32,
        dy: f32,
    },
    Rename(String),
    Ping,
}

/// From the room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    /// The view starts again, empty, at this tick. A spectator has no seat.
    Welcome {
        tick: u64,
        seat: Option<Seat>,
    },
    /// How the view differs one tick later. The socket loses nothing, so each builds on the last.
    Update(Vec<Change>),
    Scoreboard(Scoreboard),
    Caught {
        by: String,
    },
    /// The answer to `Rename`: the name that the player now has.
    Named(String),
    Pong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub blob: BlobId,
    pub token: Token,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// The pellets outside it are to be forgotten.
    Window(Window),
    Pellet(PelletId, Spot),
    PelletEaten(PelletId),
    /// Replaces any blob that had this id.
    Blob {
        id: BlobId,
        name: String,
        spot: Spot,
        mass: u16,
        condition: Condition,
    },
    Moved(BlobId, [i8; 2]),
    Mass(BlobId, u16),
    Condition(BlobId, Condition),
    Eaten(BlobId),
    /// Out of the window, or out of the room.
    Gone(BlobId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    Ordinary,
    /// Newly born: it cannot eat blobs or be eaten.
    Shielded,
    /// Its player has lost their connection.
    Away,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// The five heaviest, players or grazers.
    pub leaders: Vec<Score>,
    /// The receiver's own place, from 1.
    pub rank: Option<u8>,
    /// Those who are connected.
    pub players: u8,
    pub spectators: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub blob: BlobId,
    pub name: String,
    pub mass: u16,
}

impl Request {
    pub fn decode(frame: &[u8]) -> Option<Self> {
        codec::decode(frame)
    }
}

impl Notice {
    pub fn decode(frame: &[u8]) -> Option<Self> {
        codec::decode(frame)
    }
}
