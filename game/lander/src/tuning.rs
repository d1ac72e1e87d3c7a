//! Every number that shapes play. Lengths are in world units, and speeds in those a second.
//!
//! All parties must run the same rules, so a change here needs a new [`crate::protocol::VERSION`].

use std::ops::Range;

/// A length of time, or the time since the room opened.
pub type Step = u32;

pub const SECOND: Step = 60;
pub const STEP_SECONDS: f32 = 1.0 / SECOND as f32;

// The world
pub const WORLD_SIZE: f32 = 1000.0;
pub const GRAVITY: f32 = 40.0;
pub const TOP_SPEED: f32 = 500.0;
pub const GROUND_HEIGHTS: Range<f32> = 70.0..370.0;
/// Each pad's width and points.
pub const PADS: [(f32, u16); 3] = [(60.0, 2), (30.0, 4), (30.0, 4)];

// A lander
pub const LANDER_RADIUS: f32 = 10.0;
pub const LANDER_MASS: f32 = 10.0;
pub const LANDER_BOUNCE: f32 = 0.5;
pub const FULL_THRUST: f32 = 4.0 * GRAVITY;
/// In notches.
pub const FULL_THROTTLE: u8 = 16;
pub const HOVER_THROTTLE: u8 = 4;
pub const TURN_DEGREES_A_STEP: f32 = 90.0 / SECOND as f32;
/// Each step burns as much as the throttle has notches.
pub const FULL_TANK: u32 = 70 * SECOND * HOVER_THROTTLE as u32;
pub const FULL_HEALTH: u8 = 100;
/// The health that each of two landers loses for each unit of the speed at which they meet.
pub const BUMP_DAMAGE: f32 = 0.3;
pub const HARMLESS_BUMP_SPEED: f32 = 10.0;

// A landing
pub const MOST_TILT_DEGREES: f32 = 5.0;
pub const MOST_DRIFT: f32 = 10.0;
pub const MOST_DESCENT: f32 = 20.0;

pub struct Weapon {
    pub magazine: u8,
    pub refill: Step,
    pub radius: f32,
    pub mass: f32,
    pub muzzle_speed: f32,
    /// It goes off this far from the hull of a rival, or on touching any lander.
    pub fuse: f32,
    /// How far from a hull its blast is felt. The damage and the shove fall off to a half there.
    pub reach: f32,
    pub damage: f32,
    /// The speed that its blast gives a lander.
    pub shove: f32,
}

pub const SMALL_ROCKET: Weapon = Weapon {
    magazine: 5,
    refill: 3 * SECOND,
    radius: 2.5,
    mass: 0.25,
    muzzle_speed: 220.0,
    fuse: 6.0,
    reach: 12.0,
    damage: 30.0,
    shove: 22.0,
};
pub const BIG_ROCKET: Weapon = Weapon {
    magazine: 1,
    refill: 10 * SECOND,
    radius: 4.5,
    mass: 1.5,
    muzzle_speed: 160.0,
    fuse: 26.0,
    reach: 60.0,
    damage: 75.0,
    shove: 65.0,
};
pub const ROCKET_LIFE: Step = 15 * SECOND;
pub const ROCKET_BOUNCE: f32 = 0.75;
pub const BETWEEN_SHOTS: Step = 12;

// A match
pub const MOST_PILOTS: usize = 8;
pub const START_HEIGHT: f32 = 580.0;
/// Far enough that an opening shot needs aim. Many landers have to start closer.
pub const START_SPACING: f32 = 200.0;
pub const SURVIVOR_POINTS: u16 = 1;
pub const WINNING_SCORE: u16 = 12;
/// How long those who are ready wait for those who are not.
pub const LOBBY_WAIT: Step = 20 * SECOND;
pub const COUNTDOWN: Step = 3 * SECOND;
pub const FLIGHT_TIME: Step = 90 * SECOND;
/// The last survivor may still land, so that wrecking oneself does not rob a rival of a pad.
pub const SURVIVOR_TIME: Step = 25 * SECOND;
/// How long the others wait for a pilot whose line has broken: time enough for a reload.
pub const PATIENCE: Step = 15 * SECOND;
pub const RESULTS_TIME: Step = 4 * SECOND;
pub const FLASH_LIFE: Step = 90;
