//! What peers say to each other. Whatever is decoded here is within its limits, but is still only a peer's word.

mod checkpoint;
mod control;
mod game;
pub mod limits;
mod line;
mod roster;
mod sight;
mod ticket;

use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};

pub use checkpoint::{Assembly, Chunk};
pub use control::{Bookmark, Control, LastSeen, Profile, Rank, Readiness};
pub use game::{Game, Input, Nudge, Snapshot};
pub use line::{Line, RecentLines};
pub use roster::{Roster, Seat};
pub use sight::{FIELDS, Shard, Sight, Sighting};
pub use ticket::{Stub, Ticket};

/// The transport vouches for it: no message names its own sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PeerId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    /// [`Game`] messages: binary, unordered and never retransmitted.
    Game,
    /// [`Control`] messages: JSON, reliable.
    Control,
    /// [`Chunk`]s: binary, reliable.
    Checkpoint,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Game, Self::Control, Self::Checkpoint];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    /// The other end: whom it is from, or whom it is for.
    pub peer: PeerId,
    pub channel: Channel,
    pub bytes: Vec<u8>,
}

/// One peer's time as host. Of two, the greater has the higher epoch, or else the lower peer id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reign {
    pub epoch: u32,
    pub host: PeerId,
}

impl Reign {
    /// The epoch of a host that has slept. Whoever played on meanwhile has the room.
    pub const WOKEN: u32 = 0;
    /// The epoch of a newcomer who found nobody. It has no one's planet but its own, and so yields to those below.
    pub const FOUNDLING: u32 = 1;
    /// The epoch of a room's creator, and of a successor whom nobody answered. That may be because its own network
    /// failed, and it must not come back to depose a host who still has the room. All three rise with their first guest.
    pub const ALONE: u32 = 2;
}

impl Ord for Reign {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.epoch, Reverse(self.host)).cmp(&(other.epoch, Reverse(other.host)))
    }
}

impl PartialOrd for Reign {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
