//! What is on one player's screen: taken from the world as whole numbers, and read back from those.

use glam::{Vec2, ivec2};
use netcode::delta::Frame;

use crate::rules::{Body, Chart, Comet, Eater, Flight, Level, Life, Planet, PlanetId, Progress, World, dust, view};
use crate::tuning::{MASS, TICK, VIEW_MARGIN};

/// The fields of an entity. A planet uses them all, with those that change most often first.
pub const FIELDS: usize = 11;

/// An entity's kind is the remainder of its key.
const KINDS: u32 = 6;
const OWN_PLANET: u32 = 0;
const PLANET: u32 = 1;
const COMET: u32 = 2;
const DUST_CELL: u32 = 3;
const DEBRIS: u32 = 4;
const CHART: u32 = 5;

/// Steps to a world unit, to a unit of mass, to a radian, and to a second of shield.
const LENGTH_STEPS: f32 = 1.5;
const MASS_STEPS: f32 = 8.0;
const ANGLE_STEPS: f32 = 64.0;
const SHIELD_STEPS: f32 = 4.0;

/// A planet as a player knows it. Only their own has a velocity, and progress within its level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub id: PlanetId,
    pub body: Body,
    pub progress: Progress,
    /// In seconds.
    pub shield: f32,
    pub deaths: u8,
    pub knocks: u8,
    pub swallowed_by: Option<Eater>,
}

/// A chunk as a player knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    pub id: u32,
    /// At the end of its flight, until [`Sight::at`] has placed it.
    pub body: Body,
    flight: Flight,
    /// It has just broken off their own planet, so they cannot eat it yet.
    pub is_locked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub own: Sighting,
    pub chart: Chart,
    pub planets: Vec<Sighting>,
    pub debris: Vec<Shard>,
    pub comets: Vec<(u32, Comet)>,
    /// Each cell, and its motes.
    pub dust: Vec<(usize, u8)>,
}

impl Sight {
    pub fn capture(world: &World, own: &Planet, aspect: f32) -> Frame<FIELDS> {
        let (centre, reach) = (view::centre(&own.body), view::reach(&own.body, aspect) + VIEW_MARGIN);
        let sees = |position: Vec2, radius: f32| (position - centre).abs().cmplt(reach + radius).all();
        let mut frame = Frame::new();
        let mut add = |kind, id: u32, fields: &[i32]| {
            frame.entry(id * KINDS + kind).or_insert([0; FIELDS])[..fields.len()].copy_from_slice(fields);
        };
        add(OWN_PLANET, own.id.0, &planet_fields(own, true));
        add(CHART, 0, &[u32::from(world.chart) as i32]);
        for planet in world.planets.iter().filter(|planet| planet.id != own.id && !planet.is_parked) {
            if sees(planet.body.position, planet.body.radius()) {
                add(PLANET, planet.id.0, &planet_fields(planet, false));
            }
        }
        for (id, comet) in (0..).zip(&world.comets).filter(|(_, comet)| sees(comet.position, 0.0)) {
            let [x, y] = comet.position.to_array().map(|length| steps(length, LENGTH_STEPS));
            add(COMET, id, &[x, y, steps(comet.course, ANGLE_STEPS), comet.is_caught.into()]);
        }
        for debris in world.debris.iter().filter(|debris| sees(debris.flight.position(world.tick), 0.0)) {
            let Flight { end, throw, start } = debris.flight;
            let (mass, is_locked) = (steps(debris.mass, MASS_STEPS), !debris.is_free_for(own.id, world.tick));
            let [x, y, dx, dy] = [end.x, end.y, throw.x, throw.y].map(i32::from);
            add(DEBRIS, debris.id.into(), &[x, y, dx, dy, start as i32, mass, is_locked.into()]);
        }
        for cell in dust::cells_near(&world.chart, centre, reach - VIEW_MARGIN / 2.0) {
            add(DUST_CELL, cell as u32, &[world.dust.cells[cell].into()]);
        }
        frame
    }

    /// `None` for a frame without the player's own planet, or without the chart.
    pub fn read(frame: &Frame<FIELDS>) -> Option<Self> {
        let of_kind =
            |kind| frame.iter().filter(move |(key, _)| *key % KINDS == kind).map(|(key, it)| (key / KINDS, *it));
        let comet = |(id, [x, y, course, caught, ..]): (u32, [i32; FIELDS])| {
            (id, Comet { position: point(x, y), course: course as f32 / ANGLE_STEPS, is_caught: caught != 0 })
        };
        let shard = |(id, [x, y, dx, dy, start, mass, locked, ..]): (u32, [i32; FIELDS])| {
            let [end, throw] = [ivec2(x, y), ivec2(dx, dy)].map(|point| point.as_i16vec2());
            let body = Body::at_rest(end.as_vec2(), (mass as f32 / MASS_STEPS).clamp(0.0, MASS.end));
            Shard { id, body, flight: Flight { end, throw, start: start as u32 }, is_locked: locked != 0 }
        };
        let cells = of_kind(DUST_CELL).map(|(cell, fields)| (cell as usize, fields[0] as u8));
        Some(Self {
            own: of_kind(OWN_PLANET).map(sighting).next()?,
            chart: of_kind(CHART).map(|(_, [seed, ..])| Chart::from(seed as u32)).next()?,
            planets: of_kind(PLANET).map(sighting).collect(),
            debris: of_kind(DEBRIS).map(shard).collect(),
            comets: of_kind(COMET).map(comet).collect(),
            dust: cells.filter(|(cell, _)| *cell < dust::CELL_COUNT).collect(),
        })
    }

    /// Places the debris as it is in `tick`.
    pub fn at(mut self, tick: u32) -> Self {
        self.debris.iter_mut().for_each(|shard| shard.body.position = shard.flight.position(tick));
        self
    }

    pub fn planet(&self, id: PlanetId) -> Option<&Sighting> {
        self.planets.iter().find(|planet| planet.id == id)
    }
}

fn planet_fields(planet: &Planet, is_own: bool) -> [i32; FIELDS] {
    let Progress { level, eaten } = planet.progress().unwrap_or(Progress::at(Level::FIRST));
    let (velocity, eaten) = if is_own { (planet.body.velocity, eaten) } else { (Vec2::ZERO, 0.0) };
    let [x, y] = planet.body.position.to_array().map(|length| steps(length, LENGTH_STEPS));
    let [vx, vy] = velocity.to_array().map(|speed| steps(speed, 1.0));
    let (shield, eater) = match planet.life {
        Life::Flying { shield } => ((f32::from(shield) * TICK * SHIELD_STEPS).ceil() as i32, 0),
        Life::Swallowed { by: Eater::Planet(id), .. } => (0, id.0.wrapping_add(1) as i32),
        Life::Swallowed { by: Eater::BlackHole, .. } => (0, -1),
    };
    let mass = steps(planet.body.mass, MASS_STEPS);
    [x, y, vx, vy, mass, eaten as i32, shield, level.number() as i32, planet.deaths.into(), planet.knocks.into(), eater]
}

fn sighting((id, fields): (u32, [i32; FIELDS])) -> Sighting {
    let [x, y, vx, vy, mass, eaten, shield, level, deaths, knocks, eater] = fields;
    let mass = (mass as f32 / MASS_STEPS).clamp(MASS.start, MASS.end);
    Sighting {
        id: PlanetId(id),
        body: Body { position: point(x, y), velocity: Vec2::new(vx as f32, vy as f32), mass },
        progress: Progress { level: Level::from(level as u32), eaten: eaten as f32 },
        shield: shield as f32 / SHIELD_STEPS,
        deaths: deaths as u8,
        knocks: knocks as u8,
        swallowed_by: match eater {
            ..0 => Some(Eater::BlackHole),
            0 => None,
            1.. => Some(Eater::Planet(PlanetId(eater as u32 - 1))),
        },
    }
}

fn steps(value: f32, steps_a_unit: f32) -> i32 {
    (value * steps_a_unit).round() as i32
}

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32) / LENGTH_STEPS
}
