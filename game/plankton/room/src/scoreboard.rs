use plankton_schema::{BlobId, Score, Scoreboard};

use crate::{Blob, World, tuning::LEADERS};

/// The living, heaviest first. It names no positions, so it can go to everyone.
pub struct Ranking<'w> {
    blobs: Vec<&'w Blob>,
    players: u8,
    spectators: u8,
}

impl<'w> Ranking<'w> {
    /// `viewers` has each client's blob, or `None` for a spectator.
    pub fn of(world: &'w World, viewers: impl Iterator<Item = Option<BlobId>>) -> Self {
        let mut blobs = Vec::from_iter(world.blobs.iter().filter(|blob| blob.is_alive()));
        blobs.sort_by(|a, b| b.mass.total_cmp(&a.mass));
        let (players, spectators): (Vec<_>, Vec<_>) = viewers.partition(Option::is_some);
        Self { blobs, players: players.len() as u8, spectators: spectators.len() as u8 }
    }

    pub fn scoreboard_for(&self, viewer: Option<BlobId>) -> Scoreboard {
        let score = |blob: &&Blob| Score { blob: blob.id, name: blob.name.clone(), mass: blob.shown_mass() };
        Scoreboard {
            leaders: self.blobs.iter().take(LEADERS).map(score).collect(),
            rank: (1..).zip(&self.blobs).find(|(_, blob)| Some(blob.id) == viewer).map(|(rank, _)| rank),
            players: self.players,
            spectators: self.spectators,
        }
    }
}
