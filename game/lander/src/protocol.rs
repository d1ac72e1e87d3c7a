//! What clients and the server say to each other, over a stream that keeps order and loses nothing.

use netcode::codec;
use serde::{Deserialize, Serialize};

use crate::{Action, PlayerId, Step, World, tuning::SECOND, world::LAST_STEP};

/// Stands for the rules and the version of Rapier as well as for these messages.
pub const VERSION: u32 = 3;
/// The most bytes in a client's frame.
pub const LARGEST_FRAME: usize = 128;

/// How far before and after the server's step an action may be.
pub const MOST_LATE: Step = SECOND / 2;
pub const MOST_EARLY: Step = SECOND / 2;
pub const STATE_EVERY: Step = 5 * SECOND;
/// How long a pilot whose line has broken keeps their place.
pub const SEAT_KEPT: Step = 60 * SECOND;
/// The same, from the moment that the server went away.
pub const SEAT_KEPT_AFTER_RESTART: Step = 300 * SECOND;
/// For each player, who may also save up two seconds' worth.
pub const ACTIONS_A_SECOND: f64 = 30.0;

/// A secret of the page's own making, by which the server knows it again on a new connection.
pub type Ticket = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// The first message, with the player's name.
    Hello(String, Ticket),
    Act(Action),
    /// With the client's clock, in milliseconds.
    Ping(u64),
    /// Asks for a state from which every action still to come can be applied.
    CatchUp,
    AddBot,
    DropBot,
    /// The server dates this itself, so that no line is too slow for it.
    Ready(bool),
    /// Gives the seat up. A connection that ends without this has broken.
    Goodbye,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    Welcome(PlayerId, Box<State>),
    /// Goes to all, and so tells its author that it was accepted.
    Act(Action),
    /// The action with this sequence number did not happen.
    Refused(u32),
    /// The ping's own number, the server's step, and how many 256ths of the next have passed.
    Pong(u64, Step, u8),
    State(Box<State>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub world: World,
    /// All that the server has accepted for the world's step or later.
    pub actions: Vec<Action>,
    /// The last action that the server has seen from each player, whether it accepted it or not.
    pub seen: Vec<(PlayerId, u32)>,
}

impl ToServer {
    pub fn decode(frame: &[u8]) -> Option<Self> {
        (frame.len() <= LARGEST_FRAME).then(|| codec::decode(frame))?
    }
}

impl ToClient {
    pub fn decode(frame: &[u8]) -> Option<Self> {
        codec::decode(frame).filter(|message| match message {
            Self::Welcome(_, state) | Self::State(state) => state.world.is_sound(),
            Self::Pong(_, step, _) => *step <= LAST_STEP,
            Self::Act(_) | Self::Refused(_) => true,
        })
    }
}

impl State {
    pub fn has_seen(&self, action: &Action) -> bool {
        self.seen.iter().any(|&(player, last)| player == action.player && action.sequence <= last)
    }
}
