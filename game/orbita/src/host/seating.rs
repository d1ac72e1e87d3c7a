//! Who has a seat: joining, falling silent, returning and leaving.

use glam::I16Vec2;

use super::{Report, feed::Feed, member::Member, room::Room};
use crate::protocol::limits::{MOST_PLAYERS, MOST_SEATS, SEAT_KEPT, SILENCE};
use crate::protocol::{Control, LastSeen, PeerId, Profile, Seat, Stub, Ticket};
use crate::rules::PlanetId;

impl Room {
    pub fn admit(&mut self, peer: PeerId, visit: u8, profile: Profile) {
        let former = profile.former_ticket.map(Ticket::stub);
        let is_anothers = |seat: &Seat| !seat.is_away && seat.peer != peer && Some(seat.stub) != former;
        if self.members.iter().filter(|member| is_anothers(&member.seat)).count() >= MOST_PLAYERS {
            return self.outbox.push(Report::Send(Control::Full.to(peer)));
        }
        let known = self.members.iter().position(|member| member.seat.peer == peer);
        let known = known.or_else(|| self.hand_back(former?, peer, &profile));
        let index = known.unwrap_or_else(|| self.add_seat(peer, &profile));
        let member = &mut self.members[index];
        (member.seat.is_away, member.silence) = (false, 0);
        if member.feed.as_ref().is_none_or(|feed| feed.visit != visit) {
            member.feed = Some(Feed::new(visit));
            if let Some(LastSeen { mass, position, .. }) = profile.last_seen {
                self.world.carry_in(member.seat.planet, mass as f32, I16Vec2::from(position).as_vec2());
            }
            self.world.unpark(member.seat.planet, profile.progress);
            self.has_new_roster = true;
            self.outbox.extend(self.chat.iter().map(|line| Report::Send(Control::Said(line.clone()).to(peer))));
        }
    }

    /// Gives `peer` the seat that has `stub`. Its ticket is then used up, so two copies of a tab cannot take turns.
    fn hand_back(&mut self, stub: Stub, peer: PeerId, profile: &Profile) -> Option<usize> {
        let index = self.members.iter().position(|member| member.seat.stub == stub)?;
        self.members[index] = Member::new(seat_for(peer, self.members[index].seat.planet, profile));
        Some(index)
    }

    /// Keeps a player's planet for their return.
    pub fn excuse(&mut self, peer: PeerId) {
        for member in self.members.iter_mut().filter(|member| member.seat.peer == peer && !member.seat.is_away) {
            (member.seat.is_away, member.feed) = (true, None);
            self.world.park(member.seat.planet);
            self.has_new_roster = true;
        }
    }

    fn dismiss(&mut self, peer: PeerId) {
        for Member { seat, .. } in self.members.extract_if(.., |member| member.seat.peer == peer) {
            self.world.retain_players(|planet| planet != seat.planet);
            self.has_new_roster = true;
        }
    }

    pub fn notice_silence(&mut self) {
        self.members.iter_mut().for_each(|member| member.silence += 1);
        let silent_for =
            |seconds| Vec::from_iter(self.members.iter().filter(|it| it.is_silent_for(seconds)).map(|it| it.seat.peer));
        let (away, gone) = (silent_for(SILENCE), silent_for(SEAT_KEPT));
        away.into_iter().for_each(|peer| self.excuse(peer));
        gone.into_iter().for_each(|peer| self.dismiss(peer));
    }

    fn add_seat(&mut self, peer: PeerId, profile: &Profile) -> usize {
        let longest_away = self.members.iter().filter(|member| member.seat.is_away).max_by_key(|member| member.silence);
        if let Some(member) = longest_away.filter(|_| self.members.len() >= MOST_SEATS) {
            self.dismiss(member.seat.peer);
        }
        self.members.push(Member::new(seat_for(peer, self.world.add_player(), profile)));
        self.members.len() - 1
    }
}

fn seat_for(peer: PeerId, planet: PlanetId, Profile { name, ticket, .. }: &Profile) -> Seat {
    let name = if name.is_empty() { format!("Planet {}", planet.0) } else { name.clone() };
    Seat { peer, planet, name, mass: 0, is_away: true, stub: ticket.stub() }
}
