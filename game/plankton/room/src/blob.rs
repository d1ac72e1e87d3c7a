use glam::Vec2;
use plankton_schema::{
    BlobId, Condition, EATING_RATIO, is_grazer,
    movement::{self, FIRST_MASS, Steering},
};

use crate::tuning::{ENGULFMENT, GRAZER_BIRTH_SHARE, MOST_MASS, SPECIES};

/// A player's body, or a grazer.
#[derive(Clone, Debug)]
pub struct Blob {
    pub id: BlobId,
    pub name: String,
    pub position: Vec2,
    pub mass: f32,
    pub steering: Steering,
    /// While it is dead, the tick at which it comes back.
    pub respawn_at: Option<u64>,
    pub shield_ticks: u64,
    /// Whether its player has lost their connection.
    pub is_away: bool,
    /// Where a grazer is going when it sees nothing of interest.
    pub wandering_to: Option<Vec2>,
    /// Changes whenever clients must be told of it afresh.
    pub(crate) edition: u64,
}

impl Blob {
    pub(crate) fn new(id: BlobId, name: String, position: Vec2, edition: u64) -> Self {
        Self {
            id,
            name,
            position,
            mass: if is_grazer(id) { most_mass(id) * GRAZER_BIRTH_SHARE } else { FIRST_MASS },
            steering: Steering::STILL,
            respawn_at: None,
            shield_ticks: 0,
            is_away: false,
            wandering_to: None,
            edition,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.respawn_at.is_none()
    }

    pub fn radius(&self) -> f32 {
        movement::radius(self.mass)
    }

    pub(crate) fn condition(&self) -> Condition {
        match self {
            Self { is_away: true, .. } => Condition::Away,
            Self { shield_ticks: 1.., .. } => Condition::Shielded,
            _ => Condition::Ordinary,
        }
    }

    pub(crate) fn shown_mass(&self) -> u16 {
        (self.mass + 0.5) as u16
    }

    /// Grazers spare each other, and a player who is reconnecting. Players do not, or pulling the plug would be an escape.
    pub(crate) fn preys_on(&self, other: &Self) -> bool {
        let spares = is_grazer(self.id) && (is_grazer(other.id) || other.is_away);
        let is_exposed = |blob: &Self| blob.is_alive() && blob.shield_ticks == 0;
        self.mass >= other.mass * EATING_RATIO && !spares && is_exposed(self) && is_exposed(other)
    }

    pub(crate) fn engulfs(&self, other: &Self) -> bool {
        self.position.distance(other.position) < self.radius() - other.radius() * ENGULFMENT
    }

    pub(crate) fn grow(&mut self, by: f32) {
        self.mass = (self.mass + by).min(most_mass(self.id));
    }
}

fn most_mass(id: BlobId) -> f32 {
    SPECIES.get(usize::from(id)).map_or(MOST_MASS, |(_, mass)| *mass)
}
