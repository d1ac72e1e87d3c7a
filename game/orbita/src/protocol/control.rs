//! The control channel.

use netcode::text::{clean_line, clean_name};
use serde::{Deserialize, Serialize};

use super::limits::{LEADERS, LONGEST_CHAT, MOST_PLAYERS};
use super::{Channel, Line, Packet, PeerId, Reign, Roster, Ticket};
use crate::rules::{PlanetId, Progress};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub progress: Progress,
    pub last_seen: Option<LastSeen>,
    pub ticket: Ticket,
    /// That of this player's last stay in the room, whose seat they ask for.
    pub former_ticket: Option<Ticket>,
}

/// A player's planet as their last host showed it, which goes with them into another host's world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastSeen {
    pub under: Reign,
    pub mass: u32,
    pub position: [i16; 2],
}

/// What a tab keeps of a stay in a room, to go on from after a reload.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub ticket: Ticket,
    pub last_seen: Option<LastSeen>,
    /// Nobody else was there, so there is no host to wait for.
    pub was_alone: bool,
}

impl Profile {
    pub fn new(name: String, progress: Progress, ticket: Ticket, bookmark: Option<Bookmark>) -> Self {
        let (last_seen, former_ticket) = (bookmark.and_then(|it| it.last_seen), bookmark.map(|it| it.ticket));
        Self { name, progress, last_seen, ticket, former_ticket }
    }
}

/// How well a peer could take over a room, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Readiness {
    Current,
    /// It has been cut off while the room played on.
    Stale,
    Newcomer,
}

/// A place on the leaderboard, counted from 1, with the planet that holds it, its mass, and where it is for the minimap,
/// in hundredths of the arena's radius.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank(pub u8, pub PlanetId, pub u32, pub [i8; 2]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    // From anyone to anyone.
    /// "I have no host. Whom do you follow?"
    Ask(Readiness),
    /// The answer. A peer that follows itself claims to be the host.
    Follows(Option<Reign>, Readiness),
    /// The seat is kept all the same: a page cannot tell a reload from its end.
    Goodbye,

    // From a guest to its host.
    /// The number marks the game messages of this visit, so that those of an earlier one are dropped.
    Join(u8, Profile),
    /// Each player numbers their lines from 1, and repeats one until it comes back.
    Say(u32, String),

    // From a host to its guests.
    Roster(Roster),
    Ranks(Vec<Rank>),
    Said(Line),
    Full,
}

impl Control {
    pub fn to(&self, peer: PeerId) -> Packet {
        let bytes = serde_json::to_vec(self).expect("a control message has no map, and so is always JSON");
        Packet { peer, channel: Channel::Control, bytes }
    }

    /// Names and chat come out clean, whoever sent them.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut message = serde_json::from_slice(bytes).ok()?;
        let is_sound = match &mut message {
            Self::Join(_, profile) => {
                profile.name = clean_name(&profile.name);
                (0.0..=profile.progress.level.goal()).contains(&profile.progress.eaten)
            }
            Self::Said(Line { name, text, .. }) => {
                (*name, *text) = (clean_name(name), clean_line(text, LONGEST_CHAT));
                !text.is_empty()
            }
            Self::Say(_, text) => {
                *text = clean_line(text, LONGEST_CHAT);
                !text.is_empty()
            }
            Self::Roster(roster) => {
                roster.0.iter_mut().for_each(|seat| seat.name = clean_name(&seat.name));
                roster.is_sound()
            }
            Self::Ranks(ranks) => ranks.len() <= LEADERS + MOST_PLAYERS,
            Self::Ask(_) | Self::Follows(..) | Self::Goodbye | Self::Full => true,
        };
        is_sound.then_some(message)
    }
}
