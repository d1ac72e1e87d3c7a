//! Forged packets on each channel between an Órbita host and its guest.

use orbita::{
    client::Intent,
    host::Worker,
    peer::{Action, Event, Peer},
    protocol::{Channel, Packet, PeerId, Profile, Ticket},
    rules::{Level, Steering},
};

use crate::{
    Target,
    script::{self, Frame},
};

pub const TARGET: Target = Target { name: "orbita", seeds, run };

struct Pair {
    now: f64,
    ends: [(Peer, Worker); 2],
    traffic: Vec<Frame>,
}

impl Pair {
    fn in_play() -> Self {
        let profile = Profile::new("Ada".into(), orbita::rules::Progress::at(Level::FIRST), Ticket(1), None);
        let peers = [Peer::create(0.0, PeerId(0), profile.clone(), 1), Peer::join(0.0, PeerId(1), profile, 2)];
        let mut pair = Self { now: 0.0, ends: peers.map(|peer| (peer, Worker::default())), traffic: Vec::new() };
        for (other, (peer, _)) in [1, 0].into_iter().zip(&mut pair.ends) {
            peer.handle(0.0, Event::Linked(PeerId(other)));
        }
        while !pair.ends.iter().all(|(peer, _)| peer.status(pair.now).is_playing()) {
            assert!(pair.now < 10.0, "the two never met");
            pair.step();
        }
        pair
    }

    /// The lowest bit of `route` is the receiver, and the others are the channel.
    fn deliver(&mut self, route: u8, bytes: Vec<u8>) {
        let (to, channel) = (route % 2, Channel::ALL[usize::from(route / 2) % Channel::ALL.len()]);
        let packet = Packet { peer: PeerId((1 - to).into()), channel, bytes };
        self.ends[usize::from(to)].0.handle(self.now, Event::Received(packet));
    }

    fn step(&mut self) {
        self.now += 0.04;
        let mut sent = Vec::new();
        for (other, (peer, worker)) in [1, 0].into_iter().zip(&mut self.ends) {
            worker.advance(self.now).into_iter().for_each(|report| peer.handle(self.now, Event::Reported(report)));
            peer.advance(self.now, Intent { steering: Steering::default(), aspect: 1.5 });
            peer.client().scene(self.now);
            for action in peer.take_actions() {
                match action {
                    Action::Send(packet) => sent.push((packet.channel as u8 * 2 + other, packet.bytes)),
                    Action::Order(order) => worker.handle(self.now, order),
                    Action::Tell(_) => {}
                }
            }
        }
        self.traffic.extend(sent.clone());
        sent.into_iter().for_each(|(route, bytes)| self.deliver(route, bytes));
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let mut pair = Pair::in_play();
    pair.ends[1].0.say(pair.now, "hello");
    (0..3).for_each(|_| pair.step());
    pair.ends[0].0.leave();
    (0..3).for_each(|_| pair.step());
    script::seeds(&pair.traffic)
}

fn run(input: &[u8]) {
    let mut pair = Pair::in_play();
    script::read(input).for_each(|(route, bytes)| pair.deliver(route, bytes.to_vec()));
    (0..4).for_each(|_| pair.step());
}
