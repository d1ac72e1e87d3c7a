//! Chat, as hosts pass it on.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{PeerId, limits::RECENT_LINES};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub author: PeerId,
    /// Each author numbers their lines from 1.
    pub number: u32,
    /// The author may have left by the time that it arrives.
    pub name: String,
    pub text: String,
}

/// The last lines that were said, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RecentLines(VecDeque<Line>);

impl RecentLines {
    pub fn push(&mut self, line: Line) {
        self.0.push_back(line);
        self.0.drain(..self.0.len().saturating_sub(RECENT_LINES));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Line> {
        self.0.iter()
    }
}
