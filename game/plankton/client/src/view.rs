use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use plankton_schema::{BlobId, Change, Condition, PelletId, Spot, Window};

/// All that the room has said of the world, as of one tick.
#[derive(Clone, Debug)]
pub struct View {
    pub tick: u64,
    pub window: Window,
    pub blobs: BTreeMap<BlobId, Sighting>,
    pub pellets: BTreeMap<PelletId, Spot>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub name: Arc<str>,
    pub spot: Spot,
    pub mass: u16,
    pub condition: Condition,
}

/// Something that was eaten in view.
#[derive(Clone, Debug, PartialEq)]
pub enum Meal {
    Pellet(PelletId, Vec2),
    Blob(BlobId, Sighting),
}

impl View {
    pub fn new(tick: u64) -> Self {
        Self { tick, window: Window::EVERYTHING, blobs: BTreeMap::new(), pellets: BTreeMap::new() }
    }

    /// Takes one update, and so one tick.
    pub fn apply(&mut self, changes: Vec<Change>) -> Vec<Meal> {
        self.tick = self.tick.wrapping_add(1);
        changes.into_iter().filter_map(|change| self.change(change)).collect()
    }

    fn change(&mut self, change: Change) -> Option<Meal> {
        match change {
            Change::Window(window) => {
                self.window = window;
                self.pellets.retain(|_, spot| window.contains(*spot));
            }
            Change::Pellet(id, spot) => drop(self.pellets.insert(id, spot)),
            Change::PelletEaten(id) => return Some(Meal::Pellet(id, self.pellets.remove(&id)?.point())),
            Change::Blob { id, name, spot, mass, condition } => {
                self.blobs.insert(id, Sighting { name: name.into(), spot, mass, condition });
            }
            Change::Moved(id, by) => {
                let blob = self.blobs.get_mut(&id)?;
                blob.spot = blob.spot.moved(by);
            }
            Change::Mass(id, mass) => self.blobs.get_mut(&id)?.mass = mass,
            Change::Condition(id, condition) => self.blobs.get_mut(&id)?.condition = condition,
            Change::Eaten(id) => return Some(Meal::Blob(id, self.blobs.remove(&id)?)),
            Change::Gone(id) => drop(self.blobs.remove(&id)),
        }
        None
    }
}
