//! Decides whose word counts for what. Anything else is dropped.

use netcode::codec;

use super::{Action, Peer, Role, link::Answer};
use crate::host::Order;
use crate::protocol::limits::{ANSWER_WITHIN, MERGING};
use crate::protocol::{Channel, Control, Game, Packet, PeerId, Profile, Readiness, Reign, Ticket};

impl Peer {
    pub(super) fn receive(&mut self, now: f64, packet: Packet) {
        if self.links.get_mut(&packet.peer).is_some_and(|link| link.admits(now, &packet)) {
            self.open(now, packet);
        }
    }

    pub(super) fn open(&mut self, now: f64, packet: Packet) {
        let is_from_host = self.follows(packet.peer);
        match packet.channel {
            Channel::Game => match codec::decode(&packet.bytes) {
                Some(Game::Snapshot(snapshot)) if is_from_host => self.client.receive(now, &snapshot),
                Some(Game::Input(_)) => self.pass_to_worker(packet),
                _ => {}
            },
            Channel::Control => {
                if let Some(message) = Control::decode(&packet.bytes) {
                    self.obey(now, message, packet);
                }
            }
            Channel::Checkpoint => {
                if let Some(chunk) = codec::decode(&packet.bytes).filter(|_| is_from_host) {
                    self.take_chunk(now, packet.peer, &chunk);
                }
            }
        }
    }

    fn obey(&mut self, now: f64, message: Control, packet: Packet) {
        let (from, is_from_host) = (packet.peer, self.follows(packet.peer));
        match message {
            Control::Ask(readiness) => {
                self.note_answer(now, from, None, readiness);
                self.answer(now, from);
            }
            Control::Follows(reign, readiness) => self.note_answer(now, from, reign, readiness),
            Control::Goodbye => {
                if is_from_host {
                    self.strike_off(from);
                }
                self.unlink(now, from);
            }
            // It has waited out this peer's sleep, and its sender may have a world of its own by now.
            Control::Join(..) if now - self.woke_at < ANSWER_WITHIN => {}
            Control::Join(visit, profile) => {
                // A reloaded page is a new peer, which has told nobody of the host that it last had.
                let former = profile.former_ticket.map(Ticket::stub);
                let is_merging = now < self.merging_until || self.roster.0.iter().any(|seat| Some(seat.stub) == former);
                let last_seen = profile.last_seen.filter(|seen| is_merging && Some(seen.under) != self.reign());
                self.pass_to_worker(Control::Join(visit, Profile { last_seen, ..profile }).to(from));
            }
            Control::Say(..) => self.pass_to_worker(packet),
            Control::Roster(roster) if roster.is_present(self.me) && (is_from_host || self.yield_to(now, from)) => {
                self.take_roster(from, roster);
            }
            Control::Ranks(ranks) if is_from_host => self.take_ranks(ranks),
            Control::Said(line) if is_from_host => self.hear_line(now, line),
            Control::Full if is_from_host && !self.is_host() => self.role = Role::Refused,
            Control::Roster(_) | Control::Ranks(_) | Control::Said(_) | Control::Full => {}
        }
    }

    fn note_answer(&mut self, now: f64, from: PeerId, reign: Option<Reign>, readiness: Readiness) {
        if self.follows(from) {
            match reign.filter(|reign| reign.host == from) {
                Some(reign) if Some(reign) != self.reign() => self.follow(now, reign),
                Some(_) => {}
                None => self.lose_host(now),
            }
        }
        if reign.is_some_and(|reign| reign.host != self.me) {
            self.merging_until = now + MERGING;
        }
        if let Some(link) = self.links.get_mut(&from) {
            link.answer = Some(Answer { at: now, reign, readiness });
        }
    }

    fn pass_to_worker(&mut self, packet: Packet) {
        if self.is_host() {
            self.outbox.push(Action::Order(Order::Received(packet)));
        }
    }
}
