//! Every number that decides how the game feels. Lengths are in world units (u), and times in seconds.

use std::ops::Range;

pub const TICKS_A_SECOND: u32 = 30;
/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;
/// The most ticks that are run at once. Any further backlog is dropped.
pub const MAX_CATCH_UP: u32 = 4;

/// The arena's radius, in u.
pub const ARENA_RADIUS: f32 = 1600.0;
/// Bots bring the number of planets up to this.
pub const POPULATION: usize = 20;

/// A new planet's mass. A mote of dust has a mass of 1.
pub const START_MASS: f32 = 20.0;
/// No planet's mass is ever outside this.
pub const MASS: Range<f32> = 6.0..4000.0;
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
/// The share of an eaten planet's mass that the eater gains.
pub const DIGESTION: f32 = 0.4;
/// The mass above which a player's planet wears away, so that no lead is safe for good.
pub const STABLE_MASS: f32 = 400.0;
/// The share of the excess that wears away each second.
pub const EROSION: f32 = 0.012;

/// How long a swallowed planet waits to return, in seconds.
pub const RESPAWN_TIME: f32 = 3.0;
/// How long a player who arrives or returns cannot be eaten, in seconds.
pub const SHIELD_TIME: f32 = 5.0;

/// The mass of a mote of dust.
pub const DUST_MASS: f32 = 1.0;
/// How near to a planet's surface dust and comets are caught, in u.
pub const CATCH_REACH: f32 = 12.0;
/// The mean time that an eaten mote takes to grow back, in seconds.
pub const REGROWTH_TIME: f32 = 15.0;
pub const COMET_COUNT: usize = 2;
/// A comet's worth, as a share of the catcher's mass.
pub const COMET_WORTH: f32 = 0.25;
/// The most mass that a comet gives.
pub const RICHEST_COMET: f32 = 60.0;
/// A comet's speed, in u/s.
pub const COMET_SPEED: f32 = 210.0;
/// The most that a comet's course strays from the arena's centre, in radians.
pub const COMET_SPREAD: f32 = 0.5;

/// One bot in this many is a giant.
pub const GIANT_EVERY: u32 = 4;
/// The mass that a small bot keeps to, in multiples of the players' mean.
pub const PREY_STATURE: Range<f32> = 0.3..0.7;
/// The same for a giant.
pub const GIANT_STATURE: Range<f32> = 1.9..3.6;
/// Bots are sized against no more than this mass, so that a good player outgrows them all.
pub const BOT_YARDSTICK: f32 = 200.0;
/// The share of the way to its proper mass that a bot shrinks each second.
pub const BOT_SHRINKING: f32 = 0.08;
/// The share of the way to its proper mass that a bot grows each second. A quick player gets ahead of this.
pub const BOT_GROWTH: f32 = 0.02;
/// The share of its food that a bot gains.
pub const BOT_APPETITE: f32 = 0.15;
/// A bot's thrust and top speed, as a share of what a player would have at its mass.
pub const BOT_VIGOUR: Range<f32> = 0.58..0.8;
/// The gap at which a bot notices another planet, in u.
pub const BOT_SIGHT: Range<f32> = 170.0..290.0;
/// A wandering bot's speed, as a share of its speed in a chase.
pub const WANDER_PACE: f32 = 0.5;
/// The fastest that a wandering bot changes course, in radians a second.
pub const WANDER_TURN: f32 = 5.0;
/// A fleeing bot's speed, as a share of a hunter's.
pub const FLEE_PACE: f32 = 0.85;
/// How near to the rim a bot turns back, in u.
pub const RIM_MARGIN: f32 = 90.0;

/// The level from which levels get no longer.
pub const LONGEST_LEVEL: u32 = 20;
/// The mass to eat in a level, from the first to that one.
pub const GOAL_MASS: Range<f32> = 100.0..1050.0;
pub const MOST_MOONS: u32 = 6;

/// The side of a square with the area that a starting planet sees, on a screen of any shape, in u.
pub const FIRST_VIEW: f32 = 900.0;
/// The view widens with mass to this power, which is slow enough that the planet is seen to grow.
pub const VIEW_WIDENING: f32 = 0.16;
/// The most times that a view is wider than high, or higher than wide.
pub const LONGEST_VIEW: f32 = 2.5;
/// How far past the screen's edge a snapshot reaches, in u, since the camera runs ahead of the host.
pub const VIEW_MARGIN: f32 = 150.0;
