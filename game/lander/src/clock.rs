use std::collections::VecDeque;

use crate::tuning::SECOND;

/// In seconds.
const PING_EVERY: f64 = 0.25;
const SAMPLE_LIFE: f64 = 2.0;
/// A clock that is further out than this, in steps, is set and not eased.
const JUMP: f64 = 6.0;
/// The share of the error that each answer takes away.
const EASING: f64 = 0.2;

/// The server's clock, as well as a client can tell it.
#[derive(Default)]
pub struct ServerClock {
    /// The server's step when our own clock read 0.
    origin: f64,
    samples: VecDeque<Sample>,
    next_ping: Option<f64>,
}

struct Sample {
    taken: f64,
    round_trip: f64,
    origin: f64,
}

impl ServerClock {
    /// With the part of the next that has passed.
    pub fn step(&self, now: f64) -> f64 {
        self.origin + now * f64::from(SECOND)
    }

    /// In seconds.
    pub fn round_trip(&self) -> Option<f64> {
        self.quickest().map(|sample| sample.round_trip)
    }

    /// The number for a ping, if one is due.
    pub fn ping(&mut self, now: f64) -> Option<u64> {
        self.next_ping.is_none_or(|due| now >= due).then(|| {
            self.next_ping = Some(now + PING_EVERY);
            (now * 1000.0) as u64
        })
    }

    pub fn pong(&mut self, now: f64, ping: u64, server_step: f64) {
        let round_trip = (now - ping as f64 / 1000.0).max(0.0);
        let origin = server_step + (round_trip / 2.0 - now) * f64::from(SECOND);
        self.samples.retain(|sample| now - sample.taken < SAMPLE_LIFE);
        self.samples.push_back(Sample { taken: now, round_trip, origin });
        let error = self.quickest().map_or(0.0, |sample| sample.origin - self.origin);
        self.origin += if self.samples.len() == 1 || error.abs() > JUMP { error } else { error * EASING };
    }

    /// The quickest answer had the least room for one way to be slower than the other.
    fn quickest(&self) -> Option<&Sample> {
        self.samples.iter().min_by(|one, other| one.round_trip.total_cmp(&other.round_trip))
    }
}
