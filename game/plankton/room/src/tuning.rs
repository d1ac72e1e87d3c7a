//! The numbers that only the room needs. Those that a client needs too are in `plankton-schema`.

use netcode::RateLimit;
use plankton_schema::{GRAZERS, TICK};

pub const fn ticks(seconds: f64) -> u64 {
    (seconds / TICK + 0.5) as u64
}

// Eating

pub const PELLETS: usize = 600;
pub const PELLET_MASS: f32 = 2.0;
/// In units.
pub const PELLET_RADIUS: f32 = 5.0;
/// The share of its prey's mass that an eater gains.
pub const NOURISHMENT: f32 = 0.8;
/// How far inside the eater's rim the prey's centre must be, in the prey's radii.
pub const ENGULFMENT: f32 = 0.3;
/// The share of its mass above the first mass that a blob loses in a second.
pub const DECAY: f32 = 0.006;
/// A blob this heavy still fits well inside its player's camera.
pub const MOST_MASS: f32 = 1200.0;

// Birth

/// How long a newborn player can neither eat blobs nor be eaten, in seconds.
pub const SHIELD: f64 = 3.0;
/// A birthplace is the first of this many that has `BIRTH_CLEARANCE` units around it, or else the clearest.
pub const BIRTH_TRIES: usize = 12;
pub const BIRTH_CLEARANCE: f32 = 220.0;
/// How far from the walls a birthplace is, in units.
pub const BIRTH_MARGIN: f32 = 150.0;
pub const DEFAULT_NAME: &str = "Drifter";

// Grazers

/// Each grazer's name and greatest mass. Some are always a newborn's prey, and a few are worth fleeing for a while.
#[rustfmt::skip]
pub const SPECIES: [(&str, f32); GRAZERS as usize] = [
    ("Monad", 10.0), ("Euglena", 11.0), ("Rotifer", 12.0), ("Ciliate", 12.0), ("Volvox", 16.0),
    ("Nauplius", 20.0), ("Veliger", 24.0), ("Stentor", 28.0), ("Ostracod", 34.0), ("Daphnia", 40.0),
    ("Cyclops", 48.0), ("Zoea", 56.0), ("Copepod", 66.0), ("Pluteus", 78.0), ("Mysid", 92.0),
    ("Krill", 110.0), ("Salp", 135.0), ("Ephyra", 165.0), ("Clione", 205.0), ("Medusa", 260.0),
];
/// The share of its greatest mass that a grazer is born with.
pub const GRAZER_BIRTH_SHARE: f32 = 0.6;
/// A grazer decides once in this many ticks.
pub const DECISION_TICKS: u64 = 5;
/// How far from its rim a grazer notices blobs, and how far from its centre pellets, in units.
pub const WARINESS: f32 = 110.0;
pub const FORAGING: f32 = 170.0;
/// Shares of full speed. A player must be able to run down the small and outrun the large.
pub const FLEEING_PACE: f32 = 0.56;
pub const HUNTING_PACE: f32 = 0.85;
pub const GRAZING_PACE: f32 = 0.42;
/// Within this many units of where it was wandering to, a grazer picks another place.
pub const ARRIVAL: f32 = 60.0;

// Clients

/// How long a blob waits for its player to reconnect, in seconds.
pub const GRACE: f64 = 30.0;
/// How long it waits, in seconds, if it was the server that went away.
pub const RESTART_GRACE: f64 = 300.0;
/// How long a connection may take to say what it wants, in seconds.
pub const INTRODUCTION: f64 = 5.0;
/// For requests that cost the room a whole view or tell others a name.
pub const COSTLY_REQUESTS: RateLimit = RateLimit::new(1.0, 10.0);
pub const LEADERS: usize = 5;
/// After a stall, the room runs at most this many ticks at once.
pub const MOST_CATCH_UP: u32 = 5;
