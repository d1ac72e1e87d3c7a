//! Snapshots as differences from the last one that the receiver acknowledged, so that any of them may be lost.
//!
//! What stands still costs nothing, and what moves costs two bytes and about one for each field that changed.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

/// How many frames each side keeps to serve as baselines.
const HISTORY: usize = 32;

/// The fields of each entity, by its id. `N` is at most 32, and the first 7 fields are the cheapest to change.
pub type Frame<const N: usize> = BTreeMap<u32, [i32; N]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delta {
    pub tick: u32,
    /// How many ticks older the baseline is, or 0 for none.
    baseline_age: u32,
    gone: Vec<u32>,
    /// An entity's id, and a bit for each field that has a value in `steps`.
    changed: Vec<(u32, u32)>,
    steps: Vec<i32>,
}

#[derive(Debug, Default)]
pub struct Encoder<const N: usize> {
    sent: VecDeque<(u32, Frame<N>)>,
    acknowledged: Option<u32>,
}

impl<const N: usize> Encoder<N> {
    /// A tick that was never sent, or is no news, is ignored.
    pub fn acknowledge(&mut self, tick: u32) {
        if let Some(index) = self.sent.iter().position(|(sent, _)| *sent == tick) {
            self.sent.drain(..index);
            self.acknowledged = Some(tick);
        }
    }

    /// Each `tick` must be later than the last.
    pub fn encode(&mut self, tick: u32, frame: Frame<N>) -> Delta {
        let nothing = (tick, Frame::new());
        let (since, baseline) =
            self.sent.front().filter(|(sent, _)| Some(*sent) == self.acknowledged).unwrap_or(&nothing);
        let gone = baseline.keys().filter(|id| !frame.contains_key(id)).copied().collect();
        let mut delta = Delta { tick, baseline_age: tick - since, gone, changed: Vec::new(), steps: Vec::new() };
        for (id, fields) in frame.iter().filter(|(id, fields)| baseline.get(id) != Some(fields)) {
            let (before, mut mask) = (baseline.get(id).unwrap_or(&[0; N]), 0);
            for field in (0..N).filter(|&field| fields[field] != before[field]) {
                mask |= 1 << field;
                delta.steps.push(fields[field].wrapping_sub(before[field]));
            }
            delta.changed.push((*id, mask));
        }
        remember(&mut self.sent, tick, frame);
        delta
    }
}

#[derive(Debug)]
pub struct Decoder<const N: usize> {
    received: VecDeque<(u32, Frame<N>)>,
    most_entities: usize,
}

impl<const N: usize> Decoder<N> {
    pub fn new(most_entities: usize) -> Self {
        Self { received: VecDeque::new(), most_entities }
    }

    /// The tick to acknowledge.
    pub fn latest(&self) -> Option<u32> {
        self.received.back().map(|(tick, _)| *tick)
    }

    /// `None` for a delta that is malformed, too large, or no newer than the last.
    pub fn decode(&mut self, delta: &Delta) -> Option<&Frame<N>> {
        if Some(delta.tick) <= self.latest() {
            return None;
        }
        let mut frame = match delta.baseline_age {
            0 => Frame::new(),
            age => self.received.iter().find(|(tick, _)| delta.tick - tick == age)?.1.clone(),
        };
        for id in &delta.gone {
            frame.remove(id);
        }
        let mut steps = delta.steps.iter();
        for (id, mask) in &delta.changed {
            let fields = frame.entry(*id).or_insert([0; N]).iter_mut().enumerate();
            for (_, field) in fields.filter(|(index, _)| mask >> index & 1 == 1) {
                *field = field.wrapping_add(*steps.next()?);
            }
        }
        if steps.len() > 0 || frame.len() > self.most_entities {
            return None;
        }
        remember(&mut self.received, delta.tick, frame);
        self.received.back().map(|(_, frame)| frame)
    }
}

fn remember<const N: usize>(history: &mut VecDeque<(u32, Frame<N>)>, tick: u32, frame: Frame<N>) {
    if history.len() == HISTORY {
        history.pop_front();
    }
    history.push_back((tick, frame));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lossy::{Conditions, Link};
    use crate::{Random, codec};

    #[test]
    fn every_frame_that_gets_through_a_bad_link_is_exact() {
        let conditions = Conditions { loss: 0.3, delay: 0.1, jitter: 0.2 };
        let (mut down, mut up) = (Link::new(1, conditions), Link::new(2, conditions));
        let (mut encoder, mut decoder) = (Encoder::default(), Decoder::new(20));
        let (mut random, mut frames, mut decoded) = (Random::new(3), vec![Frame::<2>::new()], 0);
        for tick in 1..1000 {
            let (now, mut frame) = (f64::from(tick) / 30.0, frames[tick as usize - 1].clone());
            frame.remove(&random.below(20));
            frame.insert(random.below(20), [random.bits() as i32, random.below(2) as i32]);
            frames.push(frame.clone());
            // An outage that is longer than the history.
            up.set_cut((300..400).contains(&tick));
            down.send(now, encoder.encode(tick, frame));
            while let Some(delta) = down.receive(now) {
                if let Some(frame) = decoder.decode(&delta) {
                    assert_eq!(*frame, frames[delta.tick as usize]);
                    up.send(now, delta.tick);
                    decoded += 1;
                }
            }
            up.receive(now).into_iter().for_each(|tick| encoder.acknowledge(tick));
        }
        assert!(decoded > 350, "{decoded}");
    }

    #[test]
    fn what_stands_still_costs_nothing() {
        let (mut encoder, frame) = (Encoder::default(), (0..100).map(|id| (id, [9000, 9000])).collect::<Frame<2>>());
        encoder.encode(1, frame.clone());
        encoder.acknowledge(1);
        assert_eq!(codec::encode(&encoder.encode(2, frame)).len(), 5);
    }

    #[test]
    fn a_frame_with_too_many_entities_is_refused() {
        let delta = Encoder::default().encode(1, (0..3).map(|id| (id, [0])).collect());
        assert_eq!(Decoder::<1>::new(2).decode(&delta), None);
        assert!(Decoder::<1>::new(3).decode(&delta).is_some());
    }
}
