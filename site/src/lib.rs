//! A Perennial site: how it is assembled, what runs in its pages, and how it is served.

pub mod caching;
pub mod hosts;
pub mod http;
pub mod lock_file;
pub mod manifest;
pub mod media;
pub mod names;
pub mod output;
pub mod pages;
pub mod plan;
mod problem;
mod relay;
pub mod runtime;
pub mod turn;

pub use names::{BasePath, VersionName};
pub use problem::{Problem, problem};
#[doc(hidden)]
pub use relay::replies as relay_replies;
