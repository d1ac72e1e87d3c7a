//! The half of a host that runs in a Web Worker: the world, the seats, and what each player is sent.

mod feed;
mod member;
mod room;
mod seating;

use serde::{Deserialize, Serialize};

use crate::protocol::{Packet, PeerId, RecentLines, Roster};
use room::Room;

/// From a peer to its own worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Hosts the players of `roster`, in the world of `checkpoint` if there is one.
    Start {
        seed: u64,
        roster: Roster,
        checkpoint: Option<Vec<u8>>,
        chat: RecentLines,
    },
    Stop,
    Received(Packet),
    Unlinked(PeerId),
}

/// From a worker to its peer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Report {
    Send(Packet),
    /// One follows each tick, because a page that is closing cannot wait to ask for it.
    Checkpoint(Vec<u8>),
}

#[derive(Default)]
pub struct Worker(Option<Room>);

impl Worker {
    pub fn handle(&mut self, now: f64, order: Order) {
        match (order, &mut self.0) {
            (Order::Start { seed, roster, checkpoint, chat }, room) => {
                *room = Some(Room::open(now, seed, roster, checkpoint, chat))
            }
            (Order::Stop, room) => *room = None,
            (Order::Received(packet), Some(room)) => room.receive(now, &packet),
            (Order::Unlinked(peer), Some(room)) => room.excuse(peer),
            (_, None) => {}
        }
    }

    /// Runs the ticks that are due, and empties the outbox.
    pub fn advance(&mut self, now: f64) -> Vec<Report> {
        self.0.as_mut().map(|room| room.advance(now)).unwrap_or_default()
    }

    pub fn next_tick(&self) -> Option<f64> {
        self.0.as_ref().map(|room| room.clock.next_due())
    }
}
