use lander::{
    tuning::*,
    world::{Calibre, Fate, Rocket},
};

use crate::*;

/// Player 1 shoots straight up at player 2, or `wide` to one side. Player 3 is far away.
fn shoot(calibre: Calibre, wide: f32, health: u8) -> World {
    let mut world = flight(1, 3);
    place(&mut world, 1, Vec2::new(500.0, 600.0), [0.0; 2]);
    place(&mut world, 2, Vec2::new(500.0 + wide, 750.0), [0.0; 2]);
    place(&mut world, 3, Vec2::new(100.0, 750.0), [0.0; 2]);
    lander(&mut world, 2).health = health;
    world.apply(1, &Deed::Fire(calibre));
    run(&mut world, 90);
    world
}

fn healths(mut world: World) -> [u8; 3] {
    [1, 2, 3].map(|player| lander(&mut world, player).health)
}

#[test]
fn a_small_rocket_must_nearly_hit_and_a_big_one_need_not() {
    assert!(matches!(healths(shoot(Calibre::Small, 0.0, 100)), [100, 72..=78, 100]));
    assert_eq!(healths(shoot(Calibre::Small, 17.0, 100)), [100; 3]);
    assert!(matches!(healths(shoot(Calibre::Big, 30.0, 100)), [100, 38..=42, 100]));
    assert_eq!(healths(shoot(Calibre::Big, 37.0, 100)), [100; 3]);
}

#[test]
fn a_lander_with_no_health_left_is_wrecked_by_whoever_fired() {
    let mut world = shoot(Calibre::Small, 0.0, 10);
    assert_eq!(lander(&mut world, 2).fate, Some(Fate::Wrecked(1)));
    assert!(world.rockets.is_empty());
}

#[test]
fn a_rocket_that_falls_back_hurts_its_owner() {
    let mut world = flight(1, 1);
    world.apply(1, &Deed::Fire(Calibre::Small));
    lander(&mut world, 1).body.velocity = Vec2::ZERO;
    run_until(&mut world, |world| world.rockets.is_empty());
    assert!((70..=72).contains(&lander(&mut world, 1).health));
}

#[test]
fn firing_recoils() {
    for (calibre, recoil) in [(Calibre::Small, -5.5), (Calibre::Big, -24.0)] {
        let mut world = flight(1, 1);
        world.apply(1, &Deed::Fire(calibre));
        run(&mut world, 5);
        assert_near(lander(&mut world, 1).body.velocity.y, recoil, 0.01);
    }
}

#[test]
fn five_small_rockets_refill_one_every_three_seconds_and_the_big_one_in_ten() {
    for (calibre, expected) in [(Calibre::Small, &[0, 12, 24, 36, 48, 180, 360, 540][..]), (Calibre::Big, &[0, 600])] {
        let mut world = flight(1, 1);
        let fires = |_: &Step| {
            place(&mut world, 1, Vec2::splat(600.0), [0.0; 2]);
            world.rockets.clear();
            world.apply(1, &Deed::Fire(calibre));
            world.advance([]);
            !world.rockets.is_empty()
        };
        assert_eq!((0..700).filter(fires).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_rocket_bounces() {
    let mut world = flight(1, 1);
    let body = Body { position: world.terrain.pads[0].centre + Vec2::Y * 10.0, velocity: Vec2::Y * -200.0 };
    world.rockets.push(Rocket { body, calibre: Calibre::Small, owner: 1, steps_left: ROCKET_LIFE });
    run(&mut world, 10);
    assert_near(world.rockets[0].body.velocity.y, 200.0 * ROCKET_BOUNCE, 10.0);
}

#[test]
fn rockets_last_fifteen_seconds_and_never_go_through_the_ground() {
    let mut world = flight(1, 1);
    let mut random = netcode::Random::new(1);
    place(&mut world, 1, Vec2::splat(980.0), [0.0; 2]);
    for index in 0..80 {
        let velocity = Vec2::new(random.within(-60.0..60.0), random.within(-200.0..0.0));
        let body = Body { position: Vec2::new(index as f32 * 12.0, 400.0), velocity };
        world.rockets.push(Rocket { body, calibre: Calibre::Small, owner: 1, steps_left: ROCKET_LIFE });
    }
    run(&mut world, 15 * SECOND - 1);
    assert_eq!(world.rockets.len(), 80);
    run(&mut world, 1);
    assert!(world.rockets.is_empty());
}

#[test]
fn nobody_can_fire_during_the_countdown() {
    let mut world = lobby(1, 1);
    world.apply(1, &Deed::Ready(true));
    run(&mut world, 1);
    world.apply(1, &Deed::Fire(Calibre::Big));
    assert!(world.phase == Phase::Countdown && world.rockets.is_empty());
}
