use lander::{
    autopilot,
    tuning::*,
    world::{Fate, Fault, Terrain, terrain::*},
};

use crate::*;

/// A lander with no net force on it meets the wide pad, `off_centre` from its middle.
fn touch_down(tilt: f32, velocity: [f32; 2], off_centre: f32) -> (Fate, u16) {
    let mut world = flight(1, 1);
    let at = world.terrain.pads[0].centre + Vec2::new(off_centre, LANDER_RADIUS + 0.1);
    place(&mut world, 1, at.with_x(wrap(at.x)), velocity);
    lander(&mut world, 1).tilt = tilt;
    run_until(&mut world, |world| world.phase == Phase::Results);
    (lander(&mut world, 1).fate.unwrap(), scores(&world)[0])
}

const LANDED: (Fate, u16) = (Fate::Landed, 2);

#[test]
fn a_landing_allows_five_degrees_of_tilt_either_way() {
    for side in [-1.0, 1.0] {
        assert_eq!(touch_down(5.0 * side, [0.0, -5.0], 0.0), LANDED);
        assert_eq!(touch_down(5.01 * side, [0.0, -5.0], 0.0), (Fate::Crashed(Fault::Tilt), 0));
    }
}

#[test]
fn a_landing_allows_a_drift_of_ten_either_way() {
    for side in [-1.0, 1.0] {
        assert_eq!(touch_down(0.0, [10.0 * side, -5.0], 0.0), LANDED);
        assert_eq!(touch_down(0.0, [10.01 * side, -5.0], 0.0), (Fate::Crashed(Fault::Drift), 0));
    }
}

#[test]
fn a_landing_allows_a_descent_of_twenty() {
    assert_eq!(touch_down(0.0, [0.0, -20.0], 0.0), LANDED);
    assert_eq!(touch_down(0.0, [0.0, -20.01], 0.0), (Fate::Crashed(Fault::Descent), 0));
}

#[test]
fn a_landing_needs_the_landers_middle_over_the_pad() {
    for side in [-1.0, 1.0] {
        assert_eq!(touch_down(0.0, [0.0, -5.0], 29.9 * side), LANDED);
        assert_eq!(touch_down(0.0, [0.0, -5.0], 30.1 * side), (Fate::Crashed(Fault::OffPad), 0));
    }
}

#[test]
fn the_ground_does_not_slow_a_lander_before_it_is_judged() {
    for height in (0..40).map(|tenth| 12.0 + tenth as f32 / 10.0) {
        for (descent, fate) in
            [(19.9, Fate::Landed), (20.1, Fate::Crashed(Fault::Descent)), (490.0, Fate::Crashed(Fault::Descent))]
        {
            let mut world = flight(2, 1);
            let over = world.terrain.pads[1].centre + Vec2::Y * height;
            place(&mut world, 1, over, [0.0, -descent]);
            run_until(&mut world, |world| world.phase == Phase::Results);
            assert_eq!(lander(&mut world, 1).fate, Some(fate), "from {height} at {descent}");
        }
    }
}

#[test]
fn a_wide_pad_scores_two_and_a_narrow_one_four() {
    let score = |pad: usize| {
        let mut world = flight(3, 1);
        approach(&mut world, 1, pad);
        run(&mut world, SECOND);
        (world.terrain.pads[pad].width, scores(&world)[0])
    };
    assert_eq!([0, 1, 2].map(score), [(60.0, 2), (30.0, 4), (30.0, 4)]);
}

#[test]
fn every_terrain_has_level_pads_and_meets_itself_at_the_edge() {
    for terrain in (0..500).map(Terrain::from) {
        assert_near(terrain.height_at(WORLD_SIZE - 0.001), terrain.height_at(0.0), 0.01);
        assert!((0..100).all(|column| GROUND_HEIGHTS.contains(&terrain.corner(column).y)));
        for pad in terrain.pads {
            let heights = (-5..=5).map(|tenth| terrain.height_at(pad.centre.x + pad.width * tenth as f32 / 10.0));
            assert!(heights.into_iter().all(|height| height == pad.centre.y));
        }
    }
}

#[test]
fn a_tank_is_enough_to_land_with_plenty_to_spare() {
    for seed in 0..30 {
        let mut world = flight(seed, 1);
        while world.phase == Phase::Flight {
            let controls = lander(&mut world, 1).clone();
            autopilot::deeds(&world, 1, &controls).iter().for_each(|deed| world.apply(1, deed));
            run(&mut world, 3);
        }
        let lander = lander(&mut world, 1);
        assert!(lander.fate == Some(Fate::Landed) && lander.fuel > FULL_TANK / 2, "seed {seed}: {lander:?}");
    }
}
