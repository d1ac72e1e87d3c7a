//! Where things live on a site.

mod game;
mod mounts;
mod names;
pub mod portal;
pub mod reserved;
mod routes;
pub mod rules;

pub use game::Game;
pub use mounts::{Layout, Mount, folder_of};
pub use names::{BasePath, VersionName};
pub use routes::{Routes, within};
