//! The error that a user can act on.

use std::fmt;

/// A failure with its remedy. Context added on the way up is printed before `what`.
#[derive(Debug)]
pub struct Problem {
    /// The object and the cause.
    pub what: String,
    /// The next step.
    pub help: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)
    }
}

impl std::error::Error for Problem {}

pub fn problem(what: impl Into<String>, help: impl Into<String>) -> anyhow::Error {
    anyhow::Error::new(Problem { what: what.into(), help: help.into() })
}
