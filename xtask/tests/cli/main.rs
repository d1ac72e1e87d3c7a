//! The commands, run as a user runs them on real scratch repositories.

mod archive;
mod scratch;
mod usage;
