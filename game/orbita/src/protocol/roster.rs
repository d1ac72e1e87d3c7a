use serde::{Deserialize, Serialize};

use super::limits::{MOST_SEATS, SUCCESSORS};
use super::{PeerId, Stub};
use crate::rules::PlanetId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub peer: PeerId,
    pub planet: PlanetId,
    pub name: String,
    /// As last announced, for a successor that has no checkpoint.
    pub mass: u32,
    pub is_away: bool,
    pub stub: Stub,
}

/// The players in order of arrival, which is also the order of succession.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster(pub Vec<Seat>);

impl Roster {
    pub fn present(&self) -> impl Iterator<Item = &Seat> {
        self.0.iter().filter(|seat| !seat.is_away)
    }

    pub fn is_present(&self, peer: PeerId) -> bool {
        self.present().any(|seat| seat.peer == peer)
    }

    pub fn seat(&self, peer: PeerId) -> Option<&Seat> {
        self.0.iter().find(|seat| seat.peer == peer)
    }

    pub fn successors(&self, host: PeerId) -> Vec<PeerId> {
        self.present().map(|seat| seat.peer).filter(|peer| *peer != host).take(SUCCESSORS).collect()
    }

    /// What a planet is called, whether a player or a bot flies it.
    pub fn name_of(&self, planet: PlanetId) -> Option<&str> {
        planet.bot_name().or_else(|| Some(&self.0.iter().find(|seat| seat.planet == planet)?.name))
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_sound_seat = |(index, seat): (usize, &Seat)| {
            let is_repeated =
                self.0[..index].iter().any(|other| other.peer == seat.peer || other.planet == seat.planet);
            seat.planet.is_player() && !is_repeated
        };
        self.0.len() <= MOST_SEATS && self.0.iter().enumerate().all(is_sound_seat)
    }
}
