//! Servers and clients on a virtual clock.

mod agreement;
mod bots;
mod catching_up;
mod refusals;
mod restarts;
mod returning;
mod states;

use lander::{Deed, rehearsal::Rehearsal, tuning::SECOND, world::Phase};
use netcode::lossy::Conditions;

/// A round trip of 200 ms.
const FAR: Conditions = Conditions { loss: 0.0, delay: 0.1, jitter: 0.0 };

/// A round has just begun.
fn flight(seed: u64, links: &[Conditions]) -> Rehearsal {
    let mut rehearsal = Rehearsal::new(seed);
    let guests: Vec<_> = links.iter().map(|link| rehearsal.join(*link)).collect();
    rehearsal.run(SECOND + SECOND / 2);
    while rehearsal.server.history().newest().phase != Phase::Flight {
        assert!(rehearsal.now < 60.0, "the round never began");
        if rehearsal.server.history().newest().step.is_multiple_of(SECOND / 2) {
            guests.iter().for_each(|&guest| rehearsal.act(guest, Deed::Ready(true)));
        }
        rehearsal.frame();
    }
    rehearsal
}

/// Whether a guest is within a few steps of the server, with the same world at the last step that both have.
fn is_in_step(rehearsal: &Rehearsal, guest: usize) -> bool {
    let (theirs, ours) = (rehearsal.server.history(), rehearsal.guests[guest].client.history());
    let step = theirs.newest().step.min(ours.newest().step);
    let [there, here] = [theirs, ours].map(|history| history.at(step).map(|world| world.checksum()));
    theirs.newest().step.abs_diff(ours.newest().step) <= 6 && there.is_some() && there == here
}

fn throttle(world: &lander::World, player: u32) -> u8 {
    world.pilot(player).unwrap().lander.as_ref().unwrap().throttle
}
