//! A Perennial site: how it is assembled, what runs in its pages, and how it is served.

pub mod manifest;
pub mod media;
pub mod names;
pub mod output;
pub mod pages;
pub mod plan;
mod problem;
pub mod runtime;

pub use names::{BasePath, VersionName};
pub use problem::{Problem, problem};
