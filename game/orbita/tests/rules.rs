//! What holds in every game, whatever the level, the seed and the steering.

use glam::Vec2;
use orbita::tuning::{DIGESTION, SHIELD_TIME, SPAWN_GAP, START_MASS, TICK};
use orbita::{Event, Level, Outcome, Planet, Steering, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn worlds() -> impl Strategy<Value = World> {
    (prop_oneof![0..15u32, any::<u32>()], any::<u64>()).prop_map(|(level, seed)| World::new(Level::new(level), seed))
}

/// The steering of each tick, held for a second at a time. Some wishes are huge, infinite or not numbers.
fn flights() -> impl Strategy<Value = Vec<Steering>> {
    let axis = || prop_oneof![3 => -1.5f32..1.5, 1 => prop::num::f32::ANY];
    let second = (axis(), axis()).prop_map(|(x, y)| [Steering::new(Vec2::new(x, y)); 30]);
    prop::collection::vec(second, 1..20).prop_map(|seconds| seconds.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_steering_takes_a_planet_out_of_the_arena(mut world in worlds(), flight in flights()) {
        for steering in flight {
            world.step(steering);
            for planet in world.rivals.iter().map(|rival| &rival.planet).chain([&world.player]) {
                prop_assert!(planet.position.length() + planet.radius() <= world.level.arena_radius() + 0.01);
            }
        }
    }

    #[test]
    fn the_same_seed_and_steering_give_the_same_game(mut world in worlds(), flight in flights()) {
        let mut twin = world.clone();
        for steering in flight {
            prop_assert_eq!(world.step(steering), twin.step(steering));
        }
        prop_assert_eq!(world, twin);
    }

    #[test]
    fn the_player_grows_exactly_when_eating(mut world in worlds(), flight in flights()) {
        for steering in flight {
            let before = world.player.mass;
            let ate = world.step(steering).iter().any(|event| !matches!(event, Event::Ended(_)));
            prop_assert_eq!(world.player.mass.total_cmp(&before), ate.cmp(&false));
        }
    }

    #[test]
    fn a_level_begins_with_no_giant_near(world in worlds()) {
        let giants: Vec<_> = world.rivals.iter().filter(|rival| rival.planet.mass > START_MASS).collect();
        prop_assert!(!giants.is_empty());
        prop_assert!(giants.iter().all(|giant| giant.planet.gap_to(&world.player) >= SPAWN_GAP));
    }
}

/// A first level with no dust, and with one rival of `mass` on top of the player.
fn meeting(mass: f32) -> World {
    let mut world = World::new(Level::FIRST, 1);
    world.dust.clear();
    world.rivals[0].planet = Planet::at_rest(Vec2::X, mass);
    world
}

#[test]
fn a_smaller_planet_is_eaten_and_replaced() {
    let mut world = meeting(10.0);
    let rivals = world.rivals.len();
    assert!(matches!(world.step(Steering::default())[..], [Event::AtePlanet(_)]));
    assert_eq!(world.player.mass, START_MASS + 10.0 * DIGESTION);
    assert_eq!(world.rivals.len(), rivals);
}

#[test]
fn an_equal_planet_only_pushes() {
    let mut world = meeting(START_MASS);
    assert_eq!(world.step(Steering::default()), []);
    assert!(world.player.position.x < -10.0);
}

#[test]
fn a_bigger_planet_bounces_off_the_opening_shield() {
    let mut world = meeting(60.0);
    assert_eq!(world.step(Steering::default()), []);
    assert!(world.player.gap_to(&world.rivals[0].planet) > -0.01);
}

#[test]
fn a_bigger_planet_ends_the_game_once() {
    let mut world = meeting(60.0);
    world.ticks = (SHIELD_TIME / TICK).ceil() as u32;
    assert_eq!(world.step(Steering::default()), [Event::Ended(Outcome::Lost)]);
    let ended = world.clone();
    assert_eq!(world.step(Steering::new(Vec2::X)), []);
    assert_eq!(world, ended);
}

#[test]
fn a_comet_that_reaches_the_goal_wins_the_level() {
    let mut world = World::new(Level::FIRST, 1);
    world.player.mass = Level::FIRST.goal_mass() * 0.9;
    world.comet.position = Vec2::ZERO;
    assert!(matches!(world.step(Steering::default())[..], [.., Event::AteComet(_), Event::Ended(Outcome::Won)]));
}
