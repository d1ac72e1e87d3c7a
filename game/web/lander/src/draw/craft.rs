//! Landers and rockets.

use lander::{
    Vec2,
    tuning::*,
    world::{Fate, Lander, Phase, Rocket},
};
use netcode::Random;

use super::{
    palette::{self, *},
    pen::{Nib, Pen},
};
use crate::scene::Scene;

/// Below this altitude the engine raises dust.
const DUSTY: f32 = 45.0;
const TRAIL_SECONDS: f32 = 0.16;

pub fn draw(pen: &mut Pen, scene: &Scene) {
    let (camera, world) = (pen.camera, scene.world);
    for rocket in &world.rockets {
        let colour = world.pilot(rocket.owner).map_or(STEEL, |pilot| palette::pilot(pilot.colour));
        let position = rocket.body.position + rocket.body.velocity * scene.phase * STEP_SECONDS;
        camera.copies(position, 60.0).for_each(|at| draw_rocket(pen, rocket, at, colour));
    }
    for (pilot, lander, position) in scene.landers() {
        let (colour, is_ours) = (palette::pilot(pilot.colour), Some(pilot.id) == scene.player);
        for at in camera.copies(position, 100.0) {
            match lander.fate {
                None => {
                    if world.phase != Phase::Results {
                        exhaust(pen, scene, lander, at);
                    }
                    if is_ours {
                        sights(pen, scene, lander, at, colour);
                    }
                    hull(pen, at, lander.nose(), colour);
                    wounds(pen, scene, lander, at, colour);
                }
                Some(Fate::Landed) => hull(pen, at, Vec2::Y, colour),
                Some(Fate::Crashed(_)) => wreck(pen, scene, at, colour),
                Some(Fate::Wrecked(_)) => {}
            }
        }
    }
}

fn hull(pen: &mut Pen, at: Vec2, nose: Vec2, colour: Colour) {
    let on = |x: f32, y: f32| at - nose.perp() * x + nose * y;
    pen.spot(Nib::Glow, at, 26.0, colour.light(0.18));
    for side in [-1.0, 1.0] {
        pen.line(on(5.0 * side, -2.0), on(8.8 * side, -9.3), 0.65, STEEL);
        pen.line(on(3.5 * side, -4.5), on(7.4 * side, -6.6), 0.4, STEEL);
        pen.line(on(7.2 * side, -9.5), on(10.4 * side, -9.5), 0.6, WHITE);
    }
    pen.stroke(Nib::Solid, [on(0.0, -4.0), on(0.0, -5.6)], [1.4, 2.1], SHADED_ROCK.toward(STEEL, 0.4));
    pen.line(on(0.0, 7.0), on(0.0, 11.2), 1.0, STEEL);
    pen.spot(Nib::Solid, on(0.0, 3.2), 5.8, colour.toward(NIGHT, 0.3));
    pen.spot(Nib::Solid, on(-0.5, 3.7), 5.0, colour);
    pen.line(on(-1.6, 4.2), on(1.6, 4.2), 1.9, NIGHT);
    pen.line(on(-1.8, 4.8), on(-0.6, 4.8), 0.5, WHITE.faded(0.8));
    pen.line(on(-5.0, -2.7), on(5.0, -2.7), 2.3, FOIL.toward(NIGHT, 0.35));
    pen.line(on(-5.2, -1.9), on(5.2, -1.9), 1.7, FOIL);
}

fn exhaust(pen: &mut Pen, scene: &Scene, lander: &Lander, at: Vec2) {
    let (power, back, seconds) = (lander.power(), -lander.nose(), scene.seconds());
    if power == 0.0 {
        return;
    }
    let flicker = 1.0 + 0.09 * (seconds * 47.0).sin() + 0.06 * (seconds * 83.0).sin();
    let (nozzle, jet) = (at + back * 8.5, back * (3.0 + 42.0 * power) * flicker);
    pen.stroke(Nib::Glow, [nozzle, nozzle + jet], [11.0 + 8.0 * power, 6.0], FIRE.light(0.55));
    pen.stroke(Nib::Solid, [nozzle, nozzle + jet], [2.2 + power, 0.2], FIRE.light(0.9));
    pen.stroke(Nib::Solid, [nozzle, nozzle + jet * 0.55], [1.5 + power * 0.6, 0.2], HEAT);

    let (altitude, mut random) = (lander.altitude(&scene.world.terrain), Random::new(1));
    for _ in 0..if altitude < DUSTY && back.y < -0.5 { 14 } else { 0 } {
        let age = (seconds * 1.6 + random.share()).fract();
        let x = at.x + back.x * altitude + random.within(-38.0..38.0) * age;
        let puff = Vec2::new(x, scene.world.terrain.height_at(x) + random.within(1.0..9.0) * age);
        pen.spot(Nib::Glow, puff, 4.0 + 8.0 * age, RIM.faded((1.0 - age) * (1.0 - altitude / DUSTY) * power.sqrt()));
    }
}

/// Marks the player's own lander, and where a small rocket would go.
fn sights(pen: &mut Pen, scene: &Scene, lander: &Lander, at: Vec2, colour: Colour) {
    if scene.world.phase == Phase::Countdown {
        let pulse = scene.seconds().fract();
        pen.spot(Nib::Shell, at, 46.0 - 24.0 * pulse, colour.light(0.7 * pulse));
    }
    let velocity = lander.body.velocity + lander.nose() * SMALL_ROCKET.muzzle_speed;
    for dot in 1..=7u8 {
        let seconds = f32::from(dot) * 0.07;
        let point = at + lander.nose() * LANDER_RADIUS + (velocity - Vec2::Y * GRAVITY * seconds / 2.0) * seconds;
        pen.spot(Nib::Solid, point, 1.2 / pen.camera.scale, colour.light(0.55 - seconds));
    }
}

fn wounds(pen: &mut Pen, scene: &Scene, lander: &Lander, at: Vec2, colour: Colour) {
    let (health, left) = (f32::from(lander.health) / f32::from(FULL_HEALTH), at + Vec2::new(-10.0, 17.0));
    if health < 1.0 {
        pen.line(left, left + Vec2::X * 20.0, 1.5, NIGHT.faded(0.7));
        pen.line(left, left + Vec2::X * 20.0 * health, 0.9, colour);
    }
    if health < 0.5 {
        smoke(pen, scene, at, Vec2::Y * 14.0 - lander.body.velocity * 0.5);
    }
}

fn wreck(pen: &mut Pen, scene: &Scene, at: Vec2, colour: Colour) {
    let ground = |across: f32, up: f32| Vec2::new(at.x + across, scene.world.terrain.height_at(at.x + across) + up);
    pen.spot(Nib::Glow, ground(0.0, 2.0), 18.0, FIRE.light(0.4 + 0.1 * (scene.seconds() * 9.0).sin()));
    pen.spot(Nib::Solid, ground(-3.0, 2.0), 3.8, colour.toward(NIGHT, 0.6));
    pen.line(ground(1.0, 1.0), ground(7.0, 3.0), 1.6, FOIL.toward(NIGHT, 0.5));
    pen.line(ground(-8.0, 0.0), ground(-12.0, 6.0), 0.6, STEEL);
    smoke(pen, scene, ground(0.0, 3.0), Vec2::new(6.0, 40.0));
}

fn smoke(pen: &mut Pen, scene: &Scene, from: Vec2, rise: Vec2) {
    for puff in 0..6u8 {
        let age = (scene.seconds() * 0.7 + f32::from(puff) / 6.0).fract();
        let sway = Vec2::X * (f32::from(puff) * 2.4).sin() * 6.0;
        pen.spot(Nib::Glow, from + (rise + sway) * age, 4.0 + 9.0 * age, STEEL.faded(0.5 * (1.0 - age)));
    }
}

fn draw_rocket(pen: &mut Pen, rocket: &Rocket, at: Vec2, colour: Colour) {
    let (radius, velocity) = (rocket.calibre.weapon().radius, rocket.body.velocity);
    let (ahead, life) = (velocity.normalize_or(Vec2::Y) * radius, (rocket.steps_left as f32 * STEP_SECONDS).min(1.0));
    pen.stroke(Nib::Glow, [at, at - velocity * TRAIL_SECONDS], [radius * 3.2, radius * 0.5], colour.light(0.7 * life));
    pen.stroke(Nib::Solid, [at - ahead, at - ahead * 3.4], [radius * 0.45, 0.1], HEAT.light(life));
    for side in [-0.9, 0.9] {
        pen.line(at - ahead * 0.3, at - ahead * 1.4 + ahead.perp() * side, radius * 0.22, colour.faded(life));
    }
    pen.line(at - ahead * 0.7, at + ahead * 0.5, radius * 0.6, WHITE.faded(life));
    pen.stroke(Nib::Solid, [at + ahead * 0.6, at + ahead * 1.5], [radius * 0.6, radius * 0.15], colour.faded(life));
}
