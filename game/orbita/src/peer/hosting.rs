//! The half of a host that runs in the page: taking office, sending checkpoints, and giving way.

use super::{Action, Peer, Role};
use crate::host::{Order, Report};
use crate::protocol::limits::{CHECKPOINT_EVERY, MERGING, REPEAT_EVERY, SILENCE};
use crate::protocol::{Chunk, Control, PeerId, Readiness, Reign};

pub struct Hosting {
    pub epoch: u32,
    claim_due: f64,
    checkpoint_due: f64,
    /// The roster's length and the successors, as of the last checkpoint that was sent.
    covered: (usize, Vec<PeerId>),
}

impl Peer {
    /// `company` are the peers that are known to be there.
    pub(super) fn take_over(&mut self, now: f64, company: &[PeerId]) {
        let mut roster = self.roster.clone();
        roster.0.iter_mut().for_each(|seat| seat.is_away = seat.peer != self.me && !company.contains(&seat.peer));
        let checkpoint = self.checkpoint.take().filter(|(host, _)| *host == self.roster_from).map(|(_, bytes)| bytes);
        let (seed, chat) = (self.random.bits(), self.chat.recent.clone());
        self.outbox.push(Action::Order(Order::Start { seed, roster, checkpoint, chat }));

        let epoch = match self.readiness {
            Readiness::Newcomer => Reign::FOUNDLING,
            _ if company.is_empty() => Reign::ALONE,
            _ => self.next_epoch(),
        };
        self.role = Role::Host(Hosting { epoch, claim_due: now, checkpoint_due: now, covered: Default::default() });
        self.merging_until = now + MERGING;
        self.begin_visit(now);
        self.announce(now);
    }

    /// A host that has slept has been given up by its guests, and its world is the older one.
    pub(super) fn notice_sleep(&mut self, now: f64) {
        let has_slept = now - std::mem::replace(&mut self.awake_at, now) >= SILENCE;
        let Some(hosting) = self.hosting().filter(|_| has_slept) else { return };
        (hosting.epoch, self.woke_at) = (Reign::WOKEN, now);
        for seat in self.roster.0.iter_mut().filter(|seat| seat.peer != self.me) {
            seat.is_away = true;
            self.outbox.push(Action::Order(Order::Unlinked(seat.peer)));
        }
        self.announce(now);
    }

    pub(super) fn hold_office(&mut self, now: f64) {
        let has_guests = self.roster_from == self.me && self.roster.present().count() > 1;
        if has_guests && self.reign().is_some_and(|reign| reign.epoch <= Reign::ALONE) {
            let epoch = self.next_epoch();
            self.hosting().into_iter().for_each(|hosting| hosting.epoch = epoch);
            self.announce(now);
        }
        let Some(hosting) = self.hosting().filter(|hosting| now >= hosting.claim_due) else { return };
        hosting.claim_due = now + REPEAT_EVERY;
        for peer in self.linked() {
            if !self.roster.is_present(peer) {
                self.answer(now, peer);
            }
        }
        if let Some(rival) = self.better_rival(now) {
            // Not the visit that will follow, whose own request then brings the planet as it is by that time.
            self.send(Control::Join(!self.client.visit.wrapping_add(1), self.profile.clone()).to(rival.host));
        }
    }

    /// Steps down if `peer`, which has just seated this one, is a better host. Its claim alone is not enough: a false
    /// one would stop the room.
    pub(super) fn yield_to(&mut self, now: f64, peer: PeerId) -> bool {
        let Some(rival) = self.better_rival(now).filter(|rival| rival.host == peer) else { return false };
        self.outbox.push(Action::Order(Order::Stop));
        self.follow(now, rival);
        self.announce(now);
        true
    }

    /// Carries what the worker has made to the player or peer that it is for.
    pub(super) fn pass_on(&mut self, now: f64, report: Report) {
        match report {
            _ if !self.is_host() => {}
            Report::Send(packet) if packet.peer == self.me => self.open(now, packet),
            Report::Send(packet) => self.send(packet),
            Report::Checkpoint(checkpoint) => {
                self.checkpoint = Some((self.me, checkpoint));
                let covered = (self.roster.0.len(), self.roster.successors(self.me));
                if let Some(hosting) = self.hosting().filter(|it| now >= it.checkpoint_due || it.covered != covered) {
                    (hosting.checkpoint_due, hosting.covered) = (now + CHECKPOINT_EVERY, covered);
                    self.send_checkpoint(None);
                }
            }
        }
    }

    /// Hands the room over, if this peer hosts it, and returns who was told to take it.
    pub(super) fn bequeath(&mut self) -> Option<PeerId> {
        self.hosting()?;
        self.outbox.push(Action::Order(Order::Stop));
        self.checkpoint.as_ref()?;
        let heir = self.roster.successors(self.me).into_iter().find(|peer| self.links.contains_key(peer));
        self.send_checkpoint(heir);
        heir
    }

    fn send_checkpoint(&mut self, heir: Option<PeerId>) {
        let Some((_, checkpoint)) = &self.checkpoint else { return };
        for peer in self.roster.successors(self.me) {
            self.outbox.extend(Chunk::split(checkpoint, Some(peer) == heir, peer).map(Action::Send));
        }
    }

    /// A peer that is playing in this room cannot be hosting another, whatever it says.
    fn better_rival(&self, now: f64) -> Option<Reign> {
        let own = self.reign().filter(|_| self.is_host())?;
        self.claims(now).filter(|rival| *rival > own && !self.roster.is_present(rival.host)).max()
    }

    fn next_epoch(&mut self) -> u32 {
        self.epoch = self.epoch.saturating_add(1);
        self.epoch
    }

    fn hosting(&mut self) -> Option<&mut Hosting> {
        if let Role::Host(hosting) = &mut self.role { Some(hosting) } else { None }
    }
}
