//! What tests do to a room, and what they ask of it.

use netcode::lossy::Conditions;
use orbita::peer::News;
use orbita::protocol::{Bookmark, PeerId, Sighting};
use orbita::tuning::START_MASS;

use crate::network::Network;

pub const ORDINARY: Conditions = Conditions { loss: 0.02, delay: 0.03, jitter: 0.04 };

/// Each player's planet at some moment.
pub type Planets = Vec<(usize, Sighting)>;

impl Network {
    /// A room in which every player has had time to grow. Their numbers are the order of succession.
    pub fn playing(seed: u64, conditions: Conditions, players: usize) -> Self {
        let mut network = Self::new(seed, conditions);
        for _ in 0..players {
            network.arrive();
            network.settle(10.0);
        }
        network.run(3.0);
        network
    }

    pub fn id(&self, number: usize) -> PeerId {
        self.players[number].peer.id()
    }

    pub fn own(&self, number: usize) -> Sighting {
        self.players[number].peer.client().sight().expect("the player has had a snapshot").own
    }

    pub fn hosts(&self) -> Vec<usize> {
        self.alive().into_iter().filter(|number| self.players[*number].peer.is_host()).collect()
    }

    pub fn vanish(&mut self, number: usize) {
        self.players[number].is_alive = false;
    }

    pub fn leave(&mut self, number: usize) {
        self.players[number].peer.leave();
        self.flush(number);
        self.vanish(number);
    }

    pub fn sleep(&mut self, number: usize, seconds: f64) {
        self.players[number].asleep_until = self.now + seconds;
    }

    /// The page comes back as a new peer, with what it had saved.
    pub fn reload(&mut self, number: usize) -> usize {
        let peer = &self.players[number].peer;
        let (bookmark, is_behind) = (peer.bookmark(), !peer.status(self.now).is_playing());
        self.leave(number);
        let again = self.come_back(number, bookmark);
        // Behind a broken link the planet has played on, and its host knows better than the last snapshot.
        if let (true, Some(seen)) = (is_behind, bookmark.and_then(|it| it.last_seen)) {
            self.players[again].last_seen = Some((self.own(number), seen.under.host, true));
        }
        again
    }

    /// Its first snapshot is held to the last one before the reload, whoever hosts.
    pub fn come_back(&mut self, number: usize, bookmark: Option<Bookmark>) -> usize {
        let own = self.own(number);
        let again = self.arrive_with(own.progress, bookmark);
        self.players[again].last_seen = Some((own, PeerId(0), true));
        again
    }

    pub fn lines(&self, number: usize) -> Vec<&str> {
        let news = self.players[number].news.iter();
        news.filter_map(|news| if let News::Said(_, text) = news { Some(text.as_str()) } else { None }).collect()
    }

    /// The pairs of living players of whom one is in `side`.
    pub fn pairs_across(&self, side: &[usize]) -> Vec<(usize, usize)> {
        let others = Vec::from_iter(self.alive().into_iter().filter(|number| !side.contains(number)));
        side.iter().flat_map(|one| others.iter().map(|other| (*one, *other))).collect()
    }

    pub fn set_partition(&mut self, side: &[usize], is_cut: bool) {
        self.pairs_across(side).into_iter().for_each(|(one, other)| self.set_cut(one, other, is_cut));
    }

    /// There is one host, and everyone follows it, hears from it and agrees on who is there.
    pub fn is_settled(&self) -> bool {
        let (alive, &[host]) = (self.alive(), &self.hosts()[..]) else { return false };
        alive.iter().map(|number| &self.players[*number].peer).all(|peer| {
            peer.status(self.now).is_playing()
                && peer.reign() == self.players[host].peer.reign()
                && peer.roster().present().count() == alive.len()
                && alive.iter().all(|number| peer.roster().is_present(self.id(*number)))
        })
    }

    /// Runs until the room is settled, and returns how many seconds that took.
    #[track_caller]
    pub fn settle(&mut self, within: f64) -> f64 {
        let start = self.now;
        while !self.is_settled() {
            let state = |it: &usize| (*it, self.players[*it].peer.status(self.now), self.players[*it].peer.reign());
            assert!(self.now - start < within, "not settled: {:?}", Vec::from_iter(self.alive().iter().map(state)));
            self.step();
        }
        self.now - start
    }

    /// The planets as they are now, after which the room plays until every checkpoint is newer.
    pub fn note_planets(&mut self) -> Planets {
        let planets = self.alive().into_iter().map(|number| (number, self.own(number))).collect();
        self.run(6.0);
        planets
    }

    /// Each remaining player has the same planet, which is no lighter unless it was hurt in play. Returns how many
    /// had grown and were not hurt, since only those would show a planet that was made anew.
    #[track_caller]
    pub fn assert_kept(&self, planets: &Planets) -> usize {
        let remaining = planets.iter().filter(|(number, _)| self.players[*number].is_alive);
        let telling = remaining.filter(|(number, before)| {
            let after = self.own(*number);
            assert_eq!(after.id, before.id, "player {number}");
            let was_hurt = self.players[*number].was_hurt;
            assert!(was_hurt || after.body.mass >= before.body.mass.floor(), "player {number}: {before:?} {after:?}");
            !was_hurt && before.body.mass >= START_MASS + 1.0
        });
        telling.count()
    }
}
