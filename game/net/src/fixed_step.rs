/// Turns the passing of time into whole ticks.
#[derive(Clone, Debug)]
pub struct FixedStep {
    tick: f64,
    max_catch_up: u32,
    /// When the last tick was due.
    last: f64,
}

impl FixedStep {
    /// `tick` is in seconds. Any backlog beyond `max_catch_up` ticks is dropped.
    pub fn new(now: f64, tick: f64, max_catch_up: u32) -> Self {
        Self { tick, max_catch_up, last: now }
    }

    /// How many ticks to run.
    pub fn advance(&mut self, now: f64) -> u32 {
        let due = ((now - self.last) / self.tick).floor().max(0.0);
        self.last += due * self.tick;
        (due as u32).min(self.max_catch_up)
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn phase(&self, now: f64) -> f32 {
        ((now - self.last) / self.tick).clamp(0.0, 1.0) as f32
    }

    pub fn next_due(&self) -> f64 {
        self.last + self.tick
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_runs_at_one_speed_on_every_display() {
        for hertz in [24, 60, 90, 144] {
            let mut step = FixedStep::new(0.0, 1.0 / 30.0, 4);
            let ticks: u32 = (1..=hertz * 10).map(|frame| step.advance(f64::from(frame) / f64::from(hertz))).sum();
            assert!((299..=300).contains(&ticks), "{ticks} ticks in 10 s at {hertz} Hz");
        }
    }

    #[test]
    fn the_backlog_of_a_long_stall_is_dropped() {
        let mut step = FixedStep::new(0.0, 0.25, 4);
        assert_eq!(step.advance(60.125), 4);
        assert_eq!((step.advance(60.125), step.phase(60.125), step.next_due()), (0, 0.5, 60.25));
    }
}
