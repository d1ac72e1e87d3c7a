//! Forged frames in both directions between a Combat Lander server and a pilot.

use lander::{Client, Deed, Server, World, protocol::ToServer, world::Calibre};

use crate::{
    Target,
    script::{self, Frame},
};

pub const TARGET: Target = Target { name: "lander", seeds, run };

const TO_SERVER: u8 = 0;
const TO_PILOT: u8 = 1;

struct Pair {
    now: f64,
    server: Server,
    client: Client,
    traffic: Vec<Frame>,
}

impl Pair {
    fn joined() -> Self {
        let (server, client) = (Server::new(0.0, World::new(1)), Client::new("Ada", 7));
        let mut pair = Self { now: 0.0, server, client, traffic: Vec::new() };
        (0..3).for_each(|_| pair.step());
        assert!(pair.client.player().is_some());
        pair
    }

    fn deliver(&mut self, route: u8, bytes: &[u8]) {
        if route % 2 == TO_PILOT {
            self.client.receive(self.now, bytes);
        } else if self.server.receive(self.now, 1, bytes).is_err() {
            self.server.leave(1);
        }
    }

    fn step(&mut self) {
        self.now += 0.02;
        self.server.advance(self.now);
        self.client.advance(self.now);
        let requests = self.client.outbox.drain(..).map(|bytes| (TO_SERVER, bytes));
        let notices = self.server.outbox.drain(..).map(|(_, bytes)| (TO_PILOT, bytes));
        for (route, bytes) in Vec::from_iter(requests.chain(notices)) {
            self.deliver(route, &bytes);
            self.traffic.push((route, bytes));
        }
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let mut pair = Pair::joined();
    pair.client.send(&ToServer::AddBot);
    for deed in [Deed::Ready(true), Deed::Throttle(200), Deed::Fire(Calibre::Small)] {
        pair.client.act(pair.now, deed);
        (0..250).for_each(|_| pair.step());
    }
    script::seeds(&pair.traffic)
}

fn run(input: &[u8]) {
    let mut pair = Pair::joined();
    script::read(input).for_each(|(route, bytes)| pair.deliver(route, bytes));
    (0..4).for_each(|_| pair.step());
}
