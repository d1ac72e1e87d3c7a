//! Other people's programs: finding them, installing them into the user's cache, and running them.

mod process;

pub use process::{ask, command, run};
