//! Forged frames in both directions between a Plankton room and a player.

use plankton_client::{Session, Wish};
use plankton_room::{Room, World};
use plankton_schema::{TICK, Token, movement::Steering};

use crate::{
    Target,
    script::{self, Frame},
};

pub const TARGET: Target = Target { name: "plankton", seeds, run };

const TO_ROOM: u8 = 0;
const TO_PLAYER: u8 = 1;

pub struct Pair {
    pub now: f64,
    pub room: Room,
    session: Session,
    traffic: Vec<Frame>,
}

impl Pair {
    pub fn joining(mut room: Room) -> Self {
        let mut session = Session::new(Wish::Play("Ada".into()));
        room.connect(0.0, 1, Token(7));
        session.connected();
        let mut pair = Self { now: 0.0, room, session, traffic: Vec::new() };
        (0..3).for_each(|_| pair.step());
        pair
    }

    fn deliver(&mut self, route: u8, bytes: &[u8]) {
        match route % 2 {
            TO_ROOM => self.room.receive(self.now, 1, bytes),
            _ => drop(self.session.receive(self.now, bytes)),
        }
    }

    fn step(&mut self) {
        self.now += TICK;
        self.room.advance(self.now);
        self.session.frame(self.now, Steering::clamped([1.0, 0.5].into()).expect("it is finite"));
        let requests = self.session.outbox().map(|bytes| (TO_ROOM, bytes));
        let notices = self.room.outbox().filter_map(|(_, frame)| Some((TO_PLAYER, frame.ok()?)));
        for (route, bytes) in Vec::from_iter(requests.chain(notices)) {
            self.deliver(route, &bytes);
            self.traffic.push((route, bytes));
        }
        assert!(self.room.world.blobs.iter().all(|blob| blob.position.is_finite() && blob.mass.is_finite()));
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let mut pair = Pair::joining(Room::new(0.0, World::new(1)));
    pair.session.play("Bea".into());
    (0..50).for_each(|_| pair.step());
    script::seeds(&pair.traffic)
}

fn run(input: &[u8]) {
    let mut pair = Pair::joining(Room::new(0.0, World::new(1)));
    script::read(input).for_each(|(route, bytes)| pair.deliver(route, bytes));
    (0..3).for_each(|_| pair.step());
}
