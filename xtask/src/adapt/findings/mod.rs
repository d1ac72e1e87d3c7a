//! What follows from all of a game's scanned files together.

pub mod facts;
pub mod fallback;
pub mod report;
pub mod threads;
