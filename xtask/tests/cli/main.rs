//! The commands, run as a user runs them on real scratch repositories.

mod archive;
mod build_site;
mod gallery;
mod relocation;
mod scratch;
mod serve;
mod usage;
