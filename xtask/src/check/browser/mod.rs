//! The browser, and how it is driven.

mod chromium;
mod devtools;
mod events;
mod input;
mod probe;
mod record;
mod session;
mod tab;

pub use chromium::{Chromium, find};
pub use devtools::NoAnswer;
pub use input::Point;
pub use probe::RETIRE_SERVICE_WORKERS;
pub use record::{PageError, Place, Record, Request};
pub use session::Substitutes;
pub use tab::{Setup, Tab};
