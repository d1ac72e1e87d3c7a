//! Every number that decides how the game feels. Lengths are in world units (u), and times in seconds.

use std::ops::Range;

/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / 30.0;
/// The most ticks that one frame may run. Any further backlog is dropped.
pub const MAX_CATCH_UP: u32 = 4;

/// The player's mass when a level begins. A mote of dust has a mass of 1.
pub const START_MASS: f32 = 20.0;
/// The radius of a planet of mass 1, in u. Area grows in step with mass.
pub const UNIT_RADIUS: f32 = 4.8;
/// A starting planet's acceleration at full steering, in u/s².
pub const THRUST: f32 = 700.0;
/// A starting planet's top speed, in u/s.
pub const TOP_SPEED: f32 = 280.0;
/// Thrust and top speed fall with mass to this power.
pub const SLUGGISHNESS: f32 = 0.09;
/// The share of its speed that a planet loses each second.
pub const FRICTION: f32 = 0.12;
/// The share of its sideways drift that a planet loses each second at full steering. Without this, one that is
/// pointed at its prey would only orbit it.
pub const GRIP: f32 = 2.6;
/// The share of the closing speed that is kept in a bounce, off a planet or the rim.
pub const RESTITUTION: f32 = 0.7;

/// A planet eats another if it has at least this many times its mass.
pub const EATING_RATIO: f32 = 1.25;
/// A planet is eaten once its centre is within this share of its own radius of the eater's surface.
pub const BITE_REACH: f32 = 0.6;
/// The share of an eaten planet's mass that the player gains.
pub const DIGESTION: f32 = 0.4;

/// How long giants bounce off the player when a level begins, in seconds.
pub const SHIELD_TIME: f32 = 5.0;

/// The mass of a mote of dust.
pub const DUST_MASS: f32 = 1.0;
/// How near to the player's surface dust and comets are caught, in u.
pub const CATCH_REACH: f32 = 12.0;
/// The arena's area for each mote of dust, in u².
pub const AREA_PER_DUST: f32 = 10_000.0;
/// A comet's worth, as a share of the player's mass.
pub const COMET_WORTH: f32 = 0.25;
/// A comet's speed, in u/s.
pub const COMET_SPEED: f32 = 210.0;
/// The most that a comet's course strays from the arena's centre, in radians.
pub const COMET_SPREAD: f32 = 0.5;

/// How many rivals there are besides the giants.
pub const PREY_COUNT: usize = 14;
/// The mass of new prey, in multiples of the player's.
pub const PREY_MASS: Range<f32> = 0.3..0.75;
/// The mass of a new giant, in multiples of the player's.
pub const GIANT_MASS: Range<f32> = 1.9..3.6;
/// The least gap between the player and a new rival, in u.
pub const SPAWN_GAP: f32 = 520.0;
/// The same for the prey that a level begins with, so that there is something to chase at once.
pub const OPENING_PREY_GAP: f32 = 140.0;
/// A wandering rival's speed, as a share of its speed in a chase.
pub const WANDER_PACE: f32 = 0.45;
/// The fastest that a wandering rival changes course, in radians a second.
pub const WANDER_TURN: f32 = 5.0;
/// A fleeing rival's speed, as a share of a hunter's.
pub const FLEE_PACE: f32 = 0.8;
/// How near to the rim a wandering rival turns back, in u.
pub const RIM_MARGIN: f32 = 90.0;

/// The level from which the game gets no harder. Each range below runs from level 1 to this one.
pub const HARDEST_LEVEL: u32 = 12;
/// The mass that wins a level.
pub const GOAL_MASS: Range<f32> = 120.0..560.0;
/// The arena's radius, in u.
pub const ARENA_RADIUS: Range<f32> = 1050.0..1500.0;
/// How many giants a level begins with.
pub const GIANT_COUNT: Range<f32> = 2.0..7.0;
/// A hunting rival's thrust and top speed, as a share of what the player would have at its mass.
pub const RIVAL_VIGOUR: Range<f32> = 0.45..0.72;
/// The gap at which a rival notices the player, in u.
pub const RIVAL_SIGHT: Range<f32> = 130.0..290.0;
