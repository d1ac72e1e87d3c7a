use netcode::codec;
use orbita::peer::{Action, News, Status};
use orbita::protocol::{Channel, Chunk};
use orbita::rules::World;

use crate::checks::ORDINARY;
use crate::network::Network;

/// Does `fault` to rooms of `players`, which must then settle with everyone's planet as it was.
fn each_room(players: usize, fault: impl Fn(&mut Network)) {
    let telling = (0..8).map(|seed| {
        let mut network = Network::playing(seed, ORDINARY, players);
        let planets = network.note_planets();
        fault(&mut network);
        assert!(network.is_settled());
        network.assert_kept(&planets)
    });
    assert!(telling.sum::<usize>() >= 4);
}

#[test]
fn the_first_successor_replaces_a_host_that_vanishes_but_not_before_five_seconds() {
    each_room(4, |network| {
        let epoch = network.players[0].peer.reign().unwrap().epoch;
        network.vanish(0);
        network.run(4.8);
        assert_eq!(network.hosts(), [0; 0]);
        network.settle(2.2);
        assert_eq!(network.hosts(), [1]);
        assert_eq!(network.players[3].peer.reign().unwrap().epoch, epoch + 1);
    });
}

#[test]
fn the_second_successor_takes_over_when_the_first_vanishes_with_the_host() {
    each_room(4, |network| {
        network.vanish(0);
        network.vanish(1);
        network.settle(7.0);
        assert_eq!(network.hosts(), [2]);
    });
}

#[test]
fn planets_keep_their_mass_when_every_checkpoint_is_lost() {
    each_room(5, |network| {
        (0..3).for_each(|number| network.vanish(number));
        network.settle(7.0);
        assert_eq!(network.hosts(), [3]);
    });
}

#[test]
fn a_host_that_leaves_hands_over_at_once_and_nothing_is_rolled_back() {
    each_room(3, |network| {
        let last = network.own(2).body;
        network.leave(0);
        network.settle(1.0);
        assert_eq!(network.hosts(), [1]);
        assert!(network.own(2).body.position.distance(last.position) < 150.0 || network.own(2).deaths > 0);
        assert_eq!(network.players[2].news.last(), Some(&News::Left("Player 0".into())));
    });
}

#[test]
fn a_successor_whose_link_to_the_host_breaks_does_not_take_over() {
    each_room(3, |network| {
        network.set_cut(0, 1, true);
        for _ in 0..600 {
            network.step();
            assert_eq!(network.hosts(), [0]);
        }
        assert_eq!(network.players[1].peer.status(network.now), Status::CutOff);
        network.set_cut(0, 1, false);
        network.settle(2.0);
    });
}

#[test]
fn a_guest_who_comes_back_from_a_tunnel_does_not_depose_the_host() {
    each_room(3, |network| {
        network.set_partition(&[1], true);
        network.run(12.0);
        assert_eq!(network.hosts(), [0, 1]);
        network.set_partition(&[1], false);
        network.settle(8.0);
        assert_eq!(network.hosts(), [0]);
    });
}

#[test]
fn of_two_hosts_that_meet_the_higher_epoch_wins() {
    each_room(4, |network| {
        network.set_partition(&[0, 3], true);
        network.run(10.0);
        assert_eq!(network.hosts(), [0, 1]);
        network.set_partition(&[0, 3], false);
        network.settle(10.0);
        assert_eq!(network.hosts(), [1]);
    });
}

#[test]
fn of_two_hosts_with_one_epoch_the_lower_peer_id_wins() {
    each_room(5, |network| {
        network.vanish(0);
        network.set_partition(&[1, 3], true);
        network.run(10.0);
        assert_eq!(network.hosts(), [1, 2]);
        network.set_partition(&[1, 3], false);
        network.settle(10.0);
        assert_eq!(network.hosts(), [if network.id(1) < network.id(2) { 1 } else { 2 }]);
    });
}

#[test]
fn a_player_who_joins_during_a_migration_waits_for_the_successor() {
    for delay in [0.5, 3.0, 5.0] {
        each_room(3, |network| {
            network.vanish(0);
            network.run(delay);
            network.arrive();
            network.settle(9.0);
            assert_eq!(network.hosts(), [1]);
        });
    }
}

#[test]
fn a_checkpoint_that_arrives_in_part_leaves_the_last_whole_one_in_use() {
    each_room(3, |network| {
        let mut other_world = World::new(1);
        (0..40).for_each(|_| _ = other_world.add_player());
        let chunks = Vec::from_iter(Chunk::split(&other_world.checkpoint(), true, network.id(1)));
        assert!(chunks.len() > 1);
        network.send(0, chunks[0].clone());
        network.vanish(0);
        network.players[1].orders = Some(Vec::new());
        network.settle(7.0);
        let (_, start) = &network.players[1].orders.as_ref().unwrap()[0];
        let orbita::host::Order::Start { checkpoint: Some(checkpoint), .. } = start else { panic!("{start:?}") };
        assert!(World::restore(checkpoint).unwrap().tick > 100);
    });
}

#[test]
fn a_parting_host_sends_its_checkpoint_to_two_peers_and_names_one_heir() {
    let mut network = Network::playing(1, ORDINARY, 5);
    network.players[0].peer.leave();
    let chunks = network.players[0].peer.take_actions().into_iter().filter_map(|action| match action {
        Action::Send(packet) if packet.channel == Channel::Checkpoint => {
            Some((packet.peer, codec::decode::<Chunk>(&packet.bytes)?.is_handover))
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(chunks), [(network.id(1), true), (network.id(2), false)]);
}

#[test]
fn a_host_that_wakes_joins_the_world_that_was_played_on() {
    for seed in 0..8 {
        let mut network = Network::playing(seed, ORDINARY, 2);
        network.sleep(0, 30.0);
        network.run(30.0);
        network.settle(8.0);
        assert_eq!(network.hosts(), [1]);
    }
}

#[test]
fn a_host_that_left_the_tab_to_send_the_invitation_joins_its_guest() {
    for seed in 0..8 {
        let mut network = Network::playing(seed, ORDINARY, 1);
        network.sleep(0, 30.0);
        network.arrive();
        network.run(30.0);
        network.settle(8.0);
        assert_eq!(network.hosts(), [1]);
    }
}
