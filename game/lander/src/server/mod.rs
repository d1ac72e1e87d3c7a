//! One room: it decides which actions happen, and so what does.

mod bots;
mod save;
mod seat;
mod seating;

use std::collections::BTreeMap;

use netcode::{FixedStep, Refusal, codec};

use crate::{Action, Deed, History, PlayerId, Step, World, protocol::*, tuning::*};
use bots::Bot;
use seat::{SERVERS_NUMBERS, Seat};
use seating::Absence;

/// After a longer stall the room's clock loses time, and the clients' clocks follow it.
const MOST_STEPS_AT_ONCE: Step = SECOND;

/// Names a connection.
pub type ClientId = u64;

pub struct Server {
    history: History,
    step: Step,
    clock: FixedStep,
    seats: BTreeMap<ClientId, Seat>,
    bots: Vec<Bot>,
    /// Longest away first.
    away: Vec<Absence>,
    last_player: PlayerId,
    /// Frames to send, in order.
    pub outbox: Vec<(ClientId, Vec<u8>)>,
    /// Connections to close, whose pilots have come on another.
    pub replaced: Vec<ClientId>,
}

impl Server {
    pub fn new(now: f64, world: World) -> Self {
        let (step, clock) = (world.step, FixedStep::new(now, 1.0 / f64::from(SECOND), MOST_STEPS_AT_ONCE));
        let (seats, bots, away, outbox, replaced) = Default::default();
        Self { history: History::new(world), step, clock, seats, bots, away, last_player: 0, outbox, replaced }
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
            self.give_up_overdue();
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
            (ToServer::Ready(is_ready), Some(seat)) => {
                seat.wishes += 1;
                let (player, sequence) = (seat.player, SERVERS_NUMBERS + seat.wishes);
                self.enact(Action { step: self.step, player, sequence, deed: Deed::Ready(is_ready) });
            }
            (ToServer::Goodbye, Some(_)) => self.leave(client),
            (ToServer::CatchUp, Some(seat)) => {
                if seat.catch_ups.allows(now) {
                    self.send(client, &ToClient::State(self.state(self.history.oldest())));
                }
            }
        }
        Ok(())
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
