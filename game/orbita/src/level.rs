use std::{fmt, ops::Range};

use crate::tuning::{ARENA_RADIUS, GIANT_COUNT, GOAL_MASS, HARDEST_LEVEL, RIVAL_SIGHT, RIVAL_VIGOUR};

/// A level, counted from 1. There is no last one, but they stop getting harder, so any of them can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u32);

impl Level {
    pub const FIRST: Self = Self(1);

    pub fn new(number: u32) -> Self {
        Self(number).max(Self::FIRST)
    }

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub fn goal_mass(self) -> f32 {
        self.along(GOAL_MASS).round()
    }

    pub fn arena_radius(self) -> f32 {
        self.along(ARENA_RADIUS)
    }

    pub(crate) fn giant_count(self) -> usize {
        self.along(GIANT_COUNT).round() as usize
    }

    pub(crate) fn rival_vigour(self) -> f32 {
        self.along(RIVAL_VIGOUR)
    }

    pub(crate) fn rival_sight(self) -> f32 {
        self.along(RIVAL_SIGHT)
    }

    fn along(self, range: Range<f32>) -> f32 {
        let difficulty = (self.0.min(HARDEST_LEVEL) - 1) as f32 / (HARDEST_LEVEL - 1) as f32;
        range.start + (range.end - range.start) * difficulty
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goals_rise_until_the_hardest_level() {
        let goal = |number| Level::new(number).goal_mass();
        assert!((1..HARDEST_LEVEL).all(|number| goal(number) < goal(number + 1)));
        assert_eq!(goal(u32::MAX), goal(HARDEST_LEVEL));
    }

    #[test]
    fn counting_stops_at_both_ends() {
        assert_eq!(Level::new(0), Level::FIRST);
        assert_eq!(Level::new(u32::MAX).next(), Level::new(u32::MAX));
    }
}
