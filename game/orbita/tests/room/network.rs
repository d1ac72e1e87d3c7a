//! Whole rooms on a virtual clock: each player's peer and worker, and a lossy link for each channel between them.

use std::collections::BTreeMap;

use glam::Vec2;
use netcode::Random;
use netcode::lossy::{Conditions, Link};
use orbita::client::Intent;
use orbita::host::{Order, Worker};
use orbita::peer::{Action, Event, News, Peer};
use orbita::protocol::{Bookmark, Channel, Packet, PeerId, Profile, Sight, Sighting, Ticket};
use orbita::rules::{Level, Progress, Steering, physics::Source};
use orbita::tuning::{SHIELD_TIME, START_MASS};

/// Not a divisor of a tick, so that clocks fall out of step as real ones do.
const STEP: f64 = 0.03;
/// How long a newcomer looks for a room, in seconds.
const SURVEY: f64 = 1.5;

pub struct Player {
    pub peer: Peer,
    worker: Worker,
    pub is_alive: bool,
    /// Until then nothing runs, and what arrives waits.
    pub asleep_until: f64,
    /// Its planet at the last snapshot, whose snapshot that was, and whether its visit has ended since.
    pub last_seen: Option<(Sighting, PeerId, bool)>,
    /// How often it came to another host with a planet that had grown.
    pub moves: usize,
    survey_due: Option<f64>,
    /// It has been eaten, hit or burnt. A world that is made anew forgets this.
    pub was_hurt: bool,
    untold: Vec<Event>,
    pub news: Vec<News>,
    pub bytes_received: usize,
    /// What its worker was told, and when, once this is `Some`.
    pub orders: Option<Vec<(f64, Order)>>,
}

/// A burn can fall between two snapshots, so being this near to one counts, in world units.
const SINGEING_GAP: f32 = 25.0;

fn is_hurt(Sight { own, chart, .. }: &Sight) -> bool {
    let gap = |star: &Source| star.position.distance(own.body.position) - star.burn_radius() - own.body.radius();
    own.deaths > 0 || own.knocks > 0 || chart.sources.iter().any(|source| gap(source) < SINGEING_GAP)
}

impl Player {
    fn catch_up(&mut self, now: f64) {
        if now >= self.asleep_until {
            self.untold.drain(..).for_each(|event| self.peer.handle(now, event));
        }
    }

    /// A visit begins with all the progress that the last one ended with and, under another host, with the mass.
    fn assert_nothing_lost(&mut self) {
        let Some((own, reign)) = self.peer.client().sight().map(|sight| sight.own).zip(self.peer.reign()) else {
            return self.last_seen.iter_mut().for_each(|(.., has_ended)| *has_ended = true);
        };
        if let Some((before, host, true)) = self.last_seen.replace((own, reign.host, false)) {
            assert!(own.progress >= before.progress, "{before:?} {own:?}");
            // Without its shield it has been in play for a while, behind this player's own broken link.
            let is_as_it_came = own.shield > SHIELD_TIME - 0.5 && before.swallowed_by.is_none();
            if host != reign.host && is_as_it_came {
                assert!(own.body.mass >= 0.9 * before.body.mass, "{before:?} {own:?}");
                self.moves += usize::from(before.body.mass > 1.2 * START_MASS);
            }
        }
    }
}

/// Players are known by their number, in order of arrival.
pub struct Network {
    pub now: f64,
    pub players: Vec<Player>,
    pub random: Random,
    conditions: Conditions,
    links: BTreeMap<(usize, usize), [Link<Vec<u8>>; 3]>,
}

impl Network {
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self { now: 0.0, players: Vec::new(), random: Random::new(seed), conditions, links: BTreeMap::new() }
    }

    /// The first player creates the room, and the others join it.
    pub fn arrive(&mut self) -> usize {
        self.arrive_with(Progress::at(Level::FIRST), None)
    }

    pub fn arrive_with(&mut self, progress: Progress, bookmark: Option<Bookmark>) -> usize {
        let number = self.players.len();
        let profile = Profile::new(format!("Player {number}"), progress, Ticket(number as u64), bookmark);
        let start = match bookmark {
            _ if number == 0 => Peer::create,
            Some(Bookmark { was_alone: true, .. }) => Peer::reopen,
            _ => Peer::join,
        };
        let peer = start(self.now, PeerId(self.random.bits()), profile, self.random.bits());
        let (worker, survey_due, news) = (Worker::default(), Some(self.now + SURVEY), Vec::new());
        self.players.push(Player {
            peer,
            worker,
            is_alive: true,
            asleep_until: 0.0,
            last_seen: None,
            moves: 0,
            survey_due,
            was_hurt: false,
            untold: Vec::new(),
            news,
            bytes_received: 0,
            orders: None,
        });
        self.alive().into_iter().filter(|other| *other != number).for_each(|other| self.connect(number, other));
        number
    }

    pub fn alive(&self) -> Vec<usize> {
        (0..self.players.len()).filter(|number| self.players[*number].is_alive).collect()
    }

    pub fn connect(&mut self, one: usize, other: usize) {
        for (from, to) in [(one, other), (other, one)] {
            self.links.insert((from, to), Channel::ALL.map(|_| Link::new(self.random.bits(), self.conditions)));
            self.tell(to, Event::Linked(self.players[from].peer.id()));
        }
    }

    /// Closes a connection, and both ends know it.
    pub fn disconnect(&mut self, one: usize, other: usize) {
        for (from, to) in [(one, other), (other, one)] {
            self.links.remove(&(from, to));
            self.tell(to, Event::Unlinked(self.players[from].peer.id()));
        }
    }

    fn tell(&mut self, number: usize, event: Event) {
        self.players[number].untold.push(event);
        self.players[number].catch_up(self.now);
    }

    /// Stops or restores the traffic of a connection, and neither end is told.
    pub fn set_cut(&mut self, one: usize, other: usize, is_cut: bool) {
        for ends in [(one, other), (other, one)] {
            self.links.get_mut(&ends).into_iter().flatten().for_each(|link| link.set_cut(is_cut));
        }
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / STEP).ceil() as u32).for_each(|_| self.step());
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.players.iter_mut().for_each(|player| player.catch_up(self.now));
        for (&(from, to), links) in &mut self.links {
            let (peer, player) = (self.players[from].peer.id(), &mut self.players[to]);
            if self.now < player.asleep_until {
                continue;
            }
            for (channel, link) in Channel::ALL.into_iter().zip(links) {
                while let Some(bytes) = link.receive(self.now).filter(|_| player.is_alive) {
                    player.bytes_received += bytes.len();
                    player.peer.handle(self.now, Event::Received(Packet { peer, channel, bytes }));
                }
            }
        }
        for number in self.alive() {
            if self.now < self.players[number].asleep_until {
                continue;
            }
            self.players[number].assert_nothing_lost();
            let Player { peer, worker, survey_due, was_hurt, .. } = &mut self.players[number];
            if survey_due.take_if(|due| self.now >= *due).is_some() {
                peer.handle(self.now, Event::Surveyed);
            }
            worker.advance(self.now).into_iter().for_each(|report| peer.handle(self.now, Event::Reported(report)));
            let sight = peer.client().sight();
            *was_hurt |= sight.is_some_and(is_hurt);
            let course = Vec2::from_angle(self.now as f32 * 0.4 + number as f32 * 2.4);
            let steering = sight.map_or(Steering::new(course), |it| it.chart.steer_clear(&it.own.body, course));
            peer.advance(self.now, Intent { steering, aspect: 16.0 / 9.0 });
            self.flush(number);
        }
    }

    pub fn flush(&mut self, number: usize) {
        for action in self.players[number].peer.take_actions() {
            let player = &mut self.players[number];
            match action {
                Action::Send(packet) => self.send(number, packet),
                Action::Tell(news) => player.news.push(news),
                Action::Order(order) => {
                    player.orders.iter_mut().for_each(|orders| orders.push((self.now, order.clone())));
                    player.worker.handle(self.now, order);
                }
            }
        }
    }

    pub fn send(&mut self, from: usize, Packet { peer, channel, bytes }: Packet) {
        let to = self.players.iter().position(|player| player.peer.id() == peer);
        if let Some(links) = to.and_then(|to| self.links.get_mut(&(from, to))) {
            let send = if channel == Channel::Game { Link::send } else { Link::send_reliably };
            send(&mut links[channel as usize], self.now, bytes);
        }
    }
}
