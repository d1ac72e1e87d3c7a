//! Órbita: a planet swings round stars and eats what is smaller, in a room that one of its players hosts.
//!
//! Nothing here does I/O or reads a clock. Each player has a [`peer::Peer`], which follows a host and replaces one
//! that is lost, and a [`host::Worker`], which runs the [`rules`] while that player hosts. Both take `(now, event)`
//! and fill an outbox. A peer's [`client`] turns snapshots into something to draw.

pub mod client;
pub mod host;
pub mod peer;
pub mod protocol;
pub mod rules;
pub mod tuning;
