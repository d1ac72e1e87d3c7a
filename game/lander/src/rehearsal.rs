//! A server and its clients on a virtual clock, for tests and benchmarks.

use netcode::{
    Random, Refusal,
    lossy::{Conditions, Link},
};

use crate::{
    Client, ClientId, Deed, Server, Turn, World, autopilot,
    protocol::Ticket,
    tuning::*,
    world::{Calibre, Phase},
};

/// The autopilot looks at the world once in this many frames.
const REACTION_FRAMES: u32 = 3;

pub struct Rehearsal {
    pub now: f64,
    pub server: Server,
    /// A guest's index is its connection's id.
    pub guests: Vec<Guest>,
    pub random: Random,
    /// Why the server has closed each connection that it has.
    pub refusals: Vec<Refusal>,
    frames: u32,
}

pub struct Guest {
    pub client: Client,
    pub up: Link<Vec<u8>>,
    pub down: Link<Vec<u8>>,
    /// Its own clock less the server's, in seconds.
    pub skew: f64,
    /// A hidden tab gets frames from the network, but none from the display.
    pub is_hidden: bool,
    /// Every frame that it has received, and when by its own clock.
    pub heard: Vec<(f64, Vec<u8>)>,
    /// The length of each frame that it has sent.
    pub said: Vec<usize>,
}

impl Rehearsal {
    pub fn new(seed: u64) -> Self {
        let server = Server::new(0.0, World::new(seed));
        Self { now: 0.0, server, guests: Vec::new(), random: Random::new(!seed), refusals: Vec::new(), frames: 0 }
    }

    /// The guest's ticket is its index.
    pub fn join(&mut self, conditions: Conditions) -> usize {
        self.join_with(conditions, "", self.guests.len() as Ticket)
    }

    pub fn join_with(&mut self, conditions: Conditions, name: &str, ticket: Ticket) -> usize {
        let [up, down] = [(); 2].map(|()| Link::new(self.random.bits(), conditions));
        let (client, skew) = (Client::new(name, ticket), self.random.within(0.0..1000.0).into());
        self.guests.push(Guest { client, up, down, skew, is_hidden: false, heard: Vec::new(), said: Vec::new() });
        self.guests.len() - 1
    }

    pub fn act(&mut self, guest: usize, deed: Deed) {
        let Guest { client, skew, .. } = &mut self.guests[guest];
        client.act(self.now + *skew, deed);
    }

    /// Has a guest press something, as if at random.
    pub fn fumble(&mut self, guest: usize) {
        let deed = random_deed(&mut self.random);
        self.act(guest, deed);
    }

    /// Has the autopilot play for a guest in this frame.
    pub fn fly(&mut self, guest: usize) {
        let client = &self.guests[guest].client;
        let (world, is_due) = (client.history().newest(), (self.frames + guest as u32).is_multiple_of(REACTION_FRAMES));
        let Some(pilot) = client.player().and_then(|player| world.pilot(player)).filter(|_| is_due) else { return };
        let deeds = match client.lander() {
            Some(lander) => autopilot::deeds(world, pilot.id, &lander),
            None if world.phase == Phase::Lobby && !pilot.is_ready => vec![Deed::Ready(true)],
            None => Vec::new(),
        };
        deeds.into_iter().for_each(|deed| self.act(guest, deed));
    }

    /// One frame of a 60 Hz display.
    pub fn frame(&mut self) {
        self.frames += 1;
        self.now = (f64::from(self.frames) + 0.5) / f64::from(SECOND);
        let now = self.now;
        self.server.advance(now);
        for id in 0..self.guests.len() {
            let Guest { client, said, up, .. } = &mut self.guests[id];
            for frame in client.outbox.drain(..) {
                said.push(frame.len());
                up.send_reliably(now, frame);
            }
            while let Some(frame) = self.guests[id].up.receive(now) {
                self.deliver(id, &frame);
            }
        }
        for (id, frame) in self.server.outbox.drain(..) {
            if let Some(guest) = self.guests.get_mut(id as usize) {
                guest.down.send_reliably(now, frame);
            }
        }
        for guest in &mut self.guests {
            while let Some(frame) = guest.down.receive(now) {
                guest.client.receive(now + guest.skew, &frame);
                guest.heard.push((now + guest.skew, frame));
            }
            if !guest.is_hidden {
                guest.client.advance(now + guest.skew);
            }
        }
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame());
    }

    /// The line breaks, and the server notices if `is_noticed`.
    pub fn lose(&mut self, guest: usize, is_noticed: bool) {
        self.hang_up(guest);
        if is_noticed {
            self.server.lose(guest as ClientId);
        }
    }

    pub fn leave(&mut self, guest: usize) {
        self.hang_up(guest);
        self.server.leave(guest as ClientId);
    }

    /// Every line breaks, and another server finds the room's save, `slept` seconds old.
    pub fn restart(&mut self, slept: f64) {
        (0..self.guests.len()).for_each(|guest| self.hang_up(guest));
        let (save, seed) = (self.server.save().unwrap_or_default(), self.random.bits());
        self.server =
            Server::wake(self.now, seed, &save, slept).unwrap_or_else(|| Server::new(self.now, World::new(seed)));
    }

    fn deliver(&mut self, guest: usize, frame: &[u8]) {
        if let Err(refusal) = self.server.receive(self.now, guest as ClientId, frame) {
            self.server.leave(guest as ClientId);
            self.refusals.push(refusal);
        }
        for replaced in std::mem::take(&mut self.server.replaced) {
            self.hang_up(replaced as usize);
            self.refusals.push(Refusal::REPLACED);
        }
    }

    /// What it had sent is lost too.
    fn hang_up(&mut self, guest: usize) {
        let Guest { is_hidden, up, .. } = &mut self.guests[guest];
        (*is_hidden, *up) = (true, Link::new(0, Conditions { loss: 0.0, delay: 0.0, jitter: 0.0 }));
        up.set_cut(true);
    }
}

pub fn random_deed(random: &mut Random) -> Deed {
    match random.below(8) {
        0..4 => Deed::Turn([Turn::Left, Turn::Right, Turn::Hold, Turn::Level][random.below(4) as usize]),
        4 | 5 => Deed::Throttle(random.below(u32::from(FULL_THROTTLE) / 2) as u8),
        6 => Deed::Fire(Calibre::Small),
        _ => Deed::Fire(Calibre::Big),
    }
}
