//! Decides what a scene looks like, for both renderers.

use glam::Vec2;
use orbita::protocol::Sighting;
use orbita::rules::physics::{Source, SourceKind};
use orbita::rules::{Chart, Standing};
use orbita::tuning::DUST_MASS;

use super::Shot;
use super::palette::{DANGER, DUST, EMBER, GOLD, ICE, STARLIGHT, VIOLET, WHITE};
use super::picture::{Face, Globe, Light, Picture, Ribbon};
use crate::camera::Camera;

/// In world units, like the three below.
const DUST_RADIUS: f32 = 4.3;
const COMET_RADIUS: f32 = 7.0;
const COMET_TAIL: f32 = 170.0;
const SMALLEST_CHUNK: f32 = 6.0;
/// How far the shield reaches, in radii.
const SHIELD: f32 = 1.75;
/// The shield fades over its last seconds, as a warning.
const SHIELD_FADE: f32 = 2.0;
/// One waypoint in this many gets a dot.
const DOT_EVERY: usize = 2;
/// In CSS pixels.
const DOT_RADIUS: f32 = 1.9;

impl Picture {
    pub fn add_scene(&mut self, shot: &Shot, camera: &Camera) {
        let (scene, centre, reach) = (shot.scene, camera.centre(), camera.reach());
        self.sources = scene.chart.sources.to_vec();
        self.sources.sort_by_key(|source| source.position.distance(centre) as u32);

        for mote in scene.dust.iter().filter(|mote| (mote.position - centre).abs().cmplt(reach + 30.0).all()) {
            let colour = if mote.mass > DUST_MASS { GOLD } else { DUST[mote.index % DUST.len()] };
            let twinkle = 0.85 + 0.15 * (self.time * 3.0 + mote.index as f32 * 1.7).sin();
            self.lights.push(Light::dot(mote.position, DUST_RADIUS * mote.mass.cbrt(), colour, twinkle));
        }
        for (_, comet) in scene.comets.iter().filter(|(_, comet)| !comet.is_caught) {
            let points = vec![comet.position, comet.position - Vec2::from_angle(comet.course) * COMET_TAIL];
            self.ribbons.push(Ribbon { points, radius: COMET_RADIUS * 2.0, colour: GOLD, opacity: 0.9 });
            self.lights.push(Light::dot(comet.position, COMET_RADIUS * 1.3, GOLD, 1.0));
            self.lights.push(Light::dot(comet.position, COMET_RADIUS * 0.7, WHITE, 1.0));
        }
        if shot.roster.is_some() {
            self.add_trajectory(shot, camera);
        }
        for shard in &scene.debris {
            let (centre, radius) = (shard.body.position, shard.body.radius().max(SMALLEST_CHUNK));
            let (sunward, is_burning) = (sunward(&scene.chart, centre), shard.is_locked);
            self.globes.push(Globe {
                centre,
                radius,
                face: Face::Rock,
                look: shard.id,
                sunward,
                has_ring: false,
                is_burning,
            });
        }
        for planet in shot.others() {
            self.add_planet(planet, shot.face_of(planet), &scene.chart);
        }
        if scene.own.swallowed_by.is_none() {
            let (body, thrust) = (camera.subject, shot.steering.vector());
            let length = body.radius() * (2.4 + 0.2 * (self.time * 40.0).sin()) + 16.0;
            let points = vec![body.position, body.position - thrust * length];
            self.ribbons.push(Ribbon { points, radius: body.radius(), colour: ICE, opacity: 1.3 * thrust.length() });
            self.add_planet(&Sighting { body, ..scene.own }, Face::Own, &scene.chart);
        }
    }

    fn add_trajectory(&mut self, shot: &Shot, camera: &Camera) {
        let (path, radius) = (shot.scene.trajectory(shot.steering), DOT_RADIUS / camera.zoom());
        for (index, waypoint) in path.iter().enumerate().step_by(DOT_EVERY) {
            let dot = match waypoint.is_dangerous {
                true => Light::dot(waypoint.position, radius * 1.7, DANGER, 1.0),
                false => Light::dot(waypoint.position, radius, WHITE, 0.85 - 0.6 * index as f32 / path.len() as f32),
            };
            self.lights.push(dot);
        }
    }

    fn add_planet(&mut self, planet: &Sighting, face: Face, chart: &Chart) {
        let (centre, radius) = (planet.body.position, planet.body.radius());
        let (sunward, is_burning) = (sunward(chart, centre), planet.body.is_burning(&chart.sources));
        self.globes.push(Globe {
            centre,
            radius,
            face,
            look: planet.id.0,
            sunward,
            has_ring: !planet.id.is_bot(),
            is_burning,
        });
        if is_burning {
            self.lights.push(Light::dot(centre, radius * 0.9, EMBER, 1.0));
        }
        if planet.shield > 0.0 {
            self.sparks.push(Light::ring(centre, radius * SHIELD, 1.4, ICE, (planet.shield / SHIELD_FADE).min(0.8)));
        }
        if let Some(source) = Source::of_planet(&planet.body) {
            // Ripples fall inward from as far as it pulls.
            self.lights.extend([0.0, 0.5].map(|offset| {
                let fallen = (self.time * 0.35 + offset).fract();
                Light::ring(centre, source.reach() + (radius - source.reach()) * fallen, 1.6, VIOLET, 0.4 * fallen)
            }));
        }
        self.sparks.extend((0..planet.progress.level.moons()).map(|moon| moon as f32).map(|moon| {
            let way = Vec2::from_angle(self.time * (1.4 - moon * 0.17) + moon * 2.4) * (1.9 + moon * 0.14);
            Light::dot(centre + way * radius, radius * 0.11, if face == Face::Own { GOLD } else { STARLIGHT }, 1.0)
        }));
    }
}

impl Shot<'_> {
    pub(super) fn face_of(&self, other: &Sighting) -> Face {
        match self.scene.own.body.sizes_up(&other.body) {
            Standing::Prey => Face::Prey,
            Standing::Equal => Face::Equal,
            Standing::Threat => Face::Threat,
        }
    }
}

/// It shortens where two stars vie, so the light never jumps from one side to the other.
fn sunward(chart: &Chart, place: Vec2) -> Vec2 {
    let ways = chart.sources.iter().filter(|it| it.kind == SourceKind::Star).map(|star| star.position - place);
    let (sum, weight) = ways.fold((Vec2::ZERO, 0.0), |(sum, total), way| {
        let weight = (way.length_squared() + 1.0).powi(-2);
        (sum + way.normalize_or_zero() * weight, total + weight)
    });
    sum / weight
}
