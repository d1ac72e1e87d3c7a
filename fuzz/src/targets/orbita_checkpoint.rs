//! A checkpoint from a former host. A world that is accepted can be played on and handed over again.

use orbita::rules::{Steering, World};

use crate::Target;

pub const TARGET: Target = Target { name: "orbita_checkpoint", seeds, run };

fn play(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step(|_| Steering::default()));
}

fn seeds() -> Vec<Vec<u8>> {
    let mut world = World::new(1);
    Vec::from([1, 100, 900].map(|ticks| {
        play(&mut world, ticks);
        world.checkpoint()
    }))
}

fn run(input: &[u8]) {
    let Some(mut world) = World::restore(input) else { return };
    play(&mut world, 5);
    assert!(world.planets.iter().all(|planet| planet.body.position.is_finite() && planet.body.mass.is_finite()));
}
