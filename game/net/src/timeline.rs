use std::collections::VecDeque;

/// Bounds the memory of a page that is hidden, and so never samples.
const MOST_STATES: usize = 32;
/// The share of a state's lateness by which the clock is corrected, so that jitter averages out.
const EASING: f64 = 0.05;
/// A state that is this far from when it was expected resets the clock, in seconds.
const JUMP: f64 = 0.5;

/// States that arrive unevenly, played back smoothly a little in the past.
#[derive(Debug)]
pub struct Timeline<T> {
    states: VecDeque<(f64, T)>,
    /// Our clock minus the sender's, with the usual latency in it.
    offset: f64,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { states: VecDeque::new(), offset: 0.0 }
    }
}

impl<T> Timeline<T> {
    /// `sent` is in seconds on the sender's clock. A state that is not the newest is dropped.
    pub fn push(&mut self, now: f64, sent: f64, state: T) {
        if self.states.back().is_some_and(|(newest, _)| sent <= *newest) {
            return;
        }
        let lateness = now - sent - self.offset;
        self.offset += if self.states.is_empty() || lateness.abs() > JUMP { lateness } else { lateness * EASING };
        if self.states.len() == MOST_STATES {
            self.states.pop_front();
        }
        self.states.push_back((sent, state));
    }

    pub fn latest(&self) -> Option<&T> {
        self.states.back().map(|(_, state)| state)
    }

    /// The states on each side of the moment `delay` seconds ago, and how far it lies between them. It never
    /// extrapolates.
    pub fn sample(&self, now: f64, delay: f64) -> Option<(&T, &T, f32)> {
        let moment = now - self.offset - delay;
        let next = self.states.partition_point(|(sent, _)| *sent <= moment);
        let (from, before) = self.states.get(next.saturating_sub(1))?;
        Some(match self.states.get(next) {
            Some((to, after)) if next > 0 => (before, after, ((moment - from) / (to - from)) as f32),
            _ => (before, before, 0.0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lossy::{Conditions, Link};

    #[test]
    fn steady_motion_stays_steady_through_jitter_and_loss() {
        let mut link = Link::new(1, Conditions { loss: 0.05, delay: 0.08, jitter: 0.04 });
        let (mut timeline, mut shown) = (Timeline::default(), Vec::new());
        for frame in 0..600 {
            let now = f64::from(frame) / 60.0;
            if frame % 2 == 0 {
                link.send(now, now + 1000.0);
            }
            while let Some(sent) = link.receive(now) {
                timeline.push(now, sent, sent);
            }
            shown.extend(timeline.sample(now, 0.15).map(|(from, to, share)| from + (to - from) * f64::from(share)));
        }
        assert!(shown[30..].windows(2).all(|pair| (0.8..1.2).contains(&((pair[1] - pair[0]) * 60.0))));
    }

    #[test]
    fn playback_waits_at_the_newest_state() {
        let mut timeline = Timeline::default();
        assert_eq!(timeline.sample(0.0, 0.1), None);
        timeline.push(0.0, 5.0, 'a');
        timeline.push(0.1, 4.0, 'b');
        assert_eq!(timeline.sample(60.0, 0.1), Some((&'a', &'a', 0.0)));
    }
}
