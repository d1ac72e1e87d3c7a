//! A pilot that fights for a while and then makes for the nearest pad. It flies the bots, and the players of tests.

use std::ops::Range;

use netcode::Random;

use crate::{
    Deed, PlayerId, Turn, Vec2, World,
    tuning::*,
    world::{Calibre, Lander, Phase, terrain::way},
};

/// How quickly it closes a gap in place, and one in speed, as shares a second.
/// The throttle answers sooner than the tilt.
const PLACE_GAIN: f32 = 0.4;
const SPEED_GAIN: Vec2 = Vec2::new(1.3, 2.6);
const CRUISING_SPEED: f32 = 55.0;
const TOUCHDOWN_SPEED: f32 = 11.0;
const CLEARANCE: f32 = 50.0;
/// Below this altitude it stays upright.
const FINAL_APPROACH: f32 = 8.0;
const STEEPEST_DEGREES: f32 = 45.0;
const TILT_SLACK_DEGREES: f32 = 4.0;

/// How long it fights before it comes down, in seconds. This is a newcomer's time in which to land first.
const PATIENCE: Range<f32> = 14.0..30.0;
const FIGHTING_HEIGHT: f32 = START_HEIGHT - 60.0;
/// It turns its nose to a rival for the last part of each bout, and rights itself in the rest.
const BOUT: Range<f32> = 5.5..8.0;
const ATTACK_SECONDS: f32 = 1.7;
const SAFE_ALTITUDE: f32 = 130.0;
const FIRING_RANGE: f32 = 380.0;
const STEEPEST_AIM_DEGREES: f32 = 125.0;
const AIM_ERROR_DEGREES: f32 = 9.0;

/// What it would do now that it is not already doing, with `lander` as its controls stand.
pub fn deeds(world: &World, player: PlayerId, lander: &Lander) -> Vec<Deed> {
    if world.phase != Phase::Flight || lander.fate.is_some() {
        return Vec::new();
    }
    let (seconds, mut temper) = (seconds_flown(world), Random::new(world.terrain.seed ^ u64::from(player)));
    let target = nearest_rival(world, player, lander).filter(|_| seconds < temper.within(PATIENCE));
    let push =
        (wanted_velocity(world, lander, target.is_some()) - lander.body.velocity) * SPEED_GAIN + Vec2::Y * GRAVITY;

    let (bout, error) = (temper.within(BOUT), temper.within(-AIM_ERROR_DEGREES..AIM_ERROR_DEGREES));
    let may_attack = seconds % bout > bout - ATTACK_SECONDS && lander.altitude(&world.terrain) > SAFE_ALTITUDE;
    let aim = target.filter(|_| may_attack).and_then(|rival| aim_at(rival, lander)).map(|tilt| tilt + error);
    let lean = push.x.atan2(push.y.max(GRAVITY / 2.0)).to_degrees().clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES);

    let turn = match aim.unwrap_or(lean) - lander.tilt {
        _ if lander.altitude(&world.terrain) < FINAL_APPROACH => Turn::Level,
        error if error > TILT_SLACK_DEGREES => Turn::Right,
        error if error < -TILT_SLACK_DEGREES => Turn::Left,
        _ => Turn::Hold,
    };
    let notches = if lander.nose().y < 0.5 { 0.0 } else { push.y / lander.nose().y / FULL_THRUST };
    let throttle = (notches * f32::from(FULL_THROTTLE)).round().clamp(1.0, FULL_THROTTLE.into()) as u8;
    let shot = Calibre::ALL.into_iter().rfind(|&it| aim.is_some() && turn == Turn::Hold && lander.can_fire(it));

    let turn = (turn != lander.turn).then_some(Deed::Turn(turn));
    let throttle = (throttle != lander.throttle).then_some(Deed::Throttle(throttle));
    [turn, throttle, shot.map(Deed::Fire)].into_iter().flatten().collect()
}

fn seconds_flown(world: &World) -> f32 {
    FLIGHT_TIME.saturating_sub(world.timer) as f32 * STEP_SECONDS
}

fn nearest_rival<'a>(world: &'a World, player: PlayerId, lander: &Lander) -> Option<&'a Lander> {
    let distance = |rival: &Lander| way(lander.body.position, rival.body.position).length();
    let rivals = world.pilots.iter().filter(|pilot| pilot.id != player).filter_map(|pilot| pilot.flying());
    rivals.min_by(|one, other| distance(one).total_cmp(&distance(other)))
}

/// The tilt at which a rocket would meet the rival, if it holds its course.
fn aim_at(rival: &Lander, lander: &Lander) -> Option<f32> {
    let apart = way(lander.body.position, rival.body.position);
    let seconds = apart.length() / SMALL_ROCKET.muzzle_speed;
    let lead = apart + (rival.body.velocity - lander.body.velocity + Vec2::Y * GRAVITY * seconds / 2.0) * seconds;
    Some(lead.x.atan2(lead.y).to_degrees())
        .filter(|it| it.abs() < STEEPEST_AIM_DEGREES && apart.length() < FIRING_RANGE)
}

fn wanted_velocity(world: &World, lander: &Lander, is_fighting: bool) -> Vec2 {
    let (at, terrain) = (lander.body.position, &world.terrain);
    let pad = terrain.nearest_pad(at);
    let across = way(at, pad.centre).x;
    if is_fighting {
        return Vec2::new(0.0, (FIGHTING_HEIGHT - at.y) * PLACE_GAIN);
    }
    let climb = if across.abs() < pad.width / 2.0 - LANDER_RADIUS / 2.0 {
        -TOUCHDOWN_SPEED - lander.altitude(terrain) * PLACE_GAIN
    } else {
        let peak =
            (0..=10u8).map(|tenth| terrain.height_at(at.x + across * f32::from(tenth) / 10.0)).fold(0.0, f32::max);
        (peak + CLEARANCE - at.y) * PLACE_GAIN
    };
    Vec2::new(across * PLACE_GAIN, climb).clamp_length_max(CRUISING_SPEED)
}
