//! Each game's side of the server: a loop that passes a room's events to the game's rules, and their answers back.

mod lander;
mod plankton;

use futures_util::future::BoxFuture;
use netcode::RateLimit;

use crate::Room;
pub use lander::LANDER;
pub use plankton::PLANKTON;

pub const ALL: &[Game] = &[LANDER, PLANKTON];

pub struct Game {
    /// Its part of the path.
    pub name: &'static str,
    /// A client that names any other version is refused.
    pub protocol: u32,
    /// The most bytes in a frame from a client.
    pub largest_frame: usize,
    /// A client that sends frames faster than this is disconnected.
    pub frames: RateLimit,
    /// Runs a room until [`Room::next`] gives `None`.
    pub run: fn(&mut Room) -> BoxFuture<'_, ()>,
}
