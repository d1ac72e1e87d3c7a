//! What a host keeps of one player.

use netcode::RateLimit;

use super::feed::Feed;
use crate::protocol::{Seat, limits::CHAT_RATE};
use crate::tuning::TICK;

pub struct Member {
    pub seat: Seat,
    /// `None` while they are away, or have yet to join this host.
    pub feed: Option<Feed>,
    /// In ticks rather than seconds, so that a host who stalls blames nobody else.
    pub silence: u32,
    pub chat: RateLimit,
}

impl Member {
    pub fn new(seat: Seat) -> Self {
        Self { seat, feed: None, silence: 0, chat: CHAT_RATE }
    }

    pub fn is_silent_for(&self, seconds: f64) -> bool {
        f64::from(self.silence) * f64::from(TICK) >= seconds
    }
}
