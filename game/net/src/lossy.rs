//! A seeded network link on a virtual clock, for tests and benchmarks.

use std::collections::VecDeque;

use crate::Random;

/// How long a reliable sender waits before it tries again, beyond a round trip, in seconds.
const RETRANSMIT_AFTER: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The share of packets that are lost, below 1.
    pub loss: f32,
    /// One way, in seconds.
    pub delay: f64,
    /// The most that is added to the delay, in seconds. More than the gap between two packets reorders them.
    pub jitter: f64,
}

/// One direction of a connection.
#[derive(Debug)]
pub struct Link<T> {
    conditions: Conditions,
    random: Random,
    is_cut: bool,
    /// In order of arrival.
    in_flight: VecDeque<(f64, T)>,
    last_reliable: f64,
}

impl<T> Link<T> {
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        let random = Random::new(seed);
        Self { conditions, random, is_cut: false, in_flight: VecDeque::new(), last_reliable: f64::NEG_INFINITY }
    }

    /// A cut link delivers nothing. What is sent reliably meanwhile arrives once it is mended.
    pub fn set_cut(&mut self, is_cut: bool) {
        self.is_cut = is_cut;
    }

    /// As a datagram, which may be lost or overtaken.
    pub fn send(&mut self, now: f64, message: T) {
        if !self.is_cut && !self.random.chance(self.conditions.loss) {
            let arrival = now + self.latency();
            self.schedule(arrival, message);
        }
    }

    /// As on a stream, where a loss delays the message and all reliable ones behind it.
    pub fn send_reliably(&mut self, now: f64, message: T) {
        let mut arrival = now + self.latency();
        while self.random.chance(self.conditions.loss) {
            arrival += 2.0 * self.conditions.delay + RETRANSMIT_AFTER;
        }
        self.last_reliable = self.last_reliable.max(arrival);
        self.schedule(self.last_reliable, message);
    }

    /// The next message that has arrived.
    pub fn receive(&mut self, now: f64) -> Option<T> {
        self.in_flight.pop_front_if(|(arrival, _)| !self.is_cut && *arrival <= now).map(|(_, message)| message)
    }

    fn latency(&mut self) -> f64 {
        self.conditions.delay + self.conditions.jitter * f64::from(self.random.share())
    }

    fn schedule(&mut self, arrival: f64, message: T) {
        let place = self.in_flight.partition_point(|(other, _)| *other <= arrival);
        self.in_flight.insert(place, (arrival, message));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn delivered(send: fn(&mut Link<u32>, f64, u32)) -> Vec<u32> {
        let mut link = Link::new(1, Conditions { loss: 0.2, delay: 0.05, jitter: 0.05 });
        for number in 0..1000 {
            link.set_cut(number >= 500);
            send(&mut link, f64::from(number) / 100.0, number);
        }
        assert_eq!(link.receive(60.0), None);
        link.set_cut(false);
        assert_eq!(link.receive(0.04), None);
        std::iter::from_fn(|| link.receive(60.0)).collect()
    }

    #[test]
    fn datagrams_are_lost_and_reordered() {
        let numbers = delivered(Link::send);
        assert!((360..440).contains(&numbers.len()) && !numbers.is_sorted());
    }

    #[test]
    fn a_stream_is_only_late() {
        assert_eq!(delivered(Link::send_reliably), Vec::from_iter(0..1000));
    }
}
