//! One visit of one player: their steering on its way in, and their snapshots on the way out.

use std::collections::VecDeque;

use netcode::delta::Encoder;

use crate::protocol::{FIELDS, Input, Nudge, Sight, Snapshot};
use crate::rules::{Planet, Steering, World};

/// The most nudges that wait their turn. It absorbs jitter, and bounds the delay that it adds.
const LONGEST_QUEUE: usize = 4;
/// For how many ticks the last nudge stands in for missing ones, before the planet coasts.
const HOLD_TICKS: u32 = 15;

#[derive(Default)]
pub struct Feed {
    pub visit: u8,
    queue: VecDeque<(u32, Nudge)>,
    newest: u32,
    applied: (u32, Nudge),
    starved_ticks: u32,
    /// The screen's width over its height.
    aspect: f32,
    encoder: Encoder<FIELDS>,
}

impl Feed {
    pub fn new(visit: u8) -> Self {
        Self { visit, aspect: 1.0, ..Self::default() }
    }

    pub fn receive(&mut self, input: &Input) {
        self.aspect = f32::from(input.aspect) / 100.0;
        input.seen.into_iter().for_each(|tick| self.encoder.acknowledge(tick));
        for (age, nudge) in input.nudges.into_iter().enumerate().rev() {
            let sequence = input.sequence.saturating_sub(age as u32);
            if sequence > self.newest {
                self.newest = sequence;
                self.queue.push_back((sequence, nudge));
            }
        }
        self.queue.drain(..self.queue.len().saturating_sub(LONGEST_QUEUE));
    }

    /// A tick takes one nudge, so sending more of them makes nobody faster.
    pub fn next_steering(&mut self) -> Steering {
        match self.queue.pop_front() {
            Some(next) => (self.applied, self.starved_ticks) = (next, 0),
            None => self.starved_ticks += 1,
        }
        if self.starved_ticks > HOLD_TICKS { Steering::default() } else { self.applied.1.into() }
    }

    pub fn snapshot(&mut self, world: &World, own: &Planet) -> Snapshot {
        let delta = self.encoder.encode(world.tick, Sight::capture(world, own, self.aspect));
        Snapshot { visit: self.visit, applied: self.applied.0, delta }
    }
}
