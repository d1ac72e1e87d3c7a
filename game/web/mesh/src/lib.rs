//! WebRTC links between everyone in a room, who find each other through Nostr relays. It carries bytes, and knows no
//! game.

mod connection;
pub mod envelope;
mod handshake;
mod ice;
mod relay;
mod settings;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use netcode::RoomCode;
use shell::Fallible;

use connection::Connection;
pub use envelope::Identity;
use envelope::Postbox;
pub use handshake::Signal;
use ice::Ice;
use relay::Relay;
pub use settings::Settings;

/// The wait between announcements doubles from the first of these to the second, in seconds.
const ANNOUNCE_EVERY: (f64, f64) = (1.0, 20.0);
/// How long those in a room have to answer a newcomer's announcement, in seconds.
const SURVEY: f64 = 2.0;

pub struct ChannelKind {
    pub label: &'static str,
    /// Otherwise it is unordered, and never retransmits.
    pub is_reliable: bool,
}

/// What a game wants of each link.
#[derive(Clone)]
pub struct Wiring {
    pub channels: &'static [ChannelKind],
    /// A larger message is dropped unread.
    pub largest_message: usize,
    /// Called when there is something for [`Mesh::take_events`].
    pub wake: Rc<dyn Fn() -> Fallible>,
}

pub enum Event {
    Linked(u64),
    Unlinked(u64),
    /// A peer answered through a relay, but no path to it was found.
    Unreachable,
    Received {
        from: u64,
        channel: usize,
        bytes: Vec<u8>,
    },
}

pub struct Mesh {
    postbox: Postbox,
    wiring: Wiring,
    relays: Vec<Relay>,
    ice: Ice,
    connections: BTreeMap<u64, Connection>,
    attempts: u32,
    /// The peers with whom a connection has already ended. A newcomer does not wait for those again.
    tried: BTreeSet<u64>,
    first_announced: Option<f64>,
    announce_due: f64,
    announce_every: f64,
    events: Vec<Event>,
}

impl Mesh {
    pub fn open(settings: Settings, room: &RoomCode, identity: Identity, wiring: Wiring) -> Self {
        let postbox = Postbox::new(identity, &settings.app_id, room);
        Self {
            relays: settings.relays.into_iter().map(|url| Relay::new(url, postbox.subscription())).collect(),
            ice: Ice::new(settings.ice_servers, settings.turn_url),
            postbox,
            wiring,
            connections: BTreeMap::new(),
            attempts: 0,
            tried: BTreeSet::new(),
            first_announced: None,
            announce_due: 0.0,
            announce_every: ANNOUNCE_EVERY.0,
            events: Vec::new(),
        }
    }

    /// Does the signalling. Call it several times a second, from a clock that a hidden tab does not slow.
    pub fn advance(&mut self, now: f64) -> Fallible {
        for index in 0..self.relays.len() {
            if self.relays[index].advance(now) {
                self.announce_soon(now);
            }
        }
        if self.relays.iter().any(Relay::is_ready) {
            if self.ice.advance(now) {
                self.connections.values().for_each(|connection| connection.reconfigure(&self.ice));
            }
            if self.ice.is_known() {
                self.announce(now)?;
                self.read_signals(now)?;
            }
        }
        self.tend_connections(now)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.connections.iter_mut().for_each(|(peer, connection)| connection.report(*peer, &mut self.events));
        for (peer, connection) in self.connections.extract_if(.., |_, connection| connection.is_over()) {
            self.events.extend(connection.epitaph(peer));
            self.tried.insert(peer);
            (self.announce_due, self.announce_every) = (0.0, ANNOUNCE_EVERY.0);
        }
        std::mem::take(&mut self.events)
    }

    pub fn send(&self, to: u64, channel: usize, bytes: &[u8]) {
        self.connections.get(&to).into_iter().for_each(|connection| connection.send(channel, bytes));
    }

    /// Every relay has failed, though each will be tried again.
    pub fn has_no_relay(&self) -> bool {
        self.relays.iter().all(Relay::has_failed)
    }

    /// Someone who came to the room now would find this peer.
    pub fn is_announced(&self, now: f64) -> bool {
        self.first_announced.is_some() && self.relays.iter().any(|relay| relay.is_working(now))
    }

    pub fn has_links(&self) -> bool {
        self.connections.values().any(|connection| connection.is_linked)
    }

    /// Whoever is in the room and can be reached has been linked by now.
    pub fn is_surveyed(&self, now: f64) -> bool {
        let has_waited = self.first_announced.is_some_and(|at| now - at > SURVEY);
        let is_pending = |(peer, connection): (&u64, &Connection)| !connection.is_linked && !self.tried.contains(peer);
        has_waited && !self.connections.iter().any(is_pending)
    }

    fn announce(&mut self, now: f64) -> Fallible {
        if now < self.announce_due {
            return Ok(());
        }
        self.first_announced.get_or_insert(now);
        self.announce_due = now + self.announce_every;
        self.announce_every = (self.announce_every * 2.0).min(ANNOUNCE_EVERY.1);
        self.relays.iter_mut().for_each(|relay| relay.expect_answer(now));
        self.post(None, &Signal::Here)
    }

    pub fn announce_soon(&mut self, now: f64) {
        (self.announce_due, self.announce_every) = (now, ANNOUNCE_EVERY.0);
    }

    fn post(&self, to: Option<u64>, signal: &Signal) -> Fallible {
        let unix_time = (js_sys::Date::now() / 1000.0) as u64;
        let event =
            self.postbox.seal(to, signal, unix_time, shell::random_bytes()?).ok_or("a signal was not sealed")?;
        self.relays.iter().for_each(|relay| relay.publish(&event));
        Ok(())
    }
}
