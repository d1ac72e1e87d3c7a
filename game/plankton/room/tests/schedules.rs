//! Seeded schedules of sleep, reloads, outages, late joins and restarts, with the real clients and the real room.

use glam::Vec2;
use netcode::Random;
use plankton_client::{Happening, Session, Wish};
use plankton_room::{Room, World};
use plankton_schema::{Seat, TICK, Token, movement::Steering};

const SCHEDULES: u64 = 1000;
/// In seconds: within the time for which a blob waits, and within that of a stopped server.
const LONGEST_ABSENCE: f32 = 8.0;
const LONGEST_STOP: f32 = 290.0;

struct Player {
    session: Session,
    seat: Option<Seat>,
    socket: Option<u64>,
    /// Until then it neither runs nor connects.
    away_until: f64,
}

struct Table {
    now: f64,
    room: Room,
    players: Vec<Player>,
    random: Random,
}

impl Table {
    fn join(&mut self) {
        self.players.push(Player {
            session: Session::new(Wish::Play("Ada".into())),
            seat: None,
            socket: None,
            away_until: 0.0,
        });
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(f64::from(seconds) / TICK).ceil() as u32 {
            self.now += TICK;
            let now = self.now;
            for player in self.players.iter_mut().filter(|player| now >= player.away_until) {
                let socket = *player.socket.get_or_insert_with(|| {
                    let socket = self.random.bits();
                    self.room.connect(now, socket, Token(socket.into()));
                    player.session.connected();
                    socket
                });
                player.session.frame(now, Steering::clamped(Vec2::from_angle((socket % 7) as f32)).unwrap());
                player.session.outbox().for_each(|frame| self.room.receive(now, socket, &frame));
            }
            self.room.advance(now);
            for (socket, frame) in self.room.outbox() {
                let Some(player) = self.players.iter_mut().find(|player| player.socket == Some(socket)) else {
                    continue;
                };
                for happening in player.session.receive(now, &frame.expect("nobody is turned away")) {
                    if let Happening::Welcomed(seat) = happening {
                        assert_eq!(*player.seat.get_or_insert(seat.unwrap()), seat.unwrap());
                    }
                }
            }
        }
    }

    /// The room may not have noticed yet.
    fn hang_up(&mut self, number: usize) {
        let Player { session, socket, away_until, .. } = &mut self.players[number];
        session.disconnected();
        *away_until = self.now + f64::from(self.random.within(0.0..LONGEST_ABSENCE));
        socket.take().filter(|_| self.random.chance(0.5)).into_iter().for_each(|it| self.room.disconnect(self.now, it));
    }

    fn masses(&self) -> Vec<f32> {
        self.players.iter().filter_map(|player| Some(self.room.world.blob(player.seat?.blob).mass)).collect()
    }

    /// One player may be late by minutes, while the others have woken the room.
    fn restart(&mut self) {
        // A room that had emptied went to sleep by itself, and its players have only their own time.
        let is_empty = self.players.iter().all(|player| player.socket.is_none());
        let longest = if is_empty { 1.0 } else { LONGEST_STOP };
        let stopped = f64::from(self.random.within(0.0..longest));
        let is_anyone_late = !is_empty && self.random.chance(0.03);
        let late_until = self.now + f64::from(self.random.within(0.0..longest));
        let (before, save) = (self.masses(), self.room.save(self.now));
        self.now += stopped;
        self.room = Room::wake(self.now, &save, stopped).unwrap();
        assert_eq!(self.masses(), before);
        (0..self.players.len()).for_each(|number| self.hang_up(number));
        if is_anyone_late {
            self.players[0].away_until = late_until;
            self.run((late_until - self.now) as f32);
        }
    }

    fn fault(&mut self) {
        let number = self.random.below(self.players.len() as u32) as usize;
        match (self.random.below(5), self.players[number].seat) {
            (0, _) => self.join(),
            (1, _) => self.restart(),
            (2, _) => self.players[number].away_until = self.now + f64::from(self.random.within(0.0..LONGEST_ABSENCE)),
            (3, Some(seat)) => {
                self.hang_up(number);
                self.players[number].session = Session::new(Wish::Resume(seat.token));
            }
            _ => self.hang_up(number),
        }
    }
}

#[test]
fn after_any_schedule_every_player_has_the_blob_that_they_began_with() {
    for seed in 0..SCHEDULES {
        let mut table =
            Table { now: 0.0, room: Room::new(0.0, World::new(seed)), players: Vec::new(), random: Random::new(seed) };
        (0..2).for_each(|_| table.join());
        for _ in 0..3 {
            let seconds = table.random.within(0.1..1.0);
            table.run(seconds);
            table.fault();
        }
        table.run(table.players.iter().map(|player| player.away_until - table.now).fold(0.0, f64::max) as f32 + 0.2);
        for Player { session, seat, .. } in &table.players {
            assert!(seat.is_some() && session.seat == *seat, "seed {seed}");
            assert!(!table.room.world.blob(seat.unwrap().blob).is_away, "seed {seed}");
        }
    }
}
