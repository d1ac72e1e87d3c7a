//! One room: it decides which actions happen, and so what does.

mod bots;
mod seat;

use std::collections::{BTreeMap, VecDeque};

use netcode::{FixedStep, Refusal, codec, text};

use crate::{Action, Deed, History, PlayerId, Step, World, protocol::*, tuning::*};
use bots::Bot;
use seat::Seat;

/// After a longer stall the room's clock loses time, and the clients' clocks follow it.
const MOST_STEPS_AT_ONCE: Step = 15;

/// Names a connection.
pub type ClientId = u64;

pub struct Server {
    history: History,
    step: Step,
    clock: FixedStep,
    seats: BTreeMap<ClientId, Seat>,
    bots: Vec<Bot>,
    /// The latest first.
    departed: VecDeque<(Ticket, PlayerId)>,
    last_player: PlayerId,
    /// Frames to send, in order.
    pub outbox: Vec<(ClientId, Vec<u8>)>,
}

impl Server {
    pub fn new(now: f64, world: World) -> Self {
        let (step, clock) = (world.step, FixedStep::new(now, 1.0 / f64::from(SECOND), MOST_STEPS_AT_ONCE));
        let (seats, bots, departed, outbox) = Default::default();
        Self { history: History::new(world), step, clock, seats, bots, departed, last_player: 0, outbox }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// When to call [`Self::advance`] next.
    pub fn next_due(&self) -> f64 {
        self.clock.next_due()
    }

    pub fn advance(&mut self, now: f64) {
        for _ in 0..self.clock.advance(now) {
            self.step += 1;
            self.history.run_to(self.step);
            self.history.forget_before(self.step.saturating_sub(MOST_LATE));
            if self.step.is_multiple_of(STATE_EVERY) {
                self.broadcast(&ToClient::State(self.state(self.history.newest())));
            }
            self.fly_bots();
        }
    }

    /// After a refusal, close the connection and call [`Self::leave`].
    pub fn receive(&mut self, now: f64, client: ClientId, frame: &[u8]) -> Result<(), Refusal> {
        self.advance(now);
        match (ToServer::decode(frame).ok_or(Refusal::MALFORMED)?, self.seats.get_mut(&client)) {
            (ToServer::Hello(name, ticket), None) => self.seat(client, &name, ticket)?,
            (ToServer::Hello(..), Some(_)) | (_, None) => return Err(Refusal::MALFORMED),
            (ToServer::Act(action), Some(seat)) => match seat.permits(now, self.step, &action) {
                true => self.enact(action),
                false => self.send(client, &ToClient::Refused(action.sequence)),
            },
            (ToServer::Ping(sent), Some(_)) => {
                self.send(client, &ToClient::Pong(sent, self.step, (self.clock.phase(now) * 256.0) as u8));
            }
            (wish @ (ToServer::AddBot | ToServer::DropBot), Some(seat)) => match seat.actions.allows(now) {
                true if wish == ToServer::AddBot => self.add_bot(),
                true => self.drop_bot(),
                false => {}
            },
            (ToServer::CatchUp, Some(seat)) => {
                if seat.catch_ups.allows(now) {
                    self.send(client, &ToClient::State(self.state(self.history.oldest())));
                }
            }
        }
        Ok(())
    }

    pub fn leave(&mut self, client: ClientId) {
        if let Some(Seat { player, ticket, .. }) = self.seats.remove(&client) {
            self.dismiss(player);
            self.departed.push_front((ticket, player));
            self.departed.truncate(MOST_PILOTS);
        }
    }

    fn seat(&mut self, client: ClientId, typed: &str, ticket: Ticket) -> Result<(), Refusal> {
        // A page knows that its line is dead before the server does.
        if let Some((&stale, _)) = self.seats.iter().find(|(_, seat)| seat.ticket == ticket) {
            self.leave(stale);
        }
        if self.seats.len() == MOST_PILOTS {
            return Err(Refusal::ROOM_FULL);
        } else if self.seats.len() + self.bots.len() == MOST_PILOTS {
            self.dismiss_last_bot();
        }
        let former = self.departed.iter().find(|(known, _)| *known == ticket).map(|&(_, player)| player);
        let name = Some(text::clean_name(typed)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("Pilot {}", self.last_player + 1));
        let player = self.admit(match former {
            Some(former) => Deed::Return(name, former),
            None => Deed::Join(name),
        });
        self.seats.insert(client, Seat::new(player, ticket));
        self.send(client, &ToClient::Welcome(player, self.state(self.history.oldest())));
        Ok(())
    }

    /// Ids only grow, so within a step one who leaves makes room before the next joins.
    fn admit(&mut self, deed: Deed) -> PlayerId {
        self.last_player += 1;
        self.enact(Action { step: self.step, player: self.last_player, sequence: 0, deed });
        self.last_player
    }

    fn dismiss(&mut self, player: PlayerId) {
        self.enact(Action { step: self.step, player, sequence: u32::MAX, deed: Deed::Leave });
    }

    fn enact(&mut self, action: Action) {
        self.broadcast(&ToClient::Act(action.clone()));
        self.history.insert(action);
    }

    fn state(&self, world: &World) -> Box<State> {
        let seen = self.seats.values().map(|seat| (seat.player, seat.seen)).collect();
        Box::new(State { world: world.clone(), actions: self.history.actions_from(world.step).to_vec(), seen })
    }

    fn send(&mut self, client: ClientId, message: &ToClient) {
        self.outbox.push((client, codec::encode(message)));
    }

    fn broadcast(&mut self, message: &ToClient) {
        let frame = codec::encode(message);
        self.outbox.extend(self.seats.keys().map(|&client| (client, frame.clone())));
    }
}
