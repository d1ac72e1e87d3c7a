//! Who is in the room, and how they come and go.

use serde::{Deserialize, Serialize};

use super::{Lander, Phase, World};
use crate::{PlayerId, tuning::MOST_PILOTS};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    pub id: PlayerId,
    pub name: String,
    /// Below [`MOST_PILOTS`], and no two are alike.
    pub colour: u8,
    pub is_bot: bool,
    pub is_ready: bool,
    pub score: u16,
    /// The part of the score that is from this round.
    pub gained: u16,
    /// `None` for one who only watches this round.
    pub lander: Option<Lander>,
}

impl Pilot {
    pub(super) fn new(id: PlayerId, name: &str) -> Self {
        Self { id, name: name.to_owned(), ..Self::default() }
    }

    pub fn flying(&self) -> Option<&Lander> {
        self.lander.as_ref().filter(|lander| lander.fate.is_none())
    }

    pub(super) fn award(&mut self, points: u16) {
        self.score = self.score.saturating_add(points);
        self.gained = self.gained.saturating_add(points);
    }
}

impl World {
    pub fn pilot(&self, id: PlayerId) -> Option<&Pilot> {
        self.pilots.iter().find(|pilot| pilot.id == id)
    }

    pub fn people(&self) -> impl Iterator<Item = &Pilot> {
        self.pilots.iter().filter(|pilot| !pilot.is_bot)
    }

    /// A newcomer flies from the next round of a match, but does not wait for one who was only practising.
    pub(super) fn admit(&mut self, id: PlayerId, name: &str, former: Option<PlayerId>) {
        let kept = self.absent.extract_if(.., |(absent, _)| Some(*absent) == former).next().map(|(_, score)| score);
        if kept.is_none() && self.people().count() == 1 && self.phase != Phase::Lobby {
            self.open_lobby();
        }
        self.seat(Pilot { is_ready: self.phase != Phase::Lobby, score: kept.unwrap_or(0), ..Pilot::new(id, name) });
    }

    pub(super) fn seat(&mut self, pilot: Pilot) {
        let is_free = |colour: &u8| self.pilots.iter().all(|pilot| pilot.colour != *colour);
        if let Some(colour) = (0..MOST_PILOTS as u8).find(is_free) {
            self.pilots.push(Pilot { colour, ..pilot });
        }
    }

    pub(super) fn release(&mut self, seat: usize) {
        let pilot = self.pilots.remove(seat);
        self.absent.insert(0, (pilot.id, pilot.score));
        self.absent.truncate(MOST_PILOTS);
    }
}
