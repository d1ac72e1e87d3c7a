use lander::{Deed, World, autopilot, tuning::*, world::Phase};
use netcode::FixedStep;

const PILOTS: u32 = 3;
const MOST_STEPS_AT_ONCE: u32 = 6;

/// Autopilots who fight behind the start card.
pub struct Skirmish {
    pub world: World,
    clock: FixedStep,
}

impl Skirmish {
    pub fn new(now: f64, seed: u64) -> Self {
        let (world, clock) = (World::new(seed), FixedStep::new(now, STEP_SECONDS.into(), MOST_STEPS_AT_ONCE));
        let mut skirmish = Self { world, clock };
        (1..=PILOTS).for_each(|player| skirmish.world.apply(player, &Deed::Join(String::new())));
        while skirmish.world.phase != Phase::Flight {
            skirmish.step();
        }
        skirmish
    }

    /// Returns how much of the next step has passed.
    pub fn advance(&mut self, now: f64) -> f32 {
        (0..self.clock.advance(now)).for_each(|_| self.step());
        self.clock.phase(now)
    }

    fn step(&mut self) {
        for player in 1..=PILOTS {
            let deeds = match self.world.pilot(player).and_then(|pilot| pilot.lander.as_ref()) {
                Some(lander) => autopilot::deeds(&self.world, player, lander),
                None => vec![Deed::Ready(true)],
            };
            deeds.iter().for_each(|deed| self.world.apply(player, deed));
        }
        self.world.advance([]);
    }
}
