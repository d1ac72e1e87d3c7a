//! What a build shows of itself: where it starts, and the address that it was made for.

pub mod base_mentions;
mod built_base;
pub mod entry;

pub use self::{built_base::find as built_base, entry::find as find_entry};
