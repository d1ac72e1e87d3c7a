//! A client, and the server that it talks to: a room's over a socket, or one in this page.

use lander::{
    Client, Deed, Server, World,
    protocol::{Ticket, ToServer},
    world::Phase,
};
use shell::room_socket::{RoomSocket, SocketEvent};

/// The most seconds that pass in practice between two frames, so that a hidden page pauses it.
const LONGEST_FRAME: f64 = 0.2;
/// In steps.
const HELD_UP: f64 = 45.0;
/// In seconds. An action must reach the server in half of one.
const SLOW_ROUND_TRIP: f64 = 0.7;

pub struct Session {
    pub client: Client,
    /// Why there is no connection.
    pub trouble: Option<Trouble>,
    /// The pilot had a place in this room, which the server no longer knew. It lasts until they fly again.
    has_lost_place: bool,
    expects_place: bool,
    name: String,
    ticket: Ticket,
    host: Host,
    /// The page's clock, less the time for which practice was paused.
    now: f64,
}

pub enum Trouble {
    Passing(String),
    Final(String),
}

enum Host {
    Room(RoomSocket),
    Page { server: Box<Server>, last_frame: f64 },
}

impl Session {
    pub fn in_room(now: f64, name: String, ticket: Ticket, socket: RoomSocket, expects_place: bool) -> Self {
        let (client, host) = (Client::new(&name, ticket), Host::Room(socket));
        Self { client, trouble: None, has_lost_place: false, expects_place, name, ticket, host, now }
    }

    pub fn alone(now: f64, name: String, seed: u64, bots: usize) -> Self {
        let host = Host::Page { server: Server::new(now, World::new(seed)).into(), last_frame: now };
        let mut client = Client::new(&name, 0);
        (0..bots).for_each(|_| client.send(&ToServer::AddBot));
        Self { client, trouble: None, has_lost_place: false, expects_place: false, name, ticket: 0, host, now }
    }

    pub fn is_alone(&self) -> bool {
        matches!(self.host, Host::Page { .. })
    }

    pub fn is_seated(&self) -> bool {
        self.client.player().is_some_and(|player| self.client.history().newest().pilot(player).is_some())
    }

    /// How much of the next step has passed, from 0 to 1.
    pub fn phase(&self) -> f32 {
        self.client.lag(self.now).clamp(0.0, 1.0) as f32
    }

    pub fn warning(&self) -> Option<&'static str> {
        let is_slow = self.client.round_trip().is_some_and(|seconds| seconds > SLOW_ROUND_TRIP);
        match self.client.lag(self.now).abs() > HELD_UP {
            true => Some("Waiting for the server…"),
            false => is_slow.then_some("Your connection is slow, and the server may refuse your moves."),
        }
    }

    pub fn advance(&mut self, now: f64) {
        self.now = match &mut self.host {
            Host::Room(_) => now,
            Host::Page { last_frame, .. } => self.now + (now - std::mem::replace(last_frame, now)).min(LONGEST_FRAME),
        };
        self.client.advance(self.now);
        self.has_lost_place &= self.client.lander().is_none();
        let world = self.client.history().newest();
        if self.is_alone() && world.phase == Phase::Lobby && world.round == 0 {
            self.client.act(self.now, Deed::Ready(true));
        }
        self.carry();
    }

    pub fn act(&mut self, deed: Deed) {
        self.client.act(self.now, deed);
        self.carry();
    }

    pub fn toggle_ready(&mut self) {
        self.client.set_ready(!self.client.is_ready());
        self.carry();
    }

    pub fn ask(&mut self, wish: &ToServer) {
        self.client.send(wish);
        self.carry();
    }

    pub fn hear(&mut self, now: f64, event: SocketEvent) {
        match event {
            SocketEvent::Frame(frame) => self.receive(now, &frame),
            SocketEvent::Opened => self.start_over(None),
            SocketEvent::Interrupted(why) => self.start_over(Some(Trouble::Passing(why))),
            SocketEvent::Refused(why) => self.start_over(Some(Trouble::Final(why.message.into_owned()))),
        }
        self.carry();
    }

    fn receive(&mut self, now: f64, frame: &[u8]) {
        let was_welcomed = self.client.player().is_some();
        self.client.receive(now, frame);
        if !was_welcomed && self.client.player().is_some() {
            self.has_lost_place = std::mem::replace(&mut self.expects_place, true) && !self.client.has_returned;
        }
    }

    /// A sentence for the page, or none.
    pub fn notice(&self) -> &'static str {
        if self.has_lost_place { "The room could not keep your place and score any longer." } else { "" }
    }

    /// Each connection is a new pilot, to whom the ticket brings the last one's lander and score.
    fn start_over(&mut self, trouble: Option<Trouble>) {
        (self.client, self.trouble) = (Client::new(&self.name, self.ticket), trouble);
    }

    fn carry(&mut self) {
        let frames = std::mem::take(&mut self.client.outbox);
        match &mut self.host {
            Host::Room(socket) => frames.iter().for_each(|frame| socket.send(frame)),
            Host::Page { server, .. } => {
                server.advance(self.now);
                for frame in frames {
                    server.receive(self.now, 0, &frame).expect("a server understands the client built with it");
                }
                server.outbox.drain(..).for_each(|(_, frame)| self.client.receive(self.now, &frame));
            }
        }
    }
}
