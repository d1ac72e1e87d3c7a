//! The sea and what lives in it. It knows nothing of clients.

use glam::Vec2;
use netcode::Random;
use plankton_schema::{
    BlobId, GRAZERS, RESPAWN, TICK, is_grazer,
    movement::{self, FIRST_MASS},
};

use crate::{
    Blob, Pellets, grazing,
    places::{pellet_spot, random_point},
    tuning::*,
};

#[derive(Clone, Debug)]
pub struct World {
    pub tick: u64,
    pub pellets: Pellets,
    /// The grazers, then the players. The dead stay here until they come back.
    pub blobs: Vec<Blob>,
    pub(crate) random: Random,
    pub(crate) last_edition: u64,
}

pub struct Catch {
    pub eater: BlobId,
    pub prey: BlobId,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let pellets = Pellets::new((0..PELLETS).map(|_| pellet_spot(&mut random)).collect());
        let mut world = Self { tick: 0, pellets, blobs: Vec::new(), random, last_edition: 0 };
        for (id, (name, _)) in (0..).zip(SPECIES) {
            let grazer = world.newborn(id, name.to_owned());
            world.blobs.push(grazer);
        }
        world
    }

    pub fn step(&mut self) -> Vec<Catch> {
        self.tick += 1;
        self.steer_grazers();
        self.move_blobs();
        self.respawn();
        self.eat_pellets();
        let catches = self.eat_blobs();
        self.decay();
        catches
    }

    pub fn blob(&self, id: BlobId) -> &Blob {
        self.blobs.iter().find(|blob| blob.id == id).expect("a blob lasts as long as its seat")
    }

    pub fn blob_mut(&mut self, id: BlobId) -> &mut Blob {
        self.blobs.iter_mut().find(|blob| blob.id == id).expect("a blob lasts as long as its seat")
    }

    pub fn add_player(&mut self, name: String) -> BlobId {
        let is_free = |id: &BlobId| self.blobs.iter().all(|blob| blob.id != *id);
        let id = (GRAZERS..=BlobId::MAX).find(is_free).expect("there are more ids than seats");
        let player = self.newborn(id, name);
        self.blobs.push(player);
        id
    }

    pub(crate) fn remove_player(&mut self, id: BlobId) {
        self.blobs.retain(|blob| blob.id != id);
    }

    pub(crate) fn rename(&mut self, id: BlobId, name: String) {
        let edition = self.next_edition();
        let blob = self.blob_mut(id);
        (blob.name, blob.edition) = (name, edition);
    }

    /// A fifth of them decide on each tick, which keeps the ticks even.
    fn steer_grazers(&mut self) {
        for index in 0..self.blobs.len() {
            let blob = &self.blobs[index];
            if is_grazer(blob.id) && blob.is_alive() && (self.tick + u64::from(blob.id)).is_multiple_of(DECISION_TICKS)
            {
                let decision = grazing::decide(blob, &self.blobs, &self.pellets, &mut self.random);
                let blob = &mut self.blobs[index];
                (blob.steering, blob.wandering_to) = (decision.steering, decision.wandering_to);
            }
        }
    }

    fn move_blobs(&mut self) {
        for blob in self.blobs.iter_mut().filter(|blob| blob.is_alive()) {
            blob.position = movement::step(blob.position, blob.steering, blob.mass, TICK as f32);
            blob.shield_ticks = blob.shield_ticks.saturating_sub(1);
        }
    }

    fn respawn(&mut self) {
        for index in 0..self.blobs.len() {
            let Blob { id, ref name, steering, is_away, respawn_at, .. } = self.blobs[index];
            if respawn_at.is_some_and(|due| due <= self.tick) {
                self.blobs[index] = Blob { steering, is_away, ..self.newborn(id, name.clone()) };
            }
        }
    }

    fn eat_pellets(&mut self) {
        for blob in self.blobs.iter_mut().filter(|blob| blob.is_alive()) {
            for (pellet, _) in Vec::from_iter(self.pellets.within(blob.position, blob.radius() + PELLET_RADIUS)) {
                self.pellets.relocate(pellet, pellet_spot(&mut self.random));
                blob.grow(PELLET_MASS);
            }
        }
    }

    /// The heaviest eat first, so that the order of joining decides nothing.
    fn eat_blobs(&mut self) -> Vec<Catch> {
        let (mut order, mut catches) = (Vec::from_iter(0..self.blobs.len()), Vec::new());
        order.sort_by(|&a, &b| self.blobs[b].mass.total_cmp(&self.blobs[a].mass));
        for (place, &heavier) in order.iter().enumerate() {
            for &lighter in &order[place + 1..] {
                let [eater, prey] = self.blobs.get_disjoint_mut([heavier, lighter]).expect("they are two blobs");
                if eater.preys_on(prey) && eater.engulfs(prey) {
                    eater.grow(prey.mass * NOURISHMENT);
                    prey.respawn_at = Some(self.tick + ticks(RESPAWN));
                    catches.push(Catch { eater: eater.id, prey: prey.id });
                }
            }
        }
        catches
    }

    fn decay(&mut self) {
        for blob in &mut self.blobs {
            blob.mass -= (blob.mass - FIRST_MASS).max(0.0) * DECAY * TICK as f32;
        }
    }

    fn newborn(&mut self, id: BlobId, name: String) -> Blob {
        let shield_ticks = if is_grazer(id) { 0 } else { ticks(SHIELD) };
        Blob { shield_ticks, ..Blob::new(id, name, self.birthplace(), self.next_edition()) }
    }

    fn birthplace(&mut self) -> Vec2 {
        let mut best = (f32::MIN, Vec2::ZERO);
        for _ in 0..BIRTH_TRIES {
            let place = random_point(&mut self.random, BIRTH_MARGIN);
            let gaps = self.blobs.iter().filter(|it| it.is_alive()).map(|it| it.position.distance(place) - it.radius());
            let clearance = gaps.fold(BIRTH_CLEARANCE, f32::min);
            if clearance > best.0 {
                best = (clearance, place);
            }
        }
        best.1
    }

    fn next_edition(&mut self) -> u64 {
        self.last_edition += 1;
        self.last_edition
    }
}
