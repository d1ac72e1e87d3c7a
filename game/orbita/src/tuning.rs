//! Every number that decides how the game feels. Lengths are in world units (u), and times in seconds.

use std::ops::Range;

pub const TICKS_A_SECOND: u32 = 30;
/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;
/// The most ticks that are run at once. Any further backlog is dropped.
pub const MAX_CATCH_UP: u32 = 4;

pub(crate) fn ticks(seconds: f32) -> u16 {
    (seconds / TICK).round() as u16
}

/// The arena's radius, in u.
pub const ARENA_RADIUS: f32 = 2200.0;
/// Bots bring the number of planets up to this.
pub const POPULATION: usize = 24;

/// A new planet's mass. A mote of dust has a mass of 1.
pub const START_MASS: f32 = 20.0;
/// No planet's mass is ever outside this.
pub const MASS: Range<f32> = 6.0..4000.0;
/// The radius of a planet of mass 1, in u. Area grows in step with mass.
pub const UNIT_RADIUS: f32 = 4.8;
/// A starting planet's top speed, in u/s.
pub const TOP_SPEED: f32 = 250.0;
/// The share of the way to the steered velocity that a planet goes each second, at full steering.
pub const EASING: f32 = 2.3;
/// A starting planet's acceleration from rest, in u/s².
pub const THRUST: f32 = TOP_SPEED * EASING;
/// Thrust and top speed fall with mass to this power.
pub const SLUGGISHNESS: f32 = 0.09;
/// The share of [`EASING`] that is left with no steering, which is little enough to orbit on.
pub const COASTING: f32 = 0.08;
/// How fast speed above top speed fades in the direction steered, as a share of the normal rate.
pub const EXCESS_FADING: f32 = 0.15;
/// The speed limit, in multiples of a planet's top speed.
pub const MOST_BOOST: f32 = 3.2;
/// The speed that counts as a slingshot, in multiples of top speed.
pub const SLINGSHOT_BOOST: f32 = 1.4;
/// The share of its outward speed with which a planet comes back from the rim.
pub const RIM_RESTITUTION: f32 = 0.7;
/// How far ahead the trajectory looks.
pub const TRAJECTORY_TICKS: usize = 60;

/// How many stars and black holes surround the star in the middle.
pub const RING_PLACES: usize = 6;
/// How far out they are, in u.
pub const RING_RADIUS: Range<f32> = 1380.0..1520.0;
/// How far along the ring each may be from its place, as a share of the way to the next.
pub const RING_SCATTER: f32 = 0.08;
/// One place in this many has a black hole.
pub const BLACK_HOLE_EVERY: usize = 3;
/// In u.
pub const STAR_RADIUS: Range<f32> = 102.0..126.0;
/// The pull at a star's surface, in u/s², before [`STRONGEST_PULL`].
pub const STAR_GRAVITY: f32 = 3500.0;
/// The most that stars and planets pull, as a share of the thrust of what they pull.
pub const STRONGEST_PULL: f32 = 0.8;
/// How far a star burns, in its own radii.
pub const BURN_ZONE: f32 = 1.25;
/// The share of its mass that a burning planet loses each second.
pub const BURN_RATE: f32 = 0.16;
/// In u. A planet whose centre comes within this is lost.
pub const BLACK_HOLE_RADIUS: f32 = 46.0;
/// The pull at that radius, in u/s².
pub const BLACK_HOLE_GRAVITY: f32 = 14_000.0;
/// The mass above which a planet pulls.
pub const HEAVY_MASS: f32 = 150.0;
/// The pull at such a planet's surface, in u/s².
pub const PLANET_GRAVITY: f32 = 640.0;
/// A weaker pull is ignored, in u/s².
pub const PULL_FLOOR: f32 = 85.0;

/// The share of the closing speed with which two planets part.
pub const RESTITUTION: f32 = 0.45;
/// The change of speed that is seen and heard as a collision, in multiples of top speed.
pub const FELT_KNOCK: f32 = 0.25;
/// The knock at which a planet begins to break, and the one that does the most harm.
pub const BREAKING_KNOCK: Range<f32> = 0.45..1.5;
/// The share of its mass that the hardest knock costs a planet.
pub const MOST_SHED: f32 = 0.25;
/// How many chunks that makes.
pub const MOST_CHUNKS: u32 = 8;
/// How long a planet cannot eat its own chunks, in seconds.
pub const DEBRIS_LOCK: f32 = 1.5;
/// How long a chunk lasts, in seconds.
pub const DEBRIS_LIFE: f32 = 12.0;
/// How fast a chunk leaves its planet, in u/s.
pub const DEBRIS_SPEED: Range<f32> = 180.0..440.0;
/// How far a chunk strays from square to the blow, in radians.
pub const DEBRIS_SPREAD: f32 = 0.8;
/// The share of its speed that a chunk loses each second.
pub const DEBRIS_DRAG: f32 = 2.6;
/// Past this many chunks in the arena, the oldest go.
pub const MOST_DEBRIS: usize = 96;

/// A planet eats another if it has at least this many times its mass.
pub const EATING_RATIO: f32 = 1.25;
/// A planet is eaten once its centre is within this share of its own radius of the eater's surface.
pub const BITE_REACH: f32 = 0.6;
/// The share of an eaten planet's mass that the eater gains.
pub const DIGESTION: f32 = 0.5;
/// The mass above which a planet wears away, so that no lead is safe for good.
pub const STABLE_MASS: f32 = 400.0;
/// The share of the excess that wears away each second.
pub const EROSION: f32 = 0.012;

/// How long a swallowed planet waits to return, in seconds.
pub const RESPAWN_TIME: f32 = 3.0;
/// How long a player who arrives or returns cannot be eaten, in seconds.
pub const SHIELD_TIME: f32 = 5.0;

/// The mass of a mote of dust.
pub const DUST_MASS: f32 = 1.0;
/// How far outside its burn zone a star's halo lies, in u, and the mass of each of its motes.
pub const STAR_HALO: (f32, f32) = (70.0, 3.0);
/// The radius of a black hole's halo, in u, and the mass of each of its motes.
pub const BLACK_HOLE_HALO: (f32, f32) = (185.0, 6.0);
/// How near to a planet's surface dust and comets are caught, in u.
pub const CATCH_REACH: f32 = 12.0;
/// The mean time that eaten dust takes to grow back, in seconds.
pub const REGROWTH_TIME: f32 = 15.0;
pub const COMET_COUNT: usize = 2;
/// A comet's worth, as a share of the catcher's mass.
pub const COMET_WORTH: f32 = 0.25;
/// The most mass that a comet gives.
pub const RICHEST_COMET: f32 = 60.0;
/// A comet's speed, in u/s.
pub const COMET_SPEED: f32 = 230.0;
/// The most that a comet's course strays from the arena's centre, in radians.
pub const COMET_SPREAD: f32 = 0.5;

/// One bot in this many is a giant.
pub const GIANT_EVERY: u32 = 4;
/// One in this many is a brawler.
pub const BRAWLER_EVERY: u32 = 6;
/// The mass that a small bot keeps to, in multiples of the players' mean.
pub const PREY_STATURE: Range<f32> = 0.3..0.7;
/// The same for a brawler.
pub const BRAWLER_STATURE: Range<f32> = 0.9..1.15;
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
/// How long a bot wanders before it tours the stars, and the other way round, in seconds.
pub const BOT_MOOD: f32 = 9.0;
/// How far off its course a touring bot looks for its next star, in radians.
pub const TOUR_CONE: f32 = 1.2;
/// How far ahead a bot minds stars and black holes, in seconds.
pub const FORESIGHT: f32 = 1.6;
/// How far outside a burn zone a bot aims, in u. Gravity draws it in by more than half of that.
pub const STAR_BERTH: f32 = 90.0;
/// How far from a black hole's centre it aims, in u.
pub const BLACK_HOLE_BERTH: f32 = 310.0;
/// A wandering bot's speed, as a share of its speed in a chase.
pub const WANDER_PACE: f32 = 0.6;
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
pub const FIRST_VIEW: f32 = 1000.0;
/// The view widens with mass to this power, which is slow enough that the planet is seen to grow.
pub const VIEW_WIDENING: f32 = 0.16;
/// How much wider the view is at the speed limit than at top speed, as a share.
pub const SPEED_WIDENING: f32 = 0.45;
/// The view is centred on where the planet will be in this many seconds.
pub const VIEW_LEAD: f32 = 0.2;
/// The most times that a view is wider than high, or higher than wide.
pub const LONGEST_VIEW: f32 = 2.5;
/// How far past the screen's edge a snapshot reaches, in u, since the camera runs ahead of the host.
pub const VIEW_MARGIN: f32 = 120.0;
