//! The browser, and how it is driven.

mod chromium;
mod devtools;
mod events;
mod input;
mod probe;
mod programs;
mod record;
mod session;
mod tab;
mod watching;

pub use chromium::{Chromium, Window};
pub use devtools::NoAnswer;
pub use input::Point;
pub use probe::RETIRE_SERVICE_WORKERS;
pub use programs::candidates;
pub use record::{PageError, Place, Record, Request, tells_of_failure};
pub use session::Substitutes;
pub use tab::{Setup, Tab, TooSlow};
pub use watching::watch_player;
