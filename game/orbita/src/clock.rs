use crate::tuning::{MAX_CATCH_UP, TICK};

/// Turns frames of any length into whole ticks.
#[derive(Debug, Default)]
pub struct Clock {
    phase: f32,
}

impl Clock {
    /// Lets `seconds` pass, and returns how many ticks to run.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        let due = self.phase + seconds.max(0.0) / TICK;
        self.phase = due.fract();
        (due as u32).min(MAX_CATCH_UP)
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn phase(&self) -> f32 {
        self.phase
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_runs_at_one_speed_on_every_display() {
        for hertz in [24, 60, 90, 144] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..hertz * 10).map(|_| clock.advance(1.0 / hertz as f32)).sum();
            assert!((299..=300).contains(&ticks), "{ticks} ticks in 10 s at {hertz} Hz");
        }
    }

    #[test]
    fn the_backlog_of_a_long_stall_is_dropped() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(60.0), MAX_CATCH_UP);
        assert_eq!(clock.advance(0.0), 0);
    }
}
