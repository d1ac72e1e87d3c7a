//! Who has a seat: joining, falling silent, returning and leaving.

use glam::I16Vec2;

use super::{Report, feed::Feed, member::Member, room::Room};
use crate::protocol::limits::{MOST_PLAYERS, MOST_SEATS, SEAT_KEPT, SILENCE};
use crate::protocol::{Control, LastSeen, PeerId, Profile, Seat};

impl Room {
    pub fn admit(&mut self, peer: PeerId, visit: u8, profile: Profile) {
        if self.members.iter().filter(|it| !it.seat.is_away && it.seat.peer != peer).count() >= MOST_PLAYERS {
            return self.outbox.push(Report::Send(Control::Full.to(peer)));
        }
        let known = self.members.iter().position(|member| member.seat.peer == peer);
        let index = known.unwrap_or_else(|| self.add_seat(peer, profile.name.clone()));
        let member = &mut self.members[index];
        (member.seat.is_away, member.silence) = (false, 0);
        if member.feed.as_ref().is_none_or(|feed| feed.visit != visit) {
            member.feed = Some(Feed::new(visit));
            if let Some(LastSeen { mass, position, .. }) = profile.last_seen {
                self.world.carry_in(member.seat.planet, mass as f32, I16Vec2::from(position).as_vec2());
            }
            self.world.unpark(member.seat.planet, profile.progress);
            self.has_new_roster = true;
        }
    }

    /// Keeps a player's planet for their return.
    pub fn excuse(&mut self, peer: PeerId) {
        for member in self.members.iter_mut().filter(|member| member.seat.peer == peer && !member.seat.is_away) {
            (member.seat.is_away, member.feed) = (true, None);
            self.world.park(member.seat.planet);
            self.has_new_roster = true;
        }
    }

    pub fn dismiss(&mut self, peer: PeerId) {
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

    fn add_seat(&mut self, peer: PeerId, name: String) -> usize {
        let longest_away = self.members.iter().filter(|member| member.seat.is_away).max_by_key(|member| member.silence);
        if let Some(member) = longest_away.filter(|_| self.members.len() >= MOST_SEATS) {
            self.dismiss(member.seat.peer);
        }
        let planet = self.world.add_player();
        let name = if name.is_empty() { format!("Planet {}", planet.0) } else { name };
        self.members.push(Member::new(Seat { peer, planet, name, mass: 0, is_away: false }));
        self.members.len() - 1
    }
}
