//! Plankton's rules, and what each client is told of them. No browser links this crate.
//!
//! Nothing here does I/O or reads a clock: a [`Room`] takes `(now, event)` and fills an outbox.

mod blob;
mod feed;
mod grazing;
mod pellets;
mod places;
mod requests;
mod room;
mod save;
mod scoreboard;
pub mod tuning;
mod world;

pub use blob::Blob;
pub use pellets::Pellets;
pub use room::{ClientId, Room};
pub use save::UnreadableSave;
pub use world::World;
