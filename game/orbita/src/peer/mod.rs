//! One player's place in a room: following a host, being one, and finding the next.
//!
//! Every peer is linked to every other. A host is a guest of its own worker, so its player takes the same path as
//! anyone else's.

mod chat;
mod election;
mod following;
mod hosting;
mod inbox;
mod link;
mod status;

use std::collections::BTreeMap;

use netcode::Random;

use crate::client::{Client, Intent};
use crate::host::{Order, Report};
use crate::protocol::{Control, Packet, PeerId, Profile, Rank, Readiness, Reign, Roster};
use chat::Chat;
use election::Election;
use hosting::Hosting;
use link::Link;
pub use status::Status;

pub enum Event {
    Linked(PeerId),
    Unlinked(PeerId),
    Received(Packet),
    /// Whoever could be found has been linked by now, so a newcomer may conclude that there is no host.
    Surveyed,
    Reported(Report),
}

#[derive(Debug)]
pub enum Action {
    Send(Packet),
    Order(Order),
    Tell(News),
}

/// For the player. Each has a name first.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Said(String, String),
    Arrived(String),
    Left(String),
}

enum Role {
    Orphan(Election),
    Guest(Reign),
    Host(Hosting),
    Refused,
    Gone,
}

pub struct Peer {
    me: PeerId,
    profile: Profile,
    role: Role,
    links: BTreeMap<PeerId, Link>,
    client: Client,
    join_due: f64,
    /// The highest epoch that this peer has lived under.
    epoch: u32,
    readiness: Readiness,
    is_surveyed: bool,
    /// The host who sent `roster`. A checkpoint from any other is of another world.
    roster_from: PeerId,
    roster: Roster,
    ranks: Vec<Rank>,
    checkpoint: Option<(PeerId, Vec<u8>)>,
    chat: Chat,
    /// When this peer last ran, and when it last found that it had slept.
    awake_at: f64,
    woke_at: f64,
    /// Until when players who join may bring their planets from another world.
    merging_until: f64,
    random: Random,
    outbox: Vec<Action>,
}

impl Peer {
    /// Looks for the host of a room that may or may not exist.
    pub fn join(now: f64, me: PeerId, profile: Profile, seed: u64) -> Self {
        Self {
            me,
            profile,
            role: Role::Orphan(Election::new(now, None)),
            links: BTreeMap::new(),
            client: Client::new(now, 0),
            join_due: now,
            epoch: Reign::ALONE,
            readiness: Readiness::Newcomer,
            is_surveyed: false,
            roster_from: me,
            roster: Roster::default(),
            ranks: Vec::new(),
            checkpoint: None,
            chat: Chat::new(now),
            awake_at: now,
            woke_at: f64::NEG_INFINITY,
            merging_until: now,
            random: Random::new(seed),
            outbox: Vec::new(),
        }
    }

    /// Hosts a new room at once.
    pub fn create(now: f64, me: PeerId, profile: Profile, seed: u64) -> Self {
        let mut peer = Self { readiness: Readiness::Current, ..Self::join(now, me, profile, seed) };
        peer.take_over(now, &[]);
        Self { merging_until: now, ..peer }
    }

    /// Hosts at once a room that this player was alone in, and gives way to any host who has played on in it.
    pub fn reopen(now: f64, me: PeerId, profile: Profile, seed: u64) -> Self {
        let mut peer = Self::join(now, me, profile, seed);
        peer.take_over(now, &[]);
        peer
    }

    pub fn handle(&mut self, now: f64, event: Event) {
        self.notice_sleep(now);
        match event {
            _ if matches!(self.role, Role::Refused | Role::Gone) => {}
            Event::Linked(peer) => self.link(now, peer),
            Event::Unlinked(peer) => self.unlink(now, peer),
            Event::Received(packet) => self.receive(now, packet),
            Event::Surveyed => self.is_surveyed = true,
            Event::Reported(report) => self.pass_on(now, report),
        }
    }

    /// Lets time pass. Call it at least once a tick.
    pub fn advance(&mut self, now: f64, intent: Intent) {
        self.notice_sleep(now);
        match self.role {
            Role::Orphan(_) => self.seek_host(now),
            Role::Guest(_) => self.watch_host(now),
            Role::Host(_) => self.hold_office(now),
            Role::Refused | Role::Gone => {}
        }
        self.play(now, intent);
        self.repeat_line(now);
    }

    /// Leaves on purpose. All that the others need is in the outbox when this returns.
    pub fn leave(&mut self) {
        let heir = self.bequeath();
        for peer in self.linked().into_iter().filter(|peer| Some(*peer) != heir) {
            self.send(Control::Goodbye.to(peer));
        }
        self.role = Role::Gone;
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.outbox)
    }

    fn send(&mut self, packet: Packet) {
        let is_local = packet.peer == self.me;
        self.outbox.push(if is_local { Action::Order(Order::Received(packet)) } else { Action::Send(packet) });
    }

    fn linked(&self) -> Vec<PeerId> {
        self.links.keys().copied().collect()
    }
}
