//! One stay in one room. It carries bytes between the peer, the other players and the worker.

use std::rc::Rc;

use js_sys::Uint8Array;
use mesh::{ChannelKind, Identity, Mesh, Settings, Wiring};
use netcode::{RoomCode, codec};
use orbita::client::Intent;
use orbita::host::Report;
use orbita::peer::{Action, Event, News, Peer, Status};
use orbita::protocol::{Channel, Packet, PeerId, Profile, limits::LARGEST_PACKET};
use shell::Fallible;
use web_sys::Worker;

use crate::{hindrance::Hindrance, saves};

/// In the order of [`Channel::ALL`].
const CHANNELS: [ChannelKind; Channel::ALL.len()] = [
    ChannelKind { label: "game", is_reliable: false },
    ChannelKind { label: "control", is_reliable: true },
    ChannelKind { label: "checkpoint", is_reliable: true },
];

/// In seconds. A peer who is still there fails again sooner than this.
const MISSED_FOR: f64 = 60.0;

/// In seconds. A tab that the system ends gets no word of it first.
const BOOKMARK_EVERY: f64 = 1.0;

/// [`Peer::create`], [`Peer::join`] or [`Peer::reopen`].
pub type Entrance = fn(f64, PeerId, Profile, u64) -> Peer;
/// Called when a message has come, so that it need not wait for the next tick.
pub type Wake = Rc<dyn Fn() -> Fallible>;

pub struct Session {
    pub room: RoomCode,
    pub peer: Peer,
    pub news: Vec<News>,
    /// When some peer last answered through a relay, and could not be connected to.
    missed_someone_at: Option<f64>,
    bookmark_due: f64,
    mesh: Result<Mesh, String>,
    worker: Worker,
}

impl Session {
    pub fn open(room: RoomCode, entrance: Entrance, profile: Profile, worker: Worker, wake: Wake) -> Fallible<Self> {
        let identity = Identity::new(shell::random_bytes()?).ok_or("the random key is no key")?;
        let peer = entrance(shell::now(), PeerId(identity.id()), profile, shell::random_seed()?);
        let wiring = Wiring { channels: &CHANNELS, largest_message: LARGEST_PACKET, wake };
        let mesh = Settings::of_site().map(|settings| Mesh::open(settings, &room, identity, wiring));
        worker.post_message(&true.into())?;
        Ok(Self { room, peer, news: Vec::new(), missed_someone_at: None, bookmark_due: 0.0, mesh, worker })
    }

    /// Takes one message of the worker, which sends one each tick.
    pub fn pulse(&mut self, now: f64, reports: &[u8]) -> Fallible {
        for report in codec::decode::<Vec<Report>>(reports).unwrap_or_default() {
            self.peer.handle(now, Event::Reported(report));
        }
        if let Ok(mesh) = &mut self.mesh {
            mesh.advance(now)?;
        }
        self.missed_someone_at.take_if(|at| now - *at > MISSED_FOR);
        self.exchange(now)?;
        if now >= self.bookmark_due && self.keep_bookmark() {
            self.bookmark_due = now + BOOKMARK_EVERY;
        }
        // Whoever cannot look into a room must not conclude that it is empty.
        if self.obstacle().is_none() && self.mesh.as_ref().is_ok_and(|mesh| mesh.is_surveyed(now)) {
            self.peer.handle(now, Event::Surveyed);
        }
        Ok(())
    }

    pub fn advance(&mut self, now: f64, intent: Intent) -> Fallible {
        self.peer.advance(now, intent);
        self.flush()
    }

    /// Takes in what the other players have sent.
    pub fn exchange(&mut self, now: f64) -> Fallible {
        for event in self.mesh.as_mut().map(Mesh::take_events).unwrap_or_default() {
            match event {
                mesh::Event::Linked(peer) => {
                    self.missed_someone_at = None;
                    self.peer.handle(now, Event::Linked(PeerId(peer)));
                }
                mesh::Event::Unlinked(peer) => self.peer.handle(now, Event::Unlinked(PeerId(peer))),
                mesh::Event::Unreachable => self.missed_someone_at = Some(now),
                mesh::Event::Received { from, channel, bytes } => {
                    let packet = Packet { peer: PeerId(from), channel: Channel::ALL[channel], bytes };
                    self.peer.handle(now, Event::Received(packet));
                }
            }
        }
        self.flush()
    }

    /// The connections stay open until this is dropped, so that the last words can get through.
    pub fn leave(&mut self) -> Fallible {
        self.keep_bookmark();
        self.peer.leave();
        self.flush()?;
        self.worker.post_message(&false.into())
    }

    pub fn hindrance(&self, now: f64) -> Option<Hindrance> {
        match self.peer.status(now) {
            Status::Joining if !self.peer.is_host() => Some(self.obstacle().unwrap_or(Hindrance::Searching)),
            Status::CutOff => Some(Hindrance::CutOff),
            Status::Full => Some(Hindrance::Full),
            _ => None,
        }
    }

    /// What keeps this player and the others from finding each other.
    pub fn obstacle(&self) -> Option<Hindrance> {
        match &self.mesh {
            Err(fault) => Some(Hindrance::BadSettings(fault.clone())),
            Ok(mesh) if mesh.has_no_relay() => Some(Hindrance::NoRelay),
            Ok(mesh) => (self.missed_someone_at.is_some() && !mesh.has_links()).then_some(Hindrance::NoPath),
        }
    }

    /// Whether a link to the room would lead here. It has the relays prove that again, so a hung one is soon known.
    pub fn can_be_found(&mut self, now: f64) -> bool {
        self.mesh.as_mut().is_ok_and(|mesh| {
            mesh.announce_soon(now);
            mesh.is_announced(now)
        })
    }

    /// Returns whether there was one yet.
    fn keep_bookmark(&self) -> bool {
        self.peer.bookmark().map(|bookmark| saves::keep_bookmark(&self.room, bookmark)).is_some()
    }

    fn flush(&mut self) -> Fallible {
        for action in self.peer.take_actions() {
            match (action, &self.mesh) {
                (Action::Send(packet), Ok(mesh)) => mesh.send(packet.peer.0, packet.channel as usize, &packet.bytes),
                (Action::Send(_), Err(_)) => {}
                (Action::Order(order), _) => self.worker.post_message(&Uint8Array::from(&codec::encode(&order)[..]))?,
                (Action::Tell(news), _) => self.news.push(news),
            }
        }
        Ok(())
    }
}
