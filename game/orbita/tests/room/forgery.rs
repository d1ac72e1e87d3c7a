//! One peer sends what it should not, and the room plays on.

use netcode::{Random, codec, delta::Encoder};
use orbita::peer::{Event, News};
use orbita::protocol::*;
use orbita::rules::{Debris, Flight, Level, PlanetId, Progress, World};
use orbita::tuning::TOP_SPEED;

use crate::checks::ORDINARY;
use crate::network::Network;

/// Runs for `seconds`, during all of which player 0 must host and players 0 and 1 must play.
fn assert_undisturbed(network: &mut Network, seconds: f64, mut meddle: impl FnMut(&mut Network)) {
    let (end, reign) = (network.now + seconds, network.players[0].peer.reign());
    while network.now < end {
        meddle(network);
        network.step();
        for player in &network.players[..2] {
            assert!(player.peer.status(network.now).is_playing() && player.peer.reign() == reign);
        }
    }
}

/// One of each message, as only a host should send them or with a claim to be one.
fn forgeries(network: &Network, from: usize, to: usize) -> Vec<Packet> {
    let (mut world, peer) = (World::new(1), network.id(to));
    let planet = world.add_player();
    let seat = Seat { peer, planet, name: "forged".into(), mass: 4000, is_away: false, stub: Stub::default() };
    let frame = Sight::capture(&world, world.planet(planet).unwrap(), 1.0);
    let snapshot = Snapshot { visit: 1, applied: 0, delta: Encoder::default().encode(u32::MAX, frame) };
    let controls = [
        Control::Follows(Some(Reign { epoch: u32::MAX, host: network.id(from) }), Readiness::Current),
        Control::Roster(Roster(vec![seat])),
        Control::Ranks(vec![Rank(1, planet, 4000, [0, 0])]),
        Control::Said(Line { author: peer, number: 1, name: "forged".into(), text: "forged".into() }),
        Control::Full,
    ];
    let controls = controls.iter().map(|control| control.to(peer));
    controls.chain([Game::Snapshot(snapshot).to(peer)]).chain(Chunk::split(&world.checkpoint(), true, peer)).collect()
}

/// A few bytes changed, or cut short.
fn mangled(mut packet: Packet, random: &mut Random) -> Packet {
    for _ in 0..random.below(4) {
        let index = random.below(packet.bytes.len() as u32) as usize;
        packet.bytes[index] = random.bits() as u8;
    }
    packet.bytes.truncate(if random.chance(0.2) { random.below(30) as usize } else { usize::MAX });
    packet
}

#[test]
fn a_guest_cannot_speak_as_the_host_or_depose_it() {
    let mut network = Network::playing(1, ORDINARY, 3);
    assert_undisturbed(&mut network, 8.0, |network| {
        [0, 1].map(|to| forgeries(network, 2, to)).concat().into_iter().for_each(|packet| network.send(2, packet));
    });
    for player in &network.players[..2] {
        assert!(!player.news.iter().any(|news| matches!(news, News::Said(..))));
        assert!(player.peer.roster().0.len() == 3 && player.peer.ranks().iter().all(|rank| rank.2 < 4000));
    }
}

#[test]
fn a_strangers_claim_to_a_higher_epoch_does_not_stop_the_room() {
    let mut network = Network::playing(1, ORDINARY, 2);
    let stranger = network.arrive();
    network.vanish(stranger);
    assert_undisturbed(&mut network, 8.0, |network| {
        (0..2).for_each(|to| network.send(stranger, forgeries(network, stranger, to).remove(0)));
    });
}

#[test]
fn a_false_claim_during_an_election_only_delays_it() {
    let mut network = Network::playing(1, ORDINARY, 4);
    network.vanish(0);
    network.vanish(3);
    for _ in 0..14 {
        (1..3).for_each(|to| network.send(3, forgeries(&network, 3, to).remove(0)));
        network.run(1.0);
    }
    assert!(network.is_settled());
}

#[test]
fn mangled_and_oversized_packets_from_a_guest_are_dropped() {
    let (mut network, mut random) = (Network::playing(1, ORDINARY, 3), Random::new(1));
    let nested = |channel, peer| Packet { peer, channel, bytes: vec![b'['; 10_000] };
    assert_undisturbed(&mut network, 10.0, |network| {
        let (to, visit) = (random.below(2) as usize, random.below(3) as u8);
        let input =
            Input { visit, sequence: u32::MAX, nudges: [Nudge(-128, -128); 3], seen: Some(u32::MAX), aspect: 0 };
        let join =
            Control::Join(visit, Profile::new("x".repeat(5000), Progress::at(Level::from(u32::MAX)), Ticket(77), None));
        let mut packets = forgeries(network, 2, to);
        packets.extend([Game::Input(input).to(network.id(to)), join.to(network.id(to))]);
        packets.extend(Channel::ALL.map(|channel| nested(channel, network.id(to))));
        network.send(2, mangled(packets.swap_remove(random.below(packets.len() as u32) as usize), &mut random));
        network.send(2, Control::Say(1, "x".repeat(limits::LARGEST_PACKET)).to(network.id(0)));
    });
    assert!(!network.players[1].news.iter().any(|news| matches!(news, News::Said(..))));
}

#[test]
fn nothing_that_a_host_sends_makes_a_guest_panic() {
    let mut random = Random::new(1);
    for seed in 0..100 {
        let mut network = Network::playing(seed, ORDINARY, 2);
        for packet in forgeries(&network, 0, 1).into_iter().filter(|packet| packet.bytes != br#""full""#) {
            let packet = Packet { peer: network.id(0), ..mangled(packet, &mut random) };
            network.players[1].peer.handle(network.now, Event::Received(packet));
            let scene = network.players[1].peer.client().scene(network.now);
            assert!(scene.is_none_or(|scene| scene.own.body.position.is_finite()));
            network.step();
        }
        network.vanish(0);
        network.settle(15.0);
    }
}

#[test]
fn a_guest_cannot_bring_a_planet_into_a_room_that_has_had_one_host() {
    let mut network = Network::playing(1, ORDINARY, 2);
    let last_seen = Some(LastSeen { under: Reign { epoch: 9, host: PeerId(9) }, mass: 4000, position: [0, 0] });
    let profile = Profile { last_seen, ..Profile::new("Big".into(), Progress::at(Level::FIRST), Ticket(1), None) };
    network.send(1, Control::Join(77, profile).to(network.id(0)));
    network.run(3.0);
    assert!(network.players[0].peer.ranks().iter().all(|rank| rank.2 < 1000));
}

#[test]
fn sending_more_steering_makes_nobody_faster() {
    let mut network = Network::playing(1, ORDINARY, 2);
    let (start, mut sequence) = (network.own(1).body.position, 1_000_000);
    assert_undisturbed(&mut network, 1.0, |network| {
        for visit in 0..4 {
            sequence += 3;
            let input = Input { visit, sequence, nudges: [Nudge(127, 127); 3], seen: None, aspect: 100 };
            network.send(1, Game::Input(input).to(network.id(0)));
        }
    });
    let body = network.own(1).body;
    assert!(body.velocity.min_element() > 0.0, "the steering was taken");
    assert!(body.position.distance(start) < TOP_SPEED * 1.1);
}

#[test]
fn a_checkpoint_that_the_rules_could_not_have_made_is_refused() {
    let mut world = World::new(1);
    world.step(|_| unreachable!("there are only bots"));
    assert_eq!(World::restore(&world.checkpoint()).unwrap().planets, world.planets);
    let spoilers: [fn(&mut World); 5] = [
        |world| world.planets[0].body.mass = f32::NAN,
        |world| world.planets[0].body.velocity.x = f32::INFINITY,
        |world| world.planets[1].id = world.planets[0].id,
        |world| world.tick = u32::MAX,
        |world| world.debris.push(Debris { id: 0, flight: Flight::default(), mass: -1.0, owner: PlanetId(0) }),
    ];
    for spoil in spoilers {
        let mut spoiled = world.clone();
        spoil(&mut spoiled);
        assert_eq!(World::restore(&codec::encode(&spoiled)), None);
    }
}
