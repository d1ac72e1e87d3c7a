//! A Perennial site: how it is assembled, what runs in its pages, and how it is served.

pub mod caching;
pub mod disk;
pub mod hosts;
pub mod layout;
pub mod manifest;
pub mod media;
pub mod output;
pub mod pages;
pub mod plan;
mod problem;
pub mod runtime;
pub mod server;
mod switcher;
pub mod text;
pub mod tls;

pub use layout::{BasePath, VersionName};
pub use problem::{Problem, problem};
#[doc(hidden)]
pub use server::relay::replies as relay_replies;
pub use switcher::Switcher;
