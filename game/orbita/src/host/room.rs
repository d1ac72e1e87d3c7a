//! A hosted room, tick by tick.

use netcode::{FixedStep, codec};

use super::{Report, member::Member};
use crate::protocol::limits::{LEADERS, TICKS_A_SNAPSHOT};
use crate::protocol::{Channel, Control, Game, Line, Packet, PeerId, Rank, RecentLines, Roster, Seat};
use crate::rules::{Life, Planet, World};
use crate::tuning::{ARENA_RADIUS, MAX_CATCH_UP, START_MASS, TICK, TICKS_A_SECOND};

pub struct Room {
    pub world: World,
    pub members: Vec<Member>,
    pub chat: RecentLines,
    pub clock: FixedStep,
    pub has_new_roster: bool,
    pub outbox: Vec<Report>,
}

impl Room {
    /// The roster is the newer of the two, so it decides who has a planet.
    pub fn open(now: f64, seed: u64, roster: Roster, checkpoint: Option<Vec<u8>>, chat: RecentLines) -> Self {
        let mut world = checkpoint.and_then(|bytes| World::restore(&bytes)).unwrap_or_else(|| World::new(seed));
        world.retain_players(|planet| roster.name_of(planet).is_some());
        roster.0.iter().for_each(|seat| world.restore_player(seat.planet, seat.mass as f32));
        let members = roster.0.into_iter().map(Member::new).collect();
        let clock = FixedStep::new(now, TICK.into(), MAX_CATCH_UP);
        Self { world, members, chat, clock, has_new_roster: true, outbox: Vec::new() }
    }

    pub fn receive(&mut self, now: f64, Packet { peer, channel, bytes }: &Packet) {
        match channel {
            Channel::Game => codec::decode(bytes).into_iter().for_each(|message| self.steer(*peer, &message)),
            Channel::Control => match Control::decode(bytes) {
                Some(Control::Join(visit, profile)) => self.admit(*peer, visit, profile),
                Some(Control::Say(number, text)) => self.relay_chat(now, *peer, number, text),
                _ => {}
            },
            Channel::Checkpoint => {}
        }
    }

    pub fn advance(&mut self, now: f64) -> Vec<Report> {
        let before = self.world.tick;
        (0..self.clock.advance(now)).for_each(|_| self.tick());
        if self.world.tick > before {
            let is_due = |every: u32, turn: u32| (self.world.tick + turn) / every > (before + turn) / every;
            // The players take turns, so that each tick has half of the work.
            for (turn, Member { seat, feed, .. }) in (0..).zip(&mut self.members) {
                if let (Some(feed), Some(own), true) =
                    (feed, self.world.planet(seat.planet), is_due(TICKS_A_SNAPSHOT, turn))
                {
                    self.outbox.push(Report::Send(Game::Snapshot(feed.snapshot(&self.world, own)).to(seat.peer)));
                }
            }
            let are_ranks_due = self.has_new_roster || is_due(TICKS_A_SECOND, 0);
            if std::mem::take(&mut self.has_new_roster) {
                self.broadcast(&Control::Roster(self.roster()));
            }
            if are_ranks_due {
                self.broadcast(&Control::Ranks(self.ranks()));
            }
            self.outbox.push(Report::Checkpoint(self.world.checkpoint()));
        }
        std::mem::take(&mut self.outbox)
    }

    fn tick(&mut self) {
        self.notice_silence();
        let steered =
            self.members.iter_mut().filter_map(|it| Some((it.seat.planet, it.feed.as_mut()?.next_steering())));
        let steered = Vec::from_iter(steered);
        self.world.step(|id| steered.iter().find(|(planet, _)| *planet == id).map(|it| it.1).unwrap_or_default());
    }

    fn steer(&mut self, peer: PeerId, message: &Game) {
        if let (Game::Input(input), Some(Member { feed: Some(feed), silence, .. })) = (message, self.member(peer))
            && input.visit == feed.visit
        {
            feed.receive(input);
            *silence = 0;
        }
    }

    fn relay_chat(&mut self, now: f64, peer: PeerId, number: u32, text: String) {
        if let Some(known) = self.chat.iter().find(|line| (line.author, line.number) == (peer, number)) {
            self.outbox.push(Report::Send(Control::Said(known.clone()).to(peer)));
        } else if let Some(Member { seat, feed: Some(_), chat, .. }) = self.member(peer)
            && chat.allows(now)
        {
            let line = Line { author: peer, number, name: seat.name.clone(), text };
            self.broadcast(&Control::Said(line.clone()));
            self.chat.push(line);
        }
    }

    fn member(&mut self, peer: PeerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.seat.peer == peer)
    }

    fn roster(&self) -> Roster {
        let weighed = |seat: &Seat| Seat { mass: self.world.planet(seat.planet).map_or(0, score), ..seat.clone() };
        Roster(self.members.iter().map(|member| weighed(&member.seat)).collect())
    }

    fn ranks(&self) -> Vec<Rank> {
        let mut planets: Vec<_> = self.world.planets.iter().filter(|planet| !planet.is_parked).collect();
        planets.sort_by_key(|planet| std::cmp::Reverse(score(planet)));
        let ranks =
            (1..=u8::MAX).zip(planets).map(|(place, planet)| Rank(place, planet.id, score(planet), on_map(planet)));
        ranks.filter(|Rank(place, id, ..)| usize::from(*place) <= LEADERS || !id.is_bot()).collect()
    }

    fn broadcast(&mut self, message: &Control) {
        let packet = message.to(PeerId(0));
        let listeners = self.members.iter().filter(|member| member.feed.is_some());
        self.outbox.extend(listeners.map(|member| Report::Send(Packet { peer: member.seat.peer, ..packet.clone() })));
    }
}

fn on_map(planet: &Planet) -> [i8; 2] {
    (planet.body.position / ARENA_RADIUS * 100.0).round().to_array().map(|share| share as i8)
}

/// A swallowed planet counts as the new one that it is about to be.
fn score(planet: &Planet) -> u32 {
    (if matches!(planet.life, Life::Flying { .. }) { planet.body.mass } else { START_MASS }) as u32
}
