use lander::{Turn, tuning::*};

use crate::*;

#[test]
fn the_throttle_stays_where_it_is_set() {
    for (notches, climb) in [(0, -40.0), (HOVER_THROTTLE, 0.0), (FULL_THROTTLE, 120.0), (u8::MAX, 120.0)] {
        let mut world = flight(1, 1);
        world.apply(1, &Deed::Throttle(notches));
        run(&mut world, SECOND);
        assert_near(lander(&mut world, 1).body.velocity.y, climb, 0.01);
    }
}

#[test]
fn a_lander_turns_a_right_angle_a_second_and_levels_the_short_way() {
    let mut world = flight(1, 1);
    world.apply(1, &Deed::Turn(Turn::Right));
    run(&mut world, SECOND);
    assert_eq!(lander(&mut world, 1).tilt, 90.0);
    assert!(lander(&mut world, 1).body.velocity.x > 20.0);
    run(&mut world, 80);
    assert_eq!(lander(&mut world, 1).tilt, -150.0);
    lander(&mut world, 1).body.position.y = 900.0;
    world.apply(1, &Deed::Turn(Turn::Level));
    run(&mut world, 105);
    assert_eq!(lander(&mut world, 1).tilt, 0.0);
}

#[test]
fn an_empty_tank_gives_no_thrust() {
    let mut world = flight(1, 1);
    lander(&mut world, 1).fuel = SECOND * u32::from(HOVER_THROTTLE);
    run(&mut world, 2 * SECOND);
    assert_near(lander(&mut world, 1).body.velocity.y, -GRAVITY, 0.01);
}

#[test]
fn the_world_wraps_sideways_and_has_a_ceiling() {
    let mut world = flight(1, 2);
    place(&mut world, 1, Vec2::new(990.0, 700.0), [30.0, 0.0]);
    place(&mut world, 2, Vec2::new(10.0, 980.0), [-30.0, 100.0]);
    run(&mut world, SECOND);
    assert_near(lander(&mut world, 1).body.position.distance(Vec2::new(20.0, 700.0)), 0.0, 0.1);
    assert_near(lander(&mut world, 2).body.position.distance(Vec2::new(980.0, 990.0)), 0.0, 0.1);
}

#[test]
fn landers_bounce_off_each_other_anywhere_even_across_the_edge() {
    for left in [485.0, 985.0] {
        let mut world = flight(1, 2);
        place(&mut world, 1, Vec2::new(left, 700.0), [25.0, 0.0]);
        place(&mut world, 2, Vec2::new((left + 30.0) % WORLD_SIZE, 700.0), [-25.0, 0.0]);
        run(&mut world, SECOND);
        assert_near(lander(&mut world, 1).body.velocity.x, -12.5, 0.5);
        assert_near(lander(&mut world, 2).body.velocity.x, 12.5, 0.5);
        assert!([1, 2].iter().all(|&player| (85..=86).contains(&lander(&mut world, player).health)));
    }
}
