//! Who is in the room, and how they come and go.

use serde::{Deserialize, Serialize};

use super::{Lander, World};
use crate::{PlayerId, Step, Turn, tuning::*};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    pub id: PlayerId,
    pub name: String,
    /// Below [`MOST_PILOTS`], and no two are alike.
    pub colour: u8,
    pub is_bot: bool,
    pub is_ready: bool,
    /// Their line has broken. Their lander hangs where it is, out of harm's way.
    pub is_away: bool,
    /// While they are away, the steps for which a round still waits for them.
    pub patience: Step,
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
        self.lander.as_ref().filter(|lander| lander.fate.is_none() && !self.is_away)
    }

    /// Whether they are away, and the round cannot end without them just yet.
    pub fn is_awaited(&self) -> bool {
        self.is_away && self.patience > 0 && self.lander.as_ref().is_some_and(|lander| lander.fate.is_none())
    }

    pub(super) fn flies_next_round(&self) -> bool {
        self.is_ready && (!self.is_away || self.patience > 0)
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

    /// Those who are here.
    pub fn people(&self) -> impl Iterator<Item = &Pilot> {
        self.pilots.iter().filter(|pilot| !pilot.is_bot && !pilot.is_away)
    }

    /// Each connection has an id of its own, so that its actions can be numbered from 1.
    pub(super) fn hand_back(&mut self, former: PlayerId, id: PlayerId) {
        for pilot in self.pilots.iter_mut().filter(|pilot| pilot.id == former) {
            (pilot.id, pilot.is_away) = (id, false);
            pilot.lander.iter_mut().for_each(|lander| lander.turn = Turn::Hold);
        }
        self.rockets.iter_mut().filter(|rocket| rocket.owner == former).for_each(|rocket| rocket.owner = id);
    }

    pub(super) fn seat(&mut self, pilot: Pilot) {
        let is_free = |colour: &u8| self.pilots.iter().all(|pilot| pilot.colour != *colour);
        if let Some(colour) = (0..MOST_PILOTS as u8).find(is_free) {
            self.pilots.push(Pilot { colour, ..pilot });
        }
    }
}
