use netcode::{FixedStep, Timeline};

use super::{INTERPOLATION_DELAY, Scene};
use crate::protocol::Sight;
use crate::rules::{Steering, World};
use crate::tuning::{MAX_CATCH_UP, TICK};

/// In ticks: enough for the bots to have reached the stars.
const HEAD_START: u32 = 100;

/// A world of bots alone, seen from one of the giants, to play behind the start card.
pub struct Showcase {
    world: World,
    clock: FixedStep,
    timeline: Timeline<Sight>,
}

impl Showcase {
    pub fn new(now: f64, seed: u64) -> Self {
        let clock = FixedStep::new(now, TICK.into(), MAX_CATCH_UP);
        let mut world = World::new(seed);
        (0..HEAD_START).for_each(|_| world.step(|_| Steering::default()));
        Self { world, clock, timeline: Timeline::default() }
    }

    pub fn scene(&mut self, now: f64, aspect: f32) -> Option<Scene> {
        for _ in 0..self.clock.advance(now) {
            self.world.step(|_| Steering::default());
            let frame = Sight::capture(&self.world, self.world.planets.first()?, aspect);
            self.timeline.push(
                now,
                f64::from(self.world.tick) * f64::from(TICK),
                Sight::read(&frame)?.at(self.world.tick),
            );
        }
        let (before, after, share) = self.timeline.sample(now, INTERPOLATION_DELAY)?;
        let mut own = after.own;
        if own.deaths == before.own.deaths && before.own.swallowed_by.is_none() {
            own.body.position = before.own.body.position.lerp(own.body.position, share);
        }
        Some(Scene::between(own, after, before, after, share))
    }
}
