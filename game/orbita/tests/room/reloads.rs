use orbita::protocol::{Bookmark, Ticket, limits::MERGING};
use orbita::tuning::START_MASS;

use crate::checks::ORDINARY;
use crate::network::Network;

/// A room whose host has long stopped taking anyone's word for their planet.
fn old_room(seed: u64, players: usize) -> Network {
    let mut network = Network::playing(seed, ORDINARY, players);
    network.run(MERGING + 1.0);
    network
}

#[test]
fn a_reload_keeps_the_planet_of_a_guest_a_host_and_a_lone_player_however_long_play_takes_to_press() {
    for (players, number) in [(2, 1), (3, 0), (1, 0)] {
        let telling = (0..4).filter(|&seed| {
            let mut network = old_room(seed, players);
            let (before, bookmark) = (network.own(number), network.players[number].peer.bookmark());
            network.leave(number);
            network.run(if seed % 2 == 0 { 0.0 } else { MERGING + 1.0 });
            let again = network.come_back(number, bookmark);
            network.settle(5.0);
            let after = network.own(again);
            assert!(after.progress >= before.progress && after.id == before.id);
            assert!(before.swallowed_by.is_some() || after.body.mass >= 0.9 * before.body.mass, "{before:?} {after:?}");
            before.body.mass > 1.5 * START_MASS
        });
        assert!(telling.count() > 0);
    }
}

#[test]
fn a_copy_of_a_tab_takes_its_planet_once_and_both_play_on() {
    let mut network = Network::playing(1, ORDINARY, 2);
    let (planet, bookmark) = (network.own(1).id, network.players[1].peer.bookmark());
    let copy = network.arrive_with(network.own(1).progress, bookmark);
    network.run(3.0);
    assert!(network.is_settled() && network.own(copy).id == planet && network.own(1).id != planet);
}

#[test]
fn a_wrong_ticket_gets_a_new_planet() {
    let mut network = old_room(1, 2);
    let (before, mut bookmark) = (network.own(1), network.players[1].peer.bookmark().unwrap());
    bookmark.last_seen.iter_mut().for_each(|seen| (seen.mass, seen.under.epoch) = (4000, 99));
    network.leave(1);
    let stranger = network.arrive_with(before.progress, Some(Bookmark { ticket: Ticket(77), ..bookmark }));
    network.settle(5.0);
    assert!(network.own(stranger).id != before.id && network.own(stranger).body.mass < 2.0 * START_MASS);
}
