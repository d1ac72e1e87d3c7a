//! A room as bytes: a format number, then that format's record in postcard's encoding.
//!
//! Servers hold such bytes, so these records never change. New fields need a new number and new records.

use std::{collections::BTreeSet, error::Error, fmt};

use glam::Vec2;
use netcode::{Random, codec};
use plankton_schema::{BlobId, GRAZERS, SEATS, Spot, Token, is_grazer};
use serde::{Deserialize, Serialize};

use crate::{
    Blob, Pellets, Room, World,
    room::Player,
    tuning::{GRACE, MOST_MASS, PELLETS, RESTART_GRACE},
};

const FORMAT: u8 = 1;

#[derive(Serialize, Deserialize)]
struct SavedRoom {
    tick: u64,
    random: Random,
    pellets: Vec<[f32; 2]>,
    blobs: Vec<SavedBlob>,
}

/// Steering is left out, and so is where a grazer was wandering.
#[derive(Serialize, Deserialize)]
struct SavedBlob {
    id: BlobId,
    name: String,
    position: [f32; 2],
    mass: f32,
    respawn_at: Option<u64>,
    shield_ticks: u64,
    player: Option<SavedPlayer>,
}

#[derive(Serialize, Deserialize)]
struct SavedPlayer {
    token: u128,
    /// How much of [`GRACE`] is used up, which is less than none after a restart. `None` if the room was running, so
    /// that only the server's end can have made this its last save.
    seconds_away: Option<f64>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum UnreadableSave {
    Newer { format: u8 },
    Damaged,
}

impl Room {
    pub fn save(&self, now: f64) -> Vec<u8> {
        let World { tick, random, pellets, blobs, .. } = &self.world;
        let player = |player: &Player| SavedPlayer {
            token: player.token.0,
            seconds_away: player.awaited_until.filter(|_| self.clients.is_empty()).map(|until| GRACE - (until - now)),
        };
        let blob = |blob: &Blob| SavedBlob {
            id: blob.id,
            name: blob.name.clone(),
            position: blob.position.into(),
            mass: blob.mass,
            respawn_at: blob.respawn_at,
            shield_ticks: blob.shield_ticks,
            player: self.players.get(&blob.id).map(player),
        };
        let pellets = pellets.spots().iter().map(|spot| spot.point().into()).collect();
        let saved = SavedRoom { tick: *tick, random: random.clone(), pellets, blobs: blobs.iter().map(blob).collect() };
        codec::encode(&(FORMAT, saved))
    }

    /// The world has stood still for the `slept` seconds, but its players' time to come back has run on.
    pub fn wake(now: f64, save: &[u8], slept: f64) -> Result<Self, UnreadableSave> {
        let SavedRoom { tick, random, pellets, blobs } = read(save)?;
        let pellets = Pellets::new(pellets.into_iter().map(|point| Spot::near(point.into())).collect());
        let mut room = Self::new(now, World { tick, pellets, blobs: Vec::new(), random, last_edition: 0 });
        for SavedBlob { id, name, position, mass, respawn_at, shield_ticks, player } in blobs {
            room.world.blobs.push(Blob { mass, respawn_at, shield_ticks, ..Blob::new(id, name, position.into(), 0) });
            if let Some(SavedPlayer { token, seconds_away }) = player {
                let time_left = match seconds_away {
                    Some(away) => GRACE - away - slept,
                    None if slept < RESTART_GRACE => GRACE.max(RESTART_GRACE - slept),
                    None => RESTART_GRACE - slept,
                };
                room.players.insert(id, Player { token: Token(token), awaited_until: None });
                room.set_away(id, Some(now + time_left));
            }
        }
        room.dismiss_latecomers(now);
        Ok(room)
    }
}

fn read(save: &[u8]) -> Result<SavedRoom, UnreadableSave> {
    match save {
        [FORMAT, record @ ..] => codec::decode(record).filter(SavedRoom::is_sound).ok_or(UnreadableSave::Damaged),
        [format, ..] if *format > FORMAT => Err(UnreadableSave::Newer { format: *format }),
        _ => Err(UnreadableSave::Damaged),
    }
}

impl SavedRoom {
    fn is_sound(&self) -> bool {
        let mut ids = BTreeSet::new();
        let is_sound = |blob: &SavedBlob| {
            let has_own_id = usize::from(blob.id) < usize::from(GRAZERS) + SEATS && ids.insert(blob.id);
            let has_body = Vec2::from(blob.position).is_finite() && (1.0..=MOST_MASS).contains(&blob.mass);
            has_own_id && has_body && is_grazer(blob.id) == blob.player.is_none()
        };
        self.tick < u64::MAX / 2 && self.pellets.len() <= PELLETS && self.blobs.iter().all(is_sound)
    }
}

impl fmt::Display for UnreadableSave {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Newer { format } => write!(formatter, "it has format {format}, from a newer server than this one"),
            Self::Damaged => formatter.write_str("it is damaged"),
        }
    }
}

impl Error for UnreadableSave {}
