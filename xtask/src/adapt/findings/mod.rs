//! What follows from all of a game's scanned files together.

pub mod facts;
pub mod fallback;
pub mod listing_workers;
pub mod policy;
pub mod report;
pub mod threads;
