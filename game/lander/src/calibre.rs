//! The two kinds of rocket.

use serde::{Deserialize, Serialize};

use crate::tuning::{BIG_ROCKET, SMALL_ROCKET, Step, Weapon};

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
