//! What one client has been told, and so what it must be told next.
//!
//! Every change is the difference between two views of the client's own window, so nothing outside it can get in.

use plankton_schema::{BlobId, Change, Condition, GRAZERS, SEATS, Spot, Window};

use crate::{Blob, World};

const IDS: usize = GRAZERS as usize + SEATS;

/// The world as it is sent, worked out once a tick for all of the feeds.
pub struct Snapshot<'w> {
    pellets: &'w [Spot],
    /// By id.
    blobs: [Option<(&'w Blob, Look)>; IDS],
}

#[derive(Clone, Copy, Debug)]
struct Look {
    edition: u64,
    spot: Spot,
    mass: u16,
    condition: Condition,
}

#[derive(Debug)]
pub struct Feed {
    window: Option<Window>,
    pellets: Vec<Option<Spot>>,
    blobs: [Option<Look>; IDS],
}

impl<'w> Snapshot<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut blobs = [None; IDS];
        for blob in &world.blobs {
            let (spot, mass, condition) = (Spot::near(blob.position), blob.shown_mass(), blob.condition());
            blobs[usize::from(blob.id)] = Some((blob, Look { edition: blob.edition, spot, mass, condition }));
        }
        Self { pellets: world.pellets.spots(), blobs }
    }

    /// A dead player goes on seeing the place where they died.
    pub fn window_of(&self, player: Option<BlobId>) -> Window {
        let own = player.and_then(|id| self.blobs[usize::from(id)]);
        own.map_or(Window::EVERYTHING, |(_, look)| Window::around(look.spot))
    }
}

impl Feed {
    pub fn new() -> Self {
        Self { window: None, pellets: Vec::new(), blobs: [None; IDS] }
    }

    pub fn update(&mut self, snapshot: &Snapshot, window: Window) -> Vec<Change> {
        let mut changes = Vec::with_capacity(IDS);
        if self.window.replace(window) != Some(window) {
            changes.push(Change::Window(window));
        }
        self.update_pellets(snapshot, window, &mut changes);
        self.update_blobs(snapshot, window, &mut changes);
        changes
    }

    fn update_pellets(&mut self, snapshot: &Snapshot, window: Window, changes: &mut Vec<Change>) {
        self.pellets.resize(snapshot.pellets.len(), None);
        for (id, (known, &spot)) in (0..).zip(self.pellets.iter_mut().zip(snapshot.pellets)) {
            let seen = window.contains(spot).then_some(spot);
            if *known != seen {
                changes.extend(known.filter(|old| window.contains(*old)).map(|_| Change::PelletEaten(id)));
                changes.extend(seen.map(|spot| Change::Pellet(id, spot)));
                *known = seen;
            }
        }
    }

    fn update_blobs(&mut self, snapshot: &Snapshot, window: Window, changes: &mut Vec<Change>) {
        for (id, (known, now)) in (0..).zip(self.blobs.iter_mut().zip(snapshot.blobs)) {
            let in_window = now.filter(|(_, look)| window.contains(look.spot));
            match (known.take(), in_window) {
                (old, Some((blob, new))) if blob.is_alive() => {
                    describe(blob, old, *known.insert(new), changes);
                }
                (Some(_), Some(_)) => changes.push(Change::Eaten(id)),
                (Some(_), None) => changes.push(Change::Gone(id)),
                (None, _) => {}
            }
        }
    }
}

fn describe(blob: &Blob, old: Option<Look>, new: Look, changes: &mut Vec<Change>) {
    let (id, Look { edition, spot, mass, condition }) = (blob.id, new);
    match old.filter(|old| old.edition == edition).and_then(|old| Some((old, old.spot.move_to(spot)?))) {
        None => changes.push(Change::Blob { id, name: blob.name.clone(), spot, mass, condition }),
        Some((old, by)) => {
            changes.extend((by != [0, 0]).then_some(Change::Moved(id, by)));
            changes.extend((mass != old.mass).then_some(Change::Mass(id, mass)));
            changes.extend((condition != old.condition).then_some(Change::Condition(id, condition)));
        }
    }
}
