//! A world, the people in it, and the tick that tells them about it.

use std::collections::BTreeMap;

use netcode::{FixedStep, RateLimit, Refusal, codec};
use plankton_schema::{BlobId, Notice, TICK, Token, movement::Steering};

use crate::{
    World,
    feed::{Feed, Snapshot},
    scoreboard::Ranking,
    tuning::*,
};

pub type ClientId = u64;

#[derive(Debug)]
pub struct Room {
    pub world: World,
    pub(crate) clients: BTreeMap<ClientId, Client>,
    pub(crate) players: BTreeMap<BlobId, Player>,
    /// Set when the numbers on the scoreboard should not wait for its second.
    pub(crate) company_changed: bool,
    step: FixedStep,
    outbox: Vec<(ClientId, Result<Vec<u8>, Refusal>)>,
}

#[derive(Debug)]
pub(crate) struct Client {
    pub connected_at: f64,
    /// The token that it gets if it plays.
    pub secret: Token,
    pub costly_requests: RateLimit,
    /// `None` until it has said what it wants. Until then it takes no seat.
    pub feed: Option<Feed>,
    pub blob: Option<BlobId>,
}

#[derive(Debug)]
pub(crate) struct Player {
    pub token: Token,
    /// While they are away, when their blob is given up.
    pub awaited_until: Option<f64>,
}

impl Room {
    pub fn new(now: f64, world: World) -> Self {
        let (clients, players, step) = (BTreeMap::new(), BTreeMap::new(), FixedStep::new(now, TICK, MOST_CATCH_UP));
        Self { world, clients, players, company_changed: false, step, outbox: Vec::new() }
    }

    /// `secret` must be unguessable.
    pub fn connect(&mut self, now: f64, id: ClientId, secret: Token) {
        let client = Client { connected_at: now, secret, costly_requests: COSTLY_REQUESTS, feed: None, blob: None };
        self.clients.insert(id, client);
    }

    /// A player's blob stops, and waits for them.
    pub fn disconnect(&mut self, now: f64, id: ClientId) {
        let Some(client) = self.clients.remove(&id) else { return };
        self.company_changed |= client.feed.is_some();
        if let Some(blob) = client.blob {
            self.set_away(blob, Some(now + GRACE));
        }
    }

    pub fn next_due(&self) -> f64 {
        self.step.next_due()
    }

    pub fn advance(&mut self, now: f64) {
        for _ in 0..self.step.advance(now) {
            self.dismiss_latecomers(now);
            self.play_tick();
            self.send_updates();
            if std::mem::take(&mut self.company_changed) || self.world.tick.is_multiple_of(ticks(1.0)) {
                self.send_scoreboards();
            }
        }
    }

    /// Frames to send, and reasons to close a socket, in order.
    pub fn outbox(&mut self) -> impl Iterator<Item = (ClientId, Result<Vec<u8>, Refusal>)> {
        self.outbox.drain(..)
    }

    pub(crate) fn send(&mut self, to: ClientId, notice: &Notice) {
        self.outbox.push((to, Ok(codec::encode(notice))));
    }

    pub(crate) fn refuse(&mut self, now: f64, id: ClientId, refusal: Refusal) {
        self.outbox.push((id, Err(refusal)));
        self.disconnect(now, id);
    }

    pub(crate) fn client_of(&self, blob: BlobId) -> Option<ClientId> {
        self.clients.iter().find(|(_, client)| client.blob == Some(blob)).map(|(id, _)| *id)
    }

    pub(crate) fn set_away(&mut self, id: BlobId, until: Option<f64>) {
        self.players.entry(id).and_modify(|player| player.awaited_until = until);
        let blob = self.world.blob_mut(id);
        (blob.is_away, blob.steering) = (until.is_some(), Steering::STILL);
    }

    pub(crate) fn remove_player(&mut self, blob: BlobId) {
        self.players.remove(&blob);
        self.world.remove_player(blob);
    }

    pub(crate) fn dismiss_latecomers(&mut self, now: f64) {
        let has_given_up = |player: &Player| player.awaited_until.is_some_and(|until| now > until);
        while let Some((&blob, _)) = self.players.iter().find(|(_, player)| has_given_up(player)) {
            self.remove_player(blob);
        }
        let is_mute = |client: &Client| client.feed.is_none() && now - client.connected_at > INTRODUCTION;
        while let Some((&id, _)) = self.clients.iter().find(|(_, client)| is_mute(client)) {
            self.refuse(now, id, Refusal::TOO_SLOW);
        }
    }

    fn play_tick(&mut self) {
        for catch in self.world.step() {
            if let Some(client) = self.client_of(catch.prey) {
                self.send(client, &Notice::Caught { by: self.world.blob(catch.eater).name.clone() });
            }
        }
    }

    fn send_updates(&mut self) {
        let snapshot = Snapshot::of(&self.world);
        for (&id, client) in &mut self.clients {
            if let Some(feed) = &mut client.feed {
                let update = Notice::Update(feed.update(&snapshot, snapshot.window_of(client.blob)));
                self.outbox.push((id, Ok(codec::encode(&update))));
            }
        }
    }

    fn send_scoreboards(&mut self) {
        let seated = || self.clients.iter().filter(|(_, client)| client.feed.is_some());
        let ranking = Ranking::of(&self.world, seated().map(|(_, client)| client.blob));
        for (&id, client) in seated() {
            self.outbox.push((id, Ok(codec::encode(&Notice::Scoreboard(ranking.scoreboard_for(client.blob))))));
        }
    }
}
