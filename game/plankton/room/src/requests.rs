//! What a client may ask for. Which blob a request is about follows from its socket, and never from its bytes.

use glam::Vec2;
use netcode::{Refusal, text::clean_name};
use plankton_schema::{BlobId, Notice, Request, SEATS, Seat, Token, movement::Steering};

use crate::{ClientId, Room, feed::Feed, room::Player, tuning::DEFAULT_NAME};

impl Room {
    /// A request that the real client would never make ends the connection.
    pub fn receive(&mut self, now: f64, id: ClientId, frame: &[u8]) {
        if let Err(refusal) = self.grant(now, id, frame) {
            self.refuse(now, id, refusal);
        }
    }

    fn grant(&mut self, now: f64, id: ClientId, frame: &[u8]) -> Result<(), Refusal> {
        let Some(client) = self.clients.get_mut(&id) else { return Ok(()) };
        let request = Request::decode(frame).ok_or(Refusal::MALFORMED)?;
        if !matches!(request, Request::Steer { .. } | Request::Ping) && !client.costly_requests.allows(now) {
            return Err(Refusal::FLOOD);
        }
        let (secret, is_seated) = (client.secret, client.feed.is_some());
        match (request, client.blob) {
            (Request::Steer { dx, dy }, Some(blob)) => {
                self.world.blob_mut(blob).steering = Steering::clamped(Vec2::new(dx, dy)).ok_or(Refusal::MALFORMED)?;
            }
            (Request::Rename(typed), Some(blob)) => self.rename(id, blob, &typed),
            (Request::Ping, _) => self.send(id, &Notice::Pong),
            (Request::Resume(token), None) if !is_seated => self.resume(now, id, token)?,
            (Request::Watch | Request::Play { .. }, None) if !is_seated && self.is_full() => {
                return Err(Refusal::ROOM_FULL);
            }
            (Request::Play { name }, None) => self.play(id, &name, secret),
            (Request::Watch, blob) => {
                blob.into_iter().for_each(|blob| self.remove_player(blob));
                self.welcome(id, None);
            }
            _ => return Err(Refusal::MALFORMED),
        }
        Ok(())
    }

    /// A player who is away keeps their seat.
    fn is_full(&self) -> bool {
        let spectators = self.clients.values().filter(|client| client.feed.is_some() && client.blob.is_none());
        self.players.len() + spectators.count() >= SEATS
    }

    fn play(&mut self, id: ClientId, typed: &str, token: Token) {
        let blob = self.world.add_player(valid_name(typed).unwrap_or_else(|| DEFAULT_NAME.to_owned()));
        self.players.insert(blob, Player { token, awaited_until: None });
        self.welcome(id, Some(Seat { blob, token }));
    }

    /// The old socket may still look alive from here, so the new one takes over from it.
    fn resume(&mut self, now: f64, id: ClientId, token: Token) -> Result<(), Refusal> {
        let (&blob, _) = self.players.iter().find(|(_, it)| it.token == token).ok_or(Refusal::NOTHING_TO_RESUME)?;
        if let Some(old) = self.client_of(blob) {
            self.refuse(now, old, Refusal::REPLACED);
        }
        self.set_away(blob, None);
        self.welcome(id, Some(Seat { blob, token }));
        Ok(())
    }

    fn rename(&mut self, id: ClientId, blob: BlobId, typed: &str) {
        if let Some(name) = valid_name(typed) {
            self.world.rename(blob, name);
        }
        self.send(id, &Notice::Named(self.world.blob(blob).name.clone()));
    }

    fn welcome(&mut self, id: ClientId, seat: Option<Seat>) {
        self.clients.entry(id).and_modify(|it| (it.feed, it.blob) = (Some(Feed::new()), seat.map(|seat| seat.blob)));
        self.company_changed = true;
        self.send(id, &Notice::Welcome { tick: self.world.tick, seat });
    }
}

fn valid_name(typed: &str) -> Option<String> {
    Some(clean_name(typed)).filter(|name| !name.is_empty())
}
