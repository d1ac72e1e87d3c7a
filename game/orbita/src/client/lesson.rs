//! Teaches the slingshot in a new player's first minute, one step at a time.

use glam::Vec2;

use super::Scene;
use crate::rules::physics::SourceKind;
use crate::tuning::SLINGSHOT_BOOST;

/// In seconds of play, like the one below.
const LENGTH: f32 = 60.0;
/// How long the last step stays up.
const PRAISE: f32 = 5.0;
/// How near to a star's burn zone it is time to aim, in world units.
const AIMING_GAP: f32 = 380.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    /// Fly to the star that is here.
    Approach(Vec2),
    Graze,
    Escape,
    Hold,
}

pub struct Lesson {
    seconds_left: f32,
    is_learnt: bool,
}

impl Lesson {
    pub fn new(is_learnt: bool) -> Self {
        Self { seconds_left: if is_learnt { 0.0 } else { LENGTH }, is_learnt }
    }

    /// The player has flown a slingshot, and needs no lesson again.
    pub fn is_learnt(&self) -> bool {
        self.is_learnt
    }

    /// What to tell the player, `seconds` after the last time. A burning one is always told the way out.
    pub fn advance(&mut self, seconds: f32, scene: &Scene) -> Option<Hint> {
        let body = Some(scene.own.body).filter(|_| scene.own.swallowed_by.is_none())?;
        self.seconds_left -= seconds;
        if scene.is_burning() {
            return Some(Hint::Escape);
        }
        let stars = scene.chart.sources.iter().filter(|source| source.kind == SourceKind::Star);
        let gaps = stars.map(|star| (star.position.distance(body.position) - star.burn_radius(), star.position));
        let (gap, star) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        // Only on the way out is it clear that the pass was no crash.
        let is_leaving = gap < AIMING_GAP && body.velocity.dot(body.position - star) > 0.0;
        if !self.is_learnt && is_leaving && body.boost() >= SLINGSHOT_BOOST {
            (self.is_learnt, self.seconds_left) = (true, PRAISE);
        }
        let hint = match gap {
            _ if self.is_learnt => Hint::Hold,
            ..AIMING_GAP => Hint::Graze,
            _ => Hint::Approach(star),
        };
        (self.seconds_left > 0.0).then_some(hint)
    }
}
