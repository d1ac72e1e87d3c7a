//! What outlasts a server: a format number, then that format's record in postcard's encoding.
//!
//! A restart often brings new rules, so the record holds the scores and nothing of the flight. Servers hold such
//! bytes, so it never changes: new fields need a new number and a new record.

use netcode::codec;
use serde::{Deserialize, Serialize};

use super::{Server, bots::Bot, seating::Absence};
use crate::{
    Deed, PlayerId, Step, World,
    protocol::{SEAT_KEPT, SEAT_KEPT_AFTER_RESTART, Ticket},
    tuning::{MOST_PILOTS, SECOND},
    world::{Phase, Pilot},
};

const FORMAT: u8 = 1;

#[derive(Serialize, Deserialize)]
struct SavedRoom {
    rounds_finished: u16,
    is_in_match: bool,
    pilots: Vec<SavedPilot>,
}

#[derive(Serialize, Deserialize)]
struct SavedPilot {
    /// `None` for a bot.
    ticket: Option<u64>,
    name: String,
    colour: u8,
    score: u16,
    is_ready: bool,
}

impl Server {
    /// `None` if nobody is here or awaited.
    pub fn save(&self) -> Option<Vec<u8>> {
        // Whoever has come or gone in this step shows in the next.
        let mut history = self.history.clone();
        history.run_to(self.step + 1);
        let World { phase, round, pilots, .. } = history.newest();
        let saved = |Pilot { id, name, colour, score, is_ready, .. }: &Pilot| SavedPilot {
            ticket: self.ticket_of(*id),
            name: name.clone(),
            colour: *colour,
            score: *score,
            is_ready: *is_ready,
        };
        let room = SavedRoom {
            rounds_finished: round.wrapping_sub(matches!(phase, Phase::Countdown | Phase::Flight).into()),
            is_in_match: *phase != Phase::Lobby,
            pilots: pilots.iter().map(saved).collect(),
        };
        room.has_people().then(|| codec::encode(&(FORMAT, room)))
    }

    /// A round that was cut short is flown again. `None` if the `slept` seconds were too many, or the save is damaged.
    pub fn wake(now: f64, seed: u64, save: &[u8], slept: f64) -> Option<Self> {
        let time_left = SEAT_KEPT_AFTER_RESTART.checked_sub((slept * f64::from(SECOND)) as Step)?;
        let room: SavedRoom = codec::decode(save.strip_prefix(&[FORMAT])?).filter(SavedRoom::has_people)?;
        let (mut world, mut bots, mut away) = (World::new(seed), Vec::new(), Vec::new());
        for (id, SavedPilot { ticket, name, colour, score, is_ready }) in (1..).zip(room.pilots) {
            world.pilots.push(Pilot {
                id,
                name,
                colour,
                score,
                is_ready,
                is_bot: ticket.is_none(),
                ..Pilot::default()
            });
            match ticket {
                Some(ticket) => away.push(Absence { ticket, player: id, until: time_left.max(SEAT_KEPT) }),
                None => bots.push(Bot::new(id)),
            }
        }
        world.round = room.rounds_finished;
        if room.is_in_match && world.pilots.len() <= MOST_PILOTS {
            world.go_on();
        }
        away.iter().for_each(|absence| world.apply(absence.player, &Deed::Lapse));
        let last_player = world.pilots.len() as PlayerId;
        world.is_sound().then(|| Self { bots, away, last_player, ..Self::new(now, world) })
    }

    fn ticket_of(&self, player: PlayerId) -> Option<Ticket> {
        let here = self.seats.values().find(|seat| seat.player == player).map(|seat| seat.ticket);
        here.or_else(|| Some(self.away.iter().find(|absence| absence.player == player)?.ticket))
    }
}

impl SavedRoom {
    fn has_people(&self) -> bool {
        self.pilots.iter().any(|pilot| pilot.ticket.is_some())
    }
}
