//! Rooms, played on a virtual clock over seeded bad links.

mod chat;
mod checks;
mod forgery;
mod migration;
mod network;
mod play;
mod reloads;
mod schedules;
