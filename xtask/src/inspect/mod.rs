//! What a build shows of itself: where it starts, and the address that it was made for.

pub mod base_mentions;
mod built_base;
pub mod entry;
pub mod root_urls;
pub mod route_signs;
mod supplied;

pub use self::{
    built_base::{find as built_base, may_name_saves_after_address},
    entry::find as find_entry,
    supplied::is_supplied,
};
