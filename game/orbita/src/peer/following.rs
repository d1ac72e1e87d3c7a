//! Following a host, and keeping what it would take to succeed it.

use super::{Action, Election, News, Peer, Role};
use crate::client::{Client, Intent};
use crate::protocol::limits::{DISTRUST, REPEAT_EVERY, SILENCE};
use crate::protocol::{Chunk, Control, Game, LastSeen, PeerId, Rank, Readiness, Reign, Roster, Seat, Sighting};
use crate::rules::World;

impl Peer {
    pub(super) fn follows(&self, peer: PeerId) -> bool {
        self.reign().is_some_and(|reign| reign.host == peer)
    }

    pub(super) fn follow(&mut self, now: f64, reign: Reign) {
        self.role = Role::Guest(reign);
        self.epoch = self.epoch.max(reign.epoch);
        self.begin_visit(now);
    }

    pub(super) fn begin_visit(&mut self, now: f64) {
        self.client = Client::new(now, self.client.visit.wrapping_add(1));
        self.join_due = now;
        self.chat.offer_again(now, self.me);
    }

    /// Sends the host this player's steering, and asks to be let in for as long as no snapshots come.
    pub(super) fn play(&mut self, now: f64, intent: Intent) {
        let Some(under @ Reign { host, .. }) = self.reign() else { return };
        if let Some(sight) = self.client.sight() {
            let Sighting { body, progress, swallowed_by, .. } = sight.own;
            let seen = LastSeen { under, mass: body.mass.ceil() as u32, position: body.position.as_i16vec2().into() };
            self.profile.last_seen = swallowed_by.is_none().then_some(seen);
            if progress > self.profile.progress {
                self.profile.progress = progress;
            }
            self.join_due = self.join_due.max(self.client.heard_at + REPEAT_EVERY);
        }
        if now >= self.join_due {
            self.join_due = now + REPEAT_EVERY;
            self.send(Control::Join(self.client.visit, self.profile.clone()).to(host));
        }
        if let Some(input) = self.client.advance(now, intent) {
            self.send(Game::Input(input).to(host));
        }
    }

    pub(super) fn watch_host(&mut self, now: f64) {
        if now - self.client.heard_at < SILENCE {
            return;
        }
        let host = self.reign().and_then(|reign| self.links.get_mut(&reign.host));
        if let Some(link) = host.filter(|link| self.client.sight().is_none() && link.current_answer(now).is_some()) {
            link.distrusted_until = now + DISTRUST;
        }
        self.lose_host(now);
    }

    pub(super) fn lose_host(&mut self, now: f64) {
        let lost = self.reign();
        if let Some(link) = lost.and_then(|reign| self.links.get_mut(&reign.host)) {
            link.answer = None;
        }
        self.role = Role::Orphan(Election::new(now, lost));
    }

    pub(super) fn take_roster(&mut self, from: PeerId, roster: Roster) {
        if !self.roster.0.is_empty() {
            let missing = |of: &Roster, among: &Roster| {
                let seats = of.present().filter(|seat| !among.is_present(seat.peer));
                Vec::from_iter(seats.map(|seat| seat.name.clone()))
            };
            let arrivals = missing(&roster, &self.roster).into_iter().map(News::Arrived);
            let departures = missing(&self.roster, &roster).into_iter().map(News::Left);
            self.outbox.extend(arrivals.chain(departures).map(Action::Tell));
        }
        // It would grow old, as no more will come.
        if from != self.me && !roster.successors(from).contains(&self.me) {
            self.checkpoint = None;
        }
        (self.roster, self.roster_from, self.readiness) = (roster, from, Readiness::Current);
    }

    pub(super) fn take_ranks(&mut self, ranks: Vec<Rank>) {
        for Seat { planet, mass, .. } in &mut self.roster.0 {
            *mass = ranks.iter().find(|rank| rank.1 == *planet).map_or(*mass, |rank| rank.2);
        }
        self.ranks = ranks;
    }

    /// A checkpoint replaces the last one only once it is whole and sound.
    pub(super) fn take_chunk(&mut self, now: f64, host: PeerId, chunk: &Chunk) {
        let whole = self.links.get_mut(&host).and_then(|link| link.assembly.add(chunk));
        let Some(checkpoint) = whole.filter(|bytes| World::restore(bytes).is_some()) else { return };
        self.checkpoint = Some((host, checkpoint));
        if chunk.is_handover {
            self.strike_off(host);
            self.links.remove(&host);
            self.take_over(now, &self.linked());
        }
    }

    /// A host that has left on purpose will not tell of its own leaving.
    pub(super) fn strike_off(&mut self, host: PeerId) {
        for seat in self.roster.0.iter_mut().filter(|seat| seat.peer == host && !seat.is_away) {
            seat.is_away = true;
            self.outbox.push(Action::Tell(News::Left(seat.name.clone())));
        }
    }
}
