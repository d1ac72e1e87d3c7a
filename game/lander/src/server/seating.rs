//! Who has a place in the room: arriving, losing the line, coming back and leaving.

use netcode::{Refusal, text};

use super::{ClientId, Server, seat::Seat};
use crate::{Action, Deed, PlayerId, Step, protocol::*, tuning::MOST_PILOTS, world::Phase};

/// A pilot whose line has broken.
pub struct Absence {
    pub ticket: Ticket,
    pub player: PlayerId,
    /// The step at which they are given up.
    pub until: Step,
}

impl Server {
    /// Whether the room should stay open with nobody in it.
    pub fn awaits_anyone(&self) -> bool {
        !self.away.is_empty()
    }

    pub fn leave(&mut self, client: ClientId) {
        self.seats.remove(&client).into_iter().for_each(|seat| self.dismiss(seat.player));
    }

    /// The connection has ended with no goodbye, so the pilot's place is kept.
    pub fn lose(&mut self, client: ClientId) {
        if let Some(Seat { player, ticket, .. }) = self.seats.remove(&client) {
            self.enact(Action { step: self.step, player, sequence: u32::MAX - 1, deed: Deed::Lapse });
            self.away.push(Absence { ticket, player, until: self.step + SEAT_KEPT });
        }
    }

    pub(super) fn give_up_overdue(&mut self) {
        for Absence { player, .. } in Vec::from_iter(self.away.extract_if(.., |it| it.until <= self.step)) {
            self.dismiss(player);
        }
    }

    pub(super) fn places_taken(&self) -> usize {
        self.seats.len() + self.away.len() + self.bots.len()
    }

    pub(super) fn seat(&mut self, client: ClientId, typed: &str, ticket: Ticket) -> Result<(), Refusal> {
        // Either the page knows that its line is dead before the server does, or this is a copy of its tab.
        if let Some((&earlier, _)) = self.seats.iter().find(|(_, seat)| seat.ticket == ticket) {
            self.lose(earlier);
            self.replaced.push(earlier);
        }
        let former = self.away.extract_if(.., |absence| absence.ticket == ticket).next();
        if former.is_none() && self.places_taken() == MOST_PILOTS {
            self.make_room()?;
        }
        let name = Some(text::clean_name(typed)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("Pilot {}", self.last_player + 1));
        let player = self.admit(former.map_or(Deed::Join(name), |former| Deed::Return(former.player)));
        self.seats.insert(client, Seat::new(player, ticket));
        self.send(client, &ToClient::Welcome(player, self.state(self.history.oldest())));
        Ok(())
    }

    /// A bot gives way to a person, and between matches so does whoever has been away longest.
    fn make_room(&mut self) -> Result<(), Refusal> {
        if !self.bots.is_empty() {
            self.dismiss_last_bot();
        } else if !self.away.is_empty() && self.history.newest().phase == Phase::Lobby {
            let longest_away = self.away.remove(0);
            self.dismiss(longest_away.player);
        } else {
            return Err(Refusal::ROOM_FULL);
        }
        Ok(())
    }

    /// Ids only grow, so within a step one who leaves makes room before the next joins.
    pub(super) fn admit(&mut self, deed: Deed) -> PlayerId {
        self.last_player += 1;
        self.enact(Action { step: self.step, player: self.last_player, sequence: 0, deed });
        self.last_player
    }

    pub(super) fn dismiss(&mut self, player: PlayerId) {
        self.enact(Action { step: self.step, player, sequence: u32::MAX, deed: Deed::Leave });
    }
}
