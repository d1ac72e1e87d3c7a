//! A saved Plankton room. One that wakes can be joined and played in.

use plankton_room::{Room, World};

use super::plankton::Pair;
use crate::Target;

pub const TARGET: Target = Target { name: "plankton_save", seeds, run };

fn seeds() -> Vec<Vec<u8>> {
    let Pair { now, room, .. } = Pair::joining(Room::new(0.0, World::new(1)));
    vec![room.save(now)]
}

fn run(input: &[u8]) {
    if let Ok(room) = Room::wake(0.0, input, 1.0) {
        Pair::joining(room);
    }
}
