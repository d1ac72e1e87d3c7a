//! Players come, go and return, and bots fill the places that are left.

use glam::Vec2;

use super::planet::Pilot;
use super::{Body, Level, Life, Planet, PlanetId, Progress, World, bot::Bot};
use crate::tuning::{ARENA_RADIUS, MASS, POPULATION, SHIELD_TIME, START_MASS, ticks};

/// How many places a new planet chooses from.
const SPAWN_CHOICES: usize = 8;
/// How far out a planet may appear, as a share of the arena's radius.
const SPAWN_SPREAD: f32 = 0.88;

impl World {
    /// A new player's planet, which is parked until [`Self::unpark`].
    pub fn add_player(&mut self) -> PlanetId {
        let id = self.next_id;
        self.restore_player(id, START_MASS);
        id
    }

    /// Parks the planet `id`, and makes it anew with `mass` if this world lacks it.
    pub fn restore_player(&mut self, id: PlanetId, mass: f32) {
        if self.planet(id).is_none() {
            self.add(id, mass.clamp(MASS.start, MASS.end), Pilot::Player(Progress::at(Level::FIRST)));
            self.next_id = self.next_id.max(PlanetId(id.0 + 1));
        }
        self.park(id);
    }

    pub fn retain_players(&mut self, is_kept: impl Fn(PlanetId) -> bool) {
        self.planets.retain(|planet| planet.id.is_bot() || is_kept(planet.id));
    }

    pub fn park(&mut self, id: PlanetId) {
        self.planets.iter_mut().filter(|planet| planet.id == id).for_each(|planet| planet.is_parked = true);
    }

    /// Puts a parked planet into play behind a shield, since anything may have moved to where it is.
    pub fn unpark(&mut self, id: PlanetId, reached: Progress) {
        let Some(planet) = self.planets.iter_mut().find(|planet| planet.id == id) else { return };
        if std::mem::take(&mut planet.is_parked)
            && let Life::Flying { shield } = &mut planet.life
        {
            *shield = ticks(SHIELD_TIME);
        }
        if planet.progress().is_some_and(|progress| progress < reached) {
            planet.pilot = Pilot::Player(reached);
        }
    }

    /// Makes the planet `id` no less than it was in another world, and parks it there.
    pub fn carry_in(&mut self, id: PlanetId, mass: f32, position: Vec2) {
        let Some(planet) = self.planets.iter_mut().find(|planet| planet.id == id) else { return };
        let mass = if matches!(planet.life, Life::Flying { .. }) { planet.body.mass.max(mass) } else { mass };
        // The other world may have had other stars.
        let is_calm = self.chart.sources.iter().all(|source| source.position.distance(position) > source.reach());
        let body = if is_calm { Body::at_rest(position, 0.0) } else { planet.body };
        planet.body = Body { mass: mass.clamp(MASS.start, MASS.end), ..body };
        planet.body.confine();
        (planet.life, planet.is_parked) = (Life::Flying { shield: 0 }, true);
    }

    /// The mean mass of the players, which bots are sized against.
    pub(super) fn yardstick(&self) -> f32 {
        let (count, total) = self.players().fold((0.0, 0.0), |(count, total), it| (count + 1.0, total + it.body.mass));
        if count > 0.0 { total / count } else { START_MASS }
    }

    pub(super) fn fill_with_bots(&mut self) {
        let wanted = POPULATION.saturating_sub(self.players().count()) as u32;
        self.planets.retain(|planet| !planet.id.is_bot() || planet.id.0 < wanted);
        for id in (0..wanted).map(PlanetId) {
            if self.planet(id).is_none() {
                self.add(id, id.proper_mass(self.yardstick()), Pilot::Bot(Bot::default()));
            }
        }
    }

    pub(super) fn respawn(&mut self, index: usize) {
        let id = self.planets[index].id;
        let (mass, shield) =
            if id.is_bot() { (id.proper_mass(self.yardstick()), 0) } else { (START_MASS, ticks(SHIELD_TIME)) };
        self.planets[index].body = self.open_space(mass);
        self.planets[index].life = Life::Flying { shield };
    }

    fn players(&self) -> impl Iterator<Item = &Planet> {
        self.planets.iter().filter(|planet| !planet.id.is_bot() && !planet.is_parked)
    }

    fn add(&mut self, id: PlanetId, mass: f32, pilot: Pilot) {
        let (body, life) = (self.open_space(mass), Life::Flying { shield: 0 });
        self.planets.push(Planet { id, body, life, deaths: 0, knocks: 0, is_parked: false, pilot });
    }

    /// Where nothing pulls. Any chart has such places toward the rim.
    fn calm_place(&mut self) -> Vec2 {
        loop {
            let place = self.random.point_in_disc(ARENA_RADIUS * SPAWN_SPREAD);
            if self.chart.sources.iter().all(|source| source.position.distance(place) > source.reach()) {
                return place;
            }
        }
    }

    /// A place that is far from players, and from anything that is bigger.
    fn open_space(&mut self, mass: f32) -> Body {
        let places = [(); SPAWN_CHOICES].map(|()| self.calm_place());
        let rated = places.map(|place| {
            let body = Body::at_rest(place, mass);
            let avoided = self.planets.iter().filter(|it| it.is_in_play() && (!it.id.is_bot() || it.body.mass > mass));
            (avoided.map(|planet| body.gap_to(&planet.body)).fold(f32::MAX, f32::min), body)
        });
        rated.into_iter().fold(rated[0], |best, next| if next.0 > best.0 { next } else { best }).1
    }
}
