//! What a peer knows of each other peer.

use netcode::RateLimit;

use super::{Action, Peer};
use crate::host::Order;
use crate::protocol::limits::{ANSWER_HOLDS, LARGEST_PACKET, PACKET_RATE, VOUCH_FOR};
use crate::protocol::{Assembly, Channel, Control, Packet, PeerId, Readiness, Reign};

/// The last thing that a peer said about whom it follows.
#[derive(Clone, Copy)]
pub struct Answer {
    pub at: f64,
    pub reign: Option<Reign>,
    pub readiness: Readiness,
}

pub struct Link {
    pub since: f64,
    pub answer: Option<Answer>,
    pub distrusted_until: f64,
    pub assembly: Assembly,
    rates: [RateLimit; Channel::ALL.len()],
}

impl Link {
    pub fn admits(&mut self, now: f64, packet: &Packet) -> bool {
        packet.bytes.len() <= LARGEST_PACKET && self.rates[packet.channel as usize].allows(now)
    }

    pub fn current_answer(&self, now: f64) -> Option<Answer> {
        self.answer.filter(|answer| now - answer.at < ANSWER_HOLDS && now >= self.distrusted_until)
    }
}

impl Peer {
    pub(super) fn link(&mut self, now: f64, peer: PeerId) {
        let (assembly, rates) = (Assembly::default(), [PACKET_RATE; _]);
        self.links.insert(peer, Link { since: now, answer: None, distrusted_until: now, assembly, rates });
        self.answer(now, peer);
    }

    pub(super) fn unlink(&mut self, now: f64, peer: PeerId) {
        self.links.remove(&peer);
        if self.is_host() {
            self.outbox.push(Action::Order(Order::Unlinked(peer)));
        } else if self.follows(peer) {
            self.lose_host(now);
        }
    }

    /// Tells `peer` whom this one follows.
    pub(super) fn answer(&mut self, now: f64, peer: PeerId) {
        let reign = self.reign().filter(|_| self.is_host() || now - self.client.heard_at < VOUCH_FOR);
        self.send(Control::Follows(reign, self.readiness).to(peer));
    }

    pub(super) fn announce(&mut self, now: f64) {
        self.linked().into_iter().for_each(|peer| self.answer(now, peer));
    }

    /// The reigns of the peers that say that they themselves host.
    pub(super) fn claims(&self, now: f64) -> impl Iterator<Item = Reign> {
        self.links.iter().filter_map(move |(peer, link)| link.current_answer(now)?.reign.filter(|it| it.host == *peer))
    }
}
