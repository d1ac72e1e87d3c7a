//! The rules, on worlds set up by hand.

mod combat;
mod flying;
mod landing;
mod rounds;

use lander::{
    Deed, PlayerId, Step, Vec2, World,
    world::{Body, Lander, Phase},
};

/// Players are numbered from 1.
fn lobby(seed: u64, players: PlayerId) -> World {
    let mut world = World::new(seed);
    (1..=players).for_each(|player| world.apply(player, &Deed::Join(format!("P{player}"))));
    world
}

fn flight(seed: u64, players: PlayerId) -> World {
    let mut world = lobby(seed, players);
    (1..=players).for_each(|player| world.apply(player, &Deed::Ready(true)));
    run_until(&mut world, |world| world.phase == Phase::Flight);
    world
}

fn run(world: &mut World, steps: Step) {
    (0..steps).for_each(|_| world.advance([]));
}

#[track_caller]
fn run_until(world: &mut World, holds: impl Fn(&World) -> bool) -> Step {
    let start = world.step;
    while !holds(world) {
        assert!(world.step - start < 10_000, "it never held");
        world.advance([]);
    }
    world.step - start
}

fn lander(world: &mut World, player: PlayerId) -> &mut Lander {
    world.pilots.iter_mut().find(|pilot| pilot.id == player).unwrap().lander.as_mut().unwrap()
}

fn place(world: &mut World, player: PlayerId, position: Vec2, velocity: [f32; 2]) {
    lander(world, player).body = Body { position, velocity: velocity.into() };
}

/// Puts a lander just over a pad, and sinking gently.
fn approach(world: &mut World, player: PlayerId, pad: usize) {
    let over = world.terrain.pads[pad].centre + Vec2::Y * 11.0;
    place(world, player, over, [0.0, -10.0]);
}

fn scores(world: &World) -> Vec<u16> {
    world.pilots.iter().map(|pilot| pilot.score).collect()
}

#[track_caller]
fn assert_near(value: f32, expected: f32, slack: f32) {
    assert!((value - expected).abs() <= slack, "{value} is not within {slack} of {expected}");
}
