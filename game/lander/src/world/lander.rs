use serde::{Deserialize, Serialize};

use super::{Body, Calibre, Terrain};
use crate::{Deed, PlayerId, Step, Turn, Vec2, tuning::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lander {
    pub body: Body,
    /// In degrees clockwise from upright, from -180 to 180.
    pub tilt: f32,
    pub turn: Turn,
    pub throttle: u8,
    pub fuel: u32,
    pub health: u8,
    /// For each calibre, the steps of refilling that it has in store.
    pub stores: [Step; 2],
    /// The steps until it can fire again.
    pub reloading: Step,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Landed,
    Crashed(Fault),
    /// By this player's rocket or hull.
    Wrecked(PlayerId),
}

/// Why touching the ground is no landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    OffPad,
    Descent,
    Drift,
    Tilt,
}

impl Fault {
    pub const ALL: [Self; 4] = [Self::OffPad, Self::Descent, Self::Drift, Self::Tilt];
}

impl Lander {
    pub fn hovering_at(position: Vec2) -> Self {
        Self {
            body: Body { position, velocity: Vec2::ZERO },
            tilt: 0.0,
            turn: Turn::Hold,
            throttle: HOVER_THROTTLE,
            fuel: FULL_TANK,
            health: FULL_HEALTH,
            stores: Calibre::ALL.map(Calibre::full_store),
            reloading: 0,
            fate: None,
        }
    }

    pub fn nose(&self) -> Vec2 {
        let clockwise = Vec2::from_angle(self.tilt.to_radians());
        Vec2::new(clockwise.y, clockwise.x)
    }

    /// From 0 to 1.
    pub fn power(&self) -> f32 {
        if self.fuel == 0 || self.fate.is_some() { 0.0 } else { f32::from(self.throttle) / f32::from(FULL_THROTTLE) }
    }

    /// From its feet to the ground straight below.
    pub fn altitude(&self, terrain: &Terrain) -> f32 {
        self.body.position.y - LANDER_RADIUS - terrain.height_at(self.body.position.x)
    }

    /// Whether this would spoil a landing now. The instruments and the rules both ask here.
    pub fn has(&self, fault: Fault, terrain: &Terrain) -> bool {
        match fault {
            Fault::OffPad => terrain.pad_under(self.body.position).is_none(),
            Fault::Descent => -self.body.velocity.y > MOST_DESCENT,
            Fault::Drift => self.body.velocity.x.abs() > MOST_DRIFT,
            Fault::Tilt => self.tilt.abs() > MOST_TILT_DEGREES,
        }
    }

    pub fn rockets(&self, calibre: Calibre) -> u32 {
        self.stores[calibre as usize] / calibre.weapon().refill
    }

    pub fn can_fire(&self, calibre: Calibre) -> bool {
        self.fate.is_none() && self.reloading == 0 && self.rockets(calibre) > 0
    }

    /// Takes from a deed what concerns the controls.
    pub fn steer(&mut self, deed: &Deed) {
        match *deed {
            Deed::Turn(turn) => self.turn = turn,
            Deed::Throttle(notches) => self.throttle = notches.min(FULL_THROTTLE),
            _ => {}
        }
    }

    /// The rocket's body as it leaves the nose.
    pub(super) fn fire(&mut self, calibre: Calibre) -> Body {
        let (weapon, nose) = (calibre.weapon(), self.nose());
        let position = self.body.position + nose * (LANDER_RADIUS + weapon.radius + 1.0);
        let velocity = self.body.velocity + nose * weapon.muzzle_speed;
        self.body.velocity -= nose * (weapon.muzzle_speed * weapon.mass / LANDER_MASS);
        self.stores[calibre as usize] -= weapon.refill;
        self.reloading = BETWEEN_SHOTS;
        Body { position, velocity }
    }

    /// One step of all that needs no physics.
    pub(super) fn work(&mut self) {
        self.tilt += match self.turn {
            Turn::Hold => 0.0,
            Turn::Left => -TURN_DEGREES_A_STEP,
            Turn::Right => TURN_DEGREES_A_STEP,
            Turn::Level => -self.tilt.clamp(-TURN_DEGREES_A_STEP, TURN_DEGREES_A_STEP),
        };
        if self.tilt.abs() > 180.0 {
            self.tilt -= 360f32.copysign(self.tilt);
        }
        self.fuel = self.fuel.saturating_sub(self.throttle.into());
        self.reloading = self.reloading.saturating_sub(1);
        for (store, calibre) in self.stores.iter_mut().zip(Calibre::ALL) {
            *store = store.saturating_add(1).min(calibre.full_store());
        }
    }
}
