//! All that Plankton's room and its client share: the messages, how a blob moves, and the grid.

mod messages;
pub mod movement;
mod space;

pub use messages::{BlobId, Change, Condition, Notice, PelletId, Request, Score, Scoreboard, Seat, Token};
pub use space::{CELL, GRID, SIGHT, Spot, WORLD, Window};

/// The game's part of a room's address.
pub const GAME: &str = "plankton";
/// Goes up with any change to the messages or to movement.
pub const PROTOCOL: u32 = 1;

/// In seconds.
pub const TICK: f64 = 0.05;
/// From being eaten to coming back, in seconds.
pub const RESPAWN: f64 = 3.0;
/// Blob ids below this are grazers', and the rest are players'.
pub const GRAZERS: BlobId = 20;
/// Players and spectators together.
pub const SEATS: usize = 32;
/// How many times heavier a blob must be to eat another. A client only uses it to mark danger.
pub const EATING_RATIO: f32 = 1.25;

pub fn is_grazer(blob: BlobId) -> bool {
    blob < GRAZERS
}
