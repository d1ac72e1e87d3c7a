use serde::{Deserialize, Serialize};

use super::Body;
use crate::{PlayerId, Step, tuning::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rocket {
    pub body: Body,
    pub calibre: Calibre,
    pub owner: PlayerId,
    pub steps_left: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calibre {
    Small,
    Big,
}

impl Calibre {
    pub const ALL: [Self; 2] = [Self::Small, Self::Big];

    pub fn weapon(self) -> &'static Weapon {
        match self {
            Self::Small => &SMALL_ROCKET,
            Self::Big => &BIG_ROCKET,
        }
    }

    /// The steps that it takes to fill an empty magazine.
    pub fn full_store(self) -> Step {
        self.weapon().refill * Step::from(self.weapon().magazine)
    }
}
