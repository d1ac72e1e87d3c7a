//! Combat Lander's world, rollback and protocol, with no I/O.
//!
//! A [`World`] follows from the one before it and that step's [`Action`]s, and from nothing else. The [`Server`] and
//! each [`Client`] keep a [`History`] of both, so all that they must agree on is the actions.

mod action;
pub mod autopilot;
mod calibre;
mod client;
mod clock;
mod history;
pub mod protocol;
pub mod rehearsal;
mod server;
pub mod tuning;
pub mod world;

pub use action::{Action, Deed, PlayerId, Turn};
pub use client::Client;
pub use history::History;
/// Its sine and cosine are the same on every platform, unlike those of `f32`.
pub use rapier2d::math::Vector as Vec2;
pub use server::{ClientId, Server};
pub use tuning::Step;
pub use world::World;
