//! What follows from all of a game's scanned files together.

pub mod facts;
pub mod report;
pub mod threads;
